"""Other decks, large tables and other languages."""

from pathlib import Path

import pytest

import unoengine as uno
from unoengine.cli.terminal import Terminal

RULE_FILES = sorted((Path(__file__).parents[2] / "examples" / "rules").glob("*.toml"))


def words(screen):
    return " ".join(screen.split())


@pytest.mark.parametrize("rules", ["flip", "no_mercy", *RULE_FILES], ids=lambda rules: Path(rules).stem)
def test_any_deck_is_played_saved_and_replayed(run, saved, rules):
    result = run("play", "--rules", rules, "--bots=1", "--bot=easy", "--seed=3", keys=["1"] * 25)
    assert (result.code, result.err) == (0, "")
    assert max(map(len, result.out.splitlines())) < 80
    assert len(saved().actions) > 20
    assert f"of {len(saved().actions)}" in run("replay", "uno-1.json").out
    assert run("rules", rules).code == 0


def test_flip_shows_the_side_the_others_backs_and_the_dark_shapes(table):
    hands = ["RF/P8 R1/V2 W/T3", "G1/O5 B9/VF"]
    result = table(hands, ["", "rf", "", "draw"], rules=uno.FLIP, top="R5/T5", draw="Y1/PSE Y2/T1")
    cover, light, flipped, dark = result.screens[:4]
    assert "light side" in light
    assert "Bo backs O5■ VF✚" in words(light)
    assert "PSE●" in light
    assert not any(back in light for back in ("P8", "V2", "T3"))
    assert "backs" not in cover + flipped
    assert "dark side" in dark
    assert "Color: ▲ teal" in dark
    assert "Ann backs R1 W" in words(dark)
    assert "■" in dark.split("Ann backs")[1]


def test_a_dark_wild_offers_dark_colors_and_its_penalty_has_no_count(table):
    keys = ["", "1", "2", ""]
    result = table(["WCOLOR O1 O2", "T1 T2"], keys, rules=uno.FLIP, side="dark", top="P5")
    assert "[1] ● pink   [2] ▲ teal   [3] ■ orange   [4] ✚ purple" in result.screens[2]
    assert "Penalty: until ▲ teal" in result.screens[4]
    assert "[1] Accept and draw until a teal card comes" in result.screens[4]


def test_a_wild_that_names_no_color_asks_for_none(table):
    assert table(["WROUL B1 B2", "G1 G2"], ["1"], rules=uno.NO_MERCY, bots=1).moves[0] == "0 play WROUL"


def test_an_ordinary_pack_speaks_of_suits(table):
    result = table(["JK1 2C 3C", "4C 5C"], ["1", "hearts"], rules=uno.REGULAR_DECK, top="5D", bots=1)
    assert "Suit: ♦ diamonds" in result.screens[0]
    assert "Name a suit" in result.screens[1]
    assert "[2] ♥ hearts" in result.screens[1]
    assert not any(word in result.out.lower() for word in ("color", "yellow", " red"))


def test_an_open_hand_shows_beside_ones_own(table):
    screen = table(["R1 B8 B9", "Y7", "G1 G2 G3"], [], rules=uno.OFFICIAL.with_house("open_hands"), bots=2).screens[0]
    assert "Bo holds Y7" in words(screen)
    assert "G1" not in screen
    assert all(sign in screen for sign in ("► Ann", "last card", "blue"))


@pytest.mark.parametrize("base", ["official", "flip"])
def test_thirty_seats_fit_the_screen_and_table_shows_the_rest(run, saved, monkeypatch, base):
    monkeypatch.setattr(Terminal, "height", 23)
    Path("big.toml").write_text(f'base = "{base}"\nmax_players = 30')
    first, whole = run("play", "--rules=big.toml", "--bots=29", "--seed=1", keys=["table"]).screens[:2]
    players = saved().state.players
    assert len(players) == 30
    assert len(first.strip().splitlines()) <= 23
    assert all(name in first for name in players)
    assert ("type table for the rest" in first) == (base == "flip")
    assert whole.count(" backs ") == 29 * (base == "flip")


def test_a_name_that_is_cut_short_keeps_its_number(run, monkeypatch):
    monkeypatch.setattr(Terminal, "height", 15)
    assert "Pla… 9 7 0p Pla…10 7 0p" in words(run("play", "--humans=10", "--seed=4").out)


def test_the_match_ends_with_the_standings(table):
    rules = uno.OFFICIAL.replace(scoring="lowest_wins", target=20)
    assert "1. Ann (0)   2. Cy (3)   3. Bo (50)" in table(["R1", "W", "G3"], ["r1"], rules=rules, bots=2).out


def test_the_library_speaks_and_reads_the_language(table, run):
    keys = ["verde 9", "comodín", "azul"]
    result = table(["W G9 G8", "Y1 Y2"], keys, "--language=es-MX", bots=1)
    state = result.record.start
    assert uno.say(uno.Draw(0), state, "es") in result.screens[0]
    refusal = uno.why_not(state, uno.parse_action(state, "G9"))
    assert uno.say(refusal, state, "es") in words(result.screens[1])
    assert result.moves[0] == "0 play W blue"
    played = uno.apply(state, result.record.actions[0]).events[0]
    assert uno.say(played, state, "es") in result.screens[3]
    assert "--resume game.json --language es-MX" in result.out
    assert uno.say(played, state, "de") in run("replay", "game.json", "--language=de").out
