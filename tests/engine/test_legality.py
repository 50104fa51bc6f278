"""`legal_actions`, `default_action`, and the counters `step` and `decision`."""

import pytest

import unoengine as uno

from helpers.moves import play
from helpers.tables import in_phase, legal, table


def test_plays_come_first_in_the_order_of_the_hand_with_no_duplicates():
    assert legal(table("G5 W R1 G5 B2 W", "Y1")) == [
        "0 play G5",
        *(f"0 play W {color}" for color in ("red", "yellow", "green", "blue")),
        "0 play R1",
        "0 draw",
    ]


def test_a_play_with_the_call_comes_before_its_silent_twin():
    wilds = [f"0 play W {color}{call}" for color in ("red", "yellow", "green", "blue") for call in (" uno", "")]
    assert legal(table("R1 W", "Y1")) == ["0 play R1 uno", "0 play R1", *wilds, "0 draw"]


def test_the_seat_left_out_is_the_one_on_turn_and_a_spectator_gets_nothing():
    state = table("R1", "R2", turn=1)
    assert uno.legal_actions(state) == uno.legal_actions(state, 1) == (uno.Play(1, state.hands[1][0]), uno.Draw(1))
    assert uno.legal_actions(state, 0) == uno.legal_actions(state, None) == ()


def test_the_colors_of_an_opening_wild_are_listed_in_order():
    assert legal(in_phase("choose")) == ["0 choose red", "0 choose yellow", "0 choose green", "0 choose blue"]


@pytest.mark.parametrize(
    ("phase", "expected"),
    [
        ("play", uno.Draw(0)),
        ("drawn", uno.Pass(0)),
        ("penalty", uno.Accept(1)),
        ("choose", uno.Choose(0, "red")),
        ("round_over", uno.NextRound(0)),
    ],
)
def test_an_idle_seat_draws_passes_accepts_chooses_or_deals(phase, expected):
    assert uno.default_action(in_phase(phase)) == expected


def test_where_those_are_forbidden_it_takes_its_first_legal_action():
    rules = uno.OFFICIAL.with_house("must_play", "play_drawn")
    assert str(uno.default_action(table("R1 R2", "Y1", rules=rules))) == "0 play R1 uno"
    assert str(uno.default_action(play(table("B1 B2", "Y1", draw="R9", rules=rules), "draw"))) == "0 play R9"


def test_banned_actions_are_those_that_only_a_house_rule_refuses():
    state = table("R1 B1 B2", "Y1", rules=uno.OFFICIAL.with_house("must_play"))
    assert uno.banned_actions(state, 0) == {uno.Draw(0): uno.why_not(state, uno.Draw(0))}
    assert uno.banned_actions(state, 1) == uno.banned_actions(state, None) == {}
    assert uno.banned_actions(table("R1 W+4", "Y1"), 0) == {}


def test_an_action_listed_for_one_state_is_judged_afresh_in_the_next():
    state = table("B1", "Y1", draw="G2")
    (draw,) = uno.legal_actions(state)
    with pytest.raises(uno.IllegalAction, match="Ann must wait"):
        uno.apply(uno.apply(state, draw), draw)


def test_there_is_no_default_once_the_match_is_over():
    with pytest.raises(uno.IllegalAction) as raised:
        uno.default_action(in_phase("match_over"))
    assert raised.value.refusal == uno.Refusal("match_over", "The match is over, so no seat has a default action.")


def test_step_counts_every_action_and_decision_only_new_choices():
    state = table("R1 B2", "R7 Y7", "Y2", "Y3", "Y4", draw="G1 G2 R9")
    script = [
        ("0 play R1", 1),
        ("2 catch 0", 1),
        ("join Flo", 1),
        ("4 leave", 1),
        ("1 play R7", 2),
        ("1 uno", 2),
        ("2 draw", 3),
        ("2 pass", 4),
        ("3 leave", 5),
        ("end", 6),
    ]
    for step, (text, decision) in enumerate(script, 1):
        state = play(state, text)
        assert (text, state.step, state.decision) == (text, step, decision)


def test_a_seat_that_is_on_turn_again_faces_a_new_decision():
    state = play(table("RS R1 R2", "Y1"), "RS")
    assert (state.turn, state.phase, state.decision) == (0, "play", 1)


def test_a_catch_by_the_seat_on_turn_leaves_its_decision():
    assert play(table("R1 B2", "Y1"), "R1", "1 catch 0").decision == 1


def test_the_counters_run_on_through_a_new_deal():
    state = play(in_phase("round_over"), "next")
    assert (state.step, state.decision) == (2, 2)
