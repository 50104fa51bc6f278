"""The commands and their options."""

import contextlib
import functools
import inspect
import json
import re
import shutil
import signal
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import attrs
import typer
from typer import Argument, Option

import unoengine as uno
from unoengine import Message, Record, SetupError, UnoError
from unoengine.bots import BOTS
from unoengine.cli import host, options
from unoengine.cli.game import MAX_MINUTES, Game, deal, load_game, room_for
from unoengine.cli.options import BOT_NAMES, RULES, Language, Plugins, Rules, Seed, examples, find_rules, load_plugins
from unoengine.cli.replay import Replay
from unoengine.cli.terminal import Terminal, echo, echo_document, harden_streams, on_stop
from unoengine.display.grids import plain
from unoengine.language.card_text import read_color
from unoengine.model.arguments import one_of
from unoengine.model.cards import SIDE_COLORS, Side
from unoengine.model.errors import brief

_LINEUP = f"{BOT_NAMES}: once for all seats, or once for each. [default: random]"
_FORGET = "How often bots forget to call UNO, from 0 to 1. [default: 0.25]"
Experiment = Callable[..., "uno.Report | uno.Comparison | uno.Sweep"]

app = typer.Typer(
    help="Play UNO in a terminal, print its rules, and measure house rules.",
    epilog=examples("play", "play --name Ann --name Bo --rules party", "rules kids", "compare official party"),
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def run(args: list[str]) -> None:
    """Run a command. Whatever the user can put right ends in one line and a non-zero exit."""
    harden_streams()
    chosen = {"language": "en"}
    try:
        # Typer would print a control character unescaped in its own errors.
        if unsafe := [arg for arg in args if plain(arg) != arg]:
            raise UnoError(f"The argument '{plain(unsafe[0])}' has a control character: leave it out.")
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: echo(f"unoengine: warning: {message}", error=True)
            app(args or ["--help"], prog_name="unoengine", obj=chosen)
    except (UnoError, OSError) as error:
        reason = uno.say(error, None, chosen["language"]) if isinstance(error, UnoError) else error
        echo(f"unoengine: {reason}", error=True)
        sys.exit(1)


@app.callback(invoke_without_command=True)
def _options(version: Annotated[bool, Option("--version", help="Show the version.")] = False) -> None:
    if version:
        echo(f"unoengine {uno.__version__}")
        raise typer.Exit


def _between(name: str, value: float | None, low: float, high: float) -> None:
    # Typer's own min and max would let nan through.
    if value is not None and not low <= value <= high:
        key = Message("{option} must be from {low} to {high}, not {value}.")
        raise SetupError(Message(key, option=name, low=low, high=high, value=value))


@app.command(
    epilog=examples(
        "play --name Ann --bots 2",
        f"play --name Ann --name Bo --rules classic+{options.A_RULE}",
        "play --rules flip --bot easy --language es",
        "play --rules our-rules.toml --minutes 15 --save friday.json",
        "play --resume friday.json",
    )
)
def play(
    rules: Annotated[str | None, Option(metavar="NAME", help=f"{RULES} [default: official]")] = None,
    names: Annotated[list[str] | None, Option("--name", metavar="NAME", help="Once for each human.")] = None,
    humans: Annotated[int | None, Option(metavar="N", help="How many humans, named or not. [default: 1]")] = None,
    bots: Annotated[int | None, Option(metavar="N", help="How many bots. [default: 3, or 0 in pass-and-play]")] = None,
    bot: Annotated[str | None, Option(metavar="KIND", help=f"The kind of bot: {BOT_NAMES}. [default: smart]")] = None,
    forget: Annotated[float | None, Option(metavar="SHARE", help=_FORGET)] = None,
    minutes: Annotated[float | None, Option(metavar="N", help="End the match after this long.")] = None,
    delay: Annotated[float, Option(metavar="SECONDS", help="The pause before each bot's move.")] = 0.8,
    seed: Seed = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Keep the game in this new file as it goes.")] = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Play on from a saved game or a record.")] = None,
    language: Language = "",
    plugins: Plugins = None,
) -> None:
    """Play against bots, or pass-and-play at one keyboard.

    Type help at any prompt. Leaving, even by Ctrl-C, saves the game.
    """
    _between("--humans", humans, 1, 100)
    _between("--bots", bots, 0, 100)
    _between("--forget", forget, 0, 1)
    _between("--minutes", minutes, 0.001, MAX_MINUTES)
    _between("--delay", delay, 0, 60)
    kind = one_of("--bot", "smart" if bot is None else bot, list(BOTS))
    known = load_plugins(plugins)
    start: Game | Record
    if resume is None:
        start, bots = deal(find_rules(rules or "official", known), names or (), humans, bots, seed, language)
    else:
        start = load_game(resume, known)
        settled: dict[str, object] = {"--rules": rules, "--name": names or None, "--humans": humans, "--seed": seed}
        settled |= {"--bots": bots, "--bot": bot} if isinstance(start, Game) else {}
        if clash := next((option for option, value in settled.items() if value is not None), None):
            raise SetupError(Message("{path} already settles {option}: leave it out.", path=resume, option=clash))
    if isinstance(start, Game):
        game = start
        game.path = resume
    else:
        seats, bots = len(start.state.players), bots or 0
        _between("--bots", bots, 0, seats - 1)
        game = Game(room_for(start, [None] * (seats - bots) + [kind] * bots))
    if forget is not None:
        game.room = attrs.evolve(game.room, forget=forget)
    if minutes is not None:
        game.set_clock(60 * minutes)
    if save:
        game.save(save)
    again = [word for plugin in plugins or () for word in ("--plugin", plugin)]
    again += ["--language", language] * (language != options.users_language())
    raise typer.Exit(host.sit(game, Terminal(language, game.state.rules), delay=delay, options=again))


