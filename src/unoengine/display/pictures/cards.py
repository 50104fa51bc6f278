"""The card art. Every card has a color's letter, a suit or a shape, so color is never the only cue."""

import functools
import re
import unicodedata

from unoengine import FLIP, Card, Color
from unoengine.display.pictures import svg
from unoengine.model.cards import SIDE_COLORS, SUITED_FACES, Side

WIDTH, HEIGHT = 60, 88

WHITE, INK = "#fff", "#1c1f26"
_EDGE = "#6b7280"
# Each color's fill, and the ink that has a contrast of 4.5 or more on it.
PAINT: dict[Color | None, tuple[str, str]] = {
    Color.RED: ("#c9302c", WHITE),
    Color.YELLOW: ("#f5c518", INK),
    Color.GREEN: ("#1e7f45", WHITE),
    Color.BLUE: ("#1f63c6", WHITE),
    Color.PINK: ("#ec6fb0", INK),
    Color.TEAL: ("#0f7f86", WHITE),
    Color.ORANGE: ("#f08a24", INK),
    Color.PURPLE: ("#7a45c7", WHITE),
    None: ("#2b2f3a", WHITE),
}

# Shapes about the origin, 20 across. Suits are paths because some systems turn their characters into emoji.
_SUITS = {
    Color.RED: "M0-10 8 0 0 10-8 0Z",
    Color.YELLOW: "M0 9C-14-1-9-9-4.5-9Q-1-9 0-5Q1-9 4.5-9C9-9 14-1 0 9Z",
    Color.GREEN: "M-2.5-1.5A4.6 4.6 0 1 1 2.5-1.5A4.6 4.6 0 1 1 1 4L3.5 10H-3.5L-1 4A4.6 4.6 0 1 1-2.5-1.5Z",
    Color.BLUE: "M0-10C-13 0-9 6-4.5 6Q-2 6-1 4L-3.5 10H3.5L1 4Q2 6 4.5 6C9 6 13 0 0-10Z",
    Color.PINK: "M-9 0A9 9 0 0 0 9 0A9 9 0 0 0-9 0Z",
    Color.TEAL: "M0-10 10 8H-10Z",
    Color.ORANGE: "M-8-8H8V8H-8Z",
    Color.PURPLE: "M-3.3-9.5H3.3V-3.3H9.5V3.3H3.3V9.5H-3.3V3.3H-9.5V-3.3H-3.3Z",
    None: "M0-10 2.9-3.5 10-2.8 4.7 2 6.2 9 0 5.4-6.2 9-4.7 2-10-2.8-2.9-3.5Z",
}
_SIGNS = {
    "skip": "M-8-6-2 0-8 6M-1-6 5 0-1 6M9-6V6",
    "reverse": "M-4-9-8-4.5-4 0M-8-4.5H2A6 6 0 0 1 2 7.5H-5",
    "skip_everyone": "M7-5.5A9 9 0 1 0 8.5 3M8.5-10.5 7.5-5 2-6M-2.5-2.5 1 1-2.5 4.5",
    "flip": "M-7-10H7V10H-7ZM7-10-7 10M7-6-4 10M7-2-1 10M7 2 2 10M7 6 5 10",
}

# A stroke font, since pygame and other small SVG readers drop text. It has all that a card's symbol, rank or kind can
# hold: capitals, digits and `+`.
_GLYPH_HEIGHT, _PEN, _SPACE = 10, 2, 3.1
_RING = "M0 3.2A3.2 3.2 0 0 1 6.4 3.2V6.8A3.2 3.2 0 0 1 0 6.8Z"
_BOWL = "M0 10V0H3A2.8 2.8 0 0 1 3 5.6H0"

