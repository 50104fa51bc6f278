"""Laying out, drawing, reshuffling and giving up cards, with the events that tell of it."""

import operator
import types
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

import attrs

from unoengine.engine.cards.shuffle import shuffle
from unoengine.engine.prebuilt import prebuilt
from unoengine.model import events
from unoengine.model.actions import Prompt
from unoengine.model.arguments import plain_int
from unoengine.model.cards import MAX_DECK_SIZE, Card
from unoengine.model.errors import RuleError, brief
from unoengine.model.events import DrawReason, Drew, event
from unoengine.model.hooks import call
from unoengine.model.state import Backs, Draft, replaced, snapshot

Cards = tuple[Card, ...]
Test = Callable[[Card], object]


class Layout(Protocol):
    hands: tuple[Cards, ...]
    draw_pile: Cards
    discard_pile: Cards


def faces_and_backs(t: Draft) -> Iterator[Layout]:
    """The draft, and with a two-faced deck, the backs of its cards. Move cards in each, by their places alone.

    Don't leave the loop early: the backs are stored when it ends. A play and a draw are too common to pay for a
    generator, so they use it only when there are backs.
    """
    yield t
    if t._backs is not None:
        backs = types.SimpleNamespace(**attrs.asdict(t._backs, recurse=False))
        yield backs
        t._backs = Backs(**vars(backs))


def cards_at(cards: Cards, places: Sequence[int]) -> Cards:
    # Given just one place, `itemgetter` returns no tuple.
    return operator.itemgetter(*places)(cards) if len(places) > 1 else tuple([cards[place] for place in places])


def lay_out(t: Draft, hands: Sequence[Sequence[int]], draw_pile: Sequence[int], discard_pile: Sequence[int]) -> None:
    """Put every card on the table, each given by its place in the unshuffled deck."""

    def laid_from(deck: Cards) -> tuple[tuple[Cards, ...], Cards, Cards]:
        return tuple([cards_at(deck, hand) for hand in hands]), cards_at(deck, draw_pile), cards_at(deck, discard_pile)

    t.hands, t.draw_pile, t.discard_pile = laid_from(t.deck)
    if len(t.rules.deck.sides) > 1:
        t._backs = Backs(*laid_from(t.rules._deck(t._packs, t._other_side)))


def expose(t: Draft, seat: int) -> None:
    """Let a seat that has one card be caught, if these rules have the UNO call."""
    if t.rules.uno_penalty:
        t.exposed = seat
        t.events += (event(events.Exposed, seat),)


def close_catch_window(t: Draft) -> None:
    if t.exposed is not None:
        t.events += (event(events.Escaped, t.exposed),)
        t.exposed = None


def refill(t: Draft) -> bool:
    """Shuffle the discards into the empty draw pile, and say whether there were any."""
    if len(t.discard_pile) < 2:
        return False
    order = shuffle(t, range(1, len(t.discard_pile)))
    for layout in faces_and_backs(t):
        layout.draw_pile, layout.discard_pile = cards_at(layout.discard_pile, order), layout.discard_pile[:1]
    t.events += (events.Reshuffled(len(t.draw_pile)),)
    return True


def take(t: Draft, seat: int, count: int) -> Cards:
    """Move cards from the draw pile as it stands into a hand. The caller reports them."""
    cards = t.draw_pile[:count]
    for layout in faces_and_backs(t) if t._backs else (t,):
        hands = [*layout.hands]
        hands[seat] += layout.draw_pile[:count]
        layout.hands, layout.draw_pile = tuple(hands), layout.draw_pile[count:]
    t._found_no_card = ()
    if t.exposed == seat:
        close_catch_window(t)
    return cards


def report_draw(t: Draft, seat: int, cards: Cards) -> None:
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


def draw(t: Draft, seat: int, count: int, why: DrawReason, until: Test | None = None, face_up: bool = False) -> Cards:
    """Draw `count` cards, and then on `until` the last one fits. What can't be drawn is forgiven."""
    room = room_in_hand(t, seat) if t.rules._hooks.draws_stop_at else MAX_DECK_SIZE
    if room <= 0:
        return ()
    drawn: Cards = ()
    while t.draw_pile or refill(t):
        size = count if count > 0 else 1
        while until and size < len(t.draw_pile) and not until(t.draw_pile[size - 1]):
            size += 1
        cards = take(t, seat, size if size < room else room)
        t.events += (Drew(seat, len(cards), cards, why, face_up),)
        drawn, count, room = drawn + cards, count - len(cards), room - len(cards)
        if count <= 0 and (not until or until(cards[-1])):
            break
        if not room:
            t.events += (events.DrawStopped(seat, len(t.hands[seat]), None if until else count),)
            break
    if not drawn:
        t.events += (Drew(seat, 0, (), why),)
    return drawn


def give(t: Draft, seat: int, cards: Cards, to: int) -> None:
    """Move cards that the seat holds into another hand."""
    for layout, taken in _take_out(t, seat, cards):
        layout.hands = replaced(layout.hands, to, layout.hands[to] + taken)
    if t.exposed == to:
        close_catch_window(t)
    t.events += (events.Gave(seat, len(cards), cards, to),)


def discard(t: Draft, seat: int, cards: Cards) -> None:
    """Slide cards that the seat holds under the top discard."""
    for layout, taken in _take_out(t, seat, cards):
        layout.discard_pile = layout.discard_pile[:1] + taken + layout.discard_pile[1:]
    t._found_no_card = ()
    t.events += (events.Discarded(seat, cards),)


def return_hand(t: Draft, seat: int, *, to_discards: bool = False) -> Cards:
    """Put a seat's cards under the draw pile, or under the discards."""
    hand = t.hands[seat]
    if hand:
        for layout, taken in _take_out(t, seat, hand):
            if to_discards:
                layout.discard_pile += taken
            else:
                layout.draw_pile += taken
        t._found_no_card = ()
    return hand


def _take_out(t: Draft, seat: int, cards: Cards) -> Iterator[tuple[Layout, Cards]]:
    """Take the first copies of these cards from a hand. Yield each of `faces_and_backs`, and what came out of it."""
    if t.exposed == seat:
        close_catch_window(t)
    kept = dict(enumerate(t.hands[seat]))
    places = []
    for card in cards:
        places.append(next(place for place, held in kept.items() if held is card))
        del kept[places[-1]]
    for layout in faces_and_backs(t):
        hand = layout.hands[seat]
        layout.hands = replaced(layout.hands, seat, cards_at(hand, [*kept]))
        yield layout, cards_at(hand, places)


def flip(t: Draft) -> None:
    """Turn over each hand, and each pile as a block. The new top has no effect; the seat on turn colors a wild."""
    backs = t._backs
    assert backs is not None
    t._backs = Backs(t.hands, t.draw_pile[::-1], t.discard_pile[::-1])
    t.hands, t.draw_pile, t.discard_pile = backs.hands, backs.draw_pile[::-1], backs.discard_pile[::-1]
    t.side = t._other_side
    t.color = t.top.color
    t.events += (events.TurnedOver(t.side, t.discard_pile, t.hands),)
    if t.color:
        t.events += (events.ColorChanged(t.color),)
    else:
        t._prompts += (Prompt(t.turn, "Choose the color.", t.colors, "color"),)
