"""Means and differences with their 95% intervals. It needs no NumPy, so that `simulate` runs on the core install."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from statistics import NormalDist
from typing import NamedTuple

import attrs

_Z = 1.959963984540054
# Student's t at 97.5% for the degrees of freedom at which the series in `_student_t` is too rough.
_SMALL_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706}

Stream = Callable[[], Iterable[float]]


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


@attrs.frozen
class Sample:
    """One measure over independent games. The streams are read afresh each time, so no column is ever copied.

    Attributes:
        totals: Each game's sum.
        counts: How many values each sum is of, such as a match's rounds; left out, one.
        share: Whether every value is 0 or 1.
        split: For a share that is split among several seats, how many: every value is then 0 or `1 / split`.
    """

    totals: Stream
    counts: Stream | None = None
    share: bool = False
    split: int = 1

    def estimate(self, family: int = 1) -> Estimate:
        """Student's interval for a mean, with a game's values as one cluster; Wilson's for a share.

        A share's interval is widened to hold together with the rest of a `family` of that many.
        """
        games = values = 0.0
        for _, count in self._pairs():
            games += count > 0
            values += count
        if not values:
            return Estimate(math.nan, math.nan, math.nan)
        mean = math.fsum(self.totals()) / values
        variance = self.spread(mean) / values**2 * games / (games - 1) if games > 1 else math.inf
        if self.share:
            clustered = values > games and 0 < variance < math.inf
            trials = min(values, mean * (1 - mean) / variance) if clustered else values
            _, low, high = _wilson(min(mean * self.split, 1), trials, family)
            return Estimate(mean, low / self.split, high / self.split)
        margin = _student_t(int(games) - 1) * math.sqrt(variance) if games > 1 else math.inf
        return Estimate(mean, mean - margin, mean + margin)

    def residuals(self, mean: float) -> Iterator[float]:
        return (total - mean * count for total, count in self._pairs())

    def spread(self, mean: float) -> float:
        return math.fsum(residual * residual for residual in self.residuals(mean))

    def _pairs(self) -> Iterable[tuple[float, float]]:
        return zip(self.totals(), self.counts() if self.counts else itertools.repeat(1), strict=False)


def difference(sample: Sample, new: Estimate, baseline: Sample, old: Estimate) -> Difference:
    """`new` less `old`, whose games were dealt from the same seeds and so may move together.

    The two intervals are combined with their correlation (Newcombe's method). For means that is the paired t
    interval, and for shares it stays sound when one of them is near zero.
    """
    change = new.mean - old.mean
    if math.isnan(change):
        return Difference(change, change, change)
    if math.isinf(new.low) or math.isinf(old.low):
        return Difference(change, -math.inf, math.inf)
    scale = math.sqrt(sample.spread(new.mean) * baseline.spread(old.mean))
    together = math.fsum(a * b for a, b in zip(sample.residuals(new.mean), baseline.residuals(old.mean), strict=True))
    correlation = min(together / scale, 1) if scale else 0

    def margin(a: float, b: float) -> float:
        return math.sqrt((a - b) ** 2 + 2 * (1 - correlation) * a * b)

    below, above = margin(new.mean - new.low, old.high - old.mean), margin(new.high - new.mean, old.mean - old.low)
    return Difference(change, change - below, change + above)


def _wilson(share: float, trials: float, family: int) -> Estimate:
    z = _Z if family == 1 else NormalDist().inv_cdf(1 - 0.025 / family)
    weight = z**2 / trials
    center = (share + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return Estimate(share, 0.0 if share == 0 else center - margin, 1.0 if share == 1 else center + margin)


def _student_t(freedom: int) -> float:
    """The 97.5% point, from the Cornish-Fisher series."""
    if freedom in _SMALL_T:
        return _SMALL_T[freedom]
    z = _Z
    terms = (z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
