"""`simulate` and `compare`. Every argument is checked before the first card is dealt."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

import unoengine as uno
from unoengine import OFFICIAL, Ruleset, SetupError
from unoengine.analysis import workers
from unoengine.analysis.comparison import Comparison
from unoengine.analysis.experiment import Experiment, Metrics
from unoengine.analysis.measures import GROUPS
from unoengine.analysis.report import Report
from unoengine.analysis.rows import COLUMNS
from unoengine.bots.lineup import Bots, seat_bots
from unoengine.bots.playout import MAX_ROUNDS, MAX_STEPS, checked_limits
from unoengine.formats.mapping import find_preset
from unoengine.model import arguments
from unoengine.model.arguments import checked_seed
from unoengine.model.errors import brief

DEFAULT_ROUNDS = 10_000
MAX_GAMES = 100_000_000
MAX_JOBS = 10_000
MAX_LABEL_LENGTH = 256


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

    Raises:
        SetupError: If an argument can't be used.
        BotError: If a bot raises, or returns an action that isn't legal for its seat.
    """
    return _simulate_all(
        [_ruleset(rules)], players, bots, rounds, matches, seed, jobs, rotate, metrics, progress, max_steps, max_rounds
    )[0]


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
    defaults = simulate.__kwdefaults__ or {}
    arguments.known_options("compare", options, list(defaults))
    options = defaults | options
    rulesets = []
    for label, rules in variants.items():
        _check_label("A variant's label", label)
        try:
            rulesets.append(_ruleset(rules))
            options["players"] = _players(rulesets[-1], options["players"])
        except SetupError as error:
            raise SetupError(f"Variant {label!r}: {error}") from None
    return Comparison(dict(zip(variants, _simulate_all(rulesets, **options), strict=True)))


def _simulate_all(
    rulesets: Sequence[Ruleset],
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
) -> list[Report]:
    if rounds is not None and matches is not None:
        raise SetupError("Give rounds or matches, not both: rounds plays first rounds, and matches whole matches.")
    if matches is None:
        games = arguments.whole_number("rounds", DEFAULT_ROUNDS if rounds is None else rounds, 1, MAX_GAMES)
    else:
        games = arguments.whole_number("matches", matches, 1, MAX_GAMES)
    names = _players(rulesets[0], players)
    max_steps, max_rounds = checked_limits(max_steps, max_rounds)
    first = Experiment(
        rules=rulesets[0],
        players=names,
        named=names != _players(rulesets[0], len(names)),
        lineup=seat_bots(bots, len(names)),
        rotate=arguments.flag("rotate", rotate),
        games=games,
        whole_matches=matches is not None,
        # Short enough to type back in; nothing here is secret.
        seed=checked_seed(seed, fresh_bits=32),
        max_steps=max_steps,
        max_rounds=max_rounds,
    )
    experiments = [attrs.evolve(first, rules=rules) for rules in rulesets]
    shown = None if progress is None else arguments.flag("progress", progress)
    results = workers.run(experiments, _metrics(metrics), _jobs(jobs), shown)
    return [Report(each.without_user_code(), found) for each, found in zip(experiments, results, strict=True)]


def _ruleset(rules: Ruleset | str) -> Ruleset:
    return find_preset(rules) if isinstance(rules, str) else rules


def _players(rules: Ruleset, players: int | Iterable[str]) -> tuple[str, ...]:
    """The seats' names, if that table can play by those rules."""
    return uno.new_game(players, rules, seed=0).players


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
