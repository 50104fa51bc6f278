"""Building a record from its actions in text form."""

from __future__ import annotations

import contextlib

import attrs

from unoengine.engine.legality import legal_actions
from unoengine.engine.record import Record
from unoengine.formats.notation import parse_action
from unoengine.model.actions import Action, Choose, Do, Join, Leave, Rejoin, Rename
from unoengine.model.errors import UnoError
from unoengine.model.state import State


def plays_anew(record: Record) -> bool:
    """Whether format 1 would make another game of these actions, because of what has been corrected since.

    That is a rule's own move that ends the turn, and a flipped wild that skips or reverses. Both take a plug-in.
    """
    start = record.start
    odd_wild = any(card.is_wild and (card.kind.skips or card.kind.reverses) for card in start.rules.faces)
    if start._as_format_1 or not (odd_wild or any(isinstance(action, Do) for action in record.actions)):
        return False
    try:
        return attrs.evolve(_as_format_1(record).state, as_format_1=False) != record.state
    except UnoError:
        return True


def _as_format_1(record: Record) -> Record:
    return Record(attrs.evolve(record.start, as_format_1=True), record.actions)


class Replay:
    """A record that grows by one written action at a time. `version` is its format, if it says."""

    def __init__(self, start: State, version: int | None) -> None:
        self._version = version
        self.record = Record(start)
        self._known: dict[str, Action] = {}

    def add(self, text: str) -> None:
        try:
            self.record = self.record.then(self._known.get(text) or self._read(text))
        except UnoError as error:
            if self._version not in (None, 1) or self.record.start._as_format_1:
                raise
            # It may have been legal when it was saved. Such a match goes on as it began.
            try:
                self.record = _as_format_1(self.record)
                self.add(text)
            except UnoError:
                raise error from None

    def finish(self) -> Record:
        """The record, which ends where it did when it was saved."""
        if self._version == 1 and plays_anew(self.record):
            with contextlib.suppress(UnoError):
                return _as_format_1(self.record)
        return self.record

    def _read(self, text: str) -> Action:
        # The exact form is tried first: no leniency toward typing may change what a saved action means.
        state = self.record.state
        first, _, rest = text.partition(" ")
        if first == "join":
            return Join(rest)
        if first.isascii() and first.isdigit() and len(first) < 10 and int(first) < len(state.players):
            if rest == "leave":
                return Leave(int(first))
            if rest == "rejoin":
                return Rejoin(int(first))
            if rest.startswith("rename "):
                return Rename(int(first), rest.removeprefix("rename "))
            for action in legal_actions(state, int(first)):
                if str(action) == text:
                    if not isinstance(action, Choose):  # Its "2" is a number or a word, as the prompt has it.
                        self._known[text] = action
                    return action
        return parse_action(state, text)
