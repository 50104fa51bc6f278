import attrs

from unoengine import Event, RoundEnded, Rule, Ruleset, Status, Table


@attrs.frozen
class Elimination(Rule):
    """Everyone adds their own leftover cards, and drops out on reaching the target. The last player left wins.

    This is the scoring that Mattel calls Challenge UNO. It takes the place of the ruleset's own.
    """

    name = "elimination"
    scoring = "lowest_wins"

    def describe(self, rules: Ruleset) -> str:
        return super().describe(rules).replace("the target", str(rules.target))

    def refuse(self, rules: Ruleset, players: int | None) -> str | None:
        return "players drop out on points, and rounds_won counts none." if rules.scoring == "rounds_won" else None

    def after_event(self, table: Table, event: Event) -> None:
        if not isinstance(event, RoundEnded):
            return
        state = table.state
        staying = [seat for seat, status in enumerate(state.status) if status in (Status.PLAYING, Status.WAITING)]
        over = [seat for seat in staying if state.scores[seat] >= state.rules.target]
        if over != staying:  # If nobody would be left, the match ends as usual and the lowest score wins.
            for seat in over:
                table.retire(seat, until="match")
