"""Writes the JSON Schema that the package ships, from the classes' annotations and docstrings.

Run `python tests/tools/make_schema.py` after changing either. A test holds the shipped file to this one's output.
"""

import ast
import enum
import inspect
import itertools
import json
import typing
from pathlib import Path

import attrs

import unoengine as uno
from unoengine import formats
from unoengine.formats.growth import new_fields
from unoengine.formats.json.codec import ACTIONS, EVENTS, PAIRS, ignored_fields, required_fields, saved_fields
from unoengine.formats.json.document import ASKED, BOT_TYPES, MEMBER
from unoengine.model.arguments import arguments_of
from unoengine.model.rulings import FORMAT
from unoengine.model.state import Backs

NULL = {"type": "null"}
TEXT = {"type": "string"}
DIGITS = {"type": "string", "pattern": "^-?[0-9]+$"}


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def array(items):
    return {"type": "array", "items": items}


def table(properties, required=None):
    required = list(properties) if required is None else required
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def tag(name):
    return {"type": {"type": "string", "const": name}}


def by_name(values):
    return {"type": "object", "additionalProperties": values}


SPECIAL = {
    "seed": DIGITS,
    "as_format_1": {"type": "boolean"},
    "value": ref("Value"),
    "data": ref("Value"),
    "options": array(ref("Option")),
    "direction": {"type": "integer", "enum": [1, -1]},
}
DERIVED = {
    "text": TEXT | {"description": "The text form, for parse_action."},
    "sentence": TEXT | {"description": "A line for a log, in English."},
    "label": TEXT | {"description": "In a view written with a language: the words for players."},
    "cards": by_name(ref("CardFacts")) | {"description": "With a language: each card in the view, by its text."},
    "colors": by_name(ref("Label")) | {"description": "With a language: each color of the deck."},
    "top": ref("Card"),
    "prompt": {"anyOf": [ref("Prompt"), NULL], "description": "The first of the prompts: what Choose answers now."},
    "is_over": {"type": "boolean", "description": "Whether the match is over."},
}
DESCRIPTIONS = {
    "packs": "How many packs the match began with.",
    "retired": "The seats that a rule put out of this round, in order, each with the worth of its hand then.",
    "found_no_card": "The seats whose draw has found no card since a card last moved.",
    "prompts": "The open prompts, in the order that they are answered.",
    "interrupted": "The turn and phase that the open prompts interrupted.",
    "turn_ending": "Whether the turn passes once the prompts are answered.",
    "next_turn": "Who gets the turn when it passes, if not the next seat.",
    "pending_skips": "How many seats are passed over when the turn passes.",
    "laid_open": "The seats whose hands a rule has laid open for this round.",
    "barred": "The seats that left after a rule put them out of the match, where their scores don't show it.",
    "as_format_1": "Whether the match relies on behavior of format 1 that has been corrected since.",
    "owed": "Under lowest_wins, the seats that left during a round, each with what it adds if it comes back.",
    "shuffles": "How many shuffles the match has used.",
    "hand_at_draw_four": "While a Wild Draw Four can be challenged, what its player was left holding.",
    "points_at_first_out": "The worth of each hand when the first seat went out, if the round went on.",
}


def of_type(kind):
    parts = typing.get_args(kind)
    if kind in PAIRS:
        return row(dict(zip(PAIRS[kind], parts, strict=True)))
    if typing.get_origin(kind) is tuple:
        return array(of_type(parts[0]))
    if typing.get_origin(kind) is typing.Literal:
        return {"type": "string", "enum": list(parts)}
    if parts:
        return {"anyOf": [of_type(part) for part in parts]}
    plain = {int: "integer", float: "number", str: "string", bool: "boolean", type(None): "null"}
    return {"type": plain[kind]} if kind in plain else ref("Action" if kind is uno.SeatAction else kind.__name__)


def summary(cls):
    return " ".join(inspect.getdoc(cls).split("\n\n")[0].split())


