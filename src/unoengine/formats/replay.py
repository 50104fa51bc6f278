"""Building a record from its actions in text form, under the rulings of the format that it was saved in."""

import contextlib

import attrs

from unoengine import Action, Choose, Join, Leave, Rejoin, Rename, State, UnoError, legal_actions
from unoengine.engine.record import Record
from unoengine.formats.notation import parse_action
from unoengine.model.rulings import FORMAT, RULINGS


def format_to_replay(record: Record, least: int) -> int:
    """The oldest format, from `least` on, whose rulings make the same game of the record's actions."""
    own = record.start._rulings
    return next((number for number in range(least, own) if _plays_alike(record, number)), max(least, own))


def _plays_alike(record: Record, older: int) -> bool:
    """Whether the rulings of an older format would bring the record to the same state."""
    start, kinds = record.start, set(map(type, record.actions))
    if not any(older < each.since <= start._rulings and each.may_matter(start.rules, kinds) for each in RULINGS):
        return True
    try:
        return attrs.evolve(_under(record, older).state, rulings=start._rulings) == record.state
    except UnoError:
        return False


def _under(record: Record, rulings: int) -> Record:
    return Record(attrs.evolve(record.start, rulings=rulings), record.actions)


class Replay:
    """A record that grows by one written action at a time, under the newest rulings that make the saved game."""

    def __init__(self, start: State, saved_under: int | None) -> None:
        """`saved_under` is the format whose rulings it was played by, if the data says."""
        self._saved_under = saved_under
        self.record = Record(start)
        self._known: dict[str, Action] = {}

    def add(self, text: str) -> None:
        try:
            self._add(text)
        except UnoError:
            # It may have been legal when it was saved.
            for older in range(self.record.start._rulings - 1, (self._saved_under or 1) - 1, -1):
                with contextlib.suppress(UnoError):
                    self.record = _under(self.record, older)
                    return self._add(text)
            raise

    def finish(self) -> Record:
        """The record, which ends where it did when it was saved."""
        record, saved_under = self.record, self._saved_under or FORMAT
        with contextlib.suppress(UnoError):
            while not _plays_alike(record, saved_under):
                record = _under(record, record.start._rulings - 1)
        return record

    def _add(self, text: str) -> None:
        self.record = self.record.then(self._known.get(text) or self._read(text))

    def _read(self, text: str) -> Action:
        # The exact form is tried first: no leniency toward typing may change what a saved action means.
        state = self.record.state
        first, _, rest = text.partition(" ")
        if first == "join":
            return Join(rest)
        if first.isascii() and first.isdigit() and len(first) < 10 and int(first) < len(state.players):
            if rest in ("leave", "rejoin"):
                return (Leave if rest == "leave" else Rejoin)(int(first))
            if rest.startswith("rename "):
                return Rename(int(first), rest.removeprefix("rename "))
            for action in legal_actions(state, int(first)):
                if str(action) == text:
                    if not isinstance(action, Choose):  # "choose 2" may mean a number or text, by prompt.
                        self._known[text] = action
                    return action
        return parse_action(state, text)
