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
{call}
print(time.process_time() - began)
"""
FIRST_CALLS = {
    "simulate": "uno.simulate(rounds=1, compiled=True)",
    "The expert": "uno.bots.Expert()(uno.view(uno.new_game(2, seed=0), 0), __import__('random').Random(0))",
    "odds": "uno.odds(uno.new_game(2, seed=0), deals=2, compiled=True)",
    "vector_env": "__import__('unoengine.rl').rl.vector_env(uno.OFFICIAL, 2, 1).reset(seed=0)",
}


def simulate(rules, bots, compiled, count):
    str(uno.simulate(rules, bots=bots, rounds=count, seed=0, progress=False, compiled=compiled))


def speed_table(repeats):
    rows = {"`OFFICIAL`, random bots | RLCard `UnoGame`": (uno.OFFICIAL, "random", 100_000, rounds.rlcard, 1_000)}
    for name in ("OFFICIAL", "PARTY", "MATTEL_2015", "FLIP", "NO_MERCY"):
        rules, scale = getattr(uno, name), 5 if name == "NO_MERCY" else 1
        peer = partial(simulate, rules, "smart", False)
        rows[f"`{name}`, smart bots | `compiled=False`"] = (rules, "smart", 30_000 // scale, peer, 200 // scale)
    print("| Rounds/s of `simulate` | Beside | Ours | Peer | Ratio | Middle half |\n|---|---|--:|--:|--:|--:|")
    for title, (rules, bots, size, *peer) in rows.items():
        ours, theirs, ratios = run.side_by_side(partial(simulate, rules, bots, True), size, *peer, repeats=repeats)
        low, ratio, high = statistics.quantiles(ratios)
        print(f"| {title} | {ours:,.0f} | {theirs:,.0f} | {ratio:.0f}x | {low:.0f}-{high:.0f} |", flush=True)


def first_use():
    for name, call in FIRST_CALLS.items():
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-c", FIRST_USE.format(call=call)]
            environment = os.environ | {"NUMBA_CACHE_DIR": folder}
            compiling, loading = (float(subprocess.check_output(command, env=environment)) for _ in range(2))
        print(f"{name} compiles in {compiling:.0f} s, and loads in {loading:.1f} s, with numba's import.", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=run.REPEATS, help="timed runs of each side")
    speed_table(parser.parse_args().repeats)
    parallel.memory(100_000, compiled=True)
    first_use()
