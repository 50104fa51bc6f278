"""A table from above: the piles in the middle, and the seats clockwise around them from the bottom.

Where a ring would be too large to take in, the other seats stand in rows above the piles, in the order of play.
"""

import math
from collections.abc import Sequence, Set

from unoengine import Card, State, View
from unoengine.display.grids import counted, plain, wrap
from unoengine.display.pictures import cards, scene, svg
from unoengine.display.pictures.cards import INK, PAINT, WHITE, card_name
from unoengine.display.pictures.scene import Seat
from unoengine.model.cards import Side

# The picture has its own background, so it looks the same on a light page and a dark one.
_FELT, _RIM, _PANEL = "#17333a", "#4b6f77", "#21444d"
_SOFT, _MARK = "#b9d0d4", "#ffd75e"

_WIDTH, _GAP, _PAD = 820, 10, 10
_INNER = _WIDTH - 2 * _GAP
_SIDE = 260
_MIDDLE_HEIGHT = 162
_HEAD, _LIFT = 44, 7
_MOST_BACKS = 30
_MOST_IN_RING, _MOST_IN_ROW = 10, 4

_Place = tuple[Seat, float, float]  # A seat, and the left edge and the width of the room that it is centered in.
_Drawing = tuple[str, float, float]  # Shapes, with their width and height.