# Each glyph's width, and the middle of its strokes, from the top left.
_GLYPHS = {
    "+": (5, "M0 5.5H5M2.5 3V8"),
    "0": (5.4, "M0 2.7A2.7 2.7 0 0 1 5.4 2.7V7.3A2.7 2.7 0 0 1 0 7.3Z"),
    "1": (2.6, "M0 1.8 2.6 0V10"),
    "2": (5.4, "M.1 2.2C.6-.8 5.3-.7 5.3 2.7C5.3 5 2 7.4 0 10H5.4"),
    "3": (5.4, "M.2 1.2C2-1 5.1 0 5.1 2.3Q5.1 4.7 2.3 4.7Q5.4 4.7 5.4 7.3C5.4 10.4 1.4 10.8 0 8.6"),
    "4": (6, "M4.6 10V0L0 7.2H6"),
    "5": (5.4, "M5 0H.8L.4 4.5C3 3 5.4 4.4 5.4 6.9C5.4 10.4 1.4 10.8 0 8.7"),
    "6": (5.6, "M4.3 0C1.5.4 0 3.5 0 7.2A2.8 2.8 0 0 0 5.6 7.2A2.8 2.8 0 0 0 0 7.2"),
    "7": (5.4, "M0 0H5.4L1.7 10"),
    "8": (5.6, "M2.8 4.6C-.4 4.6-.4 0 2.8 0S6 4.6 2.8 4.6C-.9 4.6-.9 10 2.8 10S6.5 4.6 2.8 4.6"),
    "9": (5.6, "M1.3 10C4.1 9.6 5.6 6.5 5.6 2.8A2.8 2.8 0 0 0 0 2.8A2.8 2.8 0 0 0 5.6 2.8"),
    "A": (7, "M0 10 3.5 0 7 10M1.1 7.2H5.9"),
    "B": (5.6, "M0 4.7H2.8A2.35 2.35 0 0 0 2.8 0H0V10H3A2.65 2.65 0 0 0 3 4.7"),
    "C": (6, "M6 1.4C4-1.2 0 0 0 3.4V6.6C0 10 4 11.2 6 8.6"),
    "D": (6, "M0 0H2Q6 0 6 4V6Q6 10 2 10H0Z"),
    "E": (5, "M5 0H0V10H5M0 4.9H4.2"),
    "F": (5, "M5 0H0V10M0 5H4.2"),
    "G": (6.4, "M6 1.4C4-1.2 0 0 0 3.4V6.8A3.2 3.2 0 0 0 6.4 6.8V5.4H3.6"),
    "H": (6, "M0 0V10M6 0V10M0 5H6"),
    "I": (0, "M0 0V10"),
    "J": (5, "M5 0V7.5A2.5 2.5 0 0 1 0 7.5"),
    "K": (5.8, "M0 0V10M5.5 0 0 6M2 4.2 5.8 10"),
    "L": (4.8, "M0 0V10H4.8"),
    "M": (8, "M0 10V0L4 7 8 0V10"),
    "N": (6, "M0 10V0L6 10V0"),
    "O": (6.4, _RING),
    "P": (5.8, _BOWL),
    "Q": (6.6, _RING + "M3.6 7 6.6 10.6"),
    "R": (5.8, _BOWL + "M3 5.6 5.8 10"),
    "S": (5.6, "M5.3 1.2C3.6-.9.2 0 .2 2.4C.2 5.6 5.6 4.2 5.6 7.4C5.6 10.3 1.6 10.8 0 8.6"),
    "T": (6, "M0 0H6M3 0V10"),
    "U": (6, "M0 0V7A3 3 0 0 0 6 7V0"),
    "V": (6.6, "M0 0 3.3 10 6.6 0"),
    "W": (10, "M0 0 2.3 10 5 1.5 7.7 10 10 0"),
    "X": (6, "M0 0 6 10M6 0 0 10"),
    "Y": (6.4, "M0 0 3.2 5.4 6.4 0M3.2 5.4V10"),
    "Z": (5.6, "M0 0H5.6L0 10H5.6"),
}


def card_name(card: Card) -> str:
    """The card's name, with what it plays as if its face doesn't say."""
    return f"{card.label}, playing as {card.plays_as.label}" if card.is_regular else card.label


def suit(color: Color | None, x: float, y: float, size: float, fill: str) -> str:
    return svg.group(x, y, f'<path d="{_SUITS[color]}" fill="{fill}"/>', scale=size / 20)


def _word(letters: str, x: float, y: float, height: float, room: float, ink: str) -> str:
    """Letters centered on a point, shrunk to fit the room."""
    glyphs, left = [], 0.0
    for letter in letters:
        width, strokes = _GLYPHS[letter]
        glyphs.append(svg.group(left, 0, svg.stroke(strokes, ink, _PEN)))
        left += width + _SPACE
    width = left - _SPACE
    scale = min(height / (_GLYPH_HEIGHT + _PEN), room / (width + _PEN))
    return svg.group(x - scale * width / 2, y - scale * _GLYPH_HEIGHT / 2, "".join(glyphs), scale=scale)


def _sign(card: Card, x: float, y: float, size: float, room: float, ink: str, *, letters: int = 12) -> str:
    if card.kind.name in _SIGNS:
        return _drawn(card.kind.name, x, y, size, ink)
    if card.kind.reverses and card.symbol.startswith("R+"):  # The letter would pass for red.
        below = _word(card.symbol[1:], x, y + 0.4 * size, 0.7 * size, room, ink)
        return _drawn("reverse", x, y - 0.4 * size, 0.6 * size, ink) + below
    return _word(card.symbol[:letters] or "W", x, y, size, room, ink)


