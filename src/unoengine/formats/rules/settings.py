"""A mapping of settings, such as a chat command makes, put in the shape of a rule file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from unoengine.formats.decode import MAX_DEPTH, MAX_KEYS, TOO_DEEP
from unoengine.formats.mapping import find_preset
from unoengine.formats.rules.loose import TOP_KEYS, renamed
from unoengine.model.arguments import arguments_of, at_most, known_options, spelled
from unoengine.model.decks import OPTIONS
from unoengine.model.errors import LoadError, brief
from unoengine.model.messages import Message
from unoengine.model.rule import Rule
from unoengine.model.ruleset import Ruleset


def as_file_data(settings: Mapping[Any, Any], known: Mapping[str, type[Rule]], base: Ruleset) -> dict[str, Any]:
    """The settings as nested tables, with each house rule under `house` and each option of the deck under `deck`."""
    plain: dict[str, Any] = _plain(settings, 1)
    if "format" in plain and "type" in plain:
        return plain
    homes = dict.fromkeys(OPTIONS, ("deck",)) | dict.fromkeys(known, ("house",)) | dict.fromkeys(TOP_KEYS, ())
    plain = renamed(plain, homes)
    base = find_preset(plain["base"]) if "base" in plain else base
    data: dict[str, Any] = {}
    changed_in_part = set()
    for key, value in sorted(plain.items(), key=lambda item: item[0] not in TOP_KEYS):  # Whole tables go in first.
        first, *rest = key.split(".", MAX_DEPTH)
        first = spelled(first, homes)
        known_options(Message("A ruleset"), [first], list(homes))
        path = [*homes[first], first, *rest]
        if path[0] == "house" and len(path) > 2:
            path[1] = spelled(path[1], known)
            changed_in_part.add(path[1])
        _put(data, path, value)
    for rule in base.house:
        if rule.name in changed_in_part:
            options = arguments_of(rule)
            data["house"][rule.name] = options | renamed(data["house"][rule.name], options)
    return data


def _plain(value: Any, depth: int) -> Any:
    """A copy made of dicts with text keys and of lists, as a parser would give."""
    if depth > MAX_DEPTH:
        raise LoadError(TOO_DEEP)
    if isinstance(value, Mapping):
        items = at_most("A table", value.items(), MAX_KEYS)
        return {key if isinstance(key, str) else brief(key): _plain(item, depth + 1) for key, item in items}
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in at_most("A list", value, MAX_KEYS)]
    return value


def _put(data: dict[str, Any], path: list[str], value: Any) -> None:
    table: Any = data
    for name in path[:-1]:
        table = table.setdefault(name, {}) if isinstance(table, dict) else None
    if not isinstance(table, dict) or path[-1] in table:
        raise LoadError(f"{brief('.'.join(path))} clashes with another key of the mapping: write them as one table.")
    table[path[-1]] = value
