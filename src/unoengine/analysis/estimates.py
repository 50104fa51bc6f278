"""Means and differences with their 95% intervals, and how they are written."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

import attrs


class Estimate(NamedTuple):
    """A measured mean and its 95% interval.

    A single game gives a mean whose interval is infinite. A measure that applied to no game is `nan` throughout.
    `float`, `round` and a format such as `f"{estimate:.1f}"` use the mean.
    """

    mean: float
    """The mean, or for a share, the fraction from 0 to 1."""
    low: float
    """The low end of the interval."""
    high: float
    """The high end of the interval."""

    def covers(self, value: float) -> bool:
        """Whether the interval holds that value."""
        return self.low <= value <= self.high

    def to_dict(self) -> dict[str, float | bool | None]:
        """The fields as JSON values, with `None` for a number that isn't finite."""
        return {name: value if math.isfinite(value) else None for name, value in self._asdict().items()}

    def __float__(self) -> float:
        return self.mean

    def __round__(self, digits: int | None = None) -> float:
        return round(self.mean, digits)

    def __format__(self, spec: str) -> str:
        return format(self.mean, spec) if spec else str(self)

    def __str__(self) -> str:
        style = Style.of([self])
        return f"{style.number(self.mean)} ({style.interval(self)})"

    def __repr__(self) -> str:
        return f"{type(self).__name__}(mean={self.mean:.5g}, low={self.low:.5g}, high={self.high:.5g})"


class Difference(Estimate):
    """A variant's mean less the first variant's, with the 95% interval of that difference.

    The seats' wins are one family, and the bots' another. A family's intervals are widened (Bonferroni's correction)
    so that all of them hold together 95 times in 100.
    """

    __slots__ = ()

    @property
    def is_real(self) -> bool:
        """Whether the interval leaves out zero. Chance alone does that to about 1 in 20 measures or families."""
        return self.low > 0 or self.high < 0

    def to_dict(self) -> dict[str, float | bool | None]:
        """The fields and `is_real` as JSON values."""
        return super().to_dict() | {"is_real": self.is_real}


@attrs.frozen
class Style:
    """How to write some estimates: to the digits that their intervals justify, and shares as percentages."""

    decimals: int
    share: bool

    @classmethod
    def of(cls, estimates: Iterable[Estimate], *, share: bool = False) -> Style:
        widths = [(each.high - each.low) * (100 if share else 1) for each in estimates]
        narrowest = min((width for width in widths if 1e-9 < width < math.inf), default=1)
        return cls(min(max(math.ceil(-math.log10(narrowest / (3 if share else 5))), 1), 6), share)

    def number(self, value: float, *, signed: bool = False) -> str:
        if not math.isfinite(value):
            return "n/a"
        return f"{value:{'+' * signed}z,.{self.decimals}{'%' if self.share else 'f'}}"

    def interval(self, estimate: Estimate, *, signed: bool = False) -> str:
        if not math.isfinite(estimate.low):
            return "too few games"
        return f"{self.number(estimate.low, signed=signed)} to {self.number(estimate.high, signed=signed)}"

    def give_or_take(self, estimate: Estimate) -> str:
        margin = max(estimate.high - estimate.mean, estimate.mean - estimate.low)
        return self.number(estimate.mean) + (f" ±{self.number(margin).rstrip('%')}" if math.isfinite(margin) else "")
