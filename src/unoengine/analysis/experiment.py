"""What is to be simulated, and playing a batch of its games."""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import attrs

import unoengine as uno
from unoengine import Action, Drew, Record, RoundEnded, RuleError, Ruleset, State, UnoError
from unoengine.analysis.results import Results
from unoengine.analysis.rule_use import RuleUse
from unoengine.bots.lineup import Lineup, is_built_in
from unoengine.bots.playout import Playout, derived_seed
from unoengine.house import CATALOGUE
from unoengine.model.errors import brief, raised

Metric: TypeAlias = Callable[[Record], float | None]
Metrics: TypeAlias = Mapping[str, Metric]

MAX_GAMES = 100_000_000
# 48 bits come through a float, a spreadsheet and JavaScript unchanged.
_SEED_BYTES = 6


@attrs.frozen(kw_only=True)
class Experiment:
    """Checked settings. A *game* is a first round, or a whole match; each follows from its own seed alone."""

    rules: Ruleset
    players: tuple[str, ...]
    named: bool
    lineup: Lineup
    rotate: bool
    games: int
    whole_matches: bool
    seed: int
    max_steps: int
    max_rounds: int

    def seed_of(self, game: int) -> int:
        return derived_seed(self.seed, b"game", game, _SEED_BYTES)

    def lineup_of(self, game: int) -> Lineup:
        return self.lineup.rotated(game) if self.rotate else self.lineup

    def deal(self, game: int) -> State:
        # A count spares new_game from checking the same names for every game.
        return uno.new_game(self.players if self.named else len(self.players), self.rules, seed=self.seed_of(game))

    @property
    def is_replayable(self) -> bool:
        """Whether a game can surely be had again from its seed. A user's bot may learn, or ignore its `rng`."""
        return all(map(is_built_in, self.lineup.bots))

    @property
    def has_fixed_teams(self) -> bool:
        """Whether the seats settle the teams. Results then keep only the seat that went out, as the kernel's do."""
        return all(type(rule) in CATALOGUE.values() for rule in self.rules._hooks.teammates)

    def winners(self, results: Results) -> array[int]:
        """Each game's winners, as one bit a seat. A round is won by the whole team of the seat that goes out."""
        winners = results.games["winners"]
        if self.whole_matches or not (self.rules._hooks.teammates and self.has_fixed_teams):
            return winners
        start = self.deal(0)
        teams = {1 << seat: sum(1 << mate for mate in start.team(seat)) for seat in range(len(self.players))}
        return array(winners.typecode, [teams.get(won, 0) for won in winners])

    def replay(self, game: int) -> Record:
        return uno.play_out(
            self.deal(game),
            self.lineup_of(game).bots,
            seed=self.seed_of(game),
            until="match" if self.whole_matches else "round",
            max_steps=self.max_steps,
            max_rounds=self.max_rounds,
        )

    def without_user_code(self) -> Experiment:
        """What a report keeps, so that it can be pickled whatever the bots were."""
        return self if self.is_replayable else attrs.evolve(self, lineup=Lineup((), self.lineup.names))


def play_batch(experiment: Experiment, metrics: Metrics, games: range) -> Results:
    """Play those games. This is what a worker runs."""
    results = Results.empty([rule.name for rule in experiment.rules.house], metrics)
    use = RuleUse(experiment.rules) if experiment.rules.house else None
    actions_by_game: list[list[Action]] | None = None if experiment.is_replayable else []
    for number in games:
        try:
            start = experiment.deal(number)
            game = Playout(start, experiment.lineup_of(number), start.seed, recorded=bool(metrics))
            _play(experiment, game, use, results)
        except RuleError as error:
            error.add_note(f"It happened in game {number}, whose seed was {experiment.seed_of(number)}.")
            raise
        results.chance_moves |= game.chance_moves
        for name, metric in metrics.items():
            results.add_metric(name, _measure(name, metric, game.record()))
        if actions_by_game is not None:
            actions_by_game.append(game.actions)
    if actions_by_game is not None:
        results.keep_actions(games, actions_by_game)
    return results


def _play(experiment: Experiment, game: Playout, use: RuleUse | None, results: Results) -> None:
    events_counted = 0
    if use:
        use.opening(game.state)
    for length in range(1, (experiment.max_rounds if experiment.whole_matches else 1) + 1):
        # A house rule can end the first round during the deal.
        over_at_once = length == 1 and not game.state.is_round_live
        ended = over_at_once or game.play_round(experiment.max_steps, use.watch if use else None)
        state, events, events_counted = game.state, game.events[events_counted:], len(game.events)
        ending = next((event for event in reversed(events) if type(event) is RoundEnded), None) if ended else None
        results.add_round(
            turns=state.turn_count,
            points=sum(ending.points) if ending else 0,
            cards_drawn=sum([event.count for event in events if type(event) is Drew]),
            winner=ending.winner if ending else None,
            blocked=ending is not None and ending.winner is None,
            stalled=not ended,
            uses=use.take() if use else {},
        )
        if state.is_over or not ended:
            break
    if experiment.whole_matches or ending is None:
        results.add_game(length, state.winners, stalled=not state.is_over)
    elif ending.winner is None:
        results.add_game(length, (), stalled=False)
    else:
        results.add_game(
            length, (ending.winner,) if experiment.has_fixed_teams else state.team(ending.winner), stalled=False
        )


def _measure(name: str, metric: Metric, record: Record) -> float | None:
    where = f"on the game with seed {record.start.seed}"
    try:
        value: Any = metric(record)
    except Exception as error:
        raise UnoError(f"The metric {name!r} raised {raised(error)} {where}.") from error
    if getattr(value, "shape", None) == ():  # One of NumPy's scalars, whose booleans aren't `bool`s.
        value = value.item()
    try:
        # The squares of larger numbers would overflow.
        usable = value is None or math.fabs(value) < 1e100
    except (TypeError, OverflowError):
        usable = False
    if not usable:
        raise UnoError(
            f"The metric {name!r} returned {brief(value)} {where}: return a finite number below 1e100, "
            "True or False, or None to leave the game out."
        )
    return value if value is None or isinstance(value, bool) else float(value)
