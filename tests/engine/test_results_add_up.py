"""A front end can account for every point of a round from its last events."""

import pytest

import unoengine as uno
from unoengine.model.events import DrawStopped, HandsCounted

from helpers.moves import play
from helpers.saved_games import data_of, reloaded

SMALL = uno.OFFICIAL.replace(hand_size=2)


def log(state):
    return [uno.say(event, state) for event in uno.view(state, None).events]


def table(rules, *hands):
    return uno.position(rules, hands=hands, top="R5", players=["Ann", "Bo", "Cy", "Di"][: len(hands)])


@pytest.mark.parametrize("scoring", ["winner_takes", "lowest_wins"])
@pytest.mark.parametrize(
    "house",
    [
        [],
        ["partners", uno.house.HandLimit(limit=5)],
        ["play_for_places", uno.house.HandLimit(limit=6)],
        ["stacking", uno.house.KnockOut(limit=5)],
    ],
    ids=["plain", "partners", "places", "knock_out"],
)
def test_the_counts_or_else_the_hands_add_up_to_the_points(house, scoring):
    if "partners" in house and scoring == "lowest_wins":
        house = house[1:]
    rules = SMALL.replace(scoring=scoring, house=house)
    for seed in range(12):
        state = uno.play_out(uno.new_game(4, rules, seed=seed), "random", seed=seed, until="round").state
        found = {type(event): event for event in state.events}
        end = found[uno.RoundEnded]
        worths = tuple(sum(card.points for card in hand) for hand in end.hands)
        counts = found[HandsCounted].counts if HandsCounted in found else worths
        assert counts == end.points if scoring == "lowest_wins" else sum(counts) == end.points[end.winner]
        assert (data_of(state)["format"] == 3) == (counts != worths or DrawStopped in found)
        assert reloaded(state) == state


def test_a_knock_out_tells_its_cause_what_was_dropped_and_its_bonus():
    rules = SMALL.replace(draw_four="free").with_house(uno.house.KnockOut(limit=4))
    state = play(table(rules, "W+4 R1", "Y1 Y2 Y3", "R2 G7"), "W+4 red uno")
    assert [line for line in log(state) if "Bo" in line] == [
        "Bo drew 1 card as a penalty.",
        "Bo reached the limit of 4 cards, and the rest of the penalty (3 cards) was dropped.",
        "Bo was skipped.",
        "Bo was knocked out of the round with 4 cards.",
    ]
    assert log(play(state, "R2 uno", "R1"))[1:3] == [
        "The hands counted 250 for Bo (knocked out) and 7 for Cy.",
        "Ann won the round and added 257.",
    ]


def test_a_penalty_that_just_reaches_the_limit_drops_nothing():
    state = play(table(SMALL.with_house(uno.house.KnockOut(limit=4)), "R+2 R1", "Y1 Y2", "R2"), "R+2 uno")
    assert {uno.Retired, DrawStopped} & set(map(type, state.events)) == {uno.Retired}


def test_places_tell_the_hands_at_the_first_out_and_leave_no_false_tie():
    rules = SMALL.replace(target=1).with_house("play_for_places")
    state = play(table(rules, "R1", "R9 G8", "R2"), "R1", "R9 uno", "R2")
    assert "As they stood when Ann went out, the hands counted 17 for Bo and 2 for Cy." in log(state)
    assert [(line.seat, line.place) for line in uno.standings(state)] == [(0, 1), (2, 2), (1, 3)]
    usual = play(table(SMALL.replace(target=1), "R1", "R9 G8", "R2"), "R1")
    assert [line.place for line in uno.standings(usual)] == [1, 2, 2]


def test_house_rules_do_not_hear_the_explanations():
    heard = set()

    class Listener(uno.Rule):
        def after_event(self, table, event):
            heard.add(type(event))

    state = play(table(SMALL.with_house(Listener, uno.house.KnockOut(limit=3)), "R+2 R1", "Y1 Y2"), "R+2 uno")
    assert set(map(type, state.events)) - heard == {DrawStopped, HandsCounted, uno.TurnChanged}
