"""`simulate`, `compare` and `sweep`. Every argument is checked before the first card is dealt."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from unoengine import OFFICIAL, Ruleset, SetupError, new_game
from unoengine.analysis.grid import Combination, Grid
from unoengine.analysis.play import kernel, workers
from unoengine.analysis.play.experiment import MAX_GAMES, Experiment, Metrics
from unoengine.analysis.reports import notes
from unoengine.analysis.reports.comparison import Comparison
from unoengine.analysis.reports.measures import GROUPS, SECONDS_PER_DEAL, SECONDS_PER_TURN, Pace
from unoengine.analysis.reports.report import Report
from unoengine.analysis.reports.sheets import COLUMNS
from unoengine.analysis.reports.sweeps import Sweep
from unoengine.bots.lineup import Bots, seat_bots
from unoengine.bots.playout import MAX_ROUNDS, MAX_STEPS, checked_limits
from unoengine.fast import scope
from unoengine.formats.mapping import find_preset
from unoengine.model import arguments
from unoengine.model.errors import brief

DEFAULT_ROUNDS = 10_000
MAX_JOBS = 10_000
MAX_LABEL_LENGTH = 256
# Of an iterator of names or bots, which may be endless: enough for the usual refusal of too many.
_MOST_READ = 10_000


def simulate(
    rules: Ruleset | str = OFFICIAL,
    *,
    players: int | Iterable[str] = 4,
    bots: Bots = "random",
    rounds: int | None = None,
    matches: int | None = None,
    seed: int | None = None,
    jobs: int | None = 1,
    rotate: bool = False,
    metrics: Metrics | None = None,
    progress: bool | None = None,
    max_steps: int = MAX_STEPS,
    max_rounds: int = MAX_ROUNDS,
    compiled: bool | None = None,
) -> Report:
    """Let bots play many independent games, and measure them.

    Args:
        rules: A ruleset, or a preset's name such as `"party"`. By default, `OFFICIAL`.
        players: How many play, or their names.
        bots: One bot for every seat, or a list with one for each, as for `play_out`.
        rounds: How many first rounds to play; 10,000 unless `matches` is given.
        matches: How many whole matches to play instead.
        seed: One seed gives one report, whatever `jobs` is. Left out, a fresh one is drawn and reported.
        jobs: How many of joblib's workers to use: -1 for every core, `None` for what `joblib.parallel_config` says.
        rotate: Whether the bots move up one seat after each game.
        metrics: Your own measures, by name. Each gets a game's `Record` and returns a number, `True` or `False`
            for a share, or `None` to leave that game out.
        progress: Whether to show a bar. By default one appears after two seconds, in a terminal or a notebook.
        max_steps: A round is cut off, and counted as stalled, after this many actions.
        max_rounds: The same for a match, in rounds.
        compiled: Whether to play on the kernel of the extra `fast`, which gives the same report. By default it
            plays when it can and the run is long enough to gain; `True` raises if it can't.

    Raises:
        SetupError: If an argument can't be used.
        BotError: If a bot raises, or returns an action that isn't legal for its seat.
    """
    plan = _Plan(**locals())
    rules = _ruleset(rules)
    return plan.reports([plan.experiment(rules, _seat_names(rules, plan.players), plan.bots)])[0]


def compare(variants: Mapping[str, Ruleset | str] | Sequence[str], **options: Any) -> Comparison:
    """Simulate several rulesets with the same seeds, and measure each against the first.

    Args:
        variants: A label for each ruleset or preset's name; or just a list of presets' names.
        **options: Any of those of `simulate`.
    """
    if isinstance(variants, list | tuple) and all(isinstance(name, str) for name in variants):
        variants = {name: name for name in variants}
    if not isinstance(variants, Mapping) or not variants:
        example = "{'official': OFFICIAL, 'party': PARTY}"
        raise SetupError(f"compare needs a label for each ruleset, as in {example}, not {brief(variants)}.")
    plan, experiments = _plan("compare", options), []
    for label, rules in variants.items():
        _check_label("A variant's label", label)
        try:
            rules = _ruleset(rules)
            names = _seat_names(rules, plan.players)
        except SetupError as error:
            raise SetupError(f"Variant {label!r}: {error}") from None
        experiments.append(plan.experiment(rules, names, plan.bots))
    return Comparison(dict(zip(variants, plan.reports(experiments), strict=True)))


def sweep(
    rules: Ruleset | str,
    grid: Mapping[str, Iterable[Any]],
    *,
    seconds_per_turn: float = SECONDS_PER_TURN,
    seconds_per_deal: float = SECONDS_PER_DEAL,
    seconds_per_card: float = 0,
    **options: Any,
) -> Sweep:
    """Simulate every combination of some settings with the same seeds.

    A combination that can't be played is left out, with its reason in `Sweep.skipped`.

    Args:
        rules: The ruleset to vary, or a preset's name.
        grid: A list of values for each setting: a ruleset's field, `"players"`, `"bots"`, a house rule's name
            (`True`, `False` or the rule itself), or `"rule.option"`. At most 10,000 combinations.
        seconds_per_turn: The pace for the table's minutes, as for `Report.minutes`.
        seconds_per_deal: The same for each deal.
        seconds_per_card: The same for each card drawn.
        **options: Any of those of `simulate`.

    Raises:
        SetupError: If an argument can't be used, or no combination can be played.
    """
    settings, plan = Grid(_ruleset(rules), grid), _plan("sweep", options)
    if twice := sorted(settings.values.keys() & options.keys() & {"players", "bots"}):
        raise SetupError(f"{twice[0]} is in the grid, so it can't be an option too: drop one.")
    pace = Pace(seconds_per_turn, seconds_per_deal, seconds_per_card).checked()
    own = ("minutes", "seat_gap")
    ends = (f"{name}_{end}" for name in (*own, *GROUPS, "turns_per_match", *plan.metrics) for end in ("low", "high"))
    if taken := {*settings.values, *own, *ends}.intersection(plan.metrics):
        raise SetupError(f"This sweep has its own {min(taken)!r}: give the metric another name.")
    experiments: dict[Combination, Experiment] = {}
    skipped: dict[Combination, str] = {}
    for combination in itertools.product(*settings.values.values()):
        try:
            variant, players, bots = settings.variant(combination, plan.players, plan.bots)
            experiments[combination] = plan.experiment(variant, _seat_names(variant, players), bots)
        except SetupError as error:
            skipped[combination] = str(error)
    if not experiments:
        first, reason = next(iter(skipped.items()))
        raise SetupError(f"No combination can be played. With {settings.label(first)}: {reason}")
    reports = dict(zip(experiments, plan.reports(list(experiments.values())), strict=True))
    return Sweep(settings, reports, skipped, pace)


def _plan(caller: str, options: dict[str, Any]) -> _Plan:
    defaults = simulate.__kwdefaults__ or {}
    arguments.known_options(caller, options, list(defaults))
    return _Plan(**defaults | options)


def _ruleset(rules: Ruleset | str) -> Ruleset:
    return find_preset(rules) if isinstance(rules, str) else rules


class _Plan:
    """The checked options of `simulate`, with which to play any number of rulesets from the same seeds."""

    def __init__(self, rounds: int | None, matches: int | None, **options: Any) -> None:
        if rounds is not None and matches is not None:
            raise SetupError("Give rounds or matches, not both: rounds plays first rounds, and matches whole matches.")
        rounds = DEFAULT_ROUNDS if rounds is None else rounds
        unit, count = ("rounds", rounds) if matches is None else ("matches", matches)
        max_steps, max_rounds = checked_limits(options["max_steps"], options["max_rounds"])
        self._experiment = functools.partial(
            Experiment,
            games=arguments.whole_number(unit, count, 1, MAX_GAMES),
            whole_matches=matches is not None,
            rotate=arguments.flag("rotate", options["rotate"]),
            seed=arguments.checked_seed(options["seed"], fresh_bits=32),  # Short enough to type; it is no secret.
            max_steps=max_steps,
            max_rounds=max_rounds,
        )
        self.players, self.bots = _rereadable(options["players"]), _rereadable(options["bots"])
        progress, compiled = options["progress"], options["compiled"]
        self._progress = None if progress is None else arguments.flag("progress", progress)
        self._compiled = None if compiled is None else arguments.flag("compiled, unless it is None,", compiled)
        self.metrics, self._jobs = _metrics(options["metrics"]), _jobs(options["jobs"])

    def experiment(self, rules: Ruleset, names: tuple[str, ...], bots: Bots) -> Experiment:
        """The games of one ruleset, at a table from `_seat_names`."""
        named = names != _seat_names(rules, len(names))
        lineup = seat_bots(bots, len(names)).checked(rules)
        return self._experiment(rules=rules, players=names, named=named, lineup=lineup, metrics=self.metrics)

    def reports(self, experiments: list[Experiment]) -> list[Report]:
        """Play them all."""
        compiled = kernel.choose(experiments, self._compiled)
        results = workers.run(experiments, compiled, self._jobs, self._progress)
        is_long, reports = kernel.length_in_rounds(experiments) >= kernel.WORTH_LOADING, []
        for each, found in zip(experiments, results, strict=True):
            run_notes = notes.stand_ins(each.rules, each.lineup)
            if is_long and self._compiled is None and not found.compiled:
                run_notes += notes.in_python(kernel.obstacle(each.rules, each.lineup, self.metrics) or scope.trouble())
            reports.append(Report(each.without_user_code(), found, run_notes=tuple(run_notes)))
        return reports


def _seat_names(rules: Ruleset, players: int | Iterable[str]) -> tuple[str, ...]:
    """The seats' names, if that table can play by those rules."""
    return new_game(players, rules, seed=0).players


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
        _check_label("A metric's name", name)
        if name in COLUMNS or name.partition("[")[0] in GROUPS:
            raise SetupError(f"A report has its own {name!r}: give the metric another name.")
        if not callable(metric):
            raise SetupError(f"The metric {name!r} must be a function of a record, not {brief(metric)}.")
    return dict(metrics)


def _check_label(what: str, label: object) -> None:
    if not isinstance(label, str) or not label.strip() or len(label) > MAX_LABEL_LENGTH:
        raise SetupError(f"{what} must be text of 1 to {MAX_LABEL_LENGTH} characters, not {brief(label)}.")
