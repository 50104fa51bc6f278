from typing import Literal

import attrs

from unoengine import Action, Card, Hint, Play, Refusal, Rule, Ruleset, State, View, option


@attrs.frozen
class NoFinishOn(Rule):
    """Your last card may not be a wild: draw instead.

    A seat that draws then holds two cards, so it may play the drawn one whatever it is.
    """

    name = "no_finish_on"
    title = "Last card"
    only_verbs = ()

    cards: Literal["wild", "action", "draw"] = option(
        "wild",
        "`action` bars every card that isn't a number, and `draw` every card that makes a player draw.",
        choices=("wild", "action", "draw"),
    )

    def describe(self, rules: Ruleset) -> str:
        others = {
            "action": "Your last card must be a number: if not, draw.",
            "draw": "Your last card may not be one that makes a player draw: draw instead.",
        }
        return others.get(self.cards) or super().describe(rules)

    def forbid(self, state: State, action: Action) -> Refusal | None:
        if not isinstance(action, Play) or not self._bars(action.card) or state.left_after(action.seat, action.card):
            return None
        allowed = {"wild": "can't be a wild", "action": "must be a number", "draw": "can't make a player draw"}
        name, card = state.players[action.seat], action.card
        message = f"{name} can't go out on {card.label}: the last card {allowed[self.cards]}."
        return Refusal("no_finish_on", message, {"card": str(card)})

    def bot_hint(self, view: View, play: Play) -> Hint:
        return Hint(early=self._bars(play.card) and (play.card.is_wild or self.cards == "draw"))

    def _bars(self, card: Card) -> bool:
        return {"wild": card.is_wild, "action": card.number is None, "draw": card.kind.draws > 0}[self.cards]
