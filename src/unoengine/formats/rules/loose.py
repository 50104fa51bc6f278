"""A ruleset from names and values that are as loose as people type them."""

from __future__ import annotations

import re
import typing
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import attrs

from unoengine.formats.json.document import from_data
from unoengine.formats.mapping import Plugins, find_preset, rule_classes, rules_from_mapping
from unoengine.model.arguments import letters, spelled
from unoengine.model.cards import CardKind, Color
from unoengine.model.decks import TABLES, Deck
from unoengine.model.errors import LoadError, brief
from unoengine.model.rule import Rule
from unoengine.model.ruleset import FIELDS, Ruleset

TOP_KEYS = ("base", *FIELDS)
_MAX_NAMES = 500
_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
_NOTHING = ("none", "null", "auto")
_WHOLE = re.compile(r"([+-]?(?:[0-9]{1,30}|[0-9]{1,3}(?:[,_ '][0-9]{3}){1,9}))(?:[.,]0{1,2})?")


def rules_from_typed(data: Any, plugins: Plugins, base: Ruleset) -> Ruleset:
    """A ruleset from parsed data whose names and values are as loose as people type them."""
    if not isinstance(data, dict):
        raise LoadError(f'A ruleset is a table of names and values, such as {{"base": "party"}}, not {brief(data)}.')
    if "format" in data and "type" in data:
        if data["type"] != "Ruleset":
            raise LoadError(f"This is a saved {brief(data['type'])}, not a ruleset: read it with from_json.")
        saved: Ruleset = from_data(data, plugins)
        return saved
    known = rule_classes(plugins)
    fields = renamed(data, TOP_KEYS)
    for key in fields.keys() - TOP_KEYS:
        if spelled(key, known) in known:
            raise LoadError(f"{brief(key)} is a house rule: put it under house.")
    tidy = _options(fields, Ruleset)
    if "deck" in fields:
        deck = {"kind": fields["deck"]} if isinstance(fields["deck"], str) else fields["deck"]
        if isinstance(deck, dict):
            _check_not_misplaced(deck, "deck")
            tidy["deck"] = _deck_tables(_options(deck, Deck))
    if "house" in fields:
        tidy["house"] = _house(fields["house"], known)
    return rules_from_mapping(tidy, known.values(), base)


def _deck_tables(deck: dict[str, Any]) -> dict[str, Any]:
    for table in TABLES:
        entries = deck.get(table)
        if not isinstance(entries, dict):
            continue
        _check_not_misplaced(entries.keys() - {"draw_four"}, f"deck.{table}")  # It is a kind of card too.
        if table == "kinds":
            names = {key: re.sub(r"[\s-]+", "_", key.strip().lower()) for key in entries}
            named = renamed(entries, set(names.values()))
            deck[table] = {name: _options(x, CardKind) if isinstance(x, dict) else x for name, x in named.items()}
        elif table != "plays_as":
            deck[table] = {name: _whole(number) for name, number in entries.items()}
    return deck


def _house(data: Any, known: Mapping[str, type[Rule]]) -> Any:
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
        if not isinstance(setting, dict):
            house[name] = _flag(setting)
        elif name in known:
            house[name] = _options(setting, known[name])
            _check_not_misplaced(house[name].keys() - {f.alias for f in attrs.fields(known[name])}, f"house.{name}")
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
        return _whole(value)
    return value


def _flag(value: Any) -> Any:
    return _FLAGS.get(letters(str(value)), value) if isinstance(value, str) or value in (0, 1) else value


def _whole(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and (found := _WHOLE.fullmatch(unicodedata.normalize("NFKC", value).strip())):
        return int(re.sub(r"[,_ ']", "", found[1]))
    return value


def target_in_doubt(data: dict[str, Any], base: Ruleset, rules: Ruleset) -> str | None:
    """A warning, if the data changes between counting rounds and points but keeps its preset's target."""
    fields = renamed(data, TOP_KEYS)
    counts_rounds = rules.scoring_in_force == "rounds_won"
    base = find_preset(fields["base"]) if "base" in fields else base
    if "target" in fields or counts_rounds == (base.scoring_in_force == "rounds_won"):
        return None
    length = f"{rules.target:,} {'rounds' if counts_rounds else 'points'}"
    return f"The scoring is changed but target isn't, so a match is to {length}. To keep or change that, set target."
