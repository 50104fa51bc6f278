"""What the expert makes of a move at a glance. It plays by this in its play-outs, and starts each race from it."""

from __future__ import annotations

import numpy as np

from unoengine.fast.jit import inner, whole
from unoengine.fast.layout import CARDS, CHOOSE, COLORS, NO_COLOR, PENALTY
from unoengine.fast.legality import has_to_play, is_held_back, is_wild, list_playable, seat_after
from unoengine.fast.moves import CHALLENGE, choose, play
from unoengine.fast.random_player import without_a_card
from unoengine.fast.search.layout import Search
from unoengine.fast.smart_player import list_once_each

# A move's merit adds up its traits, each times a weight, and 1 is worth about one round won in a hundred. A weight has
# five terms: a constant, and one each for holding few number cards, a short next hand, a rival on one card, and holding
# a wild. They were fitted by policy gradient in rounds of the official game: for two seats against the smart and the
# random player, and for more against three smart players.
# fmt: off
_WEIGHTS = np.array([
    #  Two seats                  More seats
    [( -5, -18,  -4,   8,  -1), ( -3, -18,  -7,  -4,   0)],  # _DRAW: drawing or passing
    [(  1, -13,  -6,   0,   1), (  1, -17,  -6,  -4,   1)],  # _SPARE_WILD: and only wilds fit
    [(-12,  -1,   3,  11,  -8), (-13,   1,   3,   4,  -9)],  # _WILD
    [( -5,   3,   2,   3,  -5), ( -5,   6,   2,  -2,  -5)],  # _LAST_WILD
    [( -3, -11,  20,  13,  -3), ( -3,   0,   7,   4,  -3)],  # _WILD_DRAWS
    [( -5,   6,  -5,  -2,  -2), ( -1,   0,  -4,  -5,  -1)],  # _STOP: a colored card that stops a seat
    [( -2,  -1,  11,   4,   0), ( -2,   3,   6,   3,   0)],  # _DRAWS: and makes it draw
    [( -2,  15,   0,  -8,   6), (  5,  18,   2,  -1,  -5)],  # _LENGTH: of the color left in force
    [( -3,   5,   3,  -2,   7), ( -3,  13,   1,   3,   7)],  # _FOLLOWED: by any card of that color
    [( 15, -18,  18,  11,  -7), ( -1,  -8,  18,   3,   3)],  # _LACKED: by the seat that plays next
    [( 18,  -5,  30,  14, -17), ( 19,   3,  21,  17, -11)],  # _SEEN: the share of that color
    [(  0,   4,   9,   9,   3), ( -1,   5,   7,   3,   2)],  # _STOP_FOLLOWED: by any card that fits
    [( -7, -10,   3,   3,   2), (  0,  -4,  -2,   1,   0)],  # _STOP_PAIRED: with one of its symbol
    [( -1,  -5,  -2,   2,   1), (  0,   3,  -1,   0,   0)],  # _PAIRED: the same, of another card
    [( -4,  -2,   4,  -4,   1), (  0,  -2,  -1,   0,  -1)],  # _STOP_LEFT: in that color
    [( 17,  14,  12,   1,  13), (  5,   1,   6,   5,  -1)],  # _AIM: two: runs out; more: longer hand next
], float)
# fmt: on
_DRAW, _SPARE_WILD, _WILD, _LAST_WILD, _WILD_DRAWS, _STOP, _DRAWS, _LENGTH = range(8)
_FOLLOWED, _LACKED, _SEEN, _STOP_FOLLOWED, _STOP_PAIRED, _PAIRED, _STOP_LEFT, _AIM = range(8, 16)
_TRAITS = len(_WEIGHTS)
# These two can't arise in the official game, so they weren't fitted.
_BLUFF, _CARD_SWAPPED_AWAY = -5.0, 3.0


@inner
def weigh_moves(g: Search, seat: int) -> int:
    """Put the moves of the seat on turn in `g.moves`, and their merits in `g.merits`. Give their count."""
    count = 0
    if g.phase == CHOOSE:
        for option in range(COLORS if g.color == NO_COLOR else g.seats):
            if g.color == NO_COLOR:
                count = _add(g, count, choose(option), 1.0 * g.lengths[seat, option])
            elif option != seat:
                count = _add(g, count, choose(option), -_CARD_SWAPPED_AWAY * g.hand_sizes[option])
        return count

    wild_draws, shortest_rival = _size_up(g, seat)
    playable, only_wilds = list_once_each(g, seat, list_playable(g, seat)), True
    for at in range(playable):
        card = whole(g.playable[at])
        only_wilds &= is_wild(g, card)
        first = 0 if g.names_color[card] else g.color if is_wild(g, card) else whole(g.color_of[card])
        for color in range(first, COLORS if g.names_color[card] else first + 1):
            merit = _merit(g, seat, card, color, wild_draws) + _swap_merit(g, seat, card, shortest_rival)
            count = _add(g, count, play(card, color), merit)
    if not has_to_play(g, playable):
        w = g.weights
        merit = w[_DRAW] + w[_SPARE_WILD] * only_wilds + w[_LACKED] * _lack(g, seat_after(g, seat), g.color)
        count = _add(g, count, without_a_card(g), merit - _CARD_SWAPPED_AWAY * g.pending_draw)
        if g.phase == PENALTY and g.challenge_color != NO_COLOR:
            count = _add(g, count, CHALLENGE, g.merits[count - 1] + _BLUFF)
    return count


