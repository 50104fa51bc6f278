"""JSON for states, views, rulesets, records, rooms, actions and events."""

import json
import re
from collections.abc import Callable, Mapping
from importlib import resources
from typing import Any, TypeVar, overload

import attrs

from unoengine.bots import Expert, Smart
from unoengine.bots.lineup import bot_name
from unoengine.engine import invariants
from unoengine.engine.record import Record
from unoengine.formats.decode import MAX_BYTES, MAX_RECORD_BYTES, as_text, check_size, read_json
from unoengine.formats.growth import check_format, first_format, saved_arguments
from unoengine.formats.json import values
from unoengine.formats.json.codec import ACTIONS, EVENTS, read_row, structure, unstructure
from unoengine.formats.json.values import Document, Legend, check_keys, current, expect, needs_format, note_format
from unoengine.formats.mapping import Plugins, rule_classes
from unoengine.formats.replay import Replay, format_to_replay
from unoengine.language.catalogs import Language
from unoengine.language.sentences import Sayable, say
from unoengine.model.actions import Action
from unoengine.model.arguments import arguments_of, one_of
from unoengine.model.cards import CardKind
from unoengine.model.errors import BadData, LoadError, UnoError, at, brief, within
from unoengine.model.events import Chose, ColorChanged, Event
from unoengine.model.messages import Message, on_deck
from unoengine.model.ruleset import Ruleset
from unoengine.model.state import State, View
from unoengine.room import Member, Room

T = TypeVar("T")
Savable = State | View | Ruleset | Record | Room | Action | Event
Bots = Mapping[str, Callable[..., Any]]

_TYPES: dict[str, type] = {**{cls.__name__: cls for cls in (State, View, Ruleset, Record, Room)}, **ACTIONS, **EVENTS}
# A view grows with the match too, since it can carry every event that its seat missed.
_LONG = ("Record", "Room", "View")
_SAYS_LONG = re.compile(r'"type"\s*+:\s*+"(?:Record|Room|View)"')
_FILE_NAME = re.compile(r"[\w ./\\:~-]{1,255}\.json", re.IGNORECASE)
_SHORT = "a state or ruleset"
_LEGEND_TABLES: dict[str, type] = {"plays_as": str, "kinds": CardKind, "card_points": int}

MEMBER = {"user": str | None, "name": str, "bot": str | None, "seat": int | None}
ASKED = {"seat": int, "step": int}
# The bots that are saved with their options. Any other object is the host's own, and is saved by its name.
BOT_TYPES: dict[str, Any] = {"Smart": Smart, "Expert": Expert}


def to_json(value: Savable, *, indent: int | None = None, language: Language | None = None) -> str:
    """A state, view, ruleset, record, room, action or event as JSON, which `from_json` reads back as an equal value.

    The text is ASCII, so any encoding will store it. A state, record or room reveals every future deal: send
    players only views.

    Args:
        value: What to save.
        indent: Spaces for each level of nesting. Left out, the text is one line.
        language: For a view, and a client that can't call `say`: gives each action, event and prompt a `label` in
            that language, and describes its cards and colors under `cards` and `colors`.

    Raises:
        UnoError: If the value couldn't be loaded again, as when a plug-in rule has a function for an option.
    """
    if _TYPES.get(type(value).__name__) is not type(value):
        raise UnoError(f"{brief(value)} can't be saved: give a state, view, ruleset, record, room, action or event.")
    if indent is not None and (type(indent) is not int or not 0 <= indent <= 16):
        raise UnoError(f"indent must be None or a whole number from 0 to 16, not {brief(indent)}.")
    if language is not None and not isinstance(value, View):
        raise UnoError(f"Only a view gets labels, not a {type(value).__name__}: leave language out, or use say.")
    with values.working_on(document := Document(legend := Legend())):
        data = {"format": 1, "type": type(value).__name__, **_write(value)}
        for key, kind in _LEGEND_TABLES.items():
            if table := getattr(legend, key):
                data[key] = {text: unstructure(entry, kind) for text, entry in sorted(table.items())}
    if language is not None and isinstance(value, View):
        _add_labels(data, value, legend, language)
    data["format"] = max(document.format, legend.format, 1 if language is None else 2)
    if data["format"] > 1 and document.namesakes:
        data["plugins"] = document.namesakes
    if 1 < document.rulings < data["format"]:  # For format 1, the record's start says so.
        data["rulings"] = document.rulings
    text = json.dumps(data, indent=indent, separators=(",", ":") if indent is None else None)
    limit = MAX_RECORD_BYTES if data["type"] in _LONG else MAX_BYTES
    if len(text) > limit:
        size = f"The {data['type']} takes {len(text):,} bytes"
        raise UnoError(f"{size}, and couldn't be loaded again: the limit is {limit:,}.")
    return text


