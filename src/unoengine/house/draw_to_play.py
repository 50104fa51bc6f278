import attrs

from unoengine import Card, Message, Rule, Ruleset, State, option
from unoengine.house._wording import sentences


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
        return sentences(super().describe(rules), Message("Stop at {limit}.", limit=self.limit) if self.limit else "")

    def keep_drawing(self, state: State, drawn: tuple[Card, ...]) -> bool:
        return self.limit is None or len(drawn) < self.limit

    def sheet_wording(self, rules: Ruleset) -> dict[str, str]:
        limited = Message("until a card fits ({limit} at most)", limit=self.limit)
        return {"draw_until": limited if self.limit else Message("until a card fits")}
