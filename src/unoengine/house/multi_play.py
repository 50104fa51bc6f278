import attrs

from unoengine import Action, Message, Play, Refusal, Rule, State, Table

ADDING = "adding"  # The memory key for whether the seat on turn may add more of its number.


@attrs.frozen
class MultiPlay(Rule):
    """After a number card you may add more of that number, one at a time, in the same turn.

    The seat stays on turn, with `state.turn_kept` true, until it passes or has no such card left. It counts as one
    turn.
    """

    name = "multi_play"
    title = "Multi-play"
    only_verbs = ("remember", "keep_turn")

    def after_play(self, table: Table, play: Play) -> None:
        number = play.card.number
        adding = number is not None and any(card.number == number for card in table.state.hands[play.seat])
        # Remembered so that `forbid` leaves alone a turn that another rule keeps; in private, as it reveals the hand.
        table.remember(ADDING, adding, shown_to=play.seat)
        if adding:
            table.keep_turn()

    def forbid(self, state: State, action: Action) -> Refusal | None:
        if not (state.turn_kept and isinstance(action, Play) and action.seat == state.turn):
            return None
        if action.card.number == state.top.number or not self.recall(state, ADDING):
            return None
        name, top = state.players[action.seat], state.top
        number = Message(top.label.split()[0]) if top.is_regular else top.number  # An Ace counts as 1.
        message = Message("{name} may only add another {number}, or pass.", name=name, number=number)
        return Refusal("same_number_only", message, {"number": top.number})

    def resample(self, table: Table) -> None:
        state = table.state
        if state.turn_kept and state.top.number is not None and self.recall(state, ADDING) is None:
            table.remember(ADDING, True)
