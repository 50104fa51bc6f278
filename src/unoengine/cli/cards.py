"""Cards and colors as text and as pictures. Color is never the only sign of anything."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rich.text import Text

from unoengine import Card, Color, View, say, sorted_cards
from unoengine.cli.terminal import flow, text

# Each color as ink, and as a card's ground.
_STYLES = {
    Color.RED: ("bright_red", "bold bright_white on red"),
    Color.YELLOW: ("yellow", "black on bright_yellow"),
    Color.GREEN: ("green", "black on bright_green"),
    Color.BLUE: ("bright_blue", "bold bright_white on blue"),
    Color.PINK: ("hot_pink", "black on hot_pink"),
    Color.TEAL: ("dark_cyan", "black on dark_cyan"),
    Color.ORANGE: ("dark_orange", "black on dark_orange"),
    Color.PURPLE: ("medium_purple", "bold bright_white on purple4"),
    None: ("none", "bold bright_white on bright_black"),
}
_SHAPES: dict[Color | None, str] = {color: color.suit for color in _STYLES if color and color not in list(Color)}
_SUITS = str.maketrans({color.suit_name[0].upper(): color.suit for color in Color})
_MARKS = {"skip": "Skip", "reverse": "Rev", "wild": "Wild", "flip": "Flip"}
_INNER = 6


def card_name(card: Card, view: View, language: str) -> Text:
    role = f"({say(card.kind, view, language)})" if card.is_regular and card.number is None else ""
    return text(f"{_SHAPES.get(card.color, '')} {say(card, view, language)} {role}".strip(), _STYLES[card.color][0])


def color_name(color: Color, view: View, language: str) -> Text:
    shape = color.suit if view.rules.deck.has_suits else _SHAPES.get(color, "")
    return text(f"{shape} {say(color, view, language)}".strip(), _STYLES[color][0])


def _face(card: Card) -> str:
    return card.face.translate(_SUITS) if card.is_regular else card.face + _SHAPES.get(card.color, "")


def chip(card: Card) -> Text:
    return text(f" {_face(card)} ", _STYLES[card.color][1])


def chips(label: Text, cards: Sequence[Card], width: int) -> list[Text]:
    lines = flow(map(chip, sorted_cards(cards)), width - label.cell_len)
    return [Text.assemble(" " * label.cell_len if index else label, line) for index, line in enumerate(lines)]


def picture(card: Card, color: Color | None, language: str, *, key: str = "", tall: bool = False) -> list[Text]:
    mark, (ink, ground) = _MARKS.get(card.kind.name, card.symbol), _STYLES[color]
    words = [mark, say(color, None, language) if color else "" if mark == "Wild" else "wild"]
    if card.is_regular:
        words = [_face(card), mark if card.number is None else ""]
    if tall:
        words.insert(0, "wild" if card.is_wild and color and mark != "Wild" else "")
    middle = [Text.assemble(("│", ink), (word[:_INNER].center(_INNER), ground), ("│", ink)) for word in words]
    foot = Text("╰" + (f"[{key}]" if key else "").center(_INNER, "─") + "╯", ink)
    foot.highlight_regex(r"\[\d+\]", "bold default")
    return [Text("╭" + _SHAPES.get(color, "").center(_INNER, "─") + "╮", ink), *middle, foot]


def pictures(hand: Sequence[Card], keys: Mapping[Card, str], language: str, width: int) -> list[Text]:
    drawn = [picture(card, card.color, language, key=keys.get(card, "")) for card in sorted_cards(hand)]
    across = (width - 1) // (_INNER + 2)
    rows = (zip(*drawn[start : start + across], strict=True) for start in range(0, len(drawn), across))
    return [Text.assemble(" ", *parts) for row in rows for parts in row]
