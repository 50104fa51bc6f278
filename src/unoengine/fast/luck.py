"""Shuffles and bots' chances. The rules and the bots don't know which of the two kinds of game they are playing."""

from collections.abc import Callable
from typing import Any

from numpy import int64, uint32, uint64

from unoengine.fast.hashes import as_text, sha512, sha_input, write_number, write_text
from unoengine.fast.jit import by_field, inlined, signed
from unoengine.fast.record import SHA_LANES, ExactGame, Game, QuickGame
from unoengine.fast.twister import next_random

_STEM = as_text(b"unoengine")


def _exact_shuffle(g: ExactGame, size: int) -> None:
    """The engine's shuffle, on a pile that is stored the other way up."""
    stem = write_number(g, write_number(g, write_text(g, _STEM, len(_STEM)), g.seed), g.shuffles)
    g.shuffles += 1
    pile, last, block = g.draw_pile, g.draw_size - 1, 0
    while size > 1:
        lanes = SHA_LANES if size > 32 else 1
        for lane in range(lanes):
            sha_input(g, lane, write_number(g, stem, block + lane))
        sha512(g)
        block += lanes
        for i in range(32 * lanes):
            word = g.sha_digest[i >> 5, i >> 2 & 7] >> uint64(48 - 16 * (i & 3)) & uint64(0xFFFF)
            pick = signed(uint32(uint32(word) % uint32(size)))
            if int64(word) - pick + size <= 1 << 16:
                size -= 1
                pile[last - size], pile[last - pick] = pile[last - pick], pile[last - size]
                if size == 1:
                    break


def _quick_random(g: QuickGame, seat: int) -> float:
    """SplitMix64, whose `noise` may start as any number."""
    z = g.noise = g.noise + uint64(0x9E3779B97F4A7C15)
    z = (z ^ z >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> uint64(27)) * uint64(0x94D049BB133111EB)
    return float(int64((z ^ z >> uint64(31)) >> uint64(11))) / 2.0**53


def _quick_shuffle(g: QuickGame, size: int) -> None:
    pile = g.draw_pile
    for at in range(g.draw_size - size, g.draw_size - 1):
        other = at + pick(g, 0, g.draw_size - at)
        pile[at], pile[other] = pile[other], pile[at]


random: Callable[[Any, int], float] = by_field("twisters", next_random, _quick_random)
"""The next number from a seat's generator. The seat after the last has the one that orders the asking."""

shuffle: Callable[[Any, int], None] = by_field("sha_words", _exact_shuffle, _quick_shuffle)
"""Shuffle that many cards at the top of the draw pile."""


@inlined
def pick(g: Game, seat: int, count: int) -> int:
    """A seat's even choice among `count` things."""
    return int(random(g, seat) * count)
