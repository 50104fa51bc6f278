import attrs

from unoengine import Card, CardKind, Color, Message, Play, Prompt, Rule, Ruleset, Table
from unoengine.house._wording import for_deck

WILD_COLOR_ROULETTE: CardKind = CardKind(
    "wild_color_roulette",
    symbol="ROUL",
    points=50,
    wild=True,
    names_color=False,
    text="The next player names a color, draws face up until it comes, and loses a turn.",
)


@attrs.frozen
class ColorRoulette(Rule):
    """After a Wild Color Roulette the next player names a color, draws face up until it comes, and loses a turn.

    It is played with no color, and the one chosen is then in force. It neither starts nor answers a stack, and does
    nothing as a last card. A deck with no kind named `wild_color_roulette` gets two, written `WROUL` and worth 50.
    """

    name = "color_roulette"
    title = "Color Roulette"
    only_verbs = ("ask", "set_color", "draw", "give_turn")
    own_actions = ()

    def describe(self, rules: Ruleset) -> str:
        return for_deck(super().describe(rules), rules)

    def refuse(self, rules: Ruleset, players: int | None) -> str | None:
        if rules.deck.counts.get(WILD_COLOR_ROULETTE.name) == 0:
            return Message("counts leaves its card out of the deck, so take the rule out too.")
        return None

    def deck(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return cards if any(map(_is_roulette, cards)) else (*cards, *[Card(WILD_COLOR_ROULETTE)] * 2)

    def after_play(self, table: Table, play: Play) -> None:
        if _is_roulette(play.card) and (state := table.state).hands[play.seat]:
            table.ask(state.next_seat(play.seat), "Choose the color to draw for.", state.colors)

    def answer(self, table: Table, prompt: Prompt, choice: Color) -> None:
        table.set_color(choice)
        table.draw(prompt.seat, until=lambda card: card.color is choice, face_up=True)
        table.give_turn(table.state.next_seat(prompt.seat))


def _is_roulette(card: Card) -> bool:
    return card.kind.name == WILD_COLOR_ROULETTE.name