@overload
def from_json(text: str | bytes, *, plugins: Plugins = (), bots: Bots | None = None, expected: type[T]) -> T: ...
@overload
def from_json(text: str | bytes, *, plugins: Plugins = (), bots: Bots | None = None, expected: None = None) -> Any: ...
def from_json(
    text: str | bytes, *, plugins: Plugins = (), bots: Bots | None = None, expected: type | None = None
) -> Any:
    """The value that `to_json` saved. A state or view is checked as a whole, and a record is replayed.

    Nothing that the data names is ever imported or run.

    Args:
        text: The JSON, as text or as bytes in UTF-8, UTF-16 or UTF-32.
        plugins: The house rules outside the catalogue that it may use, or their classes.
        bots: The bots of the host's own that a room may have, by the names that they were saved under.
        expected: The type that it must be, such as `State` or `Action`. Type checkers then know it too.

    Raises:
        LoadError: With the place and the reason, if the data is cut off, unsound, of a newer format, or past a
            limit: 1 MB (50 MB for a record, room or view) and a nesting of 32.
    """
    if expected is not None and not isinstance(expected, type):
        raise UnoError(f"expected must be a class, such as State, not {brief(expected)}.")
    if bots is not None and not (isinstance(bots, Mapping) and all(map(callable, bots.values()))):
        raise UnoError(f"bots must map each name to its bot, as in {{'cautious': cautious}}, not {brief(bots)}.")
    plain = as_text(text, MAX_RECORD_BYTES, "saved JSON")
    if _FILE_NAME.fullmatch(plain):
        raise LoadError(f"{brief(plain)} looks like a file's name: read the file and pass its text.")
    if not _SAYS_LONG.search(plain):
        check_size(text, MAX_BYTES, _SHORT)
    if plain.lstrip()[:21].casefold() == "unoengine score sheet":
        raise LoadError("The data is a score sheet, not JSON: read it with parse_record.")
    data = read_json(plain)
    if isinstance(data, dict) and data.get("type") not in _LONG:
        check_size(text, MAX_BYTES, _SHORT)
    value = from_data(data, plugins, bots)
    if expected is not None and not isinstance(value, expected):
        raise LoadError(f"The data holds a saved {type(value).__name__}, where {expected.__name__} was expected.")
    return value


def json_schema() -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of all that `to_json` writes. Each type has an entry under `$defs`."""
    return dict(json.loads(resources.files("unoengine.formats").joinpath("schema.json").read_bytes()))


def from_data(data: Any, plugins: Plugins, bots: Bots | None = None) -> Any:
    """The value of a document that is already parsed."""
    known = tuple(rule_classes(plugins).values())
    if not isinstance(data, dict) or "format" not in data:
        problem = 'The data isn\'t from to_json, which writes an object with a "format" and a "type".'
        raise LoadError(f"{problem} For a rule file use load_rules, and for an action in text form parse_action.")
    fields = dict(data)
    version, name = fields.pop("format"), fields.pop("type", None)
    version = check_format(int(version) if type(version) is float and version.is_integer() else version)
    if version == 1:
        fields.setdefault("plugins", _plugins_of_format_1(fields))
    try:
        name, legend = at("type", values.known_name, name, _TYPES), Legend()
        for key, kind in _LEGEND_TABLES.items():
            setattr(legend, key, at(key, values.read_table, fields.pop(key, {}), structure, kind))
        namesakes = list(at("plugins", structure, fields.pop("plugins", []), tuple[str, ...]))
        rulings = at("rulings", check_format, at("rulings", structure, fields.pop("rulings", version), int))
        with values.working_on(Document(legend, known, version, namesakes, bots or {}, rulings)):
            return _read(fields, _TYPES[name])
    except BadData as problem:
        raise problem.as_error() from None
    except UnoError as error:
        raise LoadError(str(error)) from error


def _plugins_of_format_1(data: Any) -> list[str]:
    """A rule that format 1's catalogue lacked was a plug-in, even if the catalogue has one of that name now."""
    for key in ("start", "rules", "house"):
        data = data.get(key, data) if isinstance(data, dict) else {}
    return [name for name in data if first_format(name) > 1] if isinstance(data, dict) else []


