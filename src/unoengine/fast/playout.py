"""What any loop over a round needs: who acts next, and a fresh copy of a position."""

from __future__ import annotations

from unoengine.fast.jit import inner
from unoengine.fast.layout import COLORS, Game
from unoengine.fast.legality import is_restricted, is_twin, twins_are_open
from unoengine.fast.luck import random


@inner
def next_to_act(g: Game, declining: int = 0) -> int:
    """The seat on turn, unless another can play a twin. Of several that can, chance picks one.

    `declining` has a bit for each seat that would let its chance go by.
    """
    if not twins_are_open(g):
        return g.turn
    first, able = g.turn, 0
    for seat in range(g.seats):
        if seat != g.turn and g.lengths[seat, g.color_of[g.top]]:
            for at in range(g.hand_sizes[seat]):
                if is_twin(g, g.hands[seat, at]) and not is_restricted(g, seat, g.hands[seat, at]):
                    able |= 1 << seat
    earliest = 1.0
    for seat in range(g.seats if able else 0):
        if able >> seat & 1:
            place = 0.0 if able == 1 << seat else random(g, g.seats)
            if place < earliest and not declining >> seat & 1:
                first, earliest = seat, place
    return first


@inner
def copy_position(g: Game, source: Game) -> None:
    """Give `g` the position of another record with the same rules. Its luck and its round's figures stay."""
    g.phase, g.turn, g.direction, g.dealer = source.phase, source.turn, source.direction, source.dealer
    g.top, g.color, g.drawn_card, g.cancelled = source.top, source.color, source.drawn_card, source.cancelled
    g.pending_draw, g.penalty_from, g.penalty_card = source.pending_draw, source.penalty_from, source.penalty_card
    g.challenge_color, g.bluffed, g.stack_height = source.challenge_color, source.bluffed, source.stack_height
    g.dry, g.turn_count, g.round_winner = source.dry, source.turn_count, source.round_winner
    g.draw_size, g.discard_size = source.draw_size, source.discard_size
    for at in range(g.draw_size):
        g.draw_pile[at] = source.draw_pile[at]
    for at in range(g.discard_size):
        g.discard_pile[at] = source.discard_pile[at]
    for seat in range(g.seats):
        g.scores[seat], g.hand_sizes[seat] = source.scores[seat], source.hand_sizes[seat]
        for at in range(g.hand_sizes[seat]):
            g.hands[seat, at] = source.hands[seat, at]
        for color in range(COLORS + 1):
            g.lengths[seat, color] = source.lengths[seat, color]
