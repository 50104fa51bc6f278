"""What the kernel can play. Whatever it doesn't know by name is left to Python, so a new option can't be misplayed."""

from __future__ import annotations

import importlib.util
from collections.abc import Mapping
from typing import Any

import attrs

from unoengine import Ruleset
from unoengine.house._compiled import COMPILED

INSTALL = 'the extra unoengine[fast]: run pip install ".[fast]" in a clone of unoengine'

# The fields of a kind that reach the kernel as they are.
EFFECTS = ("draws", "until_color", "skips", "reverses", "again", "challengeable")

_Known = Mapping[str, tuple[object, ...] | None]

_RULESET: _Known = {
    **dict.fromkeys(("deck", "hand_size", "max_players", "uno_penalty", "auto_pass", "target", "house")),
    "draw_four": ("restricted", "challenge", "free", "plain_wild"),
    "first_flip": ("official", "apply_all", "numbers_only", "mattel_2001"),
    "scoring": ("winner_takes", "lowest_wins", "rounds_won"),
}
_KIND: _Known = dict.fromkeys(("name", "symbol", "text", "points", "wild", "names_color", *EFFECTS))


def is_installed() -> bool:
    return importlib.util.find_spec("numba") is not None


def obstacle(rules: Ruleset, players: int) -> str | None:
    """Why the kernel can't play that table, or `None` if it can."""
    if type(rules) is not Ruleset:
        return f"it doesn't know {type(rules).__name__}, a subclass of Ruleset"
    for rule in rules.house:
        if type(rule) not in COMPILED:
            return f"it doesn't support the house rule {rule.name} ({type(rule).__name__})"
        if setting := _unknown_setting(rule, COMPILED[type(rule)].options):
            return f"it doesn't support {rule.name} with {setting}"
    if setting := _unknown_setting(rules, _RULESET):
        return f"it doesn't support {setting}"
    if len(rules.deck.sides) > 1:
        return "it doesn't support two-faced decks"
    for kind in dict.fromkeys(card.kind for card in rules.cards(players)):
        if setting := _unknown_setting(kind, _KIND):
            return f"it doesn't support cards with {setting}, such as {kind.label}"
    return None


def _unknown_setting(value: Any, known: _Known) -> str | None:
    for field in attrs.fields(type(value)):
        given = getattr(value, field.name)
        choices = known.get(field.alias, (field.default,))
        if field.init and choices is not None and given not in choices:
            return f"{field.alias}={given!r}"
    return None
