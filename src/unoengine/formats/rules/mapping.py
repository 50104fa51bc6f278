"""A ruleset as a mapping: the one shape behind `Ruleset.from_dict`, rule files and saves."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from unoengine.house import CATALOGUE
from unoengine.model.arguments import arguments_of, known_options
from unoengine.model.decks import Deck
from unoengine.model.errors import SetupError, brief, suggestion
from unoengine.model.rule import Rule
from unoengine.model.ruleset import FIELDS, Ruleset
from unoengine.presets import PRESETS

Plugins = Iterable[Rule | type[Rule]]


def rule_classes(plugins: Plugins = ()) -> dict[str, type[Rule]]:
    """The catalogue and the plug-ins, by name."""
    known = dict(CATALOGUE)
    for plugin in plugins if isinstance(plugins, Iterable) and not isinstance(plugins, str) else [plugins]:
        cls = plugin if isinstance(plugin, type) else type(plugin)
        if not issubclass(cls, Rule):
            raise SetupError(f"plugins must hold house rules or their classes, not {brief(plugin)}.")
        if known.setdefault(cls.name, cls) is not cls:
            raise SetupError(f"Two different house rules are named {cls.name!r}: rename {cls.__qualname__}.")
    return known


def find_rule(name: object, plugins: Plugins = ()) -> type[Rule]:
    known = rule_classes(plugins)
    if not isinstance(name, str) or name not in known:
        raise SetupError(
            f"There is no house rule {brief(name)}. {suggestion(name, known)} A rule of your own goes in plugins=."
        )
    return known[name]


def rules_to_mapping(rules: Ruleset) -> dict[str, Any]:
    data = {name: getattr(rules, name) for name in FIELDS}
    regular = rules.deck.kind == "regular"
    data["deck"] = {key: value for key, value in _options(rules.deck).items() if regular or key in ("kind", "packs")}
    data["house"] = {rule.name: _options(rule) for rule in rules.house}
    return data


def _options(value: Any) -> dict[str, Any]:
    return {name: _listed(option) for name, option in arguments_of(value).items()}


def _listed(value: Any) -> Any:
    return [_listed(item) for item in value] if isinstance(value, tuple) else value


def _tupled(value: Any) -> Any:
    return tuple(_tupled(item) for item in value) if isinstance(value, list) else value


def rules_from_mapping(data: Mapping[str, Any], plugins: Plugins = ()) -> Ruleset:
    fields = _table("A ruleset", data)
    if key := next((name for name in fields if name in attrs.fields_dict(Deck) and name != "kind"), None):
        raise SetupError(f'{key!r} is an option of the deck: write deck = {{ kind = "regular", {key} = ... }}.')
    known_options("A ruleset", fields, ("base", *FIELDS))
    name = fields.pop("base", "official")
    if not isinstance(name, str) or name not in PRESETS:
        raise SetupError(f"There is no preset {brief(name)}. {suggestion(name, PRESETS)}")
    base = PRESETS[name]
    if "deck" in fields:
        fields["deck"] = _deck(fields["deck"], base.deck)
        if fields["deck"].kind == "regular":
            fields.setdefault("first_flip", "apply_all")
    fields["house"] = _house(fields.get("house", {}), base, list(rule_classes(plugins).values()))
    return base.replace(**fields)


def _table(what: str, data: object) -> dict[str, Any]:
    if not isinstance(data, Mapping) or not all(isinstance(key, str) for key in data):
        raise SetupError(f"{what} must be a mapping from names to values, not {brief(data)}.")
    return dict(data)


def _deck(data: object, base: Deck) -> Deck:
    options: dict[str, Any] = {"kind": data} if isinstance(data, str) else _table("deck", data)
    known_options("The deck", options, [field.name for field in attrs.fields(Deck)])
    return Deck(options.pop("kind", base.kind), **options)


def _house(data: object, base: Ruleset, plugins: Plugins) -> list[Rule]:
    if isinstance(data, list | tuple) and all(isinstance(name, str) for name in data):
        data = dict.fromkeys(data, True)
    house = {rule.name: rule for rule in base.house}
    for name, setting in _table("house", data).items():
        cls = find_rule(name, plugins)
        if setting is False:
            house.pop(name, None)
        elif setting is True or isinstance(setting, Mapping):
            house[name] = _build(cls, {} if setting is True else _table(f"The options of {name}", setting))
        else:
            options = [field.alias for field in attrs.fields(cls)]
            example = f", or options such as {{ {options[0]} = ... }}" if options else ""
            raise SetupError(f"The house rule {name} takes true or false{example}, not {brief(setting)}.")
    return list(house.values())


def _build(cls: type[Rule], options: dict[str, Any]) -> Rule:
    try:
        return cls(**{key: _tupled(value) for key, value in options.items()})
    except SetupError:
        raise
    except (TypeError, ValueError) as error:
        raise SetupError(f"The house rule {cls.name} can't take the options {brief(options)}: {error}") from error
