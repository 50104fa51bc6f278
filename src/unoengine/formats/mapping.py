"""A ruleset as a mapping: the one shape behind `Ruleset.from_dict`, rule files and saves."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from unoengine import Deck, Message, Rule, Ruleset, SetupError
from unoengine.formats.growth import saved_arguments
from unoengine.house import CATALOGUE
from unoengine.model.arguments import arguments_of, known_options, spelled
from unoengine.model.decks import OPTIONS, TABLES, deck_options
from unoengine.model.errors import brief, suggestion
from unoengine.model.memory import walk
from unoengine.model.playing_cards import rank_or_face
from unoengine.model.ruleset import FIELDS
from unoengine.presets import OFFICIAL, PRESETS

Plugins = Iterable[Rule | type[Rule]]


def rule_classes(plugins: Plugins = ()) -> dict[str, type[Rule]]:
    """The catalogue and the plug-ins, by name. A plug-in takes the place of a catalogue rule of its name."""
    known = dict(CATALOGUE)
    for plugin in plugins if isinstance(plugins, Iterable) and not isinstance(plugins, str) else [plugins]:
        cls = plugin if isinstance(plugin, type) else type(plugin)
        if not issubclass(cls, Rule):
            raise SetupError(f"plugins must hold house rules or their classes, not {brief(plugin)}.")
        if cls is not CATALOGUE.get(cls.name):
            if known.get(cls.name) not in (None, cls, CATALOGUE.get(cls.name)):
                raise SetupError(f"Two different house rules are named {cls.name!r}: rename {cls.__qualname__}.")
            known[cls.name] = cls
    return known


def find_preset(name: object) -> Ruleset:
    preset = spelled(name, PRESETS)
    if not isinstance(preset, str) or preset not in PRESETS:
        advice = suggestion(name, PRESETS)
        raise SetupError(Message("There is no preset {text}. {advice}", text=brief(name), advice=advice))
    return PRESETS[preset]


def find_rule(name: object, plugins: Plugins = ()) -> type[Rule]:
    known = rule_classes(plugins)
    if not isinstance(name, str) or name not in known:
        key = Message("There is no house rule {text}. {advice} A rule of your own goes in plugins=.")
        raise SetupError(Message(key, text=brief(name), advice=suggestion(name, known)))
    return known[name]


def rules_to_mapping(rules: Ruleset) -> dict[str, Any]:
    house = {rule.name: _listed(saved_arguments(rule)) for rule in rules.house}
    return saved_arguments(rules) | {"deck": _listed(deck_options(rules.deck)), "house": house}


def _listed(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: walk(option, lambda item: item, into=list) for name, option in options.items()}


def rules_from_mapping(data: Mapping[str, Any], plugins: Plugins = (), base: Ruleset = OFFICIAL) -> Ruleset:
    """`base`, or the preset that the data names, with the changes that the data makes."""
    fields = _mapping("A ruleset", data)
    if key := next((name for name in fields if name in OPTIONS and name != "kind"), None):
        kind = "" if key in ("counts", "points", "kinds") else 'kind = "regular", '
        raise SetupError(f"{key!r} is an option of the deck: write deck = {{ {kind}{key} = ... }}.")
    known_options(Message("A ruleset"), fields, ("base", *FIELDS))
    if "base" in fields:
        base = find_preset(fields.pop("base"))
    if "deck" in fields:
        fields["deck"] = _deck(fields["deck"], base.deck)
        if fields["deck"].has_suits and not base.deck.has_suits:
            fields.setdefault("first_flip", "apply_all")
    fields["house"] = _house(fields.get("house", {}), base, list(rule_classes(plugins).values()))
    return base.replace(**fields)


def _mapping(what: str, data: object) -> dict[str, Any]:
    if not isinstance(data, Mapping) or not all(isinstance(key, str) for key in data):
        raise SetupError(f"{what} must be a mapping from names to values, not {brief(data)}.")
    return dict(data)


def _deck(data: object, base: Deck) -> Deck:
    options: dict[str, Any] = {"kind": data} if isinstance(data, str) else _mapping("deck", data)
    known_options(Message("The deck"), options, OPTIONS)
    if "kind" in options:
        return Deck(**options)
    # Without a kind of deck, it changes the base's, entry by entry.
    for table in TABLES:
        if isinstance(given := options.get(table), Mapping) and (kept := getattr(base, table)):
            changed = {spelled(rank_or_face(str(key)), kept) for key in given}
            options[table] = {name: value for name, value in kept.items() if name not in changed} | dict(given)
    return Deck(**arguments_of(base) | options)


def _house(data: object, base: Ruleset, plugins: Plugins) -> list[Rule]:
    if isinstance(data, list | tuple) and all(isinstance(name, str) for name in data):
        data = dict.fromkeys(data, True)
    house = {rule.name: rule for rule in base.house}
    for name, setting in _mapping("house", data).items():
        cls = find_rule(name, plugins)
        if setting is False:
            house.pop(name, None)
        elif setting is True or isinstance(setting, Mapping):
            options = {} if setting is True else _mapping(f"The options of {name}", setting)
            house[name] = build_rule(cls, {key: walk(value, lambda item: item) for key, value in options.items()})
        elif names := options_for(cls, setting) or [field.alias for field in attrs.fields(cls)]:
            key = Message("The house rule {rule} takes true or false, or options such as {example}, not {value}.")
            raise SetupError(Message(key, rule=name, example=f"{{ {names[0]} = ... }}", value=brief(setting)))
        else:
            key = Message("The house rule {rule} takes true or false, not {value}.")
            raise SetupError(Message(key, rule=name, value=brief(setting)))
    return list(house.values())


def options_for(cls: type[Rule], value: object) -> list[str]:
    """The options that a value given to the rule itself may have been meant for."""
    fields = attrs.fields(cls)
    if type(value) is int:
        return [field.alias for field in fields if field.metadata.get("between") or type(field.default) is int]
    return [field.alias for field in fields if value in field.metadata.get("choices", ())]


def build_rule(cls: type[Rule], options: dict[str, Any]) -> Rule:
    try:
        return cls(**options)
    except SetupError:
        raise
    except (TypeError, ValueError) as error:  # From a user's own validator.
        raise SetupError(f"The house rule {cls.name} can't take the options {brief(options)}: {error}") from error
