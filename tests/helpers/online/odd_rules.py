"""The server with two more rulesets: one that neither it nor the page has heard of, and one with a known deal."""

import attrs

import unoengine as uno

from examples.online.__main__ import main


@attrs.frozen
class Toll(uno.Rule):
    """After a 1, say <b>left</b> or right, then pick a card. Anyone may knock."""

    def after_play(self, table, play):
        if play.card.number == 1:
            table.ask(play.seat, "<i>Which</i> way?", ["<b>left</b>", "right"])
            table.ask(play.seat, "Pick a card.", table.state.hands[play.seat])

    def answer(self, table, prompt, choice):
        table.announce("{seat} paid the <u>toll</u>.", seat=prompt.seat)

    def offer(self, state, seat):
        return [uno.Do(seat, "knock")]

    def perform(self, table, action):
        table.announce("{seat} knocked.", seat=action.seat)


TOLL = uno.OFFICIAL.with_house(Toll())
RIGGED = uno.CLASSIC.replace(hand_size=5, target=499, max_players=6)
SEED = 1_000_000_000_132


def deal(room, start=uno.Room.start):
    """A random round can take hundreds of clicks. This seed's takes under twenty, wilds and penalties among them."""
    return start(room, seed=SEED if room.rules.replace(target=RIGGED.target) == RIGGED else None)


if __name__ == "__main__":
    uno.Room.start = deal
    main({**uno.PRESETS, "toll": TOLL, "rigged": RIGGED})
