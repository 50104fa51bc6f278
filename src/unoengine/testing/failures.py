"""From a fault to the error that a user reads: confirmed, shrunk, and confirmed again as it will be pasted."""

from __future__ import annotations

import functools
from collections.abc import Collection
from typing import Any

import attrs

from unoengine import UnoError, why_not
from unoengine.testing import invariants, leaks, source
from unoengine.testing import trail as faults
from unoengine.testing.processes import OtherProcesses
from unoengine.testing.scripts import Script
from unoengine.testing.search import REPEATS, check_game, checked_opening, crashes_as_faults
from unoengine.testing.shrinker import shorter_fresh_game, shrink
from unoengine.testing.trail import Fault, Trail

_LEAKS = (faults.VIEW_LEAK, faults.REFUSAL_LEAK, faults.LISTING_LEAK)
# A fault shows within this many states of its game's end.
_STATES_CHECKED = max(leaks.WINDOWS) + 1
# Shrinking is bounded by trials rather than by the clock, so that a seed always gives one report.
_ENDLESS_TRIALS = 60
_USUAL_TRIALS = 500
_TRIAL_STEPS = 400


@attrs.frozen
class Reporter:
    reveals: Collection[str]
    max_steps: int
    sizes: list[int]
    others: OtherProcesses

    def report(self, game: Script, found: Fault) -> AssertionError:
        try:
            checked_opening(game, REPEATS)
        except Fault as fault:
            trial = functools.partial(_deal_trial, fault)
            game = shrink(game, trial, _USUAL_TRIALS, layouts=False)
            fault = trial(game) or fault
            if fault.invariant == faults.UNREPEATABLE:
                return _error(fault, source.deal_source(game, REPEATS))
            return _error(fault, source.game_source(game, {}))

        game = attrs.evolve(game, actions=found.actions)
        confirmed = self._as_pasted(game, found)
        if confirmed is None:
            problem = f"a fault came up, but not when the same game was played again. It was: {found}"
            code = source.game_source(game, self._options(found))
            return _error(Fault(faults.UNREPEATABLE, problem, []), code, "This is the game, which may not fail again")
        game, confirmed = self._shrunk(attrs.evolve(game, actions=confirmed.actions), confirmed)
        return _error(confirmed, source.game_source(game, self._options(confirmed)))

    def _shrunk(self, game: Script, fault: Fault) -> tuple[Script, Fault]:
        trial = functools.partial(self._trial, fault)
        endless = fault.invariant == faults.ENDLESS
        budget = _ENDLESS_TRIALS if endless else _USUAL_TRIALS
        stuck_at_deal = endless and trial(attrs.evolve(game, actions=()))
        # A rule may rely on having seen the round start, which a `position` skips. The game then keeps its deal.
        for layouts in (False,) if stuck_at_deal else (True, False):
            small = shrink(game, trial, budget, layouts=layouts)
            if not endless and (fresh := shorter_fresh_game(small, trial, self.sizes)):
                small = shrink(fresh, trial, budget, layouts=layouts)
            again = self._as_pasted(small, fault)
            if again and again.key == fault.key:
                return small, again
        return game, fault

    def _options(self, fault: Fault) -> dict[str, Any]:
        options: dict[str, Any] = {"reveals": list(self.reveals)} if self.reveals else {}
        if fault.invariant == faults.ENDLESS:
            options["max_steps"] = self.max_steps
        if fault.invariant == faults.OTHER_PROCESS:
            options["other_process"] = True
        return options

    def _as_pasted(self, game: Script, like: Fault) -> Fault | None:
        try:
            check_game(
                checked_opening(game, 0), game.actions, last=_STATES_CHECKED, **{"reveals": (), **self._options(like)}
            )
        except Fault as fault:
            return fault
        except UnoError:
            pass
        return None

    def _trial(self, wanted: Fault, game: Script) -> Fault | None:
        """Play what is still legal of a game, and make only the check that found the fault."""
        try:
            trail = checked_opening(game, 0)
            with crashes_as_faults(trail.actions):
                for action in game.actions:
                    if not why_not(trail.states[-1], action):
                        trail.extend(action)
                self._check(wanted.invariant, trail)
        except Fault as fault:
            return fault if fault.key == wanted.key else None
        return None

    def _check(self, invariant: str, trail: Trail) -> None:
        last = len(trail.actions)
        if invariant == faults.ENDLESS:
            invariants.check_round_ends(trail, min(self.max_steps, _TRIAL_STEPS))
        elif invariant == faults.OTHER_PROCESS:
            self.others.check(trail)
        elif invariant in _LEAKS:
            for index in range(last, max(last - _STATES_CHECKED, -1), -1):
                leaks.check_all_leaks(trail, index, self.reveals)
        else:
            if invariant == faults.UNREPEATABLE:
                invariants.check_repeatable(trail, max(last - 1, 0), REPEATS)
                invariants.check_repeatable(trail, last, REPEATS)
            for index in range(last + 1):
                invariants.check_step(trail, index)
            invariants.check_choices(trail, last)


def _error(fault: Fault, code: str, lead: str = "This game shows it") -> AssertionError:
    return AssertionError(f"{fault}\n\n{lead}:\n\n{code}")


def _deal_trial(wanted: Fault, game: Script) -> Fault | None:
    try:
        checked_opening(game, REPEATS)
    except Fault as fault:
        return fault if fault.key == wanted.key else None
    return None