@app.command(
    "rules",
    epilog=examples("rules party", "rules regular_deck --part mapping", "rules kids --format html > sheet.html"),
)
def print_rules(
    rules: Rules = "official",
    part: Annotated[Literal["sheet", "reference", "mapping", "teach", "tips"], Option(help="What to print.")] = "sheet",
    form: Annotated[Literal["text", "markdown", "html"], Option("--format", help="html is a page to print.")] = "text",
    players: Annotated[int | None, Option(metavar="N", help="Write it for a table of this size.")] = None,
    language: Language = "",
    plugins: Plugins = None,
) -> None:
    """Print the rule sheet, card mapping, teach script or tips."""
    sheet = uno.rule_sheet(find_rules(rules, load_plugins(plugins)), players=players, language=language)
    parts = {"reference": sheet.quick_reference, "mapping": sheet.card_mapping, "teach": sheet.teach_script}
    sheet = sheet.tips if part == "tips" else parts.get(part, sheet)
    if form == "text":
        echo(sheet.to_text(width=max(min(shutil.get_terminal_size().columns, 100), 20)))
    else:
        echo_document(sheet.to_html() if form == "html" else sheet.to_markdown())


@app.command(epilog=examples("odds R5 G7 W --top R7 --others 3,5", "odds T5 W --top P5 --others 2 --rules flip"))
def odds(
    hand: Annotated[list[str], Argument(metavar="CARD...", help="Your hand. It is your turn.")],
    top: Annotated[str, Option(metavar="CARD", help="The top discard, whose effect is over.")],
    others: Annotated[str, Option(metavar="N,N", help="The size of each other hand, from the next player on.")],
    color: Annotated[str | None, Option("--color", metavar="COLOR", help="The color in force, on a wild.")] = None,
    discard: Annotated[str, Option(metavar="CARDS", help="Cards known to lie under the top one.")] = "",
    rules: Annotated[str, Option(metavar="NAME", help=RULES)] = "official",
    bot: Annotated[str, Option(metavar="KIND", help=f"Who plays on: {BOT_NAMES}.")] = "smart",
    deals: Annotated[int | None, Option(metavar="N", help="How many to try. [default: a second's worth]")] = None,
    seed: Seed = None,
    compiled: Annotated[bool | None, Option(help="Demand the kernel, or never use it. [default: if it can]")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False,
    plugins: Plugins = None,
) -> None:
    """Give your chance of winning the round after each move."""
    ruleset = find_rules(rules, load_plugins(plugins))
    if not re.fullmatch(r"[1-9][0-9]{0,3}([, ]+[1-9][0-9]{0,3})*", others.strip(", ")):
        raise SetupError(f"--others takes the size of each other hand, from 1 up, as in 3,5,2, not {brief(others)}.")
    sizes = [int(size) for size in re.findall("[0-9]+", others)]
    is_dark = (uno.parse_card(top, ruleset).color or read_color(color or "", ruleset)) in SIDE_COLORS["dark"]
    hands: list[str | int] = [" ".join(hand), *sizes]
    names = ["you", *(f"Seat {seat}" for seat in range(1, len(hands)))]
    side: Side = "dark" if is_dark else "light"
    try:
        state = uno.position(ruleset, hands=hands, top=top, color=color, discard=discard, players=names, side=side)
    except SetupError as error:  # It names the arguments of `position`, which have other names here.
        reason = re.sub(r"hands\[\d+]", "--others", str(error).replace("hands[0]", "your hand"))
        raise SetupError(reason.replace("color='red'", "--color red").replace("leave color", "leave --color")) from None
    # `position` made up the other cards, so none of them may count as seen.
    seen = attrs.evolve(uno.view(state, 0), backs=(), draw_back=None)
    if any(seen.shown_hands[1:]):
        raise SetupError("These rules show you another hand, which --others can't name: use odds in Python.")
    found = uno.odds(seen, bots=bot, deals=deals, seed=seed, compiled=compiled)
    echo(json.dumps(found.to_dict(), indent=2) if as_json else found)


@app.command(epilog=examples("replay uno-1.json", "replay uno-1.json --as Ann --step 20", "replay uno-1.json --sheet"))
def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="A saved game, a score sheet, or a record's JSON.")],
    name: Annotated[str | None, Option("--as", metavar="NAME", help="Show only what this player saw.")] = None,
    step: Annotated[int | None, Option(metavar="N", help="Start at this step; in a pipe, print only it.")] = None,
    sheet: Annotated[bool, Option("--sheet", help="Print the record as a score sheet instead.")] = False,
    language: Language = "",
    plugins: Plugins = None,
) -> None:
    """Step through a saved game or a record."""
    found = load_game(file, load_plugins(plugins))
    record = found.record if isinstance(found, Game) else found
    if sheet:
        if name is not None or step is not None:
            raise SetupError("A score sheet is the whole record, secrets included: leave out --as and --step.")
        echo_document(record.to_text())
        return
    terminal = Terminal(language, record.state.rules)
    steps = Replay(record, name, terminal)
    _between("--step", step, 0, steps.last)
    if terminal.live:
        steps.browse(step or 0)
    elif step is None:
        steps.transcript()
    else:
        terminal.show(steps.screen(step))


