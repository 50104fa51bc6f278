"""The raw results, in typed columns: about 28 bytes a round."""

from __future__ import annotations

import bisect
import math
import pickle
import zlib
from array import array
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from unoengine import Action

NO_WINNER = -1

_ROUND_COLUMNS = {"turns": "I", "points": "q", "cards_drawn": "I", "winner": "b", "blocked": "B", "stalled": "B"}
_GAME_COLUMNS = {"rounds": "I", "winners": "I", "stalled": "B"}

Columns = dict[str, "array[Any]"]


def _as_bytes(columns: Columns) -> dict[str, bytes]:
    # `nan`, which marks a game that a metric left out, isn't equal to itself.
    return {name: column.tobytes() for name, column in columns.items()}


@attrs.define
class Results:
    """Batches joined in order give the same results however the games were split among them.

    Attributes:
        rounds: What happened in each round.
        uses: For each house rule, how often it came into play in each round.
        games: Each game's number of `rounds`, its `winners` as one bit a seat, and whether it `stalled`.
        metrics: Each metric's value for each game.
        numeric: The metrics that have returned anything but `True`, `False` or `None`.
        compiled: Whether the kernel played every game.
        chance_moves: The names of the `Do` moves that a built-in bot took at random.
    """

    rounds: Columns
    uses: Columns
    games: Columns
    metrics: Columns = attrs.field(eq=_as_bytes)
    numeric: set[str] = attrs.field(factory=set)
    compiled: bool = attrs.field(default=False, eq=False)
    chance_moves: set[str] = attrs.field(factory=set, eq=False)
    # For each batch, its first game and its games' actions, compressed.
    _scripts: list[tuple[int, bytes]] = attrs.field(factory=list, eq=False)

    @classmethod
    def empty(cls, rules: Iterable[str], metrics: Iterable[str]) -> Results:
        return cls(
            {name: array(code) for name, code in _ROUND_COLUMNS.items()},
            {name: array("I") for name in rules},
            {name: array(code) for name, code in _GAME_COLUMNS.items()},
            {name: array("d") for name in metrics},
        )

    def add_round(self, *, winner: int | None, uses: Mapping[str, int], **counts: int) -> None:
        self.rounds["winner"].append(NO_WINNER if winner is None else winner)
        for name, count in counts.items():
            self.rounds[name].append(count)
        for name, column in self.uses.items():
            column.append(uses.get(name, 0))

    def add_game(self, rounds: int, winners: Iterable[int], *, stalled: bool) -> None:
        self.games["rounds"].append(rounds)
        self.games["winners"].append(sum([1 << seat for seat in winners]))
        self.games["stalled"].append(stalled)

    def add_metric(self, name: str, value: float | None) -> None:
        self.metrics[name].append(math.nan if value is None else value)
        if value is not None and not isinstance(value, bool):
            self.numeric.add(name)

    def keep_actions(self, games: range, by_game: list[list[Action]]) -> None:
        """Keep a batch's games move by move. Its few distinct actions are written once, so this is small."""
        self._scripts.append((games.start, zlib.compress(pickle.dumps(by_game), 1)))

    def actions(self, game: int) -> list[Action] | None:
        """The game's actions, if they were kept."""
        if not self._scripts:
            return None
        first, packed = self._scripts[bisect.bisect(self._scripts, game, key=lambda batch: batch[0]) - 1]
        by_game: list[list[Action]] = pickle.loads(zlib.decompress(packed))
        return by_game[game - first]

    def extend(self, batch: Results) -> None:
        self.compiled = batch.compiled and (self.compiled or not self.games["rounds"])
        for group in ("rounds", "uses", "games", "metrics"):
            for name, column in getattr(self, group).items():
                column.extend(getattr(batch, group)[name])
        self.numeric |= batch.numeric
        self.chance_moves |= batch.chance_moves
        self._scripts += batch._scripts
