"""The public API as data, by public name alone, and what counts as breaking it."""

import collections.abc
import enum
import importlib
import inspect

import attrs

import unoengine as uno

PACKAGES = ("", "analysis", "bots", "display", "house", "rl", "testing")

# Only the library builds these.
_NO_CONSTRUCTOR = {"Table", "Report", "RuleSheet"}
_PROTOCOLS = {"__float__", "__round__", "__getitem__", "__iter__", "__len__"}
_FOREIGN_BASES = ("builtins.ValueError", "builtins.str", "builtins.tuple", "builtins.dict", "enum.Enum")
_FOREIGN_BASES += ("collections.abc.Mapping", "collections.abc.Hashable", "pettingzoo.AECEnv")
_GONE = object()
_POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
_EXAMPLES = {
    "IllegalAction": lambda kind: kind(uno.Refusal("code", "Message.")),
    "RuleError": lambda kind: kind("rule", "failed."),
    "BotError": lambda kind: kind("bot", 0, 0, uno.Record(uno.new_game(2, seed=0)), "failed."),
    "Encoding": lambda kind: kind(uno.OFFICIAL, 2),
    "UnoEnv": lambda kind: kind(),
}


def find(name):
    package, _, last = name.rpartition(".")
    return getattr(importlib.import_module(package), last)


def public_names():
    packages = [f"unoengine.{package}".rstrip(".") for package in PACKAGES]
    return [f"{package}.{name}" for package in packages for name in importlib.import_module(package).__all__]


def spell(value):
    """A default or a constant, in words that depend on no `repr` of the library's."""
    match value:
        case uno.Color() | uno.Phase() | uno.Status():
            return f"{type(value).__name__}({value.value!r})"
        case uno.Ruleset():
            return uno.to_json(value)
        case uno.Deck():
            return f"Deck({value.kind!r}, packs={value.packs})"
        case uno.CardKind():
            fields = ("name", "symbol", "points", "wild", "draws", "skips", "reverses")
            return f"CardKind{tuple(getattr(value, field) for field in fields)}"
        case type():
            return value.__name__
        case None | int() | float() | str() | tuple() | list() | dict():
            return repr(value)
    return "a function" if callable(value) else "a sentinel"


def parameters(function, fields=()):
    """Each parameter as `[name, kind]`, followed by its default if it has one."""
    by_alias = {field.alias: field for field in fields}
    found = []
    for name, parameter in inspect.signature(function).parameters.items():
        field, default = by_alias.get(name), parameter.default
        # **unknown is there only to word an error.
        if name in ("self", "cls", "_cls", "unknown") or (field and field.name.startswith("_")):
            continue
        if field and default is attrs.NOTHING:
            default = "derived" if field.default.takes_self else field.default.factory()
        spelled = "OFFICIAL" if isinstance(default, uno.Ruleset) and default == uno.OFFICIAL else spell(default)
        found.append([name, parameter.kind.name, *([] if default is parameter.empty else [spelled])])
    return found


def constructor(kind):
    function = kind.__init__ if inspect.isfunction(kind.__init__) else kind.__new__
    if not inspect.isfunction(function) or issubclass(kind, enum.Enum):
        return None
    return parameters(function, attrs.fields(kind) if attrs.has(kind) else ())


def describe(name, names):
    """What a release promises of one of its public `names`."""
    value = find(name)
    if (first := next(other for other in names if find(other) is value)) != name and callable(value):
        return {"same_as": first}
    if inspect.ismodule(value) or name.endswith(".Bot"):
        return {}
    if inspect.isclass(value):
        return _describe_class(value, [other for other in names if inspect.isclass(find(other))])
    if isinstance(value, collections.abc.Mapping):
        return {"items": {key: spell(item) for key, item in value.items()}}
    return {"parameters": parameters(value)} if callable(value) else {"value": spell(value)}


