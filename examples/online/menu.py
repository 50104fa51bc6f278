"""The rules that a room's maker can pick from."""

from typing import Any

import unoengine as uno

from .messages import Create, Problem
from .settings import MAX_NAME_LENGTH, MAX_SEATS, Settings


def menu(settings: Settings) -> dict[str, Any]:
    """What the page builds its form from."""
    return {
        "max_seats": MAX_SEATS,
        "max_name_length": MAX_NAME_LENGTH,
        "rulesets": [
            {
                "name": name,
                "label": _title(name),
                "differences": list(uno.rule_differences(uno.OFFICIAL, rules)),
                "house": [rule.name for rule in rules.house],
            }
            for name, rules in settings.rulesets.items()
        ],
        "house": [
            {"name": name, "label": _title(name), "text": rule().describe(uno.OFFICIAL)}
            for name, rule in uno.house.CATALOGUE.items()
        ],
    }


def chosen_rules(request: Create, settings: Settings) -> uno.Ruleset:
    """The ruleset that a maker asks for. The library refuses, with the reason, rules that don't go together."""
    if request.rules not in settings.rulesets:
        raise Problem("bad_rules", f"Pick one of these rulesets: {', '.join(settings.rulesets)}.")
    rules = settings.rulesets[request.rules]
    rules = rules.with_house(*[name for name in request.house if not rules.find_house(name)])
    if request.one_round:
        rules = rules.replace(target=1)
    if request.mode == "quick":
        rules.cards(MAX_SEATS)  # Raises now if a full table of strangers couldn't be dealt to.
    return rules


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()
