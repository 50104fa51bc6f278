"""`random.Random`, many at a time.

Seeding one is a chain of 1,247 steps that each wait for the last, and costs more than a round. So generators lie side
by side in lanes, where vector instructions seed them together, and each word is twisted only when it is wanted.
"""

import itertools

import numpy as np
from numpy import uint32

from unoengine.fast.hashes import blake_number
from unoengine.fast.jit import inlined, inner, signed
from unoengine.fast.record import LANES, ExactGame

_SIZE, _REACH = 624, 397
# A key has 1 to 4 words, so going round it repeats after this many steps whatever its length.
_KEY_PERIOD = 12
_BEFORE_THE_KEY = np.array(
    [*itertools.accumulate(range(1, _SIZE), lambda x, i: (1812433253 * (x ^ x >> 30) + i) % 2**32, initial=19650218)],
    uint32,
)


@inner
def _set_key(g: ExactGame, lane: int) -> None:
    """Split the seed into words from the low end, without leading zeros, as `Random` does."""
    last = 3
    while last and not g.blake_digest[3 - last, lane]:
        last -= 1
    word = 0
    for step in range(_KEY_PERIOD):
        g.lane_keys[step, lane] = (blake_number(g, lane, 12 - 4 * word, 4) + word) & 0xFFFFFFFF
        word = word + 1 if word < last else 0


@inner
def seed_lanes(g: ExactGame) -> None:
    """Seed each lane with the 16 bytes of its BLAKE2s digest."""
    words, keys = g.twisters, g.lane_keys
    for lane in range(LANES):
        _set_key(g, lane)
        words[0, lane] = _BEFORE_THE_KEY[0]
    for i in range(1, _SIZE):
        start, step = _BEFORE_THE_KEY[i], (i - 1) % _KEY_PERIOD
        for lane in range(LANES):
            words[i, lane] = uint32((start ^ _spread(words[i - 1, lane], 1664525)) + keys[step, lane])
    for lane in range(LANES):
        key = keys[(_SIZE - 1) % _KEY_PERIOD, lane]
        words[1, lane] = uint32((words[1, lane] ^ _spread(words[_SIZE - 1, lane], 1664525)) + key)
    for i in range(2, _SIZE):
        for lane in range(LANES):
            words[i, lane] = uint32((words[i, lane] ^ _spread(words[i - 1, lane], 1566083941)) - uint32(i))
    for lane in range(LANES):
        words[1, lane] = uint32((words[1, lane] ^ _spread(words[_SIZE - 1, lane], 1566083941)) - uint32(1))
        words[0, lane] = 0x80000000
        g.lane_places[lane] = 0


@inner
def _spread(word: uint32, factor: int) -> uint32:
    return uint32((word ^ word >> uint32(30)) * uint32(factor))


@inlined
def _next_word(g: ExactGame, lane: int) -> int:
    words, i = g.twisters, signed(g.lane_places[lane])
    following = i + 1 if i + 1 < _SIZE else 0
    far = i + _REACH if i + _REACH < _SIZE else i + _REACH - _SIZE
    y = signed(words[i, lane]) & 0x80000000 | signed(words[following, lane]) & 0x7FFFFFFF
    y = signed(words[far, lane]) ^ y >> 1 ^ (y & 1) * 0x9908B0DF
    words[i, lane], g.lane_places[lane] = y, following
    y ^= y >> 11
    y ^= y << 7 & 0x9D2C5680
    y ^= y << 15 & 0xEFC60000
    return y ^ y >> 18


def next_random(g: ExactGame, seat: int) -> float:
    """The `random()` of a seat's generator in this game."""
    lane = g.first_lane + seat
    high = _next_word(g, lane) >> 5
    return (high << 26 | _next_word(g, lane) >> 6) / 2.0**53
