import attrs

from unoengine import Hint, Play, Prompt, Rule, Ruleset, Table, View


@attrs.frozen
class SevenZero(Rule):
    """A 7 swaps hands with a player of your choice. A 0 passes every hand on in the direction of play.

    On the regular deck the 10s stand in for the 0s. With one other seat in play, a 7 swaps without asking. Neither
    card does anything as a last card or as the first flip, and a play that moves hands needs no UNO call.
    """

    name = "seven_zero"
    title = "Seven-zero"
    only_verbs = ("move_hands", "excuse", "ask_seat")
    own_actions = ()

    def describe(self, rules: Ruleset) -> str:
        return super().describe(rules).replace("A 0", f"A {_zero(rules)}")

    def after_play(self, table: Table, play: Play) -> None:
        state = table.state
        if not state.hands[play.seat]:
            return
        if play.card.number == _zero(state.rules):
            table.move_hands({seat: state.next_seat(seat) for seat in state.in_play})
        elif play.card.number == 7:
            table.excuse()
            table.ask_seat(play.seat, "Swap hands with whom?")

    def answer(self, table: Table, prompt: Prompt, choice: int) -> None:
        table.move_hands({prompt.seat: choice, choice: prompt.seat})

    def bot_hint(self, view: View, play: Play) -> Hint | None:
        kept, sizes = len(view.hand) - 1, {seat: view.hand_sizes[seat] for seat in view.in_play if seat != play.seat}
        if kept and play.card.number == 7:
            return Hint(sheds=kept - min(sizes.values()))
        if kept and play.card.number == _zero(view.rules):
            return Hint(sheds=kept - next(size for seat, size in sizes.items() if view.next_seat(seat) == play.seat))
        return None


def _zero(rules: Ruleset) -> int:
    return 10 if rules.deck.kind == "regular" else 0
