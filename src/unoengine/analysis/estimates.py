"""Means, shares and their differences, with 95% intervals. It needs no NumPy, which the core install lacks."""

from __future__ import annotations

import functools
import math
import sys
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from statistics import NormalDist
from typing import Any, NamedTuple

import attrs

_Z = 1.959963984540054
# Student's t at 97.5% for the degrees of freedom at which the series in `_student_t` is too rough.
_SMALL_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706}
# With so few unusual games, a sample says too little of its own spread for Student's interval.
_ALWAYS_RARE, _NEVER_RARE = 10, 50
# A metric may have another value for every game, and its tally would outweigh its column.
_LARGEST_TALLY_KEPT = 50_000
_SORTED_AT_ONCE = 100_000  # Counting with NumPy sorts a copy, which would otherwise be of a whole column.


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


PERCENT = Style(decimals=1, share=True)


class Column:
    """A hashable value for each game, read as how often each value occurs.

    A million games thus cost one pass and a few hundred sums, and several measures can share that pass.
    """

    def __init__(self, values: Callable[[], Iterable[Any]], tally: Counter[Any] | None = None) -> None:
        self._values, self._tally = values, tally

    @classmethod
    def of(cls, values: array[int]) -> Column:
        """A column of whole numbers. Counts are exact, so it makes no difference what counts them."""
        known: Counter[int] = Counter()
        if numpy := sys.modules.get("numpy"):  # Any run that is long enough to gain by it has loaded it.
            for start in range(0, len(values), _SORTED_AT_ONCE):
                found, games = numpy.unique(values[start : start + _SORTED_AT_ONCE], return_counts=True)
                known.update(dict(zip(found.tolist(), games.tolist(), strict=True)))
        elif (raw := values.tobytes()) == bytes(len(raw)):  # As with blocked and stalled games, mostly.
            known[0] = len(values)
        return cls(values.__iter__, known)

    def tally(self) -> Counter[Any]:
        """How many games have each value."""
        tally = self._tally or Counter(self._values())
        self._tally = tally if len(tally) <= _LARGEST_TALLY_KEPT else None
        return tally

    def beside(self, other: Column) -> Column:
        """Each game's value here and in the other column, as a pair."""
        known = None
        if other is self:
            known = Counter({(value, value): games for value, games in self.tally().items()})
        elif len(other.tally()) == 1:
            (only,) = other.tally()
            known = Counter({(value, only): games for value, games in self.tally().items()})
        return Column(lambda: zip(self._values(), other._values(), strict=True), known)


def total(terms: Iterable[tuple[float, int]]) -> float:
    """Each value times its number of games, added up. It is rounded only once, like `fsum` over every game."""
    products: list[float] = []
    for value, games in terms:
        # Veltkamp's split into halves of 26 bits, each of which multiplies exactly by up to 2**27 games.
        shifted = value * (2.0**27 + 1)
        half = shifted - (shifted - value)
        products += [half * games, (value - half) * games]
    return math.fsum(products)


class Moments(NamedTuple):
    """How many games and values there are, the values' mean, and the sum of the games' squared residuals."""

    games: int
    values: int
    mean: float
    spread: float


@attrs.frozen(slots=False)
class Sample:
    """One measure over independent games."""

    column: Column  # What is known of each game.
    # From that, the game's sum and how many values it is of, such as a match's rounds.
    read: Callable[[Any], tuple[float, int]] = lambda value: (value, 1)
    share: bool = False  # Whether every value is 0 or 1.
    split: int = 1  # For a share that is split among several seats, how many: every value is then 0 or `1 / split`.

    def estimate(self) -> Estimate:
        """The mean with its interval, which stops at zero if no value is negative."""
        found = self.interval()
        never_negative = all(amount >= 0 for amount, _, _ in self.games())
        return found._replace(low=0.0) if never_negative and -math.inf < found.low < 0 else found

    def interval(self, family: int = 1) -> Estimate:
        """Student's interval for a mean, with a game's values as one cluster; Wilson's for a share.

        A share's interval is widened to hold together with the rest of a `family` of that many. A mean of games that
        are nearly all alike has a gamma interval.
        """
        games, values, mean, spread = self.moments
        if not values:
            return Estimate(math.nan, math.nan, math.nan)
        variance = spread / values**2 * games / (games - 1) if games > 1 else math.inf
        if self.share:
            clustered = values > games and 0 < variance < math.inf
            trials = min(values, mean * (1 - mean) / variance) if clustered else values
            low, high = _wilson(min(mean * self.split, 1), trials, family)
            return Estimate(mean, low / self.split, high / self.split)
        if games == 1:
            return Estimate(mean, -math.inf, math.inf)
        below = above = _student_t(games - 1) * math.sqrt(variance)
        rates: Counter[float] = Counter()
        for amount, count, times in self.games():
            rates[amount / count] += times
        if (usual := _usual(rates)) is not None:
            departures: Counter[float] = Counter()
            for amount, count, times in self.games():
                departures[(amount / count - usual) * count] += times
            if usual == 0 == min(rates):
                below, above = (margin / values for margin in _gamma(departures, self.unit()))
            else:
                down, up = _either_way(departures, self.unit())
                below, above = max(below, down / values), max(above, up / values)
        return Estimate(mean, mean - below, mean + above)

    def per_game(self, each: float, a_round: float) -> Sample:
        """From a count a round, a whole game's cost at so much for each that is counted and so much a round."""

        def cost(game: Any) -> tuple[float, int]:
            count, rounds = self.read(game)
            return count * each + rounds * a_round, 1

        return Sample(self.column, cost)

    def games(self) -> list[tuple[float, int, int]]:
        """Each sum and count that the measure found, with the number of such games."""
        found = ((*self.read(value), times) for value, times in self.column.tally().items())
        return [game for game in found if game[1]]

    @functools.cached_property
    def moments(self) -> Moments:
        games = self.games()
        values = sum(count * times for _, count, times in games)
        mean = total((amount, times) for amount, _, times in games) / values if values else math.nan
        residuals = ((amount - mean * count, times) for amount, count, times in games)
        spread = total((residual * residual, times) for residual, times in residuals)
        return Moments(sum(times for _, _, times in games), values, mean, spread)

    def unit(self) -> float:
        """The step between one game's sum and another's: 1 for whole numbers, or else the smallest sum."""
        sums = {abs(amount) for amount, _, _ in self.games()}
        if not all(amount % 1 == 0 for amount in sums):
            return min(sums - {0})
        # Teammates win together, so a share too can move in larger steps.
        return (self.share and math.gcd(*map(int, sums))) or 1


