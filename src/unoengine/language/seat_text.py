"""Seats as people name them."""

import re

from unoengine.language.words import plain
from unoengine.model.errors import NotationError, brief, suggestion
from unoengine.model.messages import Message
from unoengine.model.names import name_key
from unoengine.model.phases import LEFT
from unoengine.model.state import Shared

NUMBER = re.compile(r"-?[0-9]+")


def seat_named(table: Shared, text: str, *, gone: bool = False) -> int | None:
    """The seat with that name, or `@name`. Of namesakes, the one at the table; with `gone`, one that left."""
    keys = (name_key(text), name_key(text.rstrip(":,!.")))
    seats = [seat for key in keys for seat, name in enumerate(table.players) if name_key(name) == key]
    if not seats and text.startswith("@"):
        return seat_named(table, text[1:], gone=gone)
    return min(seats, key=lambda seat: (table.status[seat] is LEFT) != gone, default=None)


def read_seat(table: Shared, text: str, *, gone: bool = False) -> int:
    """The seat that a number or a name stands for."""
    number = int(plain(text)) if NUMBER.fullmatch(plain(text)) else None
    if number is not None and 0 <= number < len(table.players):
        return number
    seat = seat_named(table, text, gone=gone)
    if seat is None and number is None:
        raise nobody_called(table, text)
    return seat if seat is not None else number or 0


def nobody_called(table: Shared, text: str) -> NotationError:
    advice = suggestion(text, table.players)
    return NotationError(Message("Nobody here is called {text}. {advice}", text=brief(text), advice=advice))


def seat_text(table: Shared, seat: object, *, gone: bool = False) -> str:
    """The seat's name, unless that would be read as another seat."""
    if type(seat) is int and 0 <= seat < len(table.players):
        for text in (table.players[seat], "@" + table.players[seat]):
            if read_seat(table, text, gone=gone) == seat:
                return text
    return brief(seat)
