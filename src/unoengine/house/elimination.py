import attrs

from unoengine import Event, Message, RoundEnded, Rule, Ruleset, Table
from unoengine.house._wording import filled


@attrs.frozen
class Elimination(Rule):
    """Everyone adds their own leftover cards, and drops out on reaching the target. The last player left wins.

    This is the scoring that Mattel calls Challenge UNO. It takes the place of the ruleset's own.
    """

    name = "elimination"
    only_verbs = ("retire",)
    scoring = "lowest_wins"

    def describe(self, rules: Ruleset) -> str:
        return filled(super().describe(rules), target=rules.target)

    def refuse(self, rules: Ruleset, players: int | None) -> str | None:
        if rules.scoring == "rounds_won":
            return Message("players drop out on points, and rounds_won counts none.")
        return None

    def after_event(self, table: Table, event: Event) -> None:
        if not isinstance(event, RoundEnded):
            return
        state = table.state
        over = [seat for seat in state.in_match if state.scores[seat] >= state.rules.target]
        if len(over) < len(state.in_match):  # If nobody would be left, the match ends as usual.
            for seat in over:
                table.retire(seat, until="match")

    def sheet_wording(self, rules: Ruleset) -> dict[str, str]:
        one = "at {count:,} point you drop out, and the last player left wins"
        return {"match_end": Message.counted(one, one.replace("point", "points"), rules.target)}
