"""Several rulesets side by side."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, overload

import attrs

from unoengine import Record, UnoError
from unoengine.analysis.errors import Named, require, unknown
from unoengine.analysis.estimates import Column, Difference, Style, difference
from unoengine.analysis.reports.measures import style_of
from unoengine.analysis.reports.notes import mix_points_and_rounds, of_several
from unoengine.analysis.reports.report import Report, as_dicts, html_note
from unoengine.analysis.reports.sheets import CsvPath, Level, Row, as_csv, as_frame, as_row, names_variant
from unoengine.display.grids import html_block, html_table, plain, text_table
from unoengine.model.errors import listing

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LEGEND = (
    "Real: the difference's 95% interval leaves out zero, as 1 in 20 do by chance.",
    "The seats' intervals are widened (Bonferroni) to share that 1 in 20, and so are the bots'.",
)


class Comparison(Mapping[str, Report]):
    """What `compare` measured: a mapping from label to `Report`, with each variant's differences from the first.

    It prints, draws itself in a notebook, pickles, and is equal by value.
    """

    def __init__(self, reports: Mapping[str, Report]) -> None:
        self._reports = {label: attrs.evolve(report, variant=label) for label, report in reports.items()}

    def __getitem__(self, label: str) -> Report:
        if not isinstance(label, str) or label not in self._reports:
            raise unknown("variant", label, self._reports)
        return self._reports[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._reports)

    def __len__(self) -> int:
        return len(self._reports)

    @property
    def baseline(self) -> str:
        """The label of the first variant, which the others are measured against."""
        return next(iter(self))

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader must know before trusting this comparison, its reports' notes included."""
        return of_several(self)

    @functools.cached_property
    def differences(self) -> dict[str, dict[str, Difference]]:
        """For each variant after the first, its `Difference` in each of the `Report.estimates` that both have.

        Points are left out where one of the two counts rounds won instead.
        """
        first, old = self.baseline, self[self.baseline]._measures
        variants: dict[str, dict[str, Difference]] = {}
        for label, report in list(self.items())[1:]:
            new = report._measures
            reason = "Only {!r} has {!r}, so there is no difference: read it from that variant's estimates."
            absent = {key: reason.format(label if key in new else first, key) for key in new.keys() ^ old.keys()}
            if mix_points_and_rounds([report.rules, self[first].rules]):
                absent["points"] = f"One of {first!r} and {label!r} scores rounds won, so their points aren't compared."
            beside, changes = functools.cache(Column.beside), {}
            for key in [key for key in new if key not in absent]:
                ours, theirs = new[key].sample, old[key].sample
                changes[key] = difference(ours, theirs, beside(ours.column, theirs.column), new[key].family)
            variants[label] = Named(changes, absent=absent)
        others = f"Use {listing(map(repr, variants))}." if variants else "Compare it with another variant."
        return Named(variants, "variant", {first: f"{first!r} is the baseline, so it has no differences. {others}"})

    def record(self, row: Mapping[str, Any] | pandas.DataFrame) -> Record:
        """One game, move by move, from the variant that played it.

        Args:
            row: Its row from `to_frame()` or read back from `to_csv()`, or a frame of that one row.
        """
        cells = as_row(row) or {}
        if "variant" not in cells:
            problem = "Every variant has a game of each number: pass a row of to_frame() with its 'variant' column"
            raise UnoError(f"{problem}, or ask one variant, as in comparison[{self.baseline!r}].record(0).")
        cell = cells["variant"]
        alike = (label for label in self if cell not in self and names_variant(cell, label))
        return self[next(alike, cell)].record(cells)

    def to_dict(self) -> dict[str, Any]:
        """The `baseline`, the `notes`, the `reports` and the `differences` as JSON values."""
        reports = {label: report.to_dict() for label, report in self.items()}
        changes = {label: as_dicts(found) for label, found in self.differences.items()}
        return {"baseline": self.baseline, "notes": list(self.notes), "reports": reports, "differences": changes}

    def to_frame(self, of: Level = "rounds") -> pandas.DataFrame:
        """The reports' frames in one, with a column `variant`. The `"summary"` also has the differences."""
        return as_frame(self._sheet(of))

    @overload
    def to_csv(self, path: Level | None = None, of: Level | None = None) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def to_csv(self, path: CsvPath, of: Level | None = None) -> None: ...
    def to_csv(self, path: CsvPath | None = None, of: Level | None = None) -> str | None:
        """The same table as CSV, in a file or as text. The arguments are those of `Report.to_csv`."""
        return as_csv(self._sheet, path, of)

    def plot(self, *measures: str | Iterable[str], ax: Axes | None = None) -> Figure:
        """Draw each variant's estimates with their intervals. The arguments are those of `Report.plot`."""
        require("matplotlib", "plot()")
        from unoengine.analysis.reports.plots import plot_comparison

        return plot_comparison(self, measures, ax)

    def __str__(self) -> str:
        if len(self) == 1:
            return f"{plain(self.baseline)}: {self[self.baseline]}"
        tables = [text_table(lines, header, right=numbers) for _, header, lines, numbers in self._tables()]
        return "\n\n".join([plain(self._title()), *tables, "\n".join(map(plain, self._footnotes()))])

    def __repr__(self) -> str:
        return f"<Comparison of {', '.join(map(repr, self))}>"

    def _repr_html_(self) -> str:
        if len(self) == 1:
            return html_block(html_note(self.baseline), self[self.baseline]._repr_html_())
        tables = [html_table(lines, head, right=right, caption=title) for title, head, lines, right in self._tables()]
        return html_block(*tables, *map(html_note, [self._title() + ".", *self._footnotes()]))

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
                style = style_of([old, new])
                means = [style.give_or_take(old.estimate), style.give_or_take(new.estimate)]
                gap = [style.number(change.mean, signed=True), style.interval(change, signed=True)]
                yield [new.label, *means, *gap, "yes" if change.is_real else "no"]

    def _footnotes(self) -> list[str]:
        return [*self.notes, *_LEGEND, *self[self.baseline]._legend()]

    def _sheet(self, of: str) -> Iterator[Row]:
        """The reports' rows, each with every variant's columns."""
        sheets = {label: report._sheet(of) for label, report in self.items()}
        extra = ("difference", "difference_low", "difference_high", "is_real") if of == "summary" else ()
        blank = dict.fromkeys(["variant", *(name for rows in sheets.values() for name in rows[0]), *extra])
        for label, rows in sheets.items():
            for row in rows:
                if extra and (change := self.differences.get(label, {}).get(row["measure"])):
                    row.update(zip(extra, (*change, change.is_real), strict=True))
                yield Row(blank | row, variant=label)
