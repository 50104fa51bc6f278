import attrs

from unoengine import Drew, Event, Gave, HandReplaced, Message, Rule, Ruleset, Table, option
from unoengine.house._wording import card_count, filled


@attrs.frozen
class OutAtLimit(Rule):
    """A player who reaches the limit is out of the round."""

    limit: int = option(25, "The number of cards that puts a player out.", between=(2, 1_000))

    def describe(self, rules: Ruleset) -> str:
        return filled(super().describe(rules), limit=card_count(self.limit))

    def refuse(self, rules: Ruleset, players: int | None) -> str | None:
        if self.limit > rules.hand_size:
            return None
        key = Message("a limit of {limit} with hand_size={size} puts everyone out at the deal; raise it.")
        return Message(key, limit=self.limit, size=rules.hand_size)

    def after_event(self, table: Table, event: Event) -> None:
        if isinstance(event, Drew | Gave | HandReplaced):
            seat = event.to if isinstance(event, Gave) else event.seat
            if len(table.state.hands[seat]) >= self.limit:
                self._put_out(table, seat)

    def _put_out(self, table: Table, seat: int) -> None:
        table.retire(seat)


@attrs.frozen
class HandLimit(OutAtLimit):
    """A player who reaches the limit is out of the round, in last place, and those cards count as they stand.

    A draw or a penalty is taken in full first. The cards then go under the draw pile, and the seat is dealt in
    again next round. The last seat left wins the round.
    """

    name = "hand_limit"
    only_verbs = ("retire",)
