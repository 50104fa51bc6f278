"""Judging one action. The codes are tried in one fixed order, so that a position has one code."""

from __future__ import annotations

from typing import Any

from unoengine.engine.consulting import ban, offers
from unoengine.engine.listing import calls, is_restricted, matches, may_call, own_moves
from unoengine.engine.refusals import explain
from unoengine.engine.seats import in_match
from unoengine.model.actions import (
    VERBS,
    Accept,
    Action,
    CallUno,
    Catch,
    Challenge,
    Choose,
    Do,
    Draw,
    EndMatch,
    Join,
    Leave,
    NextRound,
    Pass,
    Play,
)
from unoengine.model.cards import Card, Color
from unoengine.model.checks import name_key, name_problem
from unoengine.model.errors import Refusal
from unoengine.model.parts import CHOOSE, DRAWN, LEFT, MATCH_OVER, PENALTY, PLAY, ROUND_OVER
from unoengine.model.rule import Rule
from unoengine.model.state import State, not_a_state

_OUT_OF_PLACE = {
    Accept: "nothing_to_accept",
    Challenge: "nothing_to_challenge",
    Choose: "nothing_to_choose",
    NextRound: "round_not_over",
    Pass: "must_draw_first",
    Do: "not_offered",
}


def why_not(state: State, action: Action) -> Refusal | None:
    """The refusal that `apply` would raise, or `None`. It tells nothing that the acting seat may not know."""
    verdict = judge(state, action)
    return verdict if isinstance(verdict, Refusal) else None


def judge(s: State, action: Any) -> Refusal | Rule | None:
    """A refusal, or the house rule that alone allows the action, or `None` if the base game does."""
    if type(s) is not State:
        raise not_a_state(s)
    kind = type(action)
    if kind not in VERBS:
        return explain("not_an_action", s, action)
    if s.phase is MATCH_OVER:
        return explain("match_over", s, action)
    if kind is EndMatch:
        return None
    if kind is Join:
        return _judge_join(s, action)
    seat = action.seat
    if type(seat) is not int or not 0 <= seat < len(s.status) or s.status[seat] is LEFT:
        return explain("unknown_seat", s, action)
    if kind is Leave:
        return None

    code = _card_problem(s, seat, action.card) if kind is Play else _move_problem(s, action)
    offered_by = None
    if code and s.rules._hooks.offer:
        offered_by = _offering_rule(s, action)
        if offered_by:
            code = None
    if kind is Play and not code:
        code = _form_problem(s, action)
    if code:
        return explain(code, s, action)
    return (ban(s, action) if s.rules._hooks.forbid else None) or offered_by


def _offering_rule(s: State, action: Any) -> Rule | None:
    if type(action) is Play:
        return offers(s, action.seat).get(action.card) if type(action.card) is Card else None
    if _has_odd_argument(action):
        return None
    return offers(s, action.seat).get(action)


def _has_odd_argument(action: Action) -> bool:
    """Whether it holds something that could pass for a listed value, as `True` does for 1, or can't be compared."""
    if isinstance(action, Catch):
        return type(action.target) is not int
    if isinstance(action, Choose):
        return type(action.option) not in (int, str, Color, Card)
    return isinstance(action, Do) and not isinstance(action.name, str)


def _card_problem(s: State, seat: int, card: Card) -> str | None:
    if seat != s.turn:
        return "not_your_turn"
    phase = s.phase
    if phase is ROUND_OVER:
        return "round_over"
    if phase is CHOOSE:
        return "choice_pending"
    if type(card) is not Card or card not in s.hands[seat]:
        return "card_not_in_hand"
    if phase is PENALTY:
        return "penalty_pending"
    if phase is DRAWN and card is not s.drawn_card:
        return "only_drawn_card"
    return None if matches(s, card) else "no_match"


def _form_problem(s: State, play: Play) -> str | None:
    if play.card.is_wild:
        if is_restricted(s, play.seat, play.card):
            return "draw_four_restricted"
        if type(play.color) is not Color:
            return "color_required"
    elif play.color is not None:
        return "color_not_allowed"
    if play.uno is not False and not (play.uno is True and may_call(s, play.seat)):
        return "false_uno_call"
    return None


def _move_problem(s: State, action: Any) -> str | None:
    kind = type(action)
    if kind is CallUno or kind is Catch:
        if not _has_odd_argument(action) and action in calls(s, action.seat):
            return None
        return "false_uno_call" if kind is CallUno else "nothing_to_catch"
    if action.seat != s.turn:
        return "not_offered" if kind is Do else "not_your_turn"
    if not (kind is Choose and _has_odd_argument(action)) and action in own_moves(s):
        return None
    if s.phase is ROUND_OVER:
        return "round_over"
    if s.phase is CHOOSE:
        return "invalid_choice" if kind is Choose else "choice_pending"
    if s.phase is PENALTY and kind in (Draw, Pass):
        return "penalty_pending"
    if kind is Draw:
        return "already_played" if s.phase is PLAY else "already_drew"
    return _OUT_OF_PLACE[kind]


def _judge_join(s: State, join: Join) -> Refusal | None:
    seated = [name for name, status in zip(s.players, s.status, strict=True) if status is not LEFT]
    dealt_to = len(in_match(s)) + 1
    if len(seated) >= s.rules.max_players or s.rules._cards_needed(dealt_to) > len(s.deck):
        return explain("table_full", s, join)
    if name_problem(join.name):
        return explain("invalid_name", s, join)
    if name_key(join.name) in map(name_key, seated):
        return explain("name_taken", s, join)
    if refusal := ban(s, join):
        return refusal
    reason = s.rules._objection(dealt_to)
    return Refusal("table_full", reason, {"max_players": dealt_to - 1}) if reason else None
