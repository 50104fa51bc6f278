"""Making a failing game short: start it late, from a laid-out table, then drop seats, actions and cards.

Hypothesis shrinks the choices behind a game, and so can't skip the play that led up to a position.
"""

import contextlib
import itertools
import random
from collections.abc import Callable, Iterator
from typing import Any

from attrs import evolve

from unoengine import Action, Catch, Choose, Leave, Phase, State, apply
from unoengine.model.state import replaced
from unoengine.testing.players import Players
from unoengine.testing.scripts import Deal, Position, Script, random_deal
from unoengine.testing.trail import Fault

# A trial gives the game's fault, if it is still the one being shrunk.
Trial = Callable[[Script], Fault | None]

_SHORT, _FRESH_GAMES, _FRESH_LENGTH = 6, 300, 60


def shrink(game: Script, trial: Trial, budget: int, *, layouts: bool) -> Script:
    """The smallest game found, in up to `budget` trials, that has the same fault."""
    ways = [_fewer_actions, _fewer_seats, _simpler_settings, _fewer_cards, _one_big_hand]
    tried, before = {game}, None
    while game is not before:
        before = game
        for smaller in [_later_starts, *ways] if layouts else ways:
            candidates = smaller(game)
            while (candidate := next(candidates, None)) and len(tried) <= budget:
                if candidate in tried or _size(candidate) >= _size(game):
                    continue
                tried.add(candidate)
                found = trial(candidate)
                if found and _size(kept := evolve(candidate, actions=found.actions)) < _size(game):
                    game, candidates = kept, smaller(kept)
    return game


def shorter_fresh_game(long: Script, trial: Trial, sizes: list[int]) -> Script | None:
    """Look for the fault in new, short games, in case this game's earlier actions can't be dropped."""
    rng, game = random.Random(0), long
    for number in range(_FRESH_GAMES):
        if len(game.actions) <= _SHORT:
            break
        size = sizes[::-1][number] if number < len(sizes) else rng.choice(sizes[:2])
        deal = random_deal(game.rules, size, rng)
        actions: list[Action] = []
        with contextlib.suppress(Exception):  # `trial` replays the actions, and says whether the error is the fault.
            state, players = deal.start(), Players(rng, host_rate=rng.choice((0, 0.03, 0.1)))
            while len(actions) < min(len(game.actions) - 1, _FRESH_LENGTH) and (action := players.choose(state)):
                actions.append(action)
                state = apply(state, action)
        found = trial(evolve(deal, actions=tuple(actions)))
        if found and len(found.actions) < len(game.actions):
            game = evolve(deal, actions=found.actions)
    return None if game is long else game


def _size(game: Script) -> tuple[int, ...]:
    if isinstance(game, Deal):
        return len(game.actions), 1, game.players, len(game.rigged), game.seed
    named = sum(map(len, (*game.hands, game.draw, game.discard)))
    extras = sum((game.turn != 0, game.direction != 1, bool(game.scores), game.rest != "draw"))
    return len(game.actions), 0, len(game.hands), named, extras, game.seed


def _later_starts(game: Script) -> Iterator[Script]:
    states: list[State] = []
    with contextlib.suppress(Exception):  # The fault may be a crash, in the last action or in the deal.
        for state in itertools.accumulate(game.actions, apply, initial=game.start()):
            states.append(state)
    starts = [index for index, state in enumerate(states) if state.phase is Phase.PLAY and not state.turn_kept][::-1]
    for index in starts[:8] + [starts[2**power] for power in range(3, (len(starts) - 1).bit_length())]:
        state = states[index]
        color, scores = state.color if state.top.is_wild else None, state.scores if any(state.scores) else None
        cards = Position(game.rules, state.hands, state.top, color, state.draw_pile, state.discard_pile[1:])
        same: dict[str, Any] = {name: getattr(state, name) for name in ("turn", "direction", "seed", "side")}
        layout = evolve(cards, **same, scores=scores, actions=game.actions[index:])
        yield _seating(layout, list(state.in_play))
        absent = [seat for seat, hand in enumerate(state.hands) if not hand]
        if absent and len(state.draw_pile) >= len(absent):
            # The fault may need a seat that isn't playing: lend each a card, and have it leave.
            lent = iter(state.draw_pile[::-1])
            hands = tuple(hand or (next(lent),) for hand in state.hands)
            actions = (*map(Leave, absent), *layout.actions)
            yield evolve(layout, hands=hands, draw=state.draw_pile[: -len(absent)], actions=actions)


