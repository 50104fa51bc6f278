"""Rows as a sequence, a DataFrame or CSV, and a row read back from one of those."""

import contextlib
import csv
import io
import math
import operator
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NoReturn, TypeAlias, overload

from unoengine import UnoError
from unoengine.analysis.errors import require, unknown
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
        self._numbers, self._row = range(length), row

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        numbers = self._numbers[index]
        return self._row(numbers) if isinstance(numbers, int) else [*map(self._row, numbers)]

    def __iter__(self) -> Iterator[Row]:
        return map(self._row, self._numbers)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __repr__(self) -> str:
        return f"<{len(self):,} rows of {', '.join(map(repr, self[0]))}>" if self else "<no rows>"


def as_row(value: Any) -> dict[str, Any] | None:
    """The filled cells of a mapping, or of one of pandas' rows or one-row frames; `None` for anything else."""
    if hasattr(value, "iterrows"):
        if len(value) != 1:
            raise UnoError(f"A record is of one game, but this frame has {len(value):,} rows: pick one, with .iloc[0].")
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


def as_frame(rows: Iterable[Row]) -> Any:
    """A DataFrame of rows that all have the same columns."""
    pandas = require("pandas", "to_frame()")
    data: defaultdict[str, list[Any]] = defaultdict(list)
    for row in rows:
        for name, value in row.items():
            data[name].append(value)
    frame = pandas.DataFrame(data)
    # Left to itself, pandas would turn seats into floats to make room for a round that nobody won.
    return frame.astype({"winner": "Int64"}) if "winner" in data else frame


def as_csv(sheet: Callable[[str], Iterable[Row]], path: object, of: str | None) -> str | None:
    """Carry out `to_csv(path, of)`, given a function from a table's name to its rows."""
    # A bare word is a table's name, so that no slip makes a file.
    if isinstance(path, str) and not {".", "/", os.sep} & set(path):
        if of is not None or path not in SHEETS:
            advice = f" {suggestion(path, SHEETS)}" if of is None else ""
            wanted = "a file's name with its ending, such as 'out.csv', or a table's name"
            raise UnoError(f"to_csv takes {wanted}, not {brief(path)}.{advice}")
        return as_csv(sheet, None, path)
    if path is not None and not isinstance(path, str | os.PathLike):
        raise UnoError(f"to_csv takes a path, not {brief(path)}. With none, it returns the text.")
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for row in sheet("rounds" if of is None else of):
        if not out.tell():
            writer.writerow(map(_cell, row.keys()))
        writer.writerow(map(_cell, row.values()))
    if path is None:
        return out.getvalue()
    file = Path(os.fsdecode(path))
    try:
        file.expanduser().write_bytes(out.getvalue().encode(errors="backslashreplace"))
    except (OSError, ValueError, RuntimeError) as error:
        raise UnoError(f"{brief(str(file))} can't be written: {getattr(error, 'strerror', None) or error}.") from error
    return None


def _cell(value: object) -> object:
    """The value for a spreadsheet, which runs text that starts like a formula unless an apostrophe comes first."""
    if isinstance(value, tuple):
        value = ", ".join(map(str, value))
    if isinstance(value, str) and (value.startswith(_FORMULA_STARTS) or value.lstrip().startswith(_FORMULA_STARTS)):
        return "'" + value
    return value
