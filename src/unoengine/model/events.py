"""What an action did: one event for each thing that a table would animate."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal, Self, cast

import attrs

from unoengine.model.actions import Option
from unoengine.model.cards import Card, Color, Side
from unoengine.model.errors import UnoError, brief, listing
from unoengine.model.memory import Value
from unoengine.model.phases import Phase

Namer = Callable[[int], str]
DrawReason = Literal["draw", "penalty", "challenge", "caught", "rule"]


@functools.lru_cache(maxsize=1024)
def _built_once(kind: Any, *fields: object) -> Any:
    return kind(*fields)


def _cards(count: int, cards: Sequence[Card] | None = None) -> str:
    if cards:
        return listing((card.label for card in cards), "and")
    return "1 card" if count == 1 else f"{count} cards"


@attrs.frozen
class Event:
    """The base of all events. `str(event)` is a sentence for a log.

    Attributes:
        private_fields: The fields that are `None` for everyone outside the `audience`.
    """

    private_fields: ClassVar[tuple[str, ...]] = ()

    @property
    def audience(self) -> tuple[int, ...] | None:
        """The seats that may see the private fields, or `None` if everyone may see everything."""
        return None

    def seen_by(self, seat: int | None) -> Self:
        """The event as that seat saw it. `None` is a spectator."""
        audience = self.audience
        if audience is None or (seat in audience and not isinstance(seat, bool)):
            return self
        return self._face_down()

    def _face_down(self) -> Self:
        return attrs.evolve(self, **dict.fromkeys(self.private_fields))

    def describe(self, players: Sequence[str] = ()) -> str:
        """The sentence, with these names for the seats."""
        if not isinstance(players, tuple | list):
            raise UnoError(f"players must be the seats' names, such as state.players, not {brief(players)}.")
        return self._sentence(lambda seat: players[seat] if 0 <= seat < len(players) else f"Seat {seat}")

    def _sentence(self, name: Namer) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.describe()


@attrs.frozen
class _CardsTaken(Event):
    private_fields = ("cards",)

    seat: int
    count: int
    cards: tuple[Card, ...] | None

    @property
    def audience(self) -> tuple[int, ...] | None:
        return (self.seat,)


@attrs.frozen
class RoundStarted(Event):
    """All `deck_size` cards were shuffled into a draw pile, to be dealt to `seats`. The direction is 1."""

    round_number: int
    dealer: int
    seats: tuple[int, ...]
    deck_size: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.dealer)} dealt round {self.round_number}."


@attrs.frozen
class Dealt(_CardsTaken):
    """A seat got its opening hand from the draw pile."""

    def _face_down(self) -> Self:
        return cast("Self", _built_once(Dealt, self.seat, self.count, None))

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} was dealt {_cards(self.count, self.cards)}."


@attrs.frozen
class Flipped(Event):
    """A card was turned up to start the discards, or was `returned` to the draw pile."""

    card: Card
    returned: bool = False

    def _sentence(self, name: Namer) -> str:
        return f"{self.card.label} was turned up{' and shuffled back' if self.returned else ''}."


@attrs.frozen
class TurnChanged(Event):
    """A seat faces a new choice. It is the last event of any action that advances `decision` short of the end."""

    seat: int
    phase: Phase
    pending_draw: int = 0

    def _sentence(self, name: Namer) -> str:
        task = {
            Phase.DRAWN: "to play the drawn card or pass",
            Phase.PENALTY: f"to answer or draw {self.pending_draw}",
            Phase.CHOOSE: "to choose",
            Phase.ROUND_OVER: "to deal",
        }.get(self.phase, "to play")
        return f"{name(self.seat)} is {task}."


@attrs.frozen
class Played(Event):
    """A card went from a hand onto the discards. `color` is the one that a wild named."""

    seat: int
    card: Card
    color: Color | None = None
    uno: bool = False
    out_of_turn: bool = False

    def _sentence(self, name: Namer) -> str:
        deeds = [f"{'jumped in with' if self.out_of_turn else 'played'} {self.card.label}"]
        if self.color:
            deeds.append(f"named {self.color.suit_name if self.card.is_regular else self.color}")
        if self.uno:
            deeds.append("called UNO")
        return f"{name(self.seat)} {listing(deeds, 'and')}."


@attrs.frozen
class Drew(_CardsTaken):
    """A seat took cards from the draw pile; `count` is 0 if there were none.

    `reason` is `"draw"`, `"penalty"`, `"challenge"`, `"caught"` or `"rule"`. Everyone sees cards drawn `face_up`.
    """

    reason: DrawReason
    face_up: bool = False

    @property
    def audience(self) -> tuple[int, ...] | None:
        return None if self.face_up else (self.seat,)

    def _face_down(self) -> Self:
        return cast("Self", _built_once(Drew, self.seat, self.count, None, self.reason))

    def _sentence(self, name: Namer) -> str:
        if not self.count:
            return f"{name(self.seat)} found no card to draw."
        why = {"penalty": " as a penalty", "challenge": " for losing the challenge", "caught": " for not calling UNO"}
        return f"{name(self.seat)} drew {_cards(self.count, self.cards)}{why.get(self.reason, '')}."


@attrs.frozen
class Passed(Event):
    """A seat chose to end its turn."""

    seat: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} passed."


@attrs.frozen
class Skipped(Event):
    """A seat lost its turn."""

    seat: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} was skipped."


@attrs.frozen
class Reversed(Event):
    """Play now runs in `direction`."""

    direction: int

    def _sentence(self, name: Namer) -> str:
        return "The direction of play was reversed."


@attrs.frozen
class Reshuffled(Event):
    """All `count` discards under the top one became the draw pile."""

    count: int

    def _sentence(self, name: Namer) -> str:
        return f"The discards were shuffled into a draw pile of {_cards(self.count)}."


@attrs.frozen
class TurnedOver(Event):
    """Every card was turned to `side`, and both piles were turned as blocks. A seat sees only its own of `hands`."""

    private_fields = ("hands",)

    side: Side
    discard_pile: tuple[Card, ...]
    hands: tuple[tuple[Card, ...] | None, ...]

    @property
    def audience(self) -> tuple[int, ...]:
        return ()

    def seen_by(self, seat: int | None) -> Self:
        own = None if isinstance(seat, bool) else seat
        return attrs.evolve(self, hands=tuple([hand if n == own else None for n, hand in enumerate(self.hands)]))

    def _sentence(self, name: Namer) -> str:
        return f"The cards were turned to the {self.side} side."


@attrs.frozen
class ColorChanged(Event):
    """The color in force was set other than by a play."""

    color: Color

    def _sentence(self, name: Namer) -> str:
        return f"The color became {self.color}."


@attrs.frozen
class Chose(Event):
    """A seat answered a prompt of that `kind`. A chosen card is private."""

    private_fields = ("option",)

    seat: int
    option: Option | None
    kind: str

    @property
    def audience(self) -> tuple[int, ...] | None:
        return (self.seat,) if self.kind == "card" else None

    def _sentence(self, name: Namer) -> str:
        option = self.option
        if self.kind == "seat" and isinstance(option, int):
            option = name(option)
        elif self.kind == "card":
            option = option.label if isinstance(option, Card) else "a card"
        return f"{name(self.seat)} chose {option}."


@attrs.frozen
class Challenged(Event):
    """A seat challenged the Wild Draw Four of `target`."""

    seat: int
    target: int
    guilty: bool

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} challenged {name(self.target)}, who was {'guilty' if self.guilty else 'innocent'}."


@attrs.frozen
class HandShown(Event):
    """A seat showed its hand `to` another, or to everyone if that is `None`."""

    private_fields = ("cards",)

    seat: int
    to: int | None
    cards: tuple[Card, ...] | None

    @property
    def audience(self) -> tuple[int, ...] | None:
        return None if self.to is None else (self.seat, self.to)

    def _sentence(self, name: Namer) -> str:
        shown = "a hand" if self.cards is None else _cards(0, self.cards)
        return f"{name(self.seat)} showed {shown} to {'everyone' if self.to is None else name(self.to)}."


@attrs.frozen
class Exposed(Event):
    """A seat is down to one card without the call, and can be caught."""

    seat: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} has one card and hasn't called UNO."


@attrs.frozen
class Escaped(Event):
    """An exposed seat can no longer be caught, though it never called."""

    seat: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} can no longer be caught."


@attrs.frozen
class CalledUno(Event):
    """An exposed seat made the call in time."""

    seat: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} called UNO."


@attrs.frozen
class Caught(Event):
    """A seat caught the exposed `target`."""

    seat: int
    target: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} caught {name(self.target)}."


@attrs.frozen
class HandReplaced(_CardsTaken):
    """A seat's whole hand is now the one that `source` held, or a share of all hands if that is `None`."""

    source: int | None

    def _sentence(self, name: Namer) -> str:
        hand = "a new hand" if self.source is None else f"the hand of {name(self.source)}"
        return f"{name(self.seat)} got {hand}: {_cards(self.count, self.cards)}."


