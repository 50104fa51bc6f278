"""The example that the README starts with."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import unoengine as uno

SCRIPT = Path(__file__).parents[2] / "examples" / "quickstart.py"
EXTRAS = ("hypothesis", "numpy", "pandas", "matplotlib", "joblib", "rich", "typer", "pettingzoo", "starlette")


def test_it_narrates_a_match_to_500_without_any_extra():
    start = (
        f"import runpy, sys; sys.modules |= dict.fromkeys({EXTRAS}); runpy.run_path({str(SCRIPT)!r}, None, '__main__')"
    )
    run = subprocess.run([sys.executable, "-c", start, "--seed", "7"], capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stderr) == (0, "")
    lines = run.stdout.splitlines()
    assert lines[:3] == ["A match to 500 under the official rules, seed 7.", "", "--- Round 1 ---"]
    winner = re.fullmatch(r"(\w+) won the match\.", lines[-1])[1]
    scores = {line.split()[0]: int(line.split()[-1]) for line in lines[-6:-2]}
    assert [name for name, score in scores.items() if score >= 500] == [winner]
    assert run.stdout.count("--- Round") == run.stdout.count("won the round") > 1
    assert "\x1b" not in run.stdout


@pytest.mark.parametrize("preset", uno.PRESETS)
def test_it_plays_every_preset(preset, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["quickstart.py", "--rules", preset, "--seed", "1", "--fast"])
    runpy.run_path(str(SCRIPT), run_name="__main__")
    assert capsys.readouterr().out.endswith(" won the match.\n")
