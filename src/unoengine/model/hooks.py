"""Which rules have which hooks, calling one, and checking how a rule is defined."""

import inspect
import re
from collections.abc import Mapping, Set
from typing import Any, Self

import attrs

from unoengine.model import arguments
from unoengine.model.errors import RuleError, SetupError, brief, listing, nearest, suggestion
from unoengine.model.rule import Rule


@attrs.frozen(eq=False)
class Hooks:
    """For each hook, the rules of a ruleset that override it, so that an unused hook costs nothing."""

    refuse: tuple[Rule, ...]
    deck: tuple[Rule, ...]
    offer: tuple[Rule, ...]
    forbid: tuple[Rule, ...]
    effect: tuple[Rule, ...]
    after_play: tuple[Rule, ...]
    holds_penalty: tuple[Rule, ...]
    before_turn: tuple[Rule, ...]
    keep_drawing: tuple[Rule, ...]
    after_action: tuple[Rule, ...]
    after_event: tuple[Rule, ...]
    plays_on: tuple[Rule, ...]
    score: tuple[Rule, ...]
    resample: tuple[Rule, ...]
    takes_along: tuple[Rule, ...]
    draws_stop_at: tuple[Rule, ...]
    lies_open: tuple[Rule, ...]
    teammates: tuple[Rule, ...]
    check_loaded: tuple[Rule, ...]
    bot_hint: tuple[Rule, ...]
    sheet_wording: tuple[Rule, ...]
    # The rules that may offer a move out of turn. Then whether any rule changes what a seat may do, whether any has
    # `before_turn` or `after_event`, and whether any needs a Table.
    offer_off_turn: tuple[Rule, ...]
    change_choices: bool
    watch_turns: bool
    use_table: bool

    @classmethod
    def of(cls, house: tuple[Rule, ...]) -> Self:
        users = {hook: tuple(rule for rule in house if _uses(rule, hook)) for hook in _HOOKS}
        return cls(
            **{hook: users[hook] for hook in _INDEXED_HOOKS},
            offer_off_turn=tuple(rule for rule in users["offer"] if not rule.on_turn_only),
            change_choices=bool(users["offer"] or users["forbid"] or users["takes_along"]),
            watch_turns=bool(users["before_turn"] or users["after_event"]),
            use_table=any(users[hook] for hook in (*_TABLE_HOOKS, "takes_along")),
        )


def has_hook(cls: type[Rule], hook: str) -> bool:
    return getattr(cls, hook) is not getattr(Rule, hook)


def _uses(rule: Rule, hook: str) -> bool:
    return has_hook(type(rule), hook) and hook not in rule.idle_hooks


_INDEXED_HOOKS = tuple(name for name in attrs.fields_dict(Hooks) if hasattr(Rule, name))
_HOOKS = (*_INDEXED_HOOKS, "answer", "perform", "describe")
_TABLE_HOOKS = ("effect", "after_play", "before_turn", "answer", "perform", "after_action", "after_event")
# A rule's own helper may well be called `teammate`, so a name near one of these isn't taken for a typo.
_HELPER_LIKE_HOOKS = ("teammates", "check_loaded", "bot_hint", "sheet_wording")
_SETTINGS = ("name", "scoring", "on_turn_only", "only_verbs", "own_actions")
_LISTING_HOOKS = ("offer", "deck", "score", "takes_along", "teammates")


def failure(rule: Rule, hook: str, error: Exception) -> RuleError:
    """The error to raise for an exception that came out of a hook."""
    if isinstance(error, RuleError):
        return error
    blame = RuleError(rule.name, f"failed in {hook}: {type(error).__name__}: {error}")
    blame.__cause__ = error
    return blame


def call(rule: Rule, hook: str, *args: object) -> Any:
    """Call a hook, and blame its rule for whatever goes wrong in it."""
    try:
        return getattr(rule, hook)(*args)
    except Exception as error:
        raise failure(rule, hook, error)  # noqa: B904


def collect(rule: Rule, hook: str, *args: object) -> tuple[Any, ...]:
    """Call a hook that returns or yields several things."""
    try:
        found = getattr(rule, hook)(*args)
        if type(found) not in (tuple, list) and (found is None or isinstance(found, Mapping | Set)):
            raise RuleError(rule.name, f"must return a list or a tuple from {hook}, not {brief(found)}.")
        return tuple(found)
    except Exception as error:
        raise failure(rule, hook, error)  # noqa: B904


def check_definition(rule: Rule) -> None:
    """Refuse a rule whose class is written so that games under it couldn't be compared or saved."""
    cls = type(rule)
    if not isinstance(cls.name, str) or not re.fullmatch(r"[a-z][a-z0-9_]{0,63}", cls.name):
        raise SetupError(f"{cls.__name__} needs a name like `name = 'my_rule'`: lower case, with no annotation.")
    if cls.scoring is not None:
        arguments.one_of(f"The scoring of {cls.name}", cls.scoring, ("winner_takes", "lowest_wins", "rounds_won"))
    if not _is_frozen_value(rule):
        advice = "decorate it with @attrs.frozen, and use tuples for its options"
        raise SetupError(f"{cls.name} must be a frozen value: {advice}.")
    unused = [hook for hook in _HOOKS if not has_hook(cls, hook)]
    candidates = [hook for hook in unused if hook not in _HELPER_LIKE_HOOKS]
    is_idle = not cls.scoring and all(hook in unused for hook in _INDEXED_HOOKS)
    for name, method in vars(cls).items():
        if not inspect.isfunction(method) or name.startswith("_"):
            continue
        if name not in _HOOKS and (meant := nearest(name, candidates, cutoff=0.85)):
            raise SetupError(f"{cls.name} defines {name}, which is no hook. Did you mean {meant!r}? If not, add a _.")
        if name not in _HOOKS and is_idle:
            raise SetupError(f"{cls.name} would never act, since {name} is no hook. {suggestion(name, _HOOKS)}")
        if name in _HOOKS and name not in _LISTING_HOOKS and inspect.isgeneratorfunction(method):
            raise SetupError(f"{cls.name} yields in {name}, which would never run: only {listing(_LISTING_HOOKS)} may.")


def _is_frozen_value(rule: Rule) -> bool:
    cls = type(rule)
    if "__attrs_attrs__" not in vars(cls):
        marks = vars(cls).get("__annotations__", {}).items()
        annotates_an_option = any("ClassVar" not in str(mark) for name, mark in marks if name not in _SETTINGS)
        has_a_field = any(isinstance(value, type(attrs.field())) for value in vars(cls).values())
        if getattr(rule, "__dict__", None) or annotates_an_option or has_a_field:
            return False
    try:
        hash(rule)
    except TypeError:
        return False
    return True
