"""What `odds` returns, how it looks, and what it refuses."""

import json
import pickle
import random
import re

import attrs
import matplotlib
import pytest
from matplotlib import pyplot

import unoengine as uno
from unoengine import odds
from unoengine.analysis import move_odds
from unoengine.analysis.move_odds import Tally

from helpers.moves import play

matplotlib.use("agg")

TABLE = uno.position(hands=["RS R1", 1], top="R5", players=["<b>$Ann$", "Bo"])


@pytest.fixture(scope="module")
def found():
    return odds(uno.view(TABLE, 0), deals=100, seed=1, compiled=False)


def test_it_is_a_mapping_of_every_legal_action_best_first(found):
    assert set(found) == set(uno.legal_actions(TABLE))
    means = [estimate.mean for estimate in found.values()]
    assert means == sorted(means, reverse=True)
    assert [gap.mean for gap in found.behind.values()] == pytest.approx([mean - means[0] for mean in means])
    assert (found.deals, found.seed, found.compiled, found.notes) == (100, 1, False, ())
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("key", [uno.Pass(0), uno.Draw(1), "G4", "nonsense", None, []])
def test_a_move_that_is_not_open_is_missing(found, key):
    assert key not in found
    with pytest.raises(uno.UnoError):
        found[key]


def test_the_text_leaves_out_plays_without_the_call(found):
    title, table, assumptions = str(found).split("\n\n")
    assert title.startswith("The chance of winning the round for <b>$Ann$: 100.0%")
    labels = [line.split("  ")[0] for line in table.splitlines()[2:]]
    assert labels == ["Play Red Skip and call UNO", "Play Red 1 and call UNO", "Draw a card"]
    assert assumptions == "Assumes that smart bots play on and unseen cards lie at random (100 deals, seed 1)."
    assert str(found).encode("cp1252")


def test_close_moves_are_marked():
    close = odds(uno.view(uno.position(hands=["R1 R2 G8", 5], top="R5"), 0), deals=10, seed=1, compiled=False)
    assert "too close to tell" in str(close)
    assert "too close to tell" in close._repr_html_()


def test_the_html_has_a_card_and_a_bar_for_each_move_and_names_stay_text(found):
    html = found._repr_html_()
    assert html.count("<img") == 6
    assert len(re.findall('alt="95% interval', html)) == 3
    assert "<b>" not in html


def test_the_plot_has_a_bar_for_each_move(found):
    _, ax = pyplot.subplots()
    for figure in (found.plot(), found.plot(ax)):
        figure.canvas.draw()
        assert [bar.get_width() for bar in figure.axes[0].patches] == [found[each].mean for each in found._shown()]
        pyplot.close(figure)


def test_the_frame_and_the_dict_have_every_action(found):
    frame, data = found.to_frame(), json.loads(json.dumps(found.to_dict(), allow_nan=False))
    assert [*frame.action] == [*data["actions"]] == [*map(str, found)]
    assert [*frame["mean"]] == [each["mean"] for each in data["actions"].values()]
    assert [*frame.is_real] == [each["behind"]["is_real"] for each in data["actions"].values()]
    assert (data["best"], data["deals"], data["notes"]) == ("0 play RS uno", 100, [])


def test_a_seat_with_nothing_to_decide_shows_its_chance():
    waiting = odds(uno.view(TABLE, 1), deals=1, seed=1, compiled=False)
    assert f"for Bo: {waiting.now:.1%}" in str(waiting)
    assert "<table" not in waiting._repr_html_()
    assert (len(waiting.to_frame()), waiting.to_dict()["best"]) == (0, None)
    pyplot.close(waiting.plot())


def test_among_equal_moves_one_is_seldom_called_worse(found):
    rng, moves, alarms = random.Random(1), range(len(found)), 0
    for _ in range(200):
        deals = [[move for move in moves if rng.random() < 0.4] for _ in range(100)]
        tally = Tally([[sum(one in won and other in won for won in deals) for other in moves] for one in moves])
        alarms += any(gap.is_real for gap in attrs.evolve(found, tally=tally).behind.values())
    assert alarms <= 14


def test_a_challenge_on_a_guessed_hand_has_a_note():
    state = play(
        uno.position(uno.OFFICIAL.replace(draw_four="challenge"), hands=["W+4 G1 G2", 2], top="R5"), "0 play W+4 green"
    )
    (note,) = odds(uno.view(state, 1), deals=1, compiled=False).notes
    assert "seldom bluffs" in note
    assert odds(state, deals=1, compiled=False).notes == ()


def test_the_default_number_of_deals_is_a_fixed_count_that_falls_as_rounds_lengthen(monkeypatch):
    monkeypatch.setattr(move_odds, "_ACTIONS_A_SECOND", 3_000)
    short, long = (uno.view(uno.position(hands=[size] * 3, top="G9"), 1) for size in (1, 9))
    assert odds(short, compiled=False).deals == odds(short, compiled=False).deals > odds(long, compiled=False).deals


def test_backs_that_nobody_knows_can_be_left_out():
    rules = uno.FLIP.with_house(uno.house.Stacking())
    views = [uno.view(uno.position(rules, hands=["R1 G5", 2], top="R5", seed=seed), 0) for seed in (1, 2)]
    assert "behind the backs in sight" in str(odds(views[0], deals=1, compiled=False))
    one, other = (odds(attrs.evolve(view, backs=(), draw_back=None), deals=3, seed=1, compiled=False) for view in views)
    assert one == other


@pytest.mark.parametrize(
    ("given", "options", "words"),
    [
        (play(TABLE, "RS uno", "R1"), {}, "The round is over"),
        (uno.view(play(TABLE, "RS uno", "R1"), 1), {}, "The round is over"),
        (uno.view(TABLE, None), {}, "spectator"),
        (attrs.evolve(uno.view(TABLE, 0), hand=TABLE.hands[0] * 3), {}, "don't add up to its deck"),
        (uno.Record(TABLE), {}, r"Pass view\(its .state, seat\)"),
        ("R5 W", {}, "Expected a View"),
        (TABLE, {"deals": 0}, "deals must be a whole number from 1"),
        (TABLE, {"deals": 10**9}, "deals must be a whole number from 1"),
        (TABLE, {"seed": "x"}, "A seed must be"),
        (TABLE, {"bots": "smrt"}, "Did you mean 'smart'"),
        (TABLE, {"compiled": "yes"}, "must be True or False"),
        (TABLE, {"compiled": True, "bots": lambda view, rng: None}, "compiled=True needs the kernel"),
    ],
)
def test_bad_input_names_the_cause(given, options, words):
    with pytest.raises(uno.UnoError, match=words):
        odds(given, **{"compiled": False} | options)


def test_a_forced_move_has_one_chance():
    view = uno.view(uno.position(hands=["G1 G2", 2], top="R7"), 0)
    found = uno.odds(view, bots="easy", deals=12, seed=1, compiled=False)
    assert found.now == found[found.best]
