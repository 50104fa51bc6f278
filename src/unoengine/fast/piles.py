"""Moving cards between the piles and the hands."""

from __future__ import annotations

from unoengine.fast.jit import inner, whole
from unoengine.fast.layout import COLORS, NO_COLOR, Game
from unoengine.fast.luck import shuffle


@inner
def give(g: Game, seat: int, card: int) -> None:
    g.hands[seat, g.hand_sizes[seat]] = card
    g.hand_sizes[seat] += 1
    g.lengths[seat, g.color_of[card]] += 1


@inner
def empty_hand(g: Game, seat: int) -> None:
    g.hand_sizes[seat] = 0
    for color in range(COLORS + 1):
        g.lengths[seat, color] = 0


@inner
def remove(g: Game, seat: int, card: int) -> None:
    """Take the first copy of a card out of a hand, and keep the order of the rest."""
    size = g.hand_sizes[seat] = g.hand_sizes[seat] - 1
    g.lengths[seat, g.color_of[card]] -= 1
    found = False
    for at in range(size):
        found |= g.hands[seat, at] == card
        g.hands[seat, at] = g.hands[seat, at + found]


@inner
def discard(g: Game, card: int) -> None:
    g.top = g.discard_pile[g.discard_size] = card
    g.discard_size += 1


@inner
def swap_seats(g: Game, one: int, other: int) -> None:
    """Exchange two seats' hands."""
    for at in range(max(g.hand_sizes[one], g.hand_sizes[other])):
        g.hands[one, at], g.hands[other, at] = g.hands[other, at], g.hands[one, at]
    for color in range(COLORS + 1):
        g.lengths[one, color], g.lengths[other, color] = g.lengths[other, color], g.lengths[one, color]
    g.hand_sizes[one], g.hand_sizes[other] = g.hand_sizes[other], g.hand_sizes[one]


@inner
def can_draw(g: Game) -> bool:
    return g.draw_size > 0 or g.discard_size > 1


@inner
def take(g: Game, seat: int) -> int:
    """Draw one card, which `can_draw` has promised, and give it."""
    if not g.draw_size:
        g.draw_size = g.discard_size - 1
        for at in range(g.draw_size):
            g.draw_pile[at] = g.discard_pile[at]
        g.discard_pile[0], g.discard_size = g.top, 1
        shuffle(g)
    g.draw_size -= 1
    card = whole(g.draw_pile[g.draw_size])
    give(g, seat, card)
    g.cards_drawn += 1
    g.dry = 0
    return card


@inner
def pay(g: Game, seat: int, surcharge: int) -> None:
    """Make a seat draw the pending penalty and then any more cards. What can't be drawn is forgiven."""
    while g.pending_draw + surcharge and can_draw(g):
        card = take(g, seat)
        if not g.pending_draw:
            surcharge -= 1
        elif g.pending_draw > 1 or not g.until_color[g.penalty_card] or g.color_of[card] == g.color:
            g.pending_draw -= 1
    g.pending_draw, g.challenge_color = 0, NO_COLOR
