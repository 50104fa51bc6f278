"""Several humans at one keyboard: what the shared screen shows, and who gets a chance."""

import pytest

import unoengine as uno

JUMP_IN = uno.OFFICIAL.with_house("jump_in")


def test_no_hand_is_shown_before_the_cover_screen_is_passed(table):
    result = table(["R1 B8 B9", "Y7 Y6 Y4"], ["", "r1", "hint", "log", ""])
    assert "Pass the keyboard to Ann." in result.screens[0]
    assert "blue" in result.screens[1]
    assert "Pass the keyboard to Bo." in result.screens[2]
    for screen in result.screens[2:5]:
        assert "blue" not in screen.lower()
        assert "yellow" not in screen.lower()
    assert "yellow" in result.screens[5]
    assert "blue" not in result.screens[5]


@pytest.mark.parametrize("bots", [0, 1])
def test_the_shared_screens_are_the_same_whoever_holds_the_twin(table, bots):
    keys = ["", "r1", "Bo red 2", "Bo blue 5", "hint", "log", "red 1"]
    seen = [
        table(["R1 B8 B9", hand, "G7 G6 G4"], keys, rules=JUMP_IN, bots=bots, direction=-1).screens
        for hand in ("R1 R2 Y4", "Y7 Y6 Y4")
    ]
    assert seen[0] == seen[1]
    assert "Bo, out of turn" in seen[0][2]


def test_a_drawn_card_is_shown_to_its_owner_alone(table):
    result = table(["B8 B9", "Y7 Y6"], ["", "draw", "", "log", ""], draw="G3")
    assert "Ann drew Green 3." in result.screens[2]
    assert "Ann drew 1 card." in result.screens[3]
    assert not any("green" in screen.lower() for screen in result.screens[3:])


def test_a_challenged_hand_is_shown_to_the_challenger_alone(table):
    result = table(["W+4 G7 G8", "Y7 Y6", "B1 B2"], ["", "+4 blue", "", "2", "", ""], rules=uno.CLASSIC)
    assert "Green 7 and Green 8" in " ".join(result.screens[4].split())
    assert not any("green" in screen.lower() for screen in result.screens[5:])


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        (["uno"], "0 uno"),
        (["Ann UNO!"], "0 uno"),
        (["catch"], "1 catch 0"),
        (["cy catch ann"], "2 catch 0"),
        (["cy", "1"], "2 catch 0"),
        (["", "catch"], "1 catch 0"),
    ],
)
def test_anyone_may_call_or_catch_at_the_cover_screen(table, keys, move):
    assert table(["R1 B8", "Y7 Y6", "G1 G2"], ["", "r1", *keys]).moves == ["0 play R1", move]


@pytest.mark.parametrize("keys", [["Cy red 1"], ["3", "1"], ["cy", "r1"], ["2", "", "3", "hide", "3", "1"]])
def test_anyone_may_jump_in_at_the_cover_screen(table, keys):
    result = table(["R1 B8 B9", "Y7 Y6", "R1 G2 G3"], ["", "r1", *keys], rules=JUMP_IN)
    assert result.moves == ["0 play R1", "2 play R1"]


def test_the_others_may_catch_a_player_who_keeps_the_turn(table):
    assert table(["RS R8", "Y7 Y6"], ["", "rs", "Bo catch"]).moves == ["0 play RS", "1 catch 0"]


def test_a_player_who_keeps_the_turn_keeps_the_screen_if_nobody_could_interrupt(table):
    assert table(["RS R8 R9", "Y7 Y6"], ["", "rs", "r8"]).moves == ["0 play RS", "0 play R8"]


def test_bots_wait_for_the_humans(table):
    hands = ["R1 B8 B9", "Y7 Y6", "R1 G2 G3"]
    assert table(hands, ["", "r1"], rules=JUMP_IN, bots=1).moves == ["0 play R1"]
    assert table(hands, ["", "r1", ""], rules=JUMP_IN, bots=1).moves == ["0 play R1", "2 play R1"]


@pytest.mark.parametrize("line", ["Cy catch", "Cy", "end", "Ann leave", "join Di", "draw", "0 uno", "7"])
def test_the_cover_screen_takes_nothing_else(table, line):
    result = table(["R1 B8", "Y7 Y6", "G1 G2"], ["", "r1", line], bots=1)
    assert result.moves == ["0 play R1"]
    assert "╭" not in result.screens[3]


def test_hide_brings_the_cover_screen_back(table):
    assert "Pass the keyboard to Ann." in table(["R1 B8", "Y7 Y6"], ["", "hide"]).screens[2]
