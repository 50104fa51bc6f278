"""What an action did: one event for each thing that a table would animate."""

import functools
from collections.abc import Callable, Sequence
from typing import ClassVar, Literal, Self, cast

import attrs

from unoengine.model.actions import Option
from unoengine.model.cards import Card, Color, Side
from unoengine.model.decks import Deck
from unoengine.model.errors import UnoError, brief
from unoengine.model.memory import Value
from unoengine.model.messages import Message, card_count, every, on_deck
from unoengine.model.phases import Phase

Namer = Callable[[int], str]
DrawReason = Literal["draw", "penalty", "challenge", "caught", "rule"]


event = functools.lru_cache(maxsize=1024)(lambda kind, *fields: kind(*fields))
"""`event(Played, seat, card, color)` is that event, built once while it stays in use."""


def _cards(count: int, cards: Sequence[Card] | None = None) -> object:
    return every(cards) if cards else card_count(count)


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
        return self if audience is None or (seat in audience and not isinstance(seat, bool)) else self._face_down()

    def _face_down(self) -> Self:
        return attrs.evolve(self, **dict.fromkeys(self.private_fields))

    def describe(self, players: Sequence[str] = ()) -> str:
        """The English sentence, with these names for the seats. `say` also knows other languages."""
        if not isinstance(players, tuple | list):
            raise UnoError(f"players must be the seats' names, such as state.players, not {brief(players)}.")
        return str(self._with_names(players))

    def _with_names(self, players: Sequence[str]) -> Message:
        return self._sentence(lambda at: players[at] if 0 <= at < len(players) else Message("Seat {seat}", seat=at))

    def _sentence(self, name: Namer) -> Message:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.describe()


@attrs.frozen
class _OfSeat(Event):
    """An event about one seat. Unless it words itself, its sentence is `_key`, with that seat's name."""

    _key: ClassVar[Message]
    seat: int

    def _sentence(self, name: Namer) -> Message:
        return Message(self._key, name=name(self.seat))


@attrs.frozen
class _CardsTaken(_OfSeat):
    private_fields = ("cards",)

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

    def _sentence(self, name: Namer) -> Message:
        return Message("{name} dealt round {number}.", name=name(self.dealer), number=self.round_number)


@attrs.frozen
class Dealt(_CardsTaken):
    """A seat got its opening hand from the draw pile."""

    def _face_down(self) -> Self:
        return cast("Self", event(Dealt, self.seat, self.count, None))

    def _sentence(self, name: Namer) -> Message:
        return Message("{name} was dealt {cards}.", name=name(self.seat), cards=_cards(self.count, self.cards))


@attrs.frozen
class Flipped(Event):
    """A card was turned up to start the discards, or was `returned` to the draw pile."""

    card: Card
    returned: bool = False

    def _sentence(self, name: Namer) -> Message:
        if self.returned:
            return Message("{card} was turned up and shuffled back.", card=self.card)
        return Message("{card} was turned up.", card=self.card)


@attrs.frozen
class TurnChanged(Event):
    """A seat faces a new choice. It is the last event of any action that advances `decision` short of the end."""

    seat: int
    phase: Phase
    pending_draw: int = 0

    def _sentence(self, name: Namer) -> Message:
        key = {
            Phase.DRAWN: Message("{name} is to play the drawn card or pass."),
            Phase.PENALTY: Message("{name} is to answer or draw {count}."),
            Phase.CHOOSE: Message("{name} is to choose."),
            Phase.ROUND_OVER: Message("{name} is to deal."),
        }.get(self.phase, Message("{name} is to play."))
        return Message(key, name=name(self.seat), count=self.pending_draw)


@attrs.frozen
class Played(Event):
    """A card went from a hand onto the discards. `color` is the one that a wild named."""

    seat: int
    card: Card
    color: Color | None = None
    uno: bool = False
    out_of_turn: bool = False

    def _sentence(self, name: Namer) -> Message:
        key = Message("jumped in with {card}") if self.out_of_turn else Message("played {card}")
        deeds = [Message(key, card=self.card)]
        if self.color:
            color = Message(self.color.suit_name) if self.card.is_regular else self.color
            deeds.append(Message("named {color}", color=color))
        if self.uno:
            deeds.append(Message("called UNO"))
        return Message("{name} {deeds}.", name=name(self.seat), deeds=every(deeds))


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
        return cast("Self", event(Drew, self.seat, self.count, None, self.reason))

    def _sentence(self, name: Namer) -> Message:
        if not self.count:
            return Message("{name} found no card to draw.", name=name(self.seat))
        key = {
            "penalty": Message("{name} drew {cards} as a penalty."),
            "challenge": Message("{name} drew {cards} for losing the challenge."),
            "caught": Message("{name} drew {cards} for not calling UNO."),
        }.get(self.reason, Message("{name} drew {cards}."))
        return Message(key, name=name(self.seat), cards=_cards(self.count, self.cards))


