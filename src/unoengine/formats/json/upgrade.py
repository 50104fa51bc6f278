"""Bringing a document of an older format up to the current one, before anything else reads it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from unoengine.formats.growth import first_format

Data = dict[str, Any]


def upgrade(data: Data, version: int) -> Data:
    """The document in the current format. Whatever is malformed in it is left for the reader to report."""
    for step in _STEPS[version - 1 :]:
        data = step(data)
    return data


def _name_plugins(data: Data) -> Data:
    """A rule that format 1's catalogue lacked was a plug-in, even if the catalogue has one of that name now."""
    inner: Any = data
    for key in ("start", "rules", "house"):
        inner = inner.get(key, inner) if isinstance(inner, dict) else {}
    return {"plugins": [name for name in inner if first_format(name) > 1] if isinstance(inner, dict) else []} | data


# From format 1 to 2, from 2 to 3, and so on. A new field with a default needs no step.
_STEPS: tuple[Callable[[Data], Data], ...] = (_name_plugins,)
