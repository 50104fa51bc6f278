import attrs

from unoengine import Rule, Ruleset, State, option


@attrs.frozen
class OpenHands(Rule):
    """A hand that is down to the limit lies open on the table.

    It is in every view's `shown_hands`, and is hidden again if it grows. A large limit suits teaching a child.
    """

    name = "open_hands"
    only_verbs = ()

    at_most: int = option(2, "The most cards of a hand that lies open.", between=(1, 1_000))

    def describe(self, rules: Ruleset) -> str:
        return super().describe(rules).replace("the limit", f"{self.at_most:,} card{'s' * (self.at_most > 1)}")

    def lies_open(self, state: State, seat: int) -> bool:
        return len(state.hands[seat]) <= self.at_most
