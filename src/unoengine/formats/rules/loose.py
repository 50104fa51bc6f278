"""A ruleset from names and values that are as loose as people type them."""

from __future__ import annotations

import re
import typing
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import attrs

from unoengine.formats.decode import DoubtfulNumber
from unoengine.formats.json.document import from_data
from unoengine.formats.mapping import find_preset, options_for, rules_from_mapping
from unoengine.house import CATALOGUE
from unoengine.model.arguments import arguments_of, letters, spelled
from unoengine.model.cards import CardKind, Color
from unoengine.model.decks import OPTIONS, TABLES, Deck
from unoengine.model.errors import LoadError, brief, listing
from unoengine.model.memory import walk
from unoengine.model.rule import Rule
from unoengine.model.ruleset import FIELDS, Ruleset

TOP_KEYS = ("base", *FIELDS)
_MAX_NAMES = 500
_HOUSE_KINDS = {card.kind.name for rule in CATALOGUE.values() for card in rule().deck(())}  # What house rules add.
_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1", "sí", "si", "ja"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0", "nein"), False),
}
_NOTHING = ("none", "null", "auto")
_WHOLE = re.compile(r"([+-]?(?:[0-9]{1,30}|[0-9]{1,3}(?:[,_ '][0-9]{3}){1,9}))(?:[.,]0{1,2})?")


def rules_from_typed(data: Any, known: Mapping[str, type[Rule]], base: Ruleset) -> tuple[Ruleset, list[str]]:
    """A ruleset from parsed data, and a warning for each thing in the data that may not mean what was intended."""
    if not isinstance(data, dict):
        raise LoadError(f'A ruleset is a table of names and values, such as {{"base": "party"}}, not {brief(data)}.')
    if "format" in data and "type" in data:
        if data["type"] != "Ruleset":
            raise LoadError(f"This is a saved {brief(data['type'])}, not a ruleset: read it with from_json.")
        return from_data(data, known.values()), []
    fields = _options(renamed(data, TOP_KEYS), Ruleset)
    base = find_preset(fields["base"]) if "base" in fields else base
    for key in fields.keys() - TOP_KEYS:
        if spelled(key, known) in known:
            raise LoadError(f"{brief(key)} is a house rule: put it under house.")
        _check_not_a_count(key, fields[key], base.deck)
    if isinstance(fields.get("deck"), str | dict):
        fields["deck"] = _deck(fields["deck"], base.deck)
    doubts: list[str] = []
    if "house" in fields:
        fields["house"] = _house(fields["house"], known, doubts)
    rules = rules_from_mapping(fields, known.values(), base)
    return rules, [*doubts, *_side_effects(fields, base, rules)]


def _deck(data: str | dict[str, Any], base: Deck) -> dict[str, Any]:
    deck = _options({"kind": data} if isinstance(data, str) else data, Deck)
    _check_not_misplaced(deck, "deck")
    base = Deck(deck["kind"]) if "kind" in deck else base
    for key in () if base.has_suits else deck:
        _check_not_a_count(key, deck[key], base)
    for table in TABLES:
        entries = deck.get(table)
        if not isinstance(entries, dict):
            continue
        _check_not_misplaced(entries.keys() - {"draw_four", "call"}, f"deck.{table}")  # A kind may have these names.
        if table == "kinds":
            usual = {*base._all_kinds, *_HOUSE_KINDS}
            named = renamed(entries, {spelled(re.sub(r"[\s-]+", "_", key.strip().lower()), usual) for key in entries})
            deck[table] = {name: _options(x, CardKind) if isinstance(x, dict) else x for name, x in named.items()}
        elif table != "plays_as":
            deck[table] = {name: _whole(f"{table}.{name}", number) for name, number in entries.items()}
    return deck


def _check_not_a_count(key: str, value: Any, deck: Deck) -> None:
    kind = spelled(key.removesuffix("s"), deck._all_kinds)
    if kind in deck._all_kinds and type(count := _whole(key, value)) is int:
        advice = f"For that many of the card, write deck = {{ counts = {{ {kind} = {count} }} }}."
        if kind in OPTIONS and 2 <= count <= 10:
            advice += f' To make a rank wild, write deck = {{ kind = "regular", {kind} = {count} }}.'
        raise LoadError(f"{brief(f'{key} = {count}')} isn't in its place. {advice}")


