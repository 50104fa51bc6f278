"""Numbers, words, cards and the mixed values of house rules as JSON data."""

import contextlib
import json
import re
import typing
from collections.abc import Callable, Collection, Iterator, Mapping
from contextvars import ContextVar
from typing import Any

import attrs

from unoengine.formats.growth import format_of
from unoengine.formats.json.legend import Legend
from unoengine.model.actions import plain_option
from unoengine.model.cards import SIDE_COLORS, Card, Color
from unoengine.model.errors import BadData, UnoError, at, brief, listing, suggestion
from unoengine.model.memory import MAX_VALUE_DEPTH, walk
from unoengine.model.rule import Rule
from unoengine.model.rulings import FORMAT

MAX_EXACT = 2**53 - 1  # JavaScript rounds anything larger.


@attrs.define
class Document:
    """What the hooks need to know about the document under way."""

    legend: Legend = attrs.field(factory=Legend)
    plugins: tuple[type[Rule], ...] = ()
    format: int = 1  # In writing, the oldest format that holds what has been written so far.
    namesakes: list[str] = attrs.field(factory=list)  # The plug-ins in it that have the name of a catalogue rule.
    bots: Mapping[str, Any] = attrs.field(factory=dict)  # The host's own bots, by name, for a room that is being read.
    rulings: int = FORMAT  # The format whose rulings its record was played by.


def needs_format(number: int) -> None:
    """Raise the format of the document under way to at least this one."""
    document = current.get()
    document.format = max(document.format, number)


def note_format(*values: object) -> None:
    """Raise the format of the document under way to what these values' own fields need."""
    needs_format(max(map(format_of, values), default=1))


current: ContextVar[Document] = ContextVar("document")


@contextlib.contextmanager
def working_on(document: Document) -> Iterator[None]:
    token = current.set(document)
    try:
        yield
    finally:
        current.reset(token)


def expect(kind: type, data: object, _: object = None) -> Any:
    if type(data) is not kind:
        wanted = {dict: "an object", list: "a list", str: "text", bool: "true or false", int: "a whole number"}[kind]
        raise BadData(f"Expected {wanted}, not {shown(data)}.")
    return data


def check_keys(data: object, required: Collection[str], optional: Collection[str] = ()) -> None:
    for key in expect(dict, data):
        if key not in required and key not in optional:
            raise BadData(f"There is no field {brief(key)} here. {suggestion(key, [*required, *optional])}")
    if missing := [repr(key) for key in required if key not in expect(dict, data)]:
        raise BadData(f"{listing(missing, 'and')} {'is' if len(missing) == 1 else 'are'} missing.")


def read_list(data: object, read: Callable[..., Any], *arguments: object) -> tuple[Any, ...]:
    return tuple([at(index, read, item, *arguments) for index, item in enumerate(expect(list, data))])


def read_table(data: object, read: Callable[..., Any], *arguments: object) -> dict[str, Any]:
    return {key: at(key, read, item, *arguments) for key, item in expect(dict, data).items()}


def shown(data: object) -> str:
    return json.dumps(data) if data is None or type(data) is bool else brief(data)


def unsavable(value: object, wanted: str) -> UnoError:
    return UnoError(f"{brief(value)} can't be saved where {wanted} belongs.")


# Plain types


def read_int(data: Any, _: object = None) -> int:
    if type(data) is float and data.is_integer():  # Some stores keep every number as a float.
        data = int(data)
    if abs(expect(int, data)) > MAX_EXACT:
        raise BadData(f"{brief(data)} is too large.")
    return int(data)


def read_digits(data: Any) -> int:
    if type(data) is not str or not re.fullmatch(r"-?[0-9]{1,4000}", data):
        raise BadData(f'Expected digits in quotes, such as "7", as JavaScript rounds big numbers, not {shown(data)}.')
    return int(data)


def known_name(data: object, names: Collection[str]) -> str:
    if type(data) is not str or data not in names:
        raise BadData(f"It can't be {shown(data)}. {suggestion(data, map(str, names))}")
    return data


def _words(kind: Any) -> list[Any]:
    """The members of an enum or a `Literal`."""
    return list(typing.get_args(kind) or kind.__members__.values())


def read_word(data: object, kind: Any) -> Any:
    words = _words(kind)
    return words[words.index(known_name(data, words))]


def write_plain(kind: type, value: Any) -> Any:
    if not isinstance(value, kind) or (kind is int and (isinstance(value, bool) or abs(value) > MAX_EXACT)):  # type: ignore[arg-type]
        raise unsavable(value, f"a {kind.__name__}".replace("a int", "a whole number"))
    return value


def write_word(kind: Any, value: Any) -> str:
    if not isinstance(value, str) or value not in _words(kind):
        raise unsavable(value, f"a {kind.__name__}" if isinstance(kind, type) else listing(typing.get_args(kind)))
    if kind is Color and value in SIDE_COLORS["dark"]:
        needs_format(2)
    return str(value)


def write_card(card: object) -> str:
    if type(card) is not Card:
        raise unsavable(card, "a Card")
    return current.get().legend.text(card)


def read_card(data: object, _: object = None) -> Card:
    return current.get().legend.card(expect(str, data))


# Values of mixed type


def write_value(value: Any) -> Any:
    """What a rule remembers or announces. The types that JSON lacks go in an object with one key."""
    return walk(value, write_item, into=list)


def write_item(value: Any) -> Any:
    if isinstance(value, Card):
        return {"card": write_card(value)}
    if isinstance(value, Color):
        return {"color": write_word(Color, value)}
    if type(value) is int and abs(value) > MAX_EXACT:
        if abs(value) >= 10**4000:
            raise UnoError("A number of more than 4,000 digits can't be saved.")
        return {"integer": str(value)}
    if value is None or isinstance(value, int | str):
        return value
    raise unsavable(value, "a whole number, text, color, card or tuple of these")


def read_value(data: Any, _: object = None) -> Any:
    return walk(data, read_item, step=at)


def read_item(data: Any) -> Any:
    if type(data) is list:
        raise BadData(f"A value can be {MAX_VALUE_DEPTH} lists deep at most.")
    if type(data) is not dict:
        return read_int(data) if type(data) in (int, float) else data
    readers = {"card": read_card, "color": lambda name: read_word(name, Color), "integer": read_digits}
    if len(data) != 1 or not data.keys() <= readers.keys():
        raise BadData(f"Expected an object with one key, 'card', 'color' or 'integer', not {brief(data)}.")
    [(tag, item)] = data.items()
    return at(tag, readers[tag], item)


def write_option(option: Any) -> Any:
    if type(option) not in (int, str, Color, Card):
        raise unsavable(option, "a number, text, color or card")
    return str(option) if isinstance(option, str) else write_value(option)  # A color needs no tag here.


def read_option(data: Any, _: object = None) -> Any:
    if data is None or type(data) in (bool, list):
        raise BadData(f"An option is a number, text, a color or a card, not {shown(data)}.")
    return plain_option(read_value(data))
