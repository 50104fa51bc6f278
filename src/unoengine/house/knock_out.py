import attrs

from unoengine import Drew, Event, Gave, HandReplaced, Rule, Ruleset, State, Table, option


@attrs.frozen
class KnockOut(Rule):
    """A player who reaches the limit is out of the round at once, and counts as the bonus instead of those cards.

    This is No Mercy's rule. A draw stops at that card, and the rest of a penalty is dropped. The cards go under
    the discards, and the seat is dealt in again next round. The last seat left wins the round.
    """

    name = "knock_out"
    title = "Mercy"
    only_verbs = ("retire",)

    limit: int = option(25, "The number of cards that puts a player out.", between=(2, 1_000))
    bonus: int = option(250, "The points that such a player counts as.", between=(0, 10_000))

    def describe(self, rules: Ruleset) -> str:
        if rules.scoring_in_force == "rounds_won":
            return f"A player who reaches {self.limit} cards is out of the round at once."
        text = super().describe(rules).replace("the limit", f"{self.limit} cards")
        return text.replace("the bonus", f"{self.bonus:,} points")

    def refuse(self, rules: Ruleset, players: int | None) -> str | None:
        if self.limit > rules.hand_size:
            return None
        return f"a limit of {self.limit} with hand_size={rules.hand_size} puts everyone out at the deal; raise it."

    def draws_stop_at(self, state: State, seat: int) -> int:
        return self.limit

    def after_event(self, table: Table, event: Event) -> None:
        if isinstance(event, Drew | Gave | HandReplaced):
            seat = event.to if isinstance(event, Gave) else event.seat
            if len(table.state.hands[seat]) >= self.limit:
                table.retire(seat, worth=self.bonus, to_discards=True)