def field_docs(cls):
    docs = {}
    for base in cls.__mro__:
        if attrs.has(base) and base.__module__ == "unoengine.model.state":
            for field, doc in itertools.pairwise(ast.parse(inspect.getsource(base)).body[0].body):
                if isinstance(field, ast.AnnAssign) and isinstance(doc, ast.Expr):
                    docs[field.target.id] = doc.value.value.replace("`None`", "null")
    return docs | DESCRIPTIONS


def of_class(cls):
    properties, docs = {}, field_docs(cls) if cls in (uno.State, uno.View) else {}
    for key, field in saved_fields(cls).items():
        if key == "option":
            properties[key] = ref("Option") if cls is uno.Choose else {"anyOf": [ref("Option"), NULL]}
        else:
            properties[key] = SPECIAL.get(key) or of_type(field.type)
        # Type generators make a copy of a referenced type for each description that sits beside the reference.
        if key in docs and "$ref" not in properties[key]:
            properties[key] = properties[key] | {"description": docs[key]}
    properties |= {key: DERIVED[key] for key in ignored_fields(cls)}
    if cls is uno.View:
        for key, name in (("legal_actions", "ViewAction"), ("events", "ViewEvent")):
            properties[key] |= {"items": ref(name)}
    required = required_fields(cls) + (["top", "prompt", "is_over"] if cls is uno.View else [])
    return {"description": summary(cls)} | table(properties, required)


def document(name, schema, always):
    """Add what a type has at the top of a document. `always` is what it has of that even inside another."""
    head = {"format": {"type": "integer", "enum": list(range(1, FORMAT + 1))}} | tag(name)
    legend = {
        "plays_as": ref("PlaysAs"),
        "kinds": ref("Kinds"),
        "card_points": ref("Points"),
        "plugins": ref("Plugins"),
    }
    if name in ("Record", "Room"):
        legend["rulings"] = {"type": "integer", "description": "The older format whose rulings the match follows."}
    return schema | {"properties": head | schema["properties"] | legend, "required": always + schema["required"]}


def in_a_view(what, classes, added):
    """The actions or events with what a view always adds.

    Each is written out again: a part of an `allOf` has to allow unknown keys, and so would the types made from it.
    """
    entries = []
    for name, cls in classes.items():
        entry = of_class(cls)
        entries.append(entry | table(tag(name) | entry["properties"], ["type", *entry["required"], added]))
    return {"description": f"An {what} in a view.", "oneOf": entries}


def member():
    bots = [table(tag("Own") | {"name": TEXT})]
    for name, cls in BOT_TYPES.items():
        hints = {field.alias: field.type for field in attrs.fields(attrs.resolve_types(cls))}
        bots.append(table(tag(name) | {key: of_type(hints[key]) for key in arguments_of(cls())}, ["type"]))
    fields = row(MEMBER | {"timeouts": int})["properties"] | {"bot": {"anyOf": [TEXT, NULL, *bots]}}
    return {"description": summary(uno.Member)} | table(fields, list(MEMBER))


def row(fields):
    return table({key: of_type(kind) for key, kind in fields.items()})


def room(record):
    fields = {
        "rules": ref("Ruleset"),
        "members": array(ref("Member")) | {"description": "Everyone here, in order of arrival."},
        "departed": array(ref("Member")) | {"description": "The users who left this match, each with their seat."},
        "forget": {"type": "number", "minimum": 0, "maximum": 1, "description": "How often a bot omits its call."},
        "history": of_type(int | None) | {"description": "The most actions that the record keeps."},
        "asked": array(row(ASKED)) | {"description": "The step at which each seat's bot was last asked."},
        "record": {"anyOf": [record, NULL]},
    }
    return {"description": "People and bots round a table, across matches."} | table(fields)


def ruleset():
    hints, new = typing.get_type_hints(uno.Ruleset), [field.name for field in new_fields(uno.Ruleset)]
    fields = {field.name: of_type(hints[field.name]) for field in attrs.fields(uno.Ruleset) if field.init}
    fields["house"] = by_name(by_name(ref("Setting"))) | {"description": "Each house rule's options, by its name."}
    return {"description": summary(uno.Ruleset)} | table(fields, [name for name in fields if name not in new])


