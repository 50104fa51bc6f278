"""Making a failing game short: start it late, from a laid-out table, then drop seats, actions and cards.

Hypothesis shrinks the choices behind a game, and so can't skip the play that led up to a position.
"""

from __future__ import annotations

import contextlib
import random
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from unoengine import Action, Catch, Choose, Leave, Phase, State, apply
from unoengine.model.state import replaced
from unoengine.testing.players import Players
from unoengine.testing.scripts import Deal, Position, Script, random_deal
from unoengine.testing.trail import Fault

# A trial gives the game's fault, if it is still the one being shrunk.
Trial = Callable[[Script], Fault | None]

_SHORT = 6
_FRESH_GAMES = 300
_FRESH_LENGTH = 60


def shrink(game: Script, trial: Trial, budget: int, *, layouts: bool) -> Script:
    """The smallest game found, in up to `budget` trials, that has the same fault."""
    tried = {game}
    improved = True
    while improved:
        improved = False
        for smaller in (
            *[_later_starts] * layouts,
            _fewer_actions,
            _fewer_seats,
            _simpler_settings,
            _fewer_cards,
            _one_big_hand,
        ):
            candidates = smaller(game)
            while (candidate := next(candidates, None)) and len(tried) <= budget:
                if candidate in tried or _size(candidate) >= _size(game):
                    continue
                tried.add(candidate)
                if (found := trial(candidate)) and _size(kept := _with_actions(candidate, found.actions)) < _size(game):
                    game, improved = kept, True
                    candidates = smaller(game)
    return game


def shorter_fresh_game(long: Script, trial: Trial, sizes: list[int]) -> Script | None:
    """Look for the fault in new, short games, in case this game's earlier actions can't be dropped."""
    rng, game = random.Random(0), long
    for number in range(_FRESH_GAMES):
        if len(game.actions) <= _SHORT:
            break
        size = sizes[::-1][number] if number < len(sizes) else rng.choice(sizes[:2])
        opening = random_deal(game.rules, size, rng)
        actions: list[Action] = []
        with contextlib.suppress(Exception):  # `trial` replays the actions, and says whether the error is the fault.
            state, players = opening.start(game.rules), Players(rng, host_rate=rng.choice((0, 0.03, 0.1)))
            while len(actions) < min(len(game.actions) - 1, _FRESH_LENGTH) and (action := players.choose(state)):
                actions.append(action)
                state = apply(state, action)
        found = trial(Script(game.rules, opening, tuple(actions)))
        if found and len(found.actions) < len(game.actions):
            game = Script(game.rules, opening, found.actions)
    return None if game is long else game


def _with_actions(game: Script, actions: tuple[Action, ...]) -> Script:
    return attrs.evolve(game, actions=actions)


def _size(game: Script) -> tuple[int, ...]:
    opening = game.opening
    if isinstance(opening, Deal):
        return len(game.actions), 1, opening.players, len(opening.rigged), opening.seed
    named = sum(map(len, (*opening.hands, opening.draw, opening.discard)))
    extras = sum((opening.turn != 0, opening.direction != 1, bool(opening.scores), opening.rest != "draw"))
    return len(game.actions), 0, len(opening.hands), named, extras, opening.seed


def _later_starts(game: Script) -> Iterator[Script]:
    states: list[State] = []
    with contextlib.suppress(Exception):  # The fault may be a crash, in the last action or in the deal.
        states.append(game.opening.start(game.rules))
        for action in game.actions:
            states.append(apply(states[-1], action))
    starts = [index for index, state in enumerate(states) if state.phase is Phase.PLAY and not state.turn_kept][::-1]
    for index in starts[:8] + [starts[2**power] for power in range(3, (len(starts) - 1).bit_length())]:
        state = states[index]
        layout = Position(
            state.hands,
            state.top,
            state.color if state.top.is_wild else None,
            state.draw_pile,
            state.discard_pile[1:],
            state.turn,
            state.direction,
            state.scores if any(state.scores) else None,
            seed=state.seed,
            side=state.side,
        )
        actions, absent = game.actions[index:], [seat for seat, hand in enumerate(state.hands) if not hand]
        yield _seating(Script(game.rules, layout, actions), list(state.in_play), len(state.players))
        if absent and len(state.draw_pile) >= len(absent):
            # The fault may need a seat that isn't playing: lend each a card, and have it leave.
            lent = iter(state.draw_pile[::-1])
            hands = tuple(hand or (next(lent),) for hand in state.hands)
            layout = attrs.evolve(layout, hands=hands, draw=state.draw_pile[: -len(absent)])
            yield Script(game.rules, layout, (*map(Leave, absent), *actions))


