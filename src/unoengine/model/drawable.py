"""Lets a value draw itself, without loading the display code until somebody looks."""

from typing import Any


class Drawable:
    """Shows as a picture in a notebook."""

    __slots__ = ()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))  # Hypothesis would print an attrs value field by field.

    def _repr_html_(self) -> str:
        from unoengine.display import to_html

        return to_html(self)  # type: ignore[arg-type]


class Printable(Drawable):
    """Also has a longer text form for `print`."""

    __slots__ = ()

    def __str__(self) -> str:
        from unoengine.display import to_text

        return to_text(self)  # type: ignore[arg-type]
