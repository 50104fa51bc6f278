"""The chat bot, on its own transport and with a clock."""

import asyncio
import io
import runpy
import sys
from pathlib import Path

import pytest

import unoengine as uno

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "chat_bot.py"))
OPENING = ["ann: /join Ann", "bo: /join Ann", "bo: /name Bo", "bo: /bot", "ann: /start"]
DRAWS = ["ann: draw", "ann: pass", "bo: draw", "bo: pass"]


@pytest.fixture(autouse=True)
def _same_deal(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)


@pytest.fixture
def chat(monkeypatch, capsys):
    def run(lines, *flags):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        monkeypatch.setattr(sys, "argv", ["chat_bot.py", *map(str, flags)])
        EXAMPLE["main"]()
        return capsys.readouterr().out.splitlines()

    return run


def opened(**options):
    bot = EXAMPLE["UnoBot"](**options)
    for line in OPENING:
        bot.hear("", *line.split(":"))
    return bot


def sent(bot):
    return [bot.outbox.get_nowait()[1:] for _ in range(bot.outbox.qsize())]


def test_a_match_can_be_played_by_typing_its_labels():
    async def play():
        bot, heard = opened(language="es", pause=0), []
        bot.hear("", "bo", "/away")
        while not bot.channels[""].room.state.is_over:
            heard += sent(bot)
            labels = [text for user, text in heard if user == "ann"][-1].splitlines()[-1]
            bot.hear("", "ann", labels.split(" | ")[0])
        return [line for user, text in heard + sent(bot) if user is None for line in text.splitlines()]

    lines = asyncio.run(play())
    assert any(line.startswith("Ann jugó") for line in lines)
    assert "ganó la partida" in lines[-4]
    assert [line[:3] for line in lines[-3:]] == ["1. ", "2. ", "3. "]


def test_hands_and_slips_are_private_and_chatter_is_ignored(chat):
    opening = chat(OPENING)
    assert "Bo was dealt 7 cards." in opening
    chatter = ["cy: draw", "cy: hello", "ann: good luck, all", "ann: /weather", "", "#other cy: hello"]
    lines = chat([*OPENING, *chatter, "cy: /start", "ann: red 77", "bo: /hand"])[len(opening) :]
    hand = uno.sorted_cards(uno.new_game(3, uno.PARTY, seed=7).hands[1])
    assert [line.split()[0] for line in lines] == ["@cy", "@ann", "@bo"]
    assert lines[-1] == "@bo " + uno.say(hand, None)


def test_an_unknown_language_is_refused_at_the_start(chat, capsys):
    with pytest.raises(SystemExit):
        chat(OPENING, "--language", "klingon")
    assert "'klingon'" in capsys.readouterr().err


def test_the_first_member_sets_the_rules_and_kicks(chat):
    commands = ["bo: /set target 1", "ann: /set seven zero sí", "ann: /set targt 1", "ann: /set target 500"]
    commands += ["ann: /kick @bo", "ann: /kick BOT"]
    lines = chat([*OPENING[:-1], *commands, "ann: /kick Cy", "ann: /rules"])
    rules = uno.load_rules({"seven_zero": True}, base=uno.PARTY)
    assert {*uno.rule_differences(uno.PARTY, rules), "Here: Ann, Bot", "That changes nothing."} <= set(lines)
    assert any(line.startswith("@bo Only the player") for line in lines)
    assert any(line.startswith("@ann") and "Did you mean 'target'" in line for line in lines)
    assert lines[lines.index("@ann There is no bot named 'Cy' here.") - 1] == "Here: Ann"
    assert "@ann " + uno.rule_sheet(rules).title in lines


def test_during_a_match_the_sheet_is_that_of_its_own_rules(chat):
    sheet = "\n".join(chat([*OPENING, "ann: /set target 123", "ann: /rules"])).partition(
        "@ann " + uno.rule_sheet(uno.PARTY).title
    )
    assert "500" in sheet[2]
    assert "123" not in sheet[2]


def test_a_damaged_save_is_reported_and_kept(chat, tmp_path):
    (file := tmp_path / "room.json").write_text('{"format": 2')
    assert chat(["ann: /join", "#b bo: /join"], "--save", file)[1:] == ["#b Here: bo"]
    assert file.read_text() == '{"format": 2'


def test_a_newcomer_takes_a_bots_seat(chat):
    assert "Bot is now called Cy." in chat([*OPENING, "cy: /join Cy"])


def test_bots_take_over_from_idle_players_until_nobody_is_left(tmp_path):
    async def idle():
        bot, lines = opened(turn_seconds=0.001, pause=0.0001, save=tmp_path / "room.json"), []
        assert list(tmp_path.iterdir())
        while not lines or "Nobody is left" not in lines[-1]:
            lines.append((await asyncio.wait_for(bot.outbox.get(), 30))[2])
        return bot, lines

    bot, lines = asyncio.run(idle())
    assert sorted(line.split(",")[0] for line in lines if "take over" in line) == [
        "A bot plays for Ann",
        "A bot plays for Bo",
    ]
    assert (bot.channels, list(tmp_path.iterdir())) == ({}, [])


def test_channels_are_apart_and_a_restart_changes_nothing(chat, tmp_path):
    def both(lines):
        return [channel + line for line in lines for channel in ("", "#../b ")]

    flags = ("--save", tmp_path / "room.json")
    lines = chat(both([*OPENING, *DRAWS]), *flags) + chat(both(DRAWS), *flags)
    assert lines == chat(both([*OPENING, *DRAWS, *DRAWS]))
    assert [line for line in lines if not line.startswith("#")] == chat([*OPENING, *DRAWS, *DRAWS])
    assert len(list(tmp_path.iterdir())) == 2
