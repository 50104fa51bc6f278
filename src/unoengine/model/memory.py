"""What house rules remember."""

from __future__ import annotations

from typing import Literal, TypeAlias

import attrs

from unoengine.model.cards import Card, Color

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
