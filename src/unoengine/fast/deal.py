"""The deal and the first flip."""

from unoengine.fast.jit import inner, signed
from unoengine.fast.luck import shuffle
from unoengine.fast.piles import copy_cards, discard, empty_hand, give, is_wild, pay, turn_over
from unoengine.fast.record import NONE, PLAY, Game, Word
from unoengine.fast.seats import ask_color, clear_penalty, seat_after, skips_of
from unoengine.fast.turn import settle


@inner
def new_match(g: Game) -> None:
    """Clear the scores, and have the last seat deal the next round."""
    g.in_match, g.dealer = (1 << g.seats) - 1, g.seats - 2
    g.scores[:] = 0


@inner
def deal(g: Game) -> None:
    """Pass the deal on, and run the next round up to its first decision."""
    g.phase, g.direction, g.first_color, g.in_play, g.in_play_count = PLAY, 1, 0, g.in_match, 0
    g.round_winner = g.drawn_card = g.exposed = g.next_seat = g.false_catch_caller = NONE
    g.found_no_card = g.skips_due = g.options = g.stacking_height = g.counted = g.turn_count = g.discard_size = 0
    g.points = g.cards_drawn = g.grown = 0
    g.turn_kept = g.move_ended = g.jump_in_cancelled = False
    clear_penalty(g)
    for seat in range(g.seats):
        empty_hand(g, seat)
        g.in_play_count += g.in_play >> seat & 1
    g.dealer = seat_after(g, g.dealer)

    left, has_opener = g.deck_size - g.in_play_count * g.hand_size, False
    while not has_opener:
        g.draw_size = copy_cards(g.draw_pile, g.deck, g.deck_size)
        shuffle(g, g.draw_size)
        for at in range(left):
            if g.may_open[g.draw_pile[at]]:
                has_opener = True
                break

    seat = g.turn = seat_after(g, g.dealer)
    for at in range(g.deck_size - 1, left - 1, -1):
        give(g, seat, signed(g.draw_pile[at]))
        seat = seat_after(g, seat)

    g.draw_size = left
    while not g.may_open[g.draw_pile[left - 1]]:
        shuffle(g, left)
    g.draw_size -= 1
    discard(g, signed(g.draw_pile[left - 1]))
    _open(g, g.top)
    settle(g)


@inner
def _open(g: Game, card: int) -> None:
    g.color = g.color_of[card]
    if g.flips[card]:
        turn_over(g)
    elif is_wild(g, card):
        ask_color(g, g.turn, 0)
    else:
        if g.reverses[card]:
            g.direction = -1
            g.turn = seat_after(g, g.dealer) if g.first_flip == Word.MATTEL_2001 else g.dealer
        if g.again[card]:
            g.turn = g.dealer
        _hit(g, signed(g.skips[card]))


@inner
def open_on_wild(g: Game) -> None:
    """The first seat has named the color of an opening wild, which may now act as if that seat had played it."""
    card = g.top
    if g.first_flip == Word.APPLY_ALL and not g.first_color and (g.draws[card] or g.reverses[card] or g.skips[card]):
        g.direction = -1 if g.reverses[card] else 1
        g.turn = g.turn if g.again[card] else seat_after(g, g.turn)
        _hit(g, skips_of(g, card))


@inner
def _hit(g: Game, skips: int) -> None:
    """Give the flipped card's skips and penalty, which can't be answered, to the seats from the one on turn."""
    for _ in range(skips):
        g.turn = seat_after(g, g.turn)
    if g.draws[g.top]:
        g.pending_draw, g.penalty_card = g.draws[g.top], g.top
        pay(g, g.turn)
        g.turn = seat_after(g, g.turn)
