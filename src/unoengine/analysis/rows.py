"""Results row by row, as a sequence, a DataFrame or CSV."""

from __future__ import annotations

import bisect
import contextlib
import csv
import functools
import io
import itertools
import math
import operator
import os
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NoReturn, TypeAlias, overload

from unoengine import UnoError
from unoengine.analysis.experiment import Experiment
from unoengine.analysis.extras import require
from unoengine.analysis.lookup import unknown
from unoengine.analysis.results import NO_WINNER, Results
from unoengine.model.errors import brief, suggestion

Level: TypeAlias = Literal["rounds", "matches", "summary"]
CsvPath: TypeAlias = str | os.PathLike[str]

SHEETS = ("rounds", "matches", "summary")
COLUMNS = ("variant", "game", "seed", "round", "rounds", "winner", "winners", "winning_bot", "winning_bots")

# The columns that tell one game from another that has the same number.
IDENTIFYING = ("seed", "turns", "points", "cards_drawn", "rounds")

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Row(dict[str, Any]):
    """One round's or match's data: a `dict` whose keys also read as attributes, as in `row.turns`."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"A row has no {name!r}. {suggestion(name, self)}")
        return self[name]

    def __missing__(self, name: str) -> NoReturn:
        raise unknown("column", name, self)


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


def as_row(value: Any) -> dict[str, Any] | None:
    """The filled cells of a mapping, or of one of pandas' rows or one-row frames; `None` for anything else."""
    if hasattr(value, "iterrows"):
        if len(value) != 1:
            raise UnoError(
                f"A record is of one game, but this frame has {len(value):,} rows: pick one, as with .iloc[0]."
            )
        index = zip(value.index.names, value.index.to_frame().to_numpy()[0], strict=True)
        value = dict(index) | value.to_dict("records")[0]
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if not hasattr(value, "items"):
        return None
    cells = {}
    for name, cell in value.items():
        if isinstance(cell, str) and name in ("game", "round", *IDENTIFYING):  # As `csv` reads it.
            with contextlib.suppress(ValueError):
                cell = float(cell)
        # A frame's row of numbers is all floats if one is, and has `nan` for another variant's columns.
        if cell is not None and not (isinstance(cell, float) and math.isnan(cell)):
            cells[name] = int(cell) if isinstance(cell, float) and cell.is_integer() else cell
    return cells


def names_variant(cell: Any, label: str) -> bool:
    """Whether the cell is that label, as it is or back from CSV: after our apostrophe, or taken for a number."""
    if not isinstance(cell, str):
        with contextlib.suppress(ValueError):
            return bool(float(label) == cell)
        return str(cell).lower() == label.lower()
    return cell in (label, _cell(label))


def as_frame(columns: Iterable[str], rows: Iterable[Mapping[str, Any]]) -> Any:
    pandas = require("pandas", "to_frame()")
    data: dict[str, list[Any]] = {name: [] for name in columns}
    for row in rows:
        for name, values in data.items():
            values.append(row.get(name))
    frame = pandas.DataFrame(data)
    # Left to itself, pandas would turn seats into floats to make room for a round that nobody won.
    return frame.astype({"winner": "Int64"}) if "winner" in data else frame


def csv_request(path: object, of: str | None) -> tuple[Path | None, str]:
    """The file and the table that `to_csv` was asked for. A bare word is a table's name, so no slip makes a file."""
    if isinstance(path, str) and not {".", "/", os.sep} & set(path):
        if of is None and path in SHEETS:
            return None, path
        raise UnoError(
            f"to_csv takes a file's name with its ending, such as 'out.csv', or a table's name, not {brief(path)}."
            + f" {suggestion(path, SHEETS)}" * (of is None)
        )
    if path is not None and not isinstance(path, str | os.PathLike):
        raise UnoError(f"to_csv takes a path, not {brief(path)}. With none, it returns the text.")
    return None if path is None else Path(os.fsdecode(path)), "rounds" if of is None else of


def as_csv(columns: Iterable[str], rows: Iterable[Mapping[str, Any]], path: Path | None) -> str | None:
    out, names = io.StringIO(), list(columns)
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_cell, names))
    writer.writerows([_cell(row.get(name)) for name in names] for row in rows)
    if path is None:
        return out.getvalue()
    try:
        path.expanduser().write_bytes(out.getvalue().encode(errors="backslashreplace"))
    except (OSError, ValueError, RuntimeError) as error:
        raise UnoError(f"{brief(str(path))} can't be written: {getattr(error, 'strerror', None) or error}.") from error
    return None


def _cell(value: object) -> object:
    """The value for a spreadsheet, which runs text that starts like a formula unless an apostrophe comes first."""
    if isinstance(value, tuple):
        value = ", ".join(map(str, value))
    if isinstance(value, str) and (value.startswith(_FORMULA_STARTS) or value.lstrip().startswith(_FORMULA_STARTS)):
        return "'" + value
    return value
