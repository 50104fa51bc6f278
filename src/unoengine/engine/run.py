"""The engine's notes on one action under house rules."""

from __future__ import annotations

import attrs

from unoengine.model.rule import Rule, call
from unoengine.model.state import Draft, State


@attrs.define
class Run:
    before: State | None
    events_seen: int = 0
    verbs_used: int = 0
    turn_is_fresh: bool = False


def begin_turn(t: Draft) -> None:
    """Note that the seat on turn has a whole turn ahead, for the rules that act before one."""
    if t._run is not None:
        t._run.turn_is_fresh = True


def credit(t: Draft, rule: Rule) -> None:
    """Note that a rule had a part in this action."""
    if rule.name not in t.rules_used:
        t.rules_used += (rule.name,)


def any_rule(t: Draft, rules: tuple[Rule, ...], hook: str, *args: object) -> bool:
    """Put a yes-or-no hook to each of these rules, until one says yes."""
    for rule in rules:
        if call(rule, hook, *args):
            credit(t, rule)
            return True
    return False
