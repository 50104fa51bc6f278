"""What house rules remember."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import attrs

from unoengine.model.arguments import plain_int
from unoengine.model.cards import Card, Color
from unoengine.model.errors import UnoError, brief

Value: TypeAlias = "bool | int | str | Color | Card | tuple[Value, ...] | None"
"""What a house rule may remember or announce: anything here is hashable and can be saved."""


@attrs.frozen
class Memo:
    """One thing that a house rule remembers. Read it with `Rule.recall`.

    Attributes:
        rule: The rule's name.
        key: The rule's own name for it.
        value: What is remembered.
        shown_to: `"all"`, the one seat whose view has it, or `None` for nobody.
        until: Whether it is forgotten at the next deal or lasts the match.
    """

    rule: str
    key: str
    value: Value
    shown_to: Literal["all"] | int | None = None
    until: Literal["round", "match"] = "round"

    def _is_shown_to(self, seat: int | None) -> bool:
        return self.shown_to is not None and self.shown_to in ("all", seat)


MAX_VALUE_DEPTH = 8


def walk(value: Any, leaf: Callable[[Any], Any], *, into: type = tuple, step: Callable[..., Any] | None = None) -> Any:
    """The value with `leaf` applied to each item, and each tuple or list rebuilt as an `into`.

    A tuple or list nested too deep goes to `leaf` whole. With `step=at`, an error says which item it is in.
    """
    step_in = step or (lambda index, visit, *arguments: visit(*arguments))

    def visit(item: Any, depth: int) -> Any:
        if not isinstance(item, tuple | list) or depth >= MAX_VALUE_DEPTH:
            return leaf(item)
        return into([step_in(index, visit, inner, depth + 1) for index, inner in enumerate(item)])

    return visit(value, 0)


def as_item(item: object) -> Value:
    """One item of what a rule gave, as a state keeps it."""
    plain: Value = plain_int(item)
    if plain is None or isinstance(plain, int | Color | Card):
        return plain
    if isinstance(plain, str):
        return str(plain)
    allowed = f"whole numbers, text, colors, cards, or tuples of them up to {MAX_VALUE_DEPTH} deep"
    raise UnoError(f"{brief(item)} can't be kept in a state: use {allowed}.")
