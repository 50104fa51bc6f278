"""SHA-512 (FIPS 180-4) and BLAKE2s (RFC 7693) of the short texts that seeds are made from: numba can't call hashlib."""

from __future__ import annotations

import decimal
import math
from typing import Any

import numpy as np
from numpy import uint32, uint64

from unoengine.fast.jit import inner, whole
from unoengine.fast.layout import ExactGame

_PRIMES = [n for n in range(2, 410) if all(n % factor for factor in range(2, math.isqrt(n) + 1))]


def _root_fractions(count: int, degree: int) -> Any:
    """The first 64 bits after the point in the roots of the first primes."""
    with decimal.localcontext(decimal.Context(prec=40)):
        return np.array([int(prime ** (decimal.Decimal(1) / degree) % 1 * 2**64) for prime in _PRIMES[:count]], uint64)


_SHA_START = _root_fractions(8, 2)
_SHA_STEPS = _root_fractions(80, 3)
_BLAKE_START = (_SHA_START >> uint64(32)).astype(uint32)
_BLAKE_ORDERS = np.array(
    [
        [int(digit, 16) for digit in order]
        for order in (
            *("0123456789abcdef", "ea489fd61c02b753", "b8c052fdae367194", "7931dcbe265a40f8", "905724afe1bc683d"),
            *("2c6a0b834d75fe19", "c51fed4a0763928b", "db7ec13950f4862a", "6fe9b308c2d714a5", "a2847615fb9e3cd0"),
        )
    ],
    np.uint8,
)


def as_text(text: bytes) -> Any:
    return np.frombuffer(text, np.uint8)


@inner
def write_text(g: ExactGame, text: Any, length: int) -> int:
    """Start the text to be hashed, and give its length."""
    for at in range(128):
        g.text[at] = 0
    for at in range(length):
        g.text[at] = text[at]
    return length


@inner
def write_number(g: ExactGame, length: int, number: int) -> int:
    """Add a colon and a number after `length` bytes of the text, and give its new length."""
    g.text[length] = ord(":")
    end, power = length + 2, 10
    while power <= number:
        end, power = end + 1, power * 10
    rest = uint64(number)
    for at in range(end - 1, length, -1):
        g.text[at] = uint64(ord("0")) + rest % uint64(10)
        rest //= uint64(10)
    return end


@inner
def _turn64(word: Any, bits: int) -> Any:
    return word >> uint64(bits) | word << uint64(64 - bits)


@inner
def sha512(g: ExactGame, length: int) -> None:
    """Hash a text of one block, under 112 bytes, into `g.sha_digest`."""
    w = g.sha_words
    g.text[length] = 0x80
    for i in range(15):
        word = uint64(0)
        for at in range(8):
            word = word << uint64(8) | uint64(g.text[8 * i + at])
        w[i] = word
    w[15] = 8 * length
    s = _SHA_START
    a, b, c, d, e, f, k, h = s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
    for i in range(80):
        if i >= 16:
            early, late = w[i - 15], w[i - 2]
            early = _turn64(early, 1) ^ _turn64(early, 8) ^ early >> uint64(7)
            late = _turn64(late, 19) ^ _turn64(late, 61) ^ late >> uint64(6)
            w[i] = w[i - 16] + early + w[i - 7] + late
        first = h + (_turn64(e, 14) ^ _turn64(e, 18) ^ _turn64(e, 41)) + (e & f ^ ~e & k) + _SHA_STEPS[i] + w[i]
        second = (_turn64(a, 28) ^ _turn64(a, 34) ^ _turn64(a, 39)) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, k, h = first + second, a, b, c, d + first, e, f, k
    for i, word in enumerate((a, b, c, d, e, f, k, h)):
        g.sha_digest[i] = s[i] + word


@inner
def _turn32(word: Any, bits: int) -> Any:
    return uint32(word >> uint32(bits) | word << uint32(32 - bits))


@inner
def _mix(a: Any, b: Any, c: Any, d: Any, x: Any, y: Any) -> tuple[Any, Any, Any, Any]:
    a = uint32(a + b + x)
    d = _turn32(uint32(d ^ a), 16)
    c = uint32(c + d)
    b = _turn32(uint32(b ^ c), 12)
    a = uint32(a + b + y)
    d = _turn32(uint32(d ^ a), 8)
    c = uint32(c + d)
    return a, _turn32(uint32(b ^ c), 7), c, d


@inner
def blake2s(g: ExactGame, length: int, size: int) -> None:
    """Hash the text into a digest of `size` bytes, at the start of `g.blake_digest`."""
    h, m, s = g.blake_digest, g.blake_words, _BLAKE_START
    for i in range(8):
        h[i] = s[i]
    h[0] ^= uint32(0x01010000 | size)
    for start in range(0, length, 64):
        for i in range(16):
            word = uint32(0)
            for at in range(4):
                word = uint32(word | uint32(g.text[start + 4 * i + at]) << uint32(8 * at))
            m[i] = word
        v0, v1, v2, v3, v4, v5, v6, v7 = h[0], h[1], h[2], h[3], h[4], h[5], h[6], h[7]
        v8, v9, va, vb, vd, vf = s[0], s[1], s[2], s[3], s[5], s[7]
        vc = uint32(s[4] ^ uint32(min(start + 64, length)))
        ve = uint32(~s[6]) if start + 64 >= length else s[6]
        for i in range(10):
            order = _BLAKE_ORDERS[i]
            v0, v4, v8, vc = _mix(v0, v4, v8, vc, m[order[0]], m[order[1]])
            v1, v5, v9, vd = _mix(v1, v5, v9, vd, m[order[2]], m[order[3]])
            v2, v6, va, ve = _mix(v2, v6, va, ve, m[order[4]], m[order[5]])
            v3, v7, vb, vf = _mix(v3, v7, vb, vf, m[order[6]], m[order[7]])
            v0, v5, va, vf = _mix(v0, v5, va, vf, m[order[8]], m[order[9]])
            v1, v6, vb, vc = _mix(v1, v6, vb, vc, m[order[10]], m[order[11]])
            v2, v7, v8, vd = _mix(v2, v7, v8, vd, m[order[12]], m[order[13]])
            v3, v4, v9, ve = _mix(v3, v4, v9, ve, m[order[14]], m[order[15]])
        for i, word in enumerate((v0 ^ v8, v1 ^ v9, v2 ^ va, v3 ^ vb, v4 ^ vc, v5 ^ vd, v6 ^ ve, v7 ^ vf)):
            h[i] ^= word


@inner
def blake_number(g: ExactGame, start: int, count: int) -> int:
    """Up to 7 bytes of the BLAKE2s digest, read as `int.from_bytes` would."""
    number = 0
    for at in range(start, start + count):
        number = number << 8 | whole(g.blake_digest[at >> 2]) >> 8 * (at & 3) & 0xFF
    return number
