"""Checks on the plain values that users hand in: numbers, choices and flags."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import attrs

from unoengine.model.errors import SetupError, brief, suggestion
from unoengine.model.messages import Message

T = TypeVar("T")

MAX_SCORE = 10**9


def plain_int(value: Any) -> Any:
    """Turn NumPy's integers and the like into `int`. Anything else, `True` included, is left as it is."""
    if type(value) is int or isinstance(value, bool) or not hasattr(value, "__index__"):
        return value
    try:
        return int(value.__index__())
    except TypeError:  # An array has `__index__` too.
        return value


def none_if_null(value: T) -> T | None:
    """JavaScript's `null` reaches Python in Pyodide as an object of its own, and is meant as `None`."""
    return None if type(value).__name__ == "JsNull" else value


def whole_number(what: str, value: object, low: int, high: int) -> int:
    number = plain_int(value)
    if type(number) is not int or not low <= number <= high:
        key = Message("{what} must be a whole number from {low:,} to {high:,}, not {value}.")
        raise SetupError(Message(key, what=what, low=low, high=high, value=brief(value)))
    return number


def checked_seed(seed: object, *, fresh_bits: int = 128) -> int:
    """The seed to use: the one given, or a fresh one for `None`."""
    if seed is None:
        import secrets

        return secrets.randbits(fresh_bits)
    number = plain_int(seed)
    if type(number) is not int or number.bit_length() > 256:
        raise SetupError(f"A seed must be a whole number of at most 256 bits, or None, not {brief(seed)}.")
    return number


def one_of(what: str, value: object, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        advice = suggestion(value, choices)
        raise SetupError(Message("{what} can't be {value}. {advice}", what=what, value=brief(value), advice=advice))
    return str(value)


def flag(what: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise SetupError(Message("{what} must be True or False, not {value}.", what=what, value=brief(value)))
    return value


def at_most(what: str, items: Iterable[Any], limit: int) -> list[Any]:
    """The items as a list, without reading on through a huge or endless supply."""
    listed = list(itertools.islice(items, limit + 1))
    if len(listed) > limit:
        raise SetupError(f"{what} can't have more than {limit:,} items.")
    return listed


def known_options(owner: str, given: Iterable[object], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            key = Message("{owner} has no option {text}. {advice}")
            raise SetupError(Message(key, owner=owner, text=brief(name), advice=suggestion(name, known)))


def arguments_of(value: Any) -> dict[str, Any]:
    """The keyword arguments that would build an attrs value again, such as a rule's options."""
    return {field.alias: getattr(value, field.name) for field in attrs.fields(type(value)) if field.init}


def letters(word: str) -> str:
    """The word in lower case, without spaces, underscores or hyphens."""
    return re.sub(r"[\s_\-\u2010-\u2015\u2212]+", "", unicodedata.normalize("NFKC", word).casefold())


def spelled(word: Any, known: Iterable[str]) -> Any:
    """The known name that the word is, case, spaces and hyphens aside. Anything else is left for an error to show."""
    names = list(known)
    if not isinstance(word, str) or word in names or len(word) > 200:
        return word
    alike = [name for name in names if letters(name) == letters(word)]
    return alike[0] if len(alike) == 1 else word
