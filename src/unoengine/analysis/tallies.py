"""Columns read as how often each value occurs, so that a million games cost one pass and a few hundred sums."""

from __future__ import annotations

import math
import sys
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

# A metric may have another value for every game, and its tally would outweigh its column.
_MOST_KEPT = 50_000


class Column:
    """Something hashable for each game. Several measures can share one, and so count it only once."""

    def __init__(self, values: Callable[[], Iterable[Any]], tally: Counter[Any] | None = None) -> None:
        self._values, self._tally = values, tally

    @classmethod
    def of(cls, values: array[int]) -> Column:
        """A column of whole numbers. Counts are exact, so it makes no difference what counts them."""
        known = None
        if numpy := sys.modules.get("numpy"):  # Any run that is long enough to gain by it has loaded it.
            found, games = numpy.unique(numpy.frombuffer(values, values.typecode), return_counts=True)
            known = Counter(dict(zip(found.tolist(), games.tolist(), strict=True)))
        elif (raw := values.tobytes()) == bytes(len(raw)):  # As with blocked and stalled games, mostly.
            known = Counter({0: len(values)})
        return cls(values.__iter__, known)

    def tally(self) -> Counter[Any]:
        """How many games have each value."""
        tally = self._tally or Counter(self._values())
        self._tally = tally if len(tally) <= _MOST_KEPT else None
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

    def products() -> Iterator[float]:
        for value, games in terms:
            # Veltkamp's split into halves of 26 bits, each of which multiplies exactly by up to 2**27 games.
            shifted = value * (2.0**27 + 1)
            half = shifted - (shifted - value)
            yield half * games
            yield (value - half) * games

    return math.fsum(products())
