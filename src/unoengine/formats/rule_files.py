"""Rule files in TOML and JSON, and mappings of settings, read as people type and save them."""

from __future__ import annotations

import os
import re
import typing
import unicodedata
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import attrs

from unoengine import CardKind, Color, Deck, LoadError, Message, Rule, Ruleset, UnoError
from unoengine.formats import decode
from unoengine.formats.decode import MAX_BYTES, MAX_DEPTH, MAX_KEYS, DoubtfulNumber
from unoengine.formats.json.document import from_data
from unoengine.formats.mapping import Plugins, find_preset, options_for, rule_classes, rules_from_mapping
from unoengine.house import CATALOGUE
from unoengine.model.arguments import arguments_of, at_most, known_options, letters, spelled
from unoengine.model.decks import OPTIONS, TABLES
from unoengine.model.errors import brief, listing
from unoengine.model.memory import walk
from unoengine.model.ruleset import FIELDS
from unoengine.presets import OFFICIAL

_TOP_KEYS = ("base", *FIELDS)
_MAX_NAMES = 500
_HOUSE_KINDS = {card.kind.name for rule in CATALOGUE.values() for card in rule().deck(())}  # What house rules add.
_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1", "sí", "si", "ja"), True)
_FLAGS |= dict.fromkeys(("false", "no", "n", "off", "0", "nein"), False)
_NOTHING = ("none", "null", "auto")
_WHOLE = re.compile(r"([+-]?(?:[0-9]{1,30}|[0-9]{1,3}(?:[,_ '][0-9]{3}){1,9}))(?:[.,]0{1,2})?")


def load_rules(
    path: str | os.PathLike[str] | Mapping[str, Any], *, base: Ruleset | None = None, plugins: Plugins = ()
) -> Ruleset:
    """Read a ruleset from a TOML or JSON file, from a file that `to_json` wrote, or from a mapping.

    Names may be in any case, with spaces or hyphens (`Jump-In`); numbers may be in quotes, and `"yes"` and `"no"`
    stand for true and false. The file may be UTF-8 or UTF-16, with any line ending. What is read one way but may
    have been meant another gets a `UserWarning`.

    Args:
        path: The file, of 1 MB at most, or a mapping with a file's keys. A mapping may also name a house rule or
            one option directly, as a chat command would: `{"seven-zero": "on", "stacking.limit": "3"}`.
        base: The ruleset to change, unless the data names a preset as its own `base`. By default, `OFFICIAL`.
        plugins: The house rules outside the catalogue that it may name, or their classes. Those of `base` are known.

    Raises:
        LoadError: If the file can't be read, or the data doesn't make a playable ruleset.
    """
    if not isinstance(path, str | os.PathLike | Mapping):
        raise LoadError(f"Expected the path of a rule file, or a mapping, not {brief(path)}.")
    if not isinstance(base, Ruleset | None):
        raise LoadError(f"base must be a Ruleset, such as PARTY, not {brief(base)}.")
    base = base or OFFICIAL
    passed = {name: cls for name, cls in rule_classes(plugins).items() if cls is not CATALOGUE.get(name)}
    known = rule_classes(base.house) | passed
    name, source = ("", path) if isinstance(path, Mapping) else (os.fsdecode(path), _read(os.fsdecode(path)))
    try:
        if isinstance(source, Mapping):
            data = _as_file_data(source, known, base)
        else:
            data = _parse(_decode(source), named_json=name.lower().endswith(".json"))
        rules, doubts = rules_from_typed(data, known, base)
    except UnoError as error:
        problem = error.message
        raise LoadError(Message("{file}: {problem}", file=name, problem=problem) if name else problem) from error
    for doubt in doubts:
        warnings.warn(f"{name}: {doubt}" if name else doubt, stacklevel=2)
    return rules