def _drawn(sign: str, x: float, y: float, size: float, ink: str) -> str:
    return svg.group(x, y, svg.stroke(_SIGNS[sign], ink, 3), scale=size / 19)


def _tiles(x: float, y: float, side: Side) -> str:
    """That side's four colors in a square."""
    fills = (PAINT[color][0] for color in SIDE_COLORS[side])
    return "".join(svg.box(x + n % 2 * 9, y + n // 2 * 9, 8, 8, 2, fill) for n, fill in enumerate(fills))


def _uno_face(card: Card, covered: bool, side: Side, label: str) -> str:
    fill, ink = PAINT[card.color]
    parts = [svg.box(3, 3, 54, 82, 4.5, fill)]
    if card.color is None:
        parts.append(_tiles(7, 64, side))
    elif side == "dark":
        parts.append(suit(card.color, 16, 73, 18, ink))
    else:
        parts += [svg.box(7, 64, 18, 18, 9, ink), _word(card.color.letter, 16, 73, 11, 13, fill)]
    if covered:
        parts.append(_sign(card, 17, 24, 21, 23, ink, letters=5))
    elif len(card.symbol) > 3 or (len(card.symbol) == 3 and card.symbol.isalpha()) or not card.symbol:
        words = re.sub("[^A-Z0-9 ]", "", unicodedata.normalize("NFKD", label.upper())).split()[:3]
        words = words or [card.face]  # The lettering has Latin capitals only.
        parts += [_word(line, 30, 44 - 7 * len(words) + 14 * i, 11.5, 48, ink) for i, line in enumerate(words)]
    else:
        parts += [_sign(card, 15, 13, 11, 18, ink), _sign(card, 30, 42, 30, 46, ink)]
    return "".join(parts)


def _regular_face(card: Card, covered: bool) -> str:
    rank, color = SUITED_FACES.get(card.face, (card.face, None))
    ink = PAINT[Color.RED][0] if color in (Color.RED, Color.YELLOW) else INK
    fill, band_ink = PAINT[card.color]
    pip = suit(color, 16, 43, 22, ink) if covered else suit(color, 36, 42, 30, ink)
    parts = [_word(rank, 16, 16, 18, 23, ink), pip, svg.box(3, 61, 54, 24, 4.5, fill)]
    if covered:
        parts.append(_sign(card, 17, 73, 14, 23, band_ink, letters=4))
    else:
        parts.append(_word(card.color.letter, 14, 73, 12, 16, band_ink) if card.color else _tiles(7, 64.5, "light"))
        parts.append(_sign(card, 41, 73, 14, 25, band_ink, letters=4))
    return "".join(parts)


_BLANK = svg.box(0.5, 0.5, WIDTH - 1, HEIGHT - 1, 7, WHITE, _EDGE)
_DARK_BLANK = svg.box(0.5, 0.5, WIDTH - 1, HEIGHT - 1, 7, "#08090c", "#9aa3b2")
_DIAMONDS = svg.stroke("M30 22 46 44 30 66 14 44ZM30 36 36 44 30 52 24 44Z", "#aab4d4", 2)
BACK = _BLANK + svg.box(3, 3, 54, 82, 4.5, "#39425c") + _DIAMONDS


@functools.lru_cache(maxsize=512)
def face(card: Card, side: Side, *, covered: bool = False, label: str = "") -> str:
    """The card's shapes, from the origin. A `covered` card has its signs in the left half, which stays visible."""
    if card.is_regular:
        return _BLANK + _regular_face(card, covered)
    return (_DARK_BLANK if side == "dark" else _BLANK) + _uno_face(card, covered, side, label or card.kind.label)


def card_svg(card: Card, side: Side | None = None, *, name: str = "", label: str = "") -> str:
    """The card alone. `name` and its kind's `label` are for a language other than English."""
    if card.color:
        side = "dark" if card.color in SIDE_COLORS["dark"] else "light"
    elif side is None:
        light, dark = ({other.kind for other in FLIP.cards(2, each)} for each in SIDE_COLORS)
        side = "dark" if card.kind in dark - light else "light"
    name = name or card_name(card)
    return svg.document(WIDTH, HEIGHT, name, svg.group(0, 0, face(card, side, label=label), title=name))


def card_back_svg() -> str:
    """A card face down, of the same size as `to_svg(card)`."""
    return svg.document(WIDTH, HEIGHT, "A card face down", BACK)
