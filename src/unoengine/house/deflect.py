from typing import Literal

import attrs

from unoengine import Card, CardKind, Phase, Play, Rule, Ruleset, State, Table, option
from unoengine.house._wording import for_deck

# The kinds that can deflect, each with the value of the option `cards` under which it doesn't.
_DEFLECTORS = {CardKind.SKIP: "reverse", CardKind.REVERSE: "skip"}


@attrs.frozen
class Deflect(Rule):
    """Answer a penalty with a Skip of the color in force to pass it on, or with such a Reverse to send it back.

    The card has no other effect, though a Reverse does turn the direction of play. A deflected Wild Draw Four can't
    be challenged.
    """

    name = "deflect"
    only_verbs = ("reverse",)
    on_turn_only = True

    cards: Literal["both", "skip", "reverse"] = option(
        "both", "The cards that deflect.", choices=("both", "skip", "reverse")
    )
    against: Literal["all", "draw_two", "draw_four"] = option(
        "all",
        "The penalties that can be deflected: of any card, a colored one or a wild.",
        choices=("all", "draw_two", "draw_four"),
    )
    any_color: bool = option(False, "Whether a card of any color will do.")

    def describe(self, rules: Ruleset) -> str:
        target = {"all": "a penalty", "draw_two": "a colored card's penalty", "draw_four": "a wild's penalty"}
        color = "any color" if self.any_color else "the color in force"
        ways = {
            "both": f"a Skip of {color} to pass it on, or with such a Reverse to send it back",
            "skip": f"a Skip of {color} to pass it on",
            "reverse": f"a Reverse of {color} to send it back",
        }
        return for_deck(f"Answer {target[self.against]} with {ways.get(self.cards, ways['both'])}.", rules)

    def holds_penalty(self, state: State) -> bool:
        card = state.penalty_card
        return self.against == "all" or (card is not None and card.is_wild == (self.against == "draw_four"))

    def offer(self, state: State, seat: int) -> list[Card]:
        if state.phase is not Phase.PENALTY:
            return []
        hand = state.hands[seat]
        return [card for card in hand if self._deflects(state, card) and (self.any_color or card.color is state.color)]

    def effect(self, table: Table, play: Play) -> bool:
        if not table.before.pending_draw or not self._deflects(table.before, play.card):
            return False
        if play.card.kind is CardKind.REVERSE:
            table.reverse()
        return True

    def _deflects(self, state: State, card: Card) -> bool:
        return card.kind in _DEFLECTORS and self.cards != _DEFLECTORS[card.kind] and Deflect.holds_penalty(self, state)
