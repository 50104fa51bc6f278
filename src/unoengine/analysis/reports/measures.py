"""Every measure of a report: its key, its wording, and how it is read from the results."""

from __future__ import annotations

import functools
import itertools
import math
import numbers
from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from unoengine import SetupError
from unoengine.analysis.estimates import Column, Estimate, Sample, Style, difference
from unoengine.analysis.play.experiment import Experiment, Results
from unoengine.model.errors import brief

SECONDS_PER_TURN, SECONDS_PER_DEAL = 5, 45
_MOST_SECONDS = 1_000_000

PER_ROUND = {"turns": "Turns a round", "points": "Points a round", "cards_drawn": "Cards drawn a round"}
_WINS = ("wins", "bot_wins", "bot_wins_per_seat")
GROUPS = (*PER_ROUND, "rounds_per_match", "blocked", "stalled", *_WINS, "rule_uses", "rule_rounds")


@attrs.frozen
class Measure:
    """One line of a report."""

    group: str  # The report's attribute that it is found under, or a metric's name.
    label: str  # What a table calls it.
    sample: Sample
    item: int | str | None = None  # Its seat, bot or rule, in a group of several.
    family: int = 1  # How many seats or bots are compared at once, for the interval of a difference.

    @functools.cached_property
    def estimate(self) -> Estimate:
        return self.sample.estimate()

    @property
    def key(self) -> str:
        return self.group if self.item is None else f"{self.group}[{self.item}]"


class Pace(NamedTuple):
    """How many seconds people take over a turn, a deal, and each card drawn."""

    seconds_per_turn: float = SECONDS_PER_TURN
    seconds_per_deal: float = SECONDS_PER_DEAL
    seconds_per_card: float = 0

    def checked(self) -> Pace:
        for name, seconds in zip(self._fields, self, strict=True):
            if isinstance(seconds, bool) or not isinstance(seconds, numbers.Real) or not 0 <= seconds <= _MOST_SECONDS:
                raise SetupError(f"{name} must be a number from 0 to {_MOST_SECONDS:,}, not {brief(seconds)}.")
        return Pace(*map(float, self))

    def minutes(self, turns: Sample, cards: Sample) -> Sample:
        """A game's length, from its turns and its cards drawn."""
        a_turn, a_deal, a_card = (seconds / 60 for seconds in self)
        playing = turns.per_game(a_turn, a_deal)
        if not a_card:  # Pairing two columns takes a pass over every game.
            return playing
        both = turns.column.beside(cards.column)
        return Sample(both, lambda game: (playing.read(game[0])[0] + cards.read(game[1])[0] * a_card, 1))

    def __str__(self) -> str:
        turn, deal, card = self
        drawing = f", {card:g} a card drawn" if card else ""
        return f"Minutes allow {turn:g} second{'s' * (turn != 1)} a turn{drawing} and {deal:g} a deal."