def _house(data: Any, known: Mapping[str, type[Rule]], doubts: list[str]) -> Any:
    if isinstance(data, str):
        data = [name for name in data.split(",") if name.strip()]
    if isinstance(data, list):
        _check_length(data)
    if isinstance(data, list) and all(isinstance(name, str) for name in data):
        data = {spelled(name, known): True for name in data}
    if not isinstance(data, dict):
        return data
    house = renamed(data, known)
    _check_not_misplaced(house.keys() - known.keys(), "house")
    for name, setting in house.items():
        if name in known and isinstance(setting, dict):
            house[name] = _options(setting, known[name])
            _check_not_misplaced(house[name].keys() - {f.alias for f in attrs.fields(known[name])}, f"house.{name}")
        elif name in known:
            number = _whole(name, setting)
            house[name] = _flag(number)
            if number == 1 and (options := options_for(known[name], number)):
                doubts.append(
                    f"{name} = 1 is read as true, and doesn't set {options[0]}. "
                    f"Write {name} = true, or {name} = {{ {options[0]} = 1 }}."
                )
    return house


def _check_not_misplaced(keys: Collection[str], table: str) -> None:
    _check_length(keys)
    for key in sorted(keys):
        if spelled(key, TOP_KEYS) in TOP_KEYS:
            raise LoadError(
                f"{brief(key)} is under {table}, but belongs at the top level: in TOML, above the first [table]."
            )


def _check_length(names: Collection[object]) -> None:
    if len(names) > _MAX_NAMES:
        raise LoadError(
            f"One table has {len(names):,} names, and the limit is {_MAX_NAMES}: check that it is a ruleset."
        )


def renamed(data: dict[str, Any], known: Iterable[str]) -> dict[str, Any]:
    """The data with each key that is a loose spelling of a known name replaced by that name."""
    _check_length(data)
    names = list(known)
    keys: dict[str, str] = {}
    for key in data:
        name = spelled(key, names)
        if keys.setdefault(name, key) != key:
            raise LoadError(f"{brief(keys[name])} and {brief(key)} are both {name}: keep one.")
    return {name: data[key] for name, key in keys.items()}


def _options(data: dict[str, Any], cls: type) -> dict[str, Any]:
    """The data with its keys spelled as the class's fields, and its values of their types."""
    fields = {field.alias: field for field in attrs.fields(cls) if field.init}
    try:
        hints = typing.get_type_hints(cls)
    except (NameError, TypeError):  # A plug-in's annotations may name what only a type checker sees.
        hints = {}
    return {
        key: _typed(value, fields[key], hints.get(fields[key].name)) if key in fields else value
        for key, value in renamed(data, fields).items()
    }


def _typed(value: Any, field: attrs.Attribute[Any], hint: Any) -> Any:
    is_literal = typing.get_origin(hint) is typing.Literal
    kinds = {type(field.default), *([hint] if typing.get_origin(hint) is tuple else typing.get_args(hint) or [hint])}
    words = field.metadata.get("choices") or [word for word in kinds if is_literal and isinstance(word, str)]
    if Color in kinds:
        return spelled(value, Color)
    if isinstance(value, str) and type(None) in kinds and str not in kinds and spelled(value, words) not in words:
        value = None if letters(value) in _NOTHING else value
    if words:
        return spelled(value, words)
    if bool in kinds:
        return _flag(value)
    if float in kinds and isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", value.strip()):
        return float(value)
    if (int in kinds or field.metadata.get("between")) and not kinds & {str, float}:
        return _whole(field.name, value)
    return walk(value, lambda item: float(item) if isinstance(item, DoubtfulNumber) else item, into=list)


def _flag(value: Any) -> Any:
    return _FLAGS.get(letters(str(value)), value) if isinstance(value, str) or value in (0, 1) else value


def _whole(name: str, value: Any) -> Any:
    if isinstance(value, DoubtfulNumber):
        raise LoadError(
            f"{brief(name)} must be a whole number, not {value!r}: write it without separators, as in 1000."
        )
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and (found := _WHOLE.fullmatch(unicodedata.normalize("NFKC", value).strip())):
        return int(re.sub(r"[,_ ']", "", found[1]))
    return value


def _side_effects(fields: dict[str, Any], base: Ruleset, rules: Ruleset) -> Iterator[str]:
    """A warning for each part of the base that the data loses, or makes unfit, without naming it."""
    for old in base.house:
        new, setting = rules.find_house(old.name), fields.get("house", {}).get(old.name)
        given = setting if isinstance(setting, dict) else {}
        for option, value in arguments_of(old).items():
            if type(new) is type(old) and option not in given and arguments_of(new)[option] != value:
                yield f"Naming {old.name} drops the base's {option} = {brief(value)}. To keep or change it, set it too."
    deck = fields.get("deck", {})
    lost = [table for table in TABLES if getattr(base.deck, table) and table not in deck]
    if lost and deck.get("kind") == base.deck.kind:
        yield f"Naming the deck's kind drops the base's {listing(lost, 'and')}. To keep them, leave kind out."
    counts_rounds = rules.scoring_in_force == "rounds_won"
    if "target" not in fields and counts_rounds != (base.scoring_in_force == "rounds_won"):
        length = f"{rules.target:,} {'rounds' if counts_rounds else 'points'}"
        yield f"The scoring is changed but target isn't, so a match is to {length}. To keep or change that, set target."
