import functools
import io
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import unoengine as uno
from unoengine.cli import desk, main


class Keyboard(io.StringIO):
    """Types the lines in order. One that is a function is called for its line, when its prompt comes."""

    def __init__(self, lines):
        super().__init__()
        self.lines = iter(lines)

    def readline(self, size=-1):
        line = next(self.lines, None)
        line = line() if callable(line) else line
        return "" if line is None else line + "\n"


@pytest.fixture(autouse=True)
def _plain_surroundings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in (
        "FORCE_COLOR",
        "NO_COLOR",
        "TTY_COMPATIBLE",
        "TTY_INTERACTIVE",
        "LINES",
        "LANGUAGE",
        "LC_ALL",
        "LC_MESSAGES",
    ):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def _quick_hints(monkeypatch):
    monkeypatch.setattr(desk.scope, "is_ready", lambda part: False)
    monkeypatch.setattr(desk, "odds", functools.partial(uno.odds, deals=10))


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the command in this process. `screens` is its output, split at each prompt."""

    def run(*args, keys=()):
        monkeypatch.setattr(sys, "stdin", Keyboard(keys))
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        out, err = capsys.readouterr()
        screens = [screen.partition("\n")[2] for screen in ("\n" + out).split("\n> ")]
        return SimpleNamespace(code=stop.value.code or 0, out=out, err=err, screens=screens)

    return run


@pytest.fixture
def saved():
    """The record in a saved game."""

    def saved(path="uno-1.json", plugins=()):
        data = json.loads(Path(path).read_text(encoding="utf-8"))
        return uno.from_json(json.dumps(data["room"]), plugins=plugins).record

    return saved


@pytest.fixture
def table(run, saved):
    """Type at a position of Ann, Bo and Cy, whose last seats may be bots. `moves` is what was then played."""

    def table(hands, keys, *options, rules=uno.OFFICIAL, bots=0, top="R5", **layout):
        players = ["Ann", "Bo", "Cy"][: len(hands)]
        start = uno.position(rules, hands=hands, top=top, players=players, **layout)
        Path("start.json").write_text(uno.to_json(start), encoding="utf-8")
        Path("game.json").unlink(missing_ok=True)
        result = run("play", "--resume", "start.json", "--bots", bots, "--save", "game.json", *options, keys=keys)
        assert (result.code, result.err) == (0, "")
        result.record = saved("game.json")
        result.moves = [str(action) for action in result.record.actions]
        return result

    return table
