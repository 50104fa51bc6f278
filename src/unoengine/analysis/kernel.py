"""Choosing between Python and the compiled kernel, and playing a batch of games on the kernel."""

from __future__ import annotations

import functools
import sys
from collections.abc import Sequence

from unoengine import Ruleset, SetupError
from unoengine.analysis.experiment import Experiment, Metrics, play_batch
from unoengine.analysis.results import Results
from unoengine.analysis.rule_use import RuleUse
from unoengine.bots import Expert
from unoengine.bots.lineup import Lineup, for_kernel, is_built_in
from unoengine.fast import scope

# The rounds that take Python about as long as loading the kernel does; that make a long run; and as compiling it does.
WORTH_LOADING, _WORTH_MENTIONING, _WORTH_COMPILING = 2_000, 10_000, 25_000
_ROUNDS_A_MATCH = 10


def choose(experiments: Sequence[Experiment], metrics: Metrics, wanted: bool | None) -> list[bool]:
    """Say which experiments the kernel is to play. If any, it is compiled by then, so workers needn't each do that."""
    reasons = [
        obstacle(each.rules, each.lineup, metrics) if wanted is not False else "unwanted" for each in experiments
    ]
    able = [each for each, reason in zip(experiments, reasons, strict=True) if not reason]
    if wanted and (reason := next(filter(None, reasons), None)):
        raise SetupError(f"compiled=True needs the kernel, but {reason}.")
    plain = [each for each in able if not has_expert(each.lineup)]
    loads = bool(plain) and (wanted or _pays(plain))
    trouble = scope.trouble(lambda: _play(plain[0], range(0))) if loads else None
    if wanted and trouble:
        raise SetupError(f"compiled=True needs the kernel, but {trouble}.")
    return [
        not reason and (has_expert(each.lineup) or bool(loads and not trouble))
        for each, reason in zip(experiments, reasons, strict=True)
    ]


def obstacle(rules: Ruleset, lineup: Lineup, metrics: Metrics | None = None) -> str | None:
    """What the kernel can't play of a table, or `None`."""
    if metrics:
        return "it keeps no records for metrics to read"
    for bot, name in zip(lineup.bots, lineup.names, strict=True):
        if not is_built_in(bot):
            return f"the bot {name!r} is your own"
    return Expert.cannot_search(rules) if has_expert(lineup) else scope.obstacle(rules)


def has_expert(lineup: Lineup) -> bool:
    """The expert reads events, which only `apply` gives. Its search, which takes most of the time, is compiled."""
    return any(type(bot) is Expert for bot in lineup.bots)


def length_in_rounds(experiments: Sequence[Experiment]) -> int:
    return sum(each.games * (_ROUNDS_A_MATCH if each.whole_matches else 1) for each in experiments)


def _pays(experiments: Sequence[Experiment]) -> bool:
    rounds = length_in_rounds(experiments)
    if rounds >= _WORTH_MENTIONING and not scope.is_installed():
        _mention_the_extra()
    if rounds < WORTH_LOADING and "unoengine.fast.batch" not in sys.modules:
        return False
    return rounds >= _WORTH_COMPILING or scope.is_ready("batch")


@functools.cache
def _mention_the_extra() -> None:
    print(f"A run like this is dozens of times as fast with {scope.INSTALL}.", file=sys.stderr)


def play_compiled(experiment: Experiment, metrics: Metrics, games: range) -> Results:
    """`play_batch` on the kernel, unless this is a cluster's worker on which that fails."""
    if has_expert(experiment.lineup):
        results = play_batch(experiment, metrics, games)
        results.compiled = not scope.trouble()
        return results
    if scope.trouble(lambda: _play(experiment, range(0))):
        return play_batch(experiment, metrics, games)
    return _play(experiment, games)


def _play(experiment: Experiment, games: range) -> Results:
    from unoengine.fast.batch import GAME_COLUMNS, ROUND_COLUMNS, play_games
    from unoengine.fast.tables import tables_for

    names, use = [rule.name for rule in experiment.rules.house], RuleUse(experiment.rules)
    results = Results.empty(names, ())
    results.compiled = True
    for rounds, ended in play_games(
        tables_for(experiment.rules, len(experiment.players)),
        games,
        seed=experiment.seed,
        bots=[for_kernel(bot) or {} for bot in experiment.lineup.bots],
        rules=names,
        card_owners=use.card_owners,
        deck_changers=use.deck_changers,
        rotate=experiment.rotate,
        whole_matches=experiment.whole_matches,
        max_steps=experiment.max_steps,
        max_rounds=experiment.max_rounds,
    ):
        columns = [*map(results.rounds.__getitem__, ROUND_COLUMNS), *results.uses.values()]
        columns += map(results.games.__getitem__, GAME_COLUMNS)
        for column, values in zip(columns, [*rounds, *ended], strict=True):
            column.frombytes(values.astype(column.typecode).tobytes())
    return results
