"""A match under way: its room, the clock, and this round's log."""

from __future__ import annotations

import time
from collections.abc import Sequence

from unoengine import Action, Event, Member, Record, Room, RoundStarted, State, Status


def room_for(record: Record, bots: Sequence[str | None], forget: float = 0.25) -> Room:
    """A room for a match under way, given the name of each seat's bot, or `None` for a human."""
    state = record.state
    members = [
        Member(None if bot else str(seat), state.players[seat], bot, seat)
        for seat, bot in enumerate(bots)
        if state.status[seat] is not Status.LEFT
    ]
    return Room(record=record, members=members, forget=forget, history=None)


class Game:
    """The `room` and the clock are what a save holds. `log` has this round's steps and events, with nothing hidden."""

    def __init__(self, room: Room, seconds: float | None = None) -> None:
        self.room = room
        self.humans = [member.seat for member in room.members if member.seat is not None and not member.bot]
        self.log: list[tuple[int, tuple[Event, ...]]] = []
        self.set_clock(seconds)
        for state in self.record.states():
            self._add_to_log(state)

    @property
    def record(self) -> Record:
        assert self.room.record is not None
        return self.room.record

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def seconds_left(self) -> float | None:
        return None if self._deadline is None else max(self._deadline - time.monotonic(), 0.0)

    def set_clock(self, seconds: float | None) -> None:
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def move(self, move: Action | Room) -> None:
        """Take an action, or go on to the room that a bot's action made."""
        self.room = move if isinstance(move, Room) else self.room.then(move)
        self._add_to_log(self.state)

    def _add_to_log(self, state: State) -> None:
        if any(isinstance(event, RoundStarted) for event in state.events):
            self.log.clear()
        self.log.append((state.step, state.events))
