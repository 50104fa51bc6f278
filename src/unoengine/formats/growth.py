"""How saved data grows: what format 1 had, so that whatever is newer is written only where it is used.

A field or a catalogue option that isn't listed as format 1's needs nothing but a default. It is left out while it
has that default and may be missing on loading, so a value that uses nothing new is still written as format 1.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import attrs

from unoengine.house import CATALOGUE
from unoengine.house._saved import FORMAT_1
from unoengine.model.arguments import arguments_of
from unoengine.model.rule import Rule
from unoengine.model.ruleset import Ruleset

_SHARED = """rules players status scores round_number dealer round_winner places winners discard_pile color turn
direction phase pending_draw penalty_from penalty_card challenge_color exposed drawn_card turn_kept turn_count memory
events step decision packs retired dry prompts resume ending next skips"""

# By class, the names of its constructor's arguments.
_FIELDS = {
    "Ruleset": "deck hand_size max_players draw_four first_flip uno_penalty auto_pass scoring target house",
    "Deck": "kind jokers packs wild wild_draw_four",
    "CardKind": "name symbol points wild draws skips reverses",
    "State": f"{_SHARED} hands draw_pile seed rules_used shuffles hand_at_play tally",
    "View": f"{_SHARED} seat hand hand_sizes draw_size legal_actions shown_hands",
    "Prompt": "seat question options kind rule",
    "Memo": "rule key value shown_to until",
    **dict.fromkeys(("Draw", "Pass", "Accept", "Challenge", "CallUno", "NextRound", "Leave"), "seat"),
    **dict.fromkeys(("Passed", "Skipped", "Exposed", "Escaped", "CalledUno"), "seat"),
    **dict.fromkeys(("Catch", "Caught"), "seat target"),
    "Play": "seat card color uno",
    "Choose": "seat option",
    "Do": "seat name",
    "Join": "name",
    "EndMatch": "",
    "RoundStarted": "round_number dealer seats deck_size",
    "Dealt": "seat count cards",
    "Flipped": "card returned",
    "TurnChanged": "seat phase pending_draw",
    "Played": "seat card color uno out_of_turn",
    "Drew": "seat count cards reason",
    "Reversed": "direction",
    "Reshuffled": "count",
    "ColorChanged": "color",
    "Chose": "seat option kind",
    "Challenged": "seat target guilty",
    "HandShown": "seat to cards",
    "HandReplaced": "seat count cards source",
    "Gave": "seat count cards to",
    "Discarded": "seat cards",
    "Announced": "rule text seat data to",
    "WentOut": "seat place",
    "Retired": "seat count until",
    "RoundEnded": "winner points scores places hands",
    "MatchEnded": "winners scores",
    "Joined": "seat name score",
    "Left": "seat count",
}
_MOST_SEATS = 10


def is_new_type(cls: type) -> bool:
    if issubclass(cls, Rule):
        return CATALOGUE.get(cls.name) is cls and cls.name not in FORMAT_1
    return cls.__name__ not in _FIELDS


def _new_fields(cls: type) -> tuple[attrs.Attribute[Any], ...]:
    """The fields that a class of format 1 has gained since. A plug-in has only those that it inherits."""
    base = cls
    if issubclass(cls, Rule):
        base = next((parent for parent in cls.__mro__ if parent in CATALOGUE.values()), Rule)
    if base is Rule or is_new_type(base):
        return ()
    old = FORMAT_1[base.name] if issubclass(base, Rule) else _FIELDS[base.__name__].split()
    new = [field for field in attrs.fields(base) if field.init and field.alias not in old]
    # Fields are equal whether or not they are inherited, but not once a subclass declares its own.
    return tuple(field for field in new if field in attrs.fields(cls))


new_fields: Callable[[type], tuple[attrs.Attribute[Any], ...]] = functools.lru_cache(maxsize=256)(_new_fields)


def unused_fields(value: Any) -> list[attrs.Attribute[Any]]:
    """The new fields that have their defaults, and so aren't written."""
    return [field for field in new_fields(type(value)) if getattr(value, field.name) == field.default]


def namesakes_in(rules: Ruleset) -> list[str]:
    """The names of the plug-ins that are called as a catalogue rule is."""
    return [rule.name for rule in rules.house if CATALOGUE.get(rule.name, type(rule)) is not type(rule)]


def saved_arguments(value: Any) -> dict[str, Any]:
    unused = {field.alias for field in unused_fields(value)}
    return {name: argument for name, argument in arguments_of(value).items() if name not in unused}


def is_new(value: Any) -> bool:
    """Whether format 1 couldn't hold the value's own fields. Those nested in it are asked in their turn."""
    cls = type(value)
    if is_new_type(cls) or len(unused_fields(value)) < len(new_fields(cls)):
        return True
    if isinstance(value, Rule) and CATALOGUE.get(value.name) is cls:
        return any(words and getattr(value, name) not in words for name, words in FORMAT_1[value.name].items())
    return isinstance(value, Ruleset) and (value.max_players > _MOST_SEATS or len(value.deck.sides) > 1)
