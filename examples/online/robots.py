"""The bots of one match, and how long they hold back so that people can get a word in."""

import random
from collections.abc import Sequence

import attrs

import unoengine as uno
from unoengine.bots import BOTS

from .settings import Settings


class Robots:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._rng = random.Random()
        self._asked_at: dict[int, int] = {}

    def pause(self, state: uno.State, people: Sequence[int]) -> float:
        """The seconds to wait after an action before any bot may act."""
        chance = bool(uno.out_of_turn_seats(state))
        if len(people) > 1:
            # A pause that came only when someone could jump in would tell the others what that player holds.
            chance = chance or state.rules.offers_off_turn
        return max(self._settings.grace_seconds if chance else 0, self._settings.bot_seconds)

    def choose(self, record: uno.Record, seats: Sequence[int]) -> uno.Action | None:
        """What one of these seats does now, if any wants to. The seat on turn is asked last."""
        state = record.state
        for seat in sorted(seats, key=lambda seat: (seat == state.turn, self._rng.random())):
            if uno.legal_actions(state, seat):
                view = record.view(seat, since=self._asked_at.get(seat, state.step))
                self._asked_at[seat] = state.step
                if action := BOTS["smart"](view, self._rng):
                    return self._maybe_forget(action, view)
        return None

    def _maybe_forget(self, action: uno.Action, view: uno.View) -> uno.Action:
        """A bot that always called UNO could never be caught, which is half the fun."""
        if isinstance(action, uno.Play) and action.uno and self._rng.random() < self._settings.forgetfulness:
            silent = attrs.evolve(action, uno=False)
            return silent if silent in view.legal_actions else action
        return action
