"""What follows every move: reactions, going out, prompts, and passing the turn."""

from unoengine.fast import house
from unoengine.fast.jit import inlined, inner
from unoengine.fast.legality import list_playable
from unoengine.fast.piles import pay
from unoengine.fast.record import CHOOSE, NO_COLOR, NONE, PENALTY, PLAY, ROUND_OVER, Game
from unoengine.fast.scoring import count_hands, end_round
from unoengine.fast.seats import seat_after, unseat

_RETIRES = house.HAND_LIMIT | house.KNOCK_OUT


@inlined
def settle(g: Game) -> None:
    """Run the game forward until a seat has something to decide, or the round is over."""
    while True:
        if g.house & _RETIRES and g.phase != ROUND_OVER:
            _react(g)
        if g.phase == ROUND_OVER:
            return
        if (not g.hand_sizes[g.turn] or g.house & _RETIRES) and _close_out(g):
            continue
        if g.options:
            g.mover, g.turn, g.phase = g.turn, g.asked, CHOOSE
            return
        if not g.move_ended:
            return
        _pass_turn(g)


@inner
def _react(g: Game) -> None:
    """Put out the seats whose hands have grown too large. The last seat left stays."""
    before = g.in_play
    for seat in range(g.seats if g.grown else 0):
        if g.grown >> seat & 1 and g.in_play_count > 1:
            house.hand_limit_after_growing(g, seat)
            house.knock_out_after_growing(g, seat)
    g.grown = 0
    winner = house.partners_last_team(g) if g.house & house.PARTNERS and g.in_play != before else NONE
    if winner != NONE:
        g.rules_used |= house.PARTNERS
        end_round(g, winner)


@inner
def _close_out(g: Game) -> bool:
    """Take one step for a seat that has no cards or is the last with any, and say whether there was one."""
    out = NONE
    for seat in range(g.seats - 1, -1, -1):
        if g.in_play >> seat & 1 and (not g.hand_sizes[seat] or g.in_play_count == 1) and out != g.turn:
            out = seat
    if out == NONE:
        return False
    goes_on = g.house & house.PLAY_FOR_PLACES > 0 and g.in_play_count > 2
    g.rules_used |= house.PLAY_FOR_PLACES * goes_on
    if g.pending_draw and g.move_ended and not g.hand_sizes[out]:
        g.turn, g.turn_kept = seat_after(g, g.turn), False
        pay(g, g.turn)
        if g.house & _RETIRES:  # The victim may be put out before the hands are counted.
            return True
    if goes_on:
        count_hands(g, out)
        unseat(g, out)
    else:
        end_round(g, out)
    return True


@inlined
def _pass_turn(g: Game) -> None:
    """Hand the turn on, past any skips. A victim that draws at once is left on turn, with its move ended."""
    g.move_ended, g.drawn_card, g.phase = False, NONE, PLAY
    if g.turn_kept and not g.pending_draw and list_playable(g, g.turn):
        return
    g.turn = seat_after(g, g.turn) if g.next_seat == NONE else g.next_seat
    for _ in range(g.skips_due):
        g.turn = seat_after(g, g.turn)
    g.turn_kept, g.next_seat, g.skips_due = False, NONE, 0
    if not g.pending_draw:
        return
    if g.turn == g.penalty_from:
        g.challenge_color = NO_COLOR
    if g.challenge_color != NO_COLOR or _penalty_is_held(g):
        g.phase = PENALTY
    else:
        pay(g, g.turn)
        g.move_ended = True


@inner
def _penalty_is_held(g: Game) -> bool:
    if g.jump_in_cancels or (g.house & house.DEFLECT and house.deflect_holds_penalty(g)):
        return True
    return g.house & house.STACKING > 0 and house.stacking_holds_penalty(g)
