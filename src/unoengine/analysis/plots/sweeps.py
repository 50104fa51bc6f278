"""A sweep as a matplotlib figure: curves for one setting, and heat maps for more."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from unoengine import UnoError
from unoengine.analysis.estimates import Estimate, Style
from unoengine.analysis.grid import Combination, shown
from unoengine.analysis.plots import (
    AS_TYPED,
    chosen,
    draw_point,
    finish,
    legend,
    name_ticks,
    new_panels,
    series_style,
    short,
)
from unoengine.analysis.plots.ticks import RoomyTicks

_BOT_WINS = "bot_wins_per_seat"
_MOST_MAPS = 12
_MOST_WRITTEN = 8
_LINES_FOR_BOTS = 7
_UNPLAYED = Estimate(math.nan, math.nan, math.nan)


def plot_sweep(
    grid: Mapping[str, Sequence[Any]],
    estimates: Mapping[str, Mapping[Combination, Estimate]],
    headings: Mapping[str, tuple[str, bool]],
    bots: Mapping[str, str],
    title: str,
    wanted: Sequence[str | Iterable[str]],
    ax: Axes | None,
) -> Figure:
    """`bots` has each bot's name by the key of its wins, if there is more than one kind."""
    of_bots = [_BOT_WINS] if bots else []
    names = chosen(wanted, [*estimates, *of_bots]) or ["minutes", "seat_gap", *of_bots]
    varied = [key for key, values in grid.items() if len(values) > 1] or list(grid)[:1]
    axes = {key: sorted(grid[key]) if _are_numbers(grid[key]) else grid[key] for key in varied[:2]}
    if len(axes) > 1:  # The bots' curves share a panel, but each needs a map of its own.
        names = [each for name in names for each in (bots if name == _BOT_WINS else [name])]
    rest = [key for key in grid if key not in axes]
    slices = [dict(zip(rest, values, strict=True)) for values in itertools.product(*(grid[key] for key in rest))]
    if len(slices) > (_MOST_MAPS if ax is None else 1):
        raise UnoError(
            f"This sweep needs {len(slices):,} heat maps a measure, and a figure holds {_MOST_MAPS}, an ax one: "
            "vary fewer settings, or plot from to_frame()."
        )
    lines = min(len(axes[varied[0]]), _MOST_WRITTEN) if len(axes) > 1 else 0
    if "bots" in axes:  # Their names are long, and are written slanted.
        lines = max(lines, _LINES_FOR_BOTS)
    figure, panels = new_panels(len(slices) * len(names), ax, title, lines)
    for (fixed, name), panel in zip(itertools.product(slices, names), panels, strict=True):
        label, share = ("Wins a seat, by bot", True) if name == _BOT_WINS else headings[name]
        places = (fixed | dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values()))
        keys = [tuple(place[key] for key in grid) for place in places]
        series = [
            [estimates[each].get(key, _UNPLAYED) for key in keys] for each in (bots if name == _BOT_WINS else [name])
        ]
        finish(panel, label, "y")
        if len(axes) == 1:
            _curves(panel, axes[varied[0]], series, share)
            if name == _BOT_WINS:
                legend(figure, ax, list(bots.values()))
        else:
            _heat_map(panel, list(axes.values()), series[0], list(estimates[name].values()), share)
            panel.set_ylabel(short(varied[0]), **AS_TYPED)
        panel.set_xlabel(short(list(axes)[-1]), **AS_TYPED)
        where = ", ".join(f"{key}={shown(fixed[key])}" for key in varied[2:])
        panel.set_title(short(where, 32), loc="right", size="small", **AS_TYPED)
    return figure


def _curves(ax: Axes, values: Sequence[Any], series: Sequence[Sequence[Estimate]], share: bool) -> None:
    played = [[(x, *y) for x, y in zip(values, found, strict=True) if y is not _UNPLAYED] for found in series]
    if _are_numbers(values) and all(len(points) > 1 for points in played):
        for number, points in enumerate(played):
            places, means, lows, highs = zip(*points, strict=True)
            ax.fill_between(places, lows, highs, color=series_style(number)["color"], alpha=0.2, linewidth=0)
            ax.plot(places, means, **series_style(number))
        ax.xaxis.set_major_locator(RoomyTicks(integer=all(isinstance(value, int) for value in values)))
    else:
        for number, found in enumerate(series):
            for place, estimate in enumerate(found):
                draw_point(
                    ax, estimate, place + (number - (len(series) - 1) / 2) * 0.4 / len(series), number, across=False
                )
        name_ticks(ax, "x", [*map(shown, values)])
        ax.set_xlim(-0.5, len(values) - 0.5)
    if share:
        ax.yaxis.set_major_formatter(PercentFormatter(1))


def _heat_map(
    ax: Axes, sides: Sequence[Sequence[Any]], found: Sequence[Estimate], every: Sequence[Estimate], share: bool
) -> None:
    """One map, on the color scale of `every` estimate of its measure. A combination that wasn't played is blank."""
    down, across = sides
    # The colors span the intervals, not just the means, so that chance alone makes no bold pattern.
    ends = [value for each in every for value in each if math.isfinite(value)] or [0]
    scale, style = Normalize(min(ends), max(ends)), Style.of(every, share=share)
    cells = [[each.mean for each in found[start : start + len(across)]] for start in range(0, len(found), len(across))]
    image = ax.imshow(cells, cmap="viridis", norm=scale, origin="lower", aspect="auto", interpolation="nearest")
    ax.figure.colorbar(image, ax=ax, format=PercentFormatter(1) if share else None)
    ax.grid(False)
    name_ticks(ax, "x", [*map(shown, across)])
    name_ticks(ax, "y", [*map(shown, down)])
    for number, estimate in enumerate(found if max(map(len, sides)) <= _MOST_WRITTEN else ()):
        row, column = divmod(number, len(across))
        color = "gray" if math.isnan(estimate.mean) else "white" if scale(estimate.mean) < 0.55 else "black"
        text = style.give_or_take(estimate).replace(" ", "\n")
        ax.text(
            column, row, text, color=color, ha="center", va="center", size="small" if len(across) <= 5 else "x-small"
        )


def _are_numbers(values: Sequence[Any]) -> bool:
    return all(type(value) in (int, float) for value in values)
