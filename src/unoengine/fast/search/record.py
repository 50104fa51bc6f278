"""What a search adds to the kernel's record of a game."""

import enum
from typing import Annotated, Any

import numpy as np

from unoengine.fast.guesses import Guess
from unoengine.fast.record import MOST_MOVES, NO_COLOR, SEATS, IntArray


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
