import attrs

from unoengine import Rule, Ruleset, State, option
from unoengine.house._wording import card_count, filled


@attrs.frozen
class OpenHands(Rule):
    """A hand that is down to the limit lies open on the table.

    It is in every view's `shown_hands`, and is hidden again if it grows. A large limit suits teaching a child.
    """

    name = "open_hands"
    only_verbs = ()

    at_most: int = option(2, "The most cards of a hand that lies open.", between=(1, 1_000))

    def describe(self, rules: Ruleset) -> str:
        return filled(super().describe(rules), limit=card_count(self.at_most))

    def lies_open(self, state: State, seat: int) -> bool:
        return len(state.hands[seat]) <= self.at_most
