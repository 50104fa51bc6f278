"""A sweep is `simulate` at each combination, in one table, frame or figure."""

import io
import itertools
import json
import math
import pickle
from collections import Counter
from random import Random

import attrs
import numpy
import pytest
from matplotlib import pyplot
from matplotlib.text import Text

import unoengine as uno
from unoengine.analysis.estimates import Column
from unoengine.analysis.reports.measures import seat_gap
from unoengine.house import DrawToPlay, Stacking

ONE = {"rounds": 1, "seed": 1, "max_steps": 1}


@pytest.fixture(scope="module")
def result():
    grid = {"hand_size": [3, 1, 50], "target": numpy.array([20, 60])}
    return uno.sweep("official", grid, players=3, matches=8, seed=1, seconds_per_turn=4)


def rulesets(rules, grid):
    return [report.rules for report in uno.sweep(rules, grid, **ONE).values()]


def test_each_combination_is_what_simulate_gives(result):
    assert list(result) == [(3, 20), (3, 60), (1, 20), (1, 60)]
    assert result[1, 60] == uno.simulate(uno.OFFICIAL.replace(hand_size=1, target=60), players=3, matches=8, seed=1)
    assert pickle.loads(pickle.dumps(result)) == result
    assert len({report.seed for report in uno.sweep("kids", {"target": [1, 2]}, rounds=1).values()}) == 1


def test_the_table_the_frame_and_the_json_agree(result):
    report, row = result[3, 60], result.to_frame().set_index(["hand_size", "target"]).loc[3, 60]
    wins = [seat.mean for seat in report.wins]
    assert (row.minutes, row.minutes_low, row.minutes_high) == report.minutes(4)
    assert row.seat_gap == max(wins) - min(wins)
    data = json.loads(json.dumps(result.to_dict(), allow_nan=False))["combinations"][1]
    assert (data["settings"], data["minutes"]["mean"]) == ({"hand_size": 3, "target": 60}, row.minutes)
    assert result.to_csv().splitlines()[2].startswith(f"3,60,{row.minutes},")
    for shown in (str(result), result._repr_html_()):
        for words in ("8 matches, 3 random bots, seed 1", f"{row.minutes:.1f} ±", f"{row.seat_gap:.1%} (", "4 seconds"):
            assert words in shown


def test_a_combination_that_cannot_be_played_is_reported_and_the_rest_run(result):
    assert list(result.skipped) == [(50, 20), (50, 60)]
    assert "hand_size=50, target=20 can't be played: 108 cards are too few" in str(result)
    assert (50, 20) not in result
    for key, words in [((50, 20), "too few"), (3, r"hand_size and target, as in \(3, 20\)")]:
        with pytest.raises(uno.UnoError, match=words):
            result[key]
    mixed = uno.sweep("kids", {"players": [3, 4, 99], "partners": [True, "yes"]}, bots=iter(["smart"] * 4), **ONE)
    assert (list(mixed), len(mixed.skipped)) == ([(4, True)], 5)


def test_house_rules_and_their_options():
    base = uno.OFFICIAL.with_house(Stacking(mixed="any"))
    assert rulesets(base, {"stacking": [False, True, Stacking()]}) == [uno.OFFICIAL, base, base.with_house("stacking")]
    assert rulesets(base, {"draw_to_play.limit": [None, 2], "draw_to_play": [True, False]}) == [
        base.with_house(DrawToPlay(limit=None)),
        base,
        base.with_house(DrawToPlay(limit=2)),
        base,
    ]
    assert rulesets(base, {"house": [[], ["jump_in"]]}) == [uno.OFFICIAL, uno.OFFICIAL.with_house("jump_in")]
    assert rulesets(base, {"deck": ["regular"]}) == [base.replace(deck=uno.Deck("regular"))]


def test_a_users_rule():
    @attrs.frozen
    class Gift(uno.Rule):
        count: int = uno.option(1, "The cards given.", between=(1, 5))

    assert rulesets(uno.KIDS.with_house(Gift), {"gift.count": [2, 9]}) == [uno.KIDS.with_house(Gift(count=2))]
    assert rulesets(uno.KIDS, {"gift": [False, Gift()]}) == [uno.KIDS, uno.KIDS.with_house(Gift)]


@pytest.mark.parametrize("shares", [[1, 1], [1] * 4, [1] * 10, [28, 26, 24, 22]])
def test_the_seat_gap_is_covered_though_its_seats_are_picked_after_the_fact(shares):
    rng, truth = Random(1), (max(shares) - min(shares)) / sum(shares)
    seats = [1 << seat for seat in range(len(shares))]
    runs = (Column(None, Counter(rng.choices(seats, shares, k=400))) for _ in range(400))
    assert sum(seat_gap(winners, len(seats))[0].covers(truth) for winners in runs) >= 0.93 * 400


