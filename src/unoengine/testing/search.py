"""Playing a ruleset hard, and running the slow checks mostly on unusual steps."""

from __future__ import annotations

import contextlib
import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

import attrs

from unoengine import Action, IllegalAction, NotationError, Play, State, banned_actions, parse_action, why_not
from unoengine.testing import invariants, leaks, processes
from unoengine.testing.players import Players, host_actions
from unoengine.testing.scripts import Script
from unoengine.testing.trail import UNREPEATABLE, Fault, Trail, crash, differences

REPEATS = 20
_USUAL_LENGTH = 200
_MATCH_LENGTH = 1_500
# How many actions are played after a seat leaves or joins, and how many while a prompt is still open.
_SIDE_STEPS = 4
_SIDE_PROMPTS = 16


@contextlib.contextmanager
def crashes_as_faults(actions: list[Action]) -> Iterator[None]:
    try:
        yield
    except Fault:
        raise
    except Exception as error:
        raise crash(error, actions) from error


def checked_opening(game: Script, repeats: int) -> Trail:
    """The game's first state, which must be the same each time that its ruleset is built and dealt."""
    with crashes_as_faults([]):
        state = game.opening.start(game.rules)
        for _ in range(repeats):
            again = game.opening.start(game.rules.replace())
            if again != state:
                problem = (
                    f"two deals from one seed differ in {differences(state, again)}. "
                    "Return the deck in a fixed order, and use table.pick for chance."
                )
                raise Fault(UNREPEATABLE, problem, [], "deal")
    return Trail([state])


def check_game(
    trail: Trail,
    actions: Iterable[Action | str],
    reveals: Collection[str],
    *,
    last: int = 0,
    max_steps: int | None = None,
    other_process: bool = False,
) -> None:
    """Play on from a trail, and make every check that `Search` could, at each state or only the `last` few."""
    stop = _play_on(trail, actions)
    for index in range(len(trail.states))[-last:]:
        with crashes_as_faults(trail.actions[:index]):
            if trail.states[index].rules.house:
                invariants.check_repeatable(trail, index, REPEATS)
            invariants.check_step(trail, index)
            invariants.check_choices(trail, index)
            leaks.check_all_leaks(trail, index, reveals)
    if stop:
        raise stop
    if max_steps and trail.states[-1].is_round_live:
        with crashes_as_faults(trail.actions):
            invariants.check_round_ends(trail, max_steps)
    if other_process:
        with processes.OtherProcesses(8) as others:
            others.check(trail)


def _play_on(trail: Trail, actions: Iterable[Action | str]) -> Exception | None:
    """Extend the trail, and return what stopped it short. An earlier state may hold the real cause."""
    try:
        for given in actions:
            state = trail.states[-1]
            action = parse_action(state, given) if isinstance(given, str) else given
            with crashes_as_faults(trail.actions):
                refusal = why_not(state, action)
            if refusal:
                return IllegalAction(refusal, action)
            trail.extend(action)
    except (Fault, NotationError) as error:
        return error
    return None


@attrs.define
class Search:
    rng: random.Random
    reveals: Collection[str]
    max_steps: int
    seen: Counter[object] = attrs.Factory(Counter)

    def play(self, game: Script, *, whole_match: bool) -> Trail:
        """Play and check one game from its deal."""
        trail = checked_opening(game, 1)
        state = trail.states[0]
        players = Players.with_random_habits(state, self.rng)
        length = _USUAL_LENGTH + bool(players.hoarders) * 2 * len(state.draw_pile)
        if whole_match:
            length, players.host_rate = _MATCH_LENGTH, 0
        with crashes_as_faults(trail.actions):
            invariants.check_step(trail, 0)
            while len(trail.actions) < length and (action := players.choose(trail.states[-1])):
                trail.extend(action)
                invariants.check_step(trail, len(trail.actions))
        for index in range(len(trail.actions)):
            with crashes_as_faults(trail.actions[:index]):
                self._inspect(trail, index)
            self._interrupt(trail, index)
        if trail.states[-1].is_round_live:
            with crashes_as_faults(trail.actions):
                invariants.check_round_ends(trail, self.max_steps)
        return trail

    def _inspect(self, trail: Trail, index: int) -> None:
        rng, state, action = self.rng, trail.states[index], trail.actions[index]
        traits = _traits(state, action, trail.states[index + 1])
        self.seen.update(traits)
        if rng.random() > 0.02 + 3 / min(self.seen[trait] for trait in traits):
            if state.rules.house:
                invariants.check_repeatable(trail, index, 1)
            return
        invariants.check_repeatable(trail, index, 2)
        invariants.check_choices(trail, index, rng)
        for seat in (state.turn, rng.choice([None, *(seat for seat in state.in_play if seat != state.turn)])):
            leaks.check_one_leak(trail, index, seat, rng.randrange(len(leaks.WINDOWS)), self.reveals)

    def _interrupt(self, trail: Trail, index: int) -> None:
        """While a rule waits on something, let each seat in turn leave, or one join, and play on from there."""
        state = trail.states[index]
        if state.prompt:
            waiting: object = (state.prompt.rule, state.prompt.kind, min(len(state.in_play), 4))
        elif state.rules.house and (state.pending_draw or state.turn_kept or state.memory):
            waiting = (state.phase, state.turn_kept, *(memo.rule for memo in state.memory))
        else:
            return
        self.seen[waiting] += 1
        rng = random.Random(self.seen[waiting])
        if rng.random() > (20 if state.prompt else 3) / self.seen[waiting]:
            return
        for action in host_actions(state)[:-1]:
            side = Trail(trail.states[: index + 1], trail.actions[:index])
            with crashes_as_faults(side.actions):
                following = None if why_not(state, action) else action
                while following:
                    side.extend(following)
                    invariants.check_step(side, len(side.actions))
                    steps = _SIDE_PROMPTS if side.states[-1].prompt else _SIDE_STEPS
                    following = Players(rng).choose(side.states[-1]) if len(side.actions) < index + steps else None


def _traits(state: State, action: Action, after: State) -> list[object]:
    """The ways in which a step may be like others."""
    move = (type(action), state.phase, after.phase)
    card = action.card.symbol if isinstance(action, Play) else None
    return [
        (move, after.rules_used, after.memory != state.memory, not state.draw_pile),
        (card, min(len(state.hands[state.turn]), 3)),
        (state.top.symbol, state.top.is_wild, not state.turn_count),
        *map(type, after.events),
        *(refusal.code for refusal in (banned_actions(state).values() if state.rules._hooks.forbid else ())),
    ]
