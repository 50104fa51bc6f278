"""Moving cards by their places alone, so that the same move serves the faces in force and their backs."""

from __future__ import annotations

import operator
import types
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

import attrs

from unoengine.model.cards import Card
from unoengine.model.state import Backs, Draft, replaced

Cards = tuple[Card, ...]
Places = Sequence[int]


class Layout(Protocol):
    hands: tuple[tuple[Card, ...], ...]
    draw_pile: tuple[Card, ...]
    discard_pile: tuple[Card, ...]


def move(t: Draft, how: Callable[..., None], *arguments: object) -> None:
    """Move cards by one of the functions below. With a two-faced deck, their backs go with them."""
    how(t, *arguments)
    if t._backs is not None:
        move_backs(t, how, *arguments)


def move_backs(t: Draft, how: Callable[..., None], *arguments: object) -> None:
    """The second half of `move`, for a play and a draw, which are too common to pay for its indirect call."""
    assert t._backs is not None
    backs = types.SimpleNamespace(**attrs.asdict(t._backs, recurse=False))
    how(backs, *arguments)
    t._backs = Backs(**vars(backs))


def lay_out(t: Draft, hands: Sequence[Places], draw_pile: Places, discard_pile: Places) -> None:
    """Put every card on the table, each given by its place in the unshuffled deck."""
    t.hands, t.draw_pile, t.discard_pile = _faces(t.deck, hands, draw_pile, discard_pile)
    if len(t.rules.deck.sides) > 1:
        t._backs = Backs(*_faces(t.rules._deck(t._packs, t._other_side), hands, draw_pile, discard_pile))


def _faces(
    deck: Cards, hands: Sequence[Places], draw: Places, discards: Places
) -> tuple[tuple[Cards, ...], Cards, Cards]:
    return tuple([_at(deck, hand) for hand in hands]), _at(deck, draw), _at(deck, discards)


def _at(cards: Cards, places: Places) -> Cards:
    # Given just one place, `itemgetter` returns no tuple.
    return operator.itemgetter(*places)(cards) if len(places) > 1 else tuple([cards[place] for place in places])


def turn_over(t: Draft) -> None:
    """Turn every hand over, and each pile as a block."""
    backs = t._backs
    assert backs is not None
    t._backs = Backs(t.hands, t.draw_pile[::-1], t.discard_pile[::-1])
    t.hands, t.draw_pile, t.discard_pile = backs.hands, backs.draw_pile[::-1], backs.discard_pile[::-1]
    t.side = t._other_side


def places_of(hand: tuple[Card, ...], cards: Iterable[Card]) -> list[int]:
    """Where the first copies of these cards lie in a hand."""
    places: list[int] = []
    for card in cards:
        places.append(next(place for place, held in enumerate(hand) if held is card and place not in places))
    return places


def play(p: Layout, seat: int, place: int) -> None:
    hands = [*p.hands]
    hand = [*hands[seat]]
    p.discard_pile = (hand.pop(place),) + p.discard_pile
    hands[seat] = tuple(hand)
    p.hands = tuple(hands)


def draw(p: Layout, seat: int, count: int) -> None:
    hands = [*p.hands]
    hands[seat] += p.draw_pile[:count]
    p.hands, p.draw_pile = tuple(hands), p.draw_pile[count:]


def give(p: Layout, seat: int, places: Places, to: int) -> None:
    cards = _take_out(p, seat, places)
    p.hands = replaced(p.hands, to, p.hands[to] + cards)


def slide_under_top(p: Layout, seat: int, places: Places) -> None:
    p.discard_pile = p.discard_pile[:1] + _take_out(p, seat, places) + p.discard_pile[1:]


def put_under_draw_pile(p: Layout, seat: int) -> None:
    p.draw_pile += _take_out(p, seat, range(len(p.hands[seat])))


def put_under_discards(p: Layout, seat: int) -> None:
    p.discard_pile += _take_out(p, seat, range(len(p.hands[seat])))


def _take_out(p: Layout, seat: int, places: Places) -> tuple[Card, ...]:
    hand = p.hands[seat]
    p.hands = replaced(p.hands, seat, tuple([card for place, card in enumerate(hand) if place not in places]))
    return _at(hand, places)


def reshuffle(p: Layout, order: Places) -> None:
    """Make a draw pile of the discards at these places."""
    p.draw_pile, p.discard_pile = _at(p.discard_pile, order), p.discard_pile[:1]


def pass_hands(p: Layout, sources: Mapping[int, int]) -> None:
    p.hands = tuple([p.hands[sources.get(seat, seat)] for seat in range(len(p.hands))])


def share_out(p: Layout, order: Places, seats: Sequence[int]) -> None:
    """Deal all hands out again to these seats, from a pool of them in this order."""
    pool = tuple([card for hand in p.hands for card in hand])
    for offset, seat in enumerate(seats):
        p.hands = replaced(p.hands, seat, _at(pool, order[offset :: len(seats)]))


def add_seat(p: Layout) -> None:
    p.hands += ((),)
