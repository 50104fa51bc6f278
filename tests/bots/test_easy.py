"""The easy bot's lapses."""

from random import Random

import pytest

import unoengine as uno
from unoengine.bots import BOTS


def share(state, seat, wanted):
    view, rng = uno.view(state, seat), Random(1)
    actions = [BOTS["easy"](view, rng) for _ in range(1_000)]
    assert all(action in view.legal_actions or (action is None and seat != state.turn) for action in actions)
    return sum(str(action) == wanted for action in actions) / 1_000


def test_it_sometimes_forgets_to_call():
    assert share(uno.position(hands=["R1 B2", "G3"], top="R5"), 0, "0 play R1") == pytest.approx(0.4, abs=0.05)


@pytest.mark.parametrize(("seat", "action"), [(0, "0 uno"), (1, "1 catch 0"), (2, "2 catch 0")])
def test_it_is_slow_to_call_late_and_to_catch_on_turn_or_off(seat, action):
    start = uno.position(hands=["R1 B2", "R3 G3 G4", "Y4"], top="R5")
    exposed = uno.apply(start, uno.parse_action(start, "0 play R1"))
    assert share(exposed, seat, action) == pytest.approx(0.25, abs=0.05)


@pytest.mark.parametrize("preset", uno.PRESETS)
def test_it_plays_every_preset(preset):
    record = uno.play_out(uno.new_game(4, uno.PRESETS[preset], seed=1), "easy", seed=1, until="round")
    assert not record.state.is_round_live


def test_it_loses_to_the_random_bot():
    starts = [uno.new_game(2, seed=seed, dealer=seed % 2) for seed in range(600)]
    ends = [uno.play_out(start, ["easy", "random"], seed=start.seed, until="round").state for start in starts]
    assert sum(end.round_winner == 0 for end in ends) < 280
