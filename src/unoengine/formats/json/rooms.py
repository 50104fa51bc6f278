"""A room as JSON data. Its record is written and read by the function that the caller passes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from unoengine.bots import Expert, Smart
from unoengine.bots.lineup import bot_name
from unoengine.engine.record import Record
from unoengine.formats.growth import saved_arguments
from unoengine.formats.json.codec import read_row, structure, unstructure
from unoengine.formats.json.values import check_keys, current, expect, needs_format, note_format, read_list
from unoengine.model.arguments import arguments_of, one_of
from unoengine.model.errors import UnoError, at, brief
from unoengine.model.ruleset import Ruleset
from unoengine.room import Member, Room

MEMBER = {"user": str | None, "name": str, "bot": str | None, "seat": int | None}
ASKED = {"seat": int, "step": int}
# The bots that are saved with their options. Any other object is the host's own, and is saved by its name.
BOT_TYPES: dict[str, Any] = {"Smart": Smart, "Expert": Expert}


def write_room(room: Room, write_record: Callable[[Record], Any]) -> dict[str, Any]:
    note_format(room, *room.members, *room.departed)
    if room.state and room.state.rules != room.rules:
        needs_format(3)
    return {
        "rules": unstructure(room.rules),
        "members": [_write_member(member) for member in room.members],
        "departed": [_write_member(member) for member in room.departed],
        "forget": room.forget,
        "history": room.history,
        "asked": [dict(zip(ASKED, pair, strict=True)) for pair in room._asked],
        "record": room.record and write_record(room.record),
    }


def read_room(data: Any, read_record: Callable[[Any], Record]) -> Room:
    check_keys(data, ("rules", "members", "departed", "forget", "history", "asked", "record"))
    return Room(
        rules=at("rules", structure, data["rules"], Ruleset),
        members=at("members", read_list, data["members"], _read_member),
        departed=at("departed", read_list, data["departed"], _read_member),
        forget=data["forget"],
        history=at("history", structure, data["history"], int | None),
        asked=at("asked", read_list, data["asked"], read_row, ASKED),
        record=None if data["record"] is None else at("record", read_record, data["record"]),
    )


def _write_member(member: Member) -> dict[str, Any]:
    data, bot = saved_arguments(member), member.bot
    if callable(bot):
        needs_format(3)
        if type(bot) in BOT_TYPES.values():
            data["bot"] = {"type": type(bot).__name__, **arguments_of(bot)}
        else:
            data["bot"] = {"type": "Own", "name": bot_name(bot)}
    return data


def _read_member(row: Any) -> Member:
    check_keys(row, MEMBER, ["timeouts"])
    kinds = MEMBER | {"timeouts": int}
    fields = {key: at(key, structure, value, kinds[key]) for key, value in row.items() if key != "bot"}
    return Member(**fields, bot=at("bot", _read_bot, row["bot"], fields["name"]))


def _read_bot(data: Any, plays_for: str) -> Any:
    if type(data) is not dict:
        return structure(data, str | None)  # type: ignore[arg-type]
    options = dict(data)
    if kind := BOT_TYPES.get(one_of("type", options.pop("type", None), [*BOT_TYPES, "Own"])):
        check_keys(options, (), arguments_of(kind()))
        return kind(**options)
    check_keys(options, ["name"])
    name, given = at("name", expect, str, options["name"]), current.get().bots
    if (bot := given.get(name, given.get(plays_for))) is None:
        raise UnoError(f"A bot of your own plays for {brief(plays_for)}: give from_json bots={{{brief(name)}: bot}}.")
    return bot
