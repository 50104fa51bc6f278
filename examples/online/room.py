"""A room's seats and match. Every change is stored first, so one that can't be stored doesn't happen."""

import hashlib
import secrets
from collections.abc import Sequence

import attrs

import unoengine as uno

from .messages import Problem
from .names import BOT_NAMES, free_name
from .settings import MAX_SEATS
from .store import Saved, Seat, Store

# Seat numbers are never reused within a match, so coming and going would make the table grow without end.
_MAX_SEATS_EVER = 30


def new_token() -> str:
    return secrets.token_urlsafe(24)


def key_of(token: str) -> str:
    """What the server keeps of a token, so that a copy of the database gives nobody a seat."""
    return hashlib.sha256(token.encode()).hexdigest()


class Room:
    def __init__(self, saved: Saved, store: Store) -> None:
        self.saved = saved
        self._store = store

    @property
    def record(self) -> uno.Record:
        if self.saved.record is None:
            raise Problem("not_started", "The cards haven't been dealt yet.")
        return self.saved.record

    @property
    def is_waiting(self) -> bool:
        return self.saved.record is None

    @property
    def is_online(self) -> bool:
        return self.saved.mode in ("private", "quick")

    @property
    def people(self) -> list[int]:
        """The seats that people hold. Whoever has been here longest is first."""
        return [number for number, seat in enumerate(self.saved.seats) if seat.key and not seat.gone]

    def seats_of(self, key: str) -> list[int]:
        """The seats that a token owns: one, or on a shared device every person's."""
        return [number for number in self.people if self.saved.seats[number].key == key]

    def sit(self, name: str, key: str) -> None:
        """Seat one more person. During a match they are dealt in from the next round."""
        saved = self.saved
        taken = [seat.name for seat in saved.seats if not seat.gone]
        if len(taken) >= MAX_SEATS or len(saved.seats) >= _MAX_SEATS_EVER:
            raise Problem("table_full", "This table is full.")
        seat = Seat(free_name(name, taken), key)
        bots = min(saved.bots, MAX_SEATS - len(self.people) - 1)
        joining = None if self.is_waiting else uno.Join(seat.name)
        self._change(attrs.evolve(saved, seats=(*saved.seats, seat), bots=bots), joining)

    def stand(self, number: int) -> None:
        """Take a person out of the room."""
        seats, leaving = list(self.saved.seats), None
        if self.is_waiting:
            del seats[number]
        else:
            seats[number] = attrs.evolve(seats[number], gone=True)
            leaving = None if uno.why_not(self.record.state, uno.Leave(number)) else uno.Leave(number)
        self._change(attrs.evolve(self.saved, seats=tuple(seats)), leaving)

    def set_bots(self, count: int) -> None:
        if not self.is_waiting:
            raise Problem("already_started", "The match has already started.")
        _check_bots(count, len(self.people))
        self._change(attrs.evolve(self.saved, bots=count))

    def deal(self, people: Sequence[Seat], bots: int) -> None:
        """Start a match for these people and that many bots."""
        _check_bots(bots, len(people))
        if len(people) + bots < 2:
            raise Problem("too_few", "It takes two to play: add a bot or another player.")
        seats = list(people)
        for name in BOT_NAMES[:bots]:
            seats.append(Seat(free_name(name, [seat.name for seat in seats])))
        start = uno.new_game([seat.name for seat in seats], self.saved.rules)
        self._change(attrs.evolve(self.saved, seats=tuple(seats), bots=bots, record=uno.Record(start)))

    def act(self, key: str, text: str, decision: int) -> uno.Action:
        """Do what a browser asks, if it is for its own seat and the table hasn't moved on."""
        state, own = self.record.state, self.seats_of(key)
        if decision != state.decision:
            raise Problem("stale", "Too late: the table moved on before your click arrived.")
        action = _read_action(state, text, own)
        self.play(action, by_person=True)
        return action

    def play(self, action: uno.Action, *, by_person: bool = False) -> None:
        record = self.record.then(action)
        self._store.append(self.saved.id, record.state.step, action, by_person=by_person)
        self.saved = attrs.evolve(self.saved, record=record)

    def _change(self, saved: Saved, action: uno.Action | None = None) -> None:
        if action is not None:
            saved = attrs.evolve(saved, record=self.record.then(action))
        self._store.save(saved, action)
        self.saved = saved


def _check_bots(count: int, people: int) -> None:
    if not 0 <= count <= MAX_SEATS - people:
        raise Problem("table_full", f"A table has {MAX_SEATS} seats, so there can be 0 to {MAX_SEATS - people} bots.")


def _read_action(state: uno.State, text: str, own: list[int]) -> uno.Action:
    """Given a seat, `parse_action` refuses text that acts for another seat or for the host."""
    errors = []
    for seat in sorted(own, key=lambda seat: seat != state.turn):
        try:
            # From the view, so that no error or suggestion can depend on a hidden card.
            return uno.parse_action(uno.view(state, seat), text, seat)
        except uno.NotationError as error:
            errors.append(error)
    raise Problem("bad_action", str(errors[0]))
