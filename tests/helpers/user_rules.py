"""Three rules from outside the package, written from the manual alone."""

from collections.abc import Iterator, Sequence

import attrs

import unoengine as uno

GIFT = uno.CardKind("gift", symbol="GIFT", points=40, wild=True)


@attrs.frozen
class SixNine(uno.Rule):
    """A 6 goes on any 9, and a 9 on any 6."""

    on_turn_only = True

    def offer(self, state: uno.State, seat: int) -> Iterator[uno.Card]:
        for card in state.hands[seat]:
            if {card.number, state.top.number} == {6, 9}:
                yield card


@attrs.frozen
class WildGift(uno.Rule):
    """After a Wild Gift, give one of your cards to a player of your choice, unless it is your last."""

    copies: int = uno.option(2, "How many the deck has.", between=(1, 8))

    def deck(self, cards: Sequence[uno.Card]) -> list[uno.Card]:
        return [*cards, *[uno.Card(GIFT)] * self.copies]

    def after_play(self, table: uno.Table, play: uno.Play) -> None:
        if play.card.kind is GIFT and len(table.state.hands[play.seat]) > 1:
            table.ask_seat(play.seat, "Who gets the gift?")

    def answer(self, table: uno.Table, prompt: uno.Prompt, choice: int | uno.Card) -> None:
        if isinstance(choice, uno.Card):
            to = self.recall(table.state, "to")
            if to in table.state.in_play:  # The receiver may have left between the two prompts.
                table.give(prompt.seat, to, [choice])
        else:
            table.remember("to", choice, shown_to="all")
            table.ask(prompt.seat, "Which card do you give?", table.state.hands[prompt.seat])


@attrs.frozen
class HotStreak(uno.Rule):
    """Win two or more rounds in a row, and each win after the first scores double."""

    def score(self, state: uno.State, counts: Sequence[int], points: Sequence[int]) -> list[int]:
        factor = 2 if state.round_winner == self.recall(state, "winner") else 1
        return [factor * added for added in points]

    def after_event(self, table: uno.Table, event: uno.Event) -> None:
        if isinstance(event, uno.RoundEnded):
            table.remember("winner", event.winner, shown_to="all", until="match")
