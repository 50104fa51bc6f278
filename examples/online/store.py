"""Rooms in SQLite: a match is its first state, and one row for each action since."""

import json
import sqlite3
import time
from pathlib import Path
from typing import Any

import attrs

import unoengine as uno

from .game import Game
from .messages import Choice
from .settings import Settings

# With these settings a commit outlives a killed server. For it to outlive a power cut too, set synchronous = FULL.
_SETTINGS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
# A database's user_version is the number of these that it has had.
_MIGRATIONS = [path.read_text() for path in sorted(Path(__file__).with_name("migrations").glob("*.sql"))]


class Store:
    """Each method is one transaction. They block, so nothing can come between checking an action and storing it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._db = sqlite3.connect(settings.database, timeout=2)
        try:
            (version,) = self._db.executescript(_SETTINGS).execute("PRAGMA user_version").fetchone()
            if version > len(_MIGRATIONS):
                raise sqlite3.DatabaseError("it is from a later version of this game")
            for number, step in enumerate(_MIGRATIONS[version:], version + 1):
                self._db.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT;")
        except sqlite3.Error:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    def save(self, game: Game, before: Game | None = None, *, by_person: bool = True) -> None:
        """Write what has changed since `before`. Only a person's doing keeps the room from expiring."""
        record, old = game.room.record, before.room.record if before else None
        kept = old.state.step - old.start.step if old and record and old.start is record.start else None
        with self._db:
            if kept is None or before is None or _setup(before) != _setup(game):
                self._write_setup(game)
            if kept is None:
                self._db.execute("DELETE FROM actions WHERE room = ?", (game.id,))
            for step, action in enumerate(record.actions[kept:] if record else (), (kept or 0) + 1):
                self._db.execute("INSERT INTO actions VALUES (?, ?, ?)", (game.id, step, uno.to_json(action)))
            if game.seconds_left != (before and before.seconds_left):
                self._db.execute("UPDATE rooms SET seconds_left = ? WHERE id = ?", (game.seconds_left, game.id))
            if by_person:
                self._db.execute("UPDATE rooms SET used = ? WHERE id = ?", (time.time(), game.id))

    def load(self, room_id: str) -> Game | None:
        """The room, with its match replayed. Raises `ValueError` or `TypeError` if it is damaged."""
        query = "SELECT mode, rules, members, bots, start, level, choice, seconds_left, lost FROM rooms WHERE id = ?"
        if (row := self._db.execute(query, (room_id,)).fetchone()) is None:
            return None
        mode, rules, members, bots, start, level, choice, seconds_left, lost = row
        rows = self._db.execute("SELECT action FROM actions WHERE room = ? ORDER BY step", (room_id,))
        room = uno.Room(
            self._read(rules),
            members=[uno.Member(**member) for member in json.loads(members)],
            record=start and uno.Record(self._read(start), [self._read(text) for (text,) in rows]),
            forget=self._settings.forgetfulness,
            history=None,
        )
        return Game(room_id, mode, room, bots, level, Choice(**json.loads(choice)), seconds_left, json.loads(lost))

    def delete(self, room_id: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM rooms WHERE id = ?", (room_id,))

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM rooms").fetchone()[0])

    def unused_since(self, moment: float) -> list[str]:
        return [room_id for (room_id,) in self._db.execute("SELECT id FROM rooms WHERE used < ?", (moment,))]

    def _write_setup(self, game: Game) -> None:
        room, record = game.room, game.room.record
        members = json.dumps([attrs.asdict(member) for member in room.members])
        start, choice = record and uno.to_json(record.start), json.dumps(attrs.asdict(game.choice))
        row = (uno.to_json(room.rules), members, game.bots, start, game.level, choice, json.dumps(game.lost))
        insert = "INSERT OR IGNORE INTO rooms (id, mode, used) VALUES (?, ?, ?)"
        update = "UPDATE rooms SET (rules, members, bots, start, level, choice, lost) = (?,?,?,?,?,?,?) WHERE id = ?"
        self._db.execute(insert, (game.id, game.mode, time.time()))
        self._db.execute(update, (*row, game.id))

    def _read(self, text: str) -> Any:
        return uno.from_json(text, plugins=self._settings.plugins)


def _setup(game: Game) -> tuple[object, ...]:
    """What a room's row holds that few moves change."""
    return game.room.rules, game.room.members, game.bots, game.level, game.choice, game.lost
