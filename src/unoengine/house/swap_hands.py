import attrs

from unoengine import Card, CardKind, Hint, Play, Prompt, Rule, Ruleset, Table, View
from unoengine.house._wording import for_deck

WILD_SWAP_HANDS = Card(CardKind("wild_swap_hands", symbol="SWAP", points=40, wild=True))


@attrs.frozen
class SwapHands(Rule):
    """The deck has one Wild Swap Hands, worth 40: name a color, then swap hands with a player of your choice.

    It is written `WSWAP`. As a last card or as the first flip it is a plain Wild. Playing it needs no UNO call.
    """

    name = "swap_hands"
    only_verbs = ("move_hands", "excuse", "ask_seat")
    own_actions = ()

    def describe(self, rules: Ruleset) -> str:
        return for_deck(super().describe(rules), rules)

    def deck(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return (*cards, WILD_SWAP_HANDS)

    def after_play(self, table: Table, play: Play) -> None:
        if play.card == WILD_SWAP_HANDS and table.state.hands[play.seat]:
            table.excuse()
            table.ask_seat(play.seat, "Swap hands with whom?")

    def answer(self, table: Table, prompt: Prompt, choice: int) -> None:
        table.move_hands({prompt.seat: choice, choice: prompt.seat})

    def bot_hint(self, view: View, play: Play) -> Hint | None:
        if play.card != WILD_SWAP_HANDS or len(view.hand) == 1:
            return None
        return Hint(sheds=len(view.hand) - 1 - min(view.hand_sizes[s] for s in view.in_play if s != play.seat))
