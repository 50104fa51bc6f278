"""A record as a score sheet: a few lines that set the table, then the actions, round by round."""

from __future__ import annotations

import io
import itertools
import json
import re
from collections.abc import Iterator

from unoengine.engine.record import Record
from unoengine.formats.decode import MAX_RECORD_BYTES, as_text
from unoengine.formats.growth import check_format, first_format
from unoengine.formats.json.document import to_json
from unoengine.formats.mapping import Plugins, rule_classes
from unoengine.formats.replay import Replay, format_to_replay
from unoengine.formats.score_sheet.header import KEYS, Header, items, quoted, read_header, short_header
from unoengine.model import events
from unoengine.model.errors import LoadError, UnoError, brief, suggestion
from unoengine.model.state import State

_WIDTH = 100
_TITLE = re.compile(r"unoengine\s+score\s+sheet,?\s+format\s+([0-9]{1,9})", re.IGNORECASE)
_ENTRY = re.compile(r"([A-Za-z]++)\s*+:(.*)")


def write_record(record: Record, *, or_just_show: bool = False) -> str:
    actions, states = record.actions, record.states()
    try:
        saved = to_json(record.start)
        version = json.loads(saved)["format"]
        header = short_header(record.start) or {"start": saved}
    except UnoError as error:
        if not or_just_show:
            raise
        version = 1
        header = {"start": f"This sheet can't be read back. {' '.join(str(error).split())}"}
    version = max([version, *(first_format(type(action).__name__) for action in actions)])
    version = format_to_replay(record, version)
    if 1 < record.start._rulings < version:  # For format 1, the start says so.
        header["rulings"] = str(record.start._rulings)
    header["actions"] = str(len(actions))
    lines = [f"unoengine score sheet, format {version}", *(f"{key.title()}: {value}" for key, value in header.items())]
    start = next(states)
    lines += _remarks(start) if start.step == 0 else []
    row = ""
    for action, state in zip(actions, states, strict=True):
        item = quoted(str(action))
        if row and len(row) + len(item) + 2 > _WIDTH:
            lines.append(row)
            row = ""
        row += f", {item}" if row else item
        if remarks := _remarks(state):
            lines += [row, *remarks]
            row = ""
    return "\n".join([*lines, row] if row else lines) + "\n"


def _remarks(state: State) -> list[str]:
    """The comments that make it a score sheet: who dealt, who won, and the scores."""
    lines, names = [], state.players
    for event in state.events:
        if isinstance(event, events.RoundStarted):
            lines += ["", f"# {event.describe(names)}"]
        elif isinstance(event, events.Flipped):
            lines[-1] += f" {event}"
        elif isinstance(event, events.MatchEnded):
            lines.append(f"# {event.describe(names)}")
        elif isinstance(event, events.RoundEnded):
            scores = ", ".join(f"{name} {score}" for name, score in zip(names, event.scores, strict=False))
            lines += [f"# {event.describe(names)}", f"# Scores: {scores}"]
    return lines


def parse_record(text: str | bytes, *, plugins: Plugins = ()) -> Record:
    """The record on a score sheet, as `str(record)` writes it. The actions are replayed and checked.

    Indentation, blank lines, comments and the fences and quote marks of Markdown are passed over, and actions may
    be in any form that `parse_action` reads.

    Args:
        text: The sheet, of 50 MB at most.
        plugins: The house rules outside the catalogue that it may use, or their classes.

    Raises:
        LoadError: With the line and the reason, if the sheet is cut off, unreadable, or has an illegal action.
    """
    plain = as_text(text, MAX_RECORD_BYTES, "a score sheet")
    known = list(rule_classes(plugins).values())
    if plain.lstrip().startswith("{"):
        raise LoadError("The data is JSON, not a score sheet: read it with from_json.")
    lines = _lines(plain)
    version, header, first = _read_head(lines)
    promised = _take_number(header, "actions", "the number of actions") or 0
    rulings = _take_number(header, "rulings", "a format's number")
    try:
        replay = Replay(read_header(header, known), version if rulings is None else check_format(rulings))
    except LoadError:
        raise
    except UnoError as error:
        raise LoadError(f"The score sheet's table can't be set up. {error}") from error

    count = 0
    for number, line in itertools.chain(first, lines):
        item = None
        try:
            for item in items(line):
                replay.add(item)
                count, item = count + 1, None
        except UnoError as error:
            raise LoadError(f"Line {number:,}: {_complaint(line, item, count + 1, error)}") from error
    if count < promised:
        raise LoadError(
            f"The score sheet has {count:,} of its {promised:,} actions, so it seems to be cut off. "
            "If you shortened it, take out the Actions line."
        )
    return replay.finish()


def _take_number(header: Header, key: str, what: str) -> int | None:
    if key not in header:
        return None
    text = header.pop(key).partition("#")[0].strip()
    if not re.fullmatch(r"[0-9]{1,15}", text):
        raise LoadError(f"In {key.title()}: Expected {what}, not {brief(text)}.")
    return int(text)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(io.StringIO(text, newline=None), 1):
        line = re.sub(r"\A[\s>]+", "", raw).rstrip()
        if line and not line.startswith(("#", "```")):
            yield number, line


def _read_head(lines: Iterator[tuple[int, str]]) -> tuple[int | None, Header, list[tuple[int, str]]]:
    """The format, the header's entries, and the line after them if there is one."""
    header: Header = {}
    version = None
    for number, line in lines:
        if title := _TITLE.fullmatch(line):
            version = check_format(int(title[1]))
            continue
        entry = _ENTRY.fullmatch(line)
        if entry and entry[1].lower() in KEYS:
            if entry[1].lower() in header:
                raise LoadError(f"Line {number:,}: There are two lines for {entry[1].title()}: keep one.")
            header[entry[1].lower()] = entry[2].strip()
        elif entry and not _is_player(entry[1], header):
            advice = suggestion(entry[1], [key.title() for key in KEYS])
            raise LoadError(f"Line {number:,}: A score sheet has no line {brief(entry[1])}. {advice}")
        elif header:
            return version, header, [(number, line)]
        else:
            raise LoadError(
                f"Line {number:,}: A score sheet starts with lines like 'Players: Ann, Bo', not {brief(line)}."
            )
    if not header:
        raise LoadError("The score sheet is empty.")
    return version, header, []


def _is_player(word: str, header: Header) -> bool:
    """Whether a line like `Ann: draw` is an action, and not a slip in the header."""
    return "start" in header or word.casefold() in re.findall(r"\w+", header.get("players", "").casefold())


def _complaint(line: str, item: str | None, count: int, error: UnoError) -> str:
    entry = _ENTRY.fullmatch(line)
    if entry and entry[1].lower() in KEYS:
        return f"{entry[1].title()} must come before the actions."
    return str(error) if item is None else f"Action {count:,}, {brief(item)}, can't be replayed. {error}"
