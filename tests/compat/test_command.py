"""The released flags still work, and a game that the released command saved is played on.

Nothing here depends on how a screen is laid out, or on how the command saves today.
"""

import json
import shutil

import pytest

import unoengine as uno

from compat.command import PLUGIN, flags, python_m, record_in
from compat.files import FORMAT_2, FROZEN, HERE, entries, frozen, missing
from compat.plugins import PLUGINS

FLAGS = entries("flags.json")
SAVES = frozen("terminal.json")


def as_saved(name):
    data = frozen(f"terminal/{name}.json")
    return data, uno.from_json(json.dumps(data["record"]), plugins=PLUGINS)


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_has_its_released_flags_and_defaults(command):
    _, name, old = FLAGS[command]
    now = flags(name)
    assert old.keys() - now.keys() == set()
    assert missing({flag: default for flag, default in old.items() if default}, now) == []


@pytest.mark.parametrize("name", SAVES)
def test_a_saved_game_is_played_on(name, tmp_path):
    (data, old), facts = as_saved(name), SAVES[name]
    file = shutil.copy(FROZEN / "terminal" / f"{name}.json", tmp_path)
    keys = [*facts["keys"], "quit"]
    shown = python_m("unoengine", "play", "--resume", file, "--delay", 0, *PLUGIN, folder=tmp_path, keys=keys)
    assert all(player in shown for player in old.state.players)

    new = record_in(file)
    assert (new.start, new.actions[: len(old.actions)]) == (old.start, old.actions)
    move, *others = new.actions[len(old.actions) :]
    assert str(move) == facts["move"]
    assert others, "No bot moved."
    assert all(data["bots"][action.seat] for action in others), "A bot moved for a person."

    saved = json.loads((tmp_path / f"{name}.json").read_bytes())
    if saved.get("unoengine_game") == 1:
        assert (saved["bots"], saved["forget"]) == (data["bots"], data["forget"])
        assert saved["seconds_left"] == pytest.approx(data["seconds_left"], abs=120)


@pytest.mark.parametrize("name", ["flip", "no_mercy"])
def test_a_game_saved_as_a_room_is_played_on(name, tmp_path):
    data = frozen(f"terminal/{name}.json", FORMAT_2)
    old = uno.from_json(json.dumps(data["room"])).record
    file = shutil.copy(FORMAT_2 / "terminal" / f"{name}.json", tmp_path)
    python_m("unoengine", "play", "--resume", file, "--delay", 0, folder=tmp_path, keys=["1"] * 6 + ["quit"])
    new = record_in(file)
    assert (new.start, new.actions[: len(old.actions)]) == (old.start, old.actions)
    assert len(new.actions) > len(old.actions) > 20


def test_a_saved_clock_still_ends_the_match(tmp_path):
    data, old = as_saved("pass_and_play")
    (tmp_path / "late.json").write_text(json.dumps(data | {"seconds_left": 0}))
    python_m("unoengine", "play", "--resume", "late.json", folder=tmp_path, keys=["quit"])
    state = record_in(tmp_path / "late.json").state
    assert (state.is_over, state.scores) == (True, old.state.scores)


def test_a_seed_deals_the_terminal_game_that_it_did(tmp_path):
    _, old = as_saved("against_bots")
    python_m("unoengine", "play", *SAVES["against_bots"]["flags"], "--save", "g.json", folder=tmp_path, keys=["quit"])
    assert record_in(tmp_path / "g.json").start.hands == old.start.hands


def test_a_seed_gives_the_printed_results_that_it_did():
    for _, line, old in entries("results.json").values():
        assert missing(old, json.loads(python_m("unoengine", *line.split()))) == []


def test_the_other_flags_take_their_released_values():
    assert "<" in python_m("unoengine", "rules", "kids+jump_in", "--part=mapping", "--format=html", "--players=3")
    sheet = HERE / "format_1" / "classic.sheet.txt"
    player = uno.parse_record(sheet.read_bytes()).state.players[0]
    assert player in python_m("unoengine", "replay", sheet, "--as", player, "--step", 3)