def difference(sample: Sample, baseline: Sample, both: Column, family: int = 1) -> Difference:
    """`sample` less `baseline`, whose games were dealt from the same seeds and so may move together.

    The two intervals are combined with their correlation. For means that is the paired t interval, and for shares
    it is Newcombe's, which stays sound when one of them is near zero. `both` is their two columns side by side.
    """
    new, old = sample.interval(family), baseline.interval(family)
    change = new.mean - old.mean
    if math.isnan(change):
        return Difference(change, change, change)
    if math.isinf(new.low) or math.isinf(old.low):
        return Difference(change, -math.inf, math.inf)
    (games, values, _, spread), old_spread = sample.moments, baseline.moments.spread
    products: list[tuple[float, int]] = []
    gaps: Counter[float] = Counter()
    for (ours, theirs), times in both.tally().items():
        (a, a_count), (b, b_count) = sample.read(ours), baseline.read(theirs)
        products.append(((a - new.mean * a_count) * (b - old.mean * b_count), times))
        if a_count or b_count:
            gaps[a - b - old.mean * (a_count - b_count)] += times
    together, scale = total(products), math.sqrt(spread * old_spread)
    shares = sample.share and baseline.share
    if shares and together > 0:
        # Newcombe's continuity correction takes n/2 from the 2x2 table's determinant, which is n times this sum.
        together = max(together - sample.unit() * baseline.unit() / 2, 0)
    correlation = min(together / scale, 1) if scale else 0

    def margin(a: float, b: float) -> float:
        return math.sqrt((a - b) ** 2 + 2 * (1 - correlation) * a * b)

    below, above = margin(new.mean - new.low, old.high - old.mean), margin(new.high - new.mean, old.mean - old.low)
    if not shares and (usual := _usual(gaps)) is not None:
        # A game that the variant changes goes its own way, so it may move by as much as games differ.
        unseen = max(2 * math.sqrt(max(spread, old_spread) / games), sample.unit())
        down, up = _either_way({gap - usual: times for gap, times in gaps.items()}, unseen)
        below, above = max(below, down / values), max(above, up / values)
    return Difference(change, change - below, change + above)


def _usual(values: Counter[float]) -> float | None:
    """The value of most games, if the others are rare: between the two limits, under a quarter of all."""
    ((value, times),) = values.most_common(1)
    games = values.total()
    return value if games - times < min(times, max(_ALWAYS_RARE, games / 4), _NEVER_RARE) else None


def _either_way(departures: Mapping[float, int], unseen: float) -> tuple[float, float]:
    """The margins below and above a sum of rare amounts of either sign: the two signs' margins, squared and added."""
    gains, losses = _gamma(departures, unseen), _gamma({-size: times for size, times in departures.items()}, unseen)
    return math.hypot(gains[0], losses[1]), math.hypot(gains[1], losses[0])


def _gamma(departures: Mapping[float, int], unseen: float) -> tuple[float, float]:
    """The margins below and above the sum of the positive amounts, by Fay and Feuer's gamma interval.

    Its upper end allows for one more game, of the largest amount seen or of `unseen`.
    """
    largest = max(unseen, *departures)
    sizes = [(size / largest, times) for size, times in departures.items() if size > 0]
    mean, variance = total(sizes), total((size * size, times) for size, times in sizes)

    def quantile(mean: float, variance: float, z: float) -> float:
        # Wilson and Hilferty's cube, as in Byar's limits for a Poisson count.
        ninth = variance / (9 * mean * mean)
        return mean * (1 - ninth + z * math.sqrt(ninth)) ** 3

    low = quantile(mean, variance, -_Z) if variance else 0
    return (mean - low) * largest, (quantile(mean + 1, variance + 1, _Z) - mean) * largest


def _wilson(share: float, trials: float, family: int) -> tuple[float, float]:
    z = _Z if family == 1 else NormalDist().inv_cdf(1 - 0.025 / family)
    weight = z**2 / trials
    center = (share + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return 0.0 if share == 0 else center - margin, 1.0 if share == 1 else center + margin


def _student_t(freedom: int) -> float:
    """The 97.5% point, from the Cornish-Fisher series."""
    if freedom in _SMALL_T:
        return _SMALL_T[freedom]
    z = _Z
    terms = (z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
