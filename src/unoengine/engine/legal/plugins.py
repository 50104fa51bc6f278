"""Asking house rules what they offer and forbid, and keeping track of what they do in one action."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from unoengine.model.actions import Accept, Action, CallUno, Catch, Challenge, Do, Draw, Pass, Play, SeatAction
from unoengine.model.cards import Card
from unoengine.model.errors import Refusal, RuleError, brief
from unoengine.model.hooks import call, failure
from unoengine.model.phases import CHOOSE, DRAWN, PLAYING
from unoengine.model.rule import Rule
from unoengine.model.state import Draft, State

_NO_OFFERS: Mapping[Card | SeatAction, Rule] = {}
_OFFERABLE = (Draw, Pass, Accept, Challenge, CallUno, Catch, Do)


def offers(s: State, seat: int) -> Mapping[Card | SeatAction, Rule]:
    """What house rules let a seat do, each with the first rule that offers it."""
    found = _NO_OFFERS
    if not s.is_round_live or s.status[seat] is not PLAYING:
        return found
    hooks = s.rules._hooks
    for rule in hooks.offer if seat == s.turn else hooks.offer_off_turn:
        try:
            items: Iterable[Any] = rule.offer(s, seat)
            if items:
                for item in items:
                    if _is_usable(s, seat, rule, item) and item not in found:
                        found = {**found, item: rule}
        except Exception as error:
            raise failure(rule, "offer", error)  # noqa: B904
    return found


def _is_usable(s: State, seat: int, rule: Rule, item: Card | Action) -> bool:
    if isinstance(item, Card):
        if s.phase is DRAWN and seat == s.turn:
            return item is s.drawn_card
        return s.phase is not CHOOSE and item in s.hands[seat]
    if isinstance(item, Play):
        raise RuleError(rule.name, f"offered '{item}': offer the card itself, and every way to play it follows.")
    if type(item) not in _OFFERABLE or not isinstance(item, _OFFERABLE) or item.seat != seat:
        raise RuleError(rule.name, f"offered {brief(item)} to seat {seat}: offer a card, or a move of that seat.")
    if isinstance(item, Do) and not is_plain_label(item.name):
        raise RuleError(rule.name, f"offered a move named {brief(item.name)}: use up to 64 printable characters.")
    return True


def is_plain_label(text: object) -> bool:
    """Whether text can name a move or an option, and be typed back."""
    return isinstance(text, str) and 0 < len(text) <= 64 and text.isprintable() and text == " ".join(text.split())


def ban(s: State, action: Action) -> Refusal | None:
    """The first house rule's refusal of an otherwise legal action."""
    for rule in s.rules._hooks.forbid:
        # Not through `call`, which would cost more than most bans do.
        try:
            refusal = rule.forbid(s, action)
        except Exception as error:
            raise failure(rule, "forbid", error)  # noqa: B904
        if refusal is not None:
            if not isinstance(refusal, Refusal) or not isinstance(refusal.details, Mapping):
                raise RuleError(rule.name, f"must return a Refusal or None from forbid, not {brief(refusal)}.")
            return Refusal(refusal.code, refusal.message, {**refusal.details, "rule": rule.name})
    return None


@attrs.define
class Progress:
    """What the engine keeps track of during one action under house rules. No state holds it."""

    before: State | None
    events_seen: int = 0
    verbs_used: int = 0
    turn_is_fresh: bool = False
    winners_named: bool = False


def begin_turn(t: Draft) -> None:
    """Note that the seat on turn has a whole turn ahead, for the rules that act before one."""
    if t._progress is not None:
        t._progress.turn_is_fresh = True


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
