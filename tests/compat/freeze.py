"""Made the files in frozen/, from a checkout of the release. It never replaces one: see README.md."""

import itertools
import json
import sys
from pathlib import Path

from compat import api, games
from compat.files import FROZEN

import unoengine as uno

SIZES = [(2, 3, 4), (4, 2, 3), (3, 6, 2), (7, 2, 5), (2, 4, 10)]


def write(name, entries):
    """One entry a line."""
    lines = [f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in entries.items()]
    (FROZEN / name).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="ascii")


def freeze_api():
    names = api.public_names()
    write("api.json", {name: api.describe(name, names) for name in names})


def freeze_games():
    cases = {}
    for number, (name, rules) in enumerate(games.rulesets().items()):
        sizes = (4, 6, 4) if rules.find_house("partners") else SIZES[number % len(SIZES)]
        sizes = [min(size, rules.max_players) for size in sizes]
        for seed in itertools.count(100 * number):
            try:
                cases[name] = {"seed": seed, "sizes": sizes, "digests": games.digests(rules, seed, sizes)}
                break
            except games.Stalled:
                continue
    write("games.json", cases)


MAKERS = {"api.json": freeze_api, "games.json": freeze_games}

if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    if not Path(uno.__file__).is_relative_to(release):
        sys.exit(f"unoengine was imported from {uno.__file__}: put the release's src on PYTHONPATH.")
    for name, make in MAKERS.items():
        if not (FROZEN / name).exists():
            make()
