"""What must hold at every step of a game, leaks aside. Each check raises a `Fault`."""

from __future__ import annotations

import copy
import random
from collections import Counter
from collections.abc import Iterator

import unoengine as uno
from unoengine import Action, Play, State, legal_actions, why_not
from unoengine.model.errors import listing
from unoengine.model.state import snapshot
from unoengine.testing import trail as faults
from unoengine.testing.players import FEW_CARDS, Players, host_actions, spare_cards
from unoengine.testing.trail import Fault, Trail, differences

_BARE_MOVES = (uno.Draw, uno.Pass, uno.Accept, uno.Challenge, uno.CallUno, uno.NextRound)
_ENDING_TRIES = 3


def check_step(trail: Trail, index: int) -> None:
    """The cheap checks, on a state of the trail and the action that led to it."""
    before = trail.states[index - 1] if index else None
    _check_outcome(before, trail.states[index], trail.actions[:index])


def _check_outcome(before: State | None, state: State, actions: list[Action]) -> None:
    cards = Counter(sum(state.hands, state.draw_pile + state.discard_pile))
    deck = Counter(state.deck)
    if cards.items() != deck.items():
        found = {"missing": deck - cards, "extra": cards - deck}
        problem = "; ".join(f"{what}: {' '.join(map(str, them.elements()))}" for what, them in found.items() if them)
        problem = f"the table has {cards.total()} cards of the deck's {deck.total()} ({problem})."
        raise Fault(faults.LOST_CARD, f"{problem} Move cards only with the verbs of Table.", actions)
    if not state.is_over and not legal_actions(state):
        raise Fault(faults.DEAD_END, _dead_end(state), actions)
    if before and state.scores[: len(before.scores)] != before.scores:
        gains = [event.points for event in state.events if isinstance(event, uno.RoundEnded)]
        back = {event.seat: event.score for event in state.events if isinstance(event, uno.Rejoined)}
        earlier = [back.get(seat, score) for seat, score in enumerate(before.scores)]
        if list(state.scores) != [sum(column) for column in zip(earlier, *gains, strict=False)]:
            problem = f"{list(before.scores)} became {list(state.scores)}, which no round's end accounts for."
            raise Fault(faults.SCORE, problem, actions)


def _dead_end(state: State) -> str:
    refusals = [why_not(state, action) for action in attempts(state, state.turn)]
    bans = {refusal.details["rule"]: refusal for refusal in refusals if refusal and "rule" in refusal.details}
    reasons = "".join(f" {rule} says: {refusal}" for rule, refusal in bans.items())
    return f"seat {state.turn} is on turn in phase {state.phase}, and has no legal action.{reasons}"


def attempts(state: State, seat: int) -> Iterator[Action]:
    """What a seat might try, legal or not. The list follows from what that seat knows."""
    hand = state.hands[seat]
    for card in dict.fromkeys(hand):
        colors = state.colors if seat == state.turn else state.colors[:1]
        for color in colors if card.is_wild and card.kind.names_color else (None,):
            yield Play(seat, card, color)
            if len(hand) == 2 or state.left_after(seat, card) == 1:
                yield Play(seat, card, color, True)
    for kind in _BARE_MOVES:
        yield kind(seat)
    for target, size in enumerate(map(len, state.hands)):
        if size == 1:
            yield uno.Catch(seat, target)
    if state.prompt and state.prompt.seat == seat:
        for option in state.prompt.options:
            yield uno.Choose(seat, option)


def check_repeatable(trail: Trail, index: int, repeats: int) -> None:
    """The same state gives the same legal actions, and the same action the same state."""
    state, actions = trail.states[index], trail.actions[: index + 1]
    advice = "A hook may depend only on the state: use table.pick for chance and table.remember for memory."
    seats = state.in_play if repeats > 1 and state.rules.house else (state.turn,)
    listed = [legal_actions(state, seat) for seat in seats]
    global_draws = 0
    for _ in range(repeats):
        shared_rng_state = random.getstate() if repeats > 1 else None
        if index < len(trail.actions):
            again = trail.branch(index, actions[-1])
            if again != trail.states[index + 1]:
                changed = differences(again, trail.states[index + 1])
                problem = f"'{actions[-1]}', applied twice to one state, gave two that differ in {changed}."
                raise Fault(faults.UNREPEATABLE, f"{problem} {advice}", actions)
        if [legal_actions(snapshot(state), seat) for seat in seats] != listed:
            problem = "the legal actions of one state were listed twice, and differed."
            raise Fault(faults.UNREPEATABLE, f"{problem} {advice}", actions[:index])
        global_draws += shared_rng_state is not None and shared_rng_state != random.getstate()
    # Another thread could use the module now and then, but not on every repeat.
    if global_draws == repeats:
        raise Fault(faults.UNREPEATABLE, f"it uses Python's shared random generator. {advice}", actions)


