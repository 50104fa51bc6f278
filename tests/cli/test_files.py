"""Saving, resuming and replaying, and files that can't be used."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import unoengine as uno
from unoengine.cli import game as games

OLD_SAVES = Path(__file__).parents[1] / "compat" / "frozen" / "terminal"
OLD = json.loads((OLD_SAVES / "against_bots.json").read_bytes())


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


@pytest.mark.parametrize("name", ["against_bots", "pass_and_play"])
def test_a_save_of_version_1_becomes_a_room_with_nothing_lost(run, name):
    old = json.loads((OLD_SAVES / f"{name}.json").read_bytes())
    Path("g.json").write_text(json.dumps(old))
    assert run("play", "--resume=g.json", keys=["quit"]).code == 0
    new = json.loads(Path("g.json").read_bytes())
    room = uno.from_json(json.dumps(new["room"]))
    assert (old["unoengine_game"], new["unoengine_game"]) == (1, 2)
    assert room.record == uno.from_json(json.dumps(old["record"]))
    assert ([member.bot for member in room.members], room.forget) == (old["bots"], old["forget"])
    assert new["seconds_left"] == pytest.approx(old["seconds_left"], abs=120)


def test_a_record_with_a_seat_that_left_is_played_on(run, saved):
    record = uno.Record(uno.position(hands=["R1 R2 R3", "G1", "Y1 Y2"], top="R5"), [uno.Leave(1)])
    Path("r.txt").write_text(str(record), encoding="utf-8")
    assert "Pass the keyboard" not in run("play", "--resume=r.txt", "--bots=1", keys=["r1"]).out
    assert [str(action) for action in saved().actions[1:3]] == ["0 play R1", "2 play Y1 uno"]


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="Elsewhere, a draft needs a name.")
@pytest.mark.parametrize(("call", "left"), [("fsync", []), ("link", []), ("unlink", ["g.json"])])
def test_a_kill_during_the_first_save_leaves_a_whole_file_or_none(saved, call, left):
    kill = f"os.{call} = lambda *_, **__: os.kill(os.getpid(), 9)"
    code = f"import os, unoengine.cli.app as app; {kill}; app.run(['play', '--save=g.json'])"
    assert subprocess.run([sys.executable, "-Bc", code], input=b"", capture_output=True).returncode == -9
    assert os.listdir() == left
    assert all(saved(file).state.players for file in left)


@pytest.mark.parametrize("lacking", ["O_TMPFILE", "link"])
def test_saving_needs_neither_linux_nor_hard_links(run, saved, monkeypatch, lacking):
    def refuse(*args, **options):
        raise PermissionError

    monkeypatch.setattr(os, lacking, refuse if lacking == "link" else 0, raising=False)
    run("play", "--seed=4", "--save=g.json", keys=["draw"])
    assert str(saved("g.json").actions[0]) == "0 draw"
    assert os.listdir() == ["g.json"]


def test_a_read_only_save_is_left_alone_and_the_game_goes_elsewhere(run, saved):
    run("play", "--seed=4", "--save=g.json")
    before = Path("g.json").read_bytes()
    Path("g.json").chmod(0o444)
    result = run("play", "--resume=g.json", keys=["draw"])
    assert "Can't save to g.json: it is read-only." in result.screens[0]
    assert "--resume uno-1.json" in result.out
    assert Path("g.json").read_bytes() == before
    assert str(saved().actions[0]) == "0 draw"


def test_a_failed_save_leaves_the_last_one_whole(run, saved, monkeypatch):
    def fill_the_disk():
        def fail(handle):
            raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fail)
        return "draw"

    monkeypatch.setattr(Path, "home", Path.cwd)
    monkeypatch.setattr(games.tempfile, "gettempdir", os.getcwd)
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


SLOW_RULE = """
import os, pathlib, time, attrs, unoengine

@attrs.frozen
class Slow(unoengine.Rule):
    def after_play(self, table, play):
        pathlib.Path(f"{os.getpid()}.pid").touch()
        time.sleep(0.01)
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows can't send this signal.")
def test_terminating_a_simulation_ends_its_workers_quietly():
    Path("slow.py").write_text(SLOW_RULE)
    command = [sys.executable, "-m", "unoengine", "simulate", "official+slow", "--plugin=slow.py", "--jobs=2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        while not {path.stem for path in Path().glob("*.pid")} - {str(parent.pid)} and parent.poll() is None:
            time.sleep(0.1)
        parent.terminate()
        # The pipes close only when every worker has gone too.
        assert (*parent.communicate(timeout=60), parent.returncode) == (b"", b"", 128 + signal.SIGTERM)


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
    "newer": lambda good: good | {"unoengine_game": 3},
    "no room": lambda good: good | {"room": None},
    "an empty room": lambda good: good | {"room": json.loads(uno.to_json(uno.Room()))},
    "bad clock": lambda good: good | {"seconds_left": float("nan")},
    "no record": lambda good: OLD | {"record": None},
    "unknown bot": lambda good: OLD | {"bots": [None, "smart", []]},
    "too few seats": lambda good: OLD | {"bots": [None]},
    "no human": lambda good: OLD | {"bots": ["smart"] * 3},
    "bad share": lambda good: OLD | {"forget": "often"},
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
    monkeypatch.setattr(games, "MAX_FILE_SIZE", 100)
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
        ("odds R5 --top W --others 3", "--color red"),
        ("odds R5 xx --top R1 --others 3", "In your hand: 'xx'"),
        ("odds R0 R0 --top R1 --others 3", "the deck has 1"),
        ("odds R5 --top R1 --others 0", "as in 3,5,2"),
        ("odds R5 --top R1 --others 300", "--others"),
        ("odds R5 --top R1 --others 1 --rules kids+open_hands", "another hand"),
        ("odds R5 --top R1 --others 3 --deals 0", "deals"),
        ("compare party", "two different"),
        ("play --language sp", "--language"),
        ("play --language es-!", "es-!"),
        ("sweep --vary hand_size", "as in hand_size=5,7"),
        ("sweep --vary hand_size=5,,7", "as in hand_size=5,7"),
        ("sweep --vary hand_sise=5", "Did you mean 'hand_size'"),
        ("sweep --vary hand_size=five", "No combination can be played"),
        ("sweep --vary players=2,3 --players 4", "drop one"),
        ("sweep --vary target=1 --seconds-per-turn nan", "seconds_per_turn"),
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
