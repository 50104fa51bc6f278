from typing import Literal

import attrs

from unoengine import Action, Card, Hint, Message, Play, Refusal, Rule, Ruleset, State, View, option

_REFUSALS = {
    "wild": Message("{name} can't go out on {card}: the last card can't be a wild."),
    "action": Message("{name} can't go out on {card}: the last card must be a number."),
    "draw": Message("{name} can't go out on {card}: the last card can't make a player draw."),
}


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
        message = Message(_REFUSALS[self.cards], name=state.players[action.seat], card=action.card)
        return Refusal("no_finish_on", message, {"card": str(action.card)})

    def bot_hint(self, view: View, play: Play) -> Hint:
        return Hint(early=self._bars(play.card) and (play.card.is_wild or self.cards == "draw"))

    def _bars(self, card: Card) -> bool:
        return {"wild": card.is_wild, "action": card.number is None, "draw": card.kind.draws > 0}[self.cards]
