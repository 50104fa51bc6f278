import attrs

from unoengine import Message, Rule, Ruleset, State, Table, option
from unoengine.house._wording import card_count, filled
from unoengine.house.hand_limit import OutAtLimit


@attrs.frozen
class KnockOut(OutAtLimit):
    """A player who reaches the limit is out of the round at once, and counts as the bonus instead of those cards.

    This is No Mercy's rule. A draw stops at that card, and the rest of a penalty is dropped. The cards go under
    the discards, and the seat is dealt in again next round. The last seat left wins the round.
    """

    name = "knock_out"
    title = "Mercy"
    only_verbs = ("retire",)

    bonus: int = option(250, "The points that such a player counts as.", between=(0, 10_000))

    def describe(self, rules: Ruleset) -> str:
        limit = card_count(self.limit)
        if rules.scoring_in_force == "rounds_won":
            return Message("A player who reaches {limit} is out of the round at once.", limit=limit)
        bonus = Message.counted("{count:,} point", "{count:,} points", self.bonus)
        return filled(Rule.describe(self, rules), limit=limit, bonus=bonus)

    def draws_stop_at(self, state: State, seat: int) -> int:
        return self.limit

    def _put_out(self, table: Table, seat: int) -> None:
        table.retire(seat, worth=self.bonus, to_discards=True)