def _seating(game: Position, kept: list[int]) -> Position:
    """The game with only these of its seats, in this order, and renumbered."""
    count = len(game.hands)
    new = {seat: number for number, seat in enumerate([*kept, *range(count, count + len(game.actions))])}
    actions = []
    for action in game.actions:
        seats: dict[str, Any] = {"seat": action.seat} if hasattr(action, "seat") else {}
        if isinstance(action, Catch):
            seats["target"] = action.target
        elif isinstance(action, Choose) and type(action.option) is int and action.option in new:
            seats["option"] = action.option
        if all(seat in new for seat in seats.values()):
            actions.append(evolve(action, **{name: new[seat] for name, seat in seats.items()}))
    first_actor = next((action.seat for action in actions if hasattr(action, "seat")), 0)
    return evolve(
        game,
        hands=tuple(game.hands[seat] for seat in kept),
        turn=new.get(game.turn, first_actor),
        scores=game.scores and tuple(game.scores[seat] for seat in kept),
        rest=game.rest if isinstance(game.rest, str) else new.get(game.rest, "draw"),
        actions=tuple(actions),
    )


def _with_runs_dropped(items: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """The items less one run of them: first all, then halves, and so on down to single ones."""
    size = len(items)
    while size:
        for end in range(len(items), max(len(items) - 24 * size, 0), -size):
            yield items[: max(end - size, 0)] + items[end:]
        size = (size + 1) // 2 if size > 1 else 0


def _fewer_actions(game: Script) -> Iterator[Script]:
    return (evolve(game, actions=actions) for actions in _with_runs_dropped(game.actions))


def _fewer_seats(game: Script) -> Iterator[Script]:
    if isinstance(game, Deal):
        yield from (evolve(game, players=players) for players in range(2, game.players))
        return
    order = [(game.turn + offset * game.direction) % len(game.hands) for offset in range(len(game.hands))]
    yield from (_seating(game, sorted(kept)) for kept in _with_runs_dropped(tuple(order)) if len(kept) > 1)
    yield _seating(evolve(game, direction=1), order)


def _simpler_settings(game: Script) -> Iterator[Script]:
    yield from (evolve(game, seed=seed) for seed in range(3))
    if isinstance(game, Position):
        yield evolve(game, draw=(), discard=(), rest="draw")
        yield evolve(game, scores=None)
        yield evolve(game, discard=())
        yield evolve(game, discard=(), rest="discard")


def _fewer_cards(game: Script) -> Iterator[Script]:
    if isinstance(game, Deal):
        yield from (evolve(game, rigged=cards) for cards in _with_runs_dropped(game.rigged))
        return
    yield from (evolve(game, draw=cards) for cards in _with_runs_dropped(game.draw))
    yield from (evolve(game, discard=cards) for cards in _with_runs_dropped(game.discard))
    for seat, hand in enumerate(game.hands):
        for cards in filter(None, _with_runs_dropped(hand)):
            yield evolve(game, hands=replaced(game.hands, seat, cards))


def _one_big_hand(game: Script) -> Iterator[Script]:
    """Where the fault needs the piles empty, one seat can hold the rest without their being named."""
    if isinstance(game, Position) and isinstance(game.rest, str) and sum(map(len, game.hands)) > 30:
        seat = game.hands.index(max(game.hands, key=len))
        yield evolve(game, rest=seat, hands=replaced(game.hands, seat, game.hands[seat][:1]))
