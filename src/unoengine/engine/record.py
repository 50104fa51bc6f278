"""A match as its start and its actions: replay, undo, and what a seat missed."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn, TypeAlias

import attrs

from unoengine.engine.hidden.views import view
from unoengine.engine.play.step import apply
from unoengine.model.actions import Action
from unoengine.model.arguments import none_if_null, plain_int
from unoengine.model.drawable import Drawable
from unoengine.model.errors import IllegalAction, UnoError, brief
from unoengine.model.state import State, View, not_a_state

# A state is kept once a page: an undo replays less than a page, and a long match doesn't hold all its states.
_PAGE = 32

# The pages before it, the state that it opens with, and its actions. Plain tuples, because Python frees a long
# chain of them without recursing.
_Page: TypeAlias = "tuple[_Page | None, State, tuple[Action, ...]]"


class Record(Drawable):
    """A start and the actions taken since: frozen, hashable, picklable and equal by value.

    `str(record)` is a score sheet that `parse_record` reads back. Like a state, a record reveals every future deal.

    Args:
        start: Any state: a new game, a position, or the middle of a match.
        actions: The actions so far, which are replayed and checked.

    Raises:
        IllegalAction: If one of the actions can't be taken in its turn.
    """

    __slots__ = ("_page", "start", "state")

    start: State
    """The state before the first action."""
    state: State
    """The state after the last action."""
    _page: _Page

    def __new__(cls, start: State, actions: Iterable[Action] = ()) -> Record:
        if type(start) is not State:
            raise not_a_state(start)
        if isinstance(actions, str) or not isinstance(actions, Iterable):
            raise UnoError(f"actions must be a list of actions, not {brief(actions)}. For text, use parse_record.")
        record = _record(start, start, (None, start, ()))
        for number, action in enumerate(actions, 1):
            try:
                record = record.then(action)
            except IllegalAction as error:
                error.add_note(f"It is action {number} of the record: {brief(action)}.")
                raise
        return record

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every action since the start, in order."""
        return tuple([action for _, _, actions in self._pages_from(self.start.step) for action in actions])

    def states(self) -> Iterator[State]:
        """Replay the match: the start, then the state after each action."""
        return self._states_from(self.start.step)

    def then(self, action: Action) -> Record:
        """The record with one more action. This one is untouched.

        Raises:
            IllegalAction: If the action isn't legal now.
        """
        state = apply(self.state, action)
        earlier, opening, actions = page = self._page
        if len(actions) < _PAGE:
            return _record(self.start, state, (earlier, opening, actions + (action,)))
        return _record(self.start, state, (page, self.state, (action,)))

    def undo(self, n: int = 1) -> Record:
        """The record without its last `n` actions. The same action will draw the same cards again."""
        count, length = plain_int(n), self.state.step - self.start.step
        if type(count) is not int or not 0 <= count <= length:
            advice = f"use a whole number from 0 to {length:,}" if length else "it has no actions yet"
            raise UnoError(f"The record can't be taken back by {brief(n)}: {advice}.")
        if not count:
            return self
        step = self.state.step - count
        earlier, state, actions = self._pages_from(step)[0]
        page = (earlier, state, actions[: step - state.step])
        for action in page[2]:
            state = apply(state, action)
        return _record(self.start, state, page)

    def view(self, seat: int | None, *, since: int | None = None) -> View:
        """The seat's view now, whose `events` are all that it saw after step `since`.

        Args:
            seat: The seat, or `None` for a spectator.
            since: The `step` of the last view that the player got. Left out, the events go back to those of the
                start itself, such as the first deal.
        """
        first, last = self.start.step, self.state.step
        step = first - 1 if none_if_null(since) is None else plain_int(since)
        if type(step) is not int or not first - 1 <= step <= last:
            problem = f"since can't be {brief(since)}: the record runs from step {first:,} to {last:,}."
            raise UnoError(f"{problem} Leave it out to get every event.")
        missed = self._states_from(step + 1) if step < last else ()
        return view(self.state, seat, events=[event for state in missed for event in state.events])

    def to_text(self) -> str:
        """The score sheet, which `parse_record` reads back.

        Raises:
            UnoError: If a plug-in rule's options can't be saved. `str` shows the actions even then.
        """
        from unoengine.formats.score_sheet import write_record

        return write_record(self)

    def _pages_from(self, step: int) -> list[_Page]:
        """The page that holds that step and those after it, in order."""
        pages = [self._page]
        while pages[-1][1].step > step and (earlier := pages[-1][0]) is not None:
            pages.append(earlier)
        return pages[::-1]

    def _states_from(self, step: int) -> Iterator[State]:
        pages = self._pages_from(step)
        actions = (action for _, _, actions in pages for action in actions)
        return (state for state in itertools.accumulate(actions, apply, initial=pages[0][1]) if state.step >= step)

    def __str__(self) -> str:
        from unoengine.formats.score_sheet import write_record

        return write_record(self, or_just_show=True)

    def __repr__(self) -> str:
        length = self.state.step - self.start.step
        return f"<Record of {length:,} action{'s' * (length != 1)}, {self.state._summary()}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return self.state == other.state and self.start == other.start and self.actions == other.actions

    def __hash__(self) -> int:
        return hash((self.start, self.state))

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (self.start, self.actions)

    def __copy__(self) -> Record:
        return self

    def __deepcopy__(self, memo: object) -> Record:
        return self

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise attrs.exceptions.FrozenInstanceError

    def __delattr__(self, name: str) -> NoReturn:
        raise attrs.exceptions.FrozenInstanceError


# The slots' own setters get past `__setattr__` at half the cost of `object.__setattr__`.
_set_start, _set_state, _set_page = (vars(Record)[name].__set__ for name in ("start", "state", "_page"))


def _record(start: State, state: State, page: _Page) -> Record:
    record = object.__new__(Record)
    _set_start(record, start)
    _set_state(record, state)
    _set_page(record, page)
    return record
