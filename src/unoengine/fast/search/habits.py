"""What the expert makes of a move at a glance. It plays by this in its play-outs, and starts each race from it.

A move's merit adds up its traits, each times a weight, and 1 is worth about one round won in a hundred. The weights
are in `habits.json`, which `tests/tools/fit_habits.py` writes.
"""

import enum
import math
from typing import Annotated, Any

import numpy as np

from unoengine.fast import house, legality
from unoengine.fast.guesses import Guess
from unoengine.fast.jit import inner, signed
from unoengine.fast.legality import DRAW, PLAY_CARD, WITH_CALL, parts
from unoengine.fast.piles import is_wild
from unoengine.fast.record import COLORS, DRAWN, MOST_MOVES, NO_COLOR, NONE, PENALTY, SEATS, IntArray
from unoengine.fast.seats import seat_after, seat_toward
from unoengine.fast.smart_player import sheds, shortest_hand, stops


class Trait(enum.IntEnum):
    """What the habits notice about a move. A stop is a colored card that keeps the next seat from playing."""

    DRAW = 0  # It draws or passes.
    SPARE_WILD = enum.auto()  # And only wilds fit.
    ACCEPT = enum.auto()  # It accepts a penalty: the root of its size.
    WILD = enum.auto()
    LAST_WILD = enum.auto()
    WILD_DRAWS = enum.auto()  # A wild that makes a seat draw.
    BLANK_WILD = enum.auto()  # A wild that names no color.
    BLUFF = enum.auto()
    STOP = enum.auto()
    STOP_DRAWS = enum.auto()  # A stop that makes a seat draw.
    PENALTY = enum.auto()  # How many cards it adds to a penalty, in fours.
    LENGTH = enum.auto()  # How many cards are kept of the color left in force.
    FOLLOWED = enum.auto()  # Whether any is.
    LACKED = enum.auto()  # How surely the seat that plays next lacks that color.
    SEEN = enum.auto()  # The share of that color that is out of the other hands.
    STOP_FOLLOWED = enum.auto()  # A stop, after which another card fits.
    STOP_PAIRED = enum.auto()  # A stop whose symbol is held twice.
    PAIRED = enum.auto()  # Any other card whose symbol is.
    STOP_LEFT = enum.auto()  # A stop is kept in that color.
    AIM = enum.auto()  # With two seats, it starts a run that goes out. With more, a longer hand plays next.
    SHEDS = enum.auto()  # The further cards that it gets rid of, as a share of the hand.
    SHEDS_LATER = enum.auto()  # It is a card that can do that.
    FLIP = enum.auto()
    FLIP_WILDS = enum.auto()  # The wilds that a Flip would give the rivals, by the backs of their cards.


TRAITS = len(Trait)
# A trait's weight has a constant term, and one each for holding few plain cards, a short next hand, a rival on one
# card, holding a wild, and holding many cards.
TERMS = 6
_GOING_OUT = 1_000.0


class Search(Guess):
    """A game, what the searching seat knows of it, and room for the moves that it weighs."""

    # The terms of each trait's weight, for two seats in play and for more.
    habits: Annotated[Any, np.float64, 2, TRAITS, TERMS]
    # The share of each color that the seat had seen when the search began.
    seen: Annotated[Any, np.float64, NO_COLOR + 1]
    # How many cards of each hand seem not to be of each color.
    ruled_out: Annotated[Any, np.float64, SEATS, NO_COLOR + 1]
    # What a round usually adds to a score.
    stake: Annotated[Any, np.float64]

    # Of the position being weighed: its terms, the weights that they give, and the hand's stops by color.
    terms: Annotated[Any, np.float64, TERMS]
    weights: Annotated[Any, np.float64, TRAITS]
    stoppers: Annotated[IntArray, np.int64, NO_COLOR + 1]
    only_wilds_fit: bool
    # The traits of the last move weighed; and for each of `moves`, its merit and its payoff on the last deal.
    traits: Annotated[Any, np.float64, TRAITS]
    merits: Annotated[Any, np.float64, MOST_MOVES]
    payoffs: Annotated[Any, np.float64, MOST_MOVES]


@inner
def list_choices(g: Search, seat: int) -> int:
    """Put in `g.moves` the plays of the seat on turn, none without its call, and its plain move. Give their number."""
    playable, count = legality.list_playable(g, seat), 0
    plain, g.only_wilds_fit = legality.plain_move(g, seat, playable), True
    for at in range(legality.list_plays(g, seat, playable)):
        move = g.moves[count] = signed(g.moves[at])
        g.only_wilds_fit &= is_wild(g, parts(move)[1])
        count += move & WITH_CALL > 0 or not legality.may_call(g, seat, parts(move)[1])
    g.moves[count] = plain
    return count + (plain != NONE)


@inner
def size_up(g: Search, seat: int) -> None:
    """Work out what `merit` needs to know of the position."""
    g.stoppers[:] = 0
    size, wilds = g.hand_sizes[seat], g.lengths[seat, NO_COLOR]
    plain = size - wilds
    for at in range(size):
        card = signed(g.hands[seat, at])
        # A wild that draws is counted among the wilds' stoppers.
        g.stoppers[g.color_of[card]] += _stops(g, card) or g.draws[card] > 0
        plain -= _stops(g, card)
    on_one_card = shortest_hand(g, house.team_of(g, seat)) == 1
    g.terms[0], g.terms[1], g.terms[2] = 1, 1 / (1 + plain), 1 / g.hand_sizes[seat_after(g, seat)]
    g.terms[3], g.terms[4], g.terms[5] = on_one_card, wilds > 0, min(size, 25) / 25
    for trait in range(TRAITS):
        weight = 0.0
        for term in range(TERMS):
            weight += g.habits[signed(g.in_play_count > 2), trait, term] * g.terms[term]
        g.weights[trait] = weight


