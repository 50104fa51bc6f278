"""Text, pictures, rule sheets and moments to animate. Values call most of these in `print` and in a notebook."""

from unoengine.display.forms import to_html, to_svg, to_text
from unoengine.display.moment import Moment, moments
from unoengine.display.pictures.cards import card_back_svg
from unoengine.display.sheets.differences import rule_differences
from unoengine.display.sheets.sheet import RuleSheet, rule_sheet

__all__ = [
    "Moment", "RuleSheet", "card_back_svg", "moments", "rule_differences", "rule_sheet", "to_html", "to_svg", "to_text",
]  # fmt: skip
