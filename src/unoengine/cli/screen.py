"""A view as lines of text that fit the terminal."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Mapping, Sequence

import attrs
from rich.text import Text

from unoengine import Card, Dealt, Escaped, Event, State, Status, TurnChanged, View, say
from unoengine.cli.cards import chip, chips, color_name, picture, pictures
from unoengine.cli.terminal import Terminal, flow, text

_ABSENCES = {Status.WAITING: "sits out", Status.OUT: "out", Status.LEFT: "left"}
# The most that leaves room for the piles beside the seats in 80 columns.
_LONGEST_NAME = 14
_SEAT_WITHOUT_NAME = 28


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


def _heading(view: View, aside: str, width: int) -> Text:
    target = view.rules.target
    goal = f"lowest wins, limit {target}" if view.rules.scoring_in_force == "lowest_wins" else f"first to {target}"
    parts = [f"Round {view.round_number}", f"{view.side} side" * (len(view.rules.deck.sides) > 1), goal, aside]
    title = text(f" {' · '.join(filter(None, parts))} ", "bold")
    return Text.assemble(("──", "dim"), title, ("─" * (width - 2 - title.cell_len), "dim"))


def _seats(view: View, width: int, *, small: bool) -> list[Text]:
    lines = []
    for seat, name in enumerate(_names(view, 6 if small else width - _SEAT_WITHOUT_NAME)):
        size, on_turn = view.hand_sizes[seat], seat == view.turn and view.is_round_live
        cards = Text.assemble(f"{size:>3} ", ("▮" * size if size <= 12 else "▮" * 11 + "+", "cyan"))
        if view.status[seat] in _ABSENCES:
            cards = Text(" out" if small else f"    {_ABSENCES[view.status[seat]]}", "dim")
        elif size == 1 and view.is_round_live:
            cards.append(" no call!" if seat == view.exposed else " last card", "bold magenta")
        if small:
            cards = Text("  1!", "bold magenta") if seat == view.exposed else cards[:4]
        cards.truncate(4 if small else 16, pad=True)
        name.stylize("bold" if on_turn else "none")
        points = f"{view.scores[seat]:>4}p" if small else f"{view.scores[seat]:>5} pts"
        lines.append(Text.assemble((" ► " if on_turn else "   ", "bold"), name, cards, points))
    return lines


def _facts(view: View, language: str) -> list[Text]:
    color = color_name(view.color, view, language) if view.color else "not named"
    until_color = view.penalty_card and view.penalty_card.kind.until_color
    penalty = Text.assemble("until ", color) if until_color else f"{view.pending_draw} cards"
    return [
        Text.assemble("Suit: " if view.rules.deck.has_suits else "Color: ", color),
        Text(f"Order: {'↓ down' if view.direction == 1 else '↑ up'} the list"),
        Text.assemble(f"Draw pile: {view.draw_size} ", chip(view.draw_back) if view.draw_back else ""),
        Text.assemble("Penalty: ", penalty, style="bold magenta") if view.pending_draw else Text(),
    ]


def _table(view: View, language: str, width: int) -> list[Text]:
    top = picture(view.top, view.color or view.top.color, language, tall=True)
    piles = [Text.assemble(row, "  ", fact) for row, fact in zip(top, [Text(), *_facts(view, language)], strict=True)]
    seats = _seats(view, width, small=False)
    left = max(line.cell_len for line in seats) + 3
    if left + max(line.cell_len for line in piles) > width:
        return seats + piles
    lines = seats + [Text() for _ in piles[len(seats) :]]
    for line, beside in zip(lines, piles, strict=False):
        line.truncate(left, pad=True)
        line.append(beside)
    return lines


def _small_table(view: View, language: str, width: int) -> list[Text]:
    facts = [Text.assemble("Top: ", chip(view.top)), *filter(None, _facts(view, language))]
    return flow(_seats(view, width, small=True), width, gap=0) + flow(facts, width, gap=2)


@attrs.frozen(kw_only=True)
class Scene:
    """One screen of a game.

    Attributes:
        view: The table and the hand.
        aside: More for the heading, such as the time left.
        earlier: Log lines that the viewer has seen, which are shown if there is room.
        news: Log lines that the viewer hasn't.
        keys: The menu number of each playable card.
        all_hands: Every hand, to lay face up.
    """

    view: View
    aside: str = ""
    earlier: Sequence[str] = ()
    news: Sequence[str] = ()
    keys: Mapping[Card, str] = attrs.field(factory=dict)
    all_hands: Sequence[Sequence[Card]] = ()

    def lines(self, terminal: Terminal, below: Sequence[Text] = (), *, whole: bool = False) -> list[Text]:
        """The screen, over a question and its menu. Unless it is to be `whole`, it shrinks to the terminal."""
        view, language, width = self.view, terminal.language, terminal.width
        below, news = terminal.fold(below), terminal.fold([text(line) for line in self.news])
        room = (sys.maxsize if whole else terminal.height) - len(below) - 3
        table, others = _table(view, language, width), self._other_cards(width)
        own = view.hand if view.is_round_live else ()
        hand = pictures(own, self.keys, language, width)

        def spare() -> int:
            return room - len(table) - len(others) - len(hand)

        wanted = min(max(len(news), 3), 5)
        if spare() < wanted or len(hand) > (4 if spare() < len(news) else 8):
            hand = chips(Text("Hand: "), own, width)
        if spare() < wanted:
            table = _small_table(view, language, width)
        if spare() < wanted and others:
            others = [*others[: spare() - wanted - 1], Text("… type table for the rest", "dim")]

        room = max(spare(), 2)
        log = news = news if len(news) <= room else terminal.fold([text(" ".join(self.news))])
        if len(news) > room:
            log = [Text("… type log for the rest", "dim"), *news[1 - room :]]
        elif terminal.live and not whole:
            room = min(room, max(len(news), 8))
            earlier = terminal.fold([text(line, "dim") for line in self.earlier[-room:]])
            # Always the same height, so that the hand stays put while the bots move.
            log = ([Text()] * room + earlier + news)[-room:]
        return [_heading(view, self.aside, width), *table, *others, Text(), *log, *[Text()] * bool(log), *hand, *below]

    def _other_cards(self, width: int) -> list[Text]:
        """The hands that lie open, and the backs, starting with the seat that comes after the viewer's."""
        view = self.view
        names, count = _names(view, width - _SEAT_WITHOUT_NAME), len(view.players)
        seats, shown = list(range(count)), {" holds ": self.all_hands or view.shown_hands}
        if view.seat is not None and view.is_round_live:
            seats = [(view.seat + step * view.direction) % count for step in range(1, count)]
            shown[" backs "] = view.backs
        rows = ((names[seat], (what, "dim"), hands[seat]) for what, hands in shown.items() if hands for seat in seats)
        return [line for name, what, cards in rows for line in chips(Text.assemble("   ", name, what), cards, width)]
