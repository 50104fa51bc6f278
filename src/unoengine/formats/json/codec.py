"""The cattrs converter between the library's values and the JSON data.

It is strict about shape and types. Whether the parts fit together is for `invariants` to say.
"""

from __future__ import annotations

import functools
import types
import typing
from collections.abc import Callable
from typing import Any, Literal

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from unoengine.formats.growth import first_format, new_fields, unused_fields
from unoengine.formats.json import values
from unoengine.formats.json.rulesets import read_rules, write_rules
from unoengine.formats.json.values import check_keys, expect
from unoengine.model import events
from unoengine.model.actions import VERBS, Action, Option, Prompt, SeatAction
from unoengine.model.arguments import checked_seed
from unoengine.model.cards import Card, CardKind, Color
from unoengine.model.errors import at
from unoengine.model.memory import Memo
from unoengine.model.messages import WITH_SUITS, Message
from unoengine.model.phases import Phase, Status
from unoengine.model.ruleset import Ruleset
from unoengine.model.rulings import FORMAT
from unoengine.model.state import Backs, State, View, saved_name

ACTIONS: dict[str, type[Action]] = {cls.__name__: cls for cls in VERBS}
_CLASSES = {name: cls for name, cls in vars(events).items() if isinstance(cls, type) and name[0] != "_"}
EVENTS = {name: cls for name, cls in _CLASSES.items() if issubclass(cls, events.Event) and cls is not events.Event}
_OBJECTS = (State, View, Prompt, Memo, Backs, CardKind, *ACTIONS.values(), *EVENTS.values())
# A field of one of these types is saved with the name of its value's class.
_TAGGED: dict[type, dict[str, Any]] = {Action: ACTIONS, SeatAction: ACTIONS, events.Event: EVENTS}

PAIRS = {tuple[int, int]: ("seat", "points"), tuple[int, Phase]: ("turn", "phase")}
_FOR_FRONT_ENDS = {
    Action: ("text", "label"),
    events.Event: ("sentence", "label"),
    Prompt: ("label",),
    View: ("top", "prompt", "is_over", "cards", "colors"),
}

Hook = Callable[..., Any]


def read_row(data: Any, kinds: dict[str, Any]) -> tuple[Any, ...]:
    """The values of an object that has just these keys, each of its type."""
    check_keys(data, kinds)
    return tuple([at(key, structure, data[key], kind) for key, kind in kinds.items()])


def _read_tuple(data: Any, kind: Any) -> tuple[Any, ...]:
    parts = typing.get_args(kind)
    if kind in PAIRS:
        return read_row(data, dict(zip(PAIRS[kind], parts, strict=True)))
    return values.read_list(data, _converter.get_structure_hook(parts[0]), parts[0])


def _write_tuple(kind: Any, items: Any) -> Any:
    parts = typing.get_args(kind)
    if kind in PAIRS:
        return dict(zip(PAIRS[kind], map(unstructure, items, parts), strict=True))
    return list(map(_converter.get_unstructure_hook(parts[0]), values.write_plain(tuple, items)))


def _member(union: Any, value: object) -> Any:
    """The type of a value that isn't `None`. The unions are `X | None`, and who is shown a memo."""
    if union == Option | None:
        return Option
    parts = typing.get_args(union)
    return int if int in parts and value != "all" else parts[0]


def _write_question(question: str) -> Any:
    """A question that was fitted to a deck with suits is saved as it stands for any deck."""
    return question.key if isinstance(question, Message) and question.key in WITH_SUITS else unstructure(question, str)


# The reader and the writer of each field whose type doesn't say how it is saved.
_SPECIAL: dict[tuple[type, str], tuple[Hook, Hook]] = {
    (State, "seed"): (lambda data, _: checked_seed(values.read_digits(data)), str),
    (State, "as_format_1"): (lambda data, _: 1 if expect(bool, data) else FORMAT, lambda rulings: rulings == 1),
    (Memo, "value"): (values.read_value, values.write_value),
    (events.Announced, "data"): (values.read_value, values.write_value),
    (Prompt, "question"): (functools.partial(expect, str), _write_question),
}


def saved_fields(cls: type) -> dict[str, attrs.Attribute[Any]]:
    """A class's fields by their saved names."""
    return {saved_name(field): field for field in attrs.fields(attrs.resolve_types(cls)) if field.init}


