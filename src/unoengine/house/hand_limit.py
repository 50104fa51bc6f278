import attrs

from unoengine import Drew, Event, Gave, HandReplaced, Rule, Ruleset, Table, option


@attrs.frozen
class HandLimit(Rule):
    """A player who reaches the limit is out of the round, in last place, and those cards count as they stand.

    A draw or a penalty is taken in full first. The cards then go under the draw pile, and the seat is dealt in
    again next round. The last seat left wins the round.
    """

    name = "hand_limit"
    only_verbs = ("retire",)

    limit: int = option(25, "The number of cards that puts a player out.", between=(2, 1_000))

    def describe(self, rules: Ruleset) -> str:
        return super().describe(rules).replace("the limit", f"{self.limit} cards")

    def refuse(self, rules: Ruleset, players: int | None) -> str | None:
        if self.limit > rules.hand_size:
            return None
        return f"a limit of {self.limit} with hand_size={rules.hand_size} puts everyone out at the deal; raise it."

    def after_event(self, table: Table, event: Event) -> None:
        if isinstance(event, Drew | Gave | HandReplaced):
            seat = event.to if isinstance(event, Gave) else event.seat
            if len(table.state.hands[seat]) >= self.limit:
                table.retire(seat)
