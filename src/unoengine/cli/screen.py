"""Cards and views as lines of text that fit the terminal. Color is never the only sign of anything."""

import itertools
import re
import sys
from collections.abc import Iterable, Mapping, Sequence

import attrs
from rich.text import Text

from unoengine import Card, Color, Dealt, Escaped, Event, Message, State, Status, TurnChanged, View, say, sorted_cards
from unoengine.cli.terminal import Terminal, flow, text
from unoengine.language.catalogs import Catalog
from unoengine.model.messages import card_count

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

_ABSENCES = {Status.WAITING: Message("sits out"), Status.OUT: Message("out"), Status.LEFT: Message("left")}
_SIDES = {"light": Message("light side"), "dark": Message("dark side")}
# The most that leaves room for the piles beside the seats in 80 columns.
_LONGEST_NAME = 14
_SEAT_WITHOUT_NAME = 28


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


def sentences(events: Iterable[Event], table: State | View, language: str) -> str:
    """What one action did, as a view's seat saw it or with a state's secrets, less what the table shows anyway."""
    told = (event for event in events if not isinstance(event, TurnChanged | Dealt | Escaped))
    seen = (event.seen_by(table.seat) for event in told) if isinstance(table, View) else told
    return " ".join(say(event, table, language) for event in seen)


def _names(view: View, most: int) -> list[Text]:
    names = [text(name) for name in view.players]
    size = min(max(name.cell_len for name in names), _LONGEST_NAME, max(most, 4))
    for name in names:
        number = name.plain[-2:] if name.cell_len > size and re.search("[0-9 ][0-9]$", name.plain) else ""
        name.truncate(size - len(number), overflow="ellipsis", pad=True)
        name.append(number)
    return names


def _heading(view: View, aside: str, words: Catalog, width: int) -> Text:
    is_limit = view.rules.scoring_in_force == "lowest_wins"
    goal = Message("lowest wins, limit {target}") if is_limit else Message("first to {target}")
    side = _SIDES[view.side] if len(view.rules.deck.sides) > 1 else ""
    parts = [Message("Round {number}", number=view.round_number), side, Message(goal, target=view.rules.target), aside]
    title = text(f" {' · '.join(map(words.say, filter(None, parts)))} ", "bold")
    return Text.assemble(("──", "dim"), title, ("─" * (width - 2 - title.cell_len), "dim"))


def _seats(view: View, words: Catalog, width: int, *, small: bool) -> list[Text]:
    lines = []
    for seat, name in enumerate(_names(view, 6 if small else width - _SEAT_WITHOUT_NAME)):
        size, on_turn = view.hand_sizes[seat], seat == view.turn and view.is_round_live
        cards = Text.assemble(f"{size:>3} ", ("▮" * size if size <= 12 else "▮" * 11 + "+", "cyan"))
        if view.status[seat] in _ABSENCES:
            cards = text("   –" if small else f"    {words.say(_ABSENCES[view.status[seat]])}", "dim")
        elif size == 1 and view.is_round_live:
            alert = Message("no call!") if seat == view.exposed else Message("last card")
            cards.append(text(f" {words.say(alert)}", "bold magenta"))
        if small:
            cards = Text("  1!", "bold magenta") if seat == view.exposed else cards[:4]
        cards.truncate(4 if small else 16, pad=True)
        name.stylize("bold" if on_turn else "none")
        score = view.scores[seat]
        points = f"{score:>4}p" if small else words.say(Message("{score} pts", score=f"{score:>5}"))
        lines.append(Text.assemble((" ► " if on_turn else "   ", "bold"), name, cards, points))
    return lines


def _facts(view: View, terminal: Terminal) -> list[Text]:
    color = color_name(view.color, terminal.words) if view.color else terminal.text(Message("not named"))
    penalty = Message("Penalty: {cards}", cards=card_count(view.pending_draw))
    if view.penalty_card and view.penalty_card.kind.until_color:
        penalty = Message("Penalty: until {color}", color=color.plain)
    order = Message("Order: ↓ down the list") if view.direction == 1 else Message("Order: ↑ up the list")
    pile = terminal.text(Message("Draw pile: {count}", count=view.draw_size))
    return [
        Text.assemble(terminal.text(Message("Suit:") if view.rules.deck.has_suits else Message("Color:")), " ", color),
        terminal.text(order),
        Text.assemble(pile, " ", chip(view.draw_back) if view.draw_back else ""),
        terminal.text(penalty if view.pending_draw else "", "bold magenta"),
    ]


