"""When the kernel plays, and what is said when it can't. Nothing here compiles it, or needs numba."""

import subprocess
import sys

import pytest

import unoengine as uno
from unoengine import house
from unoengine.bots import BOTS, Smart


class Piling(house.Stacking):
    name = "stacking"


class Lucky(uno.Rule):
    def keep_drawing(self, state, drawn):
        return len(drawn) < 2


class Cunning(Smart):
    pass


def smart(view, rng):
    return BOTS["random"](view, rng)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rules": uno.OFFICIAL.with_house(Lucky)}, "house rule lucky"),
        ({"rules": uno.OFFICIAL.with_house(Piling)}, "Piling"),
        ({"bots": smart}, "the bot 'smart' is your own"),
        ({"bots": ["smart", Cunning(), "smart", "easy"]}, "is your own"),
        ({"metrics": {"steps": lambda record: len(record.actions)}}, "metrics"),
    ],
)
def test_a_users_own_code_runs_in_python_unless_it_is_demanded(options, reason):
    assert not uno.simulate(**options, rounds=1).compiled
    with pytest.raises(uno.SetupError, match=f"compiled=True.*{reason}"):
        uno.simulate(**options, rounds=1, compiled=True)


def test_compare_and_sweep_demand_it_of_every_variant():
    with pytest.raises(uno.SetupError, match="lucky"):
        uno.compare({"usual": "official", "own": uno.OFFICIAL.with_house(Lucky)}, rounds=1, compiled=True)
    with pytest.raises(uno.SetupError, match="lucky"):
        uno.sweep(uno.OFFICIAL.with_house(Lucky), {"players": [2, 3]}, rounds=1, compiled=True)


def test_compiled_is_a_flag():
    with pytest.raises(uno.SetupError, match="compiled"):
        uno.simulate(rounds=1, compiled="yes")


def run(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return done


def test_neither_an_import_nor_a_small_run_loads_numba():
    run("import sys, unoengine as uno; assert not uno.simulate(rounds=20).compiled; assert 'numba' not in sys.modules")


WITHOUT_NUMBA = """
import sys
sys.modules["numba"] = None
import unoengine as uno
from unoengine.analysis.play import kernel

kernel.WORTH_LOADING = kernel._WORTH_MENTIONING = kernel._WORTH_COMPILING = 10
uno.simulate(rounds=9), uno.simulate(rounds=10, compiled=False), uno.simulate(rounds=10, metrics={"n": bool})
print("long", file=sys.stderr)
assert not uno.simulate(rounds=10).compiled and not uno.simulate(rounds=10).compiled
try:
    uno.simulate(rounds=1, compiled=True)
except uno.SetupError as error:
    print(error)
"""


def test_without_the_extra_a_long_run_mentions_it_once():
    done = run(WITHOUT_NUMBA)
    first, note = done.stderr.splitlines()
    assert first == "long"
    assert "unoengine[fast]" in note
    assert "unoengine[fast]" in done.stdout