def table_svg(table: State | View) -> str:
    seats = [Seat(table, number) for number in range(len(table.players))]
    first = table.seat or 0 if isinstance(table, View) else 0
    own, *others = seats[first:] + seats[:first]
    in_ring = len(seats) <= _MOST_IN_RING
    flank = max(1, (len(seats) - 3) // 2) if in_ring and len(seats) > 3 else 0
    left, top, right = others[:flank][::-1], others[flank : len(others) - flank], others[len(others) - flank :]

    heading, y = _lines(scene.headline(table), 8, 16, WHITE, bold=True)
    across = min(len(top), _MOST_IN_ROW)
    width = (_INNER + _GAP) / across - _GAP
    places = [(seat, _GAP + i % across * (width + _GAP), width) for i, seat in enumerate(top)]
    rows = [places[start : start + across] for start in range(0, len(places), across)]
    above, y = _rows(table, rows, y + _GAP, 0.72 if flank else 0.8 if in_ring else 0.65)

    # The seats on the flanks and the piles between them are centered on each other.
    rows = [[(west, _GAP, _SIDE), (east, _WIDTH - _GAP - _SIDE, _SIDE)] for west, east in zip(left, right, strict=True)]
    flank_height = _rows(table, rows, 0, 0.72)[1] - _GAP
    height = max(flank_height, _MIDDLE_HEIGHT)
    piles = svg.group(_WIDTH / 2, y + (height - _MIDDLE_HEIGHT) / 2, _middle(table, in_ring))
    beside, _ = _rows(table, rows, y + (height - flank_height) / 2, 0.72)

    below, y = _rows(table, [[(own, _GAP, _INNER)]], y + height + _GAP, 1)
    footer, y = _lines(scene.news(table), y - _GAP + 3, 13, _SOFT, bold=False)
    y = math.ceil(y + _GAP)
    felt = svg.box(1, 1, _WIDTH - 2, y - 2, 16, _FELT, _RIM, 2)
    return svg.document(_WIDTH, y, scene.summary(table), felt + heading + above + piles + beside + below + footer)


def _lines(words: str, y: float, size: int, fill: str, *, bold: bool) -> tuple[str, float]:
    """Wrapped text from `y` down, and where it ends."""
    room = (_INNER - 2 * _PAD) * (1 if bold else 1.15)
    words, drawn = plain(words), ""
    for line in wrap(words, int(room / size * len(words) / svg.ems(words)) - 2) if words else ():
        y += size + 5
        drawn += svg.text(_GAP + _PAD, y, svg.shortened(line, size, room * 1.05), size, fill, anchor="start", bold=bold)
    return drawn, y


def _rows(table: State | View, rows: list[list[_Place]], y: float, scale: float) -> tuple[str, float]:
    """Rows of seats from `y` down, and where a next row would start."""
    panels = ""
    for places in rows:
        hands = [_hand(table, seat, room - 2 * _PAD, scale) for seat, _, room in places]
        height = _HEAD + max(height for _, _, height in hands) + _PAD
        for (seat, x, room), (hand, hand_width, _) in zip(places, hands, strict=True):
            width = min(room, max(_SIDE, hand_width + 2 * _PAD, 14 * svg.ems(seat.name) + 120))
            panels += svg.group(x + (room - width) / 2, y, _panel(seat, width, height) + svg.group(_PAD, _HEAD, hand))
        y += height + _GAP
    return panels, y


def _panel(seat: Seat, width: float, height: float) -> str:
    lit = seat.on_turn or "winner" in seat.notes
    score = f"score {seat.score:,}"
    indent = _PAD + 14 * seat.on_turn
    name = svg.shortened(seat.name, 14, width - indent - _PAD - 11 * svg.ems(score))
    number = [f"seat {seat.number}"] * (seat.name != f"Seat {seat.number}")
    details = " · ".join([*number, counted(seat.size, "card"), *seat.notes])
    alarm = seat.size == 1
    size = min(12, (width - 2 * _PAD) / (0.85 * svg.ems(details)))
    return (
        svg.box(0, 0, width, height, 10, _PANEL, _MARK if lit else "", 2)
        + (f'<path d="M{_PAD} 9l10 6-10 6Z" fill="{_MARK}"/>' if seat.on_turn else "")
        + svg.group(indent, 20, svg.text(0, 0, name, 14, _MARK if lit else WHITE, anchor="start"), title=seat.name)
        + svg.text(width - _PAD, 20, score, 12, _SOFT, anchor="end", bold=False)
        + svg.text(_PAD, 37, details, size, _MARK if alarm else _SOFT, anchor="start", bold=False)
    )


def _hand(table: State | View, seat: Seat, room: float, scale: float) -> _Drawing:
    """The cards that can be seen, above the backs that can."""
    if not seat.cards and not seat.backs:
        count = min(seat.size, _MOST_BACKS)
        step = min(16.0, (room - cards.WIDTH / 2) / max(count - 1, 1))
        backs = "".join(svg.group(i * step, 2, cards.BACK, scale=0.5) for i in range(count))
        return backs, (count - 1) * step + cards.WIDTH / 2, cards.HEIGHT / 2 + 2 if count else 20
    shapes, width, height = _fan(seat.cards, seat.playable, room, scale, table.side)
    if seat.backs:
        backs, backs_width, backs_height = _fan(seat.backs, frozenset(), room, 0.6, table._other_side, "Back: ")
        caption = svg.text(0, height + 9, "backs", 11, _SOFT, anchor="start", bold=False)
        shapes += caption + svg.group(0, height + 12, backs)
        width, height = max(width, backs_width), height + 12 + backs_height
    return shapes, width, height


def _fan(hand: Sequence[Card], playable: Set[Card], room: float, scale: float, side: Side, note: str = "") -> _Drawing:
    """Cards face up. They overlap by half at most, then start another row."""
    if not hand:
        return "", 0, 0
    width, lift = cards.WIDTH * scale, _LIFT if playable else 0
    height = cards.HEIGHT * scale + lift + 3
    rows = math.ceil(len(hand) / (int((room - width) / (width / 2)) + 1))
    across = math.ceil(len(hand) / rows)
    step = min(width + 4, (room - width) / max(across - 1, 1))
    parts = []
    for index, card in enumerate(hand):
        row, column = divmod(index, across)
        covered = step < 0.9 * width and column < across - 1 and index < len(hand) - 1
        shapes, title, y = cards.face(card, side, covered=covered), note + card_name(card), row * height + 2 + lift
        if card in playable:
            shapes += svg.box(0, 0, cards.WIDTH, cards.HEIGHT, 7, "none", _MARK, 3)
            title, y = f"{title} (can be played)", y - lift
        parts.append(svg.group(column * step, y, shapes, scale=scale, title=title))
    return "".join(parts), (across - 1) * step + width, rows * height


def _middle(table: State | View, in_ring: bool) -> str:
    """The piles, the color in force and the direction, about `x = 0`."""
    deck, left, back = table.rules.deck, scene.draw_size(table), scene.draw_back(table)
    shapes, title = (cards.face(back, table._other_side), f"Back: {card_name(back)}") if back else (cards.BACK, "")
    pile = "".join(svg.group(-118 + 2 * i, 20 - 2 * i, shapes, title=title) for i in range(min(left, 3)))
    fill, ink = PAINT[table.color]
    name = deck.color_name(table.color) if table.color else f"no {'suit' if deck.has_suits else 'color'}"
    marked = table.color is not None and (deck.has_suits or table.side == "dark")
    ways = ("clockwise", "counter-\nclockwise") if in_ring else ("in seat\norder", "in reverse\norder")
    way = ways[table.direction != 1].splitlines()
    arrow = svg.stroke("M-12 10A15 15 0 1 1 12 10M21 7 12 10 10 1", _SOFT, 3)
    parts = [
        pile or svg.box(-118, 20, cards.WIDTH, cards.HEIGHT, 7, "none", _RIM, 2),
        svg.text(-86, 124, f"{left} to draw", 12, _SOFT, bold=False),
        svg.group(-37.5, 4, cards.face(table.top, table.side), scale=1.25, title=f"Top card: {card_name(table.top)}"),
        svg.box(-52, 132, 104, 24, 12, fill, WHITE, 1.5),
        svg.text(7 if marked else 0, 148.5, name, 13, ink),
        cards.suit(table.color, -38, 144, 13, ink) if marked else "",
        f'<g transform="translate(88 58) scale({table.direction} 1)">{arrow}</g>',
        *(svg.text(88, 96 + 14 * i, line, 12, _SOFT, bold=False) for i, line in enumerate(way)),
        svg.text(62, 148.5, f"{table.side} side", 12, WHITE, anchor="start") if len(deck.sides) > 1 else "",
    ]
    if table.pending_draw:
        penalty = f"until {color}" if (color := scene.owed_color(table)) else f"draw {table.pending_draw:,}"
        width = 12 * svg.ems(penalty) + 6
        parts += [svg.box(42, 4, width, 22, 11, _MARK), svg.text(42 + width / 2, 19.5, penalty, 12, INK)]
    return "".join(parts)
