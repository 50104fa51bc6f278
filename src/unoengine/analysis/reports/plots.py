"""Results as matplotlib figures. Colors other than the series' come from the style in use.

Importing this module loads matplotlib.
"""

from __future__ import annotations

import itertools
import math
import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from matplotlib import get_backend, pyplot, rcParams
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import Locator, MaxNLocator, PercentFormatter

from unoengine import UnoError
from unoengine.analysis.estimates import PERCENT, Difference, Estimate, Style
from unoengine.analysis.grid import shown
from unoengine.analysis.reports.measures import PER_ROUND, style_of
from unoengine.analysis.reports.notes import mix_points_and_rounds
from unoengine.display.grids import plain
from unoengine.model import arguments
from unoengine.model.errors import brief

if TYPE_CHECKING:
    from unoengine import Comparison, Report, Sweep

# Okabe and Ito's colors, which color-blind readers can tell apart. Each variant has a marker of its own too.
_COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#888888")
_MARKERS = "osD^vP"
# Users' text would otherwise be typeset, or refused, as a formula if it held two dollar signs.
_AS_TYPED: dict[str, Any] = {"parse_math": False}
_BOT_WINS = "bot_wins_per_seat"
_MOST_PANELS, _MOST_NAMES, _MOST_BINS, _MOST_MAPS = 100, 15, 50, 12
_MOST_WRITTEN = 8  # A heat map with more cells a side has no room for their figures.
_LINES_FOR_BOTS = 7
_UNPLAYED = Estimate(math.nan, math.nan, math.nan)
_TITLES = {
    "wins": "Wins by seat",
    "bot_wins_per_seat": "Wins a seat, by bot",
    "rule_uses": "House rules: uses a round",
    "rule_rounds": "House rules: rounds used in",
}


def plot_report(report: Report, wanted: Sequence[str | Iterable[str]], ax: Axes | None) -> Figure:
    groups = _panel_groups([report], wanted)
    figure, panels = _new_panels(len(groups), ax, report._title(), max(len(report.rule_uses), len(report.bot_wins)))
    for group, panel in zip(groups, panels, strict=True):
        if group in _TITLES:
            _by_item(panel, {"": report}, group)
        elif report._measures[group].sample.share or math.isnan(report.estimates[group].mean):
            _by_variant(panel, {"": report}, group, {})
        else:
            _histogram(panel, report, group)
    return figure


