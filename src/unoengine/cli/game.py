"""A match under way: its record, who the bots are, and the clock."""

from __future__ import annotations

import random
import time
from collections.abc import Sequence

import attrs

from unoengine import (
    Action,
    Event,
    Play,
    Record,
    RoundStarted,
    State,
    default_action,
    legal_actions,
    out_of_turn_seats,
)
from unoengine.bots import BOTS


class Game:
    """What a save holds, and the bots' moves.

    Attributes:
        record: The match so far.
        bots: For each seat, the name of its bot, or `None` for a human.
        forget: How often a bot leaves out its UNO call.
        log: This round's actions, each as its step and its events, with nothing hidden.
    """

    def __init__(
        self, record: Record, bots: Sequence[str | None], *, forget: float = 0.0, seconds: float | None = None
    ) -> None:
        self.record = record
        self.bots = tuple(bots)
        self.forget = forget
        self.log: list[tuple[int, tuple[Event, ...]]] = []
        self._asked: dict[int, int] = {}
        self.set_clock(seconds)
        for state in record.states():
            self._note(state)

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def humans(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    @property
    def seconds_left(self) -> float | None:
        return None if self._deadline is None else max(self._deadline - time.monotonic(), 0.0)

    def set_clock(self, seconds: float | None) -> None:
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def act(self, action: Action) -> None:
        self.record = self.record.then(action)
        self._note(self.state)

    def bot_action(self) -> Action | None:
        """The first out-of-turn action that a bot wants to take, or else the move of a bot on turn."""
        state = self.state
        seats = [seat for seat in out_of_turn_seats(state) if self.bots[seat]]
        self._rng(None).shuffle(seats)
        action = next(filter(None, map(self._ask, seats)), None)
        if action is None and self.bots[state.turn]:
            return self._ask(state.turn) or default_action(state)
        return action

    def hint(self, seat: int) -> Action | None:
        """What the smart bot would do, knowing only what the seat knows."""
        return BOTS["smart"](self.record.view(seat), self._rng(seat))

    def _ask(self, seat: int) -> Action | None:
        seen, rng = self.record.view(seat, since=self._asked.get(seat)), self._rng(seat)
        self._asked[seat] = seen.step
        action = BOTS[self.bots[seat] or "smart"](seen, rng)
        if isinstance(action, Play) and action.uno and rng.random() < self.forget:
            silent = attrs.evolve(action, uno=False)
            return silent if silent in legal_actions(self.state, seat) else action
        return action

    def _rng(self, seat: int | None) -> random.Random:
        # Made afresh for each step, so that a save needs no generator and a resumed game goes as it would have.
        return random.Random(f"{self.state.seed:x} {self.state.step} {seat}")

    def _note(self, state: State) -> None:
        if any(isinstance(event, RoundStarted) for event in state.events):
            self.log.clear()
        self.log.append((state.step, state.events))
