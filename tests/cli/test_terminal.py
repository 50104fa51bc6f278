"""The game in a real terminal, 80 by 24: tmux, with a server of the test's own."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import unoengine as uno

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux isn't on PATH.")


class Window:
    def tmux(self, *args):
        # The socket's path is relative, since a temporary folder's may be too long for one.
        command = ["tmux", "-u", "-S", "socket", "-f", os.devnull, *args]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    def start(self, *args, env=()):
        command = shlex.join(["env", "-u", "COLUMNS", "PYTHONUTF8=1", *env, sys.executable, "-m", "unoengine", *args])
        self.tmux("new-session", "-d", "-x80", "-y24", "sh", "-c", f'trap : INT; {command}; echo "status $?"; cat')

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def wait_for(self, words, *, prompt=True):
        """The screen and all its scrollback, once it has those words and waits for a line."""
        deadline = time.monotonic() + 60
        while True:
            screen = self.tmux("capture-pane", "-p", "-S-")
            if words in screen and (not prompt or screen.rstrip().endswith("\n>")):
                return screen
            assert time.monotonic() < deadline, screen
            time.sleep(0.1)


@pytest.fixture
def window():
    window = Window()
    yield window
    window.tmux("kill-server")


def lay_out(hands, **layout):
    Path("start.json").write_text(uno.to_json(uno.position(hands=hands, top="R5", **layout)), encoding="utf-8")


@pytest.mark.parametrize("term", ["xterm-256color", "dumb"])
def test_the_cover_screen_hides_the_hand(window, saved, term):
    lay_out(["R1 B8 B9", "Y7 Y6"], players=["Ann", "Bo"])
    window.start("play", "--resume=start.json", env=[f"TERM={term}"])
    window.wait_for("Pass the keyboard to Ann.")
    window.press("Enter")
    assert "blue" in window.wait_for("Ann, your move.")
    window.press("r1", "Enter")
    with_scrollback = window.wait_for("Pass the keyboard to Bo.")
    assert "blue" not in window.tmux("capture-pane", "-p")
    assert "blue" not in with_scrollback or term == "dumb"
    window.press("Enter")
    window.wait_for("Bo, your move.")
    window.press("C-c")
    left = window.wait_for("status 130", prompt=False)
    assert "--resume uno-1.json" in left
    assert "yellow" not in window.tmux("capture-pane", "-p")
    assert [str(action) for action in saved().actions] == ["0 play R1"]


def test_enter_pressed_twice_does_not_show_the_next_hand(window):
    lay_out(["R1 B8 B9", "Y7 Y6"], players=["Ann", "Bo"])
    window.start("play", "--resume=start.json")
    window.wait_for("Pass the keyboard to Ann.")
    window.press("Enter")
    window.wait_for("Ann, your move.")
    window.press("r1", "Enter", "Enter")
    window.wait_for("Pass the keyboard to Bo.")
    window.press("hint", "Enter")
    window.wait_for("No hand is on the screen.")


@pytest.mark.parametrize("no_color", ["", "1"])
def test_ten_seats_and_a_large_hand_fit_and_no_color_is_honored(window, no_color):
    big = "R2 R3 R4 W W+4 " + " ".join(f"{color}{number}" for color in "BG" for number in range(10))
    lay_out([big, *(f"Y{number}" for number in range(9))], players=[f"{'名' * 20}{seat}" for seat in range(10)])
    window.start("play", "--resume=start.json", "--bots=9", env=[f"NO_COLOR={no_color}"])
    screen = window.wait_for("your move.")
    assert screen.startswith("── Round 1")
    assert "W+4" in screen
    colored = re.search(r"\x1b\[(\d+;)*([34][0-8]|9[0-7]|10[0-7])[;m]", window.tmux("capture-pane", "-p", "-e"))
    assert bool(colored) != bool(no_color)


def test_a_warning_during_a_game_waits_to_be_read(window):
    lay_out(["R1 B8 B9", "R7 R6"], turn=1)
    window.start("play", "--resume=start.json", "--bots=1", "--bot=expert", "--delay=0", env=["NUMBA_DISABLE_JIT=1"])
    window.wait_for('Warning: The bot "expert" is playing as "smart"')
    window.press("Enter")
    window.wait_for("your move.")


def test_replay_steps_back_and_forth(window):
    record = uno.play_out(uno.new_game(3, seed=1), seed=1, until="round")
    Path("round.txt").write_text(str(record), encoding="utf-8")
    last = len(record.actions)
    window.start("replay", "round.txt")
    window.wait_for(f"step 0 of {last}")
    for key, shown in (("", "step 1 "), ("7", "step 7 "), ("b", "step 6 "), ("e", "won the round"), ("", "run from 0")):
        window.press(key, "Enter")
        window.wait_for(shown)
    window.press("q", "Enter")
    window.wait_for("status 0", prompt=False)
