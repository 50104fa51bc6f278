"""What a seat may do. The predicates come first; listing and judging share them.

The functions that run for every action hold no comprehension: before Python 3.12, one costs an allocation for each
variable that it uses, on every call, whether or not it is reached.
"""

import enum
import functools
from collections.abc import Iterable
from typing import Any

from unoengine.engine.legal.plugins import ban, offers
from unoengine.engine.legal.refusals import explain, not_an_action, table_full, unknown_seat
from unoengine.engine.prebuilt import prebuilt
from unoengine.model import actions
from unoengine.model.actions import VERBS, Action, Play, SeatAction
from unoengine.model.cards import Card, Color
from unoengine.model.errors import IllegalAction, Refusal
from unoengine.model.hooks import failure
from unoengine.model.messages import Message
from unoengine.model.names import name_key, name_problem
from unoengine.model.phases import CHOOSE, DRAWN, LEFT, MATCH_OVER, PENALTY, PLAY, PLAYING, ROUND_OVER
from unoengine.model.rule import Rule
from unoengine.model.rulings import NAMES_ARE_VISIBLE
from unoengine.model.state import Draft, Shared, State, checked_seat, holds_color, matches, not_a_state, taken_along


class Default(enum.Enum):
    """Stands for a seat that was left out, since `None` means a spectator."""

    ON_TURN = "the seat on turn"

    def __repr__(self) -> str:
        return "<on turn>"


ON_TURN = Default.ON_TURN

# The latest listing to which no house rule added. `apply` needn't judge one of these very objects again.
_last_listed: tuple[State | None, tuple[SeatAction, ...]] = (None, ())


def is_restricted(s: Draft, seat: int, card: Card) -> bool:
    return card.kind.challengeable and s.rules.draw_four == "restricted" and holds_color(s.hands[seat], s.color)


def may_call(s: Draft, seat: int, card: Card) -> bool:
    """Whether playing this card may carry the UNO call."""
    return s.rules.uno_penalty > 0 and len(s.hands[seat]) - len(taken_along(s, seat, card)[1]) == 2


def own_moves(s: Shared) -> tuple[SeatAction, ...]:
    """What the seat on turn may do in the base game, other than play, call or catch."""
    phase, own = s.phase, prebuilt[s.turn]
    if phase is PLAY:
        return own.pass_ if s.turn_kept else own.draw
    if phase is DRAWN:
        return own.pass_
    if phase is PENALTY:
        return own.accept + own.challenge if s.challenge_color else own.accept
    if phase is CHOOSE:
        return tuple(map(functools.partial(actions.Choose, s.turn), s._prompts[0].options))
    return own.deal if phase is ROUND_OVER else ()


def calls(s: Draft, seat: int) -> tuple[SeatAction, ...]:
    """The late call or the catch that is open to a seat."""
    if s.exposed is None or s.status[seat] is not PLAYING:
        return ()
    return prebuilt[seat].call if seat == s.exposed else (actions.Catch(seat, s.exposed),)


def _base_actions(s: State, seat: int) -> tuple[SeatAction, ...]:
    """A seat's actions in the base game."""
    if seat != s.turn:
        return calls(s, seat)
    own = prebuilt[seat]
    cards = hand = s.hands[seat]
    others: tuple[SeatAction, ...] = own.draw
    if s.phase is not PLAY or s.turn_kept:
        others = own_moves(s)
        if s.phase is not PLAY:
            cards = (s.drawn_card,) if s.drawn_card is not None and s.phase is DRAWN else ()
    if s.exposed is not None:
        others += calls(s, seat)

    known = own.plays[s.side][len(hand) == 2 and s.rules.uno_penalty > 0]
    color = s.color
    symbol = s.discard_pile[0].symbol
    plays: tuple[Play, ...] = ()
    for card in cards:
        # `matches`, inline: a call for each card would double the cost of listing.
        if card.color is color or card.symbol is symbol or card.is_wild:
            for play in plays:
                if play.card is card:
                    break  # Its twin is listed.
            else:
                if not (card.is_wild and is_restricted(s, seat, card)):
                    plays += known[card]
    return plays + others


def _candidates(s: State, seat: int, offered: Iterable[Card | SeatAction]) -> tuple[SeatAction, ...]:
    """A seat's actions before any ban: those of the base game, and those offered."""
    cards: dict[Card, None] = {}
    others: list[SeatAction] = []
    for item in (*_base_actions(s, seat), *offered):
        if isinstance(item, Play):
            cards[item.card] = None
        elif isinstance(item, Card):
            if not is_restricted(s, seat, item):
                cards[item] = None
        elif item not in others:
            others.append(item)
    known = prebuilt[seat].plays[s.side]
    plays: list[Play] = []
    for card in cards:
        plays += known[may_call(s, seat, card)][card]
    return (*plays, *others)


