"""A penalty, from the card that sets it to the seat that draws it."""

from unoengine.engine.cards.piles import close_catch_window, draw
from unoengine.engine.legal.plugins import begin_turn
from unoengine.engine.prebuilt import prebuilt
from unoengine.model.actions import Accept, Challenge
from unoengine.model.cards import Card, Color
from unoengine.model.events import Challenged, DrawReason, HandShown
from unoengine.model.hooks import call
from unoengine.model.phases import PENALTY, PLAY, PLAYING
from unoengine.model.state import Draft, State, holds_color, snapshot

_FAILED_CHALLENGE_SURCHARGE = 2


def add(t: Draft, card: Card, color_before: Color | None) -> None:
    """Start a penalty with the card just played, or stack the card on the pending one."""
    t.pending_draw += card.kind.draws
    t.penalty_from = t.turn
    t.penalty_card = card
    if card.kind.challengeable and t.rules.draw_four == "challenge" and t.status[t.turn] is PLAYING:
        t.challenge_color = color_before
        t._hand_at_play = t.hands[t.turn]


def set_to(t: Draft, count: int) -> None:
    """Set the sum, for the victim if one is waiting, and otherwise for the next seat."""
    if not count:
        clear(t)
        return
    t.pending_draw = count
    if t._ending or t.phase is not PENALTY:
        t.penalty_from = t.turn
        t._ending = True


def deliver(t: Draft) -> None:
    """The victim has come on turn. It draws at once, unless it may challenge or a rule lets it answer."""
    t.phase = PENALTY
    if t.turn == t.penalty_from:
        clear_challenge(t)
    if not (t.challenge_color or (t.rules._hooks.holds_penalty and _is_held(snapshot(t)))):
        _pay_and_lose_turn(t)


def _is_held(state: State) -> bool:
    return any(call(rule, "holds_penalty", state) for rule in state.rules._hooks.holds_penalty)


def accept(t: Draft, action: Accept) -> None:
    close_catch_window(t)
    _pay_and_lose_turn(t)


def challenge(t: Draft, action: Challenge) -> None:
    close_catch_window(t)
    seat, accused = action.seat, t.penalty_from
    assert accused is not None
    guilty = holds_color(t._hand_at_play, t.challenge_color)
    t.events += (HandShown(accused, seat, t._hand_at_play), Challenged(seat, accused, guilty))
    if guilty:
        pay(t, accused, "challenge")
        t.phase = PLAY
        begin_turn(t)
    else:
        _pay_and_lose_turn(t, "challenge", _FAILED_CHALLENGE_SURCHARGE)


def pay(t: Draft, seat: int, reason: DrawReason = "penalty", surcharge: int = 0) -> None:
    """Make a seat draw the pending penalty, which is then gone."""
    if t.penalty_card and t.penalty_card.kind.until_color:
        draw(t, seat, t.pending_draw, reason, until=lambda card: card.color is t.color)
        if surcharge:
            draw(t, seat, surcharge, reason)
    else:
        draw(t, seat, t.pending_draw + surcharge, reason)
    clear(t)


def _pay_and_lose_turn(t: Draft, reason: DrawReason = "penalty", surcharge: int = 0) -> None:
    pay(t, t.turn, reason, surcharge)
    t.events += prebuilt[t.turn].skipped
    t._ending = True


def drop_seat(t: Draft, seat: int) -> None:
    """A seat is out of the round: its card can't be challenged, and nobody inherits what it was facing."""
    if t.penalty_from == seat:
        clear_challenge(t)
    if t.turn == seat and t.phase is PENALTY and not t._ending:
        clear(t)


def clear_challenge(t: Draft) -> None:
    t.challenge_color = None
    t._hand_at_play = ()


def clear(t: Draft) -> None:
    t.pending_draw = 0
    t.penalty_from = t.penalty_card = None
    clear_challenge(t)
