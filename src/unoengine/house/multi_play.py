import attrs

from unoengine import Action, Play, Refusal, Rule, State, Table


@attrs.frozen
class MultiPlay(Rule):
    """After a number card you may add more of that number, one at a time, in the same turn."""

    name = "multi_play"

    def after_play(self, table: Table, play: Play) -> None:
        number = play.card.number
        running = number is not None and any(card.number == number for card in table.state.hands[play.seat])
        table.remember("running", running or None, shown_to="all")
        if running:
            table.keep_turn()

    def forbid(self, state: State, action: Action) -> Refusal | None:
        if not (state.turn_kept and isinstance(action, Play) and action.seat == state.turn):
            return None
        if action.card.number == state.top.number or not self.recall(state, "running"):
            return None
        message = f"{state.players[action.seat]} may only add another {state.top.number}, or pass."
        return Refusal("same_number_only", message, {"number": state.top.number})
