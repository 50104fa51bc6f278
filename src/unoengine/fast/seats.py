"""Going round the table, asking a seat a question, and taking one out of a round."""

from unoengine.fast.jit import inner
from unoengine.fast.record import COLORS, NO_COLOR, NONE, PENALTY, Game


@inner
def seat_toward(g: Game, seat: int, direction: int) -> int:
    """The nearest seat in play in that direction."""
    while True:
        seat += direction
        seat = 0 if seat == g.seats else g.seats - 1 if seat < 0 else seat
        if g.in_play >> seat & 1:
            return seat


@inner
def seat_after(g: Game, seat: int) -> int:
    return seat_toward(g, seat, g.direction)


@inner
def skips_of(g: Game, card: int) -> int:
    """With two seats in play, a card that does nothing but reverse skips."""
    only_reverses = g.reverses[card] and not g.draws[card] and not g.again[card]
    return max(g.skips[card], 1 if only_reverses and g.in_play_count == 2 else 0)


@inner
def ask_color(g: Game, seat: int, rule: int) -> None:
    """Open a prompt for a house rule, or with 0, for the base game."""
    g.asked, g.asked_by, g.options = seat, rule, (1 << COLORS) - 1 << g.first_color


@inner
def clear_penalty(g: Game) -> None:
    g.pending_draw, g.penalty_from, g.penalty_card, g.challenge_color = 0, NONE, NONE, NO_COLOR


@inner
def unseat(g: Game, seat: int) -> None:
    """Take a seat out of the round, and out of its turn, its penalty and its prompt."""
    g.in_play, g.in_play_count = g.in_play & ~(1 << seat), g.in_play_count - 1
    if g.penalty_from == seat:
        g.challenge_color = NO_COLOR
    if g.next_seat == seat:
        g.next_seat = NONE
    if g.asked == seat:
        g.asked, g.options = seat_after(g, seat), 0 if g.asked_by else g.options
    if g.turn != seat:
        return
    if g.phase == PENALTY and not g.move_ended:
        clear_penalty(g)
    g.turn_kept = False
    if g.color == NO_COLOR and not g.move_ended:  # The opening color, and the first turn with it, pass on.
        g.turn = seat_after(g, seat)
    else:
        g.move_ended = True