def _seating(game: Script, kept: list[int], count: int) -> Script:
    """The game with only these of its `count` seats, in this order, and renumbered."""
    layout = game.opening
    assert isinstance(layout, Position)
    new = {seat: number for number, seat in enumerate([*kept, *range(count, count + len(game.actions))])}
    actions = []
    for action in game.actions:
        seats: dict[str, Any] = {"seat": action.seat} if hasattr(action, "seat") else {}
        if isinstance(action, Catch):
            seats["target"] = action.target
        elif isinstance(action, Choose) and type(action.option) is int and action.option in new:
            seats["option"] = action.option
        if all(seat in new for seat in seats.values()):
            actions.append(attrs.evolve(action, **{name: new[seat] for name, seat in seats.items()}))
    first_actor = next((action.seat for action in actions if hasattr(action, "seat")), 0)
    layout = attrs.evolve(
        layout,
        hands=tuple(layout.hands[seat] for seat in kept),
        turn=new.get(layout.turn, first_actor),
        scores=layout.scores and tuple(layout.scores[seat] for seat in kept),
        rest=layout.rest if isinstance(layout.rest, str) else new.get(layout.rest, "draw"),
    )
    return Script(game.rules, layout, tuple(actions))


def _with_runs_dropped(items: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """The items less one run of them: first all, then halves, and so on down to single ones."""
    size = len(items)
    while size:
        for end in range(len(items), max(len(items) - 24 * size, 0), -size):
            yield items[: max(end - size, 0)] + items[end:]
        size = (size + 1) // 2 if size > 1 else 0


def _fewer_actions(game: Script) -> Iterator[Script]:
    for actions in _with_runs_dropped(game.actions):
        yield _with_actions(game, actions)


def _fewer_seats(game: Script) -> Iterator[Script]:
    opening = game.opening
    if isinstance(opening, Deal):
        for players in range(2, opening.players):
            yield attrs.evolve(game, opening=attrs.evolve(opening, players=players))
        return
    count = len(opening.hands)
    order = [(opening.turn + offset * opening.direction) % count for offset in range(count)]
    for kept in _with_runs_dropped(tuple(order)):
        if len(kept) > 1:
            yield _seating(game, sorted(kept), count)
    yield _seating(_change(game, direction=1), order, count)


def _change(game: Script, **fields: Any) -> Script:
    return attrs.evolve(game, opening=attrs.evolve(game.opening, **fields))


def _simpler_settings(game: Script) -> Iterator[Script]:
    opening = game.opening
    for seed in range(3):
        yield _change(game, seed=seed)
    if isinstance(opening, Position):
        yield _change(game, draw=(), discard=(), rest="draw")
        yield _change(game, scores=None)
        yield _change(game, discard=())
        yield _change(game, discard=(), rest="discard")


def _one_big_hand(game: Script) -> Iterator[Script]:
    """Where the fault needs the piles empty, one seat can hold the rest without their being named."""
    opening = game.opening
    if isinstance(opening, Position) and isinstance(opening.rest, str) and sum(map(len, opening.hands)) > 30:
        seat = opening.hands.index(max(opening.hands, key=len))
        yield _change(game, rest=seat, hands=replaced(opening.hands, seat, opening.hands[seat][:1]))


def _fewer_cards(game: Script) -> Iterator[Script]:
    opening = game.opening
    for pile in ("rigged",) if isinstance(opening, Deal) else ("draw", "discard"):
        for cards in _with_runs_dropped(getattr(opening, pile)):
            yield _change(game, **{pile: cards})
    if isinstance(opening, Position):
        for seat, hand in enumerate(opening.hands):
            for cards in _with_runs_dropped(hand):
                if cards:
                    yield _change(game, hands=replaced(opening.hands, seat, cards))
