import attrs

from unoengine import Card, Rule, Ruleset, State, option


@attrs.frozen
class DrawToPlay(Rule):
    """When you draw, keep drawing until you get a card that you can play.

    One `Draw` takes all the cards, and stops early if the piles run out. The seat then plays the last card or
    passes.
    """

    name = "draw_to_play"
    only_verbs = ()

    limit: int | None = option(None, "The most cards that one draw takes.", between=(1, 1_000))

    def describe(self, rules: Ruleset) -> str:
        return super().describe(rules) + (f" Stop at {self.limit}." if self.limit else "")

    def keep_drawing(self, state: State, drawn: tuple[Card, ...]) -> bool:
        return self.limit is None or len(drawn) < self.limit

    def sheet_wording(self, rules: Ruleset) -> dict[str, str]:
        return {"draw_until": "until a card fits" + (f" ({self.limit} at most)" if self.limit else "")}
