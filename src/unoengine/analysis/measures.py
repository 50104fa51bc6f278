"""Every measure of a report: its key, its wording, and how it is read from the results."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence

import attrs

from unoengine.analysis.estimates import Difference, Estimate, Sample, Stream, difference
from unoengine.analysis.experiment import Experiment
from unoengine.analysis.results import Results

PER_ROUND = {"turns": "Turns a round", "points": "Points a round", "cards_drawn": "Cards drawn a round"}
_WINS = ("wins", "bot_wins", "bot_wins_per_seat")
GROUPS = (*PER_ROUND, "rounds_per_match", "blocked", "stalled", *_WINS, "rule_uses", "rule_rounds")


@attrs.frozen
class Measure:
    """One line of a report.

    Attributes:
        group: The report's attribute that it is found under, or a metric's name.
        label: What a table calls it.
        item: Its seat, bot or rule, in a group of several.
        family: How many seats or bots are compared at once, for the interval of a difference.
    """

    group: str
    label: str
    sample: Sample
    item: int | str | None = None
    family: int = 1
    estimate: Estimate = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "estimate", self.sample.estimate())

    @property
    def key(self) -> str:
        return self.group if self.item is None else f"{self.group}[{self.item}]"

    def less(self, old: Measure) -> Difference:
        return difference(self.sample, self._in_family(), old.sample, old._in_family())

    def _in_family(self) -> Estimate:
        return self.estimate if self.family == 1 else self.sample.estimate(self.family)


def measures(experiment: Experiment, results: Results) -> Iterator[Measure]:
    lengths, winners, names = results.games["rounds"], results.games["winners"], experiment.lineup.names
    seats = len(names)

    def of_rounds(values: Stream, *, share: bool = False) -> Sample:
        if not experiment.whole_matches:
            return Sample(values, share=share)

        def totals() -> Iterator[float]:
            stream = iter(values())
            return (sum(itertools.islice(stream, length)) for length in lengths)

        return Sample(totals, lengths.__iter__, share)

    def won_by(masks: Sequence[int]) -> Sample:
        return Sample(lambda: (bool(won & mask) for won, mask in zip(winners, itertools.cycle(masks))), share=True)

    def won_per_seat(masks: Sequence[int]) -> Sample:
        held = masks[0].bit_count()

        def won() -> Iterator[int]:
            return ((seats_won & mask).bit_count() for seats_won, mask in zip(winners, itertools.cycle(masks)))

        if max(won()) > 1:  # A team, or a shared match.
            return Sample(won, lambda: itertools.repeat(held), share=True)
        return Sample(lambda: (count / held for count in won()), share=True, split=held)

    def happened(counts: Sequence[int]) -> Sample:
        return of_rounds(lambda: map(bool, counts), share=True)

    for name, label in PER_ROUND.items():
        yield Measure(name, label, of_rounds(results.rounds[name].__iter__))
    if experiment.whole_matches:
        yield Measure("rounds_per_match", "Rounds a match", Sample(lengths.__iter__))
    games = "matches" if experiment.whole_matches else "rounds"
    yield Measure("blocked", "Blocked rounds", happened(results.rounds["blocked"]))
    yield Measure("stalled", f"Stalled {games}", Sample(results.games["stalled"].__iter__, share=True))
    for seat in range(seats):
        yield Measure("wins", f"Wins, {seat_name(experiment, seat)}", won_by([1 << seat]), seat, seats)
    lineups = [experiment.lineup_of(game).names for game in range(seats)]
    bots = {
        name: [sum(1 << seat for seat in range(seats) if lineup[seat] == name) for lineup in lineups] for name in names
    }
    for group, label, sample in (("bot_wins", "Wins", won_by), ("bot_wins_per_seat", "Wins a seat", won_per_seat)):
        for name, masks in bots.items():
            yield Measure(group, f"{label}, {bot_name(experiment, name)}", sample(masks), name, len(bots))
    for name, counts in results.uses.items():
        yield Measure("rule_uses", f"{name}, uses a round", of_rounds(counts.__iter__), name)
        yield Measure("rule_rounds", f"{name}, rounds used in", happened(counts), name)
    for name, values in results.metrics.items():
        yield Measure(name, name, _of_metric(values, share=name not in results.numeric))


def seat_name(experiment: Experiment, seat: int) -> str:
    name = experiment.players[seat]
    return f"seat {seat}" + ("" if name == f"Seat {seat}" else f" ({name})")


def bot_name(experiment: Experiment, name: str) -> str:
    seats = experiment.lineup.names.count(name)
    return f"{name} bot" if seats == 1 else f"{seats} {name} bots"


def _of_metric(values: Sequence[float], *, share: bool) -> Sample:
    return Sample(
        lambda: (0 if math.isnan(value) else value for value in values),
        lambda: (not math.isnan(value) for value in values),
        share,
    )
