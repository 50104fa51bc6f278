"""Choosing between Python and the compiled kernel, and playing a batch of games on the kernel."""

from __future__ import annotations

import functools
import sys
from collections.abc import Sequence

from unoengine import SetupError
from unoengine.analysis.experiment import Experiment, Metrics, play_batch
from unoengine.analysis.results import Results
from unoengine.bots import BOTS
from unoengine.fast import scope

# The rounds that take Python about as long as loading the kernel does; that make a long run; and as compiling it does.
_WORTH_LOADING, _WORTH_MENTIONING, _WORTH_COMPILING = 2_000, 10_000, 25_000
_ROUNDS_A_MATCH = 10


def choose(experiments: Sequence[Experiment], metrics: Metrics, wanted: bool | None) -> list[bool]:
    """Say which experiments the kernel is to play. If any, it is compiled by then, so workers needn't each do that."""
    obstacles = [_obstacle(each, metrics) if wanted is not False else "unwanted" for each in experiments]
    able = [each for each, obstacle in zip(experiments, obstacles, strict=True) if not obstacle]
    if wanted and (reason := next(filter(None, obstacles), None) or _trouble()):
        raise SetupError(f"compiled=True needs the kernel, but {reason}.")
    if not able or not (wanted or _pays(able)):
        return [False] * len(experiments)
    play_compiled(able[0], metrics, range(0))
    return [not obstacle for obstacle in obstacles]


def _obstacle(experiment: Experiment, metrics: Metrics) -> str | None:
    if metrics:
        return "it keeps no records for metrics to read"
    for bot, name in zip(experiment.lineup.bots, experiment.lineup.names, strict=True):
        if bot is not BOTS["random"] and bot is not BOTS["smart"]:
            return f"it has only the built-in bots 'random' and 'smart', not {name!r}"
    return scope.obstacle(experiment.rules, len(experiment.players))


def _trouble() -> str | None:
    """What keeps the kernel from running in this process."""
    if not scope.is_installed():
        return f"it comes with {scope.INSTALL}"
    try:
        import numba
    except (ImportError, OSError) as error:
        return f"numba doesn't load ({error})"
    return "NUMBA_DISABLE_JIT is set" if vars(numba.config)["DISABLE_JIT"] else None


def _pays(experiments: Sequence[Experiment]) -> bool:
    rounds = sum(each.games * (_ROUNDS_A_MATCH if each.whole_matches else 1) for each in experiments)
    if rounds >= _WORTH_MENTIONING and not scope.is_installed():
        _mention_the_extra()
    if (rounds < _WORTH_LOADING and "unoengine.fast.batch" not in sys.modules) or _trouble():
        return False
    from unoengine.fast import batch, jit

    return rounds >= _WORTH_COMPILING or jit.is_ready(batch.play_on)


@functools.cache
def _mention_the_extra() -> None:
    print(f"A run like this is dozens of times as fast with {scope.INSTALL}.", file=sys.stderr)


def play_compiled(experiment: Experiment, metrics: Metrics, games: range) -> Results:
    """`play_batch` on the kernel, unless this is a cluster's worker that lacks it."""
    if _trouble():
        return play_batch(experiment, metrics, games)
    from unoengine.fast.batch import GAME_COLUMNS, ROUND_COLUMNS, play_games
    from unoengine.fast.tables import Tables

    tables = Tables(experiment.rules, len(experiment.players))
    results = Results.empty(tables.counters, ())
    results.compiled = True
    for rounds, ended in play_games(
        tables,
        games,
        seed=experiment.seed,
        smart=sum(1 << seat for seat, bot in enumerate(experiment.lineup.bots) if bot is BOTS["smart"]),
        rotate=experiment.rotate,
        whole_matches=experiment.whole_matches,
        max_steps=experiment.max_steps,
        max_rounds=experiment.max_rounds,
    ):
        for column, values in (
            *((results.rounds[name], rounds[index]) for index, name in enumerate(ROUND_COLUMNS)),
            *((results.uses[name], rounds[len(ROUND_COLUMNS) + index]) for name, index in tables.counters.items()),
            *((results.games[name], ended[index]) for index, name in enumerate(GAME_COLUMNS)),
        ):
            column.frombytes(values.astype(column.typecode).tobytes())
    return results
