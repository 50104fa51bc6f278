"""Reports and comparisons as matplotlib figures."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from unoengine.analysis.estimates import Difference, Style
from unoengine.analysis.measures import PER_ROUND, Measure
from unoengine.analysis.notes import mix_points_and_rounds
from unoengine.analysis.plots import AS_TYPED, COLORS, chosen, draw_point, finish, legend, name_ticks, new_panels, short
from unoengine.analysis.plots.ticks import RoomyTicks

if TYPE_CHECKING:
    from unoengine.analysis.report import Report

_TITLES = {
    "wins": "Wins by seat",
    "bot_wins_per_seat": "Wins a seat, by bot",
    "rule_uses": "House rules: uses a round",
    "rule_rounds": "House rules: rounds used in",
}
_MOST_BINS = 50


def plot_report(report: Report, wanted: Sequence[str | Iterable[str]], ax: Axes | None) -> Figure:
    groups = _groups([report], wanted)
    figure, panels = new_panels(len(groups), ax, report._title(), max(len(report.rule_uses), len(report.bot_wins)))
    for group, panel in zip(groups, panels, strict=True):
        first = _of_group(report, group)[0]
        if first.item is not None:
            _by_item(panel, {"": report}, group)
        elif first.sample.share or math.isnan(first.estimate.mean):
            _by_variant(panel, {"": first}, {})
        else:
            _histogram(panel, first, _values(report, first))
    return figure


def plot_comparison(
    comparison: Mapping[str, Report],
    differences: Mapping[str, Mapping[str, Difference]],
    title: str,
    wanted: Sequence[str | Iterable[str]],
    ax: Axes | None,
) -> Figure:
    groups = _groups(list(comparison.values()), wanted)
    rules = {name for report in comparison.values() for name in report.rule_uses} if "rule_uses" in groups else ()
    figure, panels = new_panels(len(groups), ax, title, len(comparison) * max(len(rules) // 2, 1))
    needs_legend = False
    for group, panel in zip(groups, panels, strict=True):
        if group in _TITLES:
            _by_item(panel, comparison, group)
            needs_legend = True
            continue
        measures = {label: _of_group(report, group)[0] for label, report in comparison.items()}
        style = Style.of([each.estimate for each in measures.values()], share=_all_shares(measures))
        remarks = {
            label: f"{style.number(change.mean, signed=True)}, {'real' if change.is_real else 'may be chance'}"
            for label, changes in differences.items()
            if group in changes and math.isfinite((change := changes[group]).mean)
        }
        _by_variant(panel, measures, remarks)
    if needs_legend:
        legend(figure, ax, list(comparison))
    return figure


def _groups(reports: Sequence[Report], wanted: Sequence[str | Iterable[str]]) -> list[str]:
    known = list(dict.fromkeys(measure.group for report in reports for measure in report._measures.values()))
    if groups := chosen(wanted, known):
        # Totals would put a weak bot with two seats ahead of a strong bot with one.
        return ["bot_wins_per_seat" if group == "bot_wins" else group for group in groups]
    first = reports[0]
    groups = ["turns", "wins", *["bot_wins_per_seat"] * (len(first.bot_wins) > 1)]
    groups += ["rounds_per_match"] * bool(first.matches)
    groups += first.metrics
    groups += ["stalled"] * any(report.stalled.mean for report in reports)
    groups += ["rule_uses"] * (len(reports) == 1 and bool(first.rule_uses))
    fillers = 4 - len(groups) if len(groups) < 4 else len(groups) % 2
    mixed_scoring = mix_points_and_rounds(report.rules for report in reports)
    return groups + ["cards_drawn", "blocked" if mixed_scoring else "points"][:fillers]


def _histogram(ax: Axes, measure: Measure, counts: Counter[float]) -> None:
    low, high = min(counts), max(counts)
    if all(float(value).is_integer() for value in counts) and max(-low, high) < 1e12:
        # Each bin must hold the same number of whole values, or the bars would be ragged.
        width = math.ceil((high - low + 1) / _MOST_BINS)
        bins: Any = [edge - 0.5 for edge in range(int(low), int(high) + width + 1, width)]
        ax.xaxis.set_major_locator(RoomyTicks(integer=True))
    else:
        pad = max(abs(low), abs(high), 1) * 1e-9
        bins = [low - pad + (high - low + 2 * pad) * edge / _MOST_BINS for edge in range(_MOST_BINS + 1)]
        ax.xaxis.set_major_locator(RoomyTicks())
    total = counts.total()
    ax.hist(list(counts), bins, weights=[count / total for count in counts.values()], color=COLORS[0], alpha=0.8)
    estimate = measure.estimate
    if math.isfinite(estimate.low):
        ax.axvspan(estimate.low, estimate.high, color=COLORS[1], alpha=0.3, linewidth=0, zorder=0)
    ax.axvline(estimate.mean, color=COLORS[1], linewidth=1.2, label=f"mean {estimate}")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.margins(y=0.18)
    ax.legend(frameon=False, fontsize="small", loc="upper right")
    finish(ax, measure.label, "y")


def _by_variant(ax: Axes, measures: Mapping[str, Measure], remarks: Mapping[str, str]) -> None:
    """One line for each variant, with its mean written above it."""
    share = _all_shares(measures)
    style = Style.of([each.estimate for each in measures.values()], share=share)
    for line, (label, measure) in enumerate(measures.items()):
        draw_point(ax, measure.estimate, line, line, across=True)
        remark = f" ({remarks[label]})" if label in remarks else ""
        _caption(ax, measure.estimate.mean, line, style.number(measure.estimate.mean) + remark)
    first = next(iter(measures.values()))
    if len(measures) > 1 and math.isfinite(first.estimate.mean):
        ax.axvline(first.estimate.mean, color=COLORS[0], linewidth=0.8, linestyle=":", zorder=0)
    _lines(ax, list(measures), share)
    finish(ax, first.label, "x")


def _by_item(ax: Axes, reports: Mapping[str, Report], group: str) -> None:
    """Seats from left to right, or bots or rules from top to bottom, with a point for each variant."""
    series = [{measure.item: measure for measure in _of_group(report, group)} for report in reports.values()]
    items = list(dict.fromkeys(item for measures in series for item in measures))
    share, across, first = group != "rule_uses", group != "wins", next(iter(reports.values()))
    for variant, measures in enumerate(series):
        offset = (variant - (len(series) - 1) / 2) * 0.6 / len(series)
        for item, measure in measures.items():
            draw_point(ax, measure.estimate, items.index(item) + offset, variant, across=across)
            if across and len(series) == 1:
                text = Style.of([measure.estimate], share=share).number(measure.estimate.mean)
                _caption(ax, measure.estimate.mean, items.index(item), text)
    if across:
        seats = Counter(first.bots) if group == "bot_wins_per_seat" else Counter[str]()
        _lines(ax, [f"{item}{f' ×{seats[str(item)]}' * (seats[str(item)] > 1)}" for item in items], share)
    else:
        crowded = len(items) * max(len(name) for name in first.players) > 44
        names = [str(seat) if name == f"Seat {seat}" and crowded else name for seat, name in enumerate(first.players)]
        name_ticks(ax, "x", names)
        ax.set_xlim(-0.5, len(items) - 0.5)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    if group in ("wins", "bot_wins_per_seat"):
        for even in {_even_share(report) for report in reports.values()}:
            (ax.axvline if across else ax.axhline)(even, color="gray", linewidth=1, linestyle="--", zorder=0)
        ax.set_title("dashed: an even share", loc="right", size="small", color="gray")
    finish(ax, _TITLES[group], "x" if across else "y")


def _even_share(report: Report) -> float:
    """What each seat would win if all were alike. Teammates win a match together."""
    sizes: Counter[int] = Counter()
    for winners, games in report._measures["wins[0]"].sample.column.tally().items():
        if winners:
            sizes[winners.bit_count()] += games
    return max(sizes, key=sizes.__getitem__, default=1) / len(report.players)


def _caption(ax: Axes, mean: float, line: int, text: str) -> None:
    if math.isfinite(mean):
        backing = {"facecolor": ax.get_facecolor(), "linewidth": 0, "pad": 1}
        ax.annotate(text, (mean, line), (0, 8), textcoords="offset points", ha="center", size="small", bbox=backing)


def _lines(ax: Axes, labels: Sequence[str], share: bool) -> None:
    ax.set_yticks(range(len(labels)), [short(label) for label in labels], **AS_TYPED)
    ax.set_ylim(len(labels) - 0.5, -0.7)
    ax.tick_params(axis="y", length=0)
    lowest = ax.dataLim.x0
    ax.margins(x=0.35)
    if share:
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    if not math.isfinite(lowest):
        ax.set_xticks([])
        ax.text(0.5, 0.5, "It applied to no game.", ha="center", transform=ax.transAxes)
        return
    # The margin makes room for the captions, but a count has no ticks below zero, nor a share above 100%.
    ax.xaxis.set_major_locator(RoomyTicks(floor=0 if lowest >= 0 else -math.inf, ceiling=1.001 if share else math.inf))


def _of_group(report: Report, group: str) -> list[Measure]:
    return [measure for measure in report._measures.values() if measure.group == group]


def _all_shares(measures: Mapping[str, Measure]) -> bool:
    return all(measure.sample.share for measure in measures.values())


def _values(report: Report, measure: Measure) -> Counter[float]:
    if report.matches and measure.group in PER_ROUND:
        return Counter(report._results.rounds[measure.group])
    values: Counter[float] = Counter()
    for value, _, games in measure.sample.games():
        values[value] += games
    return values
