import inspect
import runpy
import sys
from pathlib import Path

import pytest

import unoengine as uno

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "chat_bot.py"))
OPENING = ["ann: /join Ann", "bo: /join Ann", "bo: /name Bo", "bo: /bot", "ann: /start"]


@pytest.fixture
def chat(monkeypatch, capsys):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)

    def run(lines, *flags):
        monkeypatch.setattr(sys, "stdin", iter(lines))
        monkeypatch.setattr(sys, "argv", ["chat_bot.py", *map(str, flags)])
        EXAMPLE["main"]()
        return capsys.readouterr().out.splitlines()

    return run


def test_the_host_is_under_twenty_lines():
    assert len(inspect.getsourcelines(EXAMPLE["host"])[0]) < 20


def test_a_match_can_be_played_by_typing_its_labels(chat, capsys):
    heard = []

    def players():
        yield from [*OPENING, "bo: /away", "ann: /hand"]
        for _ in range(2_000):
            heard.extend(capsys.readouterr().out.splitlines())
            if any(line.startswith("Here:") for line in heard[5:]):
                return
            yield "ann: " + heard[-1].removeprefix("@ann ").split(" | ")[0]

    chat(players(), "--language", "es")
    assert any("ganó la partida" in line for line in heard)
    assert any(line.startswith("Ann jugó") for line in heard)
    assert [line[:3] for line in heard if not line.startswith("@")][-3:] == ["1. ", "2. ", "3. "]


def test_hands_and_slips_are_private(chat):
    lines = chat(["cy: draw", *OPENING, "cy: /bot smrt", "bo: draw", "ann: /leave"])
    hand = uno.sorted_cards(uno.new_game(3, uno.PARTY, seed=7).hands[1])
    assert "@bo " + " | ".join(card.label for card in hand) in chat([*OPENING, "bo: /hand"])
    assert "Bo was dealt 7 cards." in lines
    assert not [line for line in lines if " | " in line and not line.startswith("@")]
    assert lines[0] == "@cy You aren't in this room: join first."
    assert "@cy There is no bot named 'smrt'. Did you mean 'smart'?" in lines


def test_a_restart_changes_nothing(chat, tmp_path):
    skips, flags = ["cy: /skip"] * 5, ("--save", tmp_path / "room.json")
    assert chat([*OPENING, *skips], *flags) + chat(skips, *flags) == chat([*OPENING, *skips, *skips])
