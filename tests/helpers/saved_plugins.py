"""Plug-in rules that put every kind of thing into a state."""

import attrs

import unoengine as uno
from unoengine import Card, CardKind, Color, Rule, option

WILD_GIFT = Card(CardKind("wild_gift", symbol="GIFT", points=35, wild=True))
DOUBLE_SKIP = CardKind("double_skip", symbol="SS", points=30, skips=2)


@attrs.frozen
class Gifts(Rule):
    """A Wild Gift or a 3 hands a card of the player's choice to the next seat, who says whether it is pleased."""

    name = "gifts"

    def deck(self, cards):
        return (*cards, *[WILD_GIFT] * 4, *(Card(DOUBLE_SKIP, color) for color in Color))

    def after_play(self, table, play):
        if play.card is WILD_GIFT or play.card.number == 3:
            table.ask(play.seat, "Give which card?", table.state.hands[play.seat])

    def answer(self, table, prompt, choice):
        if prompt.kind == "card":
            to = table.state.next_seat(prompt.seat)
            table.give(prompt.seat, to, [choice])
            table.ask(to, "Pleased?", ["yes, very", "no #1", "7", 8, 2**70, Color.RED])
        else:
            table.announce('{seat} said "so".', seat=prompt.seat, data=(choice, True), to=prompt.seat)


@attrs.frozen
class Diary(Rule):
    """Remembers one value of each type, and a secret color that costs whoever plays it a card."""

    name = "diary"

    lucky: Color = Color.GREEN
    cards: tuple = (Card(CardKind.NUMBER, "red", 5),)
    odds: float = 0.5
    cost: int = option(1, "The cards that the secret color costs.", between=(1, 5))

    def after_event(self, table, event):
        if isinstance(event, uno.RoundStarted):
            self.resample(table)

    def resample(self, table):
        table.remember("secret", table.pick(Color))

    def after_play(self, table, play):
        mixed = (play.card, play.card.plays_as, self.lucky, "green", 1, True, None, -(2**80), (), (("R5",),))
        table.remember("last", mixed, shown_to="all", until="match")
        table.remember("mine", table.state.hands[play.seat], shown_to=play.seat)
        if play.card.color is self.recall(table.state, "secret"):
            table.draw(play.seat, self.cost)


@attrs.frozen
class Rowdy(Rule):
    """Uses the verbs that leave a turn half done: skips and penalties that wait behind prompts and kept turns."""

    name = "rowdy"

    def offer(self, state, seat):
        return [uno.Do(seat, "Slap, hard")] if state.top.number == 9 and state.turn_count % 3 == 0 else []

    def perform(self, table, action):
        table.show_hand(action.seat)
        table.discard(action.seat, table.state.hands[action.seat][:1])

    def after_play(self, table, play):
        number = play.card.number
        if number == 1:
            table.skip(2)
            table.keep_turn()
        elif number == 2:
            table.give_turn(table.pick(table.state.in_play))
            table.ask(play.seat, "Which color?", Color)
        elif number == 4:
            table.set_penalty(3)
            table.ask_seat(play.seat, "Who sits out?")
        elif number == 5 and table.state.turn_count > 30:
            table.end_round(None)

    def answer(self, table, prompt, choice):
        if prompt.kind == "color":
            table.set_color(choice)
        else:
            table.retire(choice)


PLUGINS = (Gifts, Diary, Rowdy)