def ignored_fields(cls: type) -> list[str]:
    """What may be written for a front end's convenience, and is ignored on loading."""
    return [key for base, keys in _FOR_FRONT_ENDS.items() if issubclass(cls, base) for key in keys]


def required_fields(cls: type) -> list[str]:
    """What format 1 lacked may be left out. So may any default of an action, which a client may write itself."""
    optional = attrs.fields(cls) if issubclass(cls, Action) else new_fields(cls)
    names = {field.name for field in optional if field.default is not attrs.NOTHING}
    return [key for key, field in saved_fields(cls).items() if field.name not in names]


def _object_reader(cls: type) -> Hook:
    fields, required = saved_fields(cls), dict.fromkeys(required_fields(cls))
    optional = [*(key for key in fields if key not in required), *ignored_fields(cls)]
    hooks: dict[str, Any] = {}
    for key, field in fields.items():
        hook = _SPECIAL[cls, key][0] if (cls, key) in _SPECIAL else _converter.get_structure_hook(field.type)
        hooks[field.name] = override(rename=key, struct_hook=functools.partial(at, key, hook))
    build: Hook = make_dict_structure_fn(cls, _converter, **hooks)

    def read(data: Any, _: object) -> Any:
        check_keys(data, required, optional)
        return build(data, cls)

    return read


def _object_writer(cls: type) -> Hook:
    fields, special = saved_fields(cls), {key: write for (owner, key), (_, write) in _SPECIAL.items() if owner is cls}
    hooks: dict[str, Any] = {f.name: override(rename=key, unstruct_hook=special.get(key)) for key, f in fields.items()}
    write_all: Hook = make_dict_unstructure_fn(cls, _converter, **hooks)

    def write(value: object) -> Any:
        data = write_all(value)
        for field in unused_fields(value):
            del data[saved_name(field)]
        values.note_format(value)
        return data

    return write if new_fields(cls) or first_format(cls.__name__) > 1 else write_all


def _read_tagged(data: Any, base: type) -> Any:
    fields = dict(expect(dict, data))
    name = at("type", values.known_name, fields.pop("type", None), _TAGGED[base])
    return structure(fields, _TAGGED[base][name])


def _write_tagged(base: type, value: Any) -> dict[str, Any]:
    cls = type(value)
    if _TAGGED[base].get(cls.__name__) is not cls:
        raise values.unsavable(value, "one of the library's own actions or events")
    data = {"type": cls.__name__, **unstructure(value, cls)}
    return data | {"text": str(value)} if isinstance(value, Action) else data


def _register(matches: Callable[[Any], bool], read: Hook, write: Hook) -> None:
    """Give a family of types its hooks, which are called as `read(data, kind)` and `write(kind, value)`."""
    _converter.register_structure_hook_func(matches, read)
    _converter.register_unstructure_hook_factory(matches, lambda kind: functools.partial(write, kind))


_converter = cattrs.Converter(detailed_validation=False)
structure, unstructure = _converter.structure, _converter.unstructure

# Where several hooks match a type, the last one wins.
_converter.register_structure_hook_factory(lambda kind: kind in _OBJECTS, _object_reader)
_converter.register_unstructure_hook_factory(lambda kind: kind in _OBJECTS, _object_writer)
_register(lambda kind: kind in _TAGGED, _read_tagged, _write_tagged)
_register(lambda kind: typing.get_origin(kind) is tuple, _read_tuple, _write_tuple)
_register(lambda kind: typing.get_origin(kind) is Literal, values.read_word, values.write_word)
_register(
    lambda kind: typing.get_origin(kind) in (types.UnionType, typing.Union),
    lambda data, kind: None if data is None else structure(data, _member(kind, data)),
    lambda kind, value: None if value is None else unstructure(value, _member(kind, value)),
)
_register(lambda kind: kind == Option, values.read_option, lambda _, option: values.write_option(option))

_CLASS_HOOKS: dict[type, tuple[Hook, Hook]] = {
    int: (values.read_int, functools.partial(values.write_plain, int)),
    **{kind: (functools.partial(expect, kind), functools.partial(values.write_plain, kind)) for kind in (bool, str)},
    **{kind: (values.read_word, functools.partial(values.write_word, kind)) for kind in (Color, Phase, Status)},
    Card: (values.read_card, values.write_card),
    Ruleset: (read_rules, write_rules),
}
for _kind, (_read, _write) in _CLASS_HOOKS.items():
    _converter.register_structure_hook(_kind, _read)
    _converter.register_unstructure_hook(_kind, _write)
