"""Leaving doesn't shed a hand, and a match that was saved before that ruling replays and goes on without it."""

import json
import pickle

import attrs
import pytest

import unoengine as uno

from helpers.moves import play
from helpers.saved_games import data_of, reloaded

LOWEST = uno.OFFICIAL.replace(scoring="lowest_wins")
AWAY_AND_BACK = ["1 leave", "1 rejoin", "0 play R1"]


def table(rules=LOWEST, scores=(10, 100, 20), hands=("R1", "W W+4 W W+4", "G2")):
    return uno.position(rules, hands=hands, top="R5", scores=scores)


def recorded(start, *texts):
    record = uno.Record(start)
    for text in texts:
        record = record.then(uno.parse_action(record.state, text))
    return record


def as_released(record, version=2):
    """The JSON and the score sheet that the release wrote for these actions."""
    return json.dumps(data_of(record) | {"format": version}), str(record).replace("format 3", f"format {version}")


@pytest.mark.parametrize("rules", [LOWEST, uno.OFFICIAL.with_house("elimination")], ids=["lowest", "elimination"])
@pytest.mark.parametrize(
    "texts",
    [AWAY_AND_BACK, ["1 leave", "0 play R1", "1 rejoin"], ["1 leave", "1 rejoin", *AWAY_AND_BACK]],
    ids=["at once", "between rounds", "twice"],
)
def test_a_seat_that_comes_back_adds_the_hand_that_it_left(rules, texts):
    state = table(rules)
    for text in texts:
        state = reloaded(play(state, text))
    assert state.scores == play(table(rules), "R1").scores == (10, 300, 22)


def test_nothing_is_added_for_a_round_that_was_scored_or_under_other_scoring():
    assert play(table(), "R1", "1 leave", "1 rejoin").scores == (10, 300, 22)
    assert play(table(uno.OFFICIAL), *AWAY_AND_BACK).scores == (12, 100, 20)


def test_a_knocked_out_seat_owes_the_bonus():
    rules = LOWEST.replace(hand_size=1).with_house(uno.house.KnockOut(limit=3))
    state = play(table(rules, hands=["R+2 R1", "Y1", "G2"]), "R+2 uno", "1 leave", "1 rejoin")
    assert state.scores[1] == 350


def test_while_playing_for_places_a_seat_owes_what_it_held_at_the_first_out():
    start = table(LOWEST.with_house("play_for_places"), (0, 0, 0, 0), ["R1", "R9 R8 R7", "G2", "G3"])
    assert play(start, "R1", "R9", "1 leave", "1 rejoin").scores[1] == 24


def test_a_score_that_coming_back_takes_to_the_target_counts_after_the_next_round():
    state = play(table(scores=(10, 400, 20)), "1 leave", "R1", "1 rejoin", "1 leave", "1 rejoin", "join Di")
    assert (state.phase, state.scores) == ("round_over", (10, 600, 22, 600))
    for value in (state, uno.view(state, 0)):
        assert (reloaded(value), data_of(value)["format"]) == (value, 3)
    end = uno.play_out(uno.apply(state, uno.NextRound(state.turn)), seed=0, until="round").state
    assert (end.is_over, end.round_number) == (True, 2)


def test_a_record_is_format_3_only_if_the_ruling_matters():
    for start, version in ((table(), 3), (table(uno.OFFICIAL), 2), (table(scores=(10, 0, 400)), 2)):
        record = recorded(start, *AWAY_AND_BACK)
        assert (data_of(record)["format"], f"format {version}" in str(record)) == (version, True)
        assert reloaded(record) == uno.parse_record(str(record)) == record


@pytest.mark.parametrize(("texts", "version"), [(AWAY_AND_BACK, 2), (["1 leave"], 1)])
def test_a_released_record_replays_as_it_was_played_and_is_written_back(texts, version):
    text, sheet = as_released(recorded(table(), *texts), version)
    for old in (uno.from_json(text), uno.parse_record(sheet)):
        assert old.state.scores[1] == 100
        assert (data_of(old), f"format {version}" in str(old)) == (json.loads(text), True)
        assert reloaded(old.state) == old.state
        assert data_of(old.state)["format"] == 1
        assert pickle.loads(pickle.dumps(old)).state.scores[1] == 100


def test_a_released_match_that_the_ruling_would_have_ended_goes_on():
    record = recorded(table(scores=(10, 400, 20)), *AWAY_AND_BACK)
    assert record.state.is_over
    text, sheet = as_released(record)
    data = json.loads(text)
    data["actions"].append("0 deal")
    for old in (uno.from_json(json.dumps(data)), uno.parse_record(sheet + "0 deal")):
        assert (old.state.round_number, old.state.scores) == (2, (10, 400, 22))
        further = recorded(old.start, *data["actions"], "1 leave", "1 rejoin")
        assert further.state.scores[1] == 400
        assert reloaded(further) == uno.parse_record(str(further)) == further


def test_an_old_match_in_a_newer_document_names_its_rulings():
    old = uno.from_json(as_released(recorded(table(), *AWAY_AND_BACK))[0])
    newer = uno.Record(attrs.evolve(old.start, rules=LOWEST.replace(call="Mau")), old.actions)
    assert (data_of(newer)["format"], data_of(newer)["rulings"], "Rulings: 2" in str(newer)) == (3, 2, True)
    assert reloaded(newer).state.scores == uno.parse_record(str(newer)).state.scores == (10, 100, 22)
    with pytest.raises(uno.LoadError, match="In rulings"):
        uno.from_json(json.dumps(data_of(newer) | {"rulings": 9}))


@pytest.mark.parametrize("owed", [{"seat": 0, "points": 5}, {"seat": 1, "points": -5}, {"seat": 7, "points": 5}])
def test_only_a_seat_that_left_can_owe(owed):
    with pytest.raises(uno.LoadError, match="In owed"):
        uno.from_json(json.dumps(data_of(play(table(), "1 leave")) | {"owed": [owed]}))
