"""What any loop over a round needs: bots in their seats, who acts next, and a fresh copy of a position."""

from collections.abc import Mapping, Sequence
from typing import Any

from unoengine.fast.jit import copy_bytes, inner
from unoengine.fast.legality import out_of_turn_seats
from unoengine.fast.luck import random
from unoengine.fast.piles import copy_cards
from unoengine.fast.random_player import easy_move, random_move
from unoengine.fast.record import NONE, Game, Position, dtype_of
from unoengine.fast.smart_player import smart_move

Bots = Sequence[Mapping[str, Any]]
BOT_KINDS = ("random", "easy", "smart")
RANDOM, EASY, SMART = range(len(BOT_KINDS))
POSITION_BYTES = dtype_of(Position).itemsize


def seat_bots(g: Game, bots: Bots) -> None:
    """Give each seat its bot, as `bots.lineup.for_kernel` describes it."""
    for place, bot in enumerate(bots):
        g.bot_kind[place] = BOT_KINDS.index(bot["kind"])
        for option in bot.keys() - {"kind"}:
            getattr(g, f"bot_{option}")[place] = NONE if bot[option] is None else bot[option]


@inner
def bot_move(g: Game, seat: int) -> int:
    """What the seat's bot does. Out of turn that may be NONE."""
    kind = g.bot_kind[g.bot_at[seat]]
    return smart_move(g, seat) if kind == SMART else easy_move(g, seat) if kind == EASY else random_move(g, seat, True)


@inner
def line_up(g: Game) -> int:
    """The seats that have a move out of turn. If there are several, chance gives each its place in the asking."""
    is_quiet = not g.house and g.exposed == NONE
    waiting = 0 if is_quiet else out_of_turn_seats(g)
    for seat in range(g.seats if waiting & waiting - 1 else 0):
        if waiting >> seat & 1:
            g.asking_order[seat] = random(g, g.seats)
    return waiting


@inner
def first_in_line(g: Game, waiting: int) -> int:
    """The one of those seats that is asked first; with none left, the seat on turn."""
    first = g.turn
    for seat in range(g.seats if waiting else 0):
        if waiting >> seat & 1 and (first == g.turn or g.asking_order[seat] < g.asking_order[first]):
            first = seat
    return first


@inner
def next_move(g: Game) -> tuple[int, int]:
    """The next seat to act, and its bot's move. Those that can act out of turn are asked first."""
    waiting = line_up(g)
    while True:
        seat = first_in_line(g, waiting)
        move = bot_move(g, seat)
        if move != NONE:
            return seat, move
        waiting &= ~(1 << seat)


@inner
def copy_position(g: Game, source: Game) -> None:
    """Give `g` the position of another record with the same rules. Its luck and its round's figures stay."""
    copy_bytes(g, source, POSITION_BYTES)
    copy_cards(g.draw_pile, source.draw_pile, g.draw_size)
    copy_cards(g.discard_pile, source.discard_pile, g.discard_size)
    for seat in range(g.seats):
        copy_cards(g.hands[seat], source.hands[seat], g.hand_sizes[seat])
