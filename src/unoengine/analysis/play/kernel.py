"""Choosing between Python and the compiled kernel, and playing a batch of games on the kernel."""

import functools
import sys
from array import array
from collections.abc import Sequence

from unoengine import Ruleset, SetupError
from unoengine.analysis.play.experiment import Experiment, Metrics, Results, RuleUse, play_batch
from unoengine.bots import Expert
from unoengine.bots.lineup import Lineup, for_kernel, is_built_in
from unoengine.fast import scope

# The rounds that Python plays in the time that it takes to load the kernel, and to compile it.
WORTH_LOADING, _WORTH_COMPILING = 2_000, 25_000
_WORTH_MENTIONING = 10_000
_ROUNDS_A_MATCH = 10


def choose(experiments: Sequence[Experiment], wanted: bool | None) -> list[bool]:
    """Say which experiments the kernel is to play. If any, it is compiled by then, so workers needn't each do that."""
    if wanted is False:
        return [False] * len(experiments)
    obstacles = [(each, obstacle(each.rules, each.lineup, each.metrics)) for each in experiments]
    for _, reason in obstacles:
        insist(wanted, reason)
    plain = [each for each, reason in obstacles if not reason and not has_expert(each.lineup)]
    is_loaded = False
    if plain and (wanted or _pays(plain)):
        trouble = scope.trouble(lambda: _play(plain[0], range(0)))
        insist(wanted, trouble)
        is_loaded = not trouble
    return [not reason and (is_loaded or has_expert(each.lineup)) for each, reason in obstacles]


def insist(wanted: bool | None, reason: str | None) -> None:
    """Refuse `compiled=True` if there is a reason that the kernel can't play."""
    if wanted and reason:
        raise SetupError(f"compiled=True needs the kernel, but {reason}.")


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


def play_compiled(experiment: Experiment, games: range) -> Results:
    """`play_batch` on the kernel, unless this is a cluster's worker on which that fails."""
    if has_expert(experiment.lineup):
        results = play_batch(experiment, games)
        results.compiled = not scope.trouble()
        return results
    if scope.trouble(lambda: _play(experiment, range(0))):
        return play_batch(experiment, games)
    return _play(experiment, games)


def _play(experiment: Experiment, games: range) -> Results:
    from unoengine.fast.batch import GAME_COLUMNS, ROUND_COLUMNS, new_batch, play_games
    from unoengine.fast.tables import tables_for

    results, use = Results.empty(experiment, compiled=True), RuleUse(experiment.rules)
    tables = tables_for(experiment.rules, len(experiment.players))
    g = new_batch(tables, [for_kernel(bot) or {} for bot in experiment.lineup.bots], use.card_owners, use.deck_changers)
    g.rotate, g.whole_matches = experiment.rotate, experiment.whole_matches
    g.max_steps, g.max_rounds = experiment.max_steps, experiment.max_rounds
    for rounds, ended in play_games(g, games, experiment.seed):
        columns = [*map(results.rounds.__getitem__, ROUND_COLUMNS), *results.uses.values()]
        columns += map(results.games.__getitem__, GAME_COLUMNS)
        for column, values in zip(columns, [*rounds, *ended], strict=True):
            column.frombytes(values.astype(column.typecode).tobytes())
    if experiment.rules._hooks.teammates and not experiment.whole_matches:
        # The kernel gives the seat that went out, and its whole team wins. The catalogue's teams never change.
        start = experiment.deal(0)
        teams = {1 << seat: sum(1 << mate for mate in start.team(seat)) for seat in range(len(start.players))}
        results.games["winners"] = array("I", [teams.get(won, 0) for won in results.games["winners"]])
    return results