@attrs.frozen
class Gave(_CardsTaken):
    """A seat handed cards `to` another."""

    to: int

    @property
    def audience(self) -> tuple[int, ...]:
        return (self.seat, self.to)

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} gave {_cards(self.count, self.cards)} to {name(self.to)}."


@attrs.frozen
class Discarded(Event):
    """A seat slid cards, face up, under the top discard."""

    seat: int
    cards: tuple[Card, ...]

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} discarded {_cards(0, self.cards)}."


@attrs.frozen
class Announced(Event):
    """A house rule's own event, made by `Table.announce`. With `to`, its text and data are for that seat alone."""

    private_fields = ("text", "data")

    rule: str
    text: str | None
    seat: int | None = None
    data: Value = None
    to: int | None = None

    @property
    def audience(self) -> tuple[int, ...] | None:
        return None if self.to is None else (self.to,)

    def _sentence(self, name: Namer) -> str:
        if self.text is None:
            return f"{'Somebody' if self.to is None else name(self.to)} was told something in private."
        return self.text if self.seat is None else self.text.replace("{seat}", name(self.seat))


@attrs.frozen
class WentOut(Event):
    """A seat has no cards left, and waits while the others play on for the places after `place`."""

    seat: int
    place: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} went out in place {self.place}."


@attrs.frozen
class Retired(Event):
    """A rule put a seat out of the round or the match. Its `count` cards went under the draw pile.

    If there are `discards`, those are its cards, and they went under the discard pile instead.
    """

    seat: int
    count: int
    until: Literal["round", "match"]
    discards: tuple[Card, ...] = ()

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} dropped out of the {self.until}."


