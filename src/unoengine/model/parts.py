"""The small values that a state is made of."""

from __future__ import annotations

from enum import StrEnum
from typing import Literal, TypeAlias

import attrs

from unoengine.model.actions import Option
from unoengine.model.cards import Card, Color

Value: TypeAlias = "bool | int | str | Color | Card | tuple[Value, ...] | None"
"""What a house rule may remember or announce: anything here is hashable and can be saved."""


class Phase(StrEnum):
    """What the seat on turn is deciding."""

    PLAY = "play"
    """Play a card or draw."""
    DRAWN = "drawn"
    """Play the card just drawn, or pass."""
    PENALTY = "penalty"
    """Answer a penalty, or accept it."""
    CHOOSE = "choose"
    """Answer the prompt."""
    ROUND_OVER = "round_over"
    """Deal the next round."""
    MATCH_OVER = "match_over"
    """Nothing: the match has its winners."""

    def __repr__(self) -> str:
        return f"Phase.{self.name}"


class Status(StrEnum):
    """A seat's part in the match."""

    PLAYING = "playing"
    """In this round."""
    WAITING = "waiting"
    """Not in this round, or no longer, but dealt in from the next."""
    OUT = "out"
    """Knocked out of the match."""
    LEFT = "left"
    """Gone from the table."""

    def __repr__(self) -> str:
        return f"Status.{self.name}"


# Looking a member up on its enum is slow enough to show in a profile.
PLAY, DRAWN, PENALTY, CHOOSE, ROUND_OVER, MATCH_OVER = Phase
PLAYING, WAITING, OUT, LEFT = Status


@attrs.frozen
class Prompt:
    """A question that a seat answers with `Choose`.

    Attributes:
        seat: Who answers.
        question: What to ask the player.
        options: The possible answers. In a view, only `seat` sees options that are cards.
        kind: What the options are, so that a front end can show colors, names or cards.
        rule: The house rule that asks, or `None` for the color of an opening wild.
    """

    seat: int
    question: str
    options: tuple[Option, ...]
    kind: Literal["color", "seat", "card", "other"]
    rule: str | None = None

    def seen_by(self, seat: int | None) -> Prompt:
        """The prompt as that seat may know it."""
        return attrs.evolve(self, options=()) if self.kind == "card" and seat != self.seat else self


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
