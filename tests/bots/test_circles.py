"""With the piles spent, a few cards can go round for ever. The smart and easy bots break out."""

from random import Random

import attrs
import pytest

import unoengine as uno
from unoengine.bots import BOTS


@pytest.mark.parametrize(
    ("rules", "players", "seed"),
    [(uno.PARTY.on_regular_deck(), 7, 74), (uno.PARTY.replace(hand_size=10), 10, 51)],
    ids=["two Kings drawn in turn", "a Draw Two jumped in round the table"],
)
def test_the_smart_bot_ends_a_round_that_goes_in_circles(rules, players, seed):
    state = uno.play_out(uno.new_game(players, rules, seed=seed), "smart", seed=seed, until="round").state
    assert state.round_winner is not None
    assert state.turn_count > 1_800


def test_the_easy_bot_ends_one_too():
    start = uno.new_game(7, uno.PARTY.on_regular_deck(), seed=13)
    state = uno.play_out(start, "easy", seed=13, until="round").state
    assert state.round_winner is not None
    assert state.turn_count > 1_800


@pytest.mark.parametrize("bot", ["smart", "easy"])
def test_a_last_card_is_never_held_back(bot):
    rest = uno.position(hands=["R1", "B1"], top="R5").draw_pile
    state = attrs.evolve(uno.position(hands=["R1", ["B1", *rest]], top="R5"), turn_count=2_000)
    assert {str(BOTS[bot](uno.view(state, 0), Random(seed))) for seed in range(50)} == {"0 play R1"}
