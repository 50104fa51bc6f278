"""The questions that seats answer."""

from __future__ import annotations

from typing import Literal

import attrs

from unoengine.model.actions import Option


@attrs.frozen
class Prompt:
    """A question that a seat answers with `Choose`.

    Attributes:
        seat: Who answers.
        question: What to ask the player.
        options: The possible answers. In a view, only `seat` sees options that are cards.
        kind: What the options are, so that a front end can show colors, names or cards.
        rule: The house rule that asks, or `None` for the color of a wild that was turned up.
        before_end: Whether it is answered even if a seat has gone out, before the round ends.
    """

    seat: int
    question: str
    options: tuple[Option, ...]
    kind: Literal["color", "seat", "card", "other"]
    rule: str | None = None
    before_end: bool = False

    def seen_by(self, seat: int | None) -> Prompt:
        """The prompt as that seat may know it."""
        return attrs.evolve(self, options=()) if self.kind == "card" and seat != self.seat else self