def deck():
    packs = {"anyOf": [{"type": "integer"}, NULL]}
    kind = of_class(uno.CardKind)["properties"]
    del kind["name"]
    numbers = by_name({"type": "integer"})
    tables = {"counts": numbers, "points": numbers, "kinds": by_name(table(kind, ["symbol", "points"]))}
    plain = {"kind": {"type": "string", "enum": ["uno", "flip"]}, "packs": packs}
    regular = {"kind": {"type": "string", "const": "regular"}, "packs": packs}
    regular |= {"jokers": {"type": "boolean"}, "wild": array(TEXT), "wild_draw_four": array(TEXT)}
    return {
        "description": summary(uno.Deck),
        "oneOf": [
            table(plain | tables, list(plain)),
            table(regular | tables | {"plays_as": by_name(TEXT)}, list(regular)),
        ],
    }


def make_schema():
    card, color, big = table({"card": ref("Card")}), table({"color": ref("Color")}), table({"integer": DIGITS})
    scalars = [NULL, {"type": "boolean"}, TEXT, card, color, big]
    record = table({"start": ref("State"), "actions": array(TEXT) | {"description": "Each in its text form."}})
    defs = {
        "State": document("State", of_class(uno.State), []),
        "View": document("View", of_class(uno.View), ["format", "type"]),
        "Ruleset": document("Ruleset", ruleset(), []),
        "Record": document("Record", {"description": "A start and the actions since."} | record, ["format", "type"]),
        "Room": document("Room", room(record), ["format", "type"]),
        "Member": member(),
        "Label": table({"label": TEXT}),
        "CardFacts": row({"label": str, "color": uno.Color | None, "kind": str, "number": int | None}),
        "ViewAction": in_a_view("action", ACTIONS, "text"),
        "ViewEvent": in_a_view("event", EVENTS, "sentence"),
        "Action": {"oneOf": [ref(name) for name in ACTIONS]},
        "Event": {"oneOf": [ref(name) for name in EVENTS]},
        **{name: document(name, of_class(cls), ["type"]) for name, cls in (ACTIONS | EVENTS).items()},
        **{cls.__name__: of_class(cls) for cls in (uno.Prompt, uno.Memo, Backs, uno.CardKind)},
        **{cls.__name__: words(cls) for cls in (uno.Color, uno.Phase, uno.Status)},
        "Deck": deck(),
        "Card": {
            "description": "A card's text form, such as R5, W+4 or QD.",
            "type": "string",
            "pattern": "^[A-Z0-9+]+(#[0-9]+)?$",
        },
        "PlaysAs": {"description": "The UNO card that each ordinary playing card here is."} | by_name(ref("Card")),
        "Kinds": {"description": "The kind of each card here that a house rule made."} | by_name(ref("CardKind")),
        "Points": {"description": "What cards are worth, where it isn't the usual."} | by_name({"type": "integer"}),
        "Plugins": {"description": "The plug-ins here that have the name of a catalogue rule."} | array(TEXT),
        "Option": {"description": "An answer to a prompt.", "anyOf": [{"type": "integer"}, TEXT, card, big]},
        "Value": {
            "description": "What a house rule remembers or announces.",
            "anyOf": [{"type": "integer"}, *scalars, array(ref("Value"))],
        },
        "Setting": {
            "description": "An option of a house rule.",
            "anyOf": [{"type": "number"}, *scalars, array(ref("Setting"))],
        },
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "UnoDocument",
        "description": "What unoengine.to_json writes.",
        "anyOf": [ref(name) for name in ("State", "View", "Ruleset", "Record", "Room", "Action", "Event")],
        "required": ["format", "type"],
        "$defs": defs,
    }


def words(cls: type[enum.Enum]):
    return {
        "description": summary(cls),
        "type": "string",
        "enum": [member.value for member in cls.__members__.values()],
    }


def without_descriptions(schema):
    if isinstance(schema, dict):
        return {key: without_descriptions(item) for key, item in schema.items() if key != "description"}
    return [without_descriptions(item) for item in schema] if isinstance(schema, list) else schema


if __name__ == "__main__":
    Path(formats.__file__).with_name("schema.json").write_text(json.dumps(make_schema(), indent=1) + "\n")
