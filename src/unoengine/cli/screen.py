"""A view as lines of text. Color is never the only sign of anything."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import attrs
from rich.text import Text

from unoengine import Card, Color, Dealt, Escaped, Event, Status, TurnChanged, View
from unoengine.cli.terminal import Terminal, text

_INK = {Color.RED: "bright_red", Color.YELLOW: "yellow", Color.GREEN: "green", Color.BLUE: "bright_blue", None: "none"}
_PAINT = {
    Color.RED: "bold bright_white on red",
    Color.YELLOW: "black on bright_yellow",
    Color.GREEN: "black on bright_green",
    Color.BLUE: "bold bright_white on blue",
    None: "bold bright_white on bright_black",
}
_MARKS = {"skip": "Skip", "reverse": "Rev", "wild": "Wild"}
_ABSENCES = {Status.WAITING: "sits out", Status.OUT: "out", Status.LEFT: "left"}
_CARD_WIDTH = 8
# The most that leaves room for the piles beside the seats in 80 columns.
_LONGEST_NAME = 14
_SEAT_WITHOUT_NAME = 28


def in_order(cards: Iterable[Card]) -> list[Card]:
    """Cards as a player holds them: by color, numbers first, wilds last."""
    colors = [*Color, None]
    return sorted(cards, key=lambda card: (colors.index(card.color), card.number is None, card.points, card.face))


def card_name(card: Card) -> Text:
    role = f" ({card.kind.label})" if card.is_regular and card.number is None else ""
    return text(card.label + role, _INK[card.color])


def color_name(view: View, color: Color) -> Text:
    return text(f"{color.suit} {color.suit_name} ({color})" if view.top.is_regular else color, _INK[color])


def flow(items: Iterable[Text], width: int, gap: int = 1) -> list[Text]:
    """Items side by side, none of them split over two lines."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + gap + item.cell_len <= width:
            lines[-1] += Text(" " * gap) + item
        else:
            lines.append(Text.assemble(item))
    return lines


def sentences(events: Iterable[Event], players: Sequence[str], seat: int | None, *, everything: bool = False) -> str:
    """What one action did, as a seat saw it or else with `everything` shown, less what the table shows anyway."""
    told = (event for event in events if not isinstance(event, TurnChanged | Dealt | Escaped))
    return " ".join((event if everything else event.seen_by(seat)).describe(players) for event in told)


def _face(card: Card) -> str:
    suit = next((color for color in Color if card.face[-1] == color.suit_name[0].upper()), None)
    return card.face[:-1] + suit.suit if card.is_regular and suit else card.face


def _chip(card: Card) -> Text:
    return text(f" {_face(card)} ", _PAINT[card.color])


def _picture(card: Card, *, key: str = "", color: Color | None = None, tall: bool = False) -> list[Text]:
    color, inner = color or card.color, _CARD_WIDTH - 2
    mark = _MARKS.get(card.kind.name, card.symbol)
    words = [mark, color or ("" if mark == "Wild" else "wild")]
    if card.is_regular:
        words = [_face(card), mark if card.number is None else words[1]]
    edge = _INK[color]
    middle = [
        Text.assemble(("│", edge), (word[:inner].center(inner), _PAINT[color]), ("│", edge))
        for word in [""] * tall + words
    ]
    foot = Text("╰" + (f"[{key}]" if key else "").center(inner, "─") + "╯", edge)
    foot.highlight_regex(r"\[\d+\]", "bold default")
    return [Text("╭" + "─" * inner + "╮", edge), *middle, foot]


def _names(view: View, width: int) -> list[Text]:
    names = [text(name) for name in view.players]
    size = min(max(name.cell_len for name in names), _LONGEST_NAME, max(width - _SEAT_WITHOUT_NAME, 4))
    for name in names:
        name.truncate(size, overflow="ellipsis", pad=True)
    return names


def _heading(view: View, aside: str, width: int) -> Text:
    target = view.rules.target
    goal = f"lowest wins, limit {target}" if view.rules.scoring_in_force == "lowest_wins" else f"first to {target}"
    parts = [f"Round {view.round_number}", goal, aside]
    title = text(f" {' · '.join(filter(None, parts))} ", "bold")
    return Text.assemble(("──", "dim"), title, ("─" * (width - 2 - title.cell_len), "dim"))


