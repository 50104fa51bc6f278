"""The card art. Every card has a color's letter or a suit, so color is never the only cue."""

from __future__ import annotations

import functools

from unoengine import Card, CardKind, Color
from unoengine.display import svg
from unoengine.display.lettering import word
from unoengine.display.text import card_name
from unoengine.model.cards import SUITED_FACES

WIDTH, HEIGHT = 60, 88

WHITE, INK = "#fff", "#1c1f26"
_EDGE = "#6b7280"
# Each color's fill, and the ink that has a contrast of 4.5 or more on it.
PAINT: dict[Color | None, tuple[str, str]] = {
    Color.RED: ("#c9302c", WHITE),
    Color.YELLOW: ("#f5c518", INK),
    Color.GREEN: ("#1e7f45", WHITE),
    Color.BLUE: ("#1f63c6", WHITE),
    None: ("#2b2f3a", WHITE),
}

# Shapes about the origin, 20 across. Suits are paths because some systems turn their characters into emoji.
_SUITS = {
    Color.RED: "M0-10 8 0 0 10-8 0Z",
    Color.YELLOW: "M0 9C-14-1-9-9-4.5-9Q-1-9 0-5Q1-9 4.5-9C9-9 14-1 0 9Z",
    Color.GREEN: "M-2.5-1.5A4.6 4.6 0 1 1 2.5-1.5A4.6 4.6 0 1 1 1 4L3.5 10H-3.5L-1 4A4.6 4.6 0 1 1-2.5-1.5Z",
    Color.BLUE: "M0-10C-13 0-9 6-4.5 6Q-2 6-1 4L-3.5 10H3.5L1 4Q2 6 4.5 6C9 6 13 0 0-10Z",
    None: "M0-10 2.9-3.5 10-2.8 4.7 2 6.2 9 0 5.4-6.2 9-4.7 2-10-2.8-2.9-3.5Z",
}
_SIGNS = {
    CardKind.SKIP: "M-8-6-2 0-8 6M-1-6 5 0-1 6M9-6V6",
    CardKind.REVERSE: "M-4-9-8-4.5-4 0M-8-4.5H2A6 6 0 0 1 2 7.5H-5",
}


def suit(color: Color | None, x: float, y: float, size: float, fill: str) -> str:
    return svg.group(x, y, f'<path d="{_SUITS[color]}" fill="{fill}"/>', scale=size / 20)


def _sign(card: Card, x: float, y: float, size: float, room: float, ink: str, *, letters: int = 12) -> str:
    if card.kind in _SIGNS:
        return svg.group(x, y, svg.stroke(_SIGNS[card.kind], ink, 3), scale=size / 19)
    return word(card.symbol[:letters] or "W", x, y, size, room, ink)


def _tiles(x: float, y: float, side: float) -> str:
    """All four colors in a square."""
    corners = ((0, 0), (1, 0), (0, 1), (1, 1))
    return "".join(
        svg.box(x + across * (side + 1), y + down * (side + 1), side, side, 2, PAINT[color][0])
        for color, (across, down) in zip(Color, corners, strict=True)
    )


def _uno_face(card: Card, covered: bool) -> str:
    fill, ink = PAINT[card.color]
    parts = [svg.box(3, 3, 54, 82, 4.5, fill)]
    if card.color:
        parts += [svg.box(7, 64, 18, 18, 9, ink), word(card.color.letter, 16, 73, 11, 13, fill)]
    else:
        parts.append(_tiles(7, 64, 8))
    if covered:
        parts.append(_sign(card, 17, 22, 22, 24, ink, letters=4))
    elif len(card.symbol) > 3 or card.kind is CardKind.WILD:
        words = card.kind.label.upper().split()[:3]
        parts += [word(line, 30, 44 - 7 * len(words) + 14 * i, 11.5, 48, ink) for i, line in enumerate(words)]
    else:
        parts += [_sign(card, 15, 13, 11, 18, ink), _sign(card, 30, 42, 30, 46, ink)]
    return "".join(parts)


def _regular_face(card: Card, covered: bool) -> str:
    rank, color = SUITED_FACES.get(card.face, (card.face, None))
    ink = PAINT[Color.RED][0] if color in (Color.RED, Color.YELLOW) else INK
    fill, band_ink = PAINT[card.color]
    parts = [
        word(rank, 16, 16, 18, 23, ink),
        suit(color, 16, 43, 22, ink) if covered else suit(color, 36, 42, 30, ink),
        svg.box(3, 61, 54, 24, 4.5, fill),
    ]
    if covered:
        parts.append(_sign(card, 17, 73, 14, 23, band_ink, letters=4))
    else:
        parts.append(word(card.color.letter, 14, 73, 12, 16, band_ink) if card.color else _tiles(7, 64.5, 8))
        parts.append(_sign(card, 41, 73, 14, 25, band_ink, letters=4))
    return "".join(parts)


_BLANK = svg.box(0.5, 0.5, WIDTH - 1, HEIGHT - 1, 7, WHITE, _EDGE)
BACK = (
    _BLANK
    + svg.box(3, 3, 54, 82, 4.5, "#39425c")
    + svg.stroke("M30 22 46 44 30 66 14 44ZM30 36 36 44 30 52 24 44Z", "#aab4d4", 2)
)


@functools.lru_cache(maxsize=512)
def face(card: Card, *, covered: bool = False) -> str:
    """The card's shapes, from the origin. A `covered` card says it all in the left half, which a hand leaves open."""
    return _BLANK + (_regular_face if card.is_regular else _uno_face)(card, covered)


def card_svg(card: Card) -> str:
    name = card_name(card)
    return svg.document(WIDTH, HEIGHT, name, svg.group(0, 0, face(card), title=name))


def card_back_svg() -> str:
    """A card face down, of the same size as `to_svg(card)`."""
    return svg.document(WIDTH, HEIGHT, "A card face down", BACK)
