"""Several rulesets side by side."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from unoengine import UnoError
from unoengine.analysis.estimates import Difference, Style, difference
from unoengine.analysis.extras import require
from unoengine.analysis.report import Report, Sheet, html_note
from unoengine.analysis.rows import Row, as_csv, as_frame
from unoengine.display.tables import html_block, html_table, plain, text_table
from unoengine.model.errors import brief, suggestion

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_KEY = "Real: the difference's 95% interval leaves out zero, as 1 in 20 do by chance."


class UnknownVariant(UnoError, KeyError):
    """A `KeyError` too, so that `in` and `get` work as on any mapping."""

    __str__ = UnoError.__str__


class Comparison(Mapping[str, Report]):
    """What `compare` measured: a mapping from label to `Report`, with each variant's differences from the first.

    It prints, draws itself in a notebook, pickles, and is equal by value.
    """

    def __init__(self, reports: Mapping[str, Report]) -> None:
        self._reports = dict(reports)

    def __getitem__(self, label: str) -> Report:
        if not isinstance(label, str) or label not in self._reports:
            raise UnknownVariant(f"There is no variant {brief(label)}. {suggestion(label, self._reports)}")
        return self._reports[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._reports)

    def __len__(self) -> int:
        return len(self._reports)

    @property
    def baseline(self) -> str:
        """The label of the first variant, which the others are measured against."""
        return next(iter(self))

    @functools.cached_property
    def differences(self) -> dict[str, dict[str, Difference]]:
        """For each variant after the first, its `Difference` in each of the `Report.estimates` that both have."""
        old = self[self.baseline]._measures
        return {
            label: {
                key: difference(new.sample, new.estimate, old[key].sample, old[key].estimate)
                for key, new in report._measures.items()
                if key in old
            }
            for label, report in self.items()
            if label != self.baseline
        }

    def to_dict(self) -> dict[str, Any]:
        """The `baseline`, the `reports` and the `differences` as JSON values."""
        return {
            "baseline": self.baseline,
            "reports": {label: report.to_dict() for label, report in self.items()},
            "differences": {
                label: {key: change.to_dict() for key, change in changes.items()}
                for label, changes in self.differences.items()
            },
        }

    def to_frame(self, of: Sheet = "rounds") -> pandas.DataFrame:
        """The reports' frames in one, with a column `variant`. The `"summary"` also has the differences."""
        return as_frame(*self._sheet(of))

    def to_csv(self, of: Sheet = "rounds") -> str:
        """The same table as CSV, with an apostrophe before any name that a spreadsheet would run as a formula."""
        return as_csv(*self._sheet(of))

    def plot(self, *measures: str, ax: Axes | None = None) -> Figure:
        """Draw each variant's estimates with their intervals. The arguments are those of `Report.plot`."""
        require("matplotlib", "plot()")
        from unoengine.analysis.plots import plot_comparison

        return plot_comparison(self, measures, ax)

    def __str__(self) -> str:
        if len(self) == 1:
            return f"{plain(self.baseline)}: {self[self.baseline]}"
        tables = [text_table(lines, header, right=numbers) for _, header, lines, numbers in self._tables()]
        return "\n\n".join([plain(self._title()), *tables, "\n".join(map(plain, self._notes()))])

    def __repr__(self) -> str:
        return f"<Comparison of {', '.join(map(repr, self))}>"

    def _repr_html_(self) -> str:
        if len(self) == 1:
            return html_block(html_note(self.baseline), self[self.baseline]._repr_html_())
        tables = [
            html_table(lines, header, right=numbers, caption=title) for title, header, lines, numbers in self._tables()
        ]
        return html_block(*tables, *map(html_note, [self._title() + ".", *self._notes()]))

    def _title(self) -> str:
        return f"Each variant: {self[self.baseline]._title()}"

    def _tables(self) -> Iterator[tuple[str, tuple[str, ...], list[list[str]], range]]:
        """Each table's title, header, lines, and columns of numbers."""
        for label in self.differences:
            header = ("Measure", self.baseline, label, "Difference", "95% interval", "Real")
            yield f"{label} against {self.baseline}", header, list(self._lines(label)), range(1, 5)
        uses = [
            [label, name, Style.of([count]).give_or_take(count), Style.of([share], share=True).give_or_take(share)]
            for label, report in self.items()
            for (name, count), share in zip(report.rule_uses.items(), report.rule_rounds.values(), strict=True)
        ]
        if uses:
            yield "House rules in play", ("Variant", "House rule", "Uses a round", "Rounds used in"), uses, range(2, 4)

    def _lines(self, label: str) -> Iterator[list[str]]:
        changes, olds = self.differences[label], self[self.baseline]._measures
        for new in self[label]._shown():
            if new.key in changes:
                change, old = changes[new.key], olds[new.key]
                style = Style.of([old.estimate, new.estimate], share=old.sample.share and new.sample.share)
                means = [style.give_or_take(old.estimate), style.give_or_take(new.estimate)]
                gap = [style.number(change.mean, signed=True), style.interval(change, signed=True)]
                yield [new.label, *means, *gap, "yes" if change.is_real else "no"]

    def _notes(self) -> list[str]:
        return [_KEY, *(f"{label}: {note}" for label, report in self.items() for note in report._notes())]

    def _sheet(self, of: str) -> tuple[list[str], Iterator[Row]]:
        sheets = {label: report._sheet(of) for label, report in self.items()}
        columns = ["variant", *{name: None for rows in sheets.values() for name in rows[0]}]
        extra = ("difference", "difference_low", "difference_high", "is_real") if of == "summary" else ()

        def labeled(label: str, row: Row) -> Row:
            change = self.differences.get(label, {}).get(row["measure"]) if extra else None
            return Row(row | dict(zip(extra, (*change, change.is_real) if change else (), strict=False)), variant=label)

        return [*columns, *extra], (labeled(label, row) for label, rows in sheets.items() for row in rows)
