"""The head of a score sheet: the fewest lines that lay out a record's start again."""

from __future__ import annotations

import contextlib
import functools
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from unoengine.engine.start.setup import new_game, position
from unoengine.formats.decode import MAX_BYTES, check_size, plain_json, read_json
from unoengine.formats.growth import first_format, namesakes_in
from unoengine.formats.json.document import from_json, to_json
from unoengine.formats.mapping import Plugins, rule_classes
from unoengine.formats.rules.loose import rules_from_typed
from unoengine.model import events
from unoengine.model.cards import Card
from unoengine.model.errors import LoadError, UnoError, brief, listing
from unoengine.model.names import SavedNames
from unoengine.model.ruleset import Ruleset
from unoengine.model.state import State
from unoengine.presets import OFFICIAL, PRESETS

Header = dict[str, str]
Readers = dict[str, Callable[[str], Any]]

# How many named cards to look for before settling for a longer header.
_MOST_NAMED = 40

_ITEM = re.compile(r'\s*+(?:("(?:[^"\\]++|\\.)*+")\s*+|([^,#"]*+))(,|#|\Z)')


def quoted(item: str) -> str:
    """An item of a list, in quotes if it wouldn't survive without them."""
    plain = item.isprintable() and item == " ".join(item.split()) and not re.search(r'[,#"]', item)
    return item if plain else json.dumps(item, ensure_ascii=not item.isprintable())


def items(line: str) -> Iterator[str]:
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


def short_header(start: State) -> Header | None:
    """The lines that set the table again as a new game or a position, if any do."""
    table = {
        "players": ", ".join(map(quoted, start.players)),
        "rules": _write_rules(start.rules),
        "seed": str(start.seed),
    }
    if start.step == 0:
        with contextlib.suppress(UnoError):
            entries = _as_new_game(start) if start.events else _as_position(start)
            header = table | {key: text for key, text in entries.items() if text}
            if read_header(header, start.rules.house) == start:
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
        house = {
            rule: options or True for rule, options in mine["house"].items() if theirs["house"].get(rule) != options
        }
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
    data = read_json(plain_json(text)) if text.startswith("{") else {"base": _word(text)}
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


def _word(text: str) -> str:
    return text.partition("#")[0].strip()


def _number(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,100}", _word(text)):
        raise LoadError(f"Expected a whole number, not {brief(text)}.")
    return int(_word(text))


def _players(text: str) -> int | SavedNames:
    return _number(text) if _word(text).isdigit() else SavedNames(items(text))


# Beside the players, rules and seed, the arguments of `new_game` and of `position`, and how each is read.
_NEW_GAME: Readers = {"dealer": _number, "rigged": _word}
_POSITION: Readers = {
    "hands": lambda text: ["" if hand == "-" else hand for hand in items(text)],
    **dict.fromkeys(("top", "color", "draw", "discard"), _word),
    "rest": lambda text: _number(text) if text[:1].isdigit() else _word(text).lower(),
    **dict.fromkeys(("turn", "direction"), _number),
    "scores": lambda text: [_number(item) for item in items(text)],
}
KEYS = ("players", "rules", "seed", *_NEW_GAME, *_POSITION, "start", "rulings", "actions")


def read_header(header: Header, plugins: Plugins) -> State:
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
    for key in (key for key in readers if key in header):
        try:
            check_size(header[key], MAX_BYTES, "a state or ruleset")
            entries[key] = readers[key](header[key])
        except UnoError as error:
            raise LoadError(f"In {key.title()}: {error}") from error
    return entries
