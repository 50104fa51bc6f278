"""What must hold at every step of a game. Each check but `check_invariants` raises a `Fault`."""

import copy
import random
from collections import Counter
from collections.abc import Collection, Iterable

import unoengine as uno
from unoengine import Action, SetupError, State, legal_actions, why_not
from unoengine.model import arguments
from unoengine.model.errors import brief, listing
from unoengine.model.state import not_a_state, snapshot
from unoengine.testing import leaks
from unoengine.testing.players import Players, attempts, host_actions, spare_cards
from unoengine.testing.processes import OtherProcesses
from unoengine.testing.trail import UNREPEATABLE, Fault, Trail, crashes_as_faults, differences, listed_but_refused

ENDLESS = "A round never ends"
MAX_STEPS = 1_000_000
REPEATS = 20
_ENDING_TRIES = 3
_FEW_CARDS = 10


def check_invariants(
    state: State,
    actions: Iterable[Action | str] = (),
    *,
    reveals: leaks.Reveals = (),
    max_steps: int | None = None,
    other_process: bool = False,
) -> None:
    """Check a state, every action that is legal in it, and the same after each of `actions`.

    Args:
        state: Any state, such as a `position` or the `start` of a `Record`.
        actions: Legal actions to play from there, as values or text.
        reveals: The rules that are meant to give hidden cards away, and so aren't checked for leaks.
        max_steps: If given, the last round must also be able to end within this many more actions.
        other_process: Whether to replay the actions in other processes too.

    Raises:
        AssertionError: With the invariant and what broke it.
        IllegalAction: If one of `actions` isn't legal.
    """
    __tracebackhide__ = True
    if not isinstance(state, State):
        raise not_a_state(state)
    if isinstance(actions, str) or not isinstance(actions, Iterable):
        raise SetupError(f"actions must be a list such as ['0 play R5', '1 draw'], not {brief(actions)}.")
    if max_steps is not None:
        max_steps = arguments.whole_number("max_steps", max_steps, 1, MAX_STEPS)
    arguments.flag("other_process", other_process)
    names = leaks.revealing_rules(state.rules, reveals)
    try:
        check_game(Trail([state]), actions, names, max_steps=max_steps, other_process=other_process)
    except Fault as fault:
        after = f"\nAfter: {', '.join(map(str, fault.actions))}" if fault.actions else ""
        raise AssertionError(f"{fault}{after}") from fault.__cause__


def check_game(
    trail: Trail,
    actions: Iterable[Action | str],
    reveals: Collection[str] = (),
    *,
    last: int = 0,
    max_steps: int | None = None,
    other_process: bool = False,
) -> None:
    """Play on from a trail, and make every check at each state, or at only the `last` few."""
    stop = None
    try:
        for given in actions:
            action = uno.parse_action(trail.states[-1], given) if isinstance(given, str) else given
            with crashes_as_faults(trail.actions):
                refusal = why_not(trail.states[-1], action)
            if refusal:
                raise uno.IllegalAction(refusal, action)
            trail.extend(action)
    except (Fault, uno.IllegalAction, uno.NotationError) as error:
        stop = error  # Raised after the checks, since an earlier state may hold the real cause.
    for index in range(len(trail.states))[-last:]:
        with crashes_as_faults(trail.actions[:index]):
            if trail.states[index].rules.house:
                check_repeatable(trail, index, REPEATS)
            check_step(trail, index)
            check_choices(trail, index)
            leaks.check_all_leaks(trail, index, reveals)
    if stop:
        raise stop
    if max_steps:
        check_round_ends(trail, max_steps)
    if other_process:
        with OtherProcesses(8) as others:
            others.check(trail)


def check_step(trail: Trail, index: int) -> None:
    """The cheap checks, on a state of the trail and the action that led to it."""
    state, actions = trail.states[index], trail.actions[:index]
    cards = Counter(sum(state.hands, state.draw_pile + state.discard_pile))
    deck = Counter(state.deck)
    if cards.items() != deck.items():
        found = {"missing": deck - cards, "extra": cards - deck}
        problem = "; ".join(f"{what}: {' '.join(map(str, them.elements()))}" for what, them in found.items() if them)
        problem = f"the table has {cards.total()} cards of the deck's {deck.total()} ({problem})."
        raise Fault("A card was lost or copied", f"{problem} Move cards only with the verbs of Table.", actions)
    if not state.is_over and not legal_actions(state):
        raise _dead_end(state, actions)
    before = trail.states[index - 1].scores if index else ()
    if state.scores[: len(before)] != before:
        gains = [event.points for event in state.events if isinstance(event, uno.RoundEnded)]
        back = {event.seat: event.score for event in state.events if isinstance(event, uno.Rejoined)}
        earlier = [back.get(seat, score) for seat, score in enumerate(before)]
        if list(state.scores) != [sum(column) for column in zip(earlier, *gains, strict=False)]:
            problem = f"{list(before)} became {list(state.scores)}, which no round's end accounts for."
            raise Fault("A score changed in mid-round", problem, actions)


