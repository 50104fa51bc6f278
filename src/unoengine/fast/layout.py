"""A game as the kernel holds it: one NumPy record of fixed size, which every function takes as `g`.

The classes here are never made. They name and type the record's fields, and `blank` lays one out from them. A card is
its index in the tables of `Rules`, a color is its index in `Color`, and both piles have their top card last.
"""

from __future__ import annotations

import functools
import typing
from typing import Annotated, Any, Protocol, TypeVar, cast

import numpy as np

from unoengine.model.cards import MAX_DECK_SIZE
from unoengine.model.ruleset import MAX_SEATS

CARDS = MAX_DECK_SIZE
SEATS = MAX_SEATS
COLORS = NO_COLOR = 4
NONE = -1
# How many Mersenne Twisters are seeded side by side. One game's must fit: one for each seat, and one more.
LANES = 64
SHA_LANES = 4

PLAY, DRAWN, PENALTY, CHOOSE, ROUND_OVER = range(5)
WINNER_TAKES, LOWEST_WINS, ROUNDS_WON = range(3)
FEATURES = ("answers", "twins", "long_draws", "no_idle_draw", "no_idle_pass", "moving_hands")
ANSWERS, TWINS, LONG_DRAWS, NO_IDLE_DRAW, NO_IDLE_PASS, MOVING_HANDS = range(len(FEATURES))


class Cells(Protocol):
    def __getitem__(self, index: Any) -> int: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...


class Rules:
    """What stays the same all through a match."""

    seats: int
    hand_size: int
    calls_uno: bool
    auto_pass: bool
    restricts: bool
    challenges: bool
    dealer_opens_reverse: bool
    opening_wild_acts: bool
    scoring: int
    target: int

    # A victim may answer with a card of the same kind; of another that draws as many or more; or that draws fewer.
    answers: bool
    higher_answers: bool
    lower_answers: bool
    # Whether another kind needn't fit the color in force, which cards answer at all, and the most in a stack, or 0.
    any_color_answers: bool
    wilds_answer: bool
    colors_answer: bool
    height_limit: int
    # The top card's twin may be played out of turn; and it undoes that card.
    twins: bool
    twins_cancel: bool
    # A draw goes on until a card fits, up to a limit unless that is 0.
    long_draws: bool
    draw_limit: int
    # A seat that can play without bluffing may not draw; may not pass.
    no_idle_draw: bool
    no_idle_pass: bool
    # One number swaps two hands, and another passes them all on.
    moving_hands: bool
    swap_number: int
    pass_number: int

    deck_size: int
    deck: Annotated[Cells, np.uint16, CARDS]
    deck_lengths: Annotated[Cells, np.int64, COLORS + 1]

    # By card. A wild has NO_COLOR, and only a number card has a number other than NONE.
    color_of: Annotated[Cells, np.uint8, CARDS]
    symbol_of: Annotated[Cells, np.uint16, CARDS]
    kind_of: Annotated[Cells, np.int16, CARDS]
    number_of: Annotated[Cells, np.int16, CARDS]
    points_of: Annotated[Cells, np.int32, CARDS]
    draws: Annotated[Cells, np.int16, CARDS]
    skips: Annotated[Cells, np.int16, CARDS]
    until_color: Annotated[Cells, np.uint8, CARDS]
    again: Annotated[Cells, np.uint8, CARDS]
    names_color: Annotated[Cells, np.uint8, CARDS]
    reverses: Annotated[Cells, np.uint8, CARDS]
    challengeable: Annotated[Cells, np.uint8, CARDS]
    may_open: Annotated[Cells, np.uint8, CARDS]


class Game(Rules):
    """A position, with the fields of `State` where it has them. Its bots always call UNO, so nobody is ever exposed."""

    phase: int
    turn: int
    direction: int
    dealer: int
    top: int
    color: int
    drawn_card: int
    pending_draw: int
    penalty_from: int
    penalty_card: int
    stack_height: int
    challenge_color: int
    # Whether the card that can be challenged would lose, and whether the top card cancelled its twin.
    bluffed: bool
    cancelled: bool
    # One bit for each seat whose draw has found no card since a card last moved.
    dry: int
    turn_count: int
    round_winner: int
    scores: Annotated[Cells, np.int64, SEATS]

    draw_size: int
    discard_size: int
    hand_sizes: Annotated[Cells, np.int64, SEATS]
    # How many cards of each color a seat holds, and last its wilds.
    lengths: Annotated[Cells, np.int64, SEATS, COLORS + 1]
    draw_pile: Annotated[Cells, np.uint16, CARDS]
    discard_pile: Annotated[Cells, np.uint16, CARDS]
    hands: Annotated[Cells, np.uint16, SEATS, CARDS]

    # The round's figures for a report, and where `list_playable` writes.
    points: int
    cards_drawn: int
    uses: Annotated[Cells, np.int64, len(FEATURES)]
    playable: Annotated[Cells, np.uint16, CARDS]


class QuickGame(Game):
    """A game whose luck comes from one cheap generator, for play-outs that needn't match Python's."""

    noise: Annotated[Any, np.uint64]


class ExactGame(Game):
    """A game of a simulation, whose shuffles and bots' chances are those that Python gets from the same seed."""

    seed: int
    shuffles: int
    # The hashes' input and working space.
    text: Annotated[Cells, np.uint8, 128]
    sha_words: Annotated[Any, np.uint64, 80, SHA_LANES]
    sha_a: Annotated[Any, np.uint64, 84, SHA_LANES]
    sha_e: Annotated[Any, np.uint64, 84, SHA_LANES]
    sha_digest: Annotated[Any, np.uint64, SHA_LANES, 8]
    blake_lengths: Annotated[Cells, np.int32, LANES]
    blake_words: Annotated[Any, np.uint32, 32, LANES]
    blake_state: Annotated[Any, np.uint32, 16, LANES]
    blake_digest: Annotated[Any, np.uint32, 8, LANES]
    # The generators of this game and the next few. Seat 0 has `first_lane`, and the order of asking follows the seats.
    first_lane: int
    lane_keys: Annotated[Any, np.uint32, 12, LANES]
    lane_places: Annotated[Cells, np.uint16, LANES]
    twisters: Annotated[Any, np.uint32, 624, LANES]


G = TypeVar("G", bound=Game)


def blank(layout: type[G]) -> G:
    """A record of zeros with that class's fields."""
    return cast("G", np.zeros(1, _dtype(cast("type", layout))).view(np.recarray)[0])


@functools.cache
def _dtype(layout: type) -> Any:
    fields = []
    for name, hint in typing.get_type_hints(layout, include_extras=True).items():
        dtype, *shape = getattr(hint, "__metadata__", [np.bool_ if hint is bool else np.int64])
        fields.append((name, dtype, tuple(shape)))
    return np.dtype(fields, align=True)
