import attrs

from unoengine import Event, Joined, Rule, Table


@attrs.frozen
class DealIn(Rule):
    """Whoever joins during a round is dealt a hand at once.

    If the piles can't supply one, the seat waits for the next round. So does a seat that comes back by `Rejoin`,
    which could otherwise leave to shed a bad hand.
    """

    name = "deal_in"
    only_verbs = ("bring_in",)

    def after_event(self, table: Table, event: Event) -> None:
        if isinstance(event, Joined):
            table.bring_in(event.seat)
