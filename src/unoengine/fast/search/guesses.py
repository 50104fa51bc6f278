"""The hidden cards in the kernel. `rows` are those of `Hunches`, and `owners` has each row's seat."""

from __future__ import annotations

from typing import Any

from unoengine.fast.jit import inner, whole
from unoengine.fast.layout import COLORS, DRAWN, NO_COLOR
from unoengine.fast.legality import is_wild
from unoengine.fast.luck import random, shuffle
from unoengine.fast.moves import DRAW, PLAY_CARD, parts
from unoengine.fast.piles import empty_hand, give
from unoengine.fast.search.layout import Search


@inner
def take_stock(g: Search, rows: Any, owners: Any) -> None:
    """Fill in what follows from the seat's own hand, the discards and the rows. The draw pile gets all other cards."""
    for at in range(g.hand_sizes[g.turn]):
        g.lengths[g.turn, g.color_of[g.hands[g.turn, at]]] += 1
        g.unseen[g.hands[g.turn, at]] -= 1
    for at in range(g.discard_size):
        g.unseen[g.discard_pile[at]] -= 1
    left = g.by_color
    for card in range(rows.shape[1]):
        left[g.color_of[card]] += g.unseen[card]
        for _ in range(g.unseen[card]):
            g.draw_pile[g.draw_size] = card
            g.draw_size += 1

    for color in range(COLORS):
        g.seen[color] = 1 - left[color] / max(g.deck_lengths[color], 1)
    for row in range(len(owners)):
        total = most = 0.0
        for card in range(rows.shape[1]):
            weight = rows[row, card] * g.unseen[card]
            total, most = total + weight, max(most, weight)
        g.sure[row] = 2 * most > total
        for color in range(COLORS):
            share = 0.0
            for card in range(rows.shape[1]):
                share += rows[row, card] * g.unseen[card] * (g.color_of[card] == color)
            # A row rules a color out as far as it gives it less than an even chance.
            even = total * left[color] / g.draw_size
            g.ruled_out[owners[row], color] += 1 - share / even if share < even else even == 0


@inner
def deal_unseen(g: Search, rows: Any, owners: Any) -> None:
    """Take back the other hands, and give each row's owner an unseen card, by the row's weights."""
    pile = g.draw_pile
    for seat in range(g.seats):
        if seat != g.turn:
            for at in range(g.hand_sizes[seat]):
                pile[g.draw_size] = g.hands[seat, at]
                g.draw_size += 1
            empty_hand(g, seat)
    # The sure rows go first, or a guess might take the very card that one of them is known to be.
    for sure in (True, False):
        for row in range(len(owners)):
            if g.sure[row] == sure:
                give(g, owners[row], _pick_out(g, rows[row]))
    shuffle(g)
    g.bluffed = g.challenge_color != NO_COLOR and g.lengths[g.penalty_from, g.challenge_color] > 0


@inner
def _pick_out(g: Search, weights: Any) -> int:
    pile, total = g.draw_pile, 0.0
    for at in range(g.draw_size):
        total += weights[pile[at]]
    at, left = 0, random(g, 0) * total - weights[pile[0]]
    while left >= 0 and at < g.draw_size - 1:
        at += 1
        left -= weights[pile[at]]
    g.draw_size -= 1
    card, pile[at] = whole(pile[at]), pile[g.draw_size]
    return card


@inner
def watch(g: Search, seat: int, move: int, color_before: int, phase_before: int) -> None:
    """Keep `g.ruled_out` up to date after a rival's move: a rough and quick stand-in for `Hunches`."""
    verb, card, _ = parts(move)
    size = g.hand_sizes[seat]
    if verb == PLAY_CARD:
        for color in range(COLORS):
            spent = phase_before != DRAWN and color != g.color_of[card]
            g.ruled_out[seat, color] = min(max(g.ruled_out[seat, color] - spent, 0.0), size)
        if is_wild(g, card):
            g.ruled_out[seat, color_before] = size
            g.ruled_out[seat, g.color] = 0
    elif verb == DRAW:
        g.ruled_out[seat, color_before] = size
