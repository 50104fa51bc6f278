"""Saving, resuming and replaying, and files that can't be used."""

import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import unoengine as uno
from unoengine.cli import saves


def assert_one_line(result, *words):
    assert (result.code, result.out) == (1, "")
    assert result.err.count("\n") == 1
    for word in words:
        assert word in result.err


def test_leaving_saves_without_touching_another_file(run, saved):
    Path("uno-1.json").write_text("mine")
    result = run("play", "--seed=4", keys=["draw"])
    assert "unoengine play --resume uno-2.json" in result.out
    assert Path("uno-1.json").read_text() == "mine"
    assert str(saved("uno-2.json").actions[0]) == "0 draw"
    assert_one_line(run("play", "--save=uno-1.json"), "already exists")
    assert "already exists" in run("play", "--resume=uno-2.json", keys=["save uno-1.json"]).out
    assert Path("uno-1.json").read_text() == "mine"


def test_a_named_file_is_current_at_every_prompt(run, saved):
    lengths = []

    def look():
        lengths.append(len(saved("my game.json").actions))
        return "1"

    result = run("play", "--seed=4", keys=["save my game.json", look, look, look])
    assert lengths[0] == 0
    assert lengths[2] > 0
    assert "my game.json" in result.screens[-1]
    assert os.listdir() == ["my game.json"]


def test_a_failed_save_leaves_the_last_one_whole(run, saved, monkeypatch):
    def fill_the_disk():
        def fail(handle):
            raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fail)
        return "draw"

    monkeypatch.setattr(Path, "home", Path.cwd)
    monkeypatch.setattr(saves.tempfile, "gettempdir", os.getcwd)
    result = run("play", "--seed=4", "--save=g.json", keys=[fill_the_disk])
    assert "Can't save to g.json: no space left on device." in result.out
    assert (result.code, result.err.count("\n")) == (1, 1)
    assert saved("g.json").actions == ()
    assert os.listdir() == ["g.json"]


def test_a_game_whose_folder_is_gone_is_saved_elsewhere(run, saved):
    def remove():
        Path("sub/g.json").unlink()
        Path("sub").rmdir()
        return "draw"

    Path("sub").mkdir()
    assert "--resume uno-1.json" in run("play", "--seed=4", "--save=sub/g.json", keys=[remove]).out
    assert saved().actions


