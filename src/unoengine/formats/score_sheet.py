"""A record as a score sheet: a few lines that set the table, then the actions, round by round."""

import contextlib
import functools
import io
import itertools
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from unoengine import Card, LoadError, Ruleset, State, UnoError, new_game, position
from unoengine.engine.record import Record
from unoengine.formats.decode import MAX_BYTES, MAX_RECORD_BYTES, as_text, check_size, plain_json, read_json
from unoengine.formats.growth import check_format, first_format, namesakes_in
from unoengine.formats.json.document import from_json, to_json
from unoengine.formats.mapping import Plugins, rule_classes
from unoengine.formats.replay import Replay, format_to_replay
from unoengine.formats.rule_files import rules_from_typed
from unoengine.model import events
from unoengine.model.errors import brief, listing, suggestion
from unoengine.model.names import SavedNames
from unoengine.presets import OFFICIAL, PRESETS

Header = dict[str, str]
Readers = dict[str, Callable[[str], Any]]

_WIDTH = 100
_MOST_NAMED = 40  # How many named cards to look for before settling for a longer header.
_TITLE = re.compile(r"unoengine\s+score\s+sheet,?\s+format\s+([0-9]{1,9})", re.IGNORECASE)
_ENTRY = re.compile(r"([A-Za-z]++)\s*+:(.*)")
_ITEM = re.compile(r'\s*+(?:("(?:[^"\\]++|\\.)*+")\s*+|([^,#"]*+))(,|#|\Z)')


def _quoted(item: str) -> str:
    """An item of a list, in quotes if it wouldn't survive without them."""
    plain = item.isprintable() and item == " ".join(item.split()) and not re.search(r'[,#"]', item)
    return item if plain else json.dumps(item, ensure_ascii=not item.isprintable())


def _items(line: str) -> Iterator[str]:
    """The items of a line: apart by commas, in quotes or not, and up to any comment."""
    offset = 0
    while found := _ITEM.match(line, offset):
        if found[1]:
            yield read_json(found[1])
        elif found[2].strip():
            yield found[2].strip()
        if found[3] != ",":
            return
        offset = found.end()
    raise LoadError(f"The quotes in {brief(line[offset:].strip())} must go around a whole item.")


def write_record(record: Record, *, or_just_show: bool = False) -> str:
    actions, states = record.actions, record.states()
    try:
        saved = to_json(record.start)
        version = json.loads(saved)["format"]
        header = _short_header(record.start) or {"start": saved}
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
        item = _quoted(str(action))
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
    version, header, first = _split_header(lines)
    promised = _take_number(header, "actions", "the number of actions") or 0
    rulings = _take_number(header, "rulings", "a format's number")
    try:
        replay = Replay(_read_header(header, known), version if rulings is None else check_format(rulings))
    except LoadError:
        raise
    except UnoError as error:
        raise LoadError(f"The score sheet's table can't be set up. {error}") from error

    count = 0
    for number, line in itertools.chain(first, lines):
        item = None
        try:
            for item in _items(line):
                replay.add(item)
                count, item = count + 1, None
        except UnoError as error:
            raise LoadError(f"Line {number:,}: {_complaint(line, item, count + 1, error)}") from error
    if count < promised:
        problem = f"The score sheet has {count:,} of its {promised:,} actions, so it seems to be cut off."
        raise LoadError(f"{problem} If you shortened it, take out the Actions line.")
    return replay.finish()


def _take_number(header: Header, key: str, what: str) -> int | None:
    if key not in header:
        return None
    text = _uncommented(header.pop(key))
    if not re.fullmatch(r"[0-9]{1,15}", text):
        raise LoadError(f"In {key.title()}: Expected {what}, not {brief(text)}.")
    return int(text)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(io.StringIO(text, newline=None), 1):
        line = re.sub(r"\A[\s>]+", "", raw).rstrip()
        if line and not line.startswith(("#", "```")):
            yield number, line


