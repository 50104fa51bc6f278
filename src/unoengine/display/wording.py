"""Each part of a ruleset in a player's words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from unoengine import Rule, RuleError, Ruleset
from unoengine.model.arguments import arguments_of
from unoengine.model.errors import brief, listing
from unoengine.model.hooks import call

SCORING = {
    "winner_takes": "the round's winner scores the cards left in all other hands",
    "lowest_wins": "everyone scores the cards left in their own hand",
    "rounds_won": "the round's winner scores 1",
}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}{'' if clause.endswith(('.', '!', '?')) else '.'}"


def spans(numbers: Iterable[int]) -> str:
    """Numbers with their runs joined: "2 to 7", "4, 6 or 8"."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return listing(word for run in runs for word in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)))


def rule_title(rule: Rule) -> str:
    title: object = type(rule).title  # A rule may have an option or a method of this name.
    return title if isinstance(title, str) else rule.name.replace("_", " ").capitalize()


def phrase(rules: Ruleset, key: str, usual: str = "") -> str:
    """A phrase of the sheet, as the house rules in force would have it."""
    for rule in rules._hooks.sheet_wording:
        phrases = call(rule, "sheet_wording", rules)
        if not isinstance(phrases, Mapping) or not all(isinstance(text, str) for text in phrases.values()):
            raise RuleError(rule.name, f"must return a mapping to text from sheet_wording, not {brief(phrases)}.")
        if key in phrases:
            return str(phrases[key])
    return usual


def rule_text(rule: Rule, rules: Ruleset) -> str:
    """What the rule says of itself."""
    try:
        text = rule.describe(rules)
    except Exception as error:
        raise RuleError(rule.name, f"failed in describe: {type(error).__name__}: {error}") from error
    if not isinstance(text, str):
        raise RuleError(rule.name, f"must return text from describe, not {brief(text)}.")
    return " ".join(text.split()) or "This house rule is in force."


def rule_entry(rule: Rule, rules: Ruleset) -> str:
    """The rule's text, with its options if it has only its docstring, which can't know them."""
    options = arguments_of(rule) if type(rule).describe is Rule.describe else {}
    settings = "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in options.items())
    return rule_text(rule, rules) + (f" ({sentence(settings)})" if settings else "")


def match_end(rules: Ruleset) -> str:
    scoring = rules.scoring_in_force
    if own := phrase(rules, "match_end"):
        return own
    if scoring == "rounds_won":
        return f"the first to win {counted(rules.target, 'round')} wins the match"
    if rules.target == 1:
        return "one round is the whole match, unless nobody scores"
    if scoring == "lowest_wins":
        return f"when someone reaches {counted(rules.target, 'point')}, the lowest score wins"
    return f"the first to {counted(rules.target, 'point')} wins the match"
