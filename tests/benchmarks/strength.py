"""How often each bot wins: `python tests/benchmarks/strength.py`. It fails if the expert misses one of its bounds."""

import argparse
import statistics
import sys
import time

import unoengine as uno
from unoengine.bots import BOTS

# Each line-up of opponents, and the share of rounds that the expert must win against it.
OPPONENTS = {"random": (["random"], 0.71), "smart": (["smart"], 0.57), "three-smart": (["smart"] * 3, 0.27)}
SLOWEST_MS = 50
# The expert was tuned on other seeds.
SEED = 1


class TimedExpert:
    """Notes the processor time of each move in which the expert has a choice."""

    name = "expert"

    def __init__(self):
        self.milliseconds = []

    def __call__(self, view, rng):
        start = time.process_time()
        action = BOTS["expert"](view, rng)
        if len(view.legal_actions) > 1:
            self.milliseconds.append(1_000 * (time.process_time() - start))
        return action


def wins(bot, opponents, **games):
    """The share of games that the bot wins, and half the width of its 95% interval."""
    bots = [bot, *opponents]
    report = uno.simulate(players=len(bots), bots=bots, rotate=True, seed=SEED, jobs=1, **games)
    share = report.bot_wins[getattr(bot, "name", bot)]
    return share.mean, (share.high - share.low) / 2


def row(against, unit, count):
    """Print one row of the table, and say whether the expert is within its bounds."""
    opponents, least = OPPONENTS[against]
    expert = TimedExpert()
    shares = {name: wins(name, opponents, **{unit: count}) for name in ("easy", "smart") if name not in opponents}
    shares["expert"] = wins(expert, opponents, **{unit: count})
    percentiles = statistics.quantiles(expert.milliseconds, n=100)
    figures = ", ".join(f"{name} {100 * mean:.1f}% ±{100 * error:.1f}" for name, (mean, error) in shares.items())
    times = f"median {percentiles[49]:.1f} ms, 99th percentile {percentiles[98]:.1f} ms"
    print(f"{count:,} {unit} against {against}: {figures}; a move of the expert's: {times}", flush=True)
    return percentiles[98] <= SLOWEST_MS and (unit == "matches" or shares["expert"][0] >= least)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", nargs="+", choices=OPPONENTS, default=list(OPPONENTS))
    parser.add_argument("--rounds", type=int, default=20_000, help="0 leaves them out")
    parser.add_argument("--matches", type=int, default=200, help="0 leaves them out")
    options = parser.parse_args()
    uno.play_out(uno.new_game(2, seed=0), "expert", seed=0, until="round")  # Compiling isn't part of a move.
    sizes = {"rounds": options.rounds, "matches": options.matches}
    met = [row(against, unit, count) for unit, count in sizes.items() if count for against in options.against]
    sys.exit(0 if all(met) else "The expert missed a bound.")


if __name__ == "__main__":
    main()
