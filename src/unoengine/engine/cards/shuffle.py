"""The shuffle. The manual specifies it, and saved seeds depend on every detail."""

import hashlib
import struct
from collections.abc import Iterable

from unoengine.model.arguments import T
from unoengine.model.state import Draft

_WORD_RANGE = 1 << 16


def _words(seed: int, count: int, blocks: int) -> tuple[int, ...]:
    """The start of a shuffle's stream: 32 words for each block."""
    prefix = b"unoengine:%d:%d:" % (seed, count)
    stream = b"".join([hashlib.sha512(prefix + b"%d" % block).digest() for block in range(blocks)])
    return struct.unpack(f">{32 * blocks}H", stream)


def shuffled(items: Iterable[T], seed: int, count: int) -> tuple[T, ...]:
    """Fisher-Yates over the stream for a seed's shuffle number `count`. It takes up to 65,536 items."""
    out = list(items)
    size, blocks, used = len(out), len(out) // 32 + 1, 0
    always_fair = _WORD_RANGE - size
    while size > 1:
        for word in _words(seed, count, blocks)[used:]:
            # A word in the last, partial run of remainders would favor low picks.
            if word <= always_fair or word < _WORD_RANGE - _WORD_RANGE % size:
                pick = word % size
                size -= 1
                out[size], out[pick] = out[pick], out[size]
                if size == 1:
                    break
        used, blocks = 32 * blocks, 2 * blocks
    return tuple(out)


def shuffle(t: Draft, items: Iterable[T]) -> tuple[T, ...]:
    """Use up the match's next shuffle."""
    t._shuffles += 1
    return shuffled(items, t.seed, t._shuffles - 1)
