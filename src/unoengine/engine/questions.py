"""What a front end asks of a state, or of a view for its own seat."""

import bisect

from unoengine.engine.hidden.resample import closest_sample
from unoengine.engine.legal.legality import ON_TURN, Default, bans, judge, legal_actions, own_moves, playable
from unoengine.engine.legal.plugins import ban
from unoengine.engine.legal.refusals import explain
from unoengine.model.actions import HOST_ACTIONS, Action, Challenge, Draw, Play, SeatAction
from unoengine.model.cards import Card
from unoengine.model.errors import IllegalAction, Refusal, RuleError, UnoError
from unoengine.model.messages import Message
from unoengine.model.phases import LEFT, OUT
from unoengine.model.state import Standing, State, View, checked_seat, not_a_state


def why_not(state: State | View, action: Action) -> Refusal | None:
    """The refusal that `apply` would raise, or `None`. It tells nothing that the acting seat may not know.

    A view answers for its own seat's actions, and for the host's.
    """
    if not isinstance(state, View):
        verdict = judge(state, action)
        return verdict if isinstance(verdict, Refusal) else None
    if not isinstance(action, SeatAction) or isinstance(action, HOST_ACTIONS):
        return why_not(_stand_in(state), action)
    if type(action.seat) is int and 0 <= action.seat < len(state.players):
        _own_seat(state, action.seat)
    refusal = why_not(table := _stand_in(state), action)
    # The view's own list settles it, since a rule may go by memory that the view lacks.
    if action in state.legal_actions:
        return refusal if action in legal_actions(table, state.seat) else None
    return refusal or explain("not_offered", table, action)


def playable_cards(state: State | View, seat: int | Default | None = ON_TURN) -> tuple[Card, ...]:
    """The different cards that a seat may play now, honoring every ban. Safe to call from `Rule.forbid` on a draw.

    Left out, `seat` is the view's own, or a state's seat on turn.
    """
    seat = _own_seat(state, seat)
    if seat is None:
        return ()
    if isinstance(state, View):
        return tuple(dict.fromkeys([play.card for play in state.legal_actions if isinstance(play, Play)]))
    return playable(state, seat)


def banned_actions(state: State | View, seat: int | Default | None = ON_TURN) -> dict[SeatAction, Refusal]:
    """The actions that a seat would have but for a house rule's ban, each with its refusal.

    Left out, `seat` is the view's own, or a state's seat on turn.
    """
    seat = _own_seat(state, seat)
    if seat is None or not state.rules._hooks.forbid:
        return {}
    if not isinstance(state, View):
        return bans(state, seat)
    banned = bans(_stand_in(state), seat)
    return {action: refusal for action, refusal in banned.items() if action not in state.legal_actions}


def default_action(state: State | View) -> SeatAction:
    """What an idle seat on turn does: draw, pass, accept, choose or deal, or else its first legal action.

    Raises:
        IllegalAction: If the match is over, or the view is that of a seat that isn't on turn.
    """
    legal = state.legal_actions if isinstance(state, View) else legal_actions(state)
    if state.is_over:
        raise IllegalAction(Refusal("match_over", Message("The match is over, so no seat has a default action.")))
    if isinstance(state, View) and state.seat != state.turn:
        if state.seat is None:
            raise UnoError("A spectator has no default action.")
        raise IllegalAction(explain("not_your_turn", _stand_in(state), Draw(state.seat)))
    moves = own_moves(state)
    for action in moves:
        if action in legal and not isinstance(action, Challenge):
            return action
    if legal:
        return legal[0]
    refusal = ban(_stand_in(state) if isinstance(state, View) else state, moves[0])
    culprit = refusal.details["rule"] if refusal else state.rules._hooks.forbid[0].name
    raise RuleError(culprit, f"leaves {state.players[state.turn]} with no legal action.")


def standings(state_or_view: State | View) -> tuple[Standing, ...]:
    """Every seat from first to last, under the scoring in force.

    The winners of a finished match lead. Seats that are out of the match follow those in it, and those that
    left come last. After a round that was played on for places, those decide between equal scores.
    """
    if not isinstance(s := state_or_view, State | View):
        raise not_a_state(s)
    sign = 1 if s.rules.scoring_in_force == "lowest_wins" else -1
    played_on = s.rules._hooks.plays_on and s.round_winner is not None
    places = {seat: place for place, seat in enumerate(s.places if played_on else ())}
    ranks = [
        () if seat in s.winners else (status is LEFT, status is OUT, sign * score, places.get(seat, len(places)))
        for seat, (status, score) in enumerate(zip(s.status, s.scores, strict=True))
    ]
    order = sorted(ranks)
    lines = [Standing(seat, s.scores[seat], bisect.bisect_left(order, rank) + 1) for seat, rank in enumerate(ranks)]
    return tuple(sorted(lines, key=lambda line: line.place))


def _own_seat(state: State | View, seat: int | Default | None) -> int | None:
    if not isinstance(state, (State, View)):
        raise not_a_state(state)
    if seat is ON_TURN:
        return state.seat if isinstance(state, View) else state.turn
    if seat is None:
        return None
    seat = checked_seat(state, seat)
    if isinstance(state, View) and seat != state.seat:
        raise UnoError(f"A view answers only for its own seat, not for seat {seat}: ask the state.")
    return seat


def _stand_in(view: View) -> State:
    """A state that the view could be of. Any will do, since no answer depends on what the seat can't see."""
    return closest_sample(view, 0)[0]
