"""Moving cards between the piles and the hands."""

from __future__ import annotations

from unoengine.engine.prebuilt import prebuilt
from unoengine.engine.shuffle import shuffle
from unoengine.model.cards import Card
from unoengine.model.events import DrawReason, Drew, Escaped, Reshuffled
from unoengine.model.state import Draft


def set_hand(t: Draft, seat: int, hand: tuple[Card, ...]) -> None:
    hands = [*t.hands]
    hands[seat] = hand
    t.hands = tuple(hands)
    if t.exposed == seat:
        close_catch_window(t)


def close_catch_window(t: Draft) -> None:
    if t.exposed is not None:
        t.events += (Escaped(t.exposed),)
        t.exposed = None


def refill(t: Draft) -> bool:
    """Shuffle the discards into the empty draw pile, and say whether there were any."""
    if len(t.discard_pile) < 2:
        return False
    t.draw_pile = shuffle(t, t.discard_pile[1:])
    t.discard_pile = t.discard_pile[:1]
    t.events += (Reshuffled(len(t.draw_pile)),)
    return True


def take(t: Draft, seat: int, count: int) -> tuple[Card, ...]:
    """Move cards from the draw pile as it stands into a hand. The caller reports them with `report_draw`."""
    pile = t.draw_pile
    cards = pile[:count]
    t.draw_pile = pile[count:]
    t._dry = ()
    set_hand(t, seat, t.hands[seat] + cards)
    return cards


def report_draw(t: Draft, seat: int, cards: tuple[Card, ...], reason: DrawReason) -> None:
    if reason == "draw" and len(cards) == 1:
        t.events += prebuilt[seat].drew[cards[0]]
    else:
        t.events += (Drew(seat, len(cards), cards, reason),)


def draw(t: Draft, seat: int, count: int, reason: DrawReason) -> tuple[Card, ...]:
    """Draw up to `count` cards, reshuffling if need be. What can't be drawn is forgiven."""
    drawn: tuple[Card, ...] = ()
    while len(drawn) < count and (t.draw_pile or refill(t)):
        cards = take(t, seat, count - len(drawn))
        report_draw(t, seat, cards, reason)
        drawn += cards
    if not drawn:
        report_draw(t, seat, (), reason)
    return drawn


def return_hand(t: Draft, seat: int) -> int:
    """Put a seat's cards under the draw pile, and count them."""
    hand = t.hands[seat]
    if hand:
        t.draw_pile += hand
        t._dry = ()
        set_hand(t, seat, ())
    return len(hand)
