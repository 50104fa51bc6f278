"""Rounds played out by `odds`, beside `simulate`'s, both on the kernel: `python tests/benchmarks/move_odds.py`.

The position is a fresh deal, so the rounds are as long as `simulate`'s.
"""

import statistics
import tracemalloc
from functools import partial

import run

import unoengine as uno

MOVES = 6
REPEATS = 7


def opening(rules):
    """The first seat's view of a four-player deal that gives it `MOVES` legal actions."""
    deals = (uno.new_game(4, rules, seed=seed) for seed in range(1_000))
    return next(uno.view(state, state.turn) for state in deals if len(uno.legal_actions(state)) == MOVES)


def odds(view, rounds):
    # The bots' own choice is played out too.
    str(uno.odds(view, deals=rounds // (MOVES + 1), seed=0, compiled=True))


def simulate(rules, rounds):
    str(uno.simulate(rules, bots="smart", rounds=rounds, seed=0, progress=False, compiled=True))


def peak_kilobytes(view, deals):
    tracemalloc.start()
    uno.odds(view, deals=deals, compiled=True)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1000


if __name__ == "__main__":
    print("| Rounds/s, smart bots | `odds` | `simulate` | Ratio | Middle half |\n|---|--:|--:|--:|--:|")
    for name, size in (("OFFICIAL", 35_000), ("PARTY", 14_000), ("FLIP", 14_000), ("NO_MERCY", 3_500)):
        rules = getattr(uno, name)
        contest = partial(odds, opening(rules)), size, partial(simulate, rules), size
        ours, theirs, ratios = run.side_by_side(*contest, repeats=REPEATS)
        low, ratio, high = statistics.quantiles(ratios)
        print(f"| `{name}` | {ours:,.0f} | {theirs:,.0f} | {ratio:.2f}x | {low:.2f}-{high:.2f} |", flush=True)
    for deals in (1_000, 50_000):
        print(f"Peak memory for {deals:,} deals: {peak_kilobytes(opening(uno.OFFICIAL), deals):,.0f} kB")
