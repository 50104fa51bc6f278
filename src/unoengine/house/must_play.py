import attrs

from unoengine import Action, Draw, Message, Refusal, Rule, Ruleset, State, playable_cards


@attrs.frozen
class MustPlay(Rule):
    """You may not draw while you hold a card that you can play without bluffing.

    A card that another rule bans doesn't count, and a penalty can always be accepted.
    """

    name = "must_play"
    only_verbs = ()

    def describe(self, rules: Ruleset) -> str:
        text = super().describe(rules)
        return text if rules.draw_four == "challenge" else text.replace(" without bluffing", "")

    def forbid(self, state: State, action: Action) -> Refusal | None:
        if not isinstance(action, Draw):
            return None
        if all(state.is_bluff(action.seat, card) for card in playable_cards(state, action.seat)):
            return None
        name = state.players[action.seat]
        return Refusal("must_play", Message("{name} holds a playable card, and must play, not draw.", name=name))

    def sheet_wording(self, rules: Ruleset) -> dict[str, str]:
        return {"draw_when": "only if you can't play"}
