"""A ruleset as JSON data: its mapping in full, with options that keep their types."""

import math
from typing import Any

import attrs

from unoengine import Card, Color, Rule, Ruleset, UnoError
from unoengine.formats.growth import first_format, namesakes_in, new_fields, saved_arguments
from unoengine.formats.json import values
from unoengine.formats.json.values import check_keys, current, expect, needs_format, note_format, unsavable
from unoengine.formats.mapping import rule_classes, rules_from_mapping
from unoengine.house import CATALOGUE
from unoengine.model.decks import OPTIONS, TABLES, deck_options
from unoengine.model.errors import BadData, at, brief
from unoengine.model.memory import walk


def write_rules(rules: Ruleset) -> dict[str, Any]:
    note_format(rules, rules.deck, *rules.deck.kinds.values(), *rules.house)
    data = rules.to_dict() | {"house": {rule.name: _write_rule(rule) for rule in rules.house}}
    # Format 1 can't say that a plug-in has the name of a rule in format 1's catalogue.
    if any(first_format(name) == 1 for name in namesakes_in(rules)):
        needs_format(2)
    current.get().namesakes = namesakes_in(rules)
    return data


def _write_rule(rule: Rule) -> dict[str, Any]:
    options = saved_arguments(rule)
    saved = {}
    for name, value in options.items():
        try:
            saved[name] = walk(value, _write_setting, into=list)
        except UnoError as error:
            problem = f"The option {name} of {rule.name} can't be saved: it is {brief(value)}."
            advice = "Use numbers, text, True or False, None, colors, cards, or tuples of these."
            raise UnoError(f"{problem} {advice}") from error
    try:
        loaded = _read_options(saved)
        # A named tuple is equal to the plain one that it would come back as, but isn't written alike.
        same = type(rule)(**loaded) == rule and repr(loaded) == repr(options)
    except (TypeError, ValueError):
        same = False
    if not same:
        raise UnoError(
            f"The house rule {rule.name} can't be saved: its options {brief(options)} don't build an equal rule. "
            "Decorate it with @attrs.frozen, and let each converter accept its own result."
        )
    return saved


def _write_setting(value: Any) -> Any:
    if type(value) is float and math.isfinite(value):
        return value
    if value is not None and type(value) not in (bool, int, str, Color, Card):
        raise unsavable(value, "an option")  # An enum would come back as its plain base type.
    return values.write_item(value)


def _read_options(data: Any) -> dict[str, Any]:
    def read(item: Any) -> Any:
        return item if type(item) is float and math.isfinite(item) else values.read_item(item)

    return values.read_table(data, lambda setting: walk(setting, read, step=at))


def read_rules(data: Any, _: object = None) -> Ruleset:
    _check_fields(data, Ruleset)
    plugins = current.get().plugins
    house = at("house", _read_house, data["house"], rule_classes(plugins))
    at("deck", check_keys, data["deck"], ["kind"], OPTIONS)
    rules = rules_from_mapping(_floats_as_ints(data) | {"house": house}, plugins)
    # Which options a save must state depends on the deck.
    at("deck", check_keys, data["deck"], [name for name in deck_options(rules.deck) if name not in TABLES], TABLES)
    return rules


def _check_fields(data: Any, cls: type) -> None:
    optional = [str(field.alias) for field in new_fields(cls)]
    check_keys(data, [f.alias for f in attrs.fields(cls) if f.init and f.alias not in optional], optional)


def _read_house(data: Any, known: dict[str, type[Rule]]) -> dict[str, Any]:
    house = {}
    for name, options in expect(dict, data).items():
        house[name] = at(name, _read_options, options)
        if name in CATALOGUE and known[name] is CATALOGUE[name]:
            if name in current.get().namesakes:
                raise BadData(f"Its {name} is a plug-in, not the catalogue's: a rule of your own goes in plugins=.")
            at(name, _check_fields, options, known[name])
            house[name] = _floats_as_ints(house[name])
    return house


def _floats_as_ints(data: Any) -> Any:
    """Some stores keep every number as a float."""
    if type(data) is dict:
        return {key: _floats_as_ints(item) for key, item in data.items()}
    return int(data) if type(data) is float and data.is_integer() else data