def _seats(view: View, width: int) -> list[Text]:
    lines = []
    for seat, name in enumerate(_names(view, width)):
        size, on_turn = view.hand_sizes[seat], seat == view.turn and not view.shown_hands
        cards = Text.assemble(f"{size:>3} ", ("▮" * size if size <= 12 else "▮" * 11 + "+", "cyan"))
        if view.status[seat] in _ABSENCES:
            cards = Text(f"    {_ABSENCES[view.status[seat]]}", "dim")
        elif size == 1 and not view.shown_hands:
            cards.append(" no call!" if seat == view.exposed else " last card", "bold magenta")
        cards.truncate(16, pad=True)
        name.stylize("bold" if on_turn else "none")
        lines.append(Text.assemble((" ► " if on_turn else "   ", "bold"), name, cards, f"{view.scores[seat]:>5} pts"))
    return lines


def _piles(view: View) -> list[Text]:
    facts = [
        Text.assemble("Color: ", color_name(view, view.color) if view.color else "not named"),
        Text(f"Order: {'↓ down' if view.direction == 1 else '↑ up'} the list"),
        Text(f"Draw pile: {view.draw_size}"),
        Text(f"Penalty: {view.pending_draw} cards" if view.pending_draw else "", "bold magenta"),
    ]
    top = _picture(view.top, color=view.color, tall=True)
    return [Text.assemble(row, "  ", fact) for row, fact in zip(top, [Text(), *facts], strict=True)]


def _table(view: View, width: int) -> list[Text]:
    seats, piles = _seats(view, width), _piles(view)
    left = max(line.cell_len for line in seats) + 3
    if left + max(line.cell_len for line in piles) > width:
        return seats + piles
    lines = seats + [Text() for _ in piles[len(seats) :]]
    for line, beside in zip(lines, piles, strict=False):
        line.truncate(left, pad=True)
        line.append(beside)
    return lines


def _hand_pictures(hand: Sequence[Card], keys: Mapping[Card, str], width: int) -> list[Text]:
    pictures = [_picture(card, key=keys.get(card, "")) for card in in_order(hand)]
    across = (width - 1) // _CARD_WIDTH
    rows = (zip(*pictures[start : start + across], strict=True) for start in range(0, len(pictures), across))
    return [Text.assemble(" ", *parts) for row in rows for parts in row]


def _hand_chips(label: Text, hand: Sequence[Card], width: int) -> list[Text]:
    lines = flow(map(_chip, in_order(hand)), width - label.cell_len) or [Text(" no cards", "dim")]
    return [Text.assemble(" " * label.cell_len if index else label, line) for index, line in enumerate(lines)]


@attrs.frozen(kw_only=True)
class Scene:
    """One screen of a game.

    Attributes:
        view: The table and the hand.
        aside: More for the heading, such as the time left.
        earlier: Log lines that the viewer has seen, which are shown if there is room.
        news: Log lines that the viewer hasn't.
        keys: The menu number of each playable card.
        open_hands: Every hand, to lay face up.
        below: The question and its menu.
    """

    view: View
    aside: str = ""
    earlier: Sequence[str] = ()
    news: Sequence[str] = ()
    keys: Mapping[Card, str] = attrs.field(factory=dict)
    open_hands: Sequence[Sequence[Card]] = ()
    below: Sequence[Text] = ()

    def lines(self, terminal: Terminal) -> list[Text]:
        """The screen. When it is short of room the cards shrink, and then the log."""
        view, width = self.view, terminal.width
        above = [_heading(view, self.aside, width), *_table(view, width)]
        below = terminal.fold(self.below)
        news = terminal.fold([text(line) for line in self.news])
        room = terminal.height - len(above) - len(below) - 2

        hands: list[Text] = []
        if every_hand := self.open_hands or view.shown_hands:
            for name, hand in zip(_names(view, width), every_hand, strict=True):
                hands += _hand_chips(Text.assemble("   ", name, " "), hand, width)
            if len(hands) + min(len(news), 2) > room:
                above, room = above[:1], room + len(above) - 1
        elif view.hand:
            hands = _hand_pictures(view.hand, self.keys, width)
            if len(hands) + 3 > room or len(hands) > 8:
                hands = _hand_chips(Text("Hand: "), view.hand, width)

        room = max(room - len(hands), 2)
        log = news = news if len(news) <= room else terminal.fold([text(" ".join(self.news))])
        if len(news) > room:
            log = [Text("… type log for the rest", "dim"), *news[1 - room :]]
        elif terminal.live:
            room = min(room, max(len(news), 8))
            earlier = terminal.fold([text(line, "dim") for line in self.earlier[-room:]])
            # Always the same height, so that the hand stays put while the bots move.
            log = ([Text()] * room + earlier + news)[-room:]
        return [*above, Text(), *log, *[Text()] * bool(log), *hands, *below]
