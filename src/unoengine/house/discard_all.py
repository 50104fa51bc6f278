import attrs

from unoengine import Card, CardKind, Color, Hint, Message, Play, Rule, Ruleset, State, View
from unoengine.house._wording import for_deck

_TEXT = "Your other cards of its color go with it, with no effect."
DISCARD_ALL: CardKind = CardKind("discard_all", symbol="ALL", points=20, text=_TEXT)


@attrs.frozen
class DiscardAll(Rule):
    """A Discard All takes your other cards of its color with it.

    They go under it and have no effect. A seat may go out so, and a play that leaves one card may carry the UNO
    call. A deck with no kind named `discard_all` gets one in each color, written `RALL` and worth 20.
    """

    name = "discard_all"
    title = "Discard All"
    only_verbs = ()

    def describe(self, rules: Ruleset) -> str:
        return for_deck(super().describe(rules), rules)

    def refuse(self, rules: Ruleset, players: int | None) -> str | None:
        if rules.deck.counts.get(DISCARD_ALL.name) == 0:
            return Message("counts leaves its card out of the deck, so take the rule out too.")
        return None

    def deck(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return cards if any(map(_discards_all, cards)) else (*cards, *(Card(DISCARD_ALL, color) for color in Color))

    def takes_along(self, state: State, seat: int, card: Card) -> list[Card]:
        return _others(state.hands[seat], card) if _discards_all(card) else []

    def bot_hint(self, view: View, play: Play) -> Hint | None:
        return Hint(sheds=len(_others(view.hand, play.card))) if _discards_all(play.card) else None


def _discards_all(card: Card) -> bool:
    return card.kind.name == DISCARD_ALL.name


def _others(hand: tuple[Card, ...], card: Card) -> list[Card]:
    if card not in hand:
        return []
    others = [other for other in hand if other.color is card.color]
    others.remove(card)
    return others
