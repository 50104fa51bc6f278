"""Dictionaries that say what they hold when a name is missing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NoReturn, TypeVar

from unoengine import UnoError
from unoengine.model.errors import brief, listing, suggestion

_T = TypeVar("_T")


class UnknownName(UnoError, KeyError):
    """A `KeyError` too, so that `in` and `get` work as on any mapping."""

    __str__ = UnoError.__str__


def unknown(what: str, name: object, known: Iterable[str]) -> UnknownName:
    names = list(known)
    if members := [key for key in names if isinstance(name, str) and key.startswith(f"{name}[")]:
        return UnknownName(f"{brief(name)} is a group of measures. Use {listing(map(repr, members))}.")
    return UnknownName(f"There is no {what} {brief(name)}. {suggestion(name, names)}")


class Named(dict[str, _T]):
    """A `dict` of `what`, with a reason for each name that one might expect in it and that is `absent`."""

    def __init__(self, items: Mapping[str, _T], what: str = "measure", absent: Mapping[str, str] | None = None) -> None:
        super().__init__(items)
        self._what, self._absent = what, absent or {}

    def __missing__(self, name: str) -> NoReturn:
        raise UnknownName(self._absent[name]) if name in self._absent else unknown(self._what, name, self)
