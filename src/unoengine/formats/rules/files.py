"""Rule files in TOML and JSON, read as people type and save them."""

from __future__ import annotations

import os
import re
import typing
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from unoengine.formats.decode import MAX_BYTES, as_text, check_size, plain_json, plain_toml, read_json, read_toml
from unoengine.formats.rules.mapping import Plugins, rule_classes, rules_from_mapping
from unoengine.model.cards import Color
from unoengine.model.decks import Deck
from unoengine.model.errors import LoadError, UnoError, brief
from unoengine.model.rule import Rule
from unoengine.model.ruleset import FIELDS, Ruleset
from unoengine.presets import PRESETS

_TOP_KEYS = ("base", *FIELDS)
_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
_NOTHING = ("none", "null", "auto")
_WHOLE = re.compile(r"([+-]?(?:[0-9]{1,30}|[0-9]{1,3}(?:[,_ '][0-9]{3}){1,9}))(?:[.,]0{1,2})?")


def load_rules(path: str | os.PathLike[str], *, plugins: Plugins = ()) -> Ruleset:
    """Read a ruleset from a TOML or JSON file, or from a file that `to_json` wrote.

    Names may be in any case, with spaces or hyphens (`Jump-In`); numbers may be in quotes, and `"yes"` and `"no"`
    stand for true and false. The file may be UTF-8 or UTF-16, with any line ending.

    Args:
        path: The file, of 1 MB at most.
        plugins: The house rules outside the catalogue that it may name, or their classes.

    Raises:
        LoadError: If the file can't be read, or doesn't make a playable ruleset.
    """
    if not isinstance(path, str | os.PathLike):
        raise LoadError(f"Expected the path of a rule file, not {brief(path)}. For a mapping, use Ruleset.from_dict.")
    name = os.fsdecode(path)
    known = list(rule_classes(plugins).values())
    try:
        with open(name, "rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        shown = name if name.isprintable() and len(name) < 300 else brief(name)
        raise LoadError(f"The rule file {shown} can't be read: {getattr(error, 'strerror', None) or error}.") from error
    try:
        return rules_from_typed(_parse(_decode(raw), named_json=name.lower().endswith(".json")), known)
    except UnoError as error:
        raise LoadError(f"{name}: {error}") from error


def _parse(text: str, *, named_json: bool) -> Any:
    # What is taken out leaves its line breaks, so that an error still names the right line.
    text = re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+$", "", re.sub(r"\r++\n?", "\n", text))
    if not text.strip():
        raise LoadError('The file is empty. For the official game, write base = "official".')
    if named_json or text.lstrip().startswith(("{", "//", "/*")):
        return read_json(plain_json(text))
    return read_toml(plain_toml(text))


def _decode(raw: bytes) -> str:
    check_size(raw, MAX_BYTES, "a rule file")
    try:
        text = as_text(raw, MAX_BYTES, "a rule file")
    except LoadError:
        # Notepad's "ANSI" is safe to guess only where the odd bytes are in comments, and so can't be misread.
        if b"\0" in raw or not re.sub(rb"""#[^\r\n"']*(?![^\r\n])|(?m:^)[ \t]*#[^\r\n]*""", b"", raw).isascii():
            raise
        text = raw.decode("latin-1")
    return text.rstrip("\x1a\0")


def rules_from_typed(data: Any, plugins: Plugins) -> Ruleset:
    """A ruleset from parsed data whose names and values are as loose as people type them."""
    if not isinstance(data, dict):
        raise LoadError(f'A ruleset is a table of names and values, such as {{"base": "party"}}, not {brief(data)}.')
    if "format" in data and "type" in data:
        from unoengine.formats.json.document import from_data

        if data["type"] != "Ruleset":
            raise LoadError(f"This is a saved {brief(data['type'])}, not a ruleset: read it with from_json.")
        saved: Ruleset = from_data(data, plugins)
        return saved
    known = rule_classes(plugins)
    fields = _renamed(data, _TOP_KEYS)
    for key in fields.keys() - _TOP_KEYS:
        if _spelled(key, known) in known:
            raise LoadError(f"{brief(key)} is a house rule: put it under house.")
    tidy = _options(fields, Ruleset)
    if "base" in fields:
        tidy["base"] = _spelled(fields["base"], PRESETS)
    if "deck" in fields:
        deck = {"kind": fields["deck"]} if isinstance(fields["deck"], str) else fields["deck"]
        if isinstance(deck, dict):
            _check_not_misplaced(deck, "deck")
            tidy["deck"] = _options(deck, Deck)
    if "house" in fields:
        tidy["house"] = _house(fields["house"], known)
    return rules_from_mapping(tidy, known.values())


def _house(data: Any, known: Mapping[str, type[Rule]]) -> Any:
    if isinstance(data, str):
        data = [name for name in data.split(",") if name.strip()]
    if isinstance(data, list) and all(isinstance(name, str) for name in data):
        data = {_spelled(name, known): True for name in data}
    if not isinstance(data, dict):
        return data
    house = _renamed(data, known)
    _check_not_misplaced(house.keys() - known.keys(), "house")
    for name, setting in house.items():
        if not isinstance(setting, dict):
            house[name] = _flag(setting)
        elif name in known:
            house[name] = _options(setting, known[name])
            _check_not_misplaced(house[name].keys() - {f.alias for f in attrs.fields(known[name])}, f"house.{name}")
    return house


def _check_not_misplaced(keys: Iterable[str], table: str) -> None:
    for key in sorted(keys):
        if _spelled(key, _TOP_KEYS) in _TOP_KEYS:
            raise LoadError(
                f"{brief(key)} is under {table}, but belongs at the top level: in TOML, above the first [table]."
            )


def _letters(word: str) -> str:
    return re.sub(r"[\s_\-\u2010-\u2015\u2212]+", "", unicodedata.normalize("NFKC", word).casefold())


def _spelled(word: Any, known: Iterable[str]) -> Any:
    """The known name that the word is, case, spaces and hyphens aside. Anything else is left for an error to show."""
    names = list(known)
    if not isinstance(word, str) or word in names or len(word) > 200:
        return word
    alike = [name for name in names if _letters(name) == _letters(word)]
    return alike[0] if len(alike) == 1 else word


def _renamed(data: dict[str, Any], known: Iterable[str]) -> dict[str, Any]:
    names = list(known)
    keys: dict[str, str] = {}
    for key in data:
        name = _spelled(key, names)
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
        for key, value in _renamed(data, fields).items()
    }


def _typed(value: Any, field: attrs.Attribute[Any], hint: Any) -> Any:
    is_literal = typing.get_origin(hint) is typing.Literal
    kinds = {type(field.default), *([hint] if typing.get_origin(hint) is tuple else typing.get_args(hint) or [hint])}
    words = field.metadata.get("choices") or [word for word in kinds if is_literal and isinstance(word, str)]
    if Color in kinds:
        return _spelled(value, Color)
    if isinstance(value, str) and type(None) in kinds and str not in kinds and _spelled(value, words) not in words:
        value = None if _letters(value) in _NOTHING else value
    if words:
        return _spelled(value, words)
    if bool in kinds:
        return _flag(value)
    if float in kinds and isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", value.strip()):
        return float(value)
    if (int in kinds or field.metadata.get("between")) and not kinds & {str, float}:
        return _whole(value)
    return value


def _flag(value: Any) -> Any:
    return _FLAGS.get(_letters(str(value)), value) if isinstance(value, str) or value in (0, 1) else value


def _whole(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and (found := _WHOLE.fullmatch(unicodedata.normalize("NFKC", value).strip())):
        return int(re.sub(r"[,_ ']", "", found[1]))
    return value