@attrs.frozen
class DrawStopped(Event):
    """A hand reached a house rule's `limit` in the middle of a draw, and the rest of the draw was dropped.

    `dropped` is how many cards that was, or `None` if the draw was to go on until some card came.
    """

    seat: int
    limit: int
    dropped: int | None

    def _sentence(self, name: Namer) -> Message:
        if self.dropped is None:
            key = Message("{name} reached the limit of {cards}, and the rest of the draw was dropped.")
        else:
            key = Message("{name} reached the limit of {cards}, and the rest of the penalty ({rest}) was dropped.")
        return Message(key, name=name(self.seat), cards=_cards(self.limit), rest=_cards(self.dropped or 0))


@attrs.frozen
class Passed(_OfSeat):
    """A `seat` chose to end its turn."""

    _key = Message("{name} passed.")


@attrs.frozen
class Skipped(_OfSeat):
    """A `seat` lost its turn."""

    _key = Message("{name} was skipped.")


@attrs.frozen
class Reversed(Event):
    """Play now runs in `direction`."""

    direction: int

    def _sentence(self, name: Namer) -> Message:
        return Message("The direction of play was reversed.")


@attrs.frozen
class Reshuffled(Event):
    """All `count` discards under the top one became the draw pile."""

    count: int

    def _sentence(self, name: Namer) -> Message:
        return Message("The discards were shuffled into a draw pile of {cards}.", cards=_cards(self.count))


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

    def _sentence(self, name: Namer) -> Message:
        if self.side == "dark":
            return Message("The cards were turned to the dark side.")
        return Message("The cards were turned to the light side.")


@attrs.frozen
class _AboutColor(Event):
    # Whether the sentence says "suit" for "color". It follows from the deck, so it is neither saved nor compared.
    _has_suits: bool = attrs.field(default=False, init=False, eq=False, repr=False)

    def _on(self, deck: Deck) -> Self:
        """The newly made event, worded for that deck."""
        object.__setattr__(self, "_has_suits", deck.has_suits)
        return self

    def _with_names(self, players: Sequence[str]) -> Message:
        return on_deck(super()._with_names(players), self._has_suits)


@attrs.frozen
class ColorChanged(_AboutColor):
    """The color in force was set other than by a play."""

    color: Color

    def _sentence(self, name: Namer) -> Message:
        return Message("The color became {color}.", color=self.color)


@attrs.frozen
class Chose(_AboutColor):
    """A seat answered a prompt of that `kind`. A chosen card is private."""

    private_fields = ("option",)

    seat: int
    option: Option | None
    kind: str

    @property
    def audience(self) -> tuple[int, ...] | None:
        return (self.seat,) if self.kind == "card" else None

    def _sentence(self, name: Namer) -> Message:
        option: object = self.option
        if self.kind == "seat" and isinstance(option, int):
            return Message("{name} chose {other}.", name=name(self.seat), other=name(option))
        if self.kind == "card" and not isinstance(option, Card):
            option = Message("a card")
        elif type(option) is str:
            option = Message(option)
        return Message("{name} chose {option}.", name=name(self.seat), option=option)


@attrs.frozen
class Challenged(Event):
    """A seat challenged the Wild Draw Four of `target`."""

    seat: int
    target: int
    guilty: bool

    def _sentence(self, name: Namer) -> Message:
        who, other = name(self.seat), name(self.target)
        if self.guilty:
            return Message("{name} challenged {other}, who was guilty.", name=who, other=other)
        return Message("{name} challenged {other}, who was innocent.", name=who, other=other)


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

    def _sentence(self, name: Namer) -> Message:
        shown = Message("a hand") if self.cards is None else _cards(0, self.cards)
        if self.to is None:
            return Message("{name} showed {cards} to everyone.", name=name(self.seat), cards=shown)
        return Message("{name} showed {cards} to {other}.", name=name(self.seat), cards=shown, other=name(self.to))


@attrs.frozen
class Exposed(_OfSeat):
    """A `seat` is down to one card without the call, and can be caught."""

    _key = Message("{name} has one card and hasn't called UNO.")


@attrs.frozen
class Escaped(_OfSeat):
    """An exposed `seat` can no longer be caught, though it never called."""

    _key = Message("{name} can no longer be caught.")


@attrs.frozen
class CalledUno(_OfSeat):
    """An exposed `seat` made the call in time."""

    _key = Message("{name} called UNO.")


@attrs.frozen
class Caught(Event):
    """A seat caught the exposed `target`."""

    seat: int
    target: int

    def _sentence(self, name: Namer) -> Message:
        return Message("{name} caught {other}.", name=name(self.seat), other=name(self.target))


@attrs.frozen
class HandReplaced(_CardsTaken):
    """A seat's whole hand is now the one that `source` held, or a share of all hands if that is `None`."""

    source: int | None

    def _sentence(self, name: Namer) -> Message:
        who, cards = name(self.seat), _cards(self.count, self.cards)
        if self.source is None:
            return Message("{name} got a new hand: {cards}.", name=who, cards=cards)
        return Message("{name} got the hand of {other}: {cards}.", name=who, other=name(self.source), cards=cards)


