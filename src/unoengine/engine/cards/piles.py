"""Drawing, reshuffling and giving up cards, with the events that tell of it."""

from __future__ import annotations

from collections.abc import Callable

from unoengine.engine.cards import moving
from unoengine.engine.cards.moving import move
from unoengine.engine.cards.shuffle import shuffle
from unoengine.engine.prebuilt import event, prebuilt
from unoengine.model.actions import Prompt
from unoengine.model.arguments import plain_int
from unoengine.model.cards import MAX_DECK_SIZE, Card
from unoengine.model.errors import RuleError, brief
from unoengine.model.events import (
    ColorChanged,
    Discarded,
    DrawReason,
    DrawStopped,
    Drew,
    Escaped,
    Exposed,
    Reshuffled,
    TurnedOver,
)
from unoengine.model.hooks import call
from unoengine.model.state import Draft, snapshot


def expose(t: Draft, seat: int) -> None:
    """Let a seat that has one card be caught, if these rules have the UNO call."""
    if t.rules.uno_penalty:
        t.exposed = seat
        t.events += (event(Exposed, seat),)


def close_catch_window(t: Draft) -> None:
    if t.exposed is not None:
        t.events += (Escaped(t.exposed),)
        t.exposed = None


def hand_changed(t: Draft, seat: int) -> None:
    if t.exposed == seat:
        close_catch_window(t)


def refill(t: Draft) -> bool:
    """Shuffle the discards into the empty draw pile, and say whether there were any."""
    if len(t.discard_pile) < 2:
        return False
    move(t, moving.reshuffle, shuffle(t, range(1, len(t.discard_pile))))
    t.events += (Reshuffled(len(t.draw_pile)),)
    return True


def take(t: Draft, seat: int, count: int) -> tuple[Card, ...]:
    """Move cards from the draw pile as it stands into a hand. The caller reports them."""
    cards = t.draw_pile[:count]
    moving.draw(t, seat, count)
    if t._backs is not None:
        moving.move_backs(t, moving.draw, seat, count)
    t._found_no_card = ()
    if t.exposed == seat:
        close_catch_window(t)
    return cards


def report_draw(t: Draft, seat: int, cards: tuple[Card, ...]) -> None:
    """Tell of the cards that a `Draw` took."""
    t.events += prebuilt[seat].drew[cards[0]] if len(cards) == 1 else (Drew(seat, len(cards), cards, "draw"),)


def room_in_hand(t: Draft, seat: int) -> int:
    """How many more cards the house rules let a seat draw."""
    most = MAX_DECK_SIZE
    for rule in t.rules._hooks.draws_stop_at:
        size = plain_int(call(rule, "draws_stop_at", snapshot(t), seat))
        if size is not None and type(size) is not int:
            raise RuleError(rule.name, f"must return a whole number or None from draws_stop_at, not {brief(size)}.")
        most = most if size is None else min(most, size)
    return most - len(t.hands[seat])


def draw(
    t: Draft,
    seat: int,
    count: int,
    reason: DrawReason,
    until: Callable[[Card], object] | None = None,
    face_up: bool = False,
) -> tuple[Card, ...]:
    """Draw `count` cards, and then on `until` the last one fits. What can't be drawn is forgiven."""
    room = room_in_hand(t, seat) if t.rules._hooks.draws_stop_at else MAX_DECK_SIZE
    if room <= 0:
        return ()
    drawn: tuple[Card, ...] = ()
    while t.draw_pile or refill(t):
        size = count if count > 0 else 1
        while until and size < len(t.draw_pile) and not until(t.draw_pile[size - 1]):
            size += 1
        cards = take(t, seat, size if size < room else room)
        t.events += (Drew(seat, len(cards), cards, reason, face_up),)
        drawn, count, room = drawn + cards, count - len(cards), room - len(cards)
        if count <= 0 and (not until or until(cards[-1])):
            break
        if not room:
            t.events += (DrawStopped(seat, len(t.hands[seat]), None if until else count),)
            break
    if not drawn:
        t.events += (Drew(seat, 0, (), reason),)
    return drawn


def discard(t: Draft, seat: int, cards: tuple[Card, ...]) -> None:
    """Slide cards that the seat holds under the top discard."""
    move(t, moving.slide_under_top, seat, moving.places_of(t.hands[seat], cards))
    hand_changed(t, seat)
    t._found_no_card = ()
    t.events += (Discarded(seat, cards),)


def return_hand(t: Draft, seat: int, *, to_discards: bool = False) -> tuple[Card, ...]:
    """Put a seat's cards under the draw pile, or under the discards."""
    hand = t.hands[seat]
    if hand:
        move(t, moving.put_under_discards if to_discards else moving.put_under_draw_pile, seat)
        hand_changed(t, seat)
        t._found_no_card = ()
    return hand


def flip(t: Draft) -> None:
    """Turn every card over. The new top card has no effect; if it is a wild, the seat on turn colors it."""
    moving.turn_over(t)
    t.color = t.top.color
    t.events += (TurnedOver(t.side, t.discard_pile, t.hands),)
    if t.color:
        t.events += (ColorChanged(t.color),)
    else:
        t._prompts += (Prompt(t.turn, "Choose the color.", t.colors, "color"),)
