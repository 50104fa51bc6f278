"""The catalogue rules that the compiled kernel can play, and what each is in the kernel's terms."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from unoengine import Rule, Ruleset
from unoengine.house.draw_to_play import DrawToPlay
from unoengine.house.jump_in import JumpIn
from unoengine.house.must_play import MustPlay
from unoengine.house.play_drawn import PlayDrawn
from unoengine.house.seven_zero import SevenZero, _zero
from unoengine.house.stacking import Stacking

_NO_CARD = 100


class Compiled(NamedTuple):
    """One rule in the kernel.

    Attributes:
        feature: Which of the kernel's features it turns on, and so which counter holds its uses.
        settings: Gives the feature's other fields, from the rule and its ruleset.
        options: The options that those follow, each with the only values they know, or `None` for any. With any other
            option away from its default, the rule is played in Python.
    """

    feature: str
    settings: Callable[[Any, Ruleset], Mapping[str, int]] = lambda rule, rules: {}
    options: Mapping[str, tuple[object, ...] | None] = {}


COMPILED: Mapping[type[Rule], Compiled] = {
    Stacking: Compiled(
        "answers",
        lambda rule, rules: {
            "higher_answers": rule.mixed != "never",
            "lower_answers": rule.mixed == "any",
            "any_color_answers": rule.mixed == "equal_or_higher",
            "wilds_answer": rule.cards != "draw_two",
            "colors_answer": rule.cards != "draw_four",
            "height_limit": rule.limit or 0,
        },
        {
            "mixed": ("never", "upward", "any", "equal_or_higher"),
            "cards": ("all", "draw_two", "draw_four"),
            "limit": None,
        },
    ),
    JumpIn: Compiled("twins", lambda rule, rules: {"twins_cancel": rule.cancels}, {"cancels": None}),
    DrawToPlay: Compiled("long_draws", lambda rule, rules: {"draw_limit": rule.limit or 0}, {"limit": None}),
    MustPlay: Compiled("no_idle_draw"),
    PlayDrawn: Compiled("no_idle_pass"),
    SevenZero: Compiled(
        "moving_hands",
        lambda rule, rules: {
            "swap_number": _NO_CARD if rule.cards == "zero" else 7,
            "pass_number": _NO_CARD if rule.cards == "seven" else _zero(rules),
        },
        {"cards": ("both", "seven", "zero")},
    ),
}
"""By exact class: a subclass may play otherwise."""
