import attrs

from unoengine import Card, CardKind, Play, Rule, Ruleset, Table
from unoengine.house._wording import for_deck

WILD_SHUFFLE_HANDS = Card(CardKind("wild_shuffle_hands", symbol="SHUFFLE", points=40, wild=True))


@attrs.frozen
class ShuffleHands(Rule):
    """The deck has one Wild Shuffle Hands, worth 40: name a color, then pool all hands and deal them out again.

    It is written `WSHUFFLE`. The deal starts at the next seat and follows the direction of play. As a last card or
    as the first flip it is a plain Wild. Playing it needs no UNO call.
    """

    name = "shuffle_hands"
    only_verbs = ("redeal",)

    def describe(self, rules: Ruleset) -> str:
        return for_deck(super().describe(rules), rules)

    def deck(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return (*cards, WILD_SHUFFLE_HANDS)

    def after_play(self, table: Table, play: Play) -> None:
        if play.card == WILD_SHUFFLE_HANDS and table.state.hands[play.seat]:
            table.redeal(table.state.next_seat(play.seat))
