"""Rooms for tests. A user's id is the name in lower case."""

import pytest

import unoengine as uno


def room_of(*names, rules=uno.OFFICIAL, bots=(), **options):
    room = uno.Room(rules, **options)
    for name in names:
        room = room.join(name.lower(), name)
    for bot in bots:
        room = room.add_bot(bot)
    return room


def room_at(rules=uno.OFFICIAL, *, hands, bots=None, forget=0, **table):
    """A room round a position, with Ann, Bo, Cy and Di in its seats. `bots` maps a seat to the bot that plays it."""
    names = ["Ann", "Bo", "Cy", "Di"][: len(hands)]
    members = [uno.Member(name.lower(), name, (bots or {}).get(seat), seat) for seat, name in enumerate(names)]
    record = uno.Record(uno.position(rules, hands=hands, players=names, **table))
    return uno.Room(record=record, members=members, forget=forget)


def step(room):
    """One bot's move, or else the clock's."""
    return room.move_bot() or room.time_out(room.state.decision)


def code_of(method, *args, **options):
    with pytest.raises(uno.IllegalAction) as caught:
        method(*args, **options)
    return caught.value.code
