"""Trying each move on the same guessed deals, until one is clearly ahead or the work is spent."""

from __future__ import annotations

import math
from typing import Annotated, Any

import numpy as np

from unoengine.fast.jit import entry, inner, whole
from unoengine.fast.layout import (
    CARDS,
    CHOOSE,
    COLORS,
    NO_COLOR,
    PENALTY,
    ROUND_OVER,
    Cells,
    QuickGame,
)
from unoengine.fast.legality import has_to_play, is_wild, list_playable
from unoengine.fast.luck import random, shuffle
from unoengine.fast.moves import CHALLENGE, apply, choose, play
from unoengine.fast.piles import give
from unoengine.fast.playout import copy_position, next_to_act
from unoengine.fast.random_player import without_a_card
from unoengine.fast.smart_player import list_once_each, smart_move

_HEAD_START = 8.0
_CLEAR_LEAD = 1.2
_LONGEST_PLAY_OUT = 1_000


class Search(QuickGame):
    """A game, with room for the moves that are weighed in it."""

    moves: Annotated[Cells, np.int32, CARDS * COLORS + 2]
    merits: Annotated[Any, np.float64, CARDS * COLORS + 2]


@entry
def best_move(root: Search, g: Search, rows: Any, owners: Any, work: int) -> int:
    """The move for the seat on turn in `root`, whose other hands are to be dealt by `rows`. `g` is played on."""
    seat = root.turn
    count = _list_moves(root, seat)
    usual = smart_move(root, seat)
    for at in range(count):
        root.merits[at] = _HEAD_START * (root.moves[at] == usual)
    deals = 0
    while count > 1 and work > 0:
        deals += 1
        for at in range(count):
            noise = g.noise
            copy_position(g, root)
            _deal(g, rows, owners)
            work -= _play_out(g, seat, root.moves[at])
            root.merits[at] += g.round_winner == seat
            g.noise = noise
        random(g, 0)
        g.noise = g.noise * np.uint64(6364136223846793005)
        count = _keep_leaders(root, count, _CLEAR_LEAD * math.sqrt(deals + 100))
    _keep_leaders(root, count, 0.0)
    return root.moves[0]


@inner
def _list_moves(g: Search, seat: int) -> int:
    count = 0
    if g.phase == CHOOSE:
        for option in range(COLORS if g.color == NO_COLOR else g.seats):
            g.moves[count] = choose(option)
            count += g.color == NO_COLOR or option != seat
        return count
    playable = list_once_each(g, seat, list_playable(g, seat))
    for at in range(playable):
        card = whole(g.playable[at])
        for color in range(COLORS if is_wild(g, card) else 1):
            g.moves[count] = play(card, color)
            count += 1
    if not has_to_play(g, playable):
        g.moves[count] = without_a_card(g)
        count += 1
    g.moves[count] = CHALLENGE
    return count + (g.phase == PENALTY and g.challenge_color != NO_COLOR)


@inner
def _keep_leaders(root: Search, count: int, margin: float) -> int:
    best, kept = -math.inf, 0
    for at in range(count):
        best = max(best, root.merits[at])
    for at in range(count):
        if root.merits[at] >= best - margin:
            root.moves[kept], root.merits[kept] = root.moves[at], root.merits[at]
            kept += 1
    return kept


@inner
def _deal(g: Search, rows: Any, owners: Any) -> None:
    pile = g.draw_pile
    for row in range(len(owners)):
        total = 0.0
        for at in range(g.draw_size):
            total += rows[row, pile[at]]
        at, left = 0, random(g, 0) * total - rows[row, pile[0]]
        while left >= 0 and at < g.draw_size - 1:
            at += 1
            left -= rows[row, pile[at]]
        give(g, owners[row], whole(pile[at]))
        g.draw_size -= 1
        pile[at] = pile[g.draw_size]
    shuffle(g)
    g.bluffed = g.challenge_color != NO_COLOR and g.lengths[g.penalty_from, g.challenge_color] > 0


@inner
def _play_out(g: Search, me: int, move: int) -> int:
    seat, steps = me, 0
    while True:
        apply(g, seat, move)
        steps += 1
        if g.phase == ROUND_OVER or steps == _LONGEST_PLAY_OUT:
            return steps
        seat = next_to_act(g)
        move = smart_move(g, seat)
