"""How often each bot wins: `python tests/benchmarks/strength.py`. It fails if the expert misses one of its bounds."""

import argparse
import statistics
import sys
import time

import unoengine as uno
from unoengine.bots import BOTS

# The share of two-player rounds that the expert must win against "smart".
LEAST = {"official": 0.61, "flip": 0.58, "no_mercy": 0.54}
OPPONENTS = {"smart": ["smart"], "random": ["random"], "three-smart": ["smart"] * 3}
# The expert was tuned on other seeds.
SEED = 1


class TimedExpert:
    """Notes the processor time of each move in which the expert has a choice."""

    name = "expert"
    reads_whole_round = True

    def __init__(self):
        self.milliseconds = []

    def __call__(self, view, rng):
        start = time.process_time()
        action = BOTS["expert"](view, rng)
        if len(view.legal_actions) > 1:
            self.milliseconds.append(1_000 * (time.process_time() - start))
        return action


def wins(preset, bot, opponents, **games):
    bots = [bot, *opponents]
    report = uno.simulate(preset, players=len(bots), bots=bots, rotate=True, seed=SEED, progress=False, **games)
    return report.bot_wins[getattr(bot, "name", bot)]


def row(preset, against, **games):
    """Print one row of the table, and say whether the expert is within its bound."""
    opponents, expert = OPPONENTS[against], TimedExpert()
    shares = {name: wins(preset, name, opponents, **games) for name in ("easy", "smart") if name not in opponents}
    shares["expert"] = wins(preset, expert, opponents, **games)
    percentiles = statistics.quantiles(expert.milliseconds, n=100)
    figures = ", ".join(f"{name} {mean:.1%} ±{50 * (high - low):.1f}" for name, (mean, low, high) in shares.items())
    times = f"median {percentiles[49]:.1f} ms, 99th percentile {percentiles[98]:.1f} ms"
    print(f"{preset}, {games} against {against}: {figures}; a move of the expert's: {times}", flush=True)
    return against != "smart" or "matches" in games or shares["expert"].mean >= LEAST.get(preset, 0.5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", metavar="PRESET", help="by default, all")
    parser.add_argument("--against", nargs="+", choices=OPPONENTS, default=["smart"])
    parser.add_argument("--rounds", type=int, default=1_000)
    parser.add_argument("--matches", type=int, help="plays whole matches instead")
    options = parser.parse_args()
    uno.play_out(uno.new_game(2, seed=0), "expert", seed=0, until="round")  # Compiling isn't part of a move.
    games = {"matches": options.matches} if options.matches else {"rounds": options.rounds}
    met = [row(preset, against, **games) for preset in options.presets or uno.PRESETS for against in options.against]
    sys.exit(0 if all(met) else "The expert missed a bound.")


if __name__ == "__main__":
    main()
