"""What a seat may do. `checking` judges single actions with these same predicates.

The functions that run for every action hold no comprehension: before Python 3.12, one costs an allocation for each
variable that it uses, on every call, whether or not it is reached.
"""

from __future__ import annotations

import enum
import functools
from collections.abc import Iterable, Mapping
from typing import cast

from unoengine.engine.stock import STOCKS, stock_of
from unoengine.model.actions import (
    Accept,
    Action,
    CallUno,
    Catch,
    Challenge,
    Choose,
    Do,
    Draw,
    Pass,
    Play,
)
from unoengine.model.cards import WILD_DRAW_FOUR, Card
from unoengine.model.errors import IllegalAction, Refusal, RuleError, brief
from unoengine.model.parts import CHOOSE, DRAWN, MATCH_OVER, PENALTY, PLAY, PLAYING, ROUND_OVER
from unoengine.model.rule import Rule, call, failure
from unoengine.model.ruleset import MAX_PLAYERS
from unoengine.model.state import Draft, State, checked_seat, holds_color, not_a_state


class Default(enum.Enum):
    """Stands for a seat that was left out, since `None` means a spectator."""

    ON_TURN = "the seat on turn"

    def __repr__(self) -> str:
        return "<on turn>"


ON_TURN = Default.ON_TURN

# The latest listing in which no house rule had a say. `apply` needn't judge one of these very objects again.
last_listed: tuple[State | None, tuple[Action, ...]] = (None, ())

_NO_OFFERS: Mapping[Card | Action, Rule] = {}
_OFFERABLE = (Draw, Pass, Accept, Challenge, CallUno, Catch, Do)


def matches(s: Draft, card: Card) -> bool:
    """Whether a card goes on the discards."""
    return card.color is s.color or card.symbol is s.discard_pile[0].symbol or card.is_wild


def is_restricted(s: Draft, seat: int, card: Card) -> bool:
    return card.kind is WILD_DRAW_FOUR and s.rules.draw_four == "restricted" and holds_color(s.hands[seat], s.color)


def may_call(s: Draft, seat: int) -> bool:
    """Whether the seat's next play may carry the UNO call."""
    return len(s.hands[seat]) == 2 and s.rules.uno_penalty > 0


def own_moves(s: Draft) -> tuple[Action, ...]:
    """What the seat on turn may do in the base game, other than play, call or catch."""
    phase, stock = s.phase, stock_of(s.turn)
    if phase is PLAY:
        return stock.pass_ if s.turn_kept else stock.draw
    if phase is DRAWN:
        return stock.pass_
    if phase is PENALTY:
        return stock.accept + stock.challenge if s.challenge_color else stock.accept
    if phase is CHOOSE:
        return tuple(map(functools.partial(Choose, s.turn), s._prompts[0].options))
    return stock.deal if phase is ROUND_OVER else ()


def calls(s: Draft, seat: int) -> tuple[Action, ...]:
    """The late call or the catch that is open to a seat."""
    if s.exposed is None or s.status[seat] is not PLAYING:
        return ()
    return stock_of(seat).call if seat == s.exposed else (Catch(seat, s.exposed),)


def offers(s: State, seat: int) -> Mapping[Card | Action, Rule]:
    """What house rules let a seat do, each with the first rule that offers it."""
    found = _NO_OFFERS
    if s.phase is ROUND_OVER or s.phase is MATCH_OVER or s.status[seat] is not PLAYING:
        return found
    hooks = s.rules._hooks
    for rule in hooks.offer if seat == s.turn else hooks.offer_off_turn:
        try:
            if items := rule.offer(s, seat):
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


