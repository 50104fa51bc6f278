"""examples/custom_rule.py"""

import runpy
from pathlib import Path

import pytest

import unoengine as uno
from unoengine.testing import check_ruleset

from helpers.moves import play
from helpers.probes import effects, hands, table_with

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "custom_rule.py")
BOMB = runpy.run_path(EXAMPLE)["TimeBomb"](blast=2)
REDS = ["R1", "R2", "R3", "R4", "R6"]


def lit(seed=0, answer="no"):
    start = table_with(BOMB, hands=["WBOMB R2 R4 B1 B2", "R1 R3 R6 B3 B4"], seed=seed)
    return play(start, "WBOMB red", answer)


def test_it_runs_as_a_script(capsys):
    runpy.run_path(EXAMPLE, run_name="__main__")
    log = capsys.readouterr().out
    assert "Ann played Wild Time Bomb" in log
    assert "won the round" in log


@pytest.mark.parametrize("seed", range(4))
def test_the_card_that_burns_the_fuse_down_sets_it_off(seed):
    fuse = BOMB.recall(lit(seed), "fuse")
    before = play(lit(seed), *REDS[: fuse - 1])
    assert len(before.draw_pile) == len(lit(seed).draw_pile)
    state = play(before, REDS[fuse - 1])
    blast, drew = effects(state)
    assert (str(blast), drew.seat, drew.count) == (f"The bomb went off in front of Seat {fuse % 2}!", fuse % 2, 2)
    assert state.memory == ()


def test_only_a_bomber_who_pays_learns_the_fuse():
    state = lit(answer="yes")
    assert hands(state)[0] == "R2 R4 B1 B2 Y6"
    assert [effects(uno.view(state, seat))[-1].data for seat in (0, 1)] == [BOMB.recall(state, "fuse"), None]
    assert BOMB.recall(uno.view(state, 1), "fuse") is None


def test_a_guessed_fuse_has_not_burnt_down():
    state = next(state for state in map(lit, range(50)) if BOMB.recall(state, "fuse") == 5)
    seen = uno.view(play(state, *REDS[:3]), 0)
    assert {BOMB.recall(uno.resample(seen, seed), "fuse") for seed in range(20)} == {4, 5}


def test_it_passes_the_kit():
    summary = check_ruleset(uno.PARTY.with_house(BOMB), games=4, other_process=False)
    assert summary.rules_used["time_bomb"] > 0
