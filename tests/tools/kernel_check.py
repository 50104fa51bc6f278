"""Play many rounds on the kernel and in Python, and stop at the first row that differs.

Run `PYTHONPATH=tests python tests/tools/kernel_check.py`. A tenth of the rounds are at generated tables, and the rest
under the main presets. Each run takes fresh seeds.
"""

import argparse
import random

from hypothesis import HealthCheck, Phase, given, settings

import unoengine as uno

from helpers.kernel_tables import played_both_ways, simulations


def at_generated_tables(rounds):
    played = []

    @settings(
        max_examples=50, deadline=None, database=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(simulations())
    def play(options):
        played.append(played_both_ways(**options, matches=12).rounds)

    while sum(played) < rounds:
        play()
        print(f"{sum(played):,} rounds at {len(played):,} generated tables are the same.", flush=True)
    return sum(played)


def under_presets(rounds):
    played = 0
    while played < rounds:
        rules = random.choice([uno.OFFICIAL, uno.REGULAR_DECK, uno.CLASSIC, uno.PARTY, uno.KIDS])
        bots = random.choices(["random", "smart"], [2, 1], k=random.randint(2, 6))
        options = {
            "rules": random.choice([rules, rules.on_regular_deck()]),
            "seed": random.getrandbits(32),
            **random.choice([{"rounds": 500}, {"matches": 40}]),
        }
        try:
            played += played_both_ways(**options, players=len(bots), bots=bots, rotate=True).rounds
        except AssertionError as error:
            error.add_note(f"With {options} and {bots}.")
            raise
        print(f"{played:,} rounds under the main presets are the same.", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=200_000)
    total = parser.parse_args().rounds
    under_presets(total - at_generated_tables(total // 10))
