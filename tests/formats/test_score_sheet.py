import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unoengine as uno
from unoengine.testing.strategies import rulesets, states

from helpers.saved_games import CROWDED, PLUGGED, game, played, typed
from helpers.saved_plugins import PLUGINS, Diary

SHEET = """\
unoengine score sheet, format 1
Players: Ann, Bo
Rules: {"base": "classic", "target": 50}
Seed: 0
Hands: R1 W, B+2 W+4
Top: R5
Draw: G9
Actions: 3
0 play R1 uno, 1 draw, 0 play W blue
# Ann won the round and added 79.
# Scores: Ann 79, Bo 0
# Ann won the match.
"""
START = uno.position(
    uno.CLASSIC.replace(target=50), hands=["R1 W", "B+2 W+4"], top="R5", draw="G9", players=["Ann", "Bo"]
)
RECORD = uno.Record(START, [uno.parse_action(START, text) for text in ("0 play R1 uno", "1 draw", "0 play W blue")])


def keys(record):
    return [line.partition(":")[0] for line in str(record).split("\nActions:")[0].splitlines()[1:]]


def test_it_reads_like_a_score_sheet():
    assert str(RECORD) == RECORD.to_text() == SHEET
    assert uno.parse_record(SHEET) == RECORD


@given(states(rulesets(plugins=PLUGINS), max_steps=40), st.integers(0, 99))
def test_any_record_parses_back(start, seed):
    for first in (start, uno.new_game(4, uno.PARTY, seed=seed)):
        record = played(first, 40, seed, host=0.05)
        assert uno.parse_record(str(record), plugins=PLUGINS) == record


@pytest.mark.parametrize("rules", [CROWDED, PLUGGED, PLUGGED.on_regular_deck(jokers=False)], ids=range(3))
def test_whole_matches_parse_back(rules):
    record = game(rules, 400)
    again = uno.parse_record(str(record), plugins=PLUGINS)
    assert again == record
    assert typed((again.start.rules, *again.actions)) == typed((rules, *record.actions))


@pytest.mark.parametrize(
    ("start", "more"),
    [
        (uno.new_game(3, uno.MATTEL_2015), []),
        (uno.new_game(3, uno.PARTY.without_house("jump_in"), dealer=0, seed=-5), ["Dealer"]),
        (uno.new_game(2, uno.OFFICIAL.replace(hand_size=1), rigged="R1 G2 W+4", seed=1), ["Rigged"]),
        (uno.new_game(2, uno.OFFICIAL.replace(hand_size=1), rigged="R1 G2 R+2 B1 B2 B3", seed=1), ["Rigged"]),
        (uno.position(hands=["R1", "G2"], top="W", color="red", rest=1), ["Hands", "Top", "Color", "Rest"]),
        (uno.position(hands=["", "G2"], top="R1", rest=0), ["Hands", "Top", "Rest"]),
        (
            uno.position(
                hands=["R1", "G2"], top="R5", discard="B1", rest="discard", turn=1, direction=-1, scores=[1, 2]
            ),
            ["Hands", "Top", "Discard", "Rest", "Turn", "Direction", "Scores"],
        ),
    ],
)
def test_a_start_takes_only_the_lines_that_it_needs(start, more):
    record = uno.Record(start)
    assert keys(record) == ["Players", "Rules", "Seed", *more]
    assert len(str(record)) < 400
    assert uno.parse_record(str(record)) == record


def test_a_start_in_mid_match_is_saved_whole():
    assert keys(uno.Record(RECORD.undo().state)) == ["Start"]


NAMES = [
    "a, b",
    'say "hi"',
    "#1",
    "two  spaces",
    "> x",
    "7",
    "Seed: 1",
    "back\\",
    "zero\u200dwidth",
    "join x",
    "é\xa0é",
]


@pytest.mark.parametrize("name", NAMES)
def test_any_name_survives(name):
    start = uno.new_game([name, "1"], seed=1)
    record = uno.Record(start, [uno.Join("Cy"), uno.Leave(0), uno.Join(name), uno.EndMatch()])
    assert uno.parse_record(str(record)) == uno.from_json(uno.to_json(record)) == record


@pytest.mark.parametrize(
    "paste",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: text.replace(": ", ":\xa0"),
        lambda text: text.encode("utf-16"),
        lambda text: "\ufeff" + text.strip(),
        lambda text: textwrap.indent(text, "    "),
        lambda text: textwrap.indent(text, "> "),
        lambda text: f"```text\n{text}```",
        lambda text: text.partition("\n")[2],
        lambda text: text.replace(
            "0 play R1 uno, 1 draw, 0 play W blue", "Ann red 1 UNO!\nBo: draw # stuck\nwild blue"
        ),
    ],
)
def test_a_sheet_survives_being_pasted(paste):
    assert uno.parse_record(paste(SHEET)) == RECORD


def test_a_sheet_can_grow_by_a_line_an_action():
    record = game(PLUGGED, 80)
    log = str(uno.Record(record.start)) + "".join(json.dumps(str(action)) + "\n" for action in record.actions)
    assert uno.parse_record(log, plugins=PLUGINS) == record
    with pytest.raises(uno.LoadError, match="quotes"):
        uno.parse_record(log[:-3], plugins=PLUGINS)


def test_a_sheet_can_be_typed_from_scratch():
    assert uno.parse_record("players: 3\nrules: Party\nseed: 7").start == uno.new_game(3, uno.PARTY, seed=7)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        (7, "text or bytes"),
        ("hello", "Line 1: A score sheet starts with"),
        (uno.to_json(RECORD), "from_json"),
        (SHEET.replace("format 1", "format 4"), "newer"),
        (SHEET.partition(", 0 play W")[0], "2 of its 3 actions, so it seems to be cut off"),
        (SHEET.replace("1 draw", "1 play B+2"), "Line 9: Action 2, '1 play B+2', can't be replayed. Bo can't play"),
        (SHEET.replace("1 draw", '1 "draw'), "Line 9: The quotes"),
        (SHEET.replace("Players", "Plyers"), "Did you mean 'Players'?"),
        (SHEET.replace("Draw:", "Drow:"), "Did you mean 'Draw'?"),
        (SHEET.replace("Seed: 0", "Seed: x"), "In Seed"),
        (SHEET.replace("Seed: 0", "Seed: 0\nSeed: 1"), "two lines for Seed"),
        (SHEET.replace("Seed: 0", "Dealer: 0"), "Dealer can't go with a position"),
        (SHEET.replace("classic", "clasic"), "In Rules: There is no preset 'clasic'"),
        (SHEET.replace("G9", "G0 G0"), "can't be set up. Green 0"),
        (SHEET + "Turn: 1", "Turn must come before the actions"),
        ("Players: Ann, Bo\n0 draw", "no line for Seed"),
        ("Start: " + uno.to_json(uno.PARTY), "must be a saved State"),
        ("Players: 2\nSeed: 1\nRules: " + '{"a":' * 33, "32 deep"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_sheet_says_where_and_why(text, words):
    with pytest.raises(uno.LoadError) as caught:
        uno.parse_record(text)
    assert words in str(caught.value)


def test_a_sheet_over_the_limit_is_refused():
    with pytest.raises(uno.LoadError, match="50 MB"):
        uno.parse_record(SHEET.ljust(50_000_001))


def test_a_record_that_cannot_be_saved_still_prints():
    record = game(uno.OFFICIAL.with_house(Diary(cards=len)), 3)
    assert "can't be read back" in str(record)
    assert str(record.actions[-1]) in str(record)
    with pytest.raises(uno.UnoError, match="option cards of diary"):
        record.to_text()
