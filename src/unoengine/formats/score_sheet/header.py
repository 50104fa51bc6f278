"""The head of a score sheet: the fewest lines that lay out a record's start again."""

from __future__ import annotations

import contextlib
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

_ANY_START = ("players", "rules", "seed")
_NEW_GAME = ("dealer", "rigged")
_POSITION = ("hands", "top", "color", "draw", "discard", "rest", "turn", "direction", "scores")
KEYS = (*_ANY_START, *_NEW_GAME, *_POSITION, "start")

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


def write_header(start: State) -> Header:
    plugins = start.rules.house
    saved = to_json(start)
    table = {
        "players": ", ".join(map(quoted, start.players)),
        "rules": _write_rules(start.rules),
        "seed": str(start.seed),
    }
    if start.step == 0:
        with contextlib.suppress(UnoError):
            header = table | (_as_new_game(start) if start.events else _as_position(start))
            if read_header(header, plugins) == start:
                return header
    return {"start": saved}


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
    for draft in sorted(drafts, key=len)[:1]:
        with contextlib.suppress(UnoError):
            if to_json(_read_rules(draft, rules.house)) == saved:
                return draft
    return saved


def _read_rules(text: str, plugins: Plugins) -> Ruleset:
    data = read_json(plain_json(text)) if text.startswith("{") else {"base": _word(text)}
    return rules_from_typed(data, rule_classes(plugins), OFFICIAL)[0]


def _faces(cards: tuple[Card, ...]) -> str:
    return " ".join(map(str, cards))


def _as_new_game(start: State) -> Header:
    header = {} if start.dealer == len(start.players) - 1 else {"dealer": str(start.dealer)}
    hands = [event.cards or () for event in start.events if isinstance(event, events.Dealt)]
    pile = tuple([card for cards in zip(*hands, strict=False) for card in cards])
    for event in start.events:
        if isinstance(event, events.Flipped | events.Drew):
            pile += (event.card,) if isinstance(event, events.Flipped) else event.cards or ()
    for count in range(len(pile) + _MOST_NAMED):
        rigged = (pile + start.draw_pile)[:count]
        if (
            new_game(SavedNames(start.players), start.rules, seed=start.seed, dealer=start.dealer, rigged=rigged)
            == start
        ):
            return header | ({"rigged": _faces(rigged)} if rigged else {})
    return header


def _as_position(start: State) -> Header:
    layout: dict[str, Any] = {"hands": start.hands, "draw": start.draw_pile, "discard": start.discard_pile[1:]}
    scene: dict[str, Any] = {name: getattr(start, name) for name in ("top", "color", "turn", "direction", "scores")}
    for shorter in _layouts(layout):
        if position(start.rules, **shorter, **scene, seed=start.seed, players=SavedNames(start.players)) == start:
            layout = shorter
            break
    header = {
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
    return {key: value for key, value in header.items() if value}


def _layouts(full: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The same layout with the end of one pile or hand left to the shuffle, the longest ends first."""
    piles: dict[str | int, Any] = dict(enumerate(full["hands"]))
    piles.update(draw=full["draw"], discard=full["discard"])
    rest = max(piles, key=lambda place: len(piles[place]))
    for count in range(min(len(piles[rest]), _MOST_NAMED)):
        named = piles | {rest: piles[rest][:count]}
        hands = [named[seat] for seat in range(len(full["hands"]))]
        yield {"hands": hands, "draw": named["draw"], "discard": named["discard"], "rest": rest}


def read_header(header: Header, plugins: Plugins) -> State:
    def read(key: str, reader: Callable[[str], Any], default: Any = None) -> Any:
        try:
            if key not in header:
                return default
            check_size(header[key], MAX_BYTES, "a state or ruleset")
            return reader(header[key])
        except UnoError as error:
            raise LoadError(f"In {key.title()}: {error}") from error

    if "start" in header:
        _allow(header, ("start",), "Start")
        start = read("start", lambda text: from_json(text, plugins=plugins))
        if not isinstance(start, State):
            raise LoadError(f"Start must be a saved State, not {brief(start)}.")
        return start
    laid_out = "hands" in header or "top" in header
    _allow(header, _ANY_START + (_POSITION if laid_out else _NEW_GAME), "a position" if laid_out else "a new game")
    needed = ("hands", "top") if laid_out else ("players", "seed")
    if missing := [key.title() for key in needed if key not in header]:
        raise LoadError(f"The score sheet has no line for {listing(missing)}: is the top of it cut off?")
    rules = read("rules", lambda text: _read_rules(text, plugins), OFFICIAL)
    players, seed = read("players", _players), read("seed", _number, 0)
    if not laid_out:
        return new_game(players, rules, seed=seed, dealer=read("dealer", _number), rigged=read("rigged", _word))
    return position(
        rules,
        players=players,
        seed=seed,
        hands=read("hands", lambda text: ["" if hand == "-" else hand for hand in items(text)]),
        top=read("top", _word),
        color=read("color", _word),
        draw=read("draw", _word, ""),
        discard=read("discard", _word, ""),
        rest=read("rest", lambda text: _number(text) if text[:1].isdigit() else _word(text).lower(), "draw"),
        turn=read("turn", _number, 0),
        direction=read("direction", _number, 1),
        scores=read("scores", lambda text: [_number(item) for item in items(text)]),
    )


def _allow(header: Header, keys: tuple[str, ...], what: str) -> None:
    if extra := [key.title() for key in header if key not in keys]:
        raise LoadError(f"{listing(extra, 'and')} can't go with {what}: take that out.")


def _word(text: str) -> str:
    return text.partition("#")[0].strip()


def _number(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,100}", _word(text)):
        raise LoadError(f"Expected a whole number, not {brief(text)}.")
    return int(_word(text))


def _players(text: str) -> int | SavedNames:
    return _number(text) if _word(text).isdigit() else SavedNames(items(text))
