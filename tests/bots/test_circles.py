"""With the piles spent, a few cards can go round for ever. The smart bot breaks out, and the random one doesn't."""

import pytest

import unoengine as uno


@pytest.mark.parametrize(
    ("rules", "players", "seed"),
    [(uno.PARTY.on_regular_deck(), 7, 74), (uno.PARTY.replace(hand_size=10), 10, 51)],
    ids=["two Kings drawn in turn", "a Draw Two jumped in round the table"],
)
def test_the_smart_bot_ends_a_round_that_goes_in_circles(rules, players, seed):
    state = uno.play_out(uno.new_game(players, rules, seed=seed), "smart", seed=seed, until="round").state
    assert state.round_winner is not None
    assert state.turn_count > 1_800
