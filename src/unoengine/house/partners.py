import attrs

from unoengine import Action, Event, Join, Left, Message, Refusal, Retired, Rule, Ruleset, State, Status, Table, View

_CLASHES = {
    "play_for_places": Message("a team wins as soon as one partner is out, while play_for_places goes on."),
    "elimination": Message("a team shares one score, while elimination drops players one by one."),
}


@attrs.frozen
class Partners(Rule):
    """Players who sit opposite are a team: either going out wins the round, and both score the opponents' hands.

    It needs an even number of seats from 4, and nobody can join. A seat whose partner leaves plays on alone; a team
    with no opponents left wins the match.
    """

    name = "partners"
    only_verbs = ("end_match", "end_round")

    def refuse(self, rules: Ruleset, players: int | None) -> str | None:
        if clash := next(filter(rules.find_house, _CLASHES), None):
            return _CLASHES[clash]
        if rules.scoring_in_force == "lowest_wins":
            return Message("a team scores the opponents' hands, while under lowest_wins each player scores their own.")
        if rules.max_players < 4:
            return Message("it needs 4 players at least, and max_players is {most}.", most=rules.max_players)
        if players is not None and (players < 4 or players % 2):
            if rules.max_players > 11:
                return Message("it needs an even number of at least 4 players, not {players}.", players=players)
            return Message("it needs 4, 6, 8 or 10 players, not {players}.", players=players)
        return None

    def forbid(self, state: State, action: Action) -> Refusal | None:
        if isinstance(action, Join):
            return Refusal("partners_fixed", Message("Nobody can join a match of partners: the teams are fixed."))
        return None

    def score(self, state: State, counts: tuple[int, ...], points: tuple[int, ...]) -> list[int]:
        assert state.round_winner is not None
        team = state.team(state.round_winner)
        prize = points[state.round_winner]
        if state.rules.scoring_in_force == "winner_takes":
            prize -= sum(counts[seat] for seat in team)
        return [prize if seat in team else gain for seat, gain in enumerate(points)]

    def after_event(self, table: Table, event: Event) -> None:
        if not isinstance(event, Left | Retired):
            return
        state = table.state
        staying = set(state.in_match)
        if staying.issubset(state.team(min(staying))):
            table.end_match(staying)
        elif state.in_play and set(state.in_play).issubset(state.team(state.in_play[0])):
            table.end_round(min(state.in_play, key=lambda seat: len(state.hands[seat])))

    def teammates(self, state: State | View, seat: int) -> list[int]:
        opposite = (seat + len(state.players) // 2) % len(state.players)
        return [] if state.status[opposite] is Status.LEFT else [opposite]