@attrs.frozen
class Gave(_CardsTaken):
    """A seat handed cards `to` another."""

    to: int

    @property
    def audience(self) -> tuple[int, ...]:
        return (self.seat, self.to)

    def _sentence(self, name: Namer) -> Message:
        cards = _cards(self.count, self.cards)
        return Message("{name} gave {cards} to {other}.", name=name(self.seat), cards=cards, other=name(self.to))


@attrs.frozen
class Discarded(Event):
    """A seat slid cards, face up, under the top discard."""

    seat: int
    cards: tuple[Card, ...]

    def _sentence(self, name: Namer) -> Message:
        return Message("{name} discarded {cards}.", name=name(self.seat), cards=_cards(0, self.cards))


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

    def _sentence(self, name: Namer) -> Message:
        if self.text is None:
            hearer = Message("Somebody") if self.to is None else name(self.to)
            return Message("{name} was told something in private.", name=hearer)
        return Message(self.text) if self.seat is None else Message(self.text, seat=name(self.seat))


@attrs.frozen
class WentOut(Event):
    """A seat has no cards left, and waits while the others play on for the places after `place`."""

    seat: int
    place: int

    def _sentence(self, name: Namer) -> Message:
        return Message("{name} went out in place {place}.", name=name(self.seat), place=self.place)


@attrs.frozen
class Retired(Event):
    """A rule put a seat out of the round or the match. Its `count` cards went under the draw pile.

    If there are `discards`, those are its cards, and they went under the discard pile instead.
    """

    seat: int
    count: int
    until: Literal["round", "match"]
    discards: tuple[Card, ...] = ()

    def _sentence(self, name: Namer) -> Message:
        if self.until == "match":
            return Message("{name} dropped out of the match.", name=name(self.seat))
        if self.count:
            key = Message("{name} was knocked out of the round with {cards}.")
            return Message(key, name=name(self.seat), cards=_cards(self.count))
        return Message("{name} dropped out of the round.", name=name(self.seat))


@attrs.frozen
class HandsCounted(Event):
    """What each seat's hand counted for. It comes just before a `RoundEnded` whose `hands` are worth something else.

    A seat that was `knocked_out` counts as its cards stood then, or as the rule's bonus. If the others played on for
    places, all hands count as they stood when `first_out` went out. The winner's hand and a partner's count 0.
    """

    counts: tuple[int, ...]
    knocked_out: tuple[int, ...]
    first_out: int | None

    def _sentence(self, name: Namer) -> Message:
        usual, out = Message("{points} for {name}"), Message("{points} for {name} (knocked out)")
        keys = {seat: out if seat in self.knocked_out else usual for seat, count in enumerate(self.counts) if count}
        counts = every(Message(key, name=name(seat), points=self.counts[seat]) for seat, key in keys.items())
        if self.first_out is None:
            return Message("The hands counted {counts}.", counts=counts)
        key = Message("As they stood when {name} went out, the hands counted {counts}.")
        return Message(key, name=name(self.first_out), counts=counts)


@attrs.frozen
class RoundEnded(Event):
    """The hands were shown and each seat added its `points`. A blocked round has no `winner` and no `places`."""

    winner: int | None
    points: tuple[int, ...]
    scores: tuple[int, ...]
    places: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]

    def _sentence(self, name: Namer) -> Message:
        if self.winner is None:
            return Message("The round ended with no winner.")
        winner, own = name(self.winner), self.points[self.winner]
        gains = [Message("{name} added {points}", name=name(seat), points=n) for seat, n in enumerate(self.points) if n]
        if len(gains) == 1 and own:
            return Message("{name} won the round and added {points}.", name=winner, points=own)
        if gains:
            return Message("{name} won the round: {gains}.", name=winner, gains=every(gains))
        return Message("{name} won the round.", name=winner)


@attrs.frozen
class MatchEnded(Event):
    """The match is over."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]

    def _sentence(self, name: Namer) -> Message:
        names = every(map(name, self.winners))
        return Message.counted("{names} won the match.", "{names} won the match.", len(self.winners), names=names)


@attrs.frozen
class Joined(Event):
    """A new seat waits for the next round."""

    seat: int
    name: str
    score: int

    def _sentence(self, name: Namer) -> Message:
        return Message("{name} joined the table.", name=self.name)


@attrs.frozen
class Left(_OfSeat):
    """A `seat` left the table. Its `count` cards went under the draw pile."""

    _key = Message("{name} left the table.")
    count: int


@attrs.frozen
class Rejoined(_OfSeat):
    """A `seat` that had left waits for the next round."""

    _key = Message("{name} came back to the table.")
    score: int


@attrs.frozen
class Renamed(Event):
    """A seat that was called `before` is called `name`."""

    seat: int
    name: str
    before: str

    def _sentence(self, name: Namer) -> Message:
        return Message("{name} is now called {new_name}.", name=self.before, new_name=self.name)
