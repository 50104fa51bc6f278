"""What all the figures share: panels, points and labels. Colors other than the series' come from the style in use.

Importing this package loads matplotlib.
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D

from unoengine import UnoError
from unoengine.analysis.estimates import Estimate
from unoengine.display.grids import plain
from unoengine.model import arguments
from unoengine.model.errors import brief

# Okabe and Ito's colors, which color-blind readers can tell apart. Each variant has a marker of its own too.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#888888")
_MARKERS = "osD^vP"
_MOST_PANELS = 100
_MOST_NAMES = 15
# Users' text would otherwise be typeset, or refused, as a formula if it held two dollar signs.
AS_TYPED: dict[str, Any] = {"parse_math": False}


class _Figure(Figure):
    def _repr_mimebundle_(self, **options: object) -> None:
        # A notebook shows a cell's value and then every open figure, which would be this one twice.
        if "inline" in matplotlib.get_backend():
            pyplot.close(self)


def chosen(wanted: Sequence[str | Iterable[str]], known: Sequence[str]) -> list[str]:
    """The measures that were asked for, one by one or in lists."""
    names: list[object] = []
    for each in wanted:
        listed = isinstance(each, Iterable) and not isinstance(each, str | bytes)
        names += arguments.at_most("What to plot", each, _MOST_PANELS) if listed else [each]
    return [arguments.one_of("What to plot", name, known) for name in names]


def new_panels(count: int, ax: Axes | None, title: str, lines: int) -> tuple[Figure, list[Axes]]:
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
    figure.suptitle(textwrap.fill(plain(title) + "; 95% intervals", 62 * across), size="medium", **AS_TYPED)
    return figure, [figure.add_subplot(down, across, number + 1) for number in range(count)]


def name_ticks(ax: Axes, axis: str, names: Sequence[str]) -> None:
    """Name the places 0, 1, 2... of an axis: slanted if they are long, and only every so many if they are many."""
    step = math.ceil(len(names) / _MOST_NAMES)
    labels = [short(name) for name in names[::step]]
    slanted = axis == "x" and len(labels) * max(map(len, labels)) > 44
    slant: dict[str, Any] = {"rotation": 35 if len(labels) <= 10 else 60, "ha": "right"} if slanted else {}
    (ax.xaxis if axis == "x" else ax.yaxis).set_ticks(range(0, len(names), step), labels, **slant, **AS_TYPED)


def draw_point(ax: Axes, estimate: Estimate, place: float, variant: int, *, across: bool) -> None:
    mean, low, high = estimate
    bar = [[max(mean - low, 0)], [max(high - mean, 0)]] if math.isfinite(low) else None
    if across:
        ax.errorbar([mean], [place], xerr=bar, capsize=4, **series_style(variant))
    else:
        ax.errorbar([place], [mean], yerr=bar, capsize=3, **series_style(variant))


def series_style(variant: int) -> dict[str, Any]:
    return {"color": COLORS[variant % len(COLORS)], "marker": _MARKERS[variant % len(_MARKERS)], "markersize": 5}


def legend(figure: Figure, ax: Axes | None, labels: Sequence[str]) -> None:
    handles = [Line2D([], [], linestyle="", **series_style(variant)) for variant in range(len(labels))]
    # The labels are set afterward, since a legend may leave out one that starts with an underscore.
    blanks = [" "] * len(labels)
    if ax is None:
        box = figure.legend(handles, blanks, loc="outside lower center", ncols=min(len(labels), 4), frameon=False)
    else:
        box = ax.legend(handles, blanks, frameon=False)
    for text, label in zip(box.get_texts(), labels, strict=True):
        text.set(text=short(label), **AS_TYPED)


def finish(ax: Axes, title: str, grid: Any) -> None:
    ax.set_title(short(title, 40), loc="left", size="medium", weight="bold", **AS_TYPED)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis=grid, alpha=0.25)
    ax.set_axisbelow(True)


def short(text: str, length: int = 24) -> str:
    text = plain(text)
    return text if len(text) <= length else text[: length - 1] + "…"