def _table(view: View, terminal: Terminal) -> list[Text]:
    top, width = picture(view.top, view.color or view.top.color, terminal.words, tall=True), terminal.width
    piles = [Text.assemble(row, "  ", fact) for row, fact in zip(top, [Text(), *_facts(view, terminal)], strict=True)]
    seats = _seats(view, terminal.words, width, small=False)
    left = max(line.cell_len for line in seats) + 3
    if left + max(line.cell_len for line in piles) > width:
        return seats + piles
    lines = seats + [Text() for _ in piles[len(seats) :]]
    for line, beside in zip(lines, piles, strict=False):
        line.truncate(left, pad=True)
        line.append(beside)
    return lines


def _small_table(view: View, terminal: Terminal) -> list[Text]:
    top, width = Text.assemble(terminal.text(Message("Top:")), " ", chip(view.top)), terminal.width
    facts = flow([top, *filter(None, _facts(view, terminal))], width, gap=2)
    return flow(_seats(view, terminal.words, width, small=True), width, gap=0) + facts


@attrs.frozen(kw_only=True)
class Scene:
    """One screen of a game."""

    view: View
    aside: str = ""  # More for the heading, such as the time left.
    earlier: Sequence[str] = ()  # Log lines that the viewer has seen, which are shown if there is room.
    news: Sequence[str] = ()  # Log lines that the viewer hasn't.
    keys: Mapping[Card, str] = attrs.field(factory=dict)  # The menu number of each playable card.
    all_hands: Sequence[Sequence[Card]] = ()  # Every hand, to lay face up.

    def lines(self, terminal: Terminal, below: Sequence[Text] = (), *, full_size: bool = False) -> list[Text]:
        """The screen, over a question and its menu. Unless it is `full_size`, it shrinks to fit the terminal."""
        view, words, width = self.view, terminal.words, terminal.width
        below, news = terminal.fold(below), terminal.fold([text(line) for line in self.news])
        room = (sys.maxsize if full_size else terminal.height) - len(below) - 3
        table, others = _table(view, terminal), self._other_cards(terminal)
        own = view.hand if view.is_round_live else ()
        hand = pictures(own, self.keys, words, width)

        def spare() -> int:
            return room - len(table) - len(others) - len(hand)

        wanted = min(max(len(news), 3), 5)
        if spare() < wanted or len(hand) > (4 if spare() < len(news) else 8):
            hand = chips(terminal.text(Message("Hand:")) + " ", own, width)
        if spare() < wanted:
            table = _small_table(view, terminal)
        if spare() < wanted and others:
            others = [*others[: spare() - wanted - 1], terminal.text(Message("… type table for the rest"), "dim")]

        room = max(spare(), 2)
        log = news = news if len(news) <= room else terminal.fold([text(" ".join(self.news))])
        if len(news) > room:
            log = [terminal.text(Message("… type log for the rest"), "dim"), *news[1 - room :]]
        elif terminal.live and not full_size:
            room = min(room, max(len(news), 8))
            earlier = terminal.fold([text(line, "dim") for line in self.earlier[-room:]])
            # Always the same height, so that the hand stays put while the bots move.
            log = ([Text()] * room + earlier + news)[-room:]
        heading = _heading(view, self.aside, words, width)
        return [heading, *table, *others, Text(), *log, *[Text()] * bool(log), *hand, *below]

    def _other_cards(self, terminal: Terminal) -> list[Text]:
        """The hands that lie open, and the backs, starting with the seat that comes after the viewer's."""
        view, width = self.view, terminal.width
        names, count = _names(view, width - _SEAT_WITHOUT_NAME), len(view.players)
        seats, shown = list(range(count)), {Message("holds"): self.all_hands or view.shown_hands}
        if view.seat is not None and view.is_round_live:
            seats = [(view.seat + step * view.direction) % count for step in range(1, count)]
            shown[Message("backs")] = view.backs
        lines = []
        for (what, hands), seat in itertools.product(shown.items(), seats):
            label = Text.assemble("   ", names[seat], " ", terminal.text(what, "dim"), " ")
            lines += chips(label, hands[seat] if hands else (), width)
        return lines