def _split_header(lines: Iterator[tuple[int, str]]) -> tuple[int | None, Header, list[tuple[int, str]]]:
    """The format, the header's entries, and the line after them if there is one."""
    header: Header = {}
    version = None
    for number, line in lines:
        if title := _TITLE.fullmatch(line):
            version = check_format(int(title[1]))
            continue
        entry = _ENTRY.fullmatch(line)
        if entry and entry[1].lower() in _KEYS:
            if entry[1].lower() in header:
                raise LoadError(f"Line {number:,}: There are two lines for {entry[1].title()}: keep one.")
            header[entry[1].lower()] = entry[2].strip()
        elif entry and not _is_player(entry[1], header):
            advice = suggestion(entry[1], [key.title() for key in _KEYS])
            raise LoadError(f"Line {number:,}: A score sheet has no line {brief(entry[1])}. {advice}")
        elif header:
            return version, header, [(number, line)]
        else:
            wanted = "A score sheet starts with lines like 'Players: Ann, Bo'"
            raise LoadError(f"Line {number:,}: {wanted}, not {brief(line)}.")
    if not header:
        raise LoadError("The score sheet is empty.")
    return version, header, []


def _is_player(word: str, header: Header) -> bool:
    """Whether a line like `Ann: draw` is an action, and not a slip in the header."""
    return "start" in header or word.casefold() in re.findall(r"\w+", header.get("players", "").casefold())


def _complaint(line: str, item: str | None, count: int, error: UnoError) -> str:
    if (entry := _ENTRY.fullmatch(line)) and entry[1].lower() in _KEYS:
        return f"{entry[1].title()} must come before the actions."
    return str(error) if item is None else f"Action {count:,}, {brief(item)}, can't be replayed. {error}"


# The header: the fewest lines that lay out a record's start again


def _short_header(start: State) -> Header | None:
    """The lines that set the table again as a new game or a position, if any do."""
    players = ", ".join(map(_quoted, start.players))
    table = {"players": players, "rules": _write_rules(start.rules), "seed": str(start.seed)}
    if start.step == 0:
        with contextlib.suppress(UnoError):
            entries = _as_new_game(start) if start.events else _as_position(start)
            header = table | {key: text for key, text in entries.items() if text}
            if _read_header(header, start.rules.house) == start:
                return header
    return None


def _write_rules(rules: Ruleset) -> str:
    """A preset's name, or else the shortest rule file, or else the ruleset in full."""
    saved, mine = to_json(rules), rules.to_dict()
    if any(first_format(name) == 1 for name in namesakes_in(rules)):
        return saved  # A rule file can't say that a rule is a plug-in with a catalogue rule's name.
    drafts = []
    for name, preset in PRESETS.items():
        if rules == preset:
            return name
        theirs = preset.to_dict()
        if mine["deck"] != theirs["deck"] and rules.deck.has_suits:
            theirs["first_flip"] = "apply_all"
        house = {rule: given or True for rule, given in mine["house"].items() if theirs["house"].get(rule) != given}
        house |= {rule: False for rule in theirs["house"] if rule not in mine["house"]}
        changes = {key: value for key, value in mine.items() if value != theirs.get(key) and key != "house"}
        with contextlib.suppress(TypeError):  # An option is a card.
            drafts.append(json.dumps({"base": name, **changes, **({"house": house} if house else {})}))
    shortest = min(drafts, key=len, default=saved)
    with contextlib.suppress(UnoError):
        if to_json(_read_rules(shortest, rules.house)) == saved:
            return shortest
    return saved


def _read_rules(text: str, plugins: Plugins) -> Ruleset:
    data = read_json(plain_json(text)) if text.startswith("{") else {"base": _uncommented(text)}
    return rules_from_typed(data, rule_classes(plugins), OFFICIAL)[0]


def _faces(cards: tuple[Card, ...]) -> str:
    return " ".join(map(str, cards))


def _as_new_game(start: State) -> Header:
    hands = [event.cards or () for event in start.events if isinstance(event, events.Dealt)]
    pile = tuple([card for cards in zip(*hands, strict=False) for card in cards])
    for event in start.events:
        if isinstance(event, events.Flipped | events.Drew):
            pile += (event.card,) if isinstance(event, events.Flipped) else event.cards or ()
    deal = functools.partial(new_game, SavedNames(start.players), start.rules, seed=start.seed, dealer=start.dealer)
    tops = ((pile + start.draw_pile)[:count] for count in range(len(pile) + _MOST_NAMED))
    rigged = next((top for top in tops if deal(rigged=top) == start), ())
    return {"dealer": "" if start.dealer == len(start.players) - 1 else str(start.dealer), "rigged": _faces(rigged)}


