"""Rooms in SQLite: a match is its first state, and one row for each action since."""

import json
import sqlite3
import time
from collections.abc import Sequence
from typing import TypeVar

import attrs

import unoengine as uno

from .messages import Mode

T = TypeVar("T")

# With these settings a commit outlives a killed server. For it to outlive a power cut too, set synchronous = FULL.
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS rooms (
    id TEXT PRIMARY KEY, mode TEXT, rules TEXT, seats TEXT, bots INTEGER, start TEXT, used REAL
);
CREATE TABLE IF NOT EXISTS actions (
    room TEXT REFERENCES rooms ON DELETE CASCADE, step INTEGER, action TEXT, PRIMARY KEY (room, step)
) WITHOUT ROWID;
"""


@attrs.frozen
class Seat:
    """Who sits in a seat. `key` is the hash of the secret token that owns it; a bot has none."""

    name: str
    key: str | None = None
    gone: bool = False


@attrs.frozen
class Saved:
    """All of a room that outlives the server. `record` is `None` until the cards are dealt."""

    id: str
    mode: Mode
    rules: uno.Ruleset
    seats: tuple[Seat, ...] = ()
    bots: int = 0
    record: uno.Record | None = None


class Store:
    """Each method is one transaction. They block, so nothing can come between checking an action and storing it."""

    def __init__(self, path: str, plugins: Sequence[uno.Rule] = ()) -> None:
        self._plugins = plugins
        self._db = sqlite3.connect(path, timeout=2)
        try:
            self._db.executescript(_SCHEMA)
        except sqlite3.Error:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    def save(self, room: Saved, action: uno.Action | None = None) -> None:
        """Write a room's seats and first state, along with the action that changed the seats, if one did."""
        record = room.record
        seats = json.dumps([attrs.asdict(seat) for seat in room.seats])
        start = None if record is None else uno.to_json(record.start)
        with self._db:
            self._db.execute(
                "INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                "seats = excluded.seats, bots = excluded.bots, start = excluded.start, used = excluded.used",
                (room.id, room.mode, uno.to_json(room.rules), seats, room.bots, start, time.time()),
            )
            if record is not None and action is not None:
                self._insert(room.id, record.state.step, action)
            elif record is not None and not record.actions:
                self._db.execute("DELETE FROM actions WHERE room = ?", (room.id,))

    def append(self, room_id: str, step: int, action: uno.Action, *, by_person: bool) -> None:
        """Add an action. Only a person's keeps the room from expiring."""
        with self._db:
            self._insert(room_id, step, action)
            if by_person:
                self._db.execute("UPDATE rooms SET used = ? WHERE id = ?", (time.time(), room_id))

    def load(self, room_id: str) -> Saved | None:
        """The room, with its match replayed. Raises `ValueError` if it is damaged."""
        row = self._db.execute("SELECT mode, rules, seats, bots, start FROM rooms WHERE id = ?", (room_id,)).fetchone()
        if row is None:
            return None
        mode, rules, seats, bots, start = row
        record = None
        if start is not None:
            rows = self._db.execute("SELECT action FROM actions WHERE room = ? ORDER BY step", (room_id,))
            record = uno.Record(self._read(start, uno.State), [self._read(text, uno.Action) for (text,) in rows])
        seated = tuple(Seat(**seat) for seat in json.loads(seats))
        return Saved(room_id, mode, self._read(rules, uno.Ruleset), seated, bots, record)

    def delete(self, room_id: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM rooms WHERE id = ?", (room_id,))

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM rooms").fetchone()[0])

    def unused_since(self, moment: float) -> list[str]:
        return [room_id for (room_id,) in self._db.execute("SELECT id FROM rooms WHERE used < ?", (moment,))]

    def _insert(self, room_id: str, step: int, action: uno.Action) -> None:
        self._db.execute("INSERT INTO actions VALUES (?, ?, ?)", (room_id, step, uno.to_json(action)))

    def _read(self, text: str, kind: type[T]) -> T:
        value = uno.from_json(text, plugins=self._plugins)
        if not isinstance(value, kind):
            raise ValueError(f"Expected a stored {kind.__name__}, not {type(value).__name__}.")
        return value
