"""Trying each move on the same guessed deals, until one is clearly ahead or the work is spent."""

from __future__ import annotations

import math
from typing import Any

from unoengine.fast.jit import entry, inner, whole
from unoengine.fast.layout import COLORS, DRAWN, LOWEST_WINS, PLAY, ROUND_OVER
from unoengine.fast.legality import is_wild, list_playable
from unoengine.fast.moves import apply, play
from unoengine.fast.playout import copy_position, next_to_act
from unoengine.fast.random_player import without_a_card
from unoengine.fast.search.guesses import deal_unseen, take_stock, watch
from unoengine.fast.search.habits import weigh_moves
from unoengine.fast.search.layout import Search
from unoengine.fast.search.prospects import swing, worth
from unoengine.fast.smart_player import smart_move

# The habits are about as good a guide as this many deals, so a move's merit stands for its wins in those.
_HEAD_START = 100
# But they can be far wrong, so no move starts further behind than this, and each is tried on a few deals.
_WORST_START, _FIRST_DEALS = 6.0, 10
# A move drops out when it trails by this times the root of the deals, which is about one standard error.
_CLEAR_LEAD = 0.5
_LONGEST_PLAY_OUT = 1_000


@entry
def best_move(root: Search, g: Search, rows: Any, owners: Any, work: int) -> int:
    """The move for the seat on turn in `root`, whose other hands are dealt by `rows`. The play-outs are on `g`."""
    seat = root.turn
    take_stock(root, rows, owners)
    for color in range(COLORS):
        g.seen[color] = root.seen[color]
    deal_unseen(root, rows, owners)
    count, scale, deals = weigh_moves(root, seat), swing(root, seat), 0
    # Going out can lose a match in which the lowest score wins, and the habits know nothing of scores.
    may_lose = root.scoring == LOWEST_WINS and root.hand_sizes[seat] == 1
    worst = _best_merit(root, count) - (0.0 if may_lose else _WORST_START)
    for at in range(count):
        root.merits[at] = max(root.merits[at], worst)
    while work > 0 and count > 1:
        for at in range(count):
            work -= _play_out(g, root, root.moves[at])
            root.merits[at] += worth(g, seat) / scale
        deal_unseen(root, rows, owners)
        # Dealing a card takes about as long as a move.
        work -= len(owners)
        deals += 1
        if deals >= _FIRST_DEALS:
            count = _keep_leaders(root, count, _CLEAR_LEAD * math.sqrt(_HEAD_START + deals))
    _keep_leaders(root, count, 0.0)
    return root.moves[0]


@inner
def _best_merit(g: Search, count: int) -> float:
    best = -math.inf
    for at in range(count):
        best = max(best, g.merits[at])
    return best


@inner
def _keep_leaders(g: Search, count: int, margin: float) -> int:
    best, kept = _best_merit(g, count), 0
    for at in range(count):
        if g.merits[at] >= best - margin:
            g.moves[kept], g.merits[kept] = g.moves[at], g.merits[at]
            kept += 1
    return kept


@inner
def _play_out(g: Search, root: Search, move: int) -> int:
    """Make the move and finish the round, with the smart player in the other seats. Give the number of moves."""
    copy_position(g, root)
    g.noise = root.noise
    for seat in range(g.seats):
        for color in range(COLORS):
            g.ruled_out[seat, color] = root.ruled_out[seat, color]
    seat, steps = root.turn, 0
    while True:
        color, phase = g.color, g.phase
        apply(g, seat, move)
        steps += 1
        if g.phase == ROUND_OVER or steps == _LONGEST_PLAY_OUT:
            return steps
        if seat != root.turn:
            watch(g, seat, move, color, phase)
        seat = next_to_act(g)
        by_habit = seat == root.turn and seat == g.turn and (g.phase == PLAY or g.phase == DRAWN)
        move = _usual_move(g, seat) if by_habit else smart_move(g, seat)


@inner
def _usual_move(g: Search, seat: int) -> int:
    count = list_playable(g, seat)
    if not count:
        return without_a_card(g)
    if count == 1 and not is_wild(g, g.playable[0]) and not g.moving_hands:
        return play(whole(g.playable[0]), 0)
    _keep_leaders(g, weigh_moves(g, seat), 0.0)
    return g.moves[0]