def _as_position(start: State) -> Header:
    scene: dict[str, Any] = {name: getattr(start, name) for name in ("top", "color", "turn", "direction", "scores")}
    lay_out = functools.partial(position, start.rules, **scene, seed=start.seed, players=SavedNames(start.players))
    full: dict[str, Any] = {"hands": start.hands, "draw": start.draw_pile, "discard": start.discard_pile[1:]}
    layout = next((shorter for shorter in _layouts(full) if lay_out(**shorter) == start), full)
    return {
        "hands": ", ".join(_faces(hand) or "-" for hand in layout["hands"]),
        "top": str(start.top),
        "color": str(start.color) if start.top.is_wild else "",
        "draw": _faces(layout["draw"]),
        "discard": _faces(layout["discard"]),
        "rest": str(layout.get("rest", "draw")).replace("draw", ""),
        "turn": str(start.turn or ""),
        "direction": "-1" if start.direction < 0 else "",
        "scores": ", ".join(map(str, start.scores)) if any(start.scores) else "",
    }


def _layouts(full: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The same layout with the end of one pile or hand left to the shuffle, the longest ends first."""
    piles: dict[str | int, Any] = dict(enumerate(full["hands"]))
    piles.update(draw=full["draw"], discard=full["discard"])
    rest = max(piles, key=lambda place: len(piles[place]))
    for count in range(min(len(piles[rest]), _MOST_NAMED)):
        named = piles | {rest: piles[rest][:count]}
        hands = [named[seat] for seat in range(len(full["hands"]))]
        yield {"hands": hands, "draw": named["draw"], "discard": named["discard"], "rest": rest}


def _uncommented(text: str) -> str:
    return text.partition("#")[0].strip()


def _number(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,100}", _uncommented(text)):
        raise LoadError(f"Expected a whole number, not {brief(text)}.")
    return int(_uncommented(text))


def _players(text: str) -> int | SavedNames:
    return _number(text) if _uncommented(text).isdigit() else SavedNames(_items(text))


# Beside the players, rules and seed, the arguments of `new_game` and of `position`, and how each is read.
_NEW_GAME: Readers = {"dealer": _number, "rigged": _uncommented}
_POSITION: Readers = {
    "hands": lambda text: ["" if hand == "-" else hand for hand in _items(text)],
    **dict.fromkeys(("top", "color", "draw", "discard"), _uncommented),
    "rest": lambda text: _number(text) if text[:1].isdigit() else _uncommented(text).lower(),
    **dict.fromkeys(("turn", "direction"), _number),
    "scores": lambda text: [_number(item) for item in _items(text)],
}
_KEYS = ("players", "rules", "seed", *_NEW_GAME, *_POSITION, "start", "rulings", "actions")


def _read_header(header: Header, plugins: Plugins) -> State:
    if "start" in header:
        start = _read_entries(header, "Start", {"start": lambda text: from_json(text, plugins=plugins)})["start"]
        if not isinstance(start, State):
            raise LoadError(f"Start must be a saved State, not {brief(start)}.")
        return start
    table: Readers = {"rules": lambda text: _read_rules(text, plugins), "players": _players, "seed": _number}
    if "hands" in header or "top" in header:
        return position(**_read_entries(header, "a position", table | _POSITION, needed=("hands", "top")))
    return new_game(**_read_entries(header, "a new game", table | _NEW_GAME, needed=("players", "seed")))


def _read_entries(header: Header, what: str, readers: Readers, needed: tuple[str, ...] = ()) -> dict[str, Any]:
    if extra := [key.title() for key in header if key not in readers]:
        raise LoadError(f"{listing(extra, 'and')} can't go with {what}: take that out.")
    if missing := [key.title() for key in needed if key not in header]:
        raise LoadError(f"The score sheet has no line for {listing(missing)}: is the top of it cut off?")
    entries = {}
    for key, read in readers.items():
        try:
            if key in header:
                check_size(header[key], MAX_BYTES, "a state or ruleset")
                entries[key] = read(header[key])
        except UnoError as error:
            raise LoadError(f"In {key.title()}: {error}") from error
    return entries
