"""The text, SVG and HTML forms of each kind of value. The text is all ASCII but for what users wrote."""

from collections import deque
from typing import Literal

from unoengine import Card, Record, Ruleset, SetupError, State, UnoError, View
from unoengine.display.grids import counted, escape, html_block, html_table, plain, svg_image, text_table, wrap
from unoengine.display.pictures import scene
from unoengine.display.pictures.cards import card_name, card_svg
from unoengine.display.pictures.table import table_svg
from unoengine.display.sheets.contents import Contents
from unoengine.display.sheets.parts import quick_reference
from unoengine.display.sheets.sheet import ruleset_title
from unoengine.language.catalogs import catalog
from unoengine.model.errors import brief

_ACTIONS_SHOWN = 200
_WIDTH = 80


def to_text(value: Card | State | View | Ruleset | Record) -> str:
    """The value for a terminal. For all but a card, whose whole name this gives, it is what `print` shows."""
    if isinstance(value, State | View):
        return _table_text(value)
    if isinstance(value, Ruleset):
        rows, notes = _rows_and_notes(value)
        return "\n".join([ruleset_title(value), "", text_table([*rows, *(("Note", x) for x in notes)], width=_WIDTH)])
    if isinstance(value, Card | Record):
        return card_name(value) if isinstance(value, Card) else str(value)
    raise UnoError(f"to_text takes a Card, State, View, Ruleset or Record, not {brief(value)}.")


def to_svg(value: Card | State | View, *, side: Literal["light", "dark"] | None = None) -> str:
    """A picture that stands alone as an `.svg` file or inside a page.

    A state's picture shows every hand. A view's shows only what its seat may know, with that seat at the bottom.

    Args:
        value: What to draw.
        side: The side of a two-faced deck to draw a wild card on, since a Wild is on both.
    """
    if side not in (None, "light", "dark"):
        raise UnoError(f"side must be 'light' or 'dark', such as state.side, not {brief(side)}.")
    if isinstance(value, State | View):
        return table_svg(value)
    if isinstance(value, Card):
        return card_svg(value, side)
    raise UnoError(f"to_svg takes a Card, State or View, not {brief(value)}.")


def to_html(value: Card | State | View | Ruleset | Record) -> str:
    """What a notebook shows: a fragment of HTML with no script or style sheet, for a light page or a dark one."""
    if isinstance(value, Card | State | View):
        return html_block(_image(value))
    if isinstance(value, Ruleset):
        rows, notes = _rows_and_notes(value)
        return html_block(html_table(rows, caption=ruleset_title(value)), *(f"<p>{escape(x)}</p>" for x in notes))
    if isinstance(value, Record):
        return _record_html(value)
    raise UnoError(f"to_html takes a Card, State, View, Ruleset or Record, not {brief(value)}.")


def _image(value: Card | State | View) -> str:
    return svg_image(to_svg(value), card_name(value) if isinstance(value, Card) else scene.summary(value))


def _rows_and_notes(rules: Ruleset) -> tuple[tuple[tuple[str, ...], ...], tuple[str, ...]]:
    try:
        deck = Contents.for_tables(catalog("en", rules))
    except SetupError as problem:  # Such a ruleset can be built, so it must print.
        return (("Players", f"No table can play. {problem}"), ("Settings", repr(rules))), ()
    reference = quick_reference(deck)
    return reference.rows, reference.paragraphs


def _record_html(record: Record) -> str:
    actions = record.actions
    latest = deque(zip(record.states(), ("start", *actions), strict=True), maxlen=_ACTIONS_SHOWN)
    rows = [(state.step, state.round_number, action, " ".join(scene.sentences(state))) for state, action in latest]
    summary = counted(len(actions), "action")
    if len(actions) >= _ACTIONS_SHOWN:
        summary += f"; the last {_ACTIONS_SHOWN} are here, and print(record) lists all"
    log = html_table(rows, ("Step", "Round", "Action", "What happened"), right={0, 1})
    summary = f'<summary style="display:list-item;cursor:pointer;padding:.4em 0">{summary}</summary>'
    log = f'<div style="max-height:28em;overflow:auto">{log}</div>'
    return html_block(_image(record.state), f"<details{' open' if len(actions) <= 12 else ''}>{summary}{log}</details>")


def _card_text(card: Card) -> str:
    return f"{card}({card.plays_as})" if card.is_regular else str(card)


def _seat_row(seat: scene.Seat) -> tuple[object, ...]:
    name = f"{seat.name} ({', '.join(seat.notes)})" if seat.notes else seat.name
    hand = " ".join(_card_text(card) + "*" * (card in seat.playable) for card in seat.cards)
    if seat.size and not hand:
        hand = "hidden"
    backs = f"; backs: {' '.join(map(str, seat.backs))}" if seat.backs else ""
    return f"{'>' if seat.on_turn else ''} {seat.number}", name, seat.score, seat.size, hand + backs


def _table_text(table: State | View) -> str:
    seats = [scene.Seat(table, number) for number in range(len(table.players))]
    piles = f"Draw pile: {counted(scene.draw_size(table), 'card')}. Discards: {len(table.discard_pile)}."
    lines = [
        *wrap(plain(scene.headline(table)), _WIDTH),
        f"Top card: {_card_text(table.top)}. In force: {scene.color_in_force(table)}.",
        f"{piles} Play goes {'down' if table.direction == 1 else 'up'} the list.",
        *scene.side_note(table),
        "",
        text_table(map(_seat_row, seats), ("Seat", "Player", "Score", "Cards", "Hand"), right={0, 2, 3}, width=_WIDTH),
    ]
    footer = ["* can be played now"] if any(seat.playable for seat in seats) else []
    if news := scene.news(table):
        footer += wrap(plain(f"Last: {news}"), _WIDTH)
    return "\n".join([*lines, "", *footer]).rstrip()
