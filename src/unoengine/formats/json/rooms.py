"""A room as JSON data, round that of its record."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import attrs

from unoengine.engine.record import Record
from unoengine.formats.json.codec import structure, unstructure
from unoengine.formats.json.values import check_keys, expect, note_format
from unoengine.model.errors import UnoError
from unoengine.model.misfit import at
from unoengine.model.ruleset import Ruleset
from unoengine.room import Member, Room

MEMBER = {"user": str | None, "name": str, "bot": str | None, "seat": int | None}
ASKED = {"seat": int, "step": int}


def write_room(room: Room, write_record: Callable[[Record], Any]) -> dict[str, Any]:
    note_format(room)
    for member in (*room.members, *room.departed):
        if callable(member.bot):
            raise UnoError(f"The room can't be saved, since a bot of your own plays for {member.name}: use pickle.")
    return {
        "rules": unstructure(room.rules),
        "members": [attrs.asdict(member) for member in room.members],
        "departed": [attrs.asdict(member) for member in room.departed],
        "forget": room.forget,
        "history": room.history,
        "asked": [dict(zip(ASKED, pair, strict=True)) for pair in room._asked],
        "record": room.record and write_record(room.record),
    }


def read_room(data: Any, read_record: Callable[[Any], Record]) -> Room:
    check_keys(data, ("rules", "members", "departed", "forget", "history", "asked", "record"))
    return Room(
        rules=at("rules", structure, data["rules"], Ruleset),
        members=at("members", _read_rows, data["members"], MEMBER, Member),
        departed=at("departed", _read_rows, data["departed"], MEMBER, Member),
        forget=data["forget"],
        history=at("history", structure, data["history"], int | None),
        asked=at("asked", _read_rows, data["asked"], ASKED, lambda seat, step: (seat, step)),
        record=None if data["record"] is None else at("record", read_record, data["record"]),
    )


def _read_rows(data: Any, fields: Mapping[str, Any], build: Callable[..., Any]) -> tuple[Any, ...]:
    def read(row: Any) -> Any:
        check_keys(row, fields)
        return build(**{key: at(key, structure, row[key], kind) for key, kind in fields.items()})

    return tuple([at(index, read, row) for index, row in enumerate(expect(list, data))])
