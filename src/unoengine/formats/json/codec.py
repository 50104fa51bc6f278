"""The cattrs converter between the library's values and the JSON data.

It is strict about shape and types. Whether the parts fit together is for `invariants` to say.
"""

from __future__ import annotations

import functools
import operator
import types
import typing
from collections.abc import Callable
from typing import Any, Literal

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from unoengine.formats.growth import first_format, new_fields, unused_fields
from unoengine.formats.json.rulesets import read_rules, write_rules
from unoengine.formats.json.values import (
    check_keys,
    expect,
    note_format,
    read_card,
    read_digits,
    read_int,
    read_option,
    read_value,
    read_word,
    shown,
    unsavable,
    write_card,
    write_option,
    write_plain,
    write_value,
    write_word,
)
from unoengine.model import events
from unoengine.model.actions import VERBS, Action, Prompt, SeatAction
from unoengine.model.arguments import checked_seed
from unoengine.model.cards import Card, CardKind, Color
from unoengine.model.errors import BadData, at, suggestion
from unoengine.model.memory import Memo
from unoengine.model.messages import WITH_SUITS, Message
from unoengine.model.phases import Phase, Status
from unoengine.model.ruleset import Ruleset
from unoengine.model.rulings import FORMAT
from unoengine.model.state import Backs, State, View

ACTIONS: dict[str, type[Action]] = {cls.__name__: cls for cls in VERBS}
EVENTS: dict[str, type[events.Event]] = {
    name: cls
    for name, cls in vars(events).items()
    if isinstance(cls, type) and issubclass(cls, events.Event) and cls is not events.Event and name[0] != "_"
}

# The saved names of the engine's private fields. These are part of the format, whatever the fields come to be called.
NAMES = {
    "_packs": "packs",
    "_retired": "retired",
    "_found_no_card": "found_no_card",
    "_prompts": "prompts",
    "_resume": "interrupted",
    "_ending": "turn_ending",
    "_next": "next_turn",
    "_skips": "pending_skips",
    "_open": "laid_open",
    "_backs": "backs",
    "_challengeable": "challengeable",
    "_barred": "barred",
    "_owed": "owed",
    "_rulings": "as_format_1",
    "_shuffles": "shuffles",
    "_hand_at_play": "hand_at_draw_four",
    "_points_at_first_out": "points_at_first_out",
}
PAIRS = {tuple[int, int]: ("seat", "points"), tuple[int, Phase]: ("turn", "phase")}

Hook = Callable[[Any, Any], Any]


def _is_tuple(kind: Any) -> bool:
    return typing.get_origin(kind) is tuple


def _is_union(kind: Any) -> bool:
    return typing.get_origin(kind) in (types.UnionType, typing.Union)


def _is_word(kind: Any) -> bool:
    return typing.get_origin(kind) is Literal


def _is_object(kind: Any) -> bool:
    return kind in (State, View, Prompt, Memo, Backs, CardKind, *ACTIONS.values(), *EVENTS.values())


def _tuple_reader(kind: Any) -> Hook:
    parts = typing.get_args(kind)
    if kind in PAIRS:

        def read_pair(data: Any, _: object) -> tuple[Any, ...]:
            check_keys(data, PAIRS[kind])
            return tuple([at(key, structure, data[key], part) for key, part in zip(PAIRS[kind], parts, strict=True)])

        return read_pair
    read = _converter.get_structure_hook(parts[0])
    return lambda data, _: tuple([at(index, read, item, parts[0]) for index, item in enumerate(expect(list, data))])


def _tuple_writer(kind: Any) -> Callable[[Any], Any]:
    parts = typing.get_args(kind)
    if kind in PAIRS:
        return lambda pair: dict(zip(PAIRS[kind], map(unstructure, pair, parts), strict=True))
    write = _converter.get_unstructure_hook(parts[0])
    return lambda items: [write(item) for item in write_plain(tuple, items)]


def _union_reader(kind: Any) -> Hook:
    """The unions are `X | None`, and who is shown a memo."""
    parts = typing.get_args(kind)
    return lambda data, _: (
        None if data is None else structure(data, int if int in parts and data != "all" else parts[0])
    )


def _union_writer(kind: Any) -> Callable[[Any], Any]:
    parts = typing.get_args(kind)
    return lambda value: (
        None if value is None else unstructure(value, int if int in parts and value != "all" else parts[0])
    )


def _write_question(question: str) -> str:
    """A question that was fitted to a deck with suits is saved as it stands for any deck."""
    return question.key if isinstance(question, Message) and question.key in WITH_SUITS else write_plain(str, question)


_SPECIAL: dict[tuple[type, str], tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    (State, "seed"): (str, lambda data: checked_seed(read_digits(data))),
    (State, "as_format_1"): (lambda rulings: rulings == 1, lambda data: 1 if expect(bool, data) else FORMAT),
    (Memo, "value"): (write_value, read_value),
    (events.Announced, "data"): (write_value, read_value),
    (ACTIONS["Choose"], "option"): (write_option, read_option),
    (events.Chose, "option"): (
        lambda option: None if option is None else write_option(option),
        lambda data: None if data is None else read_option(data),
    ),
    (Prompt, "question"): (_write_question, functools.partial(expect, str)),
    (Prompt, "options"): (
        lambda options: [write_option(option) for option in options],
        lambda data: tuple([at(index, read_option, item) for index, item in enumerate(expect(list, data))]),
    ),
}


