"""The kernel deals the unseen cards as `resample` does, and is used when it can be."""

import statistics

import attrs
import pytest

import unoengine as uno
from unoengine import house
from unoengine.fast import scope

from helpers.moves import play
from helpers.user_rules import SixNine

CHALLENGES = uno.OFFICIAL.replace(draw_four="challenge")


def after(rules, *moves, seat=0, **table):
    """The seat's view after the moves, with all their events."""
    record = uno.Record(uno.position(rules, top="R5", **table))
    for move in moves:
        record = record.then(uno.parse_action(record.state, move))
    return record.view(seat)


# In each, few cards are unseen or much is known of them, so that a deal which ignored the view would change the odds.
VIEWS = {
    "a drawn card that can be played": lambda: after(
        uno.OFFICIAL.replace(auto_pass=True), "0 draw", seat=1, hands=["G3", "R1"], draw="W B7 G8 Y2", rest="discard"
    ),
    "a kept turn": lambda: after(
        uno.OFFICIAL.with_house(house.MultiPlay()), "0 play R1 uno", seat=1, hands=["R1 G1", "R2"]
    ),
    "an open hand": lambda: after(uno.OFFICIAL.with_house(house.OpenHands()), hands=["R1 G1 B1", "G7"]),
    "a bluff, and cards drawn since": lambda: after(
        CHALLENGES, "0 play W+4 green", "1 catch 0", seat=1, hands=["W+4 G1", "G2"]
    ),
    "backs": lambda: after(uno.FLIP, hands=["R1 G1", 1, 2], seed=2),
    "backs, and an open hand": lambda: after(uno.FLIP.with_house(house.OpenHands()), hands=["R1 G1 B2", 1], seed=5),
    "no backs": lambda: attrs.evolve(after(uno.FLIP, hands=["R1 G1", 1]), backs=(), draw_back=None),
}


@pytest.mark.parametrize("name", VIEWS)
def test_a_views_odds_are_the_mean_of_its_samples(name, kernel):
    view, samples = VIEWS[name](), 100
    found = uno.odds(view, deals=4_000, seed=1, **kernel)
    states = [uno.resample(view, seed) for seed in range(samples)]
    # A state's odds are for the seat on turn. Where that isn't the viewer, there are only the two.
    each = [uno.odds(state, deals=10, seed=state.seed, **kernel) for state in states]
    for action in [*found._shown(), None]:
        chances = [(odds[action] if action else odds.now).mean for odds in each]
        mean = statistics.fmean(chances) if view.seat == view.turn else 1 - statistics.fmean(chances)
        error = statistics.stdev(chances) / samples**0.5 + 0.008
        assert (found[action] if action else found.now).mean == pytest.approx(mean, abs=3.5 * error)


@pytest.mark.parametrize("preset", uno.PRESETS)
def test_every_preset_and_plain_bot_plays_on_the_kernel(preset, kernel):
    assert scope.is_ready("odds")
    bots = ["easy", "random", uno.bots.Smart(bluff=0.5, forget=0.5)]
    played = uno.play_out(uno.new_game(3, uno.PRESETS[preset], seed=1), bots, seed=1, until="round", max_steps=30)
    for state in [*played.states()][:-1:6]:
        found = uno.odds(uno.view(state, state.turn), bots=bots, deals=3)
        assert (found.compiled, set(found)) == (True, set(uno.legal_actions(state)))


def test_a_users_own_rule_plays_in_python_and_says_so():
    state = uno.position(uno.OFFICIAL.with_house(SixNine()), hands=["G6", 3], top="R9")
    found = uno.odds(state, deals=1)
    assert not found.compiled
    assert "played in Python" in found.notes[0]
    assert "six_nine" in str(found)
    assert uno.odds(state, deals=1, compiled=False).notes == ()


def test_without_numba_it_plays_in_python_and_says_so(monkeypatch):
    monkeypatch.setattr(scope, "is_installed", lambda: False)
    state = uno.position(hands=["R1", 1], top="R9")
    assert not scope.is_ready("odds")
    assert "unoengine[fast]" in uno.odds(state, deals=1).notes[0]
    with pytest.raises(uno.SetupError, match="numba is missing"):
        uno.odds(state, compiled=True)


def test_a_round_whose_winner_is_known_has_a_note(engine):
    rules = uno.OFFICIAL.with_house(house.PlayForPlaces())
    state = play(uno.position(rules, hands=["R1", "R2 G2", "R3 G3"], top="R5"), "0 play R1")
    first, second = (uno.odds(uno.view(state, seat), deals=5, **engine) for seat in (0, 1))
    assert (first.now.mean, second.now.mean) == (1, 0)
    assert "gone out already" in second.notes[0]


def test_stalled_rounds_have_a_note(engine, monkeypatch):
    monkeypatch.setattr("unoengine.analysis.move_odds.MAX_STEPS", 3)
    found = uno.odds(uno.position(hands=["G1 G2 G3 G4 G6", 7], top="R5"), deals=5, **engine)
    assert found.notes == ("10 rounds stalled at 3 actions, and count as not won.",)
