"""SHA-512 (FIPS 180-4) and BLAKE2s (RFC 7693) of the short texts that seeds are made from: numba can't call hashlib.

Several texts lie side by side in lanes, with the loop over them innermost, so vector instructions hash them together.
"""

import decimal
import math
from typing import Any

import numpy as np
from numpy import uint32, uint64

from unoengine.fast.jit import inner, signed
from unoengine.fast.record import LANES, SHA_LANES, ExactGame

_PRIMES = [n for n in range(2, 410) if all(n % factor for factor in range(2, math.isqrt(n) + 1))]


def _root_fractions(count: int, degree: int) -> Any:
    """The first 64 bits after the point in the roots of the first primes."""
    with decimal.localcontext(decimal.Context(prec=40)):
        return np.array([int(prime ** (decimal.Decimal(1) / degree) % 1 * 2**64) for prime in _PRIMES[:count]], uint64)


_SHA_START = _root_fractions(8, 2)
_SHA_STEPS = _root_fractions(80, 3).repeat(SHA_LANES)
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
    g.text[:] = 0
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
def sha_input(g: ExactGame, lane: int, length: int) -> None:
    """Give a lane the text, which must fit one block: under 112 bytes."""
    g.text[length] = 0x80
    for i in range(15):
        word = uint64(0)
        for at in range(8):
            word = word << uint64(8) | uint64(g.text[8 * i + at])
        g.sha_words[i * SHA_LANES + lane] = word
    g.sha_words[15 * SHA_LANES + lane] = 8 * length


@inner
def _turn64(word: Any, bits: int) -> Any:
    return word >> uint64(bits) | word << uint64(64 - bits)


@inner
def sha512(g: ExactGame) -> None:
    """Hash every lane into `g.sha_digest`.

    Each step's lanes follow the last step's in one flat array, since a loop over so few lanes isn't vectorized well.
    """
    # The standard's b, c and d are just the last three values of its a, and f, g and h those of its e.
    w, a, e, step = g.sha_words, g.sha_a, g.sha_e, SHA_LANES
    for at in range(4 * step):
        a[at], e[at] = _SHA_START[3 - at // step], _SHA_START[7 - at // step]
    for at in range(64 * step):
        early, late = w[at + step], w[at + 14 * step]
        early = _turn64(early, 1) ^ _turn64(early, 8) ^ early >> uint64(7)
        late = _turn64(late, 19) ^ _turn64(late, 61) ^ late >> uint64(6)
        w[at + 16 * step] = w[at] + early + w[at + 9 * step] + late
    for at in range(80 * step):
        x, y = e[at + 3 * step], a[at + 3 * step]
        first = e[at] + _SHA_STEPS[at] + w[at] + (x & e[at + 2 * step] ^ ~x & e[at + step])
        first += _turn64(x, 14) ^ _turn64(x, 18) ^ _turn64(x, 41)
        second = y & a[at + 2 * step] ^ y & a[at + step] ^ a[at + 2 * step] & a[at + step]
        second += _turn64(y, 28) ^ _turn64(y, 34) ^ _turn64(y, 39)
        a[at + 4 * step], e[at + 4 * step] = first + second, a[at] + first
    for i in range(4):
        for n in range(step):
            at = (83 - i) * step + n
            g.sha_digest[n, i], g.sha_digest[n, 4 + i] = _SHA_START[i] + a[at], _SHA_START[4 + i] + e[at]


@inner
def blake_input(g: ExactGame, lane: int, length: int) -> None:
    """Give a lane the text, of one block or two."""
    g.blake_lengths[lane] = length
    for i in range(16 if length <= 64 else 32):
        word = 0
        for at in range(4):
            word |= signed(g.text[4 * i + at]) << 8 * at
        g.blake_words[i, lane] = word


@inner
def _turn32(word: Any, bits: int) -> Any:
    return uint32(uint32(word) >> uint32(bits) | uint32(word) << uint32(32 - bits))


@inner
def _half_mix(state: tuple[Any, ...], word: Any, first_turn: int, second_turn: int) -> tuple[Any, ...]:
    a, b, c, d = state
    a = uint32(a + b + word)
    d = _turn32(d ^ a, first_turn)
    c = uint32(c + d)
    return a, _turn32(b ^ c, second_turn), c, d


@inner
def _mix(a: Any, b: Any, c: Any, d: Any, x: Any, y: Any) -> None:
    """The standard's function G, on every lane."""
    for n in range(LANES):
        halfway = _half_mix((a[n], b[n], c[n], d[n]), x[n], 16, 12)
        a[n], b[n], c[n], d[n] = _half_mix(halfway, y[n], 8, 7)


@inner
def blake2s(g: ExactGame, size: int) -> None:
    """Hash every lane into a digest of `size` bytes, at the start of its column of `g.blake_digest`."""
    h, m, v, lengths = g.blake_digest, g.blake_words, g.blake_state, g.blake_lengths
    longest = 0
    for n in range(LANES):
        longest = max(longest, lengths[n])
    for i in range(8):
        for n in range(LANES):
            h[i, n] = _BLAKE_START[i] ^ (0 if i else 0x01010000 | size)
    for start in range(0, longest, 64):
        for i in range(8):
            for n in range(LANES):
                v[i, n], v[8 + i, n] = h[i, n], _BLAKE_START[i]
        for n in range(LANES):
            v[12, n] ^= min(start + 64, lengths[n])
            v[14, n] ^= 0xFFFFFFFF * (start + 64 >= lengths[n])
        for step in range(80):
            # Each round mixes the state's four columns and then its four diagonals, with two words of the text each.
            a, slant, order, at = step & 3, step >> 2 & 1, _BLAKE_ORDERS[step >> 3], 2 * step & 15
            b, c, d = 4 + (a + slant & 3), 8 + (a + 2 * slant & 3), 12 + (a + 3 * slant & 3)
            _mix(v[a], v[b], v[c], v[d], m[start // 4 + order[at]], m[start // 4 + order[at + 1]])
        for i in range(8):
            for n in range(LANES):
                h[i, n] ^= (v[i, n] ^ v[8 + i, n]) * (start < lengths[n])


@inner
def blake_number(g: ExactGame, lane: int, start: int, count: int) -> int:
    """Up to 7 bytes of a lane's BLAKE2s digest, read as `int.from_bytes` would."""
    number = 0
    for at in range(start, start + count):
        number = number << 8 | signed(g.blake_digest[at >> 2, lane]) >> 8 * (at & 3) & 0xFF
    return number