def check_choices(trail: Trail, index: int, rng: random.Random | None = None) -> None:
    """Try what is listed and what isn't: all of it, or with `rng` a sample."""
    state, actions = trail.states[index], trail.actions[:index]
    if state.is_over:
        return
    listed: list[Action] = [action for seat in range(len(state.players)) for action in legal_actions(state, seat)]
    hosts = [action for action in host_actions(state) if not why_not(state, action)]
    seats = (state.turn, rng.randrange(len(state.players))) if rng else range(len(state.players))
    unlisted = [action for seat in seats for action in attempts(state, seat) if action not in listed]
    if rng:
        listed, hosts, unlisted = (
            rng.sample(pool, min(len(pool), most)) for pool, most in ((listed, 8), (hosts, 2), (unlisted, 4))
        )
    for action in listed + hosts:
        # A front end sends an equal action, not the listed object itself.
        after = trail.branch(index, copy.copy(action))
        _check_outcome(state, after, [*actions, action])
        if not rng and state.rules.house:
            check_repeatable(Trail([*trail.states[: index + 1], after], [*actions, action]), index, 1)
        if rng and not isinstance(action, uno.Choose | uno.Do) and rng.random() > 0.1:
            continue
        try:
            read: object = uno.parse_action(state, str(action))
        except uno.NotationError as error:
            read = error
        if read != action:
            raise Fault(faults.TEXT_FORM, f"'{action}' gives {read!r}.", actions)
    for action in unlisted:
        if not why_not(state, action):
            problem = f"why_not allows '{action}', which legal_actions leaves out."
            raise Fault(faults.UNLISTED_ACCEPTED, problem, actions)


def check_round_ends(trail: Trail, max_steps: int) -> None:
    """Players who try to go out can end the round that the trail stops in."""
    if _can_end(trail, max_steps):
        return
    state = trail.states[-1]
    if spare_cards(state) <= FEW_CARDS:
        # With nearly every card held, sound rules can force two cards round for ever. So the deal must be stuck too.
        starts = [
            index for index, each in enumerate(trail.states) if not (index and trail.states[index - 1].is_round_live)
        ]
        if _can_end(Trail(trail.states[: starts[-1] + 1], trail.actions[: starts[-1]]), max_steps):
            return
    names = listing([rule.name for rule in state.rules.house], "and")
    problem = (
        f"players who tried to go out were still playing after {max_steps:,} actions, {_ENDING_TRIES} times over"
        f"{f', under {names}' if state.rules.house else ''}. If rounds are meant to be that long, raise max_steps."
    )
    raise Fault(faults.ENDLESS, problem, trail.actions)


def _can_end(trail: Trail, max_steps: int) -> bool:
    for attempt in range(_ENDING_TRIES):
        players = Players(random.Random(attempt), off_turn_rate=0.1 + 0.2 * attempt)
        state, actions = snapshot(trail.states[-1]), list(trail.actions)
        for _ in range(max_steps):
            if not state.is_round_live:
                break
            # Drawing by choice from empty piles would block the round, which is no way to go out.
            players.any_move_rate = 0.05 * attempt if spare_cards(state) > FEW_CARDS else 0
            try:
                action = players.choose(state)
                if action is None:
                    raise Fault(faults.DEAD_END, _dead_end(state), actions)
                actions.append(action)
                state = uno.apply(state, action)
            except uno.IllegalAction as error:
                problem = f"legal_actions lists '{error.action}', but apply refuses it with {error.code}: {error}"
                raise Fault(faults.LISTED_REFUSED, problem, actions[:-1]) from None
            except uno.RuleError as error:
                raise faults.crash(error, actions) from error
        if not state.is_round_live:
            return True
    return False