def measures(experiment: Experiment, results: Results) -> Iterator[Measure]:
    lengths = results.games["rounds"]

    def of_rounds(values: Callable[[], Iterable[int]], *, share: bool = False) -> Sample:
        """For whole matches, each one's sum and its number of rounds."""

        def by_match() -> Iterable[tuple[int, int]]:
            return zip(map(sum, map(itertools.islice, itertools.repeat(iter(values())), lengths)), lengths, strict=True)

        return Sample(Column(by_match), lambda match: match, share)

    def counted(counts: array[int]) -> Sample:
        return of_rounds(counts.__iter__) if experiment.whole_matches else Sample(Column.of(counts))

    def happened(counts: array[int], column: Column | None = None) -> Sample:
        if experiment.whole_matches:
            return of_rounds(lambda: map(bool, counts), share=True)
        return _share(column or Column.of(counts))

    per_round = {name: counted(results.rounds[name]) for name in PER_ROUND}
    for name, label in PER_ROUND.items():
        yield Measure(name, label, per_round[name])
    if experiment.whole_matches:
        yield Measure("rounds_per_match", "Rounds a match", Sample(Column.of(lengths)))
        if "turns_per_match" not in results.metrics:
            yield Measure("turns_per_match", "Turns a match", per_round["turns"].per_game(1, 0))
        if "minutes" not in results.metrics:
            yield Measure("minutes", "Minutes a match", Pace().minutes(per_round["turns"], per_round["cards_drawn"]))
    games = "matches" if experiment.whole_matches else "rounds"
    yield Measure("blocked", "Blocked rounds", happened(results.rounds["blocked"]))
    yield Measure("stalled", f"Stalled {games}", _share(Column.of(results.games["stalled"])))
    winners = Column.of(results.games["winners"])
    for seat, player in enumerate(experiment.players):
        label = f"Wins, seat {seat}" if player == f"Seat {seat}" else f"Wins, seat {seat} ({player})"
        yield Measure("wins", label, _won_by(winners, seat), seat, len(experiment.players))
    yield from _of_bots(experiment, results.games["winners"], winners)
    for name, counts in results.uses.items():
        yield Measure("rule_uses", f"{name}, uses a round", uses := counted(counts), name)
        yield Measure("rule_rounds", f"{name}, rounds used in", happened(counts, uses.column), name)
    for name, values in results.metrics.items():
        yield Measure(name, name, _of_metric(values, share=name not in results.numeric))


def style_of(group: Collection[Measure]) -> Style:
    """One way to write all these measures."""
    return Style.of([each.estimate for each in group], share=all(each.sample.share for each in group))


def seat_gap(winners: Column, seats: int) -> tuple[Estimate, int]:
    """The best seat's share of the wins less the worst's, and which is the best.

    The two are picked after the fact, so the interval is widened for every pair of seats.
    """
    wins = [_won_by(winners, seat) for seat in range(seats)]
    worst, *_, best = sorted(range(seats), key=lambda seat: wins[seat].moments.mean)
    gap = difference(wins[best], wins[worst], winners.beside(winners), math.comb(seats, 2))
    return Estimate(gap.mean, max(gap.low, 0.0), min(gap.high, 1.0)), best


def _of_bots(experiment: Experiment, by_game: Sequence[int], winners: Column) -> Iterator[Measure]:
    names = experiment.lineup.names
    bots, places = Counter(names), range(len(names))
    rotates = experiment.rotate and len(bots) > 1
    column = Column(lambda: zip(by_game, itertools.cycle(places))) if rotates else winners
    lineups = [experiment.lineup_of(game).names for game in places]

    def seats_won(name: str, game: Any) -> int:
        won, place = game if rotates else (game, 0)
        return sum(lineups[place][seat] == name for seat in places if won >> seat & 1)

    def per_seat(won: Callable[[Any], int], held: int) -> Sample:
        if max(map(won, column.tally())) > 1:  # A team, or a shared match.
            return Sample(column, lambda game: (won(game), held), share=True)
        return Sample(column, lambda game: (won(game) / held, 1), share=True, split=held)

    wins = {name: functools.cache(functools.partial(seats_won, name)) for name in bots}
    labels = {name: f"{name} bot" if held == 1 else f"{held} {name} bots" for name, held in bots.items()}
    for name, won in wins.items():
        yield Measure("bot_wins", f"Wins, {labels[name]}", _share(column, won), name, len(bots))
    for name, won in wins.items():
        yield Measure("bot_wins_per_seat", f"Wins a seat, {labels[name]}", per_seat(won, bots[name]), name, len(bots))


def _won_by(winners: Column, seat: int) -> Sample:
    return _share(winners, lambda seats: seats >> seat & 1)


def _share(column: Column, holds: Callable[[Any], object] = bool) -> Sample:
    return Sample(column, lambda game: (bool(holds(game)), 1), share=True)


def _of_metric(values: Sequence[float], *, share: bool) -> Sample:
    column = Column(lambda: (None if math.isnan(value) else value for value in values))
    return Sample(column, lambda value: (0, 0) if value is None else (value, 1), share)
