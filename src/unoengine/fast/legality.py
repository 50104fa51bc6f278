"""What a seat may do."""

from __future__ import annotations

from numpy import uint64

from unoengine.fast.jit import inner
from unoengine.fast.layout import DRAWN, NO_COLOR, PENALTY, PLAY, Game


@inner
def seat_after(g: Game, seat: int) -> int:
    following = seat + g.direction
    return 0 if following == g.seats else g.seats - 1 if following < 0 else following


@inner
def skips_of(g: Game, card: int) -> int:
    """With two seats, a card that does nothing but reverse skips."""
    only_reverses = g.reverses[card] and not g.draws[card] and not g.again[card]
    return max(g.skips[card], 1 if only_reverses and g.seats == 2 else 0)


@inner
def is_wild(g: Game, card: int) -> bool:
    return g.color_of[card] == NO_COLOR


@inner
def matches(g: Game, card: int) -> bool:
    # `|`, not `or`: whether a card fits is a coin toss, which the processor can't predict.
    return (g.color_of[card] == g.color) | (g.symbol_of[card] == g.symbol_of[g.top]) | is_wild(g, card)


@inner
def is_held_back(g: Game, seat: int, card: int) -> bool:
    """Whether playing the card would be a bluff, or be refused, if the ruleset minds."""
    return bool(g.challengeable[card]) & (g.lengths[seat, g.color] > 0)


@inner
def is_restricted(g: Game, seat: int, card: int) -> bool:
    return g.restricts & is_held_back(g, seat, card)


@inner
def twins_are_open(g: Game) -> bool:
    """Whether a twin of the top card may be played out of turn now."""
    if not g.twins or g.cancelled or (g.phase != PLAY and g.phase != PENALTY):
        return False
    return not is_wild(g, g.top) or (g.twins_cancel and g.phase == PENALTY and g.draws[g.top] > 0)


@inner
def is_twin(g: Game, card: int) -> bool:
    # A regular deck's wilds have different faces. Only cancelling counts those as twins.
    if g.twins_cancel:
        return g.symbol_of[card] == g.symbol_of[g.top] and g.color_of[card] == g.color_of[g.top]
    return card == g.top


@inner
def goes_as_twin(g: Game, seat: int, card: int) -> bool:
    """Whether being a twin is what lets the seat play the card."""
    return twins_are_open(g) and (seat != g.turn or (g.twins_cancel and g.phase == PENALTY)) and is_twin(g, card)


@inner
def _answers(g: Game, card: int) -> bool:
    if not g.draws[card] or g.until_color[card] or not (g.wilds_answer if is_wild(g, card) else g.colors_answer):
        return False
    if g.kind_of[card] == g.kind_of[g.penalty_card]:
        return True
    allowed = g.lower_answers if g.draws[card] < g.draws[g.penalty_card] else g.higher_answers
    return allowed and (g.any_color_answers or is_wild(g, card) or g.color_of[card] == g.color)


@inner
def _stack_is_open(g: Game) -> bool:
    return g.answers and not g.until_color[g.penalty_card] and not 0 < g.height_limit <= g.stack_height


@inner
def penalty_waits(g: Game) -> bool:
    """Whether the victim gets to decide. The deck tells, and not its hand."""
    if g.challenge_color != NO_COLOR or g.twins_cancel:
        return True
    for at in range(g.deck_size if _stack_is_open(g) else 0):
        if (g.wilds_answer and g.colors_answer) or _answers(g, g.deck[at]):
            return True
    return False


@inner
def list_playable(g: Game, seat: int) -> int:
    """Put in `g.playable` every card that the seat may play, copies too, in the order of its hand. Give their count."""
    count = 0
    if seat == g.turn and g.phase == PLAY:
        # `matches` and `is_restricted`, with what they read kept at hand: this is the kernel's busiest loop.
        color, symbol, barred = g.color, g.symbol_of[g.top], g.restricts & (g.lengths[seat, g.color] > 0)
        for at in range(g.hand_sizes[seat]):
            card = g.hands[seat, at]
            fits = (g.color_of[card] == color) | (g.symbol_of[card] == symbol) | is_wild(g, card)
            g.playable[uint64(count)] = card
            count += fits & (not barred & g.challengeable[card])
        return count
    may_answer = seat == g.turn and g.phase == PENALTY and _stack_is_open(g)
    for at in range(g.hand_sizes[seat]):
        card = g.playable[count] = g.hands[seat, at]
        if seat == g.turn and g.phase == DRAWN:
            fits = card == g.drawn_card and matches(g, card)
        else:
            fits = goes_as_twin(g, seat, card) or (may_answer and _answers(g, card))
        count += fits and not is_restricted(g, seat, card)
    return count


@inner
def has_to_play(g: Game, count: int) -> bool:
    """Whether the seat on turn, whose `count` playable cards are listed, may neither draw nor pass."""
    if (g.phase == PLAY and g.no_idle_draw) or (g.phase == DRAWN and g.no_idle_pass):
        for at in range(count):
            if not (g.challenges and is_held_back(g, g.turn, g.playable[at])):
                return True
    return False
