import attrs

from unoengine import Action, Message, Pass, Phase, Refusal, Ruleset, State
from unoengine.house.must_play import ForcedPlay


@attrs.frozen
class PlayDrawn(ForcedPlay):
    """If you can play the card that you drew without bluffing, you must.

    A Wild Draw Four that would lose a challenge may be kept.
    """

    name = "play_drawn"
    only_verbs = ()

    def forbid(self, state: State, action: Action) -> Refusal | None:
        if not (isinstance(action, Pass) and state.phase is Phase.DRAWN and self._could_play(state, action.seat)):
            return None
        message = Message("{name} drew a playable card, and must play it.", name=state.players[action.seat])
        return Refusal("play_drawn", message)

    def sheet_wording(self, rules: Ruleset) -> dict[str, str]:
        return {"drawn_card": Message("must")}
