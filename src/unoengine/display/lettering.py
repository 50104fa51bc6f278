"""A stroke font for the cards, since pygame and other small SVG readers drop text.

It has all that a card's symbol, rank or kind can hold: capitals, digits and `+`.
"""

from __future__ import annotations

from unoengine.display import svg

_HEIGHT, _PEN, _SPACE = 10, 2, 3.1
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


def word(letters: str, x: float, y: float, height: float, room: float, ink: str) -> str:
    """Letters centered on a point, shrunk to fit the room."""
    glyphs, left = [], 0.0
    for letter in letters:
        width, strokes = _GLYPHS[letter]
        glyphs.append(svg.group(left, 0, svg.stroke(strokes, ink, _PEN)))
        left += width + _SPACE
    width = left - _SPACE
    scale = min(height / (_HEIGHT + _PEN), room / (width + _PEN))
    return svg.group(x - scale * width / 2, y - scale * _HEIGHT / 2, "".join(glyphs), scale=scale)
