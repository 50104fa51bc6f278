"""What a room's maker can pick from, and the rules in words."""

import functools
import re
from typing import Any

import unoengine as uno
from unoengine.bots import BOTS

from .game import narrowed
from .messages import Create, Problem
from .settings import MAX_NAME_LENGTH, MAX_SEATS, Settings

_LEVELS = {"easy": "Easy", "smart": "Medium", "expert": "Hard"}


def menu(settings: Settings) -> dict[str, Any]:
    """What the page builds its form from."""
    return {
        "max_seats": MAX_SEATS,
        "max_name_length": MAX_NAME_LENGTH,
        "languages": dict(uno.LANGUAGES),
        "levels": [{"name": name, "label": label} for name, label in _LEVELS.items()],
        "rulesets": [
            {
                "name": name,
                "label": _title(name),
                "max_seats": narrowed(rules).max_players,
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
    if request.level not in BOTS:
        raise Problem("bad_rules", f"Pick one of these levels: {', '.join(BOTS)}.")
    rules = settings.rulesets[request.rules]
    rules = rules.with_house(*[name for name in request.house if not rules.find_house(name)])
    if request.one_round:
        rules = rules.replace(target=1)
    guide(rules)  # Raises now if no table could play by them.
    return rules


@functools.lru_cache(maxsize=256)
def guide(rules: uno.Ruleset) -> dict[str, Any]:
    """What the page's rules dialog shows."""
    sheet = uno.rule_sheet(narrowed(rules))
    cards = sheet.card_mapping
    more = {"header": cards.header, "cards": cards.rows, "notes": cards.paragraphs, "tips": sheet.tips.rows}
    return {"sheet": sheet.quick_reference.rows, "guide": more}


def in_menu_words(refusal: str) -> str:
    """The library names rules as a rule file does, and a player knows them by their labels."""
    return re.sub(rf"\b([a-z]+_\w+|{'|'.join(uno.house.CATALOGUE)})\b", lambda name: f"“{_title(name[0])}”", refusal)


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()
