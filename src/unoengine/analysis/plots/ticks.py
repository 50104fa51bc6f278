"""Ticks for a horizontal axis whose labels never touch."""

from __future__ import annotations

import math
from typing import Any

from matplotlib.textpath import text_to_path
from matplotlib.ticker import Locator, MaxNLocator


class RoomyTicks(Locator):
    """As many round values from `floor` to `ceiling` as have room. Matplotlib's own assume that labels are short."""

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
