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
