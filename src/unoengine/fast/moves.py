"""What each move does, up to the next decision. A move is one number, and is trusted to be legal."""

from __future__ import annotations

from unoengine.fast.deal import open_on_wild
from unoengine.fast.jit import inner
from unoengine.fast.layout import (
    ANSWERS,
    CHOOSE,
    DRAWN,
    LONG_DRAWS,
    MOVING_HANDS,
    NO_COLOR,
    NONE,
    PENALTY,
    PLAY,
    TWINS,
    Game,
)
from unoengine.fast.legality import goes_as_twin, is_restricted, is_wild, matches, penalty_waits, seat_after, skips_of
from unoengine.fast.piles import can_draw, discard, pay, remove, swap_seats, take
from unoengine.fast.scoring import end_round

# The first four are whole moves as they stand.
DRAW, PASS, ACCEPT, CHALLENGE, PLAY_CARD, CHOOSE_OPTION = range(6)
_FAILED_CHALLENGE_SURCHARGE = 2
# Each move gives the number of seats to skip, where -1 is another turn for the same seat; or this, if it goes on.
_STAYS = -2


@inner
def play(card: int, color: int) -> int:
    """The move that plays a card. The color counts only for a wild that names one."""
    return PLAY_CARD | color << 3 | card << 8


@inner
def choose(option: int) -> int:
    """The move that answers a prompt: with a color if none is in force, and otherwise with a seat."""
    return CHOOSE_OPTION | option << 3


@inner
def parts(move: int) -> tuple[int, int, int]:
    """A move's verb, its card, and its color or seat."""
    return move & 7, move >> 8, move >> 3 & 31


@inner
def apply(g: Game, seat: int, move: int) -> None:
    verb, card, option = parts(move)
    skips = 0
    if verb == PLAY_CARD:
        skips = _play(g, seat, card, option)
    elif verb == DRAW:
        skips = _draw(g, seat)
    elif verb == CHOOSE_OPTION and g.color == NO_COLOR:
        open_on_wild(g, option)
        skips = _STAYS
    elif verb == CHOOSE_OPTION:
        g.uses[MOVING_HANDS] += 1
        swap_seats(g, seat, option)
    elif verb == CHALLENGE and g.bluffed:
        pay(g, g.penalty_from, 0)
        g.phase, skips = PLAY, _STAYS
    elif verb != PASS:
        pay(g, seat, _FAILED_CHALLENGE_SURCHARGE * (verb == CHALLENGE))
    if skips != _STAYS:
        _pass_turn(g, skips)


@inner
def _play(g: Game, seat: int, card: int, color: int) -> int:
    cancels = False
    if seat != g.turn or g.phase == PENALTY:
        as_twin = goes_as_twin(g, seat, card)
        g.uses[TWINS if as_twin else ANSWERS] += 1
        cancels = as_twin and g.twins_cancel and g.number_of[card] == NONE
        g.challenge_color = NO_COLOR
    g.turn_count += g.phase != DRAWN
    g.turn, g.penalty_from, g.cancelled, g.dry = seat, seat, cancels, 0
    remove(g, seat, card)
    discard(g, card)
    color_before = g.color
    g.color = color if g.names_color[card] else g.color if is_wild(g, card) else g.color_of[card]
    if g.draws[card]:
        g.stack_height = g.stack_height + 1 if g.pending_draw else 1

    skips = 0
    if g.reverses[card]:
        g.direction = -g.direction
    if cancels:
        g.pending_draw = max(g.pending_draw - g.draws[card], 0)
    elif g.number_of[card] == NONE:
        skips = skips_of(g, card) - g.again[card]
        if g.draws[card]:
            g.pending_draw += g.draws[card]
            g.penalty_card = card
            if g.challenges and g.challengeable[card]:
                g.challenge_color, g.bluffed = color_before, g.lengths[seat, color_before] > 0

    if not g.hand_sizes[seat]:
        pay(g, seat_after(g, seat), 0)
        end_round(g, seat)
        return _STAYS
    if g.moving_hands and (g.number_of[card] == g.swap_number or g.number_of[card] == g.pass_number):
        return _move_hands(g, seat, g.number_of[card] == g.pass_number)
    return skips


@inner
def _move_hands(g: Game, seat: int, all_of_them: bool) -> int:
    g.uses[MOVING_HANDS] += 1
    if not all_of_them and g.seats > 2:
        g.phase = CHOOSE
        return _STAYS
    other = seat_after(g, seat)
    while other != seat:
        swap_seats(g, seat, other)
        other = seat_after(g, other)
    return 0


@inner
def _draw(g: Game, seat: int) -> int:
    g.turn_count += 1
    if not can_draw(g):
        g.dry |= 1 << seat
        if g.dry != (1 << g.seats) - 1:
            return 0
        end_round(g, NONE)
        return _STAYS
    count = 0
    while True:
        card = g.drawn_card = take(g, seat)
        count += 1
        fits = matches(g, card) and not is_restricted(g, seat, card)
        if fits or not g.long_draws or count == g.draw_limit:
            break
        g.uses[LONG_DRAWS] += count == 1
        if not can_draw(g):
            break
    g.phase = DRAWN
    return _STAYS if fits or not g.auto_pass else 0


@inner
def _pass_turn(g: Game, skips: int) -> None:
    """Hand the turn on, past any skips, and past a victim that has no choice but to draw."""
    g.phase = PLAY
    for _ in range(skips + 1):
        g.turn = seat_after(g, g.turn)
    if not g.pending_draw:
        return
    if g.turn == g.penalty_from:
        g.challenge_color = NO_COLOR
    if penalty_waits(g):
        g.phase = PENALTY
    else:
        pay(g, g.turn, 0)
        g.turn = seat_after(g, g.turn)
