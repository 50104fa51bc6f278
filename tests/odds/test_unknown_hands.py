"""A number in place of a hand, in `position`."""

import numpy as np
import pytest

import unoengine as uno

from helpers.moves import all_cards, faces


@pytest.mark.parametrize("rules", [uno.OFFICIAL, uno.FLIP, uno.NO_MERCY])
def test_a_number_is_that_many_of_the_cards_not_named(rules):
    state = uno.position(rules, hands=[4, "R5 G7", np.int64(3)], top="R7", draw="R5")
    assert [len(hand) for hand in state.hands] == [4, 2, 3]
    assert (faces(state.hands[1]), str(state.draw_pile[0])) == (["G7", "R5"], "R5")
    assert faces(all_cards(state)) == faces(state.deck)


def test_the_seed_decides_the_unknown_cards():
    first, again, other = (uno.position(hands=["R5", 7], top="R7", seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.hands[1] != other.hands[1]
    assert uno.view(first, 0) == uno.view(other, 0)


@pytest.mark.parametrize("size", [-1, 101, 2.5, True])
def test_a_count_that_the_deck_cannot_give_is_refused(size):
    with pytest.raises(uno.SetupError, match=r"hands\[2\], as a count of the cards left, must be .* from 0 to 100"):
        uno.position(hands=["R5", 6, size], top="R7")


def test_a_hand_of_no_cards_is_refused():
    with pytest.raises(uno.SetupError, match="hand of seat 1 is empty"):
        uno.position(hands=["R5", 0], top="R7")
