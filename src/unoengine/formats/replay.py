"""Building a record from its actions in text form."""

from __future__ import annotations

import attrs

from unoengine.engine.legality import legal_actions
from unoengine.engine.record import Record
from unoengine.formats.notation import parse_action
from unoengine.model.actions import Action, Choose, Join, Leave, Rejoin, Rename
from unoengine.model.errors import UnoError
from unoengine.model.state import State


class Replay:
    """A record that grows by one written action at a time."""

    def __init__(self, start: State, version: int) -> None:
        self._of_format_1 = version == 1
        self.record = Record(start)
        self._known: dict[str, Action] = {}

    def add(self, text: str) -> None:
        try:
            self.record = self.record.then(self._known.get(text) or self._read(text))
        except UnoError as error:
            start = self.record.start
            if not self._of_format_1 or start._as_format_1:
                raise
            # It may have been legal when it was saved. Such a match goes on as it began.
            try:
                self.record = Record(attrs.evolve(start, as_format_1=True), self.record.actions)
                self.add(text)
            except UnoError:
                raise error from None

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
