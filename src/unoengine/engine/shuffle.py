"""The shuffle. The manual specifies it, and saved seeds depend on every detail."""

from __future__ import annotations

import hashlib
import itertools
import operator
import struct
from collections.abc import Iterable, Iterator
from typing import TypeVar

from unoengine.model.checks import plain_int
from unoengine.model.errors import SetupError, brief
from unoengine.model.state import Draft

T = TypeVar("T")

_WORD_RANGE = 1 << 16
_unpack_words = struct.Struct(">32H").unpack


def checked_seed(seed: object) -> int:
    """The seed to use: the one given, or 128 fresh bits for `None`."""
    if seed is None:
        import secrets

        return secrets.randbits(128)
    number = plain_int(seed)
    if type(number) is not int or number.bit_length() > 256:
        raise SetupError(f"A seed must be a whole number of at most 256 bits, or None, not {brief(seed)}.")
    return number


def _words(seed: int, count: int) -> Iterator[int]:
    blocks = (hashlib.sha512(b"unoengine:%d:%d:%d" % (seed, count, block)).digest() for block in itertools.count())
    return itertools.chain.from_iterable(map(_unpack_words, blocks))


def _fair(words: Iterator[int], sizes: range) -> Iterator[int]:
    """For each size, the next word outside the last, partial run of remainders, which would favor low picks."""
    for size in sizes:
        word = next(words)
        while word >= _WORD_RANGE - _WORD_RANGE % size:
            word = next(words)
        yield word


def shuffled(items: Iterable[T], seed: int, count: int) -> tuple[T, ...]:
    """Fisher-Yates over the stream for a seed's shuffle number `count`. It takes up to 65,536 items."""
    out = list(items)
    sizes = range(len(out), 1, -1)
    stream = _words(seed, count)
    words = list(itertools.islice(stream, len(sizes)))
    if words and max(words) > _WORD_RANGE - len(out):  # Most shuffles have no word high enough to be unfair.
        words = list(_fair(itertools.chain(words, stream), sizes))
    for last, pick in zip(range(len(out) - 1, 0, -1), map(operator.mod, words, sizes), strict=True):
        out[last], out[pick] = out[pick], out[last]
    return tuple(out)


def shuffle(t: Draft, items: Iterable[T]) -> tuple[T, ...]:
    """Use up the match's next shuffle."""
    t._shuffles += 1
    return shuffled(items, t.seed, t._shuffles - 1)
