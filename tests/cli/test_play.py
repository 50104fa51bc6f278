"""Playing against bots, and what typed lines mean."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

import unoengine as uno
from unoengine.cli import desk
from unoengine.cli.options import load_plugins

SEVEN_ZERO = uno.OFFICIAL.with_house("seven_zero")
OTHERS = ["G1 G2 G3", "Y1 Y2 Y3"]


@pytest.mark.parametrize("seating", [["--bots", "3"], ["--humans", "3"]], ids=["against bots", "pass-and-play"])
def test_a_whole_round_through_standard_input(seating, saved):
    Path("short.toml").write_text('base = "classic"\nscoring = "rounds_won"\ntarget = 1\n')
    command = [sys.executable, "-m", "unoengine", "play", *seating, "--rules=short.toml", "--seed=1", "--save=g.json"]
    done = subprocess.run(command, input=b"1\n" * 2000, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    state = saved("g.json").state
    assert state.is_over
    assert state.hands[state.round_winner] == ()
    assert f"{state.players[state.round_winner]} wins the match!".encode() in done.stdout
    assert b"\x1b" not in done.stdout


@pytest.mark.parametrize(
    "rules",
    [
        *uno.PRESETS,
        "party+seven_zero+deflect+multi_play+false_catch+shuffle_hands",
        "classic+partners+must_play+play_drawn+no_finish_on",
        "regular_deck+play_for_places+hand_limit+elimination",
    ],
)
def test_the_menu_serves_every_ruleset(run, saved, rules):
    result = run("play", "--rules", rules, "--humans=2", "--bots=2", "--bot=random", "--seed=2", keys=["1"] * 40)
    assert (result.code, result.err) == (0, "")
    assert len(saved().actions) > 15
    assert max(map(len, result.out.splitlines())) < 80


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        (["1"], "0 play R2"),
        (["2"], "0 play B5"),
        (["[2]"], "0 play B5"),
        (["4"], "0 draw"),
        (["blue 5"], "0 play B5"),
        (["2 red"], "0 play R2"),
        (["wild blue"], "0 play W blue"),
        (["wild", "green"], "0 play W green"),
        (["3", "2"], "0 play W yellow"),
        (["3", "purple", "b"], "0 play W blue"),
        (["3", "", "draw"], "0 draw"),
    ],
)
def test_moves_are_picked_or_typed(table, keys, move):
    assert table(["W B5 R2 G9", *OTHERS], keys, bots=2).moves[0] == move


@pytest.mark.parametrize("keys", [["wild blue uno"], ["1 uno", "blue"], ["1", "4 uno"], ["wild uno", "4"]])
def test_the_call_goes_with_the_play(table, keys):
    result = table(["W G9", *OTHERS], keys, bots=2)
    assert "1 uno" in result.screens[0]
    assert result.moves[0] == "0 play W blue uno"


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("rde 2", "Did you mean Red 2"),
        ("drwa", "Did you mean 'draw'"),
        ("hnit", "Did you mean 'hint'"),
        ("green 9", "can't play Green 9 on Red 5"),
        ("9", "The menu has no [9]. To play the card, type 'green 9'."),
        ("0", "The menu has no [0]."),
        ("0 draw", "Type a menu number by itself"),
        ("1 draw", "Type a menu number by itself"),
        ("3 blue", "doesn't hold Blue 3"),
        ("catch 1", "Players go by name"),
        ("Bo draw", "can't act for another seat"),
        ("end", "Only the host"),
        ("4 uno", "goes with a card"),
        ("1 uno", "can't call UNO"),
        ("", "Type a menu number"),
        ("9" * 5000, "200 characters at most"),
        ("\x1b[31m[bold]", r"\x1b[31m[bold]"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_slip_is_explained_and_costs_nothing(table, line, reply):
    result = table(["W B5 R2 G9", *OTHERS], [line], bots=2)
    assert reply in result.screens[1]
    assert result.moves == []
    assert "\x1b" not in result.out


@pytest.mark.parametrize(("answer", "seat"), [("1", 1), ("2", 2), ("cy", 2), ("choose Bo", 1)])
def test_a_seat_is_chosen_by_menu_or_name_and_never_by_its_number(table, answer, seat):
    result = table(["R7 B1 B2", *OTHERS], ["r7", "choose 2", answer], rules=SEVEN_ZERO, bots=2)
    assert "[1] Choose Bo   [2] Choose Cy" in result.screens[1]
    assert "Players go by name" in result.screens[2]
    assert result.moves[1] == f"0 choose {seat}"


def test_a_human_may_call_before_a_bot_catches(table):
    assert table(["R1 B2", *OTHERS], ["r1", "uno"], bots=2).moves[:2] == ["0 play R1", "0 uno"]
    assert table(["R1 B2", *OTHERS], ["r1", ""], bots=2).moves[1].endswith("catch 0")


@pytest.mark.parametrize("turn", [1, 2], ids=["off turn", "on turn"])
def test_a_human_may_catch_before_any_bot_acts(table, turn):
    hands = ["B1 B2", "G1 G2 G3", "G1 G3 G4"]
    hands[turn] = "R1 Y9"
    result = table(hands, ["1"], "--forget=1", bots=2, turn=turn)
    assert result.moves[:2] == [f"{turn} play R1", f"0 catch {turn}"]
    assert table(hands, [], "--forget=0", bots=2, turn=turn).moves[0] == f"{turn} play R1 uno"


def test_a_human_may_jump_in_and_is_asked_once_a_card(table):
    layout = {"rules": uno.OFFICIAL.with_house("jump_in"), "bots": 2, "turn": 1, "draw": "B8 B9"}
    assert table(["R5 B1 B2", *OTHERS], ["red 5"], **layout).moves[0] == "0 play R5"
    declined = table(["R5 B1 B2", *OTHERS], [""], **layout)
    assert declined.moves == ["1 draw", "2 draw"]
    assert "Ann, your move." in declined.screens[1]


def test_a_human_may_challenge_and_sees_the_hand(table):
    result = table(["B1 B2", "W+4 G7 G8"], ["challenge"], rules=uno.CLASSIC, bots=1, turn=1)
    assert "[1] Accept and draw 4   [2] Challenge" in result.screens[0]
    assert "Bo showed Green 7 and Green 8 to Ann." in " ".join(result.screens[1].split())


def test_commands_cost_no_turn(table):
    result = table(["R2 G9 G8", *OTHERS], ["hint", "help", "rules", "log", "hide", "quit", "r2"], bots=2)
    assert "Hint: Play Red 2." in result.screens[1]
    assert "wild blue" in result.screens[2]
    assert "Official rules" in result.screens[3]
    assert "Nothing has happened yet." in result.screens[4]
    assert result.moves == []


def test_a_hint_gives_the_odds_of_the_seats_view_without_compiling(table, monkeypatch):
    asked = []
    monkeypatch.setattr(desk, "odds", lambda *view, **how: asked.append((view, how)) or uno.odds(*view, deals=9, **how))
    result = table(["R2 R3", "Y7"], ["hint"], bots=1)
    (((view,), how),) = asked
    found = uno.odds(view, deals=9, **how)
    assert (view, how["compiled"]) == (result.record.view(0), False)
    assert f"{found['draw'].mean:.0%} Draw a card" in result.screens[1]
    assert result.screens[1].count("Play Red 2") == result.screens[1].count("Play Red 2 and call UNO") > 0


def test_a_hint_off_turn_and_between_rounds(table):
    assert "Hint: Call UNO." in table(["R1 B2", *OTHERS], ["r1", "hint"], bots=2).screens[2]
    assert "Hint: play on." in table(["R1", *OTHERS], ["r1", "hint"], bots=2).screens[2]


def test_the_next_round_waits_for_a_human(table):
    result = table(["R2", *OTHERS], ["r2", "what", ""], bots=2)
    assert "Ann won the round" in result.screens[1]
    assert "Y1   Y2   Y3" in result.screens[1]
    assert result.moves[:2] == ["0 play R2", "0 next"]


def test_the_time_cap_ends_the_match_and_is_saved(table, run, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])

    def after(seconds, line):
        return lambda: now.__setitem__(0, now[0] + seconds) or line

    first = table(["R2 B1 B2", *OTHERS], [after(100, "quit")], "--minutes=2", bots=2, scores=[5, 9, 0])
    assert "2:00 left" in first.out
    now[0] += 1000
    second = run("play", "--resume", "game.json", keys=[after(21, "r2")])
    assert "0:20 left" in second.out
    assert "Time is up. Bo wins the match!" in second.out


def test_a_seed_repeats_the_game_across_a_save(run, saved):
    options = ("play", "--rules=party", "--seed=5", "--bot=random")
    run(*options, "--save=whole.json", keys=["1"] * 12)
    run(*options, "--save=parts.json", keys=["1"] * 5)

    run("play", "--resume=parts.json", keys=["1"] * 7)
    assert saved("parts.json") == saved("whole.json")
    room = json.loads(Path("parts.json").read_text())["room"]
    assert [member.bot for member in uno.from_json(json.dumps(room)).members] == [None, *["random"] * 3]


def test_names_stay_text_and_bots_take_other_names(run, saved):
    result = run("play", "--name", "[red]A[/] :cat:", "--name", "ada", "--humans=3", "--bots=7")
    assert "[red]A[/] :cat:" in result.out
    assert saved().state.players[1:5] == ("ada", "Player 3", "Max", "Zoe")


PLUGIN = '''
import attrs
from unoengine import Do, Rule


@attrs.frozen
class Slap(Rule):
    """Slap a 5."""

    def offer(self, state, seat):
        return [Do(seat, "slap")] if state.top.number == 5 and not self.recall(state, "slapped") else []

    def perform(self, table, action):
        table.remember("slapped", True, shown_to="all")
        table.announce("{seat} [bold]slapped.", seat=action.seat)
        table.ask(action.seat, "How many?", [3, 1, "none"])

    def answer(self, table, prompt, choice):
        table.announce(f"The answer was {choice}.")
'''


@pytest.mark.parametrize(("key", "option"), [("1", "1"), ("3", "3"), ("2", "none"), ("none", "none")])
def test_a_plugins_moves_and_prompts_are_served(run, key, option):

    Path("ours.py").write_text(PLUGIN)
    rules = uno.OFFICIAL.with_house(*load_plugins(["ours.py"]))
    Path("start.json").write_text(uno.to_json(uno.position(rules, hands=["B1 B2", "G1 G2"], top="R5")))
    result = run("play", "--resume=start.json", "--plugin=ours.py", keys=["2", "1", key])
    assert "[1] Slap" in result.screens[1]
    assert "Seat 1 [bold]slapped." in result.screens[2]
    assert "[3] Choose 3   [1] Choose 1   [2] Choose none" in result.screens[2]
    assert f"The answer was {option}." in result.screens[3]
    assert "--resume uno-1.json --plugin ours.py" in result.out


@pytest.mark.parametrize("columns", [40, 80])
def test_a_long_name_leaves_each_seat_one_line(run, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    start = uno.position(uno.REGULAR_DECK, hands=["2C", "3C"], top="5D", players=["N" * 60, "Bo"])
    Path("start.json").write_text(uno.to_json(start))
    first_seat = run("play", "--resume=start.json").out.splitlines()[2]
    assert "N…" in first_seat
    assert "0 pts" in first_seat
    assert ("╭" in first_seat) == (columns == 80)
