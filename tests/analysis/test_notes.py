"""A result says what would mislead its reader, credits a team, and compares only like with like."""

import json
import pickle

import attrs
import pytest

import unoengine as uno
from unoengine.analysis import simulation
from unoengine.bots import Smart

from helpers.own_moves import MayPress, MustPress

FEW = {"rounds": 3, "seed": 1}


@attrs.frozen
class Mine(uno.Rule):
    def forbid(self, state, action):
        return None


def only_note(result):
    """The one note, which every form of the result must show."""
    (note,) = result.notes
    assert note in str(result)
    assert note.split(":")[-1].split('"')[0].split("'")[0] in result._repr_html_()
    assert json.loads(json.dumps(result.to_dict()))["notes"] == [note]
    assert pickle.loads(pickle.dumps(result)).notes == (note,)
    return note


def test_usually_there_are_none():
    results = [
        uno.simulate(**FEW),
        uno.compare(["official", "party"], **FEW),
        uno.sweep("official", {"hand_size": [3, 5]}, **FEW),
    ]
    assert [result.notes for result in results] == [()] * 3


@pytest.mark.filterwarnings("ignore:The bot")
def test_a_bot_that_stood_in_is_noted_once_where_it_did_so_throughout():
    mine = uno.OFFICIAL.with_house(Mine)
    options = {"bots": ["expert", "random"], "players": 2, **FEW}
    note = only_note(uno.simulate(mine, **options))
    assert note.startswith('The bot "expert" didn\'t play: "smart" stood in for it')
    assert only_note(uno.compare({"a": mine, "b": mine.replace(hand_size=3)}, **options)) == note
    lineups = {"bots": [["expert", "random"], "smart"]}
    assert only_note(uno.sweep(mine, lineups, players=2, **FEW)) == f"bots=expert + random: {note}"


def test_a_long_run_in_python_says_why_unless_it_was_asked_for(monkeypatch):
    metrics = {"one": lambda record: 1}
    assert uno.simulate(metrics=metrics, **FEW).notes == ()
    monkeypatch.setattr(simulation.kernel, "WORTH_LOADING", 3)
    assert "metrics" in only_note(uno.simulate(metrics=metrics, **FEW))
    assert "house rule mine" in only_note(uno.simulate(uno.OFFICIAL.with_house(Mine), **FEW))
    assert uno.simulate(metrics=metrics, compiled=False, **FEW).notes == ()


def test_a_move_taken_by_chance_is_noted():
    def presser(view, rng):
        return view.legal_actions[-1 if view.turn_count < 3 else 0]

    may, must = uno.OFFICIAL.with_house(MayPress), uno.OFFICIAL.with_house(MustPress)
    assert only_note(uno.compare({"may": may, "must": must}, **FEW)).startswith("may: The built-in bots can't judge")
    assert '"press" by chance' in only_note(uno.simulate(may, bots="smart", **FEW))
    assert uno.simulate(may, bots=presser, **FEW).notes == ()


def test_stalled_games_are_noted():
    assert only_note(uno.simulate(max_steps=2, **FEW)).startswith("3 of 3 stalled")


@pytest.mark.parametrize(
    ("grid", "idle", "telling", "words"),
    [
        ({"target": [20, 30]}, {}, {"rounds": None, "matches": 1}, "target is varied"),
        ({"uno_penalty": [2, 4]}, {"bots": "smart"}, {"bots": Smart(forget=0.2)}, "never forget"),
        ({"uno_penalty": [0, 2]}, {}, {"bots": "easy"}, "never forget"),
        ({"draw_four": ["restricted", "challenge"]}, {"bots": "smart"}, {"bots": Smart(bluff=0.3)}, "never choose"),
        ({"draw_four": ["free", "challenge"]}, {}, {"bots": ["smart", "random"] * 2}, "never challenge"),
    ],
)
def test_a_varied_setting_that_cannot_matter_is_noted(grid, idle, telling, words):
    ((field, values),) = grid.items()
    variants = {str(value): uno.OFFICIAL.replace(**{field: value}) for value in values}
    assert words in only_note(uno.sweep("official", grid, **FEW | idle))
    assert words in only_note(uno.compare(variants, **FEW | idle))
    assert uno.sweep("official", grid, **FEW | telling).notes == ()


def test_nothing_is_claimed_of_a_user_s_bot():
    def own(view, rng):
        return view.legal_actions[0]

    assert uno.sweep("official", {"uno_penalty": [2, 4]}, bots=own, **FEW).notes == ()


def test_so_is_a_bot_s_option_that_cannot_matter():
    assert "bluff is varied" in only_note(uno.simulate(players=2, bots=[Smart(bluff=1), "smart"], **FEW))
    grid = {"bots": [Smart(challenge=0), Smart(challenge=1)]}
    assert "never choose to bluff" in only_note(uno.sweep("classic", grid, **FEW))
    silent = uno.OFFICIAL.replace(uno_penalty=0)
    assert "forget is varied" in only_note(uno.sweep(silent, {"bots": ["smart", Smart(forget=1)]}, **FEW))


def test_points_are_not_compared_with_rounds_won():
    result = uno.compare(["official", "kids", "party"], **FEW)
    assert [label for label, changes in result.differences.items() if "points" in changes] == ["party"]
    with pytest.raises(KeyError, match="rounds won"):
        result.differences["kids"]["points"]
    assert str(result).count("Points a round") == 1
    assert any("points aren't compared" in note for note in result.notes)
    assert [text.get_text().count("(") for text in result.plot("points").axes[0].texts] == [0, 0, 1]


@attrs.frozen
class LastPlayerShares(uno.Rule):
    """The holder of the longest hand wins too."""

    def teammates(self, state, seat):
        return [max(range(len(state.players)), key=lambda other: len(state.hands[other]))]


def test_a_round_is_won_by_the_whole_team():
    bots = ["smart", "random", "random", "random"]
    report = uno.simulate(uno.OFFICIAL.with_house("partners"), bots=bots, rounds=40, seed=1)
    even = sum(row.winner % 2 == 0 for row in report.rows) / 40
    assert [wins.mean for wins in report.wins] == pytest.approx([even, 1 - even] * 2)
    assert report.bot_wins_per_seat["smart"].mean == pytest.approx(even)


def test_so_it_is_where_a_rule_of_your_own_makes_the_teams_during_play():
    report = uno.simulate(uno.OFFICIAL.with_house(LastPlayerShares), rounds=10, seed=1)
    teams = [(end := report.record(game).state).team(end.round_winner) for game in range(10)]
    assert [wins.mean for wins in report.wins] == [sum(seat in team for team in teams) / 10 for seat in range(4)]


@pytest.mark.parametrize("rule", ["must_play", "partners"])
def test_a_rule_that_changes_no_move_of_these_bots_is_noted(rule):
    options = {"rounds": 20, "seed": 1, "compiled": False}
    assert rule in only_note(uno.compare({"usual": uno.OFFICIAL, "new": uno.OFFICIAL.with_house(rule)}, **options))
    assert uno.sweep("official", {"seven_zero": [False, True]}, **options).notes == ()
