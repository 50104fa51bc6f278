"""Building a record from its actions in text form."""

from __future__ import annotations

from unoengine.engine.legality import legal_actions
from unoengine.engine.record import Record
from unoengine.formats.notation import parse_action
from unoengine.model.actions import Action, Choose, Join
from unoengine.model.state import State


class Replay:
    """A record that grows by one written action at a time."""

    def __init__(self, start: State) -> None:
        self.record = Record(start)
        self._known: dict[str, Action] = {}

    def add(self, text: str) -> None:
        action = self._known.get(text) or self._read(text)
        self.record = self.record.then(action)

    def _read(self, text: str) -> Action:
        # The exact form is tried first: no leniency toward typing may change what a saved action means.
        state = self.record.state
        first, _, rest = text.partition(" ")
        if first == "join":
            return Join(rest)
        if first.isascii() and first.isdigit() and len(first) < 10 and int(first) < len(state.players):
            for action in legal_actions(state, int(first)):
                if str(action) == text:
                    if not isinstance(action, Choose):  # Its "2" is a number or a word, as the prompt has it.
                        self._known[text] = action
                    return action
        return parse_action(state, text)
