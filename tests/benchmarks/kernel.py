"""The compiled kernel: `python tests/benchmarks/kernel.py`. Each run is a whole call, with its report printed."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial

import parallel
import rounds
import run

import unoengine as uno

FIRST_USE = """
import time, unoengine as uno
uno.simulate(rounds=1, compiled=False)
began = time.process_time()
uno.simulate(rounds=1, compiled=True)
print(time.process_time() - began)
"""


def simulate(rules, bots, compiled, count):
    str(uno.simulate(rules, bots=bots, rounds=count, seed=0, progress=False, compiled=compiled))


def speed_table(repeats):
    rows = {"`OFFICIAL`, random bots | RLCard `UnoGame`": (uno.OFFICIAL, "random", 100_000, rounds.rlcard, 1_000)}
    for name, bots in (("PARTY", "random"), ("OFFICIAL", "smart"), ("PARTY", "smart")):
        rules = getattr(uno, name)
        peer = partial(simulate, rules, bots, False)
        rows[f"`{name}`, {bots} bots | `compiled=False`"] = (rules, bots, 40_000, peer, 300)
    print("| Rounds/s of `simulate` | Beside | Ours | Peer | Ratio | Middle half |\n|---|---|--:|--:|--:|--:|")
    for title, (rules, bots, size, *peer) in rows.items():
        ours, theirs, ratios = run.side_by_side(partial(simulate, rules, bots, True), size, *peer, repeats=repeats)
        low, ratio, high = statistics.quantiles(ratios)
        print(f"| {title} | {ours:,.0f} | {theirs:,.0f} | {ratio:.0f}x | {low:.0f}-{high:.0f} |", flush=True)


def first_use():
    with tempfile.TemporaryDirectory() as folder:
        command, environment = [sys.executable, "-c", FIRST_USE], os.environ | {"NUMBA_CACHE_DIR": folder}
        compiling, loading = (float(subprocess.check_output(command, env=environment)) for _ in range(2))
    print(f"Compiling takes {compiling:.0f} s, and loading from the cache {loading:.1f} s, importing numba included.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=run.REPEATS, help="timed runs of each side")
    speed_table(parser.parse_args().repeats)
    parallel.memory(100_000, compiled=True)
    first_use()
