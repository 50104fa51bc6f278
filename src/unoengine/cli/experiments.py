"""The commands that let bots play many games: `simulate`, `compare` and `sweep`."""

import contextlib
import functools
import inspect
import json
import signal
import sys
from collections.abc import Callable
from typing import Annotated, Any

from typer import Argument, Option, Typer

import unoengine as uno
from unoengine import SetupError
from unoengine.cli import options
from unoengine.cli.options import Plugins, Rules, find_rules, load_plugins
from unoengine.cli.session import on_stop
from unoengine.cli.terminal import echo
from unoengine.model.errors import brief

app = Typer()
_LINEUP = f"{options.BOT_NAMES}: once for all seats, or once for each. [default: random]"
Experiment = Callable[..., "uno.Report | uno.Comparison | uno.Sweep"]


def _run(
    experiment: Experiment,
    *,
    players: Annotated[int | None, Option(metavar="N", help="Seats. [default: 4, or one for each --bot]")] = None,
    bot: Annotated[list[str] | None, Option("--bot", metavar="BOT", help=_LINEUP)] = None,
    rounds: Annotated[int | None, Option(metavar="N", help="How many first rounds to play. [default: 10000]")] = None,
    matches: Annotated[int | None, Option(metavar="N", help="Play this many whole matches instead.")] = None,
    rotate: Annotated[bool, Option("--rotate", help="Move the bots up one seat after each game.")] = False,
    seed: options.Seed = None,
    jobs: Annotated[int, Option(metavar="N", help="Worker processes; -1 is all cores. Needs the extra notebook.")] = 1,
    compiled: Annotated[bool | None, Option(help="Demand the kernel, or never use it. [default: if it pays]")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False,
    **own: Any,
) -> None:
    plan: dict[str, Any] = {}
    if bot:
        plan = {"bots": bot[0]} if len(bot) == 1 else {"bots": bot, "players": len(bot)}
    plan |= {"rounds": rounds, "matches": matches, "rotate": rotate, "seed": seed, "jobs": jobs, "compiled": compiled}
    # Killed outright, joblib would fill the terminal with warnings about what it had left open.
    with on_stop(lambda number, _: sys.exit(128 + number), [signal.SIGTERM]):
        found = experiment(plan if players is None else plan | {"players": players}, **own)
    echo(json.dumps(found.to_dict(), indent=2) if as_json else found)


def _command(*examples: str) -> Callable[[Experiment], object]:
    """Make a command with the function's own options and those of `_run`, which passes it theirs as `plan`."""

    def register(experiment: Experiment) -> object:
        command: Any = functools.update_wrapper(functools.partial(_run, experiment), experiment)
        own, shared = ([*inspect.signature(each).parameters.values()] for each in (experiment, _run))
        command.__signature__ = inspect.Signature(own[1:] + shared[1:-1])
        command.__annotations__ = experiment.__annotations__ | _run.__annotations__
        return app.command(epilog=options.examples(*examples))(command)

    return register


@_command("simulate party --players 6 --seed 1", "simulate --bot smart --bot random --rotate --json")
def simulate(plan: dict[str, Any], rules: Rules = "official", plugins: Plugins = None) -> Any:
    """Let bots play many games, and measure them."""
    return uno.simulate(find_rules(rules, load_plugins(plugins)), **plan)


@_command(f"compare official official+{options.A_RULE}", "compare party our-rules.toml --matches 500 --json")
def compare(
    plan: dict[str, Any],
    variants: Annotated[list[str], Argument(metavar="RULES", help=f"Two or more. {options.RULES}")],
    plugins: Plugins = None,
) -> Any:
    """Measure several rulesets against the first."""
    known = load_plugins(plugins)
    rulesets = {name: find_rules(name, known) for name in variants}
    if len(rulesets) < 2:
        raise SetupError("compare needs two different rulesets or more, as in: unoengine compare official party")
    return uno.compare(rulesets, **plan)


@_command(
    "sweep --vary hand_size=5,7 --vary target=200,500 --matches 500",
    "sweep party --vary players=2,4,6",
    "sweep --vary bots=smart+random,smart+easy --rotate",
)
def sweep(
    plan: dict[str, Any],
    vary: Annotated[list[str], Option(metavar="KEY=A,B", help="A setting and the values to try. Repeatable.")],
    rules: Rules = "official",
    seconds_per_turn: Annotated[float, Option(metavar="N", help="The pace of play, for the minutes.")] = 5,
    seconds_per_deal: Annotated[float, Option(metavar="N", help="The time to score a round and deal.")] = 45,
    seconds_per_card: Annotated[float, Option(metavar="N", help="The time for each card drawn.")] = 0,
    plugins: Plugins = None,
) -> Any:
    """Time every combination of some settings, and see if its seats are even."""
    grid: dict[str, list[object]] = {}
    for setting in vary:
        key, _, values = setting.partition("=")
        if not all(words := [word.strip() for word in values.split(",")]):
            raise SetupError(f"--vary takes a setting and its values, as in hand_size=5,7, not {brief(setting)}.")
        grid.setdefault(key.strip(), []).extend(map(_value, words))
    if "bots" in grid:
        lineups = [[name.strip() for name in str(value).split("+")] for value in grid["bots"]]
        grid["bots"] = [names if len(names) > 1 else names[0] for names in lineups]
        if "players" not in grid and (seats := max(map(len, lineups))) > 1:
            plan.setdefault("players", seats)
    plan.update(seconds_per_turn=seconds_per_turn, seconds_per_deal=seconds_per_deal, seconds_per_card=seconds_per_card)
    return uno.sweep(find_rules(rules, load_plugins(plugins)), grid, **plan)


def _value(word: str) -> object:
    with contextlib.suppress(ValueError):
        return int(word)
    return {"true": True, "false": False, "null": None}.get(word.lower(), word)
