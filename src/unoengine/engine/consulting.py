"""Asking house rules what they offer and what they forbid."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from unoengine.model.actions import (
    Accept,
    Action,
    CallUno,
    Catch,
    Challenge,
    Do,
    Draw,
    Pass,
    Play,
    SeatAction,
)
from unoengine.model.cards import Card
from unoengine.model.errors import Refusal, RuleError, brief
from unoengine.model.parts import CHOOSE, DRAWN, MATCH_OVER, PLAYING, ROUND_OVER
from unoengine.model.rule import Rule, call, failure
from unoengine.model.state import State

_NO_OFFERS: Mapping[Card | SeatAction, Rule] = {}
_OFFERABLE = (Draw, Pass, Accept, Challenge, CallUno, Catch, Do)


def offers(s: State, seat: int) -> Mapping[Card | SeatAction, Rule]:
    """What house rules let a seat do, each with the first rule that offers it."""
    found = _NO_OFFERS
    if s.phase is ROUND_OVER or s.phase is MATCH_OVER or s.status[seat] is not PLAYING:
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
        refusal = call(rule, "forbid", s, action)
        if refusal is not None:
            if not isinstance(refusal, Refusal) or not isinstance(refusal.details, Mapping):
                raise RuleError(rule.name, f"must return a Refusal or None from forbid, not {brief(refusal)}.")
            return Refusal(refusal.code, refusal.message, {**refusal.details, "rule": rule.name})
    return None
