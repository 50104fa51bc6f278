"""The commands that only print, the help, and the manual's page."""

import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import unoengine as uno
from unoengine.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "cli.md"
COMMANDS = ("play", "rules", "simulate", "compare", "sweep", "odds", "replay")


def test_version(run):
    assert run("--version").out == f"unoengine {uno.__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_and_the_manual_has_every_option(run, command):
    out = run(command, "--help").out
    assert f"Examples:\n    unoengine {command} " in out
    manual = PAGE.read_text(encoding="utf-8")
    assert [option for option in re.findall(r"--[a-z-]+", out) if f"`{option}" not in manual] == []
    assert command in run().out


def test_without_the_extra_it_says_what_to_install():
    code = "import sys; sys.modules.update(typer=None, rich=None); from unoengine.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert 'pip install ".[cli]"' in done.stderr


def test_rules_prints_each_part(run):
    sheet = uno.rule_sheet(uno.REGULAR_DECK, players=8)
    parts = {
        "sheet": sheet,
        "reference": sheet.quick_reference,
        "mapping": sheet.card_mapping,
        "teach": sheet.teach_script,
        "tips": sheet.tips,
    }
    for name, part in parts.items():
        assert run("rules", "Regular-Deck", "--part", name, "--players=8").out == f"{part}\n"
    assert run("rules", "kids", "--format=html").out == uno.rule_sheet(uno.KIDS).to_html()
    assert run("rules", "kids", "--format=markdown").out == uno.rule_sheet(uno.KIDS).to_markdown()


def test_added_house_rules_keep_a_files_options(run):
    Path("a+b.toml").write_text('[house]\nstacking = { mixed = "any" }\n')
    rules = uno.OFFICIAL.with_house(uno.house.Stacking(mixed="any"), "jump_in")
    assert run("rules", "a+b.toml+stacking+jump_in").out == f"{uno.rule_sheet(rules)}\n"


def test_simulate_and_compare_report_what_the_library_does(run):
    options = {"players": 2, "bots": ["smart", "random"], "rounds": 10, "rotate": True, "seed": 3}
    args = ("--bot=smart", "--bot=random", "--rounds=10", "--rotate", "--seed=3")
    for command, found in (
        (["simulate", "party"], uno.simulate(uno.PARTY, **options)),
        (["compare", "kids", "party"], uno.compare({"kids": uno.KIDS, "party": uno.PARTY}, **options)),
    ):
        assert run(*command, *args).out == f"{found}\n"
        assert json.loads(run(*command, *args, "--json").out) == found.to_dict()


def test_sweep_reports_what_the_library_does(run):
    grid = {"players": [2, 11], "jump_in": [True, False], "stacking.limit": [None], "stacking.mixed": ["any"]}
    found = uno.sweep(uno.KIDS, grid, rounds=4, seed=3, seconds_per_turn=8, seconds_per_deal=30)
    settings = ["players=2", "players=11", "jump_in=true, False", "stacking.limit=null", "stacking.mixed=any"]
    args = ["sweep", "kids", "--rounds=4", "--seed=3", "--seconds-per-turn=8", "--seconds-per-deal=30"]
    args += [f"--vary={setting}" for setting in settings]
    assert (len(found), len(found.skipped)) == (2, 2)
    assert run(*args).out == f"{found}\n"
    assert json.loads(run(*args, "--json").out) == found.to_dict()


def test_odds_reports_what_the_library_does(run):
    state = uno.position(hands=["R5 G+2 W", 3, 5], top="W", color="green", players=["you", "Seat 1", "Seat 2"])
    found = uno.odds(uno.view(state, 0), deals=5, seed=1, compiled=False)
    args = ["odds", "red", "5", "G+2", "wild", "--top=W", "--color=green", "--others=3,5"]
    args += ["--deals=5", "--seed=1", "--no-compiled"]
    assert run(*args).out == f"{found}\n"
    assert json.loads(run(*args, "--json").out) == found.to_dict()


def test_odds_finds_the_side_and_takes_no_back_as_seen(run):
    out = run("odds", "T5", "W", "--top=P5", "--others=2", "--rules=flip", "--deals=2", "--no-compiled").out
    assert "name purple" in out
    assert "backs" not in out


@pytest.mark.parametrize("command", ["replay", "compare", "sweep", "odds"])
def test_a_missing_argument_gets_a_usage_line(run, command):
    result = run(command)
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith(f"Usage: unoengine {command} ")


@pytest.mark.filterwarnings("default")
def test_a_warning_is_one_line(run):
    Path("r.toml").write_text('scoring = "rounds_won"')
    result = run("rules", "r.toml")
    assert result.code == 0
    assert re.fullmatch(r"unoengine: warning: r\.toml: .*target.*\n", result.err)


@pytest.mark.parametrize("code_page", ["cp1252", "cp437", "ascii"])
@pytest.mark.parametrize(
    "args",
    [
        "play --rules regular_deck --name Žofie小 --seed 1",
        "play --rules flip --name Ann --seed 1 --language de",
        "rules regular_deck",
        "rules regular_deck --format html",
        "compare official party --rounds 5",
        "play --help",
    ],
)
def test_a_legacy_code_page_does_no_harm(monkeypatch, code_page, args):
    out = io.TextIOWrapper(io.BytesIO(), encoding=code_page)
    monkeypatch.setattr(sys, "stdout", out)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"x\x81\r\nhelp\r\n1\r\n"), encoding=code_page))
    with pytest.raises(SystemExit) as stop:
        main(args.split())
    assert not stop.value.code
    shown = out.buffer.getvalue().decode("utf-8" if "html" in args else code_page)
    assert len(shown) > 200
    assert "??" not in shown
    assert "ofie?" in shown or "Žofie" not in args


def test_the_manuals_commands_run(run):
    """Each `$ unoengine` line, in order, with the output under it where there is any. `...` matches anything."""
    ran = set()
    for info, body in re.findall(r"^```(\w+[^\n]*)\n(.*?)^```$", PAGE.read_text(encoding="utf-8"), re.M | re.S):
        if title := re.search(r'title="([\w.-]+)"', info):
            Path(title[1]).write_text(body, encoding="utf-8")
        for line, expected in re.findall(r"^\$ unoengine (.*)\n((?:(?!\$ ).*\n)*)", body, re.M):
            command, _, target = line.partition(" > ")
            result = run(*shlex.split(command, comments=True), keys=re.findall(r"^> (.*)$", expected, re.M))
            assert (result.code, result.err) == (0, ""), line
            if target:
                Path(target).write_text(result.out, encoding="utf-8")
            if expected.strip():
                pattern = ".*".join(re.escape(" ".join(part.split())) for part in expected.split("..."))
                assert re.fullmatch(pattern, " ".join(result.out.split())), f"{line}\n{result.out}"
            ran.add(command.split()[0])
    assert ran >= set(COMMANDS)