def _measure(
    experiment: Experiment,
    *,
    players: Annotated[int | None, Option(metavar="N", help="Seats. [default: 4, or one for each --bot]")] = None,
    bot: Annotated[list[str] | None, Option("--bot", metavar="BOT", help=_LINEUP)] = None,
    rounds: Annotated[int | None, Option(metavar="N", help="How many first rounds to play. [default: 10000]")] = None,
    matches: Annotated[int | None, Option(metavar="N", help="Play this many whole matches instead.")] = None,
    rotate: Annotated[bool, Option("--rotate", help="Move the bots up one seat after each game.")] = False,
    seed: Seed = None,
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


def _experiment(*example_lines: str) -> Callable[[Experiment], object]:
    """Make a command with the function's own options and those of `_measure`, which passes it theirs as `plan`."""

    def register(experiment: Experiment) -> object:
        command: Any = functools.update_wrapper(functools.partial(_measure, experiment), experiment)
        own, shared = ([*inspect.signature(each).parameters.values()] for each in (experiment, _measure))
        command.__signature__ = inspect.Signature(own[1:] + shared[1:-1])
        command.__annotations__ = experiment.__annotations__ | _measure.__annotations__
        return app.command(epilog=examples(*example_lines))(command)

    return register


@_experiment("simulate party --players 6 --seed 1", "simulate --bot smart --bot random --rotate --json")
def simulate(plan: dict[str, Any], rules: Rules = "official", plugins: Plugins = None) -> Any:
    """Let bots play many games, and measure them."""
    return uno.simulate(find_rules(rules, load_plugins(plugins)), **plan)


@_experiment(f"compare official official+{options.A_RULE}", "compare party our-rules.toml --matches 500 --json")
def compare(
    plan: dict[str, Any],
    variants: Annotated[list[str], Argument(metavar="RULES", help=f"Two or more. {RULES}")],
    plugins: Plugins = None,
) -> Any:
    """Measure several rulesets against the first."""
    known = load_plugins(plugins)
    rulesets = {name: find_rules(name, known) for name in variants}
    if len(rulesets) < 2:
        raise SetupError("compare needs two different rulesets or more, as in: unoengine compare official party")
    return uno.compare(rulesets, **plan)


@_experiment(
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
        grid.setdefault(key.strip(), []).extend(map(_setting_value, words))
    if "bots" in grid:
        lineups = [[name.strip() for name in str(value).split("+")] for value in grid["bots"]]
        grid["bots"] = [names if len(names) > 1 else names[0] for names in lineups]
        if "players" not in grid and (seats := max(map(len, lineups))) > 1:
            plan.setdefault("players", seats)
    plan.update(seconds_per_turn=seconds_per_turn, seconds_per_deal=seconds_per_deal, seconds_per_card=seconds_per_card)
    return uno.sweep(find_rules(rules, load_plugins(plugins)), grid, **plan)


def _setting_value(word: str) -> object:
    with contextlib.suppress(ValueError):
        return int(word)
    return {"true": True, "false": False, "null": None}.get(word.lower(), word)
