"""The commands and their options."""

import json
import shutil
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import unoengine as uno
from unoengine import Record, SetupError, UnoError
from unoengine.bots import BOTS
from unoengine.cli import saves, session
from unoengine.cli.game import Game
from unoengine.cli.replay import Replay
from unoengine.cli.rulesets import find_rules, load_plugins
from unoengine.cli.terminal import Terminal, harden_streams, say, say_document
from unoengine.display.grids import plain
from unoengine.model.arguments import one_of


def _examples(*lines: str) -> str:
    # A paragraph that opens with \b isn't rewrapped.
    return "\b\nExamples:\n" + "\n".join(f"  unoengine {line}" for line in lines)


app = typer.Typer(
    help="Play UNO in a terminal, print its rules, and measure house rules.",
    epilog=_examples("play", "play --name Ann --name Bo --rules party", "rules kids", "compare official party"),
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_A_RULE = next(iter(uno.house.CATALOGUE))
_RULES = (
    f"A preset ({', '.join(uno.PRESETS)}) or a rule file. Add house rules with +, as in official+{_A_RULE}. "
    f"They are {', '.join(uno.house.CATALOGUE)}."
)
_BOTS = " or ".join(BOTS)

Rules = Annotated[str, Argument(metavar="[RULES]", help=_RULES)]
Plugins = Annotated[
    list[str] | None,
    Option("--plugin", metavar="FILE.py", help="Run this file or module for its house rules. Repeatable."),
]
Seed = Annotated[int | None, Option(metavar="N", help="Makes every shuffle and every bot repeatable.")]
Players = Annotated[int | None, Option(metavar="N", help="How many play. [default: 4, or one for each --bot]")]
Lineup = Annotated[
    list[str] | None,
    Option("--bot", metavar="BOT", help=f"{_BOTS}: once for all seats, or once for each. [default: random]"),
]
Rounds = Annotated[int | None, Option(metavar="N", help="How many first rounds to play. [default: 10000]")]
Matches = Annotated[int | None, Option(metavar="N", help="Play this many whole matches instead.")]
Rotate = Annotated[bool, Option("--rotate", help="Move the bots up one seat after each game.")]
Jobs = Annotated[int, Option(metavar="N", help="Worker processes, or -1 for every core. Needs the extra notebook.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of a table.")]


class Part(StrEnum):
    SHEET = "sheet"
    REFERENCE = "reference"
    MAPPING = "mapping"
    TEACH = "teach"


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"


def run(args: list[str]) -> None:
    """Run a command. Whatever the user can put right ends in one line and a non-zero exit."""
    harden_streams()
    try:
        # The option parser would repeat them as they are in its own errors.
        if steering := [arg for arg in args if plain(arg) != arg]:
            raise UnoError(f"The argument '{plain(steering[0])}' has a control character: leave it out.")
        app(args or ["--help"], prog_name="unoengine")
    except (UnoError, OSError) as error:
        say(f"unoengine: {error}", error=True)
        sys.exit(1)


def _version(wanted: bool) -> None:
    if wanted:
        say(f"unoengine {uno.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, Option("--version", callback=_version, is_eager=True, help="Show the version.")] = False,
) -> None:
    pass


def _between(name: str, value: float | None, low: float, high: float) -> None:
    # Not the parser's own range, which lets nan through.
    if value is not None and not low <= value <= high:
        raise SetupError(f"{name} must be from {low:,} to {high:,}, not {value}.")


@app.command(
    epilog=_examples(
        "play --name Ann --bots 2",
        f"play --name Ann --name Bo --rules classic+{_A_RULE}",
        "play --rules our-rules.toml --minutes 15 --save friday.json",
        "play --resume friday.json",
    )
)
def play(
    rules: Annotated[str | None, Option(metavar="NAME", help=f"{_RULES} [default: official]")] = None,
    names: Annotated[
        list[str] | None, Option("--name", metavar="NAME", help="A human's name. Repeat it for pass-and-play.")
    ] = None,
    humans: Annotated[int | None, Option(metavar="N", help="How many humans, named or not. [default: 1]")] = None,
    bots: Annotated[int | None, Option(metavar="N", help="How many bots. [default: 3, or 0 in pass-and-play]")] = None,
    bot: Annotated[str | None, Option(metavar="KIND", help=f"The kind of bot: {_BOTS}. [default: smart]")] = None,
    forget: Annotated[
        float | None, Option(metavar="SHARE", help="How often bots forget to call UNO, from 0 to 1. [default: 0.25]")
    ] = None,
    minutes: Annotated[float | None, Option(metavar="N", help="End the match after this long.")] = None,
    delay: Annotated[float, Option(metavar="SECONDS", help="The pause before each bot's move.")] = 0.8,
    seed: Seed = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Keep the game in this new file as it goes.")] = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Play on from a saved game or a record.")] = None,
    plugins: Plugins = None,
) -> None:
    """Play against bots, or pass-and-play at one keyboard.

    Type help at any prompt. Leaving, even by Ctrl-C, saves the game.
    """
    _between("--humans", humans, 1, 100)
    _between("--bots", bots, 0, 100)
    _between("--forget", forget, 0, 1)
    _between("--minutes", minutes, 0.001, saves.MAX_MINUTES)
    _between("--delay", delay, 0, 60)
    kind = one_of("--bot", "smart" if bot is None else bot, list(BOTS))
    known = load_plugins(plugins)
    start: Game | Record
    if resume is None:
        start, bots = session.deal(find_rules(rules or "official", known), names or (), humans, bots, seed)
    else:
        start = saves.load(resume, known)
        settled: dict[str, object] = {"--rules": rules, "--name": names or None, "--humans": humans, "--seed": seed}
        settled |= {"--bots": bots, "--bot": bot} if isinstance(start, Game) else {}
        if clash := next((option for option, value in settled.items() if value is not None), None):
            raise SetupError(f"{resume} already settles {clash}: leave it out.")
    if isinstance(start, Game):
        game, file = start, saves.SaveFile(resume)
    else:
        seats, bots = len(start.state.players), bots or 0
        _between("--bots", bots, 0, seats - 1)
        game, file = Game(start, [None] * (seats - bots) + [kind] * bots, forget=0.25), saves.SaveFile()
    if forget is not None:
        game.forget = forget
    if minutes is not None:
        game.set_clock(60 * minutes)
    if save:
        file.save(game, save)
    raise typer.Exit(session.sit(game, file, delay=delay, plugins=plugins or ()))


