"""The options that `simulate`, `compare` and `sweep` share, checked before the first card is dealt."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import unoengine as uno
from unoengine import Ruleset, SetupError
from unoengine.analysis import kernel, notes, workers
from unoengine.analysis.experiment import Experiment, Metrics
from unoengine.analysis.measures import GROUPS
from unoengine.analysis.report import Report
from unoengine.analysis.rows import COLUMNS
from unoengine.bots.lineup import Bots, seat_bots
from unoengine.bots.playout import checked_limits
from unoengine.fast import scope
from unoengine.model import arguments
from unoengine.model.errors import brief

DEFAULT_ROUNDS = 10_000
MAX_GAMES = 100_000_000
MAX_JOBS = 10_000
MAX_LABEL_LENGTH = 256
# A run of this many rounds would gain by the kernel, so its reports say why they didn't use it.
_LONG_RUN, _ROUNDS_A_MATCH = 2_000, 10
# Of an iterator of names or bots, which may be endless: enough for the usual refusal of too many.
_MOST_READ = 10_000


class Plan:
    """How to play any number of rulesets from the same seeds. The arguments are those of `simulate`."""

    def __init__(
        self,
        players: int | Iterable[str],
        bots: Bots,
        rounds: int | None,
        matches: int | None,
        seed: int | None,
        jobs: int | None,
        rotate: bool,
        metrics: Metrics | None,
        progress: bool | None,
        max_steps: int,
        max_rounds: int,
        compiled: bool | None,
    ) -> None:
        if rounds is not None and matches is not None:
            raise SetupError("Give rounds or matches, not both: rounds plays first rounds, and matches whole matches.")
        if matches is None:
            games = arguments.whole_number("rounds", DEFAULT_ROUNDS if rounds is None else rounds, 1, MAX_GAMES)
        else:
            games = arguments.whole_number("matches", matches, 1, MAX_GAMES)
        max_steps, max_rounds = checked_limits(max_steps, max_rounds)
        self._experiment = functools.partial(
            Experiment,
            rotate=arguments.flag("rotate", rotate),
            games=games,
            whole_matches=matches is not None,
            # Short enough to type back in; nothing here is secret.
            seed=arguments.checked_seed(seed, fresh_bits=32),
            max_steps=max_steps,
            max_rounds=max_rounds,
        )
        self.players, self.bots = _rereadable(players), _rereadable(bots)
        self._progress = None if progress is None else arguments.flag("progress", progress)
        self._compiled = None if compiled is None else arguments.flag("compiled, unless it is None,", compiled)
        self.metrics, self._jobs = _metrics(metrics), _jobs(jobs)

    def experiment(self, rules: Ruleset, names: tuple[str, ...], bots: Bots) -> Experiment:
        """The games of one ruleset, at a table from `seat_names`."""
        named = names != seat_names(rules, len(names))
        lineup = seat_bots(bots, len(names)).checked(rules)
        return self._experiment(rules=rules, players=names, named=named, lineup=lineup)

    def reports(self, experiments: Sequence[Experiment]) -> list[Report]:
        """Play them all."""
        compiled = kernel.choose(experiments, self.metrics, self._compiled)
        results = workers.run(experiments, compiled, self.metrics, self._jobs, self._progress)
        rounds = sum(each.games * (_ROUNDS_A_MATCH if each.whole_matches else 1) for each in experiments)
        reports = []
        for each, found in zip(experiments, results, strict=True):
            said = notes.stand_ins(each.rules, each.lineup)
            if rounds >= _LONG_RUN and self._compiled is None and not found.compiled:
                said += notes.in_python(kernel.obstacle(each, self.metrics) or scope.trouble())
            reports.append(Report(each.without_user_code(), found, run_notes=tuple(said)))
        return reports


def seat_names(rules: Ruleset, players: int | Iterable[str]) -> tuple[str, ...]:
    """The seats' names, if that table can play by those rules."""
    return uno.new_game(players, rules, seed=0).players


def _rereadable(given: Any) -> Any:
    once = isinstance(given, Iterator) and not callable(given)
    return list(itertools.islice(given, _MOST_READ)) if once else given


def _jobs(jobs: object) -> int | None:
    number = arguments.plain_int(jobs)
    if number is not None and (type(number) is not int or not 0 < abs(number) <= MAX_JOBS):
        raise SetupError(f"jobs must be a number of workers from 1 to {MAX_JOBS:,}, or -1 for all, not {brief(jobs)}.")
    return number


def _metrics(metrics: Metrics | None) -> Metrics:
    if metrics is None:
        return {}
    if not isinstance(metrics, Mapping):
        raise SetupError(f"metrics must map names to functions of a record, not {brief(metrics)}.")
    for name, metric in metrics.items():
        check_label("A metric's name", name)
        if name in COLUMNS or name.partition("[")[0] in GROUPS:
            raise SetupError(f"A report has its own {name!r}: give the metric another name.")
        if not callable(metric):
            raise SetupError(f"The metric {name!r} must be a function of a record, not {brief(metric)}.")
    return dict(metrics)


def check_label(what: str, label: object) -> None:
    if not isinstance(label, str) or not label.strip() or len(label) > MAX_LABEL_LENGTH:
        raise SetupError(f"{what} must be text of 1 to {MAX_LABEL_LENGTH} characters, not {brief(label)}.")
