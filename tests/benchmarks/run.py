"""The speed table: `python tests/benchmarks/run.py`. Each row is timed beside its peer, in turns, in this one run.

`kernel.py` has the rows of the compiled kernel.
"""

import gc
import importlib.metadata
import platform
import statistics
import subprocess
import sys
import time
import tracemalloc
from functools import partial

import environment
import rounds

import unoengine as uno

REPEATS = 21


def rate(work, size, *, in_actions=False):
    """Rounds, or actions, for each second of processor time."""
    gc.collect()
    start = time.process_time()
    actions = work(size)
    return (actions if in_actions else size) / (time.process_time() - start)


def side_by_side(ours, our_size, peer, peer_size, *, repeats=REPEATS, **unit):
    """The median rates of the two, and the ratios of the runs made next to each other."""
    ours(our_size // 5)
    peer(peer_size // 5)
    pairs = [(rate(ours, our_size, **unit), rate(peer, peer_size, **unit)) for _ in range(repeats)]
    our_rates, peer_rates = zip(*pairs, strict=True)
    return statistics.median(our_rates), statistics.median(peer_rates), [a / b for a, b in pairs]


def simulate(count):
    uno.simulate(rounds=count, seed=0, progress=False, compiled=False)


def speed_table():
    asking_all = partial(rounds.ours, jump=True)
    party = partial(asking_all, rules=uno.PARTY)
    rows = {
        "Rounds/s, `legal_actions` + `apply` | RLCard `UnoGame`": (rounds.ours, 1000, rounds.rlcard, 1000),
        "The same, each action built afresh | RLCard `UnoGame`": (
            partial(rounds.ours, afresh=True),
            1000,
            rounds.rlcard,
            1000,
        ),
        "The first, keeping every state | `UnoGame(allow_step_back=True)`": (
            partial(rounds.ours, keep=True),
            1000,
            partial(rounds.rlcard, keep=True),
            10,
        ),
        "Rounds/s, `simulate` in Python, one job | RLCard `UnoGame`": (simulate, 1000, rounds.rlcard, 1000),
        "Actions/s under `PARTY` | our own `OFFICIAL`": (party, 500, asking_all, 1000),
        "Rounds/s, training environment | RLCard's `uno` env": (environment.ours, 500, environment.rlcard, 300),
    }
    print("| Work | Beside | Ours | Peer | Ratio | Middle half |\n|---|---|--:|--:|--:|--:|")
    for title, contest in rows.items():
        ours, peer, ratios = side_by_side(*contest, in_actions=title.startswith("Actions"))
        low, ratio, high = (f"{value:.{2 if value < 100 else 0}f}" for value in statistics.quantiles(ratios))
        print(f"| {title} | {ours:,.0f} | {peer:,.{1 if peer < 100 else 0}f} | {ratio}x | {low}-{high} |", flush=True)


def endless_match(steps):
    """Every state of a match that is far from its target."""
    state = uno.new_game(rounds.PLAYERS, uno.OFFICIAL.replace(target=10**9), seed=0)
    for _ in range(steps):
        state = uno.apply(state, uno.legal_actions(state)[0])
        yield state


def bytes_per_state(steps=20_000):
    for _ in endless_match(steps):  # Fills the caches, which aren't a cost of keeping a state.
        pass
    tracemalloc.start()
    kept = list(endless_match(steps))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def import_milliseconds():
    script = "import time; t = time.perf_counter(); import unoengine; print(time.perf_counter() - t)"
    command = [sys.executable, "-E", "-c", script]  # -E, so that no setting turns the bytecode cache off.
    return 1000 * statistics.median(float(subprocess.check_output(command)) for _ in range(REPEATS))


def microseconds_an_action(start, steps=20_000):
    began, state = time.process_time(), start
    for _ in range(steps):
        state = uno.apply(state, uno.legal_actions(state)[0])
    return (time.process_time() - began) / steps * 1e6


def early_and_late(steps=500_000):
    match = endless_match(steps)
    first = last = next(match)
    for last in match:  # noqa: B007
        pass
    timings = [(microseconds_an_action(first), microseconds_an_action(last)) for _ in range(REPEATS)]
    early, late = map(statistics.median, zip(*timings, strict=True))
    return f"{early:.1f} µs in the first rounds, {late:.1f} µs after {steps:,} actions ({last.round_number:,} rounds)"


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, RLCard {importlib.metadata.version('rlcard')}, {platform.machine()}\n")
    speed_table()
    print(f"\nEach kept state adds {bytes_per_state():,.0f} bytes.")
    print(f"`import unoengine` takes {import_milliseconds():.0f} ms.")
    print(f"An action takes {early_and_late()}.")
