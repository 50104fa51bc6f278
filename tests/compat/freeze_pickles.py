"""Pickles as `5c5ba6a` wrote them. They aren't saved data, but moving a class must not stop them from loading."""

import base64
import json
import pickle
import sys
from pathlib import Path

import unoengine as uno
from unoengine import bots


def values():
    state = uno.new_game(3, uno.PARTY, seed=1)
    options = {"rounds": 12, "seed": 1, "compiled": False}
    report = uno.simulate(uno.PARTY, bots=["random", "easy", "smart", "smart"], **options)
    return {
        "state": state,
        "view": uno.view(state, 0),
        "two-faced state": uno.new_game(2, uno.FLIP, seed=1),
        "regular deck": uno.REGULAR_DECK,
        "prompt": uno.Prompt(0, "Which?", (1, 2), "seat", "swap_hands"),
        "record": report.record(0),
        "room": uno.Room(uno.OFFICIAL).join("ann", "Ann").add_bot().start(seed=1),
        "expert": bots.Expert(),
        "report": report,
        "row": report.rows[0],
        "estimates": report.estimates,
        "comparison": uno.compare({"official": uno.OFFICIAL, "party": uno.PARTY}, **options),
        "sweep": uno.sweep(uno.OFFICIAL, {"hand_size": [5, 7]}, **options),
        "rule sheet": uno.rule_sheet(uno.OFFICIAL),
    }


if __name__ == "__main__":
    pickles = {name: base64.b64encode(pickle.dumps(value)).decode() for name, value in values().items()}
    with Path(sys.argv[1], "tests/compat/format_2/pickles.json").open("x") as file:
        json.dump(pickles, file, indent=0)
