"""A game as the kernel holds it: one NumPy record of fixed size, which every function takes as `g`.

The classes here are never made. They name and type the record's fields, and `blank` builds a record from them. A card
is its index in the tables of `Rules`, a color is its index in `ALL_COLORS`, and both piles have their top card last.
A set of seats, colors or house rules is a number with one bit for each.
"""

import enum
import functools
import typing
from typing import Annotated, Any, Protocol, TypeVar, cast

import numpy as np

from unoengine.model.cards import MAX_DECK_SIZE
from unoengine.model.ruleset import MAX_SEATS

CARDS = MAX_DECK_SIZE
SEATS = MAX_SEATS
# The colors of one side of the deck. The dark side's come next, and then the lack of one, which wilds have.
COLORS, NO_COLOR = 4, 8
NONE = -1
# Each card with each color, with and without the call; and the moves that aren't plays.
MOST_MOVES = CARDS * COLORS * 2 + SEATS
# How many Mersenne Twisters are seeded side by side. One game's must fit: one for each seat, and one more.
LANES = 64
SHA_LANES = 4
_CACHE_LINE = 64

PLAY, DRAWN, PENALTY, CHOOSE, ROUND_OVER = range(5)


class Word(enum.IntEnum):
    """The words that the options of a ruleset and of its house rules take."""

    RESTRICTED, CHALLENGE, FREE, PLAIN_WILD = range(4)
    OFFICIAL, APPLY_ALL, NUMBERS_ONLY, MATTEL_2001 = range(4, 8)
    WINNER_TAKES, LOWEST_WINS, ROUNDS_WON = range(8, 11)
    NEVER, UPWARD, ANY, EQUAL_OR_HIGHER, ALL, DRAW_TWO, DRAW_FOUR = range(11, 18)
    BOTH, SKIP, REVERSE, SEVEN, ZERO, WILD, ACTION, DRAW = range(18, 26)


class IntArray(Protocol):
    def __getitem__(self, index: Any) -> int: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...


class Position:
    """All of a position but its cards, with the names of `State` where it has them."""

    phase: int
    turn: int
    direction: int
    dealer: int
    top: int
    color: int
    # The first color of the side in force.
    first_color: int
    drawn_card: int
    pending_draw: int
    penalty_from: int
    penalty_card: int
    challenge_color: int
    # Whether the card that can be challenged would lose.
    bluffed: bool
    exposed: int
    turn_kept: bool
    turn_count: int

    # The seats in the round, their number, the seats in the match, and those whose draw last found no card.
    in_play: int
    in_play_count: int
    in_match: int
    found_no_card: int
    # Whether the move is over, who is next if not the next seat, and how many are skipped from there.
    move_ended: bool
    next_seat: int
    skips_due: int
    # The open prompt, if it has options: who answers, the house rule that asks, and whose move it interrupts.
    options: int
    asked: int
    asked_by: int
    mover: int

    # What house rules remember.
    stacking_height: int
    jump_in_cancelled: bool
    false_catch_caller: int

    # The first seat out, which may be known before the round ends. `counts` holds for the seats in `counted`.
    round_winner: int
    counted: int
    counts: Annotated[IntArray, np.int64, SEATS]
    scores: Annotated[IntArray, np.int64, SEATS]

    draw_size: int
    discard_size: int
    hand_sizes: Annotated[IntArray, np.int64, SEATS]
    # How many cards of each color a seat holds, and last its wilds.
    lengths: Annotated[IntArray, np.int32, SEATS, NO_COLOR + 1]


