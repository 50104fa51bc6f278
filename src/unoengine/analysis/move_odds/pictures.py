"""The moves as bars with their intervals: in text, in HTML and in a plot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import attrs

from unoengine import Action, Card, Color, Draw, View
from unoengine.analysis.estimates import Estimate, Style
from unoengine.display.grids import html_table, svg_image, text_table
from unoengine.display.pictures import cards, svg

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PERCENT = Style(decimals=1, share=True)
_HEADER = ("Move", "Wins", "", "Against the best")
_TEXT_WIDTH, _PICTURE_WIDTH = 20, 200
# For a move that may be the best, and one that is surely worse. Both show on a light page and on a dark one.
_BLUE, _GRAY = "#3b8fd4", "#9098a3"


class Line(NamedTuple):
    """One move as it is shown."""

    action: Action
    label: str
    chance: Estimate
    verdict: str
    is_worse: bool


def as_text(lines: Sequence[Line]) -> str:
    rows = []
    for line in lines:
        low, high = round(line.chance.low * _TEXT_WIDTH), round(line.chance.high * _TEXT_WIDTH)
        bar = ("#" * low + "-" * (high - low)).ljust(_TEXT_WIDTH, ".")
        rows.append((line.label, PERCENT.give_or_take(line.chance), bar, line.verdict))
    return text_table(rows, _HEADER, right=(1,))


def as_html(lines: Sequence[Line], view: View) -> str:
    rows = [
        (_card(line.action, view), line.label, PERCENT.give_or_take(line.chance), _bar(line), line.verdict)
        for line in lines
    ]
    return html_table(rows, ("", *_HEADER), right=(2,)).replace("vertical-align:top", "vertical-align:middle")


def _card(action: Action, view: View) -> str:
    """The card that the move plays, chooses or draws, beside the color that it names."""
    art = cards.BACK if isinstance(action, Draw) else ""
    for part in attrs.astuple(action, recurse=False):
        if isinstance(part, Card):
            art += cards.face(part, view.side)
        elif isinstance(part, Color):
            art += svg.box(cards.WIDTH + 5, 26, 36, 36, 18, cards.PAINT[part][0])
    return svg_image(svg.document(56, 48, "", svg.group(0, 0, art, scale=48 / cards.HEIGHT)), "") if art else ""


def _bar(line: Line) -> str:
    mean, low, high = (round(share * _PICTURE_WIDTH, 1) for share in line.chance)
    bar = svg.box(0, 0, _PICTURE_WIDTH, 14, 0, "#80808030") + svg.box(0, 0, mean, 14, 0, _color(line))
    interval = svg.stroke(f"M{low} 17V23M{low} 20H{high}M{high} 17V23", _color(line), 1.5)
    words = f"95% interval: {PERCENT.interval(line.chance)}"
    return svg_image(svg.document(_PICTURE_WIDTH + 2, 24, words, svg.group(1, 0, bar + interval)), words)


def _color(line: Line) -> str:
    return _GRAY if line.is_worse else _BLUE


def plot(lines: Sequence[Line], title: str, ax: Axes | None) -> Figure:
    from matplotlib import rcParams, ticker

    from unoengine.analysis import plots

    figure, (panel,) = plots.new_panels(1, ax, title, len(lines))
    for place, line in enumerate(lines):
        mean, low, high = line.chance
        margins = [[mean - low], [high - mean]]
        bar = panel.barh(place, mean, 0.6, color=_color(line), xerr=margins, ecolor=rcParams["text.color"], capsize=3)
        panel.bar_label(bar, [PERCENT.number(mean)], padding=4, size="small")
    panel.set_yticks(range(len(lines)), [plots.short(line.label, 48) for line in lines], **plots.AS_TYPED)
    panel.set(xlim=(0, 1), ylim=(len(lines) - 0.4, -0.6), xlabel="Gray: surely worse than the best")
    panel.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    plots.finish(panel, "Rounds won", "x")
    return figure