def _describe_class(kind, classes):
    bases = [name for name in (*classes, *_FOREIGN_BASES) if find(name) is not kind and issubclass(kind, find(name))]
    inherited = {member for name in bases if name.startswith("unoengine") for member in dir(find(name))}
    own = {member for base in kind.__mro__ if base.__module__.startswith("unoengine") for member in vars(base)}
    if kind.__name__ in _EXAMPLES:
        own |= vars(_EXAMPLES[kind.__name__](kind)).keys()
    entry = {"bases": bases, "attributes": [], "constants": {}, "methods": {}}
    for member in sorted(name for name in own if not name.startswith("_") or name in _PROTOCOLS):
        value = getattr(kind, member, property())
        if inspect.isroutine(value) and callable(value):
            entry["methods"] |= {} if member in inherited else {member: parameters(value)}
        elif hasattr(type(value), "__get__") or isinstance(value, dict):
            entry["attributes"] += [] if member in inherited else [member]
        else:
            entry["constants"][member] = spell(value)
    if issubclass(kind, enum.Enum):
        entry["constants"] |= {member.name: spell(member) for member in kind}
    if issubclass(kind, uno.Rule):
        known = {field.name: field.metadata for field in attrs.fields(kind) if field.metadata}
        entry["options"] = {name: [*data["choices"], *(data["between"] or ())] for name, data in known.items()}
    entry = {key: part for key, part in entry.items() if part}
    built = None if kind.__name__ in _NO_CONSTRUCTOR else constructor(kind)
    return entry if built is None else entry | {"constructor": built}


def breaks(name, entry):
    """Each way in which a name no longer keeps its frozen entry."""
    value = find(name)
    if "same_as" in entry and value is not find(entry["same_as"]):
        yield f"it is no longer {entry['same_as']}"
    if "value" in entry and spell(value) != entry["value"]:
        yield f"it was {entry['value']}, and is {spell(value)}"
    for key, item in entry.get("items", {}).items():
        if key not in value or spell(value[key]) != item:
            yield f"[{key!r}] is no longer {item}"
    if "parameters" in entry:
        yield from _call_breaks("the call", entry["parameters"], parameters(value))
    if "constructor" in entry:
        yield from _call_breaks("the constructor", entry["constructor"], constructor(value) or [])
    for base in entry.get("bases", ()):
        if not issubclass(value, find(base)):
            yield f"it is no longer a {base}"
    yield from _member_breaks(value, entry)
    for option, choices in entry.get("options", {}).items():
        for choice in choices:
            if getattr(value(**{option: choice}), option) != choice:
                yield f"{option} doesn't keep {choice!r}"


def _member_breaks(kind, entry):
    if "attributes" in entry:
        example = _EXAMPLES[kind.__name__](kind) if kind.__name__ in _EXAMPLES else kind
        fields = attrs.fields_dict(kind) if attrs.has(kind) else {}
        for name in entry["attributes"]:
            if name not in fields and inspect.getattr_static(example, name, _GONE) is _GONE:
                yield f"{name} is gone"
            elif inspect.isfunction(getattr(kind, name, None)):
                yield f"{name} has become a method"
    for name, constant in entry.get("constants", {}).items():
        if not hasattr(kind, name) or spell(getattr(kind, name)) != constant:
            yield f"{name} is no longer {constant}"
    for name, old in entry.get("methods", {}).items():
        if callable(getattr(kind, name, None)):
            yield from _call_breaks(name, old, parameters(getattr(kind, name)))
        else:
            yield f"the method {name} is gone"


def _call_breaks(what, old, new):
    """A call that worked must mean the same. A parameter may gain a default, or a second way to be passed."""
    by_name = {parameter[0]: parameter for parameter in new}
    matched = set()
    for at, (name, kind, *default) in enumerate(old):
        if kind.startswith("VAR_"):
            now = next((parameter for parameter in new if parameter[1] == kind), None)
        elif kind == "POSITIONAL_ONLY":
            now = new[at] if at < len(new) else None
        else:
            now = by_name.get(name)
        if now is None:
            yield f"{what} has lost {name}"
            continue
        matched.add(now[0])
        if now[1] not in (kind, "POSITIONAL_OR_KEYWORD"):
            yield f"in {what}, {name} was {kind}, and is {now[1]}"
        elif kind in (*_POSITIONAL, "VAR_POSITIONAL") and new.index(now) != at:
            yield f"in {what}, {name} has moved from place {at} to {new.index(now)}"
        if default and now[2:] != default:
            yield f"in {what}, the default of {name} was {default}, and is {now[2:]}"
    for name, kind, *default in new:
        if name not in matched and not default and not kind.startswith("VAR_"):
            yield f"{what} now requires {name}"
