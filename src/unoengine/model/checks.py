"""Checks on the plain values that users hand in: numbers, choices, flags and names."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from unoengine.model.errors import SetupError, brief, suggestion

MAX_NAME_LENGTH = 64
MAX_SCORE = 10**9

_BIDI_CONTROLS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def plain_int(value: Any) -> Any:
    """Turn NumPy's integers and the like into `int`. Anything else, `True` included, is left as it is."""
    if type(value) is int or isinstance(value, bool) or not hasattr(value, "__index__"):
        return value
    try:
        return int(value.__index__())
    except TypeError:  # An array has `__index__` too.
        return value


def whole_number(what: str, value: object, low: int, high: int) -> int:
    number = plain_int(value)
    if type(number) is not int or not low <= number <= high:
        raise SetupError(f"{what} must be a whole number from {low:,} to {high:,}, not {brief(value)}.")
    return number


def one_of(what: str, value: object, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise SetupError(f"{what} can't be {brief(value)}. {suggestion(value, choices)}")
    return str(value)


def flag(what: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise SetupError(f"{what} must be True or False, not {brief(value)}.")
    return value


def known_options(owner: str, given: Iterable[object], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            raise SetupError(f"{owner} has no option {brief(name)}. {suggestion(name, known)}")


def name_key(name: str) -> str:
    """What two names have in common when players couldn't tell them apart by typing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def name_problem(name: object) -> str | None:
    """Why this can't be a player's name, if it can't."""
    if not isinstance(name, str):
        return f"A name must be text, not {brief(name)}."
    if len(name) > MAX_NAME_LENGTH:
        return f"A name can have {MAX_NAME_LENGTH} characters at most, not {len(name):,}: shorten it."
    if not name.isprintable():
        for char in name:
            if char in _BIDI_CONTROLS or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp"):
                return f"The name {name!r} holds the control character {char!r}: leave it out."
    if not any(char.isprintable() and not char.isspace() for char in name):
        return "A name can't be empty: give at least one visible character."
    return None
