"""Results row by row, as a sequence, a DataFrame or CSV."""

from __future__ import annotations

import bisect
import csv
import functools
import io
import itertools
import math
import operator
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, overload

from unoengine.analysis.experiment import Experiment
from unoengine.analysis.extras import require
from unoengine.analysis.results import NO_WINNER, Results
from unoengine.model.errors import suggestion

COLUMNS = ("variant", "game", "seed", "round", "rounds", "winner", "winners", "winning_bot", "winning_bots")

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Row(dict[str, Any]):
    """One round's or match's data: a `dict` whose keys also read as attributes, as in `row.turns`."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"A row has no {name!r}. {suggestion(name, self)}")
        return self[name]


class Rows(Sequence[Row]):
    """Rows that are built only when read."""

    def __init__(self, length: int, row: Callable[[int], Row]) -> None:
        self._numbers = range(length)
        self._row = row

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [*map(self._row, self._numbers[index])]
        return self._row(self._numbers[index])

    def __iter__(self) -> Iterator[Row]:
        return map(self._row, self._numbers)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __repr__(self) -> str:
        return f"<{len(self):,} rows of {', '.join(map(repr, self[0]))}>" if self else "<no rows>"


def round_rows(experiment: Experiment, results: Results) -> Rows:
    lengths = results.games["rounds"] if experiment.whole_matches else ()
    starts = array("Q", itertools.accumulate(lengths, initial=0))
    return Rows(len(results.rounds["turns"]), functools.partial(_round_row, experiment, results, starts))


def match_rows(experiment: Experiment, results: Results) -> Rows:
    return Rows(experiment.games * experiment.whole_matches, functools.partial(_match_row, experiment, results))


def _round_row(experiment: Experiment, results: Results, starts: Sequence[int], index: int) -> Row:
    game = bisect.bisect(starts, index) - 1 if experiment.whole_matches else index
    row = Row(game=game, seed=experiment.seed_of(game))
    if experiment.whole_matches:
        row["round"] = index - starts[game] + 1
    rounds = results.rounds
    winner = None if rounds["winner"][index] == NO_WINNER else rounds["winner"][index]
    row.update({name: rounds[name][index] for name in ("turns", "points", "cards_drawn")})
    row.update(winner=winner, winning_bot=None if winner is None else experiment.lineup_of(game).names[winner])
    row.update({name: bool(rounds[name][index]) for name in ("blocked", "stalled")})
    row.update({f"rule_uses[{name}]": counts[index] for name, counts in results.uses.items()})
    if not experiment.whole_matches:
        row.update(_metrics(results, game))
    return row


def _match_row(experiment: Experiment, results: Results, game: int) -> Row:
    games, names = results.games, experiment.lineup_of(game).names
    winners = tuple(seat for seat in range(len(names)) if games["winners"][game] >> seat & 1)
    row = Row(game=game, seed=experiment.seed_of(game), rounds=games["rounds"][game], winners=winners)
    row.update(winning_bots=tuple(names[seat] for seat in winners), stalled=bool(games["stalled"][game]))
    row.update(_metrics(results, game))
    return row


def _metrics(results: Results, game: int) -> Iterator[tuple[str, float | None]]:
    for name, values in results.metrics.items():
        value = values[game]
        yield name, None if math.isnan(value) else value if name in results.numeric else bool(value)


def as_frame(columns: Iterable[str], rows: Iterable[Mapping[str, Any]]) -> Any:
    pandas = require("pandas", "to_frame()")
    data: dict[str, list[Any]] = {name: [] for name in columns}
    for row in rows:
        for name, values in data.items():
            values.append(row.get(name))
    frame = pandas.DataFrame(data)
    # Left to itself, pandas would turn seats into floats to make room for a round that nobody won.
    return frame.astype({"winner": "Int64"}) if "winner" in data else frame


def as_csv(columns: Iterable[str], rows: Iterable[Mapping[str, Any]]) -> str:
    out, names = io.StringIO(), list(columns)
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_cell, names))
    writer.writerows([_cell(row.get(name)) for name in names] for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    """The value for a spreadsheet, which runs text that starts like a formula unless an apostrophe comes first."""
    if isinstance(value, tuple):
        value = ", ".join(map(str, value))
    if isinstance(value, str) and (value.startswith(_FORMULA_STARTS) or value.lstrip().startswith(_FORMULA_STARTS)):
        return "'" + value
    return value