def _dead_end(state: State, actions: list[Action]) -> Fault:
    refusals = [why_not(state, action) for action in attempts(state, state.turn)]
    bans = {refusal.details["rule"]: refusal for refusal in refusals if refusal and "rule" in refusal.details}
    reasons = "".join(f" {rule} says: {refusal}" for rule, refusal in bans.items())
    problem = f"seat {state.turn} is on turn in phase {state.phase}, and has no legal action.{reasons}"
    return Fault("Dead end", problem, actions)


def check_repeatable(trail: Trail, index: int, repeats: int) -> None:
    """The same state gives the same legal actions, and the same action the same state."""
    state, actions = trail.states[index], trail.actions[: index + 1]
    advice = "A hook may depend only on the state: use table.pick for chance and table.remember for memory."
    seats = state.in_play if repeats > 1 and state.rules.house else (state.turn,)
    listed = [legal_actions(state, seat) for seat in seats]
    shared_rng_uses = 0
    for _ in range(repeats):
        shared_rng_state = random.getstate() if repeats > 1 else None
        if index < len(trail.actions):
            again = trail.until(index).extend(actions[-1])
            if again != trail.states[index + 1]:
                changed = differences(again, trail.states[index + 1])
                problem = f"'{actions[-1]}', applied twice to one state, gave two that differ in {changed}."
                raise Fault(UNREPEATABLE, f"{problem} {advice}", actions)
        if [legal_actions(snapshot(state), seat) for seat in seats] != listed:
            problem = "the legal actions of one state were listed twice, and differed."
            raise Fault(UNREPEATABLE, f"{problem} {advice}", actions[:index])
        shared_rng_uses += shared_rng_state is not None and shared_rng_state != random.getstate()
    # Another thread could use the module now and then, but not on every repeat.
    if shared_rng_uses == repeats:
        raise Fault(UNREPEATABLE, f"it uses Python's shared random generator. {advice}", actions)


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
        pools = ((listed, 8), (hosts, 2), (unlisted, 4))
        listed, hosts, unlisted = (rng.sample(pool, min(len(pool), most)) for pool, most in pools)
    for action in listed + hosts:
        side = trail.until(index)
        side.extend(copy.copy(action))  # A front end sends an equal action, not the listed object itself.
        check_step(side, index + 1)
        if not rng and state.rules.house:
            check_repeatable(side, index, 1)
        if rng and not isinstance(action, uno.Choose | uno.Do) and rng.random() > 0.1:
            continue
        try:
            read: object = uno.parse_action(state, str(action))
        except uno.NotationError as error:
            read = error
        if read != action:
            raise Fault("An action's text doesn't read back", f"'{action}' gives {read!r}.", actions)
    for action in unlisted:
        if not why_not(state, action):
            problem = f"why_not allows '{action}', which legal_actions leaves out."
            raise Fault("An action that isn't listed is accepted", problem, actions)


def check_round_ends(trail: Trail, max_steps: int) -> None:
    """Players who try to go out can end the round that the trail stops in."""
    if _can_end(trail, max_steps):
        return
    state, dealt = trail.states[-1], trail.until(trail.round_start(len(trail.actions)))
    # With nearly every card held, sound rules can force two cards round for ever. So the deal must be stuck too.
    if spare_cards(state) <= _FEW_CARDS and _can_end(dealt, max_steps):
        return
    names = listing([rule.name for rule in state.rules.house], "and")
    problem = f"players who tried to go out were still playing after {max_steps:,} actions, {_ENDING_TRIES} times over"
    problem += f", under {names}" if state.rules.house else ""
    raise Fault(ENDLESS, f"{problem}. If rounds are meant to be that long, raise max_steps.", trail.actions)


def _can_end(trail: Trail, max_steps: int) -> bool:
    for attempt in range(_ENDING_TRIES):
        players = Players(random.Random(attempt), off_turn_rate=0.1 + 0.2 * attempt)
        state, actions = snapshot(trail.states[-1]), list(trail.actions)
        with crashes_as_faults(actions):
            while state.is_round_live and len(actions) < len(trail.actions) + max_steps:
                # Drawing by choice from empty piles would block the round, which is no way to go out.
                players.any_move_rate = 0.05 * attempt if spare_cards(state) > _FEW_CARDS else 0
                if (action := players.choose(state)) is None:
                    raise _dead_end(state, actions)
                actions.append(action)
                try:
                    state = uno.apply(state, action)
                except uno.IllegalAction as error:
                    raise listed_but_refused(action, error.refusal, actions[:-1]) from None
        if not state.is_round_live:
            return True
    return False
