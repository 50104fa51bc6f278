"""What a room's maker can pick from, and the rules in words."""

import functools
import re
from typing import Any

import unoengine as uno
from unoengine.bots import BOTS

from .game import narrowed
from .languages import ENGLISH, LANGUAGES, Language
from .messages import Problem, Rules
from .robots import searches
from .settings import MAX_NAME_LENGTH, MAX_SEATS, PACES, Settings

_LEVELS = {"easy": uno.Message("Easy"), "smart": uno.Message("Medium"), "expert": uno.Message("Hard")}
_MAX_MINUTES = 600


def menu(settings: Settings, language: Language = ENGLISH) -> dict[str, Any]:
    """What the page builds its form from, and the page's own words."""
    return {
        "language": language.tag,
        "words": language.words,
        "languages": {each.tag: each.name for each in LANGUAGES.values()},
        "max_seats": MAX_SEATS,
        "max_name_length": MAX_NAME_LENGTH,
        "levels": [{"name": name, "label": language.tell(label)} for name, label in _LEVELS.items()],
        "paces": {name: factor * settings.turn_seconds for name, factor in PACES.items()},
        "rulesets": [
            {
                "name": name,
                "label": language.tell(_title(name)),
                "max_seats": narrowed(rules).max_players,
                "differences": list(uno.rule_differences(uno.OFFICIAL, rules, language=language.library)),
                "house": [rule.name for rule in rules.house],
                "counts_points": rules.scoring_in_force != "rounds_won",
                "takes_pack": _takes_pack(rules),
                "searched": searches(rules),
            }
            for name, rules in settings.rulesets.items()
        ],
        "house": [
            {"name": name, "label": _label(name, language), "text": language.say(rule().describe(uno.OFFICIAL))}
            for name, rule in uno.house.CATALOGUE.items()
        ],
    }


def chosen_rules(request: Rules, settings: Settings) -> uno.Ruleset:
    """The ruleset that a maker asks for. The library refuses, with the reason, rules that don't go together."""
    if request.rules not in settings.rulesets:
        raise Problem("bad_rules", "Pick one of these rulesets: {names}.", names=", ".join(settings.rulesets))
    if request.level not in BOTS:
        raise Problem("bad_rules", "Pick one of these levels: {names}.", names=", ".join(BOTS))
    if request.minutes is not None and not 1 <= request.minutes <= _MAX_MINUTES:
        raise Problem("bad_rules", "A time cap can be from 1 to {most} minutes.", most=_MAX_MINUTES)
    rules = settings.rulesets[request.rules]
    if request.pack:
        if not _takes_pack(rules):
            raise Problem("bad_rules", "These rules need their own deck.")
        rules = rules.on_regular_deck(jokers=request.pack == "jokers")
    rules = rules.with_house(*[name for name in request.house if not rules.find_house(name)])
    if request.one_round or request.target is not None:
        rules = rules.replace(target=1 if request.one_round else request.target)
    guide(rules)  # Raises now if no table could play by them.
    return narrowed(rules)


@functools.lru_cache(maxsize=256)
def guide(rules: uno.Ruleset, language: Language = ENGLISH) -> dict[str, Any]:
    """What the page's rules dialog shows."""
    sheet = uno.rule_sheet(narrowed(rules), language=language.library)
    cards = sheet.card_mapping
    more = {"header": cards.header, "cards": cards.rows, "notes": cards.paragraphs, "tips": sheet.tips.rows}
    return {"sheet": sheet.quick_reference.rows, "guide": more | {"script": sheet.teach_script.paragraphs}}


def goal(rules: uno.Ruleset, language: Language) -> str:
    """What wins the match: the first sentence that the rule sheet has on it."""
    topics = [topic for topic, _ in guide(rules)["sheet"]]
    _, text = guide(rules, language)["sheet"][topics.index("Match")]
    return re.split(r"(?<=\.) ", text)[0]


def in_menu_words(error: uno.UnoError, language: Language) -> str:
    """The library names rules as a rule file does, and a player knows them by their labels."""
    names = rf"\b([a-z]+_\w+|{'|'.join(uno.house.CATALOGUE)})\b"
    return re.sub(names, lambda name: f"“{_label(name[0], language)}”", language.say(error))


def _takes_pack(rules: uno.Ruleset) -> bool:
    """Whether ordinary playing cards can stand in for every card of these rules."""
    return rules.faces in (uno.OFFICIAL.faces, uno.KIDS.faces)


def _label(name: str, language: Language) -> str:
    rule = uno.house.CATALOGUE.get(name)
    return language.say(rule.title) if rule else _title(name)


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()