class _Choices:
    """A seat's actions in one state under house rules, each put to the rules only once.

    The plays are judged first and the rest when they are wanted, since a ban on drawing may ask what can be played.
    """

    def __init__(self, s: State, seat: int) -> None:
        self.state, hooks = s, s.rules._hooks
        self.offered = offers(s, seat) if hooks.offer else ()
        self.plays: list[Play] = []
        self.banned: dict[SeatAction, Refusal] = {}
        self._others: list[SeatAction] = []
        self._legal: tuple[SeatAction, ...] | None = None
        listed = _candidates(s, seat, self.offered) if self.offered or hooks.takes_along else _base_actions(s, seat)
        for action in listed:
            if type(action) is not Play:
                self._others.append(action)
            elif refusal := ban(s, action):
                self.banned[action] = refusal
            else:
                self.plays.append(action)

    def legal(self) -> tuple[SeatAction, ...]:
        """Judge the rest, which completes `banned`."""
        if self._legal is None:
            legal: list[SeatAction] = [*self.plays]
            for action in self._others:
                if refusal := ban(self.state, action):
                    self.banned[action] = refusal
                else:
                    legal.append(action)
            self._legal = tuple(legal)
        return self._legal


# The latest choices of a seat on turn. One action may have them asked for by a bot, a ban and a simulation's counts.
_last_choices: _Choices | None = None


def _choices(s: State, seat: int) -> _Choices:
    global _last_choices
    if seat != s.turn:
        return _Choices(s, seat)
    choices = _last_choices
    if choices is None or choices.state is not s:
        choices = _last_choices = _Choices(s, seat)
    return choices


def legal_actions(state: State, seat: int | Default | None = ON_TURN) -> tuple[SeatAction, ...]:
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
    if state.rules._hooks.change_choices:
        choices = _choices(state, seat)
        legal = choices.legal()
        if choices.offered:
            return legal
    else:
        legal = _base_actions(state, seat)
    global _last_listed
    _last_listed = state, legal
    return legal


def out_of_turn_seats(state: State) -> tuple[int, ...]:
    """The seats that aren't on turn but have a legal action, such as a catch or a jump-in.

    It depends on hidden cards, so it is for the host, not for players.
    """
    if type(state) is not State:
        raise not_a_state(state)
    seats: tuple[int, ...] = ()
    rules = state.rules._hooks.offer_off_turn
    if (state.exposed is None and not rules) or not state.is_round_live:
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


def bans(state: State, seat: int) -> dict[SeatAction, Refusal]:
    choices = _choices(state, seat)
    choices.legal()
    return choices.banned.copy()


def playable(state: State, seat: int) -> tuple[Card, ...]:
    return tuple(dict.fromkeys([play.card for play in _choices(state, seat).plays]))


def drawn_card_fits(s: State, card: Card) -> bool:
    """Whether the seat on turn may play the card that it has just drawn, under every house rule."""
    if not matches(s, card) and card not in offers(s, s.turn):
        return False
    return bool(playable(s, s.turn)) if s.rules._hooks.forbid else not is_restricted(s, s.turn, card)


_OUT_OF_PLACE = {
    actions.Accept: "nothing_to_accept",
    actions.Challenge: "nothing_to_challenge",
    actions.Choose: "nothing_to_choose",
    actions.NextRound: "round_not_over",
    actions.Pass: "must_draw_first",
    actions.Do: "not_offered",
}


def admit(state: State, action: Action) -> Rule | None:
    """Raise if the action is illegal. Otherwise return the house rule that alone allows it, if any does."""
    listed_for, listed = _last_listed
    if listed_for is state:
        for legal in listed:
            if legal is action:
                return None
    verdict = judge(state, action)
    if isinstance(verdict, Refusal):
        raise IllegalAction(verdict, action)
    return verdict