class Rules:
    """What stays the same all through a match: the ruleset, the deck and the bots."""

    seats: int
    hand_size: int
    draw_four: int
    first_flip: int
    uno_penalty: int
    auto_pass: bool
    scoring: int
    target: int

    # The house rules in force, and each option as `<rule>_<option>`. A limit of `None` is 0.
    house: int
    deflect_against: int
    deflect_any_color: bool
    deflect_cards: int
    draw_to_play_limit: int
    hand_limit_limit: int
    jump_in_cancels: bool
    knock_out_bonus: int
    knock_out_limit: int
    no_finish_on_cards: int
    open_hands_at_most: int
    seven_zero_cards: int
    stacking_cards: int
    stacking_limit: int
    stacking_mixed: int

    deck_size: int
    deck: Annotated[IntArray, np.uint16, CARDS]
    deck_lengths: Annotated[IntArray, np.int64, NO_COLOR + 1]

    # By card. The deck's different faces come first, and moves name only those. In a two-faced deck, the cards that
    # are dealt come after them: one for each face with each of its backs. `turned` is the same card the other way up.
    face_of: Annotated[IntArray, np.uint16, CARDS]
    turned: Annotated[IntArray, np.uint16, CARDS]
    color_of: Annotated[IntArray, np.uint8, CARDS]
    symbol_of: Annotated[IntArray, np.uint16, CARDS]
    kind_of: Annotated[IntArray, np.int16, CARDS]
    number_of: Annotated[IntArray, np.int16, CARDS]
    points_of: Annotated[IntArray, np.int32, CARDS]
    # The house rules in force that single the card out.
    rules_of: Annotated[IntArray, np.int32, CARDS]
    draws: Annotated[IntArray, np.int16, CARDS]
    skips: Annotated[IntArray, np.int16, CARDS]
    until_color: Annotated[IntArray, np.uint8, CARDS]
    again: Annotated[IntArray, np.uint8, CARDS]
    names_color: Annotated[IntArray, np.uint8, CARDS]
    reverses: Annotated[IntArray, np.uint8, CARDS]
    flips: Annotated[IntArray, np.uint8, CARDS]
    challengeable: Annotated[IntArray, np.uint8, CARDS]
    may_open: Annotated[IntArray, np.uint8, CARDS]

    # Each seat's place in the lineup; and by that place, the kind of bot and the options of `Smart`.
    bot_at: Annotated[IntArray, np.uint8, SEATS]
    bot_kind: Annotated[IntArray, np.uint8, SEATS]
    bot_bluff: Annotated[Any, np.float64, SEATS]
    bot_challenge: Annotated[Any, np.float64, SEATS]
    bot_forget: Annotated[Any, np.float64, SEATS]
    bot_hold_wilds: Annotated[IntArray, np.uint8, SEATS]


class Game(Rules, Position):
    """A match. Its record begins with the fields of `Position`, so that they can be copied at once."""

    draw_pile: Annotated[IntArray, np.uint16, CARDS]
    discard_pile: Annotated[IntArray, np.uint16, CARDS]
    hands: Annotated[IntArray, np.uint16, SEATS, CARDS]

    # For a report: the round's figures, the house rules that had a part in this action, and those that banned a move.
    points: int
    cards_drawn: int
    rules_used: int
    rules_banning: int
    # The seats whose hands may have grown since house rules last reacted.
    grown: int

    # Where the listing functions write, and the order in which seats are asked.
    playable: Annotated[IntArray, np.uint16, CARDS]
    moves: Annotated[IntArray, np.int32, MOST_MOVES]
    asking_order: Annotated[Any, np.float64, SEATS]


class QuickGame(Game):
    """A game whose luck comes from one cheap generator, for play-outs that needn't match Python's."""

    noise: Annotated[Any, np.uint64]


class SeededGame(Game):
    """A game whose shuffles are those that Python gets from the same seed, which must be below 10**18."""

    seed: int
    shuffles: int
    # The hashes' input and working space.
    text: Annotated[IntArray, np.uint8, 128]
    sha_words: Annotated[Any, np.uint64, 80 * SHA_LANES]
    sha_a: Annotated[Any, np.uint64, 84 * SHA_LANES]
    sha_e: Annotated[Any, np.uint64, 84 * SHA_LANES]
    sha_digest: Annotated[Any, np.uint64, SHA_LANES, 8]


class ExactGame(SeededGame):
    """A game of a simulation, whose bots' chances are Python's too."""

    blake_lengths: Annotated[IntArray, np.int32, LANES]
    blake_words: Annotated[Any, np.uint32, 32, LANES]
    blake_state: Annotated[Any, np.uint32, 16, LANES]
    blake_digest: Annotated[Any, np.uint32, 8, LANES]
    # The generators of this game and the next few. Seat 0 has `first_lane`, and the order of asking follows the seats.
    first_lane: int
    lane_keys: Annotated[Any, np.uint32, 12, LANES]
    lane_places: Annotated[IntArray, np.uint16, LANES]
    twisters: Annotated[Any, np.uint32, 624, LANES]


G = TypeVar("G", bound=Game)


def blank(kind: type[G]) -> G:
    """A record of zeros with that class's fields."""
    return cast("G", np.zeros(1, (np.record, dtype_of(cast("type", kind))))[0])


def copy_of(g: Any) -> Any:
    """A copy that starts on a cache line. Copying the bytes is many times quicker than a record's own `copy`."""
    room = np.empty(g.itemsize + _CACHE_LINE, np.uint8)
    own = room[-room.ctypes.data % _CACHE_LINE :][: g.itemsize]
    own[:] = g.base.view(np.uint8)
    return own.view(g.dtype)[0]


@functools.cache
def dtype_of(kind: type) -> Any:
    """The NumPy type of a record with that class's fields. Arrays start on a cache line, for vector instructions."""
    fields: Any = {}
    end = 0
    for name, hint in typing.get_type_hints(kind, include_extras=True).items():
        item, *shape = getattr(hint, "__metadata__", [np.bool_ if hint is bool else np.int64])
        field = np.dtype((item, tuple(shape)))
        start = end + -end % (_CACHE_LINE if shape else field.itemsize)
        fields[name], end = (field, start), start + field.itemsize
    return np.dtype(fields, align=True)
