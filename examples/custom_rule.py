"""A card of our own, the Wild Time Bomb: a new kind of card, a prompt, hidden memory and events in one rule.

Run it to watch a round: python examples/custom_rule.py
"""

import attrs

import unoengine as uno

TIME_BOMB = uno.Card(uno.CardKind("wild_time_bomb", symbol="BOMB", points=40, wild=True))
FUSES = (2, 3, 4, 5)


@attrs.frozen
class TimeBomb(uno.Rule):
    """Two Wild Time Bombs: name a color, and a fuse is lit. Whoever plays the card that burns it down draws.

    The fuse is two to five cards long, and the bomber may pay one card to learn its length. A new bomb replaces
    a burning one, and a last card is always safe.
    """

    blast: int = uno.option(3, "The cards that the unlucky player draws.", between=(1, 10))

    def deck(self, cards):
        return (*cards, TIME_BOMB, TIME_BOMB)

    def after_play(self, table, play):
        if not table.state.hands[play.seat]:
            return
        fuse = self.recall(table.state, "fuse")
        if play.card == TIME_BOMB:
            self._set_fuse(table, table.pick(FUSES), burnt=0)
            table.ask(play.seat, "Draw a card to see how long the fuse is?", ["no", "yes"])
        elif fuse is not None:
            burnt = self.recall(table.state, "burnt") + 1
            if burnt < fuse:
                self._set_fuse(table, fuse, burnt)
            else:
                self._set_fuse(table, None, None)
                table.announce("The bomb went off in front of {seat}!", seat=play.seat)
                table.draw(play.seat, self.blast)

    def answer(self, table, prompt, choice):
        if choice == "yes":
            fuse = self.recall(table.state, "fuse")
            table.draw(prompt.seat)
            table.announce(f"The fuse is {fuse} cards long.", data=fuse, to=prompt.seat)

    def resample(self, table):
        # A search bot's view says how much has burnt, but not how much is left.
        burnt = self.recall(table.state, "burnt")
        if burnt is not None:
            table.remember("fuse", table.pick([fuse for fuse in FUSES if fuse > burnt]))

    def _set_fuse(self, table, fuse, burnt):
        table.remember("fuse", fuse)
        table.remember("burnt", burnt, shown_to="all")


def main():
    rules = uno.PARTY.with_house(TimeBomb())
    start = uno.new_game(["Ann", "Bo", "Cy"], rules, seed=1, rigged="WBOMB")
    for state in uno.play_out(start, seed=1, until="round").states():
        for event in uno.view(state, None).events:
            if not isinstance(event, uno.TurnChanged):
                print(event.describe(state.players))


if __name__ == "__main__":
    main()
