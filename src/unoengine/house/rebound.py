import attrs

from unoengine import Play, Rule, Table


@attrs.frozen
class Rebound(Rule):
    """With two players, a card that both reverses and makes a player draw hits its own player, who may answer it.

    This is how No Mercy plays its Wild Reverse Draw Four. As a last card it hits the other seat.
    """

    name = "rebound"
    only_verbs = ("give_turn",)

    def after_play(self, table: Table, play: Play) -> None:
        kind = play.card.kind
        if kind.reverses and kind.draws and len((state := table.state).in_play) == 2 and state.hands[play.seat]:
            table.give_turn(play.seat)
