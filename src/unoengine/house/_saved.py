"""What the catalogue had in format 1. Anything that isn't here is newer, and is saved only where it is used."""

import attrs

from unoengine import Rule

FORMAT_1: dict[str, dict[str, tuple[str, ...] | None]] = {
    "deflect": {},
    "draw_to_play": {"limit": None},
    "elimination": {},
    "false_catch": {},
    "hand_limit": {"limit": None},
    "jump_in": {"cancels": None},
    "multi_play": {},
    "must_play": {},
    "no_finish_on": {"cards": ("wild", "action")},
    "partners": {},
    "play_drawn": {},
    "play_for_places": {},
    "seven_zero": {},
    "shuffle_hands": {},
    "stacking": {"mixed": ("never", "upward", "any")},
    "swap_hands": {},
}
"""Each rule's options, with their choices where they have a list of them."""


def brief_repr(rule: Rule) -> str:
    """A `repr` that, like a save, has the newer options only where they are used. Reports quote it."""
    options = {field.name: (getattr(rule, field.name), field.default) for field in attrs.fields(type(rule))}
    always = FORMAT_1.get(rule.name, options)
    shown = [f"{name}={value!r}" for name, (value, usual) in options.items() if name in always or value != usual]
    return f"{type(rule).__name__}({', '.join(shown)})"
