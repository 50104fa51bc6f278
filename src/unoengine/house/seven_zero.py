import attrs

from unoengine import Play, Prompt, Rule, Ruleset, Table


@attrs.frozen
class SevenZero(Rule):
    """A 7 swaps hands with a player of your choice. A 0 passes every hand on in the direction of play.

    On the regular deck the 10s stand in for the 0s. With one other seat in play, a 7 swaps without asking. Neither
    card does anything as a last card or as the first flip, and a play that moves hands needs no UNO call.
    """

    name = "seven_zero"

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


def _zero(rules: Ruleset) -> int:
    return 10 if rules.deck.kind == "regular" else 0