@inner
def merit(g: Search, seat: int, move: int) -> float:
    """The merit of one of `list_choices`, whose traits it leaves in `g.traits`."""
    verb, card, color = parts(move)
    g.traits[:] = 0
    if verb == PLAY_CARD:
        _note_play(g, seat, card, color)
    elif g.phase == PENALTY:
        g.traits[Trait.ACCEPT] = math.sqrt(g.pending_draw)
    else:
        g.traits[Trait.DRAW], g.traits[Trait.SPARE_WILD] = 1, g.only_wilds_fit
        g.traits[Trait.LACKED] = _lack(g, seat_after(g, seat), g.color)
    total = _GOING_OUT if verb == PLAY_CARD and not legality.left_after(g, seat, card) else 0.0
    for trait in range(TRAITS):
        total += g.traits[trait] * g.weights[trait]
    return total


@inner
def _note_play(g: Search, seat: int, card: int, color: int) -> None:
    t, size = g.traits, g.hand_sizes[seat]
    wild, draws, stop = is_wild(g, card), g.draws[card] > 0, _stops(g, card)
    # What the hand will hold afterward.
    length = 0 if g.rules_of[card] & house.DISCARD_ALL else g.lengths[seat, color] - (not wild)
    stoppers, wilds = g.stoppers[color] - stop, g.lengths[seat, NO_COLOR] - wild
    copies = 0
    for at in range(0 if wild else size):
        copies += g.symbol_of[g.hands[seat, at]] == g.symbol_of[card]

    t[Trait.WILD], t[Trait.LAST_WILD], t[Trait.WILD_DRAWS] = wild, wild and not wilds, wild and draws
    t[Trait.BLANK_WILD], t[Trait.BLUFF] = wild and not g.names_color[card], legality.is_bluff(g, seat, card)
    t[Trait.STOP], t[Trait.STOP_DRAWS], t[Trait.PENALTY] = stop, stop and draws, min(g.draws[card], 12) / 4
    t[Trait.STOP_PAIRED], t[Trait.PAIRED] = stop and copies > 1, not stop and copies > 1
    t[Trait.SHEDS] = max(sheds(g, seat, card) / size, -2.0)
    t[Trait.SHEDS_LATER] = g.rules_of[card] & (house.ASKS_FOR_A_SEAT | house.DISCARD_ALL) > 0
    if g.flips[card]:
        t[Trait.FLIP], t[Trait.FLIP_WILDS] = 1, _wilds_on_backs(g, seat)
        return
    t[Trait.LENGTH], t[Trait.FOLLOWED], t[Trait.SEEN] = length / (length + 3), length > 0, g.seen[color]
    t[Trait.STOP_LEFT], t[Trait.STOP_FOLLOWED] = stoppers > 0, (stop or draws) and length + wilds + (copies > 1) > 0

    faced = following = seat_after(g, seat)
    if g.in_play_count == 2:
        needing_a_turn = length - stoppers + wilds - (g.stoppers[NO_COLOR] - (wild and draws))
        t[Trait.AIM] = (stop or draws) and length + wilds == size - 1 and needing_a_turn <= 1
    elif stop or draws or g.reverses[card]:
        faced = seat_toward(g, seat, -g.direction) if g.reverses[card] else seat_after(g, following)
        t[Trait.AIM] = 1 / g.hand_sizes[following] - 1 / g.hand_sizes[faced]
    t[Trait.LACKED] = _lack(g, faced, color)


@inner
def _stops(g: Search, card: int) -> bool:
    return stops(g, card) or (g.in_play_count == 2 and g.reverses[card] > 0 and not is_wild(g, card))


@inner
def _wilds_on_backs(g: Search, seat: int) -> float:
    """For each rival, on average."""
    wilds, rivals = 0, g.in_play & ~house.team_of(g, seat)
    for other in range(g.seats):
        for at in range(g.hand_sizes[other] if rivals >> other & 1 else 0):
            wilds += is_wild(g, signed(g.turned[g.hands[other, at]]))
    return wilds / (g.in_play_count - 1)


@inner
def _lack(g: Search, seat: int, color: int) -> float:
    """From near 0 to 1, how surely a seat holds nothing of a color."""
    return float(1 / (1 + max(g.hand_sizes[seat] - g.ruled_out[seat, color], 0.0)))


@inner
def watch(g: Search, seat: int, move: int, color_before: int, phase_before: int) -> None:
    """Keep `g.ruled_out` up to date after a move: a rough and quick stand-in for `LikelyHands`."""
    verb, card, _ = parts(move)
    size, moves_hands = g.hand_sizes[seat], house.ASKS_FOR_A_SEAT | house.SHUFFLE_HANDS
    if verb == PLAY_CARD and (g.flips[card] or g.rules_of[card] & moves_hands):
        g.ruled_out[: g.seats, :NO_COLOR] = 0
    elif verb == PLAY_CARD:
        for color in range(g.first_color, g.first_color + COLORS):
            spent = phase_before != DRAWN and color != g.color_of[card]
            g.ruled_out[seat, color] = min(max(g.ruled_out[seat, color] - spent, 0.0), size)
        if is_wild(g, card):
            g.ruled_out[seat, color_before] = size
            g.ruled_out[seat, g.color] = 0
    elif verb == DRAW:
        g.ruled_out[seat, color_before] = size
