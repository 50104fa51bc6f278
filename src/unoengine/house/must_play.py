import attrs

from unoengine import Action, Draw, Message, Refusal, Rule, Ruleset, State, playable_cards


@attrs.frozen
class ForcedPlay(Rule):
    """You must play if you can do so without bluffing."""

    def describe(self, rules: Ruleset) -> str:
        text = super().describe(rules)
        return text if rules.draw_four == "challenge" else text.replace(" without bluffing", "")

    def _could_play(self, state: State, seat: int) -> bool:
        return not all(state.is_bluff(seat, card) for card in playable_cards(state, seat))


@attrs.frozen
class MustPlay(ForcedPlay):
    """You may not draw while you hold a card that you can play without bluffing.

    A card that another rule bans doesn't count, and a penalty can always be accepted.
    """

    name = "must_play"
    only_verbs = ()

    def forbid(self, state: State, action: Action) -> Refusal | None:
        if not isinstance(action, Draw) or not self._could_play(state, action.seat):
            return None
        message = Message("{name} holds a playable card, and must play, not draw.", name=state.players[action.seat])
        return Refusal("must_play", message)

    def sheet_wording(self, rules: Ruleset) -> dict[str, str]:
        return {"draw_when": Message("only if you can't play")}
