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
from unoengine.fast import batch, jit, layout, piles

assert not uno.simulate(rounds=2_000, max_steps=1).compiled and not jit.is_ready(batch.play_on)
assert uno.simulate(rounds=25_000, max_steps=1).compiled

@jit.entry
def overfill(g):
    g.hand_sizes[0] = layout.CARDS
    piles.give(g, 0, 0)

pytest.raises(IndexError, overfill, layout.blank(layout.Game))
sys.exit(pytest.main(["tests/fast/test_same_rows.py", "-k", "the_rows or largest or circles"]))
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


def call_tiny(install, **variables):
    script = "from unoengine.fast import jit, tiny; print(jit.is_ready(tiny.tiny), tiny.tiny())"
    done = run(script, PYTHONPATH=str(install.parent), NUMBA_CACHE_DIR="", **variables)
    return done.stdout.strip(), done.stderr


def test_the_cache_serves_until_any_file_of_the_kernel_changes(install):
    assert call_tiny(install)[0] == "False 1"
    assert call_tiny(install) == ("True 1", "")
    part = install / "fast/part.py"
    part.write_text(part.read_text().replace("return 1", "return 22"))
    assert call_tiny(install)[0] == "False 22"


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


def test_entries_cached_by_different_processes_share_no_symbol(install):
    (install / "fast/pair.py").write_text(TWO_LAYOUTS)
    symbols = []
    for name, fields in (("one", "ab"), ("other", "ba")):
        script = f"from unoengine.fast.pair import *; call({name}, {fields!r}); print({name}.inspect_llvm())"
        symbols.append(set(re.findall(r"_ZN\w+sum_of\w+", run(script, PYTHONPATH=str(install.parent)).stdout)))
    assert all(symbols)
    assert symbols[0].isdisjoint(symbols[1])


@pytest.mark.skipif(sys.platform != "linux", reason="It moves the user's cache by Linux's variable.")
def test_it_runs_with_nowhere_to_write(install):
    # A file in the way stops even root, as a permission wouldn't.
    blocked = install / "fast/__pycache__"
    shutil.rmtree(blocked, ignore_errors=True)
    blocked.touch()
    printed, notice = call_tiny(install, XDG_CACHE_HOME=str(blocked))
    assert printed == "False 1"
    assert "NUMBA_CACHE_DIR" in notice
