"""A problem at a place in saved data."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from unoengine.model.errors import LoadError, UnoError, brief


class BadData(Exception):
    """A problem at a place in the data. Each enclosing hook adds its step to the path."""

    def __init__(self, problem: str, path: str = "") -> None:
        self.problem, self.path = problem, path

    def as_error(self) -> LoadError:
        return LoadError(f"In {self.path.lstrip('.')}: {self.problem}" if self.path else self.problem)


def within(step: str | int, error: BadData | UnoError) -> BadData:
    """The same problem, seen from one level further out."""
    inner = error if isinstance(error, BadData) else BadData(str(error))
    label = (
        f"[{step}]" if isinstance(step, int) else f".{step}" if re.fullmatch(r"\w{1,64}", step) else f"[{brief(step)}]"
    )
    return BadData(inner.problem, label + inner.path)


def at(step: str | int, read: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return read(*arguments)
    except (BadData, UnoError) as error:
        raise within(step, error) from None