@pytest.mark.skipif(os.name == "nt", reason="Windows can't send these signals to one process.")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_a_signal_loses_nothing(name, saved):
    command = [sys.executable, "-m", "unoengine", "play", "--seed=4"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        game.stdin.write(b"draw\n")
        game.stdin.flush()
        shown = b""
        while shown.count(b"\n> ") < 2:
            chunk = game.stdout.read1()
            assert chunk
            shown += chunk
        game.send_signal(getattr(signal, name))
        assert game.wait(60) == 128 + getattr(signal, name)
        assert b"--resume uno-1.json" in game.stdout.read()
        assert game.stderr.read() == b""
    assert str(saved().actions[0]) == "0 draw"


def test_a_house_rule_that_fails_loses_nothing(run):
    source = "import attrs, unoengine\n@attrs.frozen\nclass Bad(unoengine.Rule):\n def after_play(self, t, p): 1 / 0"
    Path("bad.py").write_text(source)
    result = run("play", "--rules=official+bad", "--plugin=bad.py", "--seed=4", keys=["1"] * 9)
    assert (result.code, result.err.count("\n")) == (1, 1)
    assert "'bad' failed in after_play" in result.err
    assert "--resume uno-1.json" in result.out


DAMAGE = {
    "empty": lambda good: b"",
    "cut short": lambda good: json.dumps(good).encode()[:-40],
    "binary": lambda good: b"\x89PNG\xff\x00",
    "prose": lambda good: b"Dear diary,\n\x1b[2J",
    "nested": lambda good: b'{"a":' * 100_000,
    "other JSON": lambda good: {"a": 1},
    "a ruleset": lambda good: uno.to_json(uno.PARTY).encode(),
    "newer": lambda good: good | {"unoengine_game": 2},
    "no record": lambda good: good | {"record": None},
    "unknown bot": lambda good: good | {"bots": [None, "smart", "smart", []]},
    "too few seats": lambda good: good | {"bots": [None]},
    "no human": lambda good: good | {"bots": ["smart"] * 4},
    "bad clock": lambda good: good | {"seconds_left": float("nan")},
    "bad share": lambda good: good | {"forget": "often"},
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_gets_one_line_and_is_left_alone(run, damage):
    run("play", "--save=g.json")
    content = DAMAGE[damage](json.loads(Path("g.json").read_text()))
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    Path("g.json").write_bytes(content)
    assert_one_line(run("play", "--resume=g.json"), "g.json")
    assert_one_line(run("replay", "g.json"), "g.json")
    assert Path("g.json").read_bytes() == content


def test_an_oversized_file_is_refused(run, monkeypatch):
    run("play", "--save=g.json")
    monkeypatch.setattr(saves, "MAX_FILE_SIZE", 100)
    assert_one_line(run("replay", "g.json"), "at most")


@pytest.mark.parametrize(
    ("args", "word"),
    [
        ("play --resume gone.json", "gone.json"),
        ("play --resume .", "Can't read"),
        ("play --save no/folder.json", "Can't save"),
        ("play --rules gone.toml", "gone.toml"),
        ("play --rules broken.toml", "broken.toml"),
        ("play --rules praty", "Did you mean 'party'"),
        ("play --rules party+stakcing", "Did you mean 'stacking'"),
        ("play --rules official+partners --bots 2", "4, 6, 8 or 10"),
        ("play --bots 0", "2 to 10"),
        ("play --bots 10", "2 to 10"),
        ("play --bot smrat", "Did you mean 'smart'"),
        ("play --name A --name a", "Two players"),
        ("play --name A --name B --humans 1", "--humans"),
        ("play --name \x1b[2J", r"\x1b[2J"),
        ("play --minutes nan", "--minutes"),
        ("play --plugin gone.py", "gone.py"),
        ("play --plugin json", "no house rule"),
        ("replay gone.json", "gone.json"),
        ("rules --players 1", "players"),
        ("simulate --rounds 0", "rounds"),
        ("compare party", "two different"),
    ],
)
def test_a_bad_argument_gets_one_line(run, args, word):
    Path("broken.toml").write_text("target = = 1")
    assert_one_line(run(*args.split()), word)
    assert os.listdir() == ["broken.toml"]


def test_a_resumed_game_keeps_its_own_settings(run):
    run("play", "--save=g.json")
    assert_one_line(run("play", "--resume=g.json", "--rules=party"), "--rules")
    assert_one_line(run("play", "--resume=g.json", "--bots=1"), "--bots")


@pytest.fixture
def record():
    start = uno.position(hands=["R1 B8", "Y7 Y6"], top="R5", draw="G3", players=["Ann", "Bo"])
    return uno.Record(start, [uno.parse_action(start, "r1 uno"), uno.Draw(1)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("write", [str, uno.to_json])
def test_replay_reads_either_form_of_a_record(run, record, write, encoding):
    Path("r").write_text(write(record), encoding=encoding)
    out = run("replay", "r").out
    assert "1. Ann played Red 1 and called UNO." in out
    assert "Bo drew Green 3." in out
    assert uno.parse_record(run("replay", "r", "--sheet").out) == record


def test_replay_shows_one_step_or_one_seat(run, record):
    Path("r").write_text(str(record), encoding="utf-8")
    assert "Y6   Y7" in run("replay", "r", "--step=1").out
    seen = run("replay", "r", "--as=ann").out
    assert "Bo drew 1 card." in seen
    assert not any(secret in seen for secret in ("Y6", "yellow", "Green"))
    assert_one_line(run("replay", "r", "--as=Anne"), "Did you mean 'Ann'")
    assert_one_line(run("replay", "r", "--step=3"), "0 to 2")
