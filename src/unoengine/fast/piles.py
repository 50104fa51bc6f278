"""Moving cards between the piles and the hands."""

from typing import Any

from unoengine.fast.jit import inlined, inner, signed
from unoengine.fast.luck import shuffle
from unoengine.fast.record import CARDS, NO_COLOR, NONE, Game, IntArray
from unoengine.fast.seats import ask_color, clear_penalty


@inner
def is_wild(g: Game, card: int) -> bool:
    return g.color_of[card] == NO_COLOR


@inlined
def copy_cards(target: Any, source: Any, count: int) -> int:
    for at in range(count):
        target[at] = source[at]
    return count


@inner
def give(g: Game, seat: int, card: int) -> None:
    g.hands[seat, g.hand_sizes[seat]] = card
    g.hand_sizes[seat] += 1
    g.lengths[seat, g.color_of[card]] += 1


@inner
def empty_hand(g: Game, seat: int) -> None:
    g.hand_sizes[seat], g.lengths[seat] = 0, 0


@inner
def remove(g: Game, seat: int, face: int) -> int:
    """Take the first card with that face out of a hand, keep the order of the rest, and give the card."""
    size = g.hand_sizes[seat] = g.hand_sizes[seat] - 1
    card, found = signed(g.hands[seat, 0]), False
    for at in range(size):
        found |= g.face_of[card] == face
        following = signed(g.hands[seat, at + 1])
        g.hands[seat, at], card = following if found else card, card if found else following
    g.lengths[seat, g.color_of[face]] -= 1
    return card


@inner
def discard(g: Game, card: int) -> None:
    g.discard_pile[g.discard_size], g.top = card, g.face_of[card]
    g.discard_size += 1


@inner
def swap_seats(g: Game, one: int, other: int) -> None:
    """Exchange two seats' hands."""
    for at in range(max(g.hand_sizes[one], g.hand_sizes[other])):
        g.hands[one, at], g.hands[other, at] = g.hands[other, at], g.hands[one, at]
    for color in range(NO_COLOR + 1):
        g.lengths[one, color], g.lengths[other, color] = g.lengths[other, color], g.lengths[one, color]
    g.hand_sizes[one], g.hand_sizes[other] = g.hand_sizes[other], g.hand_sizes[one]


@inner
def put_under(g: Game, seat: int, pile: IntArray, size: int) -> int:
    """Put a seat's hand under a pile of that size, and give the new size."""
    count = g.hand_sizes[seat]
    for at in range(size - 1, -1, -1):
        pile[at + count] = pile[at]
    for at in range(count):
        pile[count - 1 - at] = g.hands[seat, at]
    empty_hand(g, seat)
    g.found_no_card, g.exposed = 0, NONE if g.exposed == seat else g.exposed
    return size + count


@inner
def turn_over(g: Game) -> None:
    """Turn every hand over, and each pile as a block. If that uncovers a wild, the seat on turn colors it."""
    for seat in range(g.seats):
        size = g.hand_sizes[seat]
        empty_hand(g, seat)
        for at in range(size):
            give(g, seat, signed(g.turned[g.hands[seat, at]]))
    for pile, size in ((g.draw_pile, g.draw_size), (g.discard_pile, g.discard_size)):
        for at in range((size + 1) // 2):
            pile[at], pile[size - 1 - at] = g.turned[pile[size - 1 - at]], g.turned[pile[at]]
    g.top = g.face_of[g.discard_pile[g.discard_size - 1]]
    g.color, g.first_color = g.color_of[g.top], NO_COLOR // 2 - g.first_color
    if g.color == NO_COLOR:
        ask_color(g, g.turn, 0)


@inner
def can_draw(g: Game, seat: int) -> bool:
    """Whether there is a card to draw, and `knock_out` leaves room for it."""
    return (g.draw_size > 0 or g.discard_size > 1) and g.hand_sizes[seat] < (g.knock_out_limit or CARDS)


@inlined
def take(g: Game, seat: int) -> int:
    """Draw one card, which `can_draw` has promised, and give its face."""
    if not g.draw_size:
        g.draw_size = copy_cards(g.draw_pile, g.discard_pile, g.discard_size - 1)
        g.discard_pile[0], g.discard_size = g.discard_pile[g.draw_size], 1
        shuffle(g, g.draw_size)
    g.draw_size -= 1
    card = signed(g.draw_pile[g.draw_size])
    give(g, seat, card)
    g.cards_drawn += 1
    g.found_no_card, g.grown, g.exposed = 0, g.grown | 1 << seat, NONE if g.exposed == seat else g.exposed
    return signed(g.face_of[card])


@inner
def draw(g: Game, seat: int, count: int, until_color: bool) -> None:
    """Draw `count` cards, and perhaps on until one has the color in force. What can't be drawn is forgiven."""
    while count and can_draw(g, seat):
        card = take(g, seat)
        count -= count > 1 or not until_color or g.color_of[card] == g.color


@inner
def pay(g: Game, seat: int) -> None:
    """Make a seat draw the pending penalty, which is then gone."""
    draw(g, seat, g.pending_draw, g.until_color[g.penalty_card] > 0)
    clear_penalty(g)