def _read(name: str) -> bytes:
    try:
        with open(name, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        shown = name if name.isprintable() and len(name) < 300 else brief(name)
        raise LoadError(f"The rule file {shown} can't be read: {getattr(error, 'strerror', None) or error}.") from error


def _parse(text: str, *, named_json: bool) -> Any:
    # What is taken out leaves its line breaks, so that an error still names the right line.
    text = re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+$", "", re.sub(r"\r++\n?", "\n", text))
    if not text.strip():
        raise LoadError('The file is empty. For the official game, write base = "official".')
    if named_json or text.lstrip().startswith(("{", "//", "/*")):
        return decode.read_json(decode.plain_json(text), decode.typed_float)
    return decode.read_toml(text)


def _decode(raw: bytes) -> str:
    decode.check_size(raw, MAX_BYTES, "a rule file")
    try:
        text = decode.as_text(raw, MAX_BYTES, "a rule file")
    except LoadError:
        # Notepad's "ANSI" is safe to guess only where the odd bytes are in comments, and so can't be misread.
        if b"\0" in raw or not re.sub(rb"""#[^\r\n"']*(?![^\r\n])|(?m:^)[ \t]*#[^\r\n]*""", b"", raw).isascii():
            raise
        text = raw.decode("latin-1")
    return text.rstrip("\x1a\0")


# A mapping of settings, such as a chat command makes


def _as_file_data(settings: Mapping[Any, Any], known: Mapping[str, type[Rule]], base: Ruleset) -> dict[str, Any]:
    """The settings as nested tables, with each house rule under `house` and each option of the deck under `deck`."""
    plain: dict[str, Any] = _as_parsed(settings, 1)
    if "format" in plain and "type" in plain:
        return plain
    homes = dict.fromkeys(OPTIONS, ("deck",)) | dict.fromkeys(known, ("house",)) | dict.fromkeys(_TOP_KEYS, ())
    plain = _renamed(plain, homes)
    base = find_preset(plain["base"]) if "base" in plain else base
    data: dict[str, Any] = {}
    changed_in_part = set()
    for key, value in sorted(plain.items(), key=lambda item: item[0] not in _TOP_KEYS):  # Whole tables go in first.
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
            data["house"][rule.name] = options | _renamed(data["house"][rule.name], options)
    return data


def _as_parsed(value: Any, depth: int) -> Any:
    """A copy made of dicts with text keys and of lists, as a parser would give."""
    if depth > MAX_DEPTH:
        raise LoadError(decode.TOO_DEEP)
    if isinstance(value, Mapping):
        items = at_most("A table", value.items(), MAX_KEYS)
        return {key if isinstance(key, str) else brief(key): _as_parsed(item, depth + 1) for key, item in items}
    if isinstance(value, list | tuple):
        return [_as_parsed(item, depth + 1) for item in at_most("A list", value, MAX_KEYS)]
    return value


def _put(data: dict[str, Any], path: list[str], value: Any) -> None:
    table: Any = data
    for name in path[:-1]:
        table = table.setdefault(name, {}) if isinstance(table, dict) else None
    if not isinstance(table, dict) or path[-1] in table:
        raise LoadError(f"{brief('.'.join(path))} clashes with another key of the mapping: write them as one table.")
    table[path[-1]] = value


# Names and values that are as loose as people type them


def rules_from_typed(data: Any, known: Mapping[str, type[Rule]], base: Ruleset) -> tuple[Ruleset, list[str]]:
    """A ruleset from parsed data, and a warning for each thing in the data that may not mean what was intended."""
    if not isinstance(data, dict):
        raise LoadError(f'A ruleset is a table of names and values, such as {{"base": "party"}}, not {brief(data)}.')
    if "format" in data and "type" in data:
        if data["type"] != "Ruleset":
            raise LoadError(f"This is a saved {brief(data['type'])}, not a ruleset: read it with from_json.")
        return from_data(data, known.values()), []
    fields = _options(_renamed(data, _TOP_KEYS), Ruleset)
    base = find_preset(fields["base"]) if "base" in fields else base
    for key in fields.keys() - _TOP_KEYS:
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
            named = _renamed(entries, {spelled(re.sub(r"[\s-]+", "_", key.strip().lower()), usual) for key in entries})
            deck[table] = {name: _options(x, CardKind) if isinstance(x, dict) else x for name, x in named.items()}
        elif table != "plays_as":
            deck[table] = {name: _whole_number(f"{table}.{name}", number) for name, number in entries.items()}
    return deck


def _check_not_a_count(key: str, value: Any, deck: Deck) -> None:
    kind = spelled(key.removesuffix("s"), deck._all_kinds)
    if kind in deck._all_kinds and type(count := _whole_number(key, value)) is int:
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
    house = _renamed(data, known)
    _check_not_misplaced(house.keys() - known.keys(), "house")
    for name, setting in house.items():
        if name in known and isinstance(setting, dict):
            house[name] = _options(setting, known[name])
            _check_not_misplaced(house[name].keys() - {f.alias for f in attrs.fields(known[name])}, f"house.{name}")
        elif name in known:
            number = _whole_number(name, setting)
            house[name] = _flag(number)
            if number == 1 and (options := options_for(known[name], number)):
                advice = f"Write {name} = true, or {name} = {{ {options[0]} = 1 }}."
                doubts.append(f"{name} = 1 is read as true, and doesn't set {options[0]}. {advice}")
    return house


def _check_not_misplaced(keys: Collection[str], table: str) -> None:
    _check_length(keys)
    for key in sorted(keys):
        if spelled(key, _TOP_KEYS) in _TOP_KEYS:
            place = "at the top level: in TOML, above the first [table]"
            raise LoadError(f"{brief(key)} is under {table}, but belongs {place}.")


def _check_length(names: Collection[object]) -> None:
    if len(names) > _MAX_NAMES:
        raise LoadError(f"A table has {len(names):,} names, and the limit is {_MAX_NAMES}: check that it is a ruleset.")


def _renamed(data: dict[str, Any], known: Iterable[str]) -> dict[str, Any]:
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
    data = _renamed(data, fields)
    return data | {key: _typed(data[key], fields[key], hints.get(fields[key].name)) for key in data if key in fields}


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
        return _whole_number(field.name, value)
    return walk(value, lambda item: float(item) if isinstance(item, DoubtfulNumber) else item, into=list)


def _flag(value: Any) -> Any:
    return _FLAGS.get(letters(str(value)), value) if isinstance(value, str) or value in (0, 1) else value


def _whole_number(name: str, value: Any) -> Any:
    if isinstance(value, DoubtfulNumber):
        raise LoadError(f"{brief(name)} must be a whole number, not {value}: write it without separators, as in 1000.")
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