def _write(value: Savable) -> dict[str, Any]:
    if isinstance(value, Room):
        return _write_room(value)
    if isinstance(value, Record):
        start = unstructure(value.start)
        note_format(*{type(action): action for action in value.actions}.values())
        needs_format(format_to_replay(value, current.get().format))
        current.get().rulings = value.start._rulings
        return {"start": start, "actions": [str(action) for action in value.actions]}
    data: dict[str, Any] = unstructure(value, Action if isinstance(value, Action) else type(value))
    if isinstance(value, Event):
        try:
            invariants.check_event(value)
        except BadData as problem:
            raise UnoError(f"{brief(value)} can't be saved. {problem.as_error()}") from None
        data["sentence"] = str(value)
    elif isinstance(value, View):
        for saved, event in zip(data["events"], value.events, strict=True):
            saved["sentence"] = say(event, value)
        data |= {"top": data["discard_pile"][0], "prompt": next(iter(data["prompts"]), None), "is_over": value.is_over}
    return data


def _add_labels(data: dict[str, Any], view: View, legend: Legend, language: Language) -> None:
    saved = [*data["legal_actions"], *data["events"], *data["prompts"]]
    things: list[Sayable] = [*view.legal_actions, *view.events, *view._prompts]
    for entry, thing in zip(saved, things, strict=True):
        entry["label"] = say(thing, view, language)
    data["cards"] = {
        text: {"label": say(card, view, language), "color": card.color, "kind": card.kind.name, "number": card.number}
        for text, card in sorted(legend.by_text.items())
    }
    data["colors"] = {color.value: {"label": say(color, view, language)} for color in view.rules.colors}


def _read(fields: Any, cls: type) -> Any:
    if cls is Room:
        return _read_room(fields)
    if cls is Record:
        check_keys(fields, ("start", "actions"))
        return at("actions", _replay, at("start", _read, fields["start"], State), fields["actions"])
    value: Any = structure(fields, cls)
    if isinstance(value, State | View) and value.rules.deck.has_suits:
        value = _with_suits(value)
    if isinstance(value, State):
        invariants.check_state(value)
    elif isinstance(value, View):
        invariants.check_view(value)
    elif isinstance(value, Event):
        invariants.check_event(value)
    return value


def _with_suits(table: State | View) -> State | View:
    """Word the base game's events and questions as they were before they were saved."""
    for event in table.events:
        if isinstance(event, Chose | ColorChanged):
            event._on(table.rules.deck)
    prompts = [p if p.rule else attrs.evolve(p, question=on_deck(Message(p.question), True)) for p in table._prompts]
    return attrs.evolve(table, prompts=tuple(prompts))


def _replay(start: State, texts: object) -> Record:
    replay = Replay(start, current.get().rulings)
    for index, text in enumerate(expect(list, texts)):
        try:
            replay.add(at(index, expect, str, text))
        except UnoError as error:
            raise within(index, BadData(f"{brief(text)} can't be replayed. {error}")) from None
    return replay.finish()


# Rooms


def _write_room(room: Room) -> dict[str, Any]:
    note_format(room, *room.members, *room.departed)
    if room.state and room.state.rules != room.rules:
        needs_format(3)
    data = {"rules": unstructure(room.rules)}
    data |= {"members": [*map(_write_member, room.members)], "departed": [*map(_write_member, room.departed)]}
    asked, record = [dict(zip(ASKED, pair, strict=True)) for pair in room._asked], room.record and _write(room.record)
    return data | {"forget": room.forget, "history": room.history, "asked": asked, "record": record}


def _read_room(data: Any) -> Room:
    check_keys(data, ("rules", "members", "departed", "forget", "history", "asked", "record"))
    return Room(
        rules=at("rules", structure, data["rules"], Ruleset),
        members=at("members", values.read_list, data["members"], _read_member),
        departed=at("departed", values.read_list, data["departed"], _read_member),
        forget=data["forget"],
        history=at("history", structure, data["history"], int | None),
        asked=at("asked", values.read_list, data["asked"], read_row, ASKED),
        record=None if data["record"] is None else at("record", _read, data["record"], Record),
    )


def _write_member(member: Member) -> dict[str, Any]:
    data, bot = saved_arguments(member), member.bot
    if callable(bot):
        needs_format(3)
        if type(bot) in BOT_TYPES.values():
            return data | {"bot": {"type": type(bot).__name__, **arguments_of(bot)}}
        return data | {"bot": {"type": "Own", "name": bot_name(bot)}}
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
