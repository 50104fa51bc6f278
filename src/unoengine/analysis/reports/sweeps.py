"""What a sweep found: each combination's length, how uneven its seats are, and which bot wins."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from unoengine.analysis.errors import UnknownName, require
from unoengine.analysis.estimates import Estimate, Style
from unoengine.analysis.grid import Combination, Grid, shown
from unoengine.analysis.reports.measures import Pace, seat_gap
from unoengine.analysis.reports.notes import of_several
from unoengine.analysis.reports.report import Report, html_note, rules_line
from unoengine.analysis.reports.sheets import CsvPath, Row, as_csv, as_frame
from unoengine.display.grids import html_block, html_table, plain, text_table
from unoengine.model.errors import brief, listing

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Sweep(Mapping[Combination, Report]):
    """What `sweep` measured: a mapping from each combination, a tuple in the grid's order, to its `Report`.

    It prints, draws itself in a notebook, pickles, and is equal by value.

    Attributes:
        grid: Each setting's values.
        skipped: For each combination that couldn't be played, the reason.
    """

    def __init__(
        self, grid: Grid, reports: dict[Combination, Report], skipped: dict[Combination, str], pace: tuple[float, ...]
    ) -> None:
        self._grid, self._reports, self._pace = grid, reports, Pace(*pace)
        self.grid, self.skipped = grid.values, skipped

    def __getitem__(self, combination: Any) -> Report:
        # With one setting, its value will do, even if that is a list of bots or names.
        lists_each_setting = isinstance(combination, tuple | list) and (len(self.grid) > 1 or len(combination) == 1)
        values = combination if lists_each_setting else [combination]
        key = tuple(tuple(value) if isinstance(value, list) else value for value in values)
        if key in self.skipped:
            raise UnknownName(self._reason(key))
        if key not in self._reports:
            advice = f"Give a value from the grid for {listing(self.grid, 'and')}, as in {brief(next(iter(self)))}."
            raise UnknownName(f"There is no combination {brief(combination)}. {advice}")
        return self._reports[key]

    def __iter__(self) -> Iterator[Combination]:
        return iter(self._reports)

    def __len__(self) -> int:
        return len(self._reports)

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader must know before trusting this sweep, its reports' notes included."""
        return of_several({self._grid.label(key): report for key, report in self.items()})

    def to_dict(self) -> dict[str, Any]:
        """The `grid`, the `notes`, each of the `combinations` with its report, and those `skipped`, as JSON values."""
        played = [
            {"settings": self._settings(key), "report": report.to_dict()}
            | {name: self._estimates[name][key].to_dict() for name in ("minutes", "seat_gap")}
            for key, report in self.items()
        ]
        skipped = [{"settings": self._settings(key), "reason": reason} for key, reason in self.skipped.items()]
        grid = {key: [*map(_cell, values)] for key, values in self.grid.items()}
        return {
            "grid": grid,
            **self._pace._asdict(),
            "notes": [*self.notes],
            "combinations": played,
            "skipped": skipped,
        }

    def to_frame(self) -> pandas.DataFrame:
        """A row for each combination: its settings, then `minutes`, `minutes_low`, `minutes_high` and so on.

        With more than one kind of bot, each has columns such as `bot_wins_per_seat[smart]`, empty where it didn't play.
        """
        return as_frame(self._rows())

    def to_csv(self, path: CsvPath | None = None) -> str | None:
        """The same table as CSV, in a file or as text, as for `Report.to_csv`."""
        return as_csv(lambda _: self._rows(), path, "summary")

    def plot(self, *measures: str | Iterable[str], ax: Axes | None = None) -> Figure:
        """Draw a curve with its band for one setting, a heat map for two, and a row of maps for each further value.

        Args:
            measures: A panel for each, named as in `to_frame()`. By default, `"minutes"` and `"seat_gap"`, and
                with more than one kind of bot, `"bot_wins_per_seat"`, which draws them all.
            ax: Where to draw a single panel, instead of in a new figure.
        """
        require("matplotlib", "plot()")
        from unoengine.analysis.reports.plots import plot_sweep

        return plot_sweep(self, measures, ax)

    def __str__(self) -> str:
        header, lines, numbers = self._table()
        top = [plain(self._title()), plain(rules_line(self._grid.rules))]
        return "\n".join([*top, "", text_table(lines, header, right=numbers), "", *map(plain, self._footnotes())])

    def __repr__(self) -> str:
        return f"<Sweep of {listing(self.grid, 'and')}: {len(self):,} played, {len(self.skipped):,} skipped>"

    def _repr_html_(self) -> str:
        header, lines, numbers = self._table()
        table = html_table(lines, header, right=numbers, caption=self._title())
        return html_block(table, *map(html_note, [rules_line(self._grid.rules), *self._footnotes()]))

    @property
    def _first(self) -> Report:
        return next(iter(self.values()))

    @property
    def _bots(self) -> dict[str, str]:
        """If there is more than one kind of bot, each one's name by the key of its wins."""
        bots = {f"bot_wins_per_seat[{name}]": name for report in self.values() for name in report.bots}
        return bots if len(bots) > 1 else {}

    @functools.cached_property
    def _estimates(self) -> dict[str, dict[Combination, Estimate]]:
        """Each measure that every combination has, and each bot's wins where it played."""
        found = {"minutes": {key: report.minutes(*self._pace) for key, report in self.items()}}
        found["seat_gap"] = {key: _seat_gap(report)[0] for key, report in self.items()}
        names = [name for name, measure in self._first._measures.items() if measure.item is None and name not in found]
        for name in [*self._bots, *names]:
            found[name] = {key: each._measures[name].estimate for key, each in self.items() if name in each._measures}
        return found

    def _heading(self, name: str) -> tuple[str, bool]:
        """What a measure is called, and whether it is a share."""
        if name in ("minutes", "seat_gap"):
            game = "match" if self._first.matches else "round"
            return (f"Minutes a {game}", False) if name == "minutes" else ("Seat gap", True)
        if name in self._bots:
            return f"Wins a seat, {self._bots[name]}", True
        return self._first._measures[name].label, all(each._measures[name].sample.share for each in self.values())

    def _settings(self, key: Combination) -> dict[str, Any]:
        return dict(zip(self.grid, map(_cell, key), strict=True))

    def _rows(self) -> Iterator[Row]:
        for key in self:
            row = Row(self._settings(key))
            for name, estimates in self._estimates.items():
                row.update(zip((name, f"{name}_low", f"{name}_high"), estimates.get(key, [None] * 3), strict=True))
            yield row

    def _title(self) -> str:
        first = self._first
        table = first._seating()
        if "bots" in self.grid:
            table = "seats rotated" if first._experiment.rotate else "bots in seat order"
        elif "players" in self.grid and len(set(first.bots)) == 1:
            table = f"{first.bots[0]} bots"
        return f"Each combination: {first._size()}, {table}, seed {first.seed}"

    def _table(self) -> tuple[list[str], list[list[str]], range]:
        """The header, the lines, and the columns of numbers."""
        header, lines = [*self.grid], {key: [*map(shown, key)] for key in self}
        for name in ["turns", *["rounds_per_match"] * bool(self._first.matches), "minutes", *self._first.metrics]:
            label, share = self._heading(name)
            style = Style.of(self._estimates[name].values(), share=share)
            header.append(label)
            for key, estimate in self._estimates[name].items():
                lines[key].append(style.give_or_take(estimate))
        style = Style.of(self._estimates["seat_gap"].values(), share=True)
        for key, gap in self._estimates["seat_gap"].items():
            favored = self[key].players[_seat_gap(self[key])[1]] if gap.low > 0 else "-"
            lines[key] += [f"{style.number(gap.mean)} ({style.interval(gap)})", favored]
        numbers, header = range(len(self.grid), len(header) + 1), [*header, "Seat gap", "Ahead"]
        if bots := self._bots:
            header.append("Wins a seat, by bot")
            style = Style.of([wins for name in bots for wins in self._estimates[name].values()], share=True)
            for key, report in self.items():
                cells = (f"{bot} {style.give_or_take(wins)}" for bot, wins in report.bot_wins_per_seat.items())
                lines[key].append(", ".join(cells))
        return header, list(lines.values()), numbers

    def _reason(self, key: Combination) -> str:
        return f"{self._grid.label(key)} can't be played: {self.skipped[key]}"

    def _footnotes(self) -> list[str]:
        gap = "Seat gap: the best seat's share of the wins less the worst's. Ahead: that seat, if the gap is real."
        return [*self.notes, f"Intervals are 95%. {self._pace}", gap, *map(self._reason, self.skipped)]


def _seat_gap(report: Report) -> tuple[Estimate, int]:
    return seat_gap(report._measures["wins[0]"].sample.column, len(report.players))


def _cell(value: object) -> object:
    return value if value is None or isinstance(value, int | float | str) else shown(value)
