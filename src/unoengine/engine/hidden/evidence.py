"""What a view tells of the cards that it hides."""

import itertools
from collections import Counter

import attrs

from unoengine.model import events
from unoengine.model.cards import Card
from unoengine.model.errors import UnoError
from unoengine.model.state import View

Hands = dict[int, tuple[Card, ...]]


@attrs.frozen
class Evidence:
    """The cards that a view places, and those that it doesn't."""

    view: View
    known: Hands  # For a seat, cards that it is known to hold.
    pool: tuple[Card, ...]  # All other cards that aren't among the discards.


# The evidence of the last view asked about, since a search samples one view many times over.
_cached: Evidence | None = None


def evidence_of(v: View) -> Evidence:
    global _cached
    cached = _cached
    if cached is None or cached.view is not v:
        cached = _cached = _read_evidence(v)
    return cached


def _read_evidence(v: View) -> Evidence:
    known = {seat: hand for seat, hand in enumerate(v.shown_hands) if hand}
    known |= {} if v.seat is None else {v.seat: v.hand}
    unseen = Counter(v.deck)
    unseen.subtract([*v.discard_pile, *(card for hand in known.values() for card in hand)])
    hidden = v.draw_size + sum([size for seat, size in enumerate(v.hand_sizes) if seat not in known])
    if min(unseen.values()) < 0 or unseen.total() != hidden:
        raise UnoError("The view's cards don't add up to its deck: use one from view(state, seat), unchanged.")
    for seat, cards in _cards_traced(v).items():
        if cards and seat not in known and len(cards) <= v.hand_sizes[seat] and Counter(cards) <= unseen:
            known[seat] = tuple(cards)
            unseen.subtract(cards)
    return Evidence(v, known, tuple(unseen.elements()))


def _cards_traced(v: View) -> dict[int, list[Card]]:
    """The cards that the view's events put in each hand and didn't take out again."""
    held: dict[int, list[Card]] = {}
    arriving: dict[int, list[Card]] = {}
    givers: set[int] = set()
    for event in v.events:
        if isinstance(event, events.HandReplaced):
            # Hands change owners together, so wait until every seat that gave a hand has received one.
            arriving[event.seat] = list(event.cards or ([] if event.source is None else held.get(event.source, [])))
            givers.add(event.seat if event.source is None else event.source)
            if givers == arriving.keys():
                held |= arriving
                arriving, givers = {}, set()
        elif isinstance(event, events.RoundStarted | events.TurnedOver):
            held.clear()
        elif isinstance(event, events.Left | events.Retired):
            held.pop(event.seat, None)
        elif isinstance(event, events.HandShown) and event.cards is not None:
            held[event.seat] = list(event.cards)
        elif isinstance(event, events.Dealt | events.Drew):
            held.setdefault(event.seat, []).extend(event.cards or ())
        elif isinstance(event, events.Played | events.Discarded | events.Gave):
            hand = held.setdefault(event.seat, [])
            gone = (event.card,) if isinstance(event, events.Played) else event.cards
            if isinstance(event, events.Gave):
                held.setdefault(event.to, []).extend(gone or ())
            for card in tuple(hand) if gone is None else gone:
                if card in hand:
                    hand.remove(card)
    return held


def drawn_since_playing(v: View, seat: int) -> int:
    """How many cards the seat has drawn since the last play. A challenge of its Wild Draw Four leaves those out."""
    since = itertools.takewhile(lambda event: not isinstance(event, events.Played), reversed(v.events))
    count = sum(event.count for event in since if isinstance(event, events.Drew) and event.seat == seat)
    return min(count, v.hand_sizes[seat])
