from collections.abc import Iterable
from typing import Literal

import attrs

from unoengine import Card, Phase, Rule, Ruleset, State, option


@attrs.frozen
class Stacking(Rule):
    """Answer a Draw Two with any Draw Two, or a Wild Draw Four with another, and the sum moves on.

    A seat adds one card, and never has to. The ruleset's `draw_four` applies to a stacked Wild Draw Four as to any
    other: only the latest can be challenged, and the loser draws the whole sum.
    """

    name = "stacking"
    only_verbs = ()
    on_turn_only = True

    mixed: Literal["never", "upward", "any"] = option(
        "never",
        "`upward` lets a Wild Draw Four answer a Draw Two; `any` also the reverse, in the named color.",
        choices=("never", "upward", "any"),
    )

    def describe(self, rules: Ruleset) -> str:
        if rules.draw_four == "plain_wild":
            return "Answer a Draw Two with any Draw Two, and the sum moves on."
        extra = {
            "never": "",
            "upward": " A Wild Draw Four also goes on a Draw Two.",
            "any": " A Wild Draw Four also goes on a Draw Two, and a Draw Two of the named color on that.",
        }
        return super().describe(rules) + extra[self.mixed]

    def holds_penalty(self, state: State) -> bool:
        return state.penalty_card is not None

    def offer(self, state: State, seat: int) -> Iterable[Card]:
        if state.penalty_card is None or state.phase is not Phase.PENALTY:
            return ()
        return self._answers(state, state.penalty_card)

    def _answers(self, state: State, pending: Card) -> list[Card]:
        return [card for card in state.hands[state.turn] if card.kind.draws and self._goes_on(card, pending, state)]

    def _goes_on(self, card: Card, pending: Card, state: State) -> bool:
        if card.kind is pending.kind:
            return True
        if self.mixed == "never" or (self.mixed == "upward" and card.kind.draws < pending.kind.draws):
            return False
        return card.is_wild or card.color is state.color
