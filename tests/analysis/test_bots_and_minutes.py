"""Sweeps over bots, and the minutes that a game takes."""

import functools
import json
import pickle

import pytest

import unoengine as uno
from unoengine.bots import BOTS, Expert, Smart
from unoengine.cli import main

LINEUPS = [["smart", "random"], [Smart(hold_wilds=False), "random"]]
EAGER = "smart(hold_wilds=False)"
SHORT = uno.OFFICIAL.replace(target=60)


@pytest.fixture(scope="module")
def duels():
    return uno.sweep("official", {"bots": LINEUPS}, players=2, rotate=True, rounds=10, seed=1)


def test_each_combination_is_the_simulation_of_its_bots(duels):
    for bots in LINEUPS:
        assert duels[bots] == uno.simulate(players=2, bots=bots, rotate=True, rounds=10, seed=1)
    assert pickle.loads(pickle.dumps(duels)) == duels
    assert json.loads(json.dumps(duels.to_dict()))["grid"] == {"bots": ["smart + random", f"{EAGER} + random"]}


def test_the_table_and_the_frame_have_each_bot_s_wins(duels):
    wins = duels[[LINEUPS[1]]].bot_wins_per_seat[EAGER]
    assert f"{EAGER} {wins.mean:.1%}" in str(duels)
    column = duels.to_frame()[f"bot_wins_per_seat[{EAGER}]"]
    assert column.isna()[0]
    assert column[1] == wins.mean
    assert "nan" not in duels.to_csv()


def test_the_command_varies_bots_and_times_cards(capsys):
    with pytest.raises(SystemExit):
        main(["sweep", "--vary=bots=smart+random,easy", "--rounds=2", "--seed=1", "--seconds-per-card=2"])
    grid = {"bots": [["smart", "random"], "easy"]}
    assert (
        capsys.readouterr().out == f"{uno.sweep('official', grid, players=2, rounds=2, seed=1, seconds_per_card=2)}\n"
    )


def test_one_kind_of_bot_has_no_such_column():
    assert "bot_wins" not in uno.sweep("official", {"hand_size": [2, 3]}, rounds=2).to_csv()


def test_the_plots_have_each_bot_s_wins(duels):
    def titles(figure):
        return [title for ax in figure.axes if (title := ax.get_title("left"))]

    figure = duels.plot()
    assert titles(figure) == ["Minutes a round", "Seat gap", "Wins a seat, by bot"]
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["smart", "random", EAGER]
    options = {"players": 2, "bots": LINEUPS[0], "rounds": 3, "seed": 1}
    curves = uno.sweep("official", {"hand_size": [2, 3]}, **options)
    (ax,) = curves.plot("bot_wins_per_seat").axes
    assert list(ax.lines[1].get_ydata()) == [each.bot_wins_per_seat["random"].mean for each in curves.values()]
    maps = uno.sweep("official", {"hand_size": [2, 3], "stacking": [False, True]}, **options)
    assert titles(maps.plot("bot_wins_per_seat")) == ["Wins a seat, smart", "Wins a seat, random"]


def test_bots_that_cannot_be_seated_are_skipped():
    result = uno.sweep("official", {"bots": ["smart", "smrat", ["easy", "easy"], Expert]}, rounds=1)
    assert list(result) == [("smart",)]
    assert "Did you mean 'smart'" in result.skipped["smrat",]


@pytest.mark.parametrize(
    ("bots", "options", "words"),
    [
        (["smart"], {"bots": "easy"}, "drop one"),
        (["smart", Smart()], {}, "'smart' twice"),
        ([functools.partial(BOTS["easy"]), functools.partial(BOTS["easy"])], {}, "give each a name"),
    ],
)
def test_a_grid_whose_bots_could_not_be_told_apart_is_refused(bots, options, words):
    with pytest.raises(uno.SetupError, match=words):
        uno.sweep("official", {"bots": bots}, rounds=1, **options)


@pytest.mark.parametrize("size", [{"rounds": 8}, {"matches": 4}])
def test_cards_drawn_take_time(size):
    report = uno.simulate(SHORT, seed=1, **size)
    seconds = sum(5 * row.turns + 45 + 2 * row.cards_drawn for row in report.rows)
    minutes = report.minutes(seconds_per_card=2)
    assert minutes.mean == pytest.approx(seconds / 60 / (report.matches or report.rounds))
    swept = uno.sweep(SHORT, {"hand_size": [7]}, seed=1, seconds_per_card=2, **size)
    assert swept.to_dict()["combinations"][0]["minutes"] == minutes.to_dict()
    assert swept.to_frame().minutes[0] == minutes.mean
    assert "5 seconds a turn, 2 a card drawn and 45 a deal" in str(swept)
    with pytest.raises(uno.SetupError, match="seconds_per_card"):
        report.minutes(seconds_per_card=-1)


def test_the_tables_of_matches_show_minutes():
    result = uno.compare({"short": SHORT, "shorter": SHORT.replace(target=20)}, matches=4, seed=1)
    short, shorter = (report.minutes() for report in result.values())
    assert result["short"].estimates["minutes"] == short
    assert result.differences["shorter"]["minutes"].mean == pytest.approx(shorter.mean - short.mean)
    for text in (str(result), str(result["short"])):
        assert "Minutes a match" in text
        assert "Minutes allow 5 seconds a turn and 45 a deal." in text
    assert "Minutes" not in str(uno.simulate(rounds=2))
