"""The card art. A card's left half says all there is to know, since a hand hides the rest."""

from __future__ import annotations

import functools

from unoengine import Card, CardKind, Color
from unoengine.display import svg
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


def _fitted(words: str, x: float, y: float, size: float, room: float, ink: str) -> str:
    """Words centered on a point, shrunk to fit the room."""
    size = min(size, room / svg.ems(words))
    return svg.text(x, round(y + 0.36 * size, 1), words, size, ink)


def _sign(card: Card, x: float, y: float, size: float, room: float, ink: str, *, letters: int = 12) -> str:
    if card.kind in _SIGNS:
        return svg.group(x, y, svg.stroke(_SIGNS[card.kind], ink, 3), scale=size / 23)
    return _fitted(card.symbol[:letters] or "W", x, y, size, room, ink)


def _tiles(x: float, y: float, side: float) -> str:
    """All four colors in a square."""
    corners = ((0, 0), (1, 0), (0, 1), (1, 1))
    return "".join(
        svg.box(x + across * (side + 1), y + down * (side + 1), side, side, 2, PAINT[color][0])
        for color, (across, down) in zip(Color, corners, strict=True)
    )


def _uno_face(card: Card) -> str:
    fill, ink = PAINT[card.color]
    parts = [svg.box(3, 3, 54, 82, 4.5, fill), _sign(card, 16, 15, 17, 24, ink, letters=3)]
    if card.color:
        parts += [svg.box(7, 64, 17, 17, 8.5, ink), _fitted(card.color.letter, 15.5, 72.5, 12, 15, fill)]
    else:
        parts.append(_tiles(7, 64, 8))
    words = card.kind.label.upper().removeprefix("WILD ").split()
    if len(card.symbol) > 3:
        return "".join(parts) + "".join(_fitted(w, 30, 36 + 11 * i, 11, 50, ink) for i, w in enumerate(words[:3]))
    if card.kind is CardKind.WILD:
        return "".join(parts) + _fitted("WILD", 30, 45, 16, 48, ink)
    return "".join(parts) + _sign(card, 37, 46, 34, 35, ink)


def _regular_face(card: Card) -> str:
    rank, color = SUITED_FACES.get(card.face, (card.face, None))
    ink = PAINT[Color.RED][0] if color in (Color.RED, Color.YELLOW) else INK
    fill, band_ink = PAINT[card.color]
    parts = [
        _fitted(rank, 15, 14, 18, 25, ink),
        suit(color, 15, 33, 15, ink),
        suit(color, 42, 42, 24, ink),
        svg.box(3, 61, 54, 24, 4.5, fill),
        _sign(card, 16, 73, 16, 23, band_ink, letters=3),
        _fitted(card.color.letter, 45, 73, 14, 18, band_ink) if card.color else _tiles(36, 64.5, 8),
    ]
    return "".join(parts)


_BLANK = svg.box(0.5, 0.5, WIDTH - 1, HEIGHT - 1, 7, WHITE, _EDGE)
BACK = (
    _BLANK
    + svg.box(3, 3, 54, 82, 4.5, "#39425c")
    + svg.stroke("M30 22 46 44 30 66 14 44ZM30 36 36 44 30 52 24 44Z", "#aab4d4", 2)
)


@functools.lru_cache(maxsize=512)
def face(card: Card) -> str:
    """The card's shapes, with its top left corner at the origin."""
    return _BLANK + (_regular_face(card) if card.is_regular else _uno_face(card))


def card_svg(card: Card) -> str:
    name = card_name(card)
    return svg.document(WIDTH, HEIGHT, name, svg.group(0, 0, face(card), title=name))