def plot_comparison(comparison: Comparison, wanted: Sequence[str | Iterable[str]], ax: Axes | None) -> Figure:
    groups = _panel_groups(list(comparison.values()), wanted)
    rules = {name for report in comparison.values() for name in report.rule_uses} if "rule_uses" in groups else ()
    figure, panels = _new_panels(len(groups), ax, comparison._title(), len(comparison) * max(len(rules) // 2, 1))
    for group, panel in zip(groups, panels, strict=True):
        if group in _TITLES:
            _by_item(panel, comparison, group)
        else:
            changes = {label: found[group] for label, found in comparison.differences.items() if group in found}
            _by_variant(panel, comparison, group, changes)
    if _TITLES.keys() & groups:
        _legend(figure, ax, list(comparison))
    return figure


def _panel_groups(reports: Sequence[Report], wanted: Sequence[str | Iterable[str]]) -> list[str]:
    known = list(dict.fromkeys(measure.group for report in reports for measure in report._measures.values()))
    if groups := _chosen(wanted, known):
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


def _histogram(ax: Axes, report: Report, group: str) -> None:
    measure, counts = report._measures[group], Counter[float]()
    if report.matches and group in PER_ROUND:
        counts.update(report._results.rounds[group])
    else:
        for value, _, games in measure.sample.games():
            counts[value] += games
    low, high = min(counts), max(counts)
    if all(float(value).is_integer() for value in counts) and max(-low, high) < 1e12:
        # Each bin must hold the same number of whole values, or the bars would be ragged.
        width = math.ceil((high - low + 1) / _MOST_BINS)
        bins: Any = [edge - 0.5 for edge in range(int(low), int(high) + width + 1, width)]
        ax.xaxis.set_major_locator(_RoomyTicks(integer=True))
    else:
        pad = max(abs(low), abs(high), 1) * 1e-9
        bins = [low - pad + (high - low + 2 * pad) * edge / _MOST_BINS for edge in range(_MOST_BINS + 1)]
        ax.xaxis.set_major_locator(_RoomyTicks())
    total = counts.total()
    ax.hist(list(counts), bins, weights=[count / total for count in counts.values()], color=_COLORS[0], alpha=0.8)
    estimate = measure.estimate
    if math.isfinite(estimate.low):
        ax.axvspan(estimate.low, estimate.high, color=_COLORS[1], alpha=0.3, linewidth=0, zorder=0)
    ax.axvline(estimate.mean, color=_COLORS[1], linewidth=1.2, label=f"mean {estimate}")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.margins(y=0.18)
    ax.legend(frameon=False, fontsize="small", loc="upper right")
    _finish(ax, measure.label, "y")


def _by_variant(ax: Axes, reports: Mapping[str, Report], group: str, changes: Mapping[str, Difference]) -> None:
    """One line for each variant, with its mean and any difference written above it."""
    measures = {label: report._measures[group] for label, report in reports.items()}
    style = style_of(measures.values())
    for line, (label, measure) in enumerate(measures.items()):
        _draw_point(ax, measure.estimate, line, line, across=True)
        text = style.number(measure.estimate.mean)
        if (change := changes.get(label)) and math.isfinite(change.mean):
            text += f" ({style.number(change.mean, signed=True)}, {'real' if change.is_real else 'may be chance'})"
        _caption(ax, measure.estimate.mean, line, text)
    first = next(iter(measures.values()))
    if len(measures) > 1 and math.isfinite(first.estimate.mean):
        ax.axvline(first.estimate.mean, color=_COLORS[0], linewidth=0.8, linestyle=":", zorder=0)
    _label_lines(ax, list(measures), style.share)
    _finish(ax, first.label, "x")


def _by_item(ax: Axes, reports: Mapping[str, Report], group: str) -> None:
    """Seats from left to right, or bots or rules from top to bottom, with a point for each variant."""
    series = [report._group(group) for report in reports.values()]
    items = list(dict.fromkeys(item for estimates in series for item in estimates))
    share, across, first = group != "rule_uses", group != "wins", next(iter(reports.values()))
    for variant, estimates in enumerate(series):
        offset = (variant - (len(series) - 1) / 2) * 0.6 / len(series)
        for item, estimate in estimates.items():
            _draw_point(ax, estimate, items.index(item) + offset, variant, across=across)
            if across and len(series) == 1:
                _caption(ax, estimate.mean, items.index(item), Style.of([estimate], share=share).number(estimate.mean))
    if across:
        seats = Counter(first.bots) if group == "bot_wins_per_seat" else Counter[str]()
        _label_lines(ax, [f"{item}{f' ×{seats[item]}' * (seats[item] > 1)}" for item in items], share)
    else:
        crowded = len(items) * max(len(name) for name in first.players) > 44
        names = [str(seat) if name == f"Seat {seat}" and crowded else name for seat, name in enumerate(first.players)]
        _name_ticks(ax, "x", names)
        ax.set_xlim(-0.5, len(items) - 0.5)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    if group in ("wins", "bot_wins_per_seat"):
        for even in {_even_share(report) for report in reports.values()}:
            (ax.axvline if across else ax.axhline)(even, color="gray", linewidth=1, linestyle="--", zorder=0)
        ax.set_title("dashed: an even share", loc="right", size="small", color="gray")
    _finish(ax, _TITLES[group], "x" if across else "y")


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


def _label_lines(ax: Axes, labels: Sequence[str], share: bool) -> None:
    ax.set_yticks(range(len(labels)), [_short(label) for label in labels], **_AS_TYPED)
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
    ax.xaxis.set_major_locator(_RoomyTicks(floor=0 if lowest >= 0 else -math.inf, ceiling=1.001 if share else math.inf))


def plot_sweep(sweep: Sweep, wanted: Sequence[str | Iterable[str]], ax: Axes | None) -> Figure:
    grid, estimates, bots = sweep.grid, sweep._estimates, sweep._bots
    of_bots = [_BOT_WINS] if bots else []
    names = _chosen(wanted, [*estimates, *of_bots]) or ["minutes", "seat_gap", *of_bots]
    varied = [key for key, values in grid.items() if len(values) > 1] or list(grid)[:1]
    axes = {key: sorted(grid[key]) if _are_numbers(grid[key]) else grid[key] for key in varied[:2]}
    if len(axes) > 1:  # The bots' curves share a panel, but each needs a map of its own.
        names = [each for name in names for each in (bots if name == _BOT_WINS else [name])]
    rest = [key for key in grid if key not in axes]
    slices = [dict(zip(rest, values, strict=True)) for values in itertools.product(*(grid[key] for key in rest))]
    if len(slices) > (_MOST_MAPS if ax is None else 1):
        problem = f"This sweep needs {len(slices):,} heat maps a measure, and a figure holds {_MOST_MAPS}, an ax one"
        raise UnoError(f"{problem}: vary fewer settings, or plot from to_frame().")
    lines = min(len(axes[varied[0]]), _MOST_WRITTEN) if len(axes) > 1 else 0
    if "bots" in axes:  # Their names are long, and are written slanted.
        lines = max(lines, _LINES_FOR_BOTS)
    figure, panels = _new_panels(len(slices) * len(names), ax, sweep._title(), lines)
    for (fixed, name), panel in zip(itertools.product(slices, names), panels, strict=True):
        label, share = ("Wins a seat, by bot", True) if name == _BOT_WINS else sweep._heading(name)
        places = (fixed | dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values()))
        keys = [tuple(place[key] for key in grid) for place in places]
        drawn = bots if name == _BOT_WINS else [name]
        series = [[estimates[each].get(key, _UNPLAYED) for key in keys] for each in drawn]
        _finish(panel, label, "y")
        if len(axes) == 1:
            _curves(panel, axes[varied[0]], series, share)
            if name == _BOT_WINS:
                _legend(figure, ax, list(bots.values()))
        else:
            _heat_map(panel, list(axes.values()), series[0], list(estimates[name].values()), share)
            panel.set_ylabel(_short(varied[0]), **_AS_TYPED)
        panel.set_xlabel(_short(list(axes)[-1]), **_AS_TYPED)
        where = ", ".join(f"{key}={shown(fixed[key])}" for key in varied[2:])
        panel.set_title(_short(where, 32), loc="right", size="small", **_AS_TYPED)
    return figure


def _curves(ax: Axes, values: Sequence[Any], series: Sequence[Sequence[Estimate]], share: bool) -> None:
    played = [[(x, *y) for x, y in zip(values, found, strict=True) if y is not _UNPLAYED] for found in series]
    if _are_numbers(values) and all(len(points) > 1 for points in played):
        for number, points in enumerate(played):
            places, means, lows, highs = zip(*points, strict=True)
            ax.fill_between(places, lows, highs, color=_series_style(number)["color"], alpha=0.2, linewidth=0)
            ax.plot(places, means, **_series_style(number))
        ax.xaxis.set_major_locator(_RoomyTicks(integer=all(isinstance(value, int) for value in values)))
    else:
        for number, found in enumerate(series):
            offset = (number - (len(series) - 1) / 2) * 0.4 / len(series)
            for place, estimate in enumerate(found):
                _draw_point(ax, estimate, place + offset, number, across=False)
        _name_ticks(ax, "x", [*map(shown, values)])
        ax.set_xlim(-0.5, len(values) - 0.5)
    if share:
        ax.yaxis.set_major_formatter(PercentFormatter(1))


def _heat_map(ax: Axes, sides: list[Any], found: Sequence[Estimate], every: Sequence[Estimate], share: bool) -> None:
    """One map, on the color scale of `every` estimate of its measure. A combination that wasn't played is blank."""
    down, across = sides
    # The colors span the intervals, not just the means, so that chance alone makes no bold pattern.
    ends = [value for each in every for value in each if math.isfinite(value)] or [0]
    scale, style = Normalize(min(ends), max(ends)), Style.of(every, share=share)
    cells = [[each.mean for each in found[start : start + len(across)]] for start in range(0, len(found), len(across))]
    image = ax.imshow(cells, cmap="viridis", norm=scale, origin="lower", aspect="auto", interpolation="nearest")
    ax.figure.colorbar(image, ax=ax, format=PercentFormatter(1) if share else None)
    ax.grid(False)
    _name_ticks(ax, "x", [*map(shown, across)])
    _name_ticks(ax, "y", [*map(shown, down)])
    for number, estimate in enumerate(found if max(map(len, sides)) <= _MOST_WRITTEN else ()):
        row, column = divmod(number, len(across))
        color = "gray" if math.isnan(estimate.mean) else "white" if scale(estimate.mean) < 0.55 else "black"
        text = style.give_or_take(estimate).replace(" ", "\n")
        size = "small" if len(across) <= 5 else "x-small"
        ax.text(column, row, text, color=color, ha="center", va="center", size=size)


def _are_numbers(values: Sequence[Any]) -> bool:
    return all(type(value) in (int, float) for value in values)


def plot_odds(bars: Sequence[tuple[str, Estimate, str]], title: str, ax: Axes | None) -> Figure:
    """A bar for each move, from its label, its chance and its color."""
    figure, (panel,) = _new_panels(1, ax, title, len(bars))
    for place, (_, (mean, low, high), color) in enumerate(bars):
        margins = [[mean - low], [high - mean]]
        bar = panel.barh(place, mean, 0.6, color=color, xerr=margins, ecolor=rcParams["text.color"], capsize=3)
        panel.bar_label(bar, [PERCENT.number(mean)], padding=4, size="small")
    panel.set_yticks(range(len(bars)), [_short(label, 48) for label, _, _ in bars], **_AS_TYPED)
    panel.set(xlim=(0, 1), ylim=(len(bars) - 0.4, -0.6), xlabel="Gray: surely worse than the best")
    panel.xaxis.set_major_formatter(PercentFormatter(1))
    _finish(panel, "Rounds won", "x")
    return figure


class _Figure(Figure):
    def _repr_mimebundle_(self, **options: object) -> None:
        # A notebook shows a cell's value and then every open figure, which would be this one twice.
        if "inline" in get_backend():
            pyplot.close(self)


def _chosen(wanted: Sequence[str | Iterable[str]], known: Sequence[str]) -> list[str]:
    """The measures that were asked for, one by one or in lists."""
    names: list[object] = []
    for each in wanted:
        listed = isinstance(each, Iterable) and not isinstance(each, str | bytes)
        names += arguments.at_most("What to plot", each, _MOST_PANELS) if listed else [each]
    return [arguments.one_of("What to plot", name, known) for name in names]


def _new_panels(count: int, ax: Axes | None, title: str, lines: int) -> tuple[Figure, list[Axes]]:
    """A figure and its panels, each tall enough for that many lines."""
    if ax is not None:
        if not isinstance(ax, Axes):
            raise UnoError(f"ax must be one matplotlib Axes, not {brief(ax)}.")
        if count != 1:
            raise UnoError("One ax holds one panel: name a single measure, as in plot('turns', ax=ax).")
        figure: Any = ax.figure
        return figure.figure, [ax]
    across = min(count, 2)
    down = -(-count // across)
    size = (4.9 * across + 0.8 * (across == 1), max(2.8, 0.45 * lines + 0.8) * down + 0.7)
    layout = ConstrainedLayoutEngine(h_pad=0.09, w_pad=0.12)
    figure = pyplot.figure(figsize=size, layout=layout, FigureClass=_Figure)
    figure.suptitle(textwrap.fill(plain(title) + "; 95% intervals", 62 * across), size="medium", **_AS_TYPED)
    return figure, [figure.add_subplot(down, across, number + 1) for number in range(count)]


def _name_ticks(ax: Axes, axis: str, names: Sequence[str]) -> None:
    """Name the places 0, 1, 2... of an axis: slanted if they are long, and only every so many if they are many."""
    step = math.ceil(len(names) / _MOST_NAMES)
    labels = [_short(name) for name in names[::step]]
    slanted = axis == "x" and len(labels) * max(map(len, labels)) > 44
    slant: dict[str, Any] = {"rotation": 35 if len(labels) <= 10 else 60, "ha": "right"} if slanted else {}
    (ax.xaxis if axis == "x" else ax.yaxis).set_ticks(range(0, len(names), step), labels, **slant, **_AS_TYPED)


def _draw_point(ax: Axes, estimate: Estimate, place: float, variant: int, *, across: bool) -> None:
    mean, low, high = estimate
    bar = [[max(mean - low, 0)], [max(high - mean, 0)]] if math.isfinite(low) else None
    if across:
        ax.errorbar([mean], [place], xerr=bar, capsize=4, **_series_style(variant))
    else:
        ax.errorbar([place], [mean], yerr=bar, capsize=3, **_series_style(variant))


def _series_style(variant: int) -> dict[str, Any]:
    return {"color": _COLORS[variant % len(_COLORS)], "marker": _MARKERS[variant % len(_MARKERS)], "markersize": 5}


def _legend(figure: Figure, ax: Axes | None, labels: Sequence[str]) -> None:
    handles = [Line2D([], [], linestyle="", **_series_style(variant)) for variant in range(len(labels))]
    # The labels are set afterward, since a legend may leave out one that starts with an underscore.
    blanks = [" "] * len(labels)
    if ax is None:
        box = figure.legend(handles, blanks, loc="outside lower center", ncols=min(len(labels), 4), frameon=False)
    else:
        box = ax.legend(handles, blanks, frameon=False)
    for text, label in zip(box.get_texts(), labels, strict=True):
        text.set(text=_short(label), **_AS_TYPED)


def _finish(ax: Axes, title: str, grid: Any) -> None:
    ax.set_title(_short(title, 40), loc="left", size="medium", weight="bold", **_AS_TYPED)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis=grid, alpha=0.25)
    ax.set_axisbelow(True)


def _short(text: str, length: int = 24) -> str:
    text = plain(text)
    return text if len(text) <= length else text[: length - 1] + "…"


class _RoomyTicks(Locator):
    """As many round values from `floor` to `ceiling` as fit side by side. Matplotlib's own assume short labels."""

    def __init__(self, *, floor: float = -math.inf, ceiling: float = math.inf, integer: bool = False) -> None:
        self._floor, self._ceiling, self._integer = floor, ceiling, integer

    def __call__(self) -> list[float]:
        axis: Any = self.axis
        left, right = sorted(axis.get_view_interval())
        points_a_unit = max(axis.axes.bbox.width, 1) * 72 / axis.figure.dpi / (right - left)
        font = axis.majorTicks[0].label1.get_fontproperties()
        thinned: list[float] = []
        for bins in range(9, 0, -1):
            even = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=self._integer, min_n_ticks=1).tick_values(left, right)
            ticks = [tick for tick in even if max(left, self._floor) <= tick <= min(right, self._ceiling)]
            if len(ticks) < 2:  # One tick gives no scale, so some of the finer ones are better.
                return thinned or ticks
            labels = axis.get_major_formatter().format_ticks(ticks)
            widest = max(text_to_path.get_text_width_height_descent(label, font, False)[0] for label in labels)
            stride = math.ceil((widest + font.get_size_in_points()) / ((ticks[1] - ticks[0]) * points_a_unit))
            if stride == 1:
                return ticks
            thinned = ticks[::stride]
        return thinned
