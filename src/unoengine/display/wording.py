"""Each part of a ruleset in a player's words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from unoengine import Message, Rule, RuleError, Ruleset
from unoengine.language.catalogs import Catalog
from unoengine.model.arguments import arguments_of
from unoengine.model.errors import brief
from unoengine.model.hooks import call
from unoengine.model.messages import PLACEHOLDER, as_message, capitalized, either

SCORING = {
    "winner_takes": Message("the round's winner scores the cards left in all other hands"),
    "lowest_wins": Message("everyone scores the cards left in their own hand"),
    "rounds_won": Message("the round's winner scores 1"),
}
_USUAL_PHRASES = {"draw_when": Message("even if you could play"), "drawn_card": Message("may")}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def sentence(clause: str) -> str:
    return capitalized(clause) + ("" if clause.endswith((".", "!", "?")) else ".")


def spans(numbers: Iterable[int]) -> object:
    """Numbers with their runs joined: "2 to 7", "4, 6 or 8"."""
    return either(_runs(numbers, Message("{first} to {last}")))


def ranges(numbers: Iterable[int]) -> str:
    """The same for a table's cell: "2-4, 6"."""
    return ", ".join(map(str, _runs(numbers, "{first}-{last}")))


def _runs(numbers: Iterable[int], key: str) -> list[object]:
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return [part for run in runs for part in ([Message(key, first=run[0], last=run[-1])] if len(run) > 2 else run)]


def phrase(rules: Ruleset, key: str) -> Message:
    """A phrase of the sheet, as the house rules in force would have it. It is empty if the base game has none."""
    for rule in rules._hooks.sheet_wording:
        phrases = call(rule, "sheet_wording", rules)
        if not isinstance(phrases, Mapping) or not all(isinstance(text, str) for text in phrases.values()):
            raise RuleError(rule.name, f"must return a mapping to text from sheet_wording, not {brief(phrases)}.")
        if key in phrases:
            return as_message(phrases[key])
    return _USUAL_PHRASES.get(key, Message(""))


def with_phrases(words: Catalog, key: str, **phrases: Message) -> str:
    """A sentence with phrases of `sheet_wording` in it, which is looked up whole, phrases and all.

    If the language lacks it, it is made from the translations of its phrases, and if it lacks those, it is English.
    """
    whole = PLACEHOLDER.sub(lambda found: phrases[found[1]].key, key)
    if words.gettext(whole) != whole:
        return words.say(Message(whole, **{name: it for each in phrases.values() for name, it in each.details.items()}))
    message = Message(key, **phrases)
    return words.say(message) if all(words.say(each) != each for each in phrases.values()) else str(message)


def rule_text(rule: Rule, words: Catalog) -> str:
    """What the rule says of itself."""
    try:
        text = rule.describe(words.rules)
    except Exception as error:
        raise RuleError(rule.name, f"failed in describe: {type(error).__name__}: {error}") from error
    if not isinstance(text, str):
        raise RuleError(rule.name, f"must return text from describe, not {brief(text)}.")
    return " ".join(words.say(as_message(text)).split()) or words.say(Message("This house rule is in force."))


def rule_entry(rule: Rule, words: Catalog) -> str:
    """The rule's text, with its options if it has only its docstring, which can't know them."""
    options = arguments_of(rule) if type(rule).describe is Rule.describe else {}
    settings = "; ".join(f"{words.say(option_name(name))}: {value}" for name, value in options.items())
    return rule_text(rule, words) + (f" ({sentence(settings)})" if settings else "")


def option_name(name: str) -> Message:
    return Message(name.replace("_", " "))


def match_end(rules: Ruleset) -> Message:
    scoring, target = rules.scoring_in_force, rules.target
    if own := phrase(rules, "match_end"):
        return own
    if scoring == "rounds_won":
        rounds = Message.counted("{count:,} round", "{count:,} rounds", target)
        return Message("the first to win {rounds} wins the match", rounds=rounds)
    if target == 1:
        return Message("one round is the whole match, unless nobody scores")
    if scoring == "lowest_wins":
        return Message("when someone reaches {target:,} points, the lowest score wins", target=target)
    return Message("the first to {target:,} points wins the match", target=target)
