"""Cards and tables as text for a terminal. All of it is ASCII but what users wrote."""

from __future__ import annotations

from unoengine import Card, State, View, sorted_cards
from unoengine.display import scene
from unoengine.display.grids import plain, text_table, wrap
from unoengine.display.wording import counted

WIDTH = 80


def card_name(card: Card) -> str:
    """The card's name, with what it plays as if its face doesn't say."""
    return f"{card.label}, playing as {card.plays_as.label}" if card.is_regular else card.label


def _short(card: Card) -> str:
    return f"{card}({card.plays_as})" if card.is_regular else str(card)


def _hand(seat: scene.Seat) -> str:
    hand = " ".join(_short(card) + "*" * (card in seat.playable) for card in seat.cards) or "hidden" * bool(seat.size)
    return f"{hand}; backs: {' '.join(map(str, seat.backs))}" if seat.backs else hand


def _side(table: State | View) -> list[str]:
    back = f" The draw pile's back is {card}." if (card := scene.draw_back(table)) else ""
    return [f"The {table.side} side is up.{back}"] * (len(table.rules.deck.sides) > 1)


def table_summary(table: State | View) -> str:
    """What stands for the picture, for one who can't see it."""
    own = table.hand if isinstance(table, View) else ()
    hand = f" Your hand: {', '.join(card.label for card in sorted_cards(own))}." if own else ""
    sizes = table.hand_sizes if isinstance(table, View) else map(len, table.hands)
    held = ", ".join(f"{name} {size}" for name, size in zip(table.players, sizes, strict=True))
    top = f"Top card: {card_name(table.top)}. In force: {scene.color_in_force(table)}."
    return " ".join([scene.headline(table), top, *_side(table), f"Cards held: {held}.{hand}"])


def table_text(table: State | View) -> str:
    seats = scene.seats(table)
    rows = [
        (
            f"{'>' if seat.on_turn else ''} {seat.number}",
            seat.name + (f" ({', '.join(seat.notes)})" if seat.notes else ""),
            seat.score,
            seat.size,
            _hand(seat),
        )
        for seat in seats
    ]
    piles = f"Draw pile: {counted(scene.draw_size(table), 'card')}. Discards: {len(table.discard_pile)}."
    lines = [
        *wrap(plain(scene.headline(table)), WIDTH),
        f"Top card: {_short(table.top)}. In force: {scene.color_in_force(table)}.",
        f"{piles} Play goes {'down' if table.direction == 1 else 'up'} the list.",
        *_side(table),
        "",
        text_table(rows, ("Seat", "Player", "Score", "Cards", "Hand"), right={0, 2, 3}, width=WIDTH),
    ]
    footer = ["* can be played now"] if any(seat.playable for seat in seats) else []
    if news := scene.news(table):
        footer += wrap(plain(f"Last: {news}"), WIDTH)
    return "\n".join([*lines, "", *footer]).rstrip()
