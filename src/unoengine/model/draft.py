"""Between a frozen value and the draft that the engine works on.

A draft and its frozen class share their slots, so freezing swaps `__class__` and copies nothing. Building a frozen
class through its constructor would nearly treble the cost of an action.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import attrs

from unoengine.model.state import Draft, Shared, State
from unoengine.model.view import View, ViewDraft

T = TypeVar("T")


def copier(cls: type[T], fields: Iterable[str], **own: str) -> Callable[[Shared], T]:
    """A function that makes a `cls` with these fields of `source`, and with the `own` fields set by expressions.

    It is written out field by field, as attrs writes an `__init__`, since a loop costs several times as much.
    """
    values = {name: f"source.{name}" for name in fields} | own
    lines = [
        "def copy(source):",
        "t = new(cls)",
        *(f"t.{name} = {value}" for name, value in values.items()),
        "return t",
    ]
    scope: dict[str, Any] = {"new": object.__new__, "cls": cls}
    exec(compile("\n    ".join(lines), f"<copier of {cls.__name__}>", "exec"), scope)
    return cast("Callable[[Shared], T]", scope["copy"])


_FIELDS = list(attrs.fields_dict(Draft))

advance = copier(Draft, _FIELDS, events="()", rules_used="()", step="source.step + 1", _progress="None")
"""A mutable copy for the next action to work on, with no events yet."""

thaw = copier(Draft, _FIELDS, _progress="None")
"""A mutable copy."""


def freeze(t: Draft) -> State:
    """Turn the draft itself into a `State`."""
    t._progress = None
    t.__class__ = State
    return t  # type: ignore[return-value]


def freeze_view(v: ViewDraft) -> View:
    v.__class__ = View
    return v  # type: ignore[return-value]


def snapshot(t: Draft) -> State:
    """The draft as it stands, for a hook to read."""
    return freeze(thaw(t))
