"""Play many rounds on the kernel and in Python, and stop at the first row that differs.

Run `PYTHONPATH=tests python tests/tools/kernel_check.py`. A tenth of the rounds are at generated tables, and the rest
under the presets. Each run takes fresh seeds. Set NUMBA_BOUNDSCHECK=1 to check every index too.
"""

import argparse
import random

from hypothesis import HealthCheck, Phase, given, settings

import unoengine as uno

from helpers.kernel_tables import played_both_ways, simulations

BOTS = ["random", "smart", "easy", uno.bots.Smart(bluff=0.4, challenge=0.3, forget=0.3, hold_wilds=False)]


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
        rules = random.choice(list(uno.PRESETS.values()))
        bots = random.choices(BOTS, [6, 1, 1, 1], k=random.randint(2, 6))
        # A round with house rules takes Python several times as long.
        size = 500 // (1 + len(rules.house))
        options = {
            "rules": random.choice([rules, rules, rules.on_regular_deck()]),
            "seed": random.getrandbits(32),
            **random.choice([{"rounds": size}, {"matches": size // 12}]),
        }
        try:
            played += played_both_ways(**options, players=len(bots), bots=bots, rotate=True).rounds
        except AssertionError as error:
            error.add_note(f"With {options} and {bots}.")
            raise
        print(f"{played:,} rounds under the presets are the same.", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=200_000)
    total = parser.parse_args().rounds
    under_presets(total - at_generated_tables(total // 10))
