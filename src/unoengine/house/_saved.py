"""What each released format added to the catalogue. Anything that isn't here belongs to the newest format."""

import attrs

from unoengine import Rule

RELEASED_RULES = {
    1: {
        **dict.fromkeys(("deflect", "elimination", "false_catch", "multi_play", "must_play", "partners"), ""),
        **dict.fromkeys(("play_drawn", "play_for_places", "seven_zero", "shuffle_hands", "swap_hands"), ""),
        "draw_to_play": "limit",
        "hand_limit": "limit",
        "jump_in": "cancels",
        "no_finish_on": "cards cards=wild cards=action",
        "stacking": "mixed mixed=never mixed=upward mixed=any",
    },
    2: {
        **dict.fromkeys(("color_roulette", "deal_in", "discard_all", "no_wild_on_wild", "rebound"), ""),
        "deflect": "cards cards=skip cards=reverse against against=draw_two against=draw_four any_color",
        "knock_out": "limit bonus",
        "no_finish_on": "cards=draw",
        "open_hands": "at_most",
        "seven_zero": "cards cards=seven cards=zero",
        "stacking": "mixed=equal_or_higher cards cards=draw_two cards=draw_four limit",
    },
}
"""By format and rule, the options that the format added, and their choices as `option=choice`."""


def brief_repr(rule: Rule) -> str:
    """A `repr` that, like a save, has the newer options only where they are used. Reports quote it."""
    options = {field.name: (getattr(rule, field.name), field.default) for field in attrs.fields(type(rule))}
    always = RELEASED_RULES[1][rule.name].split() if rule.name in RELEASED_RULES[1] else options
    shown = [f"{name}={value!r}" for name, (value, usual) in options.items() if name in always or value != usual]
    return f"{type(rule).__name__}({', '.join(shown)})"
