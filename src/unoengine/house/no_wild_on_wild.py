import attrs

from unoengine import Action, Play, Refusal, Rule, State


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
        message = f"{state.players[action.seat]} can't play a wild on a wild."
        return Refusal("no_wild_on_wild", message, {"card": str(action.card)})
