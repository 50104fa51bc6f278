import attrs

from unoengine import Card, CardKind, Play, Prompt, Rule, Table

WILD_SWAP_HANDS = Card(CardKind("wild_swap_hands", symbol="SWAP", points=40, wild=True))


@attrs.frozen
class SwapHands(Rule):
    """The deck has one Wild Swap Hands, worth 40: name a color, then swap hands with a player of your choice.

    It is written `WSWAP`. As a last card or as the first flip it is a plain Wild. Playing it needs no UNO call.
    """

    name = "swap_hands"

    def deck(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return (*cards, WILD_SWAP_HANDS)

    def after_play(self, table: Table, play: Play) -> None:
        if play.card == WILD_SWAP_HANDS and table.state.hands[play.seat]:
            table.excuse()
            table.ask_seat(play.seat, "Swap hands with whom?")

    def answer(self, table: Table, prompt: Prompt, choice: int) -> None:
        table.move_hands({prompt.seat: choice, choice: prompt.seat})
