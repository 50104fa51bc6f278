"""What each move does. A move is trusted to be legal."""

from unoengine.fast import house, legality
from unoengine.fast.deal import open_on_wild
from unoengine.fast.jit import inner
from unoengine.fast.legality import CALL_UNO, CATCH, CHALLENGE, CHOOSE_OPTION, DRAW, PASS, PLAY_CARD, WITH_CALL, parts
from unoengine.fast.piles import can_draw, discard, draw, pay, remove, take, turn_over
from unoengine.fast.record import CHOOSE, DRAWN, NO_COLOR, NONE, PENALTY, PLAY, Game, Word
from unoengine.fast.scoring import end_round
from unoengine.fast.seats import skips_of
from unoengine.fast.turn import settle

_FAILED_CHALLENGE_SURCHARGE = 2


@inner
def apply(g: Game, seat: int, move: int) -> None:
    """Make a move, and run on to the next decision."""
    verb, card, option = parts(move)
    if g.phase == CHOOSE:
        g.turn, g.phase = g.mover, PLAY
    if verb not in (PASS, CATCH, CHOOSE_OPTION):
        g.exposed = NONE
        house.false_catch_after_action(g, seat if verb == CALL_UNO or move & WITH_CALL else NONE)
    if verb == PLAY_CARD:
        _play(g, seat, card, option, move & WITH_CALL > 0)
    elif verb == DRAW:
        _draw(g, seat)
    elif verb == PASS:
        g.turn_kept, g.move_ended = False, True
    elif verb == CHOOSE_OPTION:
        _choose(g, seat, option)
    elif verb == CATCH and g.exposed == NONE:
        house.false_catch_perform(g, seat)
    elif verb == CATCH:
        caught, g.exposed = g.exposed, NONE
        draw(g, caught, g.uno_penalty, False)
    elif verb != CALL_UNO:
        _end_penalty(g, seat, verb == CHALLENGE)
    settle(g)


@inner
def _play(g: Game, seat: int, card: int, color: int, calls: bool) -> None:
    offered_by = legality.offering_rule(g, seat, card) if seat != g.turn or g.phase == PENALTY else 0
    g.rules_used |= offered_by
    g.turn_count += offered_by > 0 or (g.phase == PLAY and not g.turn_kept)
    onto_a_penalty, color_before = g.pending_draw > 0, g.color
    if onto_a_penalty:
        g.penalty_from, g.challenge_color = seat, NO_COLOR
    g.turn, g.phase, g.drawn_card, g.turn_kept = seat, PLAY, NONE, False
    g.color, g.move_ended, g.found_no_card = color, True, 0

    played, rules = remove(g, seat, card), g.rules_of[card]
    if rules & house.DISCARD_ALL:
        house.discard_all_takes_along(g, seat, card)
    discard(g, played)
    if g.hand_sizes[seat] == 1 and g.uno_penalty and not calls:
        g.exposed = seat

    g.jump_in_cancelled = g.jump_in_cancels and offered_by == house.JUMP_IN and g.number_of[card] == NONE
    if rules & house.DEFLECT and onto_a_penalty and house.deflect_holds_penalty(g):
        house.deflect_effect(g, card)
    elif g.jump_in_cancelled:
        house.jump_in_effect(g, card)
    elif g.number_of[card] == NONE:
        _take_effect(g, seat, card, color_before)
    if g.house:
        _after_play(g, seat, card, onto_a_penalty)


@inner
def _take_effect(g: Game, seat: int, card: int, color_before: int) -> None:
    g.skips_due += skips_of(g, card)
    if g.reverses[card]:
        g.direction = -g.direction
    if g.again[card]:
        g.next_seat = seat
    if g.flips[card]:
        turn_over(g)
    if g.draws[card]:
        g.pending_draw, g.penalty_from, g.penalty_card = g.pending_draw + g.draws[card], seat, card
        if g.challengeable[card] and g.draw_four == Word.CHALLENGE:
            g.challenge_color, g.bluffed = color_before, g.lengths[seat, color_before] > 0


@inner
def _after_play(g: Game, seat: int, card: int, onto_a_penalty: bool) -> None:
    if g.draws[card]:
        house.stacking_after_play(g, onto_a_penalty)
    rules = g.rules_of[card] if g.hand_sizes[seat] else 0
    if rules & house.COLOR_ROULETTE:
        house.color_roulette_after_play(g, seat)
    if rules & house.MULTI_PLAY:
        house.multi_play_after_play(g, seat, card)
    if rules & house.REBOUND:
        house.rebound_after_play(g, seat)
    if rules & house.SEVEN_ZERO:
        house.seven_zero_after_play(g, seat, card)
    if rules & house.SHUFFLE_HANDS:
        house.shuffle_hands_after_play(g, seat)
    if rules & house.SWAP_HANDS:
        house.swap_hands_after_play(g, seat, house.SWAP_HANDS)


@inner
def _draw(g: Game, seat: int) -> None:
    g.turn_count += 1
    if not can_draw(g, seat):
        g.found_no_card, g.grown, g.move_ended = g.found_no_card | 1 << seat, 1 << seat, True
        if not g.in_play & ~g.found_no_card:
            end_round(g, NONE)
        return
    g.phase, drawn = DRAWN, 0
    while True:
        g.drawn_card, drawn = take(g, seat), drawn + 1
        fits = legality.drawn_card_fits(g)
        if fits or not house.draw_to_play_keeps_drawing(g, seat, drawn) or not can_draw(g, seat):
            break
    g.move_ended = not fits and g.auto_pass


@inner
def _choose(g: Game, seat: int, option: int) -> None:
    g.rules_used, g.options = g.rules_used | g.asked_by, 0
    if g.asked_by == house.COLOR_ROULETTE:
        house.color_roulette_answer(g, seat, option)
    elif g.asked_by:
        house.swap_hands_answer(g, seat, option)
    else:
        g.color = option
        if not g.move_ended:
            open_on_wild(g)


@inner
def _end_penalty(g: Game, seat: int, challenges: bool) -> None:
    """The victim accepts or challenges. Unless it finds a bluff, it draws and loses its turn."""
    finds_a_bluff = challenges and g.bluffed
    pay(g, g.penalty_from if finds_a_bluff else seat)
    if challenges and not finds_a_bluff:
        draw(g, seat, _FAILED_CHALLENGE_SURCHARGE, False)
    g.phase, g.move_ended = PLAY, not finds_a_bluff
