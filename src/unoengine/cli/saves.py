"""Saved games: a record, plus the seats' bots and the clock."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import unoengine as uno
from unoengine import LoadError, Record, Rule, State, UnoError
from unoengine.bots import BOTS
from unoengine.cli.game import Game
from unoengine.formats.decode import as_text
from unoengine.model.errors import brief

MAX_FILE_SIZE = 32 * 2**20
MAX_MINUTES = 100_000

_KEY = "unoengine_game"
_VERSION = 1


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
        content = _content(game)
        target = Path(os.path.expanduser(path)) if path else self.path
        try:
            if target is None:
                target = _write_new(Path(), content)
            elif self.path and os.path.realpath(target) == os.path.realpath(self.path):
                _replace(target, content)
            else:
                _create(target, content)
        except FileExistsError:
            raise UnoError(f"{target} already exists: pick another name, or play on from it with --resume.") from None
        except (OSError, ValueError) as error:
            raise UnoError(f"Can't save to {target or 'this folder'}: {reason(error)}.") from None
        self.path, self._kept = target, game.record
        return target

    def rescue(self, game: Game) -> Path:
        """Save the game somewhere, even if its own place can't be written."""
        try:
            return self.save(game)
        except UnoError:
            for folder in (Path, Path.home, tempfile.gettempdir):
                with contextlib.suppress(OSError, RuntimeError):
                    return _write_new(Path(folder()), _content(game))
            raise


def reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).rstrip(".").lower()


def load(path: Path, plugins: Sequence[type[Rule]]) -> Game | Record:
    """A saved game, or the record in a score sheet or in the library's JSON."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_SIZE + 1)
        if len(raw) > MAX_FILE_SIZE:
            raise LoadError(f"a saved game can have {MAX_FILE_SIZE // 2**20} MiB at most.")
        return _parse(as_text(raw, MAX_FILE_SIZE, "a saved game"), plugins)
    except OSError as error:
        raise LoadError(f"Can't read {path}: {reason(error)}.") from None
    except UnoError as error:
        raise LoadError(f"Can't read {path}: {error}") from None


def _parse(content: str, plugins: Sequence[type[Rule]]) -> Game | Record:
    if not content.lstrip().startswith("{"):
        return uno.parse_record(content, plugins=plugins)
    try:
        data = json.loads(content)
        inner = json.dumps(data.get("record")) if _KEY in data else content
    except (ValueError, RecursionError) as error:
        raise LoadError(f"its JSON is damaged or cut short ({error}).") from None
    if data.get(_KEY, _VERSION) != _VERSION:
        raise LoadError(f"it is a save of version {brief(data[_KEY])}, and this unoengine reads version {_VERSION}.")
    value = uno.from_json(inner, plugins=plugins)
    record = Record(value) if isinstance(value, State) else value
    if not isinstance(record, Record):
        raise LoadError(f"it holds a {type(value).__name__}, not a game.")
    return _game(record, data) if _KEY in data else record


def _game(record: Record, data: dict[str, Any]) -> Game:
    bots, seats = data.get("bots"), len(record.state.players)
    known = [None, *BOTS]
    if not (isinstance(bots, list) and len(bots) == seats and None in bots and all(bot in known for bot in bots)):
        raise LoadError(f"'bots' must have a bot's name or null for each of {seats} seats, and null at least once.")
    seconds = None if data.get("seconds_left") is None else _number(data, "seconds_left", 60 * MAX_MINUTES)
    return Game(record, bots, forget=_number(data, "forget", 1), seconds=seconds)


def _number(data: dict[str, Any], key: str, high: int) -> float:
    value: Any = data.get(key)
    if type(value) not in (int, float) or not 0 <= value <= high:
        raise LoadError(f"{key!r} must be a number from 0 to {high:,}, not {brief(value)}.")
    return float(value)


def _content(game: Game) -> bytes:
    own = {_KEY: _VERSION, "bots": game.bots, "forget": game.forget, "seconds_left": game.seconds_left}
    return json.dumps(own | {"record": json.loads(uno.to_json(game.record))}).encode() + b"\n"


def _write_new(folder: Path, content: bytes) -> Path:
    numbers = itertools.count(1)
    while True:
        path = folder / f"uno-{next(numbers)}.json"
        with contextlib.suppress(FileExistsError):
            _create(path, content)
            return path


def _create(path: Path, content: bytes) -> None:
    # Claiming the name first keeps two games in one folder from picking the same.
    path.touch(exist_ok=False)
    try:
        _replace(path, content)
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def _replace(path: Path, content: bytes) -> None:
    """Put the content in place in one step, so that a crash or a full disk leaves the last save whole."""
    target = Path(os.path.realpath(path))
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".uno-", suffix=".tmp")
    try:
        with open(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        os.replace(draft, target)
    finally:
        Path(draft).unlink(missing_ok=True)