@attrs.frozen
class RoundEnded(Event):
    """The hands were shown and each seat added its `points`. A blocked round has no `winner` and no `places`."""

    winner: int | None
    points: tuple[int, ...]
    scores: tuple[int, ...]
    places: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]

    def _sentence(self, name: Namer) -> str:
        if self.winner is None:
            return "The round ended with no winner."
        gains = [f"{name(seat)} added {points}" for seat, points in enumerate(self.points) if points]
        if len(gains) == 1 and self.points[self.winner]:
            return f"{name(self.winner)} won the round and added {self.points[self.winner]}."
        return f"{name(self.winner)} won the round{': ' + listing(gains, 'and') if gains else ''}."


@attrs.frozen
class MatchEnded(Event):
    """The match is over."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]

    def _sentence(self, name: Namer) -> str:
        return f"{listing(map(name, self.winners), 'and')} won the match."


@attrs.frozen
class Joined(Event):
    """A new seat waits for the next round."""

    seat: int
    name: str
    score: int

    def _sentence(self, name: Namer) -> str:
        return f"{self.name} joined the table."


@attrs.frozen
class Left(Event):
    """A seat left the table. Its `count` cards went under the draw pile."""

    seat: int
    count: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} left the table."


@attrs.frozen
class Rejoined(Event):
    """A seat that had left waits for the next round."""

    seat: int
    score: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} came back to the table."


@attrs.frozen
class Renamed(Event):
    """A seat that was called `before` is called `name`."""

    seat: int
    name: str
    before: str

    def _sentence(self, name: Namer) -> str:
        return f"{self.before} is now called {self.name}."
