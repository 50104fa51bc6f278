"""Errors for a missing library or an unknown name, each of which says what to do instead."""

import importlib
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

from unoengine import UnoError
from unoengine.model.arguments import T
from unoengine.model.errors import brief, listing, suggestion


class MissingExtra(UnoError, ImportError):
    """A feature needs a library that isn't installed."""


def require(module: str, feature: str) -> Any:
    """A library of the extra `notebook`, loaded when a feature first needs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        needs = f"{feature} needs {module.partition('.')[0]}, which comes with the extra unoengine[notebook]"
        raise MissingExtra(f'{needs}: run pip install ".[notebook]" in a clone of unoengine.') from error


class UnknownName(UnoError, KeyError):
    """A `KeyError` too, so that `in` and `get` work as on any mapping."""

    __str__ = UnoError.__str__


def unknown(what: str, name: object, known: Iterable[str]) -> UnknownName:
    names = list(known)
    if members := [key for key in names if isinstance(name, str) and key.startswith(f"{name}[")]:
        return UnknownName(f"{brief(name)} is a group of measures. Use {listing(map(repr, members))}.")
    return UnknownName(f"There is no {what} {brief(name)}. {suggestion(name, names)}")


class Named(dict[str, T]):
    """A `dict` of `what`, with a reason for each name that one might expect in it and that is `absent`."""

    def __init__(self, items: Mapping[str, T], what: str = "measure", absent: Mapping[str, str] | None = None) -> None:
        super().__init__(items)
        self._what, self._absent = what, absent or {}

    def __missing__(self, name: str) -> NoReturn:
        raise UnknownName(self._absent[name]) if name in self._absent else unknown(self._what, name, self)