def judge(s: State, action: Any) -> Refusal | Rule | None:
    """A refusal, or the house rule that alone allows the action, or `None` if the base game does.

    The codes are tried in one fixed order, so that a position has one code.
    """
    if type(s) is not State:
        raise not_a_state(s)
    kind = type(action)
    if kind not in VERBS:
        return not_an_action(action)
    if s.phase is MATCH_OVER:
        return explain("match_over", s, action)
    if kind is actions.EndMatch:
        return None
    if kind is actions.Join:
        return _judge_arrival(s, action, action.name)
    seat = action.seat
    if type(seat) is not int or not 0 <= seat < len(s.status):
        return unknown_seat(s, seat)
    if kind is actions.Rename:
        return _judge_name(s, action, action.name, seat)
    if kind is actions.Rejoin:
        if s.status[seat] is not LEFT or was_out(s, seat):
            return explain("out_of_match" if s.status[seat] is LEFT else "not_left", s, action)
        return _judge_arrival(s, action, s.players[seat])
    if s.status[seat] is LEFT:
        return unknown_seat(s, seat)
    if kind is actions.Leave:
        return None

    code = _card_problem(s, seat, action.card) if kind is Play else _move_problem(s, action)
    offered_by = None
    if code and s.rules._hooks.offer and not _has_odd_argument(action):
        offered_by = offers(s, seat).get(action.card if kind is Play else action)
        code = None if offered_by else code
    if kind is Play and not code:
        code = _form_problem(s, action)
    if code:
        return explain(code, s, action)
    return (ban(s, action) if s.rules._hooks.forbid else None) or offered_by


def _has_odd_argument(action: Action) -> bool:
    """Whether it holds something that could pass for a listed value, as `True` does for 1, or can't be compared."""
    if isinstance(action, Play):
        return type(action.card) is not Card
    if isinstance(action, actions.Catch):
        return type(action.target) is not int
    if isinstance(action, actions.Choose):
        return type(action.option) not in (int, str, Color, Card)
    return isinstance(action, actions.Do) and not isinstance(action.name, str)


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
    if is_restricted(s, play.seat, play.card):
        return "draw_four_restricted"
    if play.card._asks_color:
        if type(play.color) is not Color or play.color not in s.colors:
            return "color_required"
    elif play.color is not None:
        return "color_not_allowed"
    if play.uno is not False and not (play.uno is True and may_call(s, play.seat, play.card)):
        return "false_uno_call"
    return None


def _move_problem(s: State, action: Any) -> str | None:
    kind = type(action)
    if kind is actions.CallUno or kind is actions.Catch:
        if not _has_odd_argument(action) and action in calls(s, action.seat):
            return None
        return "false_uno_call" if kind is actions.CallUno else "nothing_to_catch"
    if action.seat != s.turn:
        return "not_offered" if kind is actions.Do else "not_your_turn"
    if not (kind is actions.Choose and _has_odd_argument(action)) and action in own_moves(s):
        return None
    if s.phase is ROUND_OVER:
        return "round_over"
    if s.phase is CHOOSE:
        return "invalid_choice" if kind is actions.Choose else "choice_pending"
    if s.phase is PENALTY and kind in (actions.Draw, actions.Pass):
        return "penalty_pending"
    if kind is actions.Draw:
        return "already_played" if s.phase is PLAY else "already_drew"
    return _OUT_OF_PLACE[kind]


def was_out(s: Draft, seat: int) -> bool:
    """Whether a seat that left was out of the match. Its score shows that, unless coming back took it to the target."""
    return seat in s._barred or (s.scores[seat] >= s.rules.target and seat not in dict(s._owed))


def _judge_arrival(s: State, action: actions.Join | actions.Rejoin, name: str) -> Refusal | None:
    dealt_to = len(s.in_match) + 1
    if len(s._seated) >= s.rules.max_players or s.rules._cards_needed(dealt_to) > len(s.deck):
        return table_full(s)
    refusal = _judge_name(s, action, name) or ban(s, action)
    if refusal is None and type(action) is actions.Rejoin:
        refusal = ban(s, actions.Join(name))  # Rules that ban a Join mean any arrival.
    if refusal is None and (reason := s.rules._objection(dealt_to)):
        return Refusal("table_full", reason, {"max_players": dealt_to - 1})
    return refusal


def _judge_name(s: State, action: Action, name: str, seat: int | None = None) -> Refusal | None:
    if name_problem(name, saved=not s._follows(NAMES_ARE_VISIBLE) or type(action) is actions.Rejoin):
        return Refusal("invalid_name", name_problem(name) or "")
    if name_key(name) in [name_key(s.players[other]) for other in s._seated if other != seat]:
        message = Message("{name} is already at the table: pick another name.", name=name)
        return Refusal("name_taken", message, {"name": name})
    return None
