"""What players and the host can do, and the prompts that they answer. An action is a request: `apply` judges it."""

from typing import Any, Literal, Self, SupportsIndex

import attrs

from unoengine.model.arguments import plain_int
from unoengine.model.cards import Card, Color, plain_color

Option = int | str | Color | Card


# A type checker takes a field's type from what its converter accepts. At run time these let anything through, for
# `apply` to refuse in words.
def _seat(value: SupportsIndex) -> Any:
    return plain_int(value)


def _color(value: Color | str | None) -> Any:
    return plain_color(value)


def plain_option(value: SupportsIndex | str | Card) -> Any:
    return plain_color(plain_int(value))


def _trimmed(name: str) -> str:
    return name.strip() if isinstance(name, str) else name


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

    def seen_by(self, seat: int | None) -> Self:
        """The prompt as that seat may know it."""
        return attrs.evolve(self, options=()) if self.kind == "card" and seat != self.seat else self


@attrs.frozen(repr=False)
class Action:
    """The base of all actions. `str(action)` is its text form, which `parse_action` reads back."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"

    def __str__(self) -> str:
        fields = attrs.astuple(self, recurse=False)
        seat, rest = (fields[:1], fields[1:]) if isinstance(self, SeatAction) else ((), fields)
        return " ".join(map(str, (*seat, VERBS.get(type(self), "?"), *rest)))


@attrs.frozen(repr=False)
class SeatAction(Action):
    """The base of the actions that have a `seat`: all but `Join` and `EndMatch`."""

    seat: int = attrs.field(converter=_seat)


@attrs.frozen(repr=False)
class Play(SeatAction):
    """Play a card. A wild names its `color`; a play that leaves one card may carry the `uno` call."""

    card: Card
    color: Color | None = attrs.field(default=None, converter=_color)
    uno: bool = False

    def __str__(self) -> str:
        return f"{self.seat} play {self.card}{f' {self.color}' if self.color else ''}{' uno' if self.uno else ''}"


@attrs.frozen(repr=False)
class Draw(SeatAction):
    """Draw from the pile instead of playing."""


@attrs.frozen(repr=False)
class Pass(SeatAction):
    """Keep the drawn card and end the turn."""


@attrs.frozen(repr=False)
class Accept(SeatAction):
    """Draw the pending penalty and lose the turn."""


@attrs.frozen(repr=False)
class Challenge(SeatAction):
    """Claim that the pending Wild Draw Four was played while holding the color in force."""


@attrs.frozen(repr=False)
class Choose(SeatAction):
    """Answer the open prompt with one of its options."""

    option: Option = attrs.field(converter=plain_option)


@attrs.frozen(repr=False)
class CallUno(SeatAction):
    """Make the call late, before anyone catches the seat."""


@attrs.frozen(repr=False)
class Catch(SeatAction):
    """Catch `target` with one card and no call."""

    target: int = attrs.field(converter=_seat)


@attrs.frozen(repr=False)
class NextRound(SeatAction):
    """Deal the next round."""


@attrs.frozen(repr=False)
class Do(SeatAction):
    """A move that a house rule invents and offers, such as `Do(2, "slap")`."""

    name: str


@attrs.frozen(repr=False)
class Leave(SeatAction):
    """The host takes a seat out of the match."""


@attrs.frozen(repr=False)
class Join(Action):
    """The host seats a new player, who is dealt in from the next round."""

    name: str = attrs.field(converter=_trimmed)


@attrs.frozen(repr=False)
class Rejoin(SeatAction):
    """The host brings back a seat that left. It keeps its score, and is dealt in from the next round.

    Under `lowest_wins` it first adds the hand that it left with.
    """


@attrs.frozen(repr=False)
class Rename(SeatAction):
    """The host changes a seat's name."""

    name: str = attrs.field(converter=_trimmed)


@attrs.frozen(repr=False)
class EndMatch(Action):
    """The host ends the match on the scores so far."""


_MOVES = (Play, Draw, Pass, Accept, Challenge, Choose, CallUno, Catch, NextRound, Do)
HOST_ACTIONS = (Leave, Join, EndMatch, Rejoin, Rename)

VERBS: dict[type[Action], str] = {kind: kind.__name__.lower() for kind in (*_MOVES, *HOST_ACTIONS)}
VERBS |= {CallUno: "uno", NextRound: "next", EndMatch: "end"}
