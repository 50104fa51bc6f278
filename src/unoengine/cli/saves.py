"""Saved games: a room and the clock."""

from __future__ import annotations

import contextlib
import errno
import itertools
import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import unoengine as uno
from unoengine import LoadError, Message, Record, Room, Rule, State, UnoError
from unoengine.bots import BOTS
from unoengine.cli.game import Game, room_for
from unoengine.formats.decode import as_text
from unoengine.model.errors import brief

MAX_FILE_SIZE = 32 * 2**20
MAX_MINUTES = 100_000

_KEY = "unoengine_game"
_VERSION = 2
_REASONS = {
    errno.ENOENT: Message("no such file or directory"),
    errno.EACCES: Message("permission denied"),
    errno.EROFS: Message("it is read-only"),
    errno.ENOSPC: Message("no space left on device"),
}


class SaveFile:
    """Where a game is saved. Until it has a `path`, nothing is written unasked."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._kept: Record | None = None

    def keep(self, game: Game) -> None:
        """Bring the file, if there is one, up to the latest move."""
        if self.path and game.record is not self._kept:
            self.save(game)

    def save(self, game: Game, path: Path | None = None) -> Path:
        """Write the game: to `path`, which is its file from then on, or else to its file or a new one here."""
        data = {_KEY: _VERSION, "seconds_left": game.seconds_left, "room": json.loads(uno.to_json(game.room))}
        target = Path(os.path.expanduser(path)) if path else self.path or _free_name(Path())
        try:
            new = not self.path or os.path.realpath(target) != os.path.realpath(self.path)
            _write(Path(os.path.realpath(target)), json.dumps(data).encode() + b"\n", new=new)
        except FileExistsError:
            key = Message("{path} already exists: pick another name, or play on from it with --resume.")
            raise UnoError(Message(key, path=target)) from None
        except (OSError, ValueError) as error:
            raise UnoError(Message("Can't save to {path}: {reason}.", path=target, reason=_reason(error))) from None
        self.path, self._kept = target, game.record
        return target

    def rescue(self, game: Game) -> Path:
        """Save the game somewhere, even if its own place can't be written."""
        try:
            return self.save(game)
        except UnoError:
            for folder in (Path, Path.home, tempfile.gettempdir):
                with contextlib.suppress(UnoError, OSError, RuntimeError):
                    return self.save(game, _free_name(Path(folder())))
            raise


def _reason(error: Exception) -> str:
    return (
        _REASONS.get(getattr(error, "errno", 0)) or str(getattr(error, "strerror", None) or error).rstrip(".").lower()
    )


def load(path: Path, plugins: Sequence[type[Rule]]) -> Game | Record:
    """A saved game, or the record in a score sheet or in the library's JSON."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_SIZE + 1)
        if len(raw) > MAX_FILE_SIZE:
            raise LoadError(f"a saved game can have {MAX_FILE_SIZE // 2**20} MiB at most.")
        return _parse(as_text(raw, MAX_FILE_SIZE, "a saved game"), plugins)
    except OSError as error:
        raise LoadError(Message("Can't read {path}: {reason}.", path=path, reason=_reason(error))) from None
    except UnoError as error:
        raise LoadError(Message("Can't read {path}: {problem}", path=path, problem=error.message)) from None


def _parse(content: str, plugins: Sequence[type[Rule]]) -> Game | Record:
    if not content.lstrip().startswith("{"):
        return uno.parse_record(content, plugins=plugins)
    try:
        data = json.loads(content)
        version = data.get(_KEY)
        inner = json.dumps(data.get("record" if version == 1 else "room")) if _KEY in data else content
    except (ValueError, RecursionError) as error:
        raise LoadError(f"its JSON is damaged or cut short ({error}).") from None
    if _KEY in data and version not in (1, _VERSION):
        raise LoadError(f"it is a save of version {brief(version)}, and this unoengine reads up to {_VERSION}.")
    value = uno.from_json(inner, plugins=plugins)
    if version == 1 and isinstance(value, Record):
        value = _room_of_version_1(value, data)
    if isinstance(value, Room) and value.record:
        seconds = None if data.get("seconds_left") is None else _number(data, "seconds_left", 60 * MAX_MINUTES)
        return Game(value, seconds) if version else value.record
    if version or not isinstance(value, State | Record):
        raise LoadError(f"it holds a {type(value).__name__}, not a game.")
    return Record(value) if isinstance(value, State) else value


def _room_of_version_1(record: Record, data: dict[str, Any]) -> Room:
    bots, seats = data.get("bots"), len(record.state.players)
    if not (isinstance(bots, list) and len(bots) == seats and None in bots and all(b in (None, *BOTS) for b in bots)):
        raise LoadError(f"'bots' must have a bot's name or null for each of {seats} seats, and null at least once.")
    return room_for(record, bots, _number(data, "forget", 1))


def _number(data: dict[str, Any], key: str, high: int) -> float:
    value: Any = data.get(key)
    if type(value) not in (int, float) or not 0 <= value <= high:
        raise LoadError(f"{key!r} must be a number from 0 to {high:,}, not {brief(value)}.")
    return float(value)


def _free_name(folder: Path) -> Path:
    return next(itertools.filterfalse(os.path.lexists, (folder / f"uno-{n}.json" for n in itertools.count(1))))


def _write(target: Path, content: bytes, *, new: bool) -> None:
    """Put the content in place in one step, so that a kill or a full disk leaves the last save whole, or no file."""
    if new and target.exists():
        raise FileExistsError
    # Renaming over a read-only file would succeed, so check first. For root, `os.access` is always true.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise OSError(errno.EROFS, "")
    draft = target.parent / f".uno-{os.urandom(8).hex()}.tmp"
    try:
        try:
            # On Linux, a file needs no name until it is whole.
            with open(os.open(target.parent, getattr(os, "O_TMPFILE", 0) | os.O_WRONLY, 0o600), "wb") as file:
                _write_through(file, content)
                os.link(f"/proc/self/fd/{file.fileno()}", target if new else draft, src_dir_fd=file.fileno())
        except OSError:
            draft.touch(0o600, exist_ok=False)
            with draft.open("wb") as file:
                _write_through(file, content)
            if new:
                target.touch(exist_ok=False)  # Or two games in one folder could pick the same name.
        if draft.exists():
            os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _write_through(file: BinaryIO, content: bytes) -> None:
    file.write(content)
    file.flush()
    os.fsync(file.fileno())
