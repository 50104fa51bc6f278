"""A match under way: starting it, its clock and log, and the file that it is saved in."""

import contextlib
import errno
import itertools
import json
import os
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import unoengine as uno
from unoengine import LoadError, Message, Record, Room, Rule, Ruleset, SetupError, State, UnoError
from unoengine.bots import BOTS
from unoengine.formats.decode import as_text
from unoengine.model.errors import brief
from unoengine.model.names import name_key

MAX_FILE_SIZE = 32 * 2**20
MAX_MINUTES = 100_000

_BOT_NAMES = ["Ada", "Max", "Zoe", "Kit", "Lou", "Ivy", "Ned", "Pia", "Rex", "Sam"]
_KEY = "unoengine_game"
_VERSION = 2
_REASONS = {
    errno.ENOENT: Message("no such file or directory"),
    errno.EACCES: Message("permission denied"),
    errno.EROFS: Message("it is read-only"),
    errno.ENOSPC: Message("no space left on device"),
}


class Game:
    """A room and a clock, which are what a save holds. Until it has a `path`, nothing is written unasked.

    `log` has this round's steps and events, with nothing hidden.
    """

    def __init__(self, room: Room, seconds: float | None = None) -> None:
        self.room = room
        self.humans = [member.seat for member in room.members if member.seat is not None and not member.bot]
        self.log: list[tuple[int, tuple[uno.Event, ...]]] = []
        self.path: Path | None = None
        self._saved: Record | None = None
        self.set_clock(seconds)
        for state in self.record.states():
            self._add_to_log(state)

    @property
    def record(self) -> Record:
        assert self.room.record is not None
        return self.room.record

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def seconds_left(self) -> float | None:
        return None if self._deadline is None else max(self._deadline - time.monotonic(), 0.0)

    def set_clock(self, seconds: float | None) -> None:
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def move(self, move: uno.Action | Room) -> None:
        """Take an action, or go on to the room that a bot's action made."""
        self.room = move if isinstance(move, Room) else self.room.then(move)
        self._add_to_log(self.state)

    def _add_to_log(self, state: State) -> None:
        if any(isinstance(event, uno.RoundStarted) for event in state.events):
            self.log.clear()
        self.log.append((state.step, state.events))

    def update_save(self) -> None:
        """Bring the file, if there is one, up to the latest move."""
        if self.path and self.record is not self._saved:
            self.save()

    def save(self, path: Path | None = None) -> Path:
        """Write the game: to `path`, which is its file from then on, or else to its file or a new one here."""
        data = {_KEY: _VERSION, "seconds_left": self.seconds_left, "room": json.loads(uno.to_json(self.room))}
        target = Path(os.path.expanduser(path)) if path else self.path or _free_name(Path())
        try:
            new = not self.path or os.path.realpath(target) != os.path.realpath(self.path)
            _write(Path(os.path.realpath(target)), json.dumps(data).encode() + b"\n", new=new)
        except FileExistsError:
            key = Message("{path} already exists: pick another name, or play on from it with --resume.")
            raise UnoError(Message(key, path=target)) from None
        except (OSError, ValueError) as error:
            raise UnoError(Message("Can't save to {path}: {reason}.", path=target, reason=_reason(error))) from None
        self.path, self._saved = target, self.record
        return target

    def save_anywhere(self) -> Path:
        """Save the game. If its own place can't be written, try the current, home and temporary folders."""
        try:
            return self.save()
        except UnoError:
            for folder in (Path, Path.home, tempfile.gettempdir):
                with contextlib.suppress(UnoError, OSError, RuntimeError):
                    return self.save(_free_name(Path(folder())))
            raise


def deal(
    rules: Ruleset, names: Sequence[str], humans: int | None, bots: int | None, seed: int | None, language: str
) -> tuple[Record, int]:
    """A new match with the humans in the first seats, and how many bots follow them."""
    humans = humans or len(names) or 1
    if len(names) > humans:
        raise SetupError(Message("There are more names than --humans: leave --humans out."))
    if bots is None:
        bots = min(3, rules.max_players - 1) if humans == 1 else 0
    if not 2 <= humans + bots <= rules.max_players:
        key = Message("These rules seat 2 to {most} players, not {count}: change --bots, --humans or max_players.")
        raise SetupError(Message(key, most=rules.max_players, count=humans + bots))
    player = uno.say(Message("Player"), rules, language)
    players = list(names) or [player] * (humans == 1)
    numbered = (f"{player} {number}" for number in range(len(players) + 1, 2 * humans + 1))
    more_bots = (f"Bot {number}" for number in range(len(_BOT_NAMES) + 1, 2 * (humans + bots)))
    for spare, count in ((numbered, humans), ([*_BOT_NAMES, *more_bots], humans + bots)):
        taken = set(map(name_key, players))
        players += [name for name in spare if name_key(name) not in taken][: count - len(players)]
    return Record(uno.new_game(players, rules, seed=seed)), bots


def room_for(record: Record, bots: Sequence[str | None], forget: float = 0.25) -> Room:
    """A room for a match under way, given the name of each seat's bot, or `None` for a human."""
    state = record.state
    members = [uno.Member(None if bots[n] else str(n), state.players[n], bots[n], n) for n in state._seated]
    return Room(record=record, members=members, forget=forget, history=None)


def load_game(path: Path, plugins: Sequence[type[Rule]]) -> Game | Record:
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


def _reason(error: Exception) -> str:
    untranslated = str(getattr(error, "strerror", None) or error).rstrip(".").lower()
    return _REASONS.get(getattr(error, "errno", 0), untranslated)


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
