"""The deal and the first flip."""

from __future__ import annotations

from unoengine.fast.jit import inner, whole
from unoengine.fast.layout import CHOOSE, FEATURES, NO_COLOR, NONE, PLAY, Game
from unoengine.fast.legality import is_wild, seat_after, skips_of
from unoengine.fast.luck import shuffle
from unoengine.fast.piles import discard, empty_hand, give, pay

_FEATURE_COUNT = len(FEATURES)


@inner
def deal(g: Game) -> None:
    """Start the round that `g.dealer` deals."""
    g.phase, g.direction, g.round_winner, g.challenge_color, g.cancelled = PLAY, 1, NONE, NO_COLOR, False
    g.pending_draw = g.dry = g.turn_count = g.points = g.cards_drawn = g.discard_size = 0
    for feature in range(_FEATURE_COUNT):
        g.uses[feature] = 0

    left, has_opener = g.deck_size - g.seats * g.hand_size, False
    while not has_opener:
        g.draw_size = g.deck_size
        for at in range(g.deck_size):
            g.draw_pile[at] = g.deck[at]
        shuffle(g)
        for at in range(left):
            if g.may_open[g.draw_pile[at]]:
                has_opener = True
                break

    for seat in range(g.seats):
        empty_hand(g, seat)
    seat = g.turn = seat_after(g, g.dealer)
    for at in range(g.deck_size - 1, left - 1, -1):
        give(g, seat, g.draw_pile[at])
        seat = seat_after(g, seat)

    g.draw_size = left
    while not g.may_open[g.draw_pile[left - 1]]:
        shuffle(g)
    g.draw_size -= 1
    discard(g, g.draw_pile[left - 1])
    g.color = g.color_of[g.top]
    if is_wild(g, g.top):
        g.phase = CHOOSE
        return
    if g.reverses[g.top]:
        g.direction = -1
        g.turn = g.dealer if g.dealer_opens_reverse else seat_after(g, g.dealer)
    if g.again[g.top]:
        g.turn = g.dealer
    _hit(g, whole(g.skips[g.top]))


@inner
def open_on_wild(g: Game, color: int) -> None:
    """The first seat names the color of an opening wild, which may then act as if that seat had played it."""
    g.phase, g.color, card = PLAY, color, g.top
    if g.opening_wild_acts and (g.draws[card] or g.reverses[card] or g.skips[card]):
        g.direction = -1 if g.reverses[card] else 1
        g.turn = g.turn if g.again[card] else seat_after(g, g.turn)
        _hit(g, skips_of(g, card))


@inner
def _hit(g: Game, skips: int) -> None:
    """Give the flipped card's skips and penalty, which can't be answered, to the seats from the one on turn."""
    for _ in range(skips):
        g.turn = seat_after(g, g.turn)
    if g.draws[g.top]:
        g.pending_draw, g.penalty_card = g.draws[g.top], g.top
        pay(g, g.turn, 0)
        g.turn = seat_after(g, g.turn)
