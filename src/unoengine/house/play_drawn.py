import attrs

from unoengine import Action, Message, Pass, Phase, Refusal, Rule, Ruleset, State, playable_cards


@attrs.frozen
class PlayDrawn(Rule):
    """If you can play the card that you drew without bluffing, you must.

    A Wild Draw Four that would lose a challenge may be kept.
    """

    name = "play_drawn"
    only_verbs = ()

    def describe(self, rules: Ruleset) -> str:
        text = super().describe(rules)
        return text if rules.draw_four == "challenge" else text.replace(" without bluffing", "")

    def forbid(self, state: State, action: Action) -> Refusal | None:
        if not isinstance(action, Pass) or state.phase is not Phase.DRAWN:
            return None
        if all(state.is_bluff(action.seat, card) for card in playable_cards(state, action.seat)):
            return None
        name = state.players[action.seat]
        return Refusal("play_drawn", Message("{name} drew a playable card, and must play it.", name=name))

    def sheet_wording(self, rules: Ruleset) -> dict[str, str]:
        return {"drawn_card": "must"}
