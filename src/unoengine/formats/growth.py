"""How saved data grows: what each released format added, so that a value is written in the oldest that holds it.

Whatever isn't listed here belongs to the newest format. A new field or catalogue option needs nothing but a default:
it is left out while it has that default, and may be missing on loading. When a format is released, list it here and in
`house/_saved.py`.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import attrs

from unoengine import Deck, LoadError, Rule, Ruleset
from unoengine.house import CATALOGUE
from unoengine.house._saved import RELEASED_RULES
from unoengine.model.arguments import arguments_of
from unoengine.model.cards import JOKER_NAMES, SUITED_FACES
from unoengine.model.errors import brief
from unoengine.model.phases import ROUND_OVER
from unoengine.model.ruleset import USUAL_SEATS
from unoengine.model.rulings import FORMAT
from unoengine.model.state import Shared

_SHARED = """rules players status scores round_number dealer round_winner places winners discard_pile color turn
direction phase pending_draw penalty_from penalty_card challenge_color exposed drawn_card turn_kept turn_count memory
events step decision packs retired found_no_card prompts resume ending next skips"""

# By class, the names of the constructor's arguments that each format added.
_FORMAT_1 = {
    "Ruleset": "deck hand_size max_players draw_four first_flip uno_penalty auto_pass scoring target house",
    "Deck": "kind jokers packs wild wild_draw_four",
    "CardKind": "name symbol points wild draws skips reverses",
    "State": f"{_SHARED} hands draw_pile seed rules_used shuffles hand_at_play points_at_first_out",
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
_FORMAT_2 = {
    "Deck": "counts points kinds plays_as",
    "CardKind": "challengeable until_color again names_color flips text",
    "State": "side barred open backs rulings",
    "View": "side barred open backs draw_back",
    "Backs": "hands draw_pile discard_pile",
    "Prompt": "before_end",
    "Room": "record rules members departed forget history asked",
    "Member": "user name bot seat",
    "Rejoin": "seat",
    "Rename": "seat name",
    "Drew": "face_up",
    "TurnedOver": "side discard_pile hands",
    "Retired": "discards",
    "Rejoined": "seat score",
    "Renamed": "seat name before",
}
_RELEASED = {1: _FORMAT_1 | RELEASED_RULES[1], 2: _FORMAT_2 | RELEASED_RULES[2]}


def check_format(version: object) -> int:
    if type(version) is not int or version < 1:
        raise LoadError(f"The format must be a number such as 1, not {brief(version)}.")
    if version > FORMAT:
        raise LoadError(f"The data is in format {brief(version)}, newer than format {FORMAT}: upgrade unoengine.")
    return version


@functools.lru_cache(maxsize=1024)
def first_format(name: str, part: str = "") -> int:
    """The first format to have a class or catalogue rule, or that `part` of it: a field, or `option=choice`."""
    for number, added in _RELEASED.items():
        if name in added and (not part or part in added[name].split()):
            return number
    return FORMAT


def _saved_class(cls: type) -> tuple[type, str]:
    """The class whose fields the formats know, and its name in them. For a plug-in, it is a rule that it extends."""
    if not issubclass(cls, Rule):
        return cls, cls.__name__
    names = {rule: name for name, rule in CATALOGUE.items()}
    return next(((parent, names[parent]) for parent in cls.__mro__ if parent in names), (Rule, ""))


def _new_fields(cls: type) -> tuple[attrs.Attribute[Any], ...]:
    """The fields that a class has gained since its first format. A plug-in has only those that it inherits."""
    base, name = _saved_class(cls)
    new = [f for f in attrs.fields(base) if f.init and first_format(name, f.alias) > first_format(name)]
    # A field that a plug-in declares again is its own, and is always saved.
    return tuple(field for field in new if field in attrs.fields(cls))


new_fields: Callable[[type], tuple[attrs.Attribute[Any], ...]] = functools.lru_cache(maxsize=256)(_new_fields)


def unused_fields(value: Any) -> list[attrs.Attribute[Any]]:
    """The new fields that have their defaults, and so aren't written."""
    keyed = ((field, getattr(field, "eq_key", None) or (lambda it: it)) for field in new_fields(type(value)))
    return [field for field, key in keyed if key(getattr(value, field.name)) == key(field.default)]


def namesakes_in(rules: Ruleset) -> list[str]:
    """The names of the plug-ins that are called as a catalogue rule is."""
    return [rule.name for rule in rules.house if CATALOGUE.get(rule.name, type(rule)) is not type(rule)]


def saved_arguments(value: Any) -> dict[str, Any]:
    unused = {field.alias for field in unused_fields(value)}
    return {name: argument for name, argument in arguments_of(value).items() if name not in unused}


def format_of(value: Any) -> int:
    """The oldest format that holds the value's own fields. Those nested in it are asked in their turn."""
    base, name = _saved_class(type(value))
    unused = unused_fields(value)
    parts = [str(field.alias) for field in new_fields(type(value)) if field not in unused]
    if base is type(value) and name:
        choosing = [field for field in attrs.fields(base) if field.metadata.get("choices") and field not in unused]
        parts += ["", *(f"{field.alias}={getattr(value, field.name)}" for field in choosing)]
    return max([_format_of_contents(value), *(first_format(name, part) for part in parts)])


def _format_of_contents(value: object) -> int:
    """The format that first allowed what an older field holds."""
    if isinstance(value, Deck):
        roles = {*(value.plays_as or ())}
        if SUITED_FACES.keys() & {*value.counts, *value.points, *roles} or JOKER_NAMES.keys() & roles:
            return 3
        return 2 if len(value.sides) > 1 else 1
    if isinstance(value, Shared) and value.phase is ROUND_OVER:
        return 3 if max(value.scores[seat] for seat in value.in_match) >= value.rules.target else 1
    return 2 if isinstance(value, Ruleset) and value.max_players > USUAL_SEATS else 1
