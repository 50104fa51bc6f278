"""When the kernel plays, and what is said when it can't. Nothing here compiles it, or needs numba."""

import subprocess
import sys

import attrs
import pytest

import unoengine as uno
from unoengine import house
from unoengine.bots import BOTS
from unoengine.fast import scope
from unoengine.house._compiled import COMPILED


class Piling(house.Stacking):
    name = "stacking"


class Lucky(uno.Rule):
    def keep_drawing(self, state, drawn):
        return len(drawn) < 2


def smart(view, rng):
    return BOTS["random"](view, rng)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rules": uno.OFFICIAL.with_house(Lucky)}, "house rule lucky"),
        ({"rules": uno.OFFICIAL.with_house(Piling)}, "Piling"),
        ({"rules": uno.PARTY.with_house("deflect")}, "house rule deflect"),
        ({"rules": uno.FLIP}, "two-faced"),
        ({"bots": smart}, "built-in bots"),
        ({"bots": ["smart", "easy", "smart", "smart"]}, "not 'easy'"),
        ({"metrics": {"steps": lambda record: len(record.actions)}}, "metrics"),
    ],
)
def test_what_the_kernel_lacks_runs_in_python_unless_it_is_demanded(options, reason):
    assert not uno.simulate(**options, rounds=1).compiled
    with pytest.raises(uno.SetupError, match=f"compiled=True.*{reason}"):
        uno.simulate(**options, rounds=1, compiled=True)


def test_compare_and_sweep_demand_it_of_every_variant():
    with pytest.raises(uno.SetupError, match="two-faced"):
        uno.compare(["official", "flip"], rounds=1, compiled=True)
    with pytest.raises(uno.SetupError, match="deflect"):
        uno.sweep("official", {"deflect": [False, True]}, rounds=1, compiled=True)


def test_compiled_is_a_flag():
    with pytest.raises(uno.SetupError, match="compiled"):
        uno.simulate(rounds=1, compiled="yes")


def test_an_option_that_the_table_does_not_know_is_refused_unless_it_has_its_default(monkeypatch):
    known = {"mixed": ("never",)}
    monkeypatch.setitem(COMPILED, house.Stacking, COMPILED[house.Stacking]._replace(options=known))
    assert scope.obstacle(uno.PARTY, 4) is None
    assert "limit=2" in scope.obstacle(uno.PARTY.with_house(house.Stacking(limit=2)), 4)
    assert "mixed='any'" in scope.obstacle(uno.PARTY.with_house(house.Stacking(mixed="any")), 4)


def test_so_is_a_field_of_a_ruleset_or_of_a_kind(monkeypatch):
    monkeypatch.delitem(scope._RULESET, "auto_pass")
    assert "auto_pass=False" in scope.obstacle(attrs.evolve(uno.OFFICIAL, auto_pass=False), 4)
    monkeypatch.delitem(scope._KIND, "skips")
    assert "skips=1" in scope.obstacle(uno.OFFICIAL, 4)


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
from unoengine.analysis import kernel

kernel._WORTH_LOADING = kernel._WORTH_MENTIONING = kernel._WORTH_COMPILING = 10
uno.simulate(rounds=9), uno.simulate(rounds=10, compiled=False), uno.simulate("flip", rounds=10)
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
