"""A fresh install: compiling, the cache, and the same games again with numba's bounds checks on."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import unoengine as uno

pytest.importorskip("numba")

ROOT = Path(__file__).parents[2]

WITH_BOUNDS_CHECKS = """
import sys, pytest, unoengine as uno
from unoengine.fast import batch, jit, piles, record

assert not uno.simulate(rounds=2_000, max_steps=1).compiled and not jit.is_ready(batch.play_on)
assert uno.simulate(rounds=25_000, max_steps=1).compiled

@jit.entry
def put_card_at(g, place):
    g.hand_sizes[0] = place
    piles.give(g, 0, 0)

for place in (record.CARDS, -1):
    pytest.raises(IndexError, put_card_at, record.blank(record.Game), place)
sys.exit(pytest.main(["tests/fast/test_same_rows.py", "-k", "the_rows or largest"]))
"""


def run(script, **variables):
    command, environment = [sys.executable, "-c", script], os.environ | variables
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=environment, timeout=1_200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def test_only_a_long_run_compiles_it_and_no_game_leaves_its_arrays(tmp_path):
    # Unoptimized, it compiles sooner.
    done = run(WITH_BOUNDS_CHECKS, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_BOUNDSCHECK="1", NUMBA_OPT="0")
    assert done.stderr.startswith("Compiling unoengine's kernel")


@pytest.fixture
def install(tmp_path):
    """A copy of the package, with a kernel of two tiny files added."""
    copy = tmp_path / "unoengine"
    shutil.copytree(Path(uno.__file__).parent, copy, ignore=shutil.ignore_patterns("*.nb?"))
    head = "from unoengine.fast.jit import entry, inner\n"
    (copy / "fast/part.py").write_text(head + "@inner\ndef part(): return 1\n")
    (copy / "fast/tiny.py").write_text(head + "from .part import part\n@entry\ndef tiny(): return part()\n")
    return copy


def call_tiny(install, before="", **variables):
    """Whether the tiny kernel was ready and what it gave, and what was said. Its environment is beside the package."""
    script = f"import sys; sys.prefix = {str(install.parent / 'prefix')!r}; {before or 'pass'}\n"
    script += "from unoengine.fast import jit, tiny; print(jit.is_ready(tiny.tiny), tiny.tiny())"
    home = {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(install.parent / "home")}
    done = run(script, PYTHONPATH=str(install.parent), **home | variables)
    return done.stdout.strip(), done.stderr


def test_the_cache_lies_outside_the_package_and_serves_until_any_file_of_the_kernel_changes(install):
    assert call_tiny(install)[0] == "False 1"
    assert list(install.rglob("*.nb?")) == []
    # Another user can't write there, and has a home of its own.
    read_only = "import os; os.replace = os.mkdir = None"
    assert call_tiny(install, read_only, XDG_CACHE_HOME=str(install.parent / "other")) == ("True 1", "")
    part = install / "fast/part.py"
    part.write_text(part.read_text().replace("return 1", "return 22"))
    assert call_tiny(install)[0] == "False 22"


def test_code_that_is_damaged_or_for_another_numba_or_processor_isnt_ready_and_is_made_again(install):
    call_tiny(install)
    assert call_tiny(install, NUMBA_CPU_NAME="generic")[0] == "False 1"
    assert call_tiny(install, "import numba; numba.__version__ += '.1'")[0] == "False 1"
    for suffix in ("nbi", "nbc"):
        call_tiny(install)
        for file in (install.parent / "prefix").rglob(f"*.{suffix}"):
            file.write_bytes(b"")
        assert call_tiny(install)[0] == "False 1"
    assert call_tiny(install) == ("True 1", "")


TWO_LAYOUTS = """
import numpy as np
from unoengine.fast.jit import entry, inner

@inner
def sum_of(g):
    return g.a + 10 * g.b

@entry
def one(g):
    return sum_of(g)

@entry
def other(g):
    return sum_of(g)

def call(function, names):
    return function(np.rec.array([(1, 2)], [(name, int) for name in names])[0])
"""


def test_entries_cached_by_different_processes_each_keep_their_own_code(install):
    (install / "fast/pair.py").write_text(TWO_LAYOUTS)
    one, other = "print(call(one, 'ab'))", "print(call(other, 'ba'))"
    variables = {"PYTHONPATH": str(install.parent), "NUMBA_CACHE_DIR": str(install.parent), "NUMBA_OPT": "0"}
    runs = [
        run(f"from unoengine.fast.pair import *; {calls}", **variables) for calls in (one, other, f"{one}; {other}")
    ]
    assert (runs[-1].stdout.split(), runs[-1].stderr) == (["21", "12"], "")


def test_it_runs_on_a_full_disk(install):
    full = "import os, unittest.mock as mock; os.replace = mock.Mock(side_effect=OSError(28, 'No space left'))"
    printed, notice = call_tiny(install, full)
    assert printed == "False 1"
    assert re.search("can't be kept.*No space left.*NUMBA_CACHE_DIR", notice)


WITH_TROUBLE = """
import warnings, unoengine as uno
from unoengine.analysis.play import kernel

kernel.WORTH_LOADING = kernel._WORTH_COMPILING = 1
assert not uno.simulate(rounds=2).compiled
with warnings.catch_warnings(record=True) as warned:
    games = [uno.play_out(uno.new_game(2, seed=1), bot, seed=1, until="round") for bot in ("expert", "smart")]
assert games[0] == games[1]
print(*(warning.message for warning in warned))
try:
    uno.simulate(rounds=1, compiled=True)
except uno.SetupError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("import os; os.environ['NUMBA_DISABLE_JIT'] = '1'", "NUMBA_DISABLE_JIT"),
        ("import sys; sys.modules['llvmlite'] = None", "llvmlite"),
        ("import numba.core.dispatcher as d; d.Dispatcher.compile = lambda *_: 1 / 0", "ZeroDivisionError"),
    ],
)
def test_trouble_with_numba_ends_no_run_and_is_named(fault, reason, tmp_path):
    said = run(fault + WITH_TROUBLE, NUMBA_CACHE_DIR=str(tmp_path)).stdout.splitlines()
    assert [reason in line for line in said] == [True, True]
