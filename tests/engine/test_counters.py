"""Counts and flags that outlast the action that set them."""

import unoengine as uno

from helpers.moves import play
from helpers.tables import flipped, legal, table


def test_every_draw_counts_as_a_turn():
    assert play(table("G1", "G2", draw="B1 B2 B3"), "draw", "draw", "draw").turn_count == 3


def test_the_seat_that_inherits_the_opening_color_gets_a_whole_turn():
    state = play(flipped("W"), "0 leave", "1 choose red")
    assert not state.turn_kept
    assert legal(state) == ["1 draw"]


def test_a_leavers_cards_reopen_a_dry_pile():
    state = play(table("G1", "", "G2", rest=1), "0 draw", "2 leave")
    assert uno.from_json(uno.to_json(state)) == state
    assert play(state, "1 draw").phase is not uno.Phase.ROUND_OVER
