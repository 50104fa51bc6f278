"""A ruleset as JSON data: its mapping in full, with options that keep their types."""

from __future__ import annotations

import math
from typing import Any

import attrs

from unoengine.engine.table import MAX_VALUE_DEPTH
from unoengine.formats.json.values import check_keys, current, expect, read_value, unsavable, write_value
from unoengine.formats.rules.mapping import rule_classes, rules_from_mapping
from unoengine.house import CATALOGUE
from unoengine.model.arguments import arguments_of
from unoengine.model.cards import Card, Color
from unoengine.model.errors import UnoError, brief
from unoengine.model.misfit import at
from unoengine.model.rule import Rule
from unoengine.model.ruleset import FIELDS, Ruleset


def write_rules(rules: Ruleset) -> dict[str, Any]:
    return rules.to_dict() | {"house": {rule.name: _write_rule(rule) for rule in rules.house}}


def _write_rule(rule: Rule) -> dict[str, Any]:
    cls = type(rule)
    if CATALOGUE.get(rule.name, cls) is not cls:
        raise UnoError(f"{cls.__name__} can't be saved: it would load as the catalogue's {rule.name}. Rename it.")
    options = arguments_of(rule)
    saved = {}
    for name, value in options.items():
        try:
            saved[name] = _write_setting(value)
        except UnoError as error:
            raise UnoError(
                f"The option {name} of {rule.name} can't be saved: it is {brief(value)}. "
                "Use numbers, text, True or False, None, colors, cards, or tuples of these."
            ) from error
    if rule.name not in CATALOGUE:
        try:
            same = cls(**{name: _read_setting(data) for name, data in saved.items()}) == rule
        except (TypeError, ValueError):
            same = False
        if not same:
            raise UnoError(
                f"The house rule {rule.name} can't be saved: its options {brief(options)} don't build an equal rule. "
                "Decorate it with @attrs.frozen, and let each converter accept its own result."
            )
    return saved


def _write_setting(value: Any, depth: int = 0) -> Any:
    if type(value) is tuple and depth < MAX_VALUE_DEPTH:
        return [_write_setting(item, depth + 1) for item in value]
    if type(value) is float and math.isfinite(value):
        return value
    if value is not None and type(value) not in (bool, int, str, Color, Card):
        raise unsavable(value, "an option")  # An enum or a named tuple would come back as its plain base type.
    return write_value(value)


def _read_setting(data: Any, depth: int = 0) -> Any:
    if type(data) is list and depth < MAX_VALUE_DEPTH:
        return tuple([at(index, _read_setting, item, depth + 1) for index, item in enumerate(data)])
    return data if type(data) is float and math.isfinite(data) else read_value(data, depth)


def read_rules(data: Any, _: object = None) -> Ruleset:
    check_keys(data, FIELDS)
    regular = at("deck", expect, dict, data["deck"]).get("kind") != "uno"
    at("deck", check_keys, data["deck"], ("kind", "packs", *(("jokers", "wild", "wild_draw_four") if regular else ())))
    plugins = current.get().plugins
    house = at("house", _read_house, data["house"], rule_classes(plugins))
    return rules_from_mapping(_whole(data) | {"deck": _whole(data["deck"]), "house": house}, plugins)


def _read_house(data: Any, known: dict[str, type[Rule]]) -> dict[str, Any]:
    house = {}
    for name, options in expect(dict, data).items():
        given = at(name, expect, dict, options)
        settings = {key: at(name, at, key, _read_setting, setting) for key, setting in given.items()}
        if name in CATALOGUE:
            at(name, check_keys, given, [field.alias for field in attrs.fields(known[name]) if field.init])
            settings = _whole(settings)
        house[name] = settings
    return house


def _whole(data: dict[str, Any]) -> dict[str, Any]:
    return {key: int(item) if type(item) is float and item.is_integer() else item for key, item in data.items()}
