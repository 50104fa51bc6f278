from typing import Literal

import attrs

from unoengine import Card, Hint, Message, Play, Prompt, Rule, Ruleset, Table, View, option
from unoengine.house._wording import sentences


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

    cards: Literal["both", "seven", "zero"] = option(
        "both", "The cards that move hands.", choices=("both", "seven", "zero")
    )

    def describe(self, rules: Ruleset) -> str:
        numbers = {card.number for card in rules.faces if self._swaps(card) or self._passes(card, rules)}
        zero = _zero(rules)
        said = {
            7: Message("A 7 swaps hands with a player of your choice."),
            zero: Message("A {number} passes every hand on in the direction of play.", number=zero),
        }
        moves = sentences(*(said[number] for number in said if number in numbers))
        return moves or Message("No card here moves hands.")

    def _swaps(self, card: Card) -> bool:
        return card.number == 7 and self.cards != "zero"

    def _passes(self, card: Card, rules: Ruleset) -> bool:
        return card.number == _zero(rules) and self.cards != "seven"

    def after_play(self, table: Table, play: Play) -> None:
        state = table.state
        if not state.hands[play.seat]:
            return
        if self._passes(play.card, state.rules):
            table.move_hands({seat: state.next_seat(seat) for seat in state.in_play})
        elif self._swaps(play.card):
            table.excuse()
            table.ask_seat(play.seat, "Swap hands with whom?")

    def answer(self, table: Table, prompt: Prompt, choice: int) -> None:
        table.move_hands({prompt.seat: choice, choice: prompt.seat})

    def bot_hint(self, view: View, play: Play) -> Hint | None:
        kept, swaps = len(view.hand) - 1, self._swaps(play.card)
        if not kept or not (swaps or self._passes(play.card, view.rules)):
            return None
        others = [seat for seat in view.in_play if seat != play.seat and (swaps or view.next_seat(seat) == play.seat)]
        return Hint(sheds=kept - min(view.hand_sizes[seat] for seat in others))


def _zero(rules: Ruleset) -> int:
    return 10 if rules.deck.has_suits else 0