def saved_fields(cls: type) -> dict[str, attrs.Attribute[Any]]:
    """A class's fields by their saved names."""
    return {NAMES.get(field.name, field.name): field for field in attrs.fields(attrs.resolve_types(cls)) if field.init}


def derived_fields(cls: type) -> tuple[str, ...]:
    """What is written for a front end's convenience, and ignored on loading."""
    if issubclass(cls, Action):
        return ("text",)
    return ("sentence",) if issubclass(cls, events.Event) else ("top", "prompt", "is_over") if cls is View else ()


def label_fields(cls: type) -> tuple[str, ...]:
    """What is added to a view in a language, and ignored on loading."""
    return ("label",) if issubclass(cls, Action | events.Event | Prompt) else ("cards", "colors") if cls is View else ()


def required_fields(cls: type) -> list[str]:
    """What format 1 lacked may be left out. So may any default of an action, which a client may write itself."""
    optional = attrs.fields(cls) if issubclass(cls, Action) else new_fields(cls)
    names = {field.name for field in optional if field.default is not attrs.NOTHING}
    return [key for key, field in saved_fields(cls).items() if field.name not in names]


def _object_reader(cls: type) -> Hook:
    def reader(key: str, field: attrs.Attribute[Any]) -> Hook:
        if (cls, key) in _SPECIAL:
            return lambda data, _: at(key, _SPECIAL[cls, key][1], data)
        read = _converter.get_structure_hook(field.type)
        return lambda data, _: at(key, read, data, field.type)

    fields, required = saved_fields(cls), dict.fromkeys(required_fields(cls))
    optional = [*(key for key in fields if key not in required), *derived_fields(cls), *label_fields(cls)]
    hooks: dict[str, Any] = {f.name: override(rename=key, struct_hook=reader(key, f)) for key, f in fields.items()}
    build: Hook = make_dict_structure_fn(cls, _converter, **hooks)

    def read(data: Any, _: object) -> Any:
        check_keys(data, required, optional)
        return build(data, cls)

    return read


def _object_writer(cls: type) -> Callable[[Any], Any]:
    hooks: dict[str, Any] = {
        field.name: override(rename=key, unstruct_hook=_SPECIAL[cls, key][0] if (cls, key) in _SPECIAL else None)
        for key, field in saved_fields(cls).items()
    }
    write_all: Callable[[Any], dict[str, Any]] = make_dict_unstructure_fn(cls, _converter, **hooks)

    def write(value: object) -> dict[str, Any]:
        data = write_all(value)
        for field in unused_fields(value):
            del data[NAMES.get(field.name, field.name)]
        note_format(value)
        return data

    return write if new_fields(cls) or first_format(cls.__name__) > 1 else write_all


def _read_tagged(classes: dict[str, Any], data: Any, _: object) -> Any:
    fields = dict(expect(dict, data))
    name = fields.pop("type", None)
    if type(name) is not str or name not in classes:
        raise BadData(f"It can't be {shown(name)}. {suggestion(name, classes)}", ".type")
    return structure(fields, classes[name])


def _write_tagged(classes: dict[str, Any], value: Any) -> dict[str, Any]:
    cls = type(value)
    if classes.get(cls.__name__) is not cls:
        raise unsavable(value, "one of the library's own actions or events")
    data = {"type": cls.__name__, **unstructure(value, cls)}
    return data | {"text": str(value)} if isinstance(value, Action) else data


_converter = cattrs.Converter(detailed_validation=False)
structure, unstructure = _converter.structure, _converter.unstructure

for _matches, _reader, _writer in (
    (_is_object, _object_reader, _object_writer),
    (_is_tuple, _tuple_reader, _tuple_writer),
    (_is_union, _union_reader, _union_writer),
    (_is_word, lambda kind: read_word, lambda kind: functools.partial(write_word, kind)),
):
    _converter.register_structure_hook_factory(_matches, _reader)
    _converter.register_unstructure_hook_factory(_matches, _writer)

_HOOKS: dict[type, tuple[Hook, Callable[[Any], Any]]] = {
    int: (read_int, functools.partial(write_plain, int)),
    bool: (functools.partial(expect, bool), functools.partial(write_plain, bool)),
    str: (functools.partial(expect, str), functools.partial(write_plain, str)),
    **{kind: (read_word, functools.partial(write_word, kind)) for kind in (Color, Phase, Status)},
    Card: (read_card, write_card),
    Ruleset: (read_rules, write_rules),
    SeatAction: (functools.partial(_read_tagged, ACTIONS), functools.partial(_write_tagged, ACTIONS)),
    Action: (functools.partial(_read_tagged, ACTIONS), functools.partial(_write_tagged, ACTIONS)),
    events.Event: (functools.partial(_read_tagged, EVENTS), functools.partial(_write_tagged, EVENTS)),
}
for _kind, (_read, _write) in _HOOKS.items():
    if _kind in (Action, SeatAction, events.Event):  # A hook for a class would take its subclasses too.
        _converter.register_structure_hook_func(functools.partial(operator.is_, _kind), _read)
        _converter.register_unstructure_hook_func(functools.partial(operator.is_, _kind), _write)
    else:
        _converter.register_structure_hook(_kind, _read)
        _converter.register_unstructure_hook(_kind, _write)