@inner
def _add(g: Search, count: int, move: int, merit: float) -> int:
    g.moves[count], g.merits[count] = move, merit
    return count + 1


@inner
def _size_up(g: Search, seat: int) -> tuple[int, int]:
    """Set `g.stoppers` and `g.weights`. Give the seat's wilds that draw, and the size of the shortest other hand."""
    for color in range(COLORS + 1):
        g.stoppers[color] = 0
    wilds, wild_draws, shortest_rival = g.lengths[seat, NO_COLOR], 0, CARDS
    plain = g.hand_sizes[seat] - wilds
    for at in range(g.hand_sizes[seat]):
        card = g.hands[seat, at]
        g.stoppers[g.color_of[card]] += g.stops[card]
        plain -= g.stops[card]
        wild_draws += is_wild(g, card) & (g.draws[card] > 0)
    for other in range(g.seats):
        if other != seat:
            shortest_rival = min(shortest_rival, g.hand_sizes[other])
    few, short = 1 / (1 + plain), 1 / g.hand_sizes[seat_after(g, seat)]
    for trait in range(_TRAITS):
        w = _WEIGHTS[trait, 0 if g.seats == 2 else 1]
        g.weights[trait] = w[0] + w[1] * few + w[2] * short + w[3] * (shortest_rival == 1) + w[4] * (wilds > 0)
    return wild_draws, shortest_rival


@inner
def _merit(g: Search, seat: int, card: int, color: int, wild_draws: int) -> float:
    """The merit of playing a card that leaves `color` in force."""
    w, wild, draws, stop = g.weights, is_wild(g, card), g.draws[card] > 0, g.stops[card] > 0
    # What the hand will hold afterward.
    length, stoppers = g.lengths[seat, color] - (not wild), g.stoppers[color] - stop
    wilds = g.lengths[seat, NO_COLOR] - wild
    twins = 0
    for at in range(0 if wild else g.hand_sizes[seat]):
        twins += g.symbol_of[g.hands[seat, at]] == g.symbol_of[card]
    paired = twins > 1

    merit = w[_LENGTH] * length / (length + 3) + w[_FOLLOWED] * (length > 0) + w[_SEEN] * g.seen[color]
    merit += w[_STOP_LEFT] * (stoppers > 0)
    if wild:
        merit += w[_WILD] + w[_LAST_WILD] * (wilds == 0) + w[_WILD_DRAWS] * draws
        merit += _BLUFF * (g.challenges and is_held_back(g, seat, card))
    else:
        merit += w[_STOP] + w[_DRAWS] * draws + w[_STOP_PAIRED] * paired if stop else w[_PAIRED] * paired
    merit += w[_STOP_FOLLOWED] * ((stop or draws) and (length > 0 or paired or wilds > 0))

    faced = following = seat_after(g, seat)
    if g.seats == 2:
        needing_a_turn = length - stoppers + wilds - (wild_draws - (wild and draws))
        runs_out = (stop or draws) and length + wilds == g.hand_sizes[seat] - 1 and needing_a_turn <= 1
        merit += w[_AIM] * runs_out
    elif stop or draws or g.reverses[card]:
        faced = (seat - g.direction) % g.seats if g.reverses[card] else seat_after(g, following)
        merit += w[_AIM] * (1 / g.hand_sizes[following] - 1 / g.hand_sizes[faced])
    merit += w[_LACKED] * _lack(g, faced, color)
    return float(merit + 1_000 * (g.hand_sizes[seat] == 1))


@inner
def _swap_merit(g: Search, seat: int, card: int, shortest_rival: int) -> float:
    if not g.moving_hands or (g.number_of[card] != g.swap_number and g.number_of[card] != g.pass_number):
        return 0.0
    gets = shortest_rival if g.number_of[card] == g.swap_number else g.hand_sizes[(seat - g.direction) % g.seats]
    return _CARD_SWAPPED_AWAY * (g.hand_sizes[seat] - 1 - gets)


@inner
def _lack(g: Search, seat: int, color: int) -> float:
    """From near 0 to 1, how surely a seat holds nothing of a color."""
    return float(1 / (1 + max(g.hand_sizes[seat] - g.ruled_out[seat, color], 0.0)))
