"""Every result adds up from what the screen shows."""

import pytest

import unoengine as uno

from helpers.online.harness import table

ONE_ROUND = uno.OFFICIAL.replace(target=1)


def column(frame, name):
    return [row[name] for row in frame["result"]["rows"]]


def play(clients, *moves):
    for step, (seat, move) in enumerate(moves):
        clients[seat].until(lambda frame, step=step: frame["step"] == step)
        frame = clients[seat].act(move)
    return frame


def test_a_knock_out_says_why_and_counts_its_bonus(server):
    rules = uno.OFFICIAL.with_house(uno.house.KnockOut(limit=8))
    clients = server.sit_at(table(rules, hands=["R+2 R1", "B1 B2 B3 B4 B5 B6 B7", "R9 G2"]))
    end = play(clients, (0, "R+2 uno"), (2, "R9 uno"), (0, "R1"))
    assert (column(end, "count"), column(end, "points")) == ([0, 250, 2], [252, 0, 0])
    told = " ".join(column(end, "notes")[1])
    assert "8 cards" in told
    assert "the rest of the penalty (1 card) was dropped" in told
    assert "250 for Bo (knocked out)" in end["result"]["sums"]


def test_places_are_not_tied_and_hands_count_as_of_the_first_out(server):
    clients = server.sit_at(table(ONE_ROUND.with_house("play_for_places"), hands=["R1", "R9 G2", "R8"]))
    end = play(clients, (0, "R1"), (1, "R9 uno"), (2, "R8"))
    assert (column(end, "count"), column(end, "points")) == ([0, 11, 8], [19, 0, 0])
    assert [(line["seat"], line["place"]) for line in end["standings"]] == [(0, 1), (2, 2), (1, 3)]
    assert end["result"]["sums"] == "As they stood when Ann went out, the hands counted 11 for Bo and 8 for Cy."


@pytest.mark.parametrize(
    ("rules", "counts", "points"),
    [
        (uno.OFFICIAL.with_house("partners"), [0, 3, 0, 20], [23, 0, 23, 0]),
        (uno.OFFICIAL.replace(scoring="lowest_wins"), [0, 3, 4, 20], [0, 3, 4, 20]),
        (uno.KIDS, [None] * 4, [1, 0, 0, 0]),
    ],
)
def test_only_the_hands_that_count_show_a_worth(server, rules, counts, points):
    end = play(server.sit_at(table(rules, hands=["R1", "R3", "R4", "GS"])), (0, "R1"))
    assert (column(end, "count"), column(end, "points")) == (counts, points)
