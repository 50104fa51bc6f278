import attrs

from unoengine import Action, Message, Play, Refusal, Rule, State


@attrs.frozen
class NoWildOnWild(Rule):
    """A wild may not go on a wild.

    It holds for the answer to a penalty too.
    """

    name = "no_wild_on_wild"
    only_verbs = ()

    def forbid(self, state: State, action: Action) -> Refusal | None:
        if not (isinstance(action, Play) and action.card.is_wild and state.top.is_wild):
            return None
        message = Message("{name} can't play a wild on a wild.", name=state.players[action.seat])
        return Refusal("no_wild_on_wild", message, {"card": str(action.card)})
