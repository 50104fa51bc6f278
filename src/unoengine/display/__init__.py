"""Text, pictures and rule sheets. Values call these themselves, in `print` and in a notebook."""

from unoengine.display.cards import card_back_svg
from unoengine.display.differences import rule_differences
from unoengine.display.forms import to_html, to_svg, to_text
from unoengine.display.rule_sheets import RuleSheet, rule_sheet

__all__ = ["RuleSheet", "card_back_svg", "rule_differences", "rule_sheet", "to_html", "to_svg", "to_text"]