@app.command(
    "rules",
    epilog=_examples("rules party", "rules regular_deck --part mapping", "rules kids --format html > sheet.html"),
)
def print_rules(
    rules: Rules = "official",
    part: Annotated[Part, Option(help="The whole sheet, or its quick reference, cards or teach script.")] = Part.SHEET,
    form: Annotated[Format, Option("--format", help="html is a page to print.")] = Format.TEXT,
    players: Annotated[int | None, Option(metavar="N", help="Write it for a table of this size.")] = None,
    plugins: Plugins = None,
) -> None:
    """Print the rule sheet, card mapping or teach script."""
    sheet = uno.rule_sheet(find_rules(rules, load_plugins(plugins)), players=players)
    parts = {Part.REFERENCE: sheet.quick_reference, Part.MAPPING: sheet.card_mapping, Part.TEACH: sheet.teach_script}
    sheet = parts.get(part, sheet)
    if form is Format.TEXT:
        say(sheet.to_text(width=max(min(shutil.get_terminal_size().columns, 100), 20)))
    else:
        say_document(sheet.to_html() if form is Format.HTML else sheet.to_markdown())


def _seating(players: int | None, bots: list[str] | None) -> dict[str, Any]:
    bots = bots or ["random"]
    if len(bots) == 1:
        return {"players": 4 if players is None else players, "bots": bots[0]}
    return {"players": len(bots) if players is None else players, "bots": bots}


def _report(found: "uno.Report | uno.Comparison", as_json: bool) -> None:
    say(json.dumps(found.to_dict(), indent=2) if as_json else found)


@app.command(
    epilog=_examples("simulate party --players 6 --seed 1", "simulate --bot smart --bot random --rotate --json")
)
def simulate(
    rules: Rules = "official",
    players: Players = None,
    bots: Lineup = None,
    rounds: Rounds = None,
    matches: Matches = None,
    rotate: Rotate = False,
    seed: Seed = None,
    jobs: Jobs = 1,
    as_json: AsJson = False,
    plugins: Plugins = None,
) -> None:
    """Let bots play many games, and measure them."""
    ruleset, seating = find_rules(rules, load_plugins(plugins)), _seating(players, bots)
    report = uno.simulate(ruleset, **seating, rounds=rounds, matches=matches, rotate=rotate, seed=seed, jobs=jobs)
    _report(report, as_json)


@app.command(
    epilog=_examples(f"compare official official+{_A_RULE}", "compare party our-rules.toml --matches 500 --json")
)
def compare(
    variants: Annotated[list[str], Argument(metavar="RULES", help=f"Two or more. {_RULES}")],
    players: Players = None,
    bots: Lineup = None,
    rounds: Rounds = None,
    matches: Matches = None,
    rotate: Rotate = False,
    seed: Seed = None,
    jobs: Jobs = 1,
    as_json: AsJson = False,
    plugins: Plugins = None,
) -> None:
    """Measure several rulesets against the first."""
    known, seating = load_plugins(plugins), _seating(players, bots)
    rulesets = {name: find_rules(name, known) for name in variants}
    if len(rulesets) < 2:
        raise SetupError("compare needs two different rulesets or more, as in: unoengine compare official party")
    found = uno.compare(rulesets, **seating, rounds=rounds, matches=matches, rotate=rotate, seed=seed, jobs=jobs)
    _report(found, as_json)


@app.command(epilog=_examples("replay uno-1.json", "replay uno-1.json --as Ann --step 20", "replay uno-1.json --sheet"))
def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="A saved game, a score sheet, or a record's JSON.")],
    name: Annotated[str | None, Option("--as", metavar="NAME", help="Show only what this player saw.")] = None,
    step: Annotated[int | None, Option(metavar="N", help="Start at this step; in a pipe, print only it.")] = None,
    sheet: Annotated[bool, Option("--sheet", help="Print the record as a score sheet instead.")] = False,
    plugins: Plugins = None,
) -> None:
    """Step through a saved game or a record."""
    found = saves.load(file, load_plugins(plugins))
    record = found.record if isinstance(found, Game) else found
    if sheet:
        if name is not None or step is not None:
            raise SetupError("A score sheet is the whole record, secrets included: leave out --as and --step.")
        say_document(record.to_text())
        return
    steps, terminal = Replay(record, name), Terminal()
    _between("--step", step, 0, steps.last)
    if terminal.live:
        steps.browse(terminal, step or 0)
    elif step is None:
        steps.transcript(terminal)
    else:
        steps.show(terminal, step)
