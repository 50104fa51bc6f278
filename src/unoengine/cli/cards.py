"""Cards and colors as text and as pictures. Color is never the only sign of anything."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rich.text import Text

from unoengine import Card, Color, Message, sorted_cards
from unoengine.cli.terminal import flow, text
from unoengine.language.catalogs import Catalog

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
_MARKS = {"skip": Message("Skip"), "reverse": Message("Rev"), "wild": Message("Wild"), "flip": Message("Flip")}


def card_name(card: Card, words: Catalog) -> Text:
    role = f"({words.say(Message(card.kind.label))})" if card.is_regular and card.number is None else ""
    return text(f"{_SHAPES.get(card.color, '')} {words.say(card)} {role}".strip(), _STYLES[card.color][0])


def color_name(color: Color, words: Catalog) -> Text:
    shape = color.suit if words.rules.deck.has_suits else _SHAPES.get(color, "")
    return text(f"{shape} {words.say(color)}".strip(), _STYLES[color][0])


def _face(card: Card) -> str:
    return card.face.translate(_SUITS) if card.is_regular else card.face + _SHAPES.get(card.color, "")


def chip(card: Card) -> Text:
    return text(f" {_face(card)} ", _STYLES[card.color][1])


def chips(label: Text, cards: Sequence[Card], width: int) -> list[Text]:
    lines = flow(map(chip, sorted_cards(cards)), width - label.cell_len)
    return [Text.assemble(" " * label.cell_len if index else label, line) for index, line in enumerate(lines)]


def _inner_width(words: Catalog) -> int:
    """Room on a card for the language's longest color or mark."""
    colors = () if words.rules.deck.has_suits else words.rules.colors
    return max(6, *(len(words.say(word)) for word in (*_MARKS.values(), *colors)))


def picture(card: Card, color: Color | None, words: Catalog, *, key: str = "", tall: bool = False) -> list[Text]:
    mark, wild = words.say(_MARKS.get(card.kind.name, card.symbol)), words.say(_MARKS["wild"])
    above = wild if card.is_wild and mark != wild else ""
    rows = [above, mark, words.say(color)] if color else ["", mark, above]
    if card.is_regular:
        rows[1:] = _face(card), mark if card.number is None else ""
    (ink, ground), width = _STYLES[color], _inner_width(words)
    middle = [Text.assemble(("│", ink), (row[:width].center(width), ground), ("│", ink)) for row in rows[not tall :]]
    foot = Text("╰" + (f"[{key}]" if key else "").center(width, "─") + "╯", ink)
    foot.highlight_regex(r"\[\d+\]", "bold default")
    return [Text("╭" + _SHAPES.get(color, "").center(width, "─") + "╮", ink), *middle, foot]


def pictures(hand: Sequence[Card], keys: Mapping[Card, str], words: Catalog, width: int) -> list[Text]:
    drawn = [picture(card, card.color, words, key=keys.get(card, "")) for card in sorted_cards(hand)]
    across = max((width - 1) // (_inner_width(words) + 2), 1)
    rows = (zip(*drawn[start : start + across], strict=True) for start in range(0, len(drawn), across))
    return [Text.assemble(" ", *parts) for row in rows for parts in row]
