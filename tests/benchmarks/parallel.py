"""How `simulate` scales in Python: its speed with two jobs against one, and its memory for ten times the rounds.

Run it on a quiet machine with two cores or more: python tests/benchmarks/parallel.py
"""

import argparse
import gc
import pickle
import time
import tracemalloc

import unoengine as uno


def timed(rounds, jobs):
    began = time.perf_counter()
    report = uno.simulate(rounds=rounds, seed=1, jobs=jobs, progress=False, compiled=False)
    return time.perf_counter() - began, report


def speed(rounds, repeats):
    starting, _ = timed(8, jobs=2)
    times = {1: [], 2: []}
    for _ in range(repeats):
        (one, alone), (two, shared) = timed(rounds, jobs=1), timed(rounds, jobs=2)
        assert alone == shared
        times[1].append(one)
        times[2].append(two)
    print(f"{rounds:,} rounds of OFFICIAL, 4 random bots, best of {repeats}")
    for jobs, seconds in times.items():
        print(f"  jobs={jobs}: {min(seconds):6.2f} s, {rounds / min(seconds):,.0f} rounds/s")
    print(f"  speed-up: {min(times[1]) / min(times[2]):.2f}, once the workers have started ({starting:.2f} s)")


def traced(rounds, compiled):
    """The most memory in use while simulating and summing up, and how much of it the report goes on holding."""
    tracemalloc.start()
    report = uno.simulate(rounds=rounds, seed=1, progress=False, compiled=compiled)
    str(report)
    with_report, peak = tracemalloc.get_traced_memory()
    saved = len(pickle.dumps(report))
    del report
    kept = with_report - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return peak, kept, saved


def memory(rounds, *, compiled=False):
    # The engine's caches and Python's lists of spare tuples fill once, to a fixed size, and aren't part of any run.
    # A collection would empty those lists again; with none, any garbage counts against the run.
    gc.disable()
    uno.simulate(rounds=20 * rounds, seed=2, progress=False, compiled=compiled)
    small, large = traced(rounds, compiled), traced(10 * rounds, compiled)
    gc.enable()
    print("Memory traced in one job")
    for count, (peak, kept, saved) in ((rounds, small), (10 * rounds, large)):
        print(
            f"  {count:>7,} rounds: peak {peak / 1e3:,.0f} kB, kept {kept / 1e3:,.0f} kB, pickled {saved / 1e3:,.0f} kB"
        )
    print(f"  the peak grew by {(large[0] - small[0]) / 1e3:,.0f} kB; the larger run keeps {large[1] / 1e3:,.0f} kB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=20_000, help="rounds for each timed run")
    parser.add_argument("--repeats", type=int, default=3, help="timed runs for each number of jobs")
    parser.add_argument("--memory-rounds", type=int, default=1_000, help="rounds for the smaller traced run")
    options = parser.parse_args()
    speed(options.rounds, options.repeats)
    memory(options.memory_rounds)