def test_the_seat_that_is_ahead_is_named():
    result = uno.sweep("official", {"hand_size": [1]}, players=["Ann", "Bo", "Cy", "Di"], rounds=600, seed=1)
    assert str(result).splitlines()[5].endswith("Ann")


def test_a_number_gets_a_numeric_axis_with_a_band():
    result = uno.sweep("kids", {"players": [2], "hand_size": [5, 1, 99, 2]}, rounds=10, seed=1)
    minutes = {size: result[2, size].minutes() for size in (1, 2, 5)}
    ax, _ = result.plot().axes
    assert ax.lines[0].get_xydata().tolist() == [[size, each.mean] for size, each in minutes.items()]
    band = {tuple(point) for point in ax.collections[0].get_paths()[0].vertices}
    assert band == {(size, end) for size, each in minutes.items() for end in each[1:]}


def test_two_settings_get_a_heat_map_and_more_get_several(result):
    figure, ax = pyplot.subplots()
    assert result.plot("turns", ax=ax) is figure
    expected = [[result[size, target].turns.mean for target in (20, 60)] for size in (1, 3)]
    assert ax.images[0].get_array().tolist() == [*expected, [None, None]]
    assert (ax.get_ylabel(), ax.get_xlabel()) == ("hand_size", "target")
    three = uno.sweep("kids", {"hand_size": [1, 2], "target": [1, 2], "jump_in": [False, True]}, **ONE)
    assert [ax.get_title("right") for ax in three.plot("minutes").axes if ax.images] == [
        "jump_in=False",
        "jump_in=True",
    ]
    with pytest.raises(uno.UnoError, match="Did you mean 'minutes'"):
        result.plot("minuts")


def test_names_stay_text():
    tables = [["=1+1", "<script>"], ["$\\oops{$", "B"]]
    result = uno.sweep("kids", {"players": tables}, metrics={"-x\x1b": lambda record: math.pi}, **ONE)
    assert "<script>" not in result._repr_html_()
    assert "\x1b" not in str(result)
    assert "\n'=1+1" in result.to_csv()
    figure = result.plot("minutes")
    figure.savefig(io.BytesIO(), dpi=30)
    assert [text.get_parse_math() for text in figure.findobj(Text) if "$" in text.get_text()][:1] == [False]


@pytest.mark.parametrize(
    ("grid", "options", "words"),
    [
        ({"hand_sise": [5]}, {}, "no setting 'hand_sise'. Did you mean 'hand_size'"),
        ({"stacking.mixd": ["any"]}, {}, "Did you mean 'stacking.mixed'"),
        ({3: [5]}, {}, "no setting 3"),
        ({"target": [5], "hand_size": []}, {}, "'hand_size' is an empty list"),
        ({"target": range(1, 102), "hand_size": range(1, 101)}, {}, "10,100 combinations; the limit is 10,000"),
        ({"target": itertools.count(1)}, {}, "more than 10,000"),
        ({"target": 5}, {}, "must be a list"),
        ({"scoring": "rounds_won"}, {}, "must be a list"),
        ({"target": [5, 5]}, {}, "5 twice"),
        ({"stacking": [{"mixed": "any"}]}, {}, "can't take"),
        ({}, {}, "A grid has values"),
        ({"hand_size": [0, 99]}, {}, "No combination can be played. With hand_size=0: hand_size must be"),
        ({"players": [2]}, {"players": 3}, "drop one"),
        ({"target": [5]}, {"round": 3}, "Did you mean 'rounds'"),
        ({"target": [5]}, {"seconds_per_turn": -1}, "seconds_per_turn"),
        ({"target": [5]}, {"metrics": {"minutes": len}}, "another name"),
        ({"target": [5]}, {"metrics": {"turns_low": len}}, "another name"),
    ],
)
def test_bad_input_is_refused_before_any_play(grid, options, words):
    with pytest.raises(uno.SetupError, match=words):
        uno.sweep("official", grid, bots=lambda view, rng: pytest.fail("A game was started."), **options)


def test_a_new_scoring_with_the_old_target_is_warned_of():
    with pytest.warns(UserWarning, match="changes scoring but not target, so 3 stands"):
        uno.sweep("kids", {"scoring": ["rounds_won", "winner_takes"]}, rounds=2, seed=1)
