"""What a seat may do. `checking` judges single actions with these same predicates."""

from __future__ import annotations

import enum
import functools
from collections.abc import Iterable, Mapping

from unoengine.model.actions import (
    Accept,
    Action,
    CallUno,
    Catch,
    Challenge,
    Choose,
    Do,
    Draw,
    NextRound,
    Pass,
    Play,
)
from unoengine.model.cards import COLORS, WILD_DRAW_FOUR, Card
from unoengine.model.errors import IllegalAction, Refusal, RuleError, brief
from unoengine.model.parts import CHOOSE, DRAWN, MATCH_OVER, PENALTY, PLAY, PLAYING, ROUND_OVER
from unoengine.model.rule import Rule, call, failure
from unoengine.model.state import Draft, State, checked_seat, holds_color, not_a_state, snapshot


class Default(enum.Enum):
    """Stands for a seat that was left out, since `None` means a spectator."""

    ON_TURN = "the seat on turn"

    def __repr__(self) -> str:
        return "<on turn>"


ON_TURN = Default.ON_TURN

_OFFERABLE = (Draw, Pass, Accept, Challenge, CallUno, Catch, Do)


@functools.lru_cache(maxsize=4096)
def _plays(seat: int, card: Card, may_call: bool) -> tuple[Play, ...]:
    colors = COLORS if card.is_wild else (None,)
    return tuple(Play(seat, card, color, uno) for color in colors for uno in ((True, False) if may_call else (False,)))


@functools.lru_cache(maxsize=1024)
def _move(kind: type[Draw | Pass | Accept | Challenge | NextRound | CallUno], seat: int) -> tuple[Action]:
    return (kind(seat),)


def matching(s: Draft, cards: Iterable[Card]) -> list[Card]:
    """Those of the cards that go on the discards."""
    color = s.color
    symbol = s.discard_pile[0].symbol
    found = []
    for card in cards:
        if (card.color is color or card.symbol is symbol or card.is_wild) and card not in found:
            found.append(card)
    return found


def is_restricted(s: Draft, seat: int, card: Card) -> bool:
    return card.kind is WILD_DRAW_FOUR and s.rules.draw_four == "restricted" and holds_color(s.hands[seat], s.color)


def may_call(s: Draft, seat: int) -> bool:
    """Whether the seat's next play may carry the UNO call."""
    return len(s.hands[seat]) == 2 and s.rules.uno_penalty > 0


def own_moves(s: Draft) -> tuple[Action, ...]:
    """What the seat on turn may do in the base game, other than play, call or catch."""
    phase, seat = s.phase, s.turn
    if phase is PLAY:
        return _move(Pass if s.turn_kept else Draw, seat)
    if phase is DRAWN:
        return _move(Pass, seat)
    if phase is PENALTY:
        return _move(Accept, seat) + (_move(Challenge, seat) if s.challenge_color else ())
    if phase is CHOOSE:
        return tuple([Choose(seat, option) for option in s._prompts[0].options])
    return _move(NextRound, seat) if phase is ROUND_OVER else ()


def calls(s: Draft, seat: int) -> tuple[Action, ...]:
    """The late call or the catch that is open to a seat."""
    if s.exposed is None or s.status[seat] is not PLAYING:
        return ()
    return _move(CallUno, seat) if seat == s.exposed else (Catch(seat, s.exposed),)


def offers(s: State, seat: int) -> dict[Card | Action, Rule]:
    """What house rules let a seat do, each with the first rule that offers it."""
    found: dict[Card | Action, Rule] = {}
    phase = s.phase
    if phase is ROUND_OVER or phase is MATCH_OVER or s.status[seat] is not PLAYING:
        return found
    for rule in s.rules._hooks.offer:
        try:
            for item in rule.offer(s, seat) or ():
                if _is_usable(s, seat, rule, item):
                    found.setdefault(item, rule)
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


def _candidates(s: State, seat: int) -> tuple[tuple[Play, ...], tuple[Action, ...]]:
    """A seat's plays and its other actions, before any ban."""
    cards: list[Card] = []
    others: tuple[Action, ...] = ()
    if seat == s.turn:
        others = own_moves(s)
        if s.phase is PLAY:
            cards = matching(s, s.hands[seat])
        elif s.drawn_card is not None and s.phase is DRAWN:
            cards = matching(s, (s.drawn_card,))
    if s.exposed is not None:
        others += calls(s, seat)
    if s.rules._hooks.offer:
        for item in offers(s, seat):
            if isinstance(item, Card):
                cards += [item] * (item not in cards)
            elif item not in others:
                others += (item,)
    plays: tuple[Play, ...] = ()
    if cards:
        with_call = may_call(s, seat)
        for card in cards:
            if not (card.is_wild and is_restricted(s, seat, card)):
                plays += _plays(seat, card, with_call)
    return plays, others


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
    plays, others = _candidates(state, seat)
    if state.rules._hooks.forbid:
        return tuple([action for action in plays + others if ban(state, action) is None])
    return plays + others


def out_of_turn_seats(state: State) -> tuple[int, ...]:
    """The seats that aren't on turn but have a legal action, such as a catch or a jump-in.

    It depends on hidden cards, so it is for the host, not for players.
    """
    if type(state) is not State:
        raise not_a_state(state)
    if state.exposed is None and not state.rules._hooks.offer:
        return ()
    return tuple([seat for seat in range(len(state.players)) if seat != state.turn and legal_actions(state, seat)])


def playable_cards(state: State, seat: int) -> tuple[Card, ...]:
    """The different cards that a seat may play now, honoring every ban. Safe to call from `Rule.forbid` on a draw."""
    if type(state) is not State:
        raise not_a_state(state)
    if seat is None:
        return ()
    plays, _ = _candidates(state, checked_seat(state, seat))
    return tuple(dict.fromkeys([play.card for play in plays if ban(state, play) is None]))


def can_play_drawn(t: Draft, card: Card) -> bool:
    """Whether the seat on turn may play the card that it has just drawn."""
    hooks = t.rules._hooks
    fits = bool(matching(t, (card,))) and not (card.is_wild and is_restricted(t, t.turn, card))
    if hooks.forbid if fits else hooks.offer:
        return bool(playable_cards(snapshot(t), t.turn))
    return fits


def default_action(state: State) -> Action:
    """What an idle seat on turn does: draw, pass, accept, choose or deal, or else its first legal action.

    Raises:
        IllegalAction: If the match is over.
    """
    legal = legal_actions(state)
    if state.is_over:
        raise IllegalAction(Refusal("match_over", "The match is over, so no seat has a default action."))
    for action in own_moves(state):
        if action in legal and not isinstance(action, Challenge):
            return action
    if legal:
        return legal[0]
    refusal = ban(state, own_moves(state)[0])
    culprit = refusal.details["rule"] if refusal else state.rules._hooks.forbid[0].name
    raise RuleError(culprit, f"leaves {state.players[state.turn]} with no legal action.")