def _unbanned(s: State, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    return tuple([action for action in actions if ban(s, action) is None])


def _candidates(s: State, seat: int, offered: Iterable[Card | Action]) -> tuple[Action, ...]:
    """A seat's actions before any ban: those of the base game, and those offered."""
    stock = STOCKS[seat] if seat < MAX_PLAYERS else stock_of(seat)
    hand = s.hands[seat]
    cards: list[Card] = []
    others: tuple[Action, ...]
    if seat != s.turn:
        others = ()
    elif s.phase is PLAY:
        others = stock.pass_ if s.turn_kept else stock.draw
        color, symbol = s.color, s.discard_pile[0].symbol
        for card in hand:  # The test of `matches`, inline: a call for each card would double the cost of listing.
            if (card.color is color or card.symbol is symbol or card.is_wild) and card not in cards:
                cards.append(card)
    else:
        others = own_moves(s)
        if s.drawn_card is not None and s.phase is DRAWN and matches(s, s.drawn_card):
            cards.append(s.drawn_card)
    if s.exposed is not None:
        others += calls(s, seat)
    if offered:
        for item in offered:
            if not isinstance(item, Card):
                others += () if item in others else (item,)
            elif item not in cards:
                cards.append(item)
    if not cards:
        return others
    with_call = len(hand) == 2 and may_call(s, seat)
    known = stock.plays_with_call if with_call else stock.plays
    plays: tuple[Action, ...] = ()
    for card in cards:
        if card.kind is not WILD_DRAW_FOUR or not is_restricted(s, seat, card):
            plays += known.get(card) or stock.add_plays(card, with_call)
    return plays + others


def legal_actions(state: State, seat: int | Default | None = ON_TURN) -> tuple[Action, ...]:
    """Everything that a seat may do now; left out, the seat on turn. A spectator (`None`) may do nothing.

    The order is stable: plays first, one with the UNO call before its silent twin. `apply` accepts exactly
    these actions, and the host's.
    """
    if type(state) is not State:
        raise not_a_state(state)
    if seat is ON_TURN:
        seat = state.turn
    elif seat is None:
        return ()
    elif type(seat) is not int or not 0 <= seat < len(state.players):
        seat = checked_seat(state, seat)
    hooks = state.rules._hooks
    offered = offers(state, seat) if hooks.offer else ()
    actions = _candidates(state, seat, offered)
    if hooks.forbid:
        return _unbanned(state, actions)
    if not offered:
        global last_listed
        last_listed = state, actions
    return actions


def out_of_turn_seats(state: State) -> tuple[int, ...]:
    """The seats that aren't on turn but have a legal action, such as a catch or a jump-in.

    It depends on hidden cards, so it is for the host, not for players.
    """
    if type(state) is not State:
        raise not_a_state(state)
    seats: tuple[int, ...] = ()
    rules = state.rules._hooks.offer_off_turn
    if (state.exposed is None and not rules) or state.phase is ROUND_OVER or state.phase is MATCH_OVER:
        return seats
    for seat, status in enumerate(state.status):
        if seat == state.turn or status is not PLAYING:
            continue
        # Most often no rule offers anything, and asking them directly is the cheapest way to learn it.
        may_act: object = state.exposed is not None
        for rule in rules:
            try:
                may_act = may_act or rule.offer(state, seat)
            except Exception as error:
                raise failure(rule, "offer", error)  # noqa: B904
        if may_act and legal_actions(state, seat):
            seats += (seat,)
    return seats


def _verdicts(state: State, seat: int | None, kind: type[Action] = Action) -> dict[Action, Refusal | None]:
    if type(state) is not State:
        raise not_a_state(state)
    if seat is None:
        return {}
    seat = checked_seat(state, seat)
    actions = _candidates(state, seat, offers(state, seat))
    return {action: ban(state, action) for action in actions if isinstance(action, kind)}


def banned_actions(state: State, seat: int | None) -> dict[Action, Refusal]:
    """The actions that a seat would have but for a house rule's ban, each with its refusal."""
    return {action: refusal for action, refusal in _verdicts(state, seat).items() if refusal}


def playable_cards(state: State, seat: int | None) -> tuple[Card, ...]:
    """The different cards that a seat may play now, honoring every ban. Safe to call from `Rule.forbid` on a draw."""
    verdicts = _verdicts(state, seat, Play).items()
    return tuple(dict.fromkeys([cast("Play", play).card for play, refusal in verdicts if refusal is None]))


def can_play_drawn(s: Draft, card: Card) -> bool:
    """Whether the seat on turn may play the card that it has just drawn. With house rules, `s` is a `State`."""
    hooks = s.rules._hooks
    if not matches(s, card) and not (hooks.offer and card in offers(cast("State", s), s.turn)):
        return False
    if hooks.forbid:
        return bool(playable_cards(cast("State", s), s.turn))
    return not (card.is_wild and is_restricted(s, s.turn, card))


def default_action(state: State) -> Action:
    """What an idle seat on turn does: draw, pass, accept, choose or deal, or else its first legal action.

    Raises:
        IllegalAction: If the match is over.
    """
    legal = legal_actions(state)
    if state.is_over:
        raise IllegalAction(Refusal("match_over", "The match is over, so no seat has a default action."))
    moves = own_moves(state)
    for action in moves:
        if action in legal and not isinstance(action, Challenge):
            return action
    if legal:
        return legal[0]
    refusal = ban(state, moves[0])
    culprit = refusal.details["rule"] if refusal else state.rules._hooks.forbid[0].name
    raise RuleError(culprit, f"leaves {state.players[state.turn]} with no legal action.")
