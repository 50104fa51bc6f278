from typing import Literal

import attrs

from unoengine import Action, Hint, Play, Refusal, Rule, Ruleset, State, View, option


@attrs.frozen
class NoFinishOn(Rule):
    """Your last card may not be a wild: draw instead.

    A seat that draws then holds two cards, so it may play the drawn one whatever it is.
    """

    name = "no_finish_on"
    title = "Last card"
    only_verbs = ()

    cards: Literal["wild", "action"] = option(
        "wild", "`action` bars every card that isn't a number.", choices=("wild", "action")
    )

    def describe(self, rules: Ruleset) -> str:
        return super().describe(rules) if self.cards == "wild" else "Your last card must be a number: if not, draw."

    def forbid(self, state: State, action: Action) -> Refusal | None:
        if not isinstance(action, Play) or len(state.hands[action.seat]) > 1:
            return None
        card = action.card
        if card.is_wild or (self.cards == "action" and card.number is None):
            allowed = "can't be a wild" if self.cards == "wild" else "must be a number"
            message = f"{state.players[action.seat]} can't go out on {card.label}: the last card {allowed}."
            return Refusal("no_finish_on", message, {"card": str(card)})
        return None

    def bot_hint(self, view: View, play: Play) -> Hint:
        return Hint(early=play.card.is_wild)
