"""Nobody's absence, lateness or idleness leaves the others stuck."""

import pytest

import unoengine as uno

from helpers.online.harness import names, table

ONE_ROUND = uno.OFFICIAL.replace(target=1)
PARTNERS = ONE_ROUND.with_house("partners")


def finished(server, rules=ONE_ROUND, hands=("R1", "R3"), **options):
    clients = server.sit_at(table(rules, hands=hands), **options)
    assert 0 in clients[0].act("R1")["winners"]
    for client in clients:
        client.until(lambda frame: frame["winners"])
    return clients


def next_match(client):
    return client.until(lambda frame: not frame["winners"])


def waiting(client, holds):
    return client.expect("waiting", where=holds)


def test_an_idle_maker_holds_up_a_rematch_only_until_the_clock_runs_out(serve):
    server = serve(turn_seconds=0.3, away_seconds=0.3)
    ann, bo = server.sit_at(uno.apply(table(ONE_ROUND, hands=["R1", "R3"]), uno.EndMatch()))
    assert bo.table["seconds"] is None
    bo.send("start")
    assert bo.expect("table")["seconds"] is not None
    assert names(next_match(bo)) == names(next_match(ann)) == ["Ann", "Bo"]


def test_a_rematch_is_dealt_at_once_by_the_maker_and_waits_for_her_otherwise(server):
    ann, bo, _ = finished(server, hands=["R1", "R3", "R4"])
    bo.send("start")
    assert ann.until(lambda frame: frame["people"][1]["ready"])["winners"] == [0]
    ann.send("start")
    assert [person["ready"] for person in next_match(bo)["people"]] == [False] * 3


def test_the_absent_are_not_dealt_into_a_rematch(server):
    ann, bo, _ = finished(server, hands=["R1", "R3", "R4"])
    ann.socket.close()
    bo.until(lambda frame: frame["maker"] == 1)
    bo.send("start")
    assert (names(next_match(bo)), bo.table["scores"]) == (["Bo", "Cy"], [0, 0])
    assert server.client().refusal("resume", room=ann.room, token=ann.token) == "bad_token"


def test_a_guest_deals_while_the_maker_is_at_the_menu_and_she_keeps_her_seat(server):
    ann = server.enter("create", mode="private", names=["Ann"])
    bo = server.enter("join", room=ann.room, name="Bo")
    ann.socket.close()
    waiting(bo, lambda frame: frame["maker"] == 1)
    bo.send("start")
    bo.expect("table")
    back = server.enter("resume", room=ann.room, token=ann.token).table
    assert (back["seat"], back["maker"]) == (0, 0)
    assert back["hand"]


def test_the_maker_removes_those_who_are_away_and_nobody_else(server):
    ann, bo, cy = server.sit_at(table())
    assert {ann.refusal("remove", seat=seat) for seat in (-1, 0, 1, 3)} == {"not_away"}
    bo.socket.close()
    ann.expect("table", where=lambda frame: frame["people"][1]["away"])
    assert cy.refusal("remove", seat=1) == "not_maker"
    ann.send("remove", seat=1)
    assert cy.until(lambda frame: frame["status"][1] == "left")["log"][0]["text"] == "Bo left the table."
    assert server.client().refusal("resume", room=bo.room, token=bo.token) == "bad_token"


def test_a_maker_who_comes_back_without_her_token_keeps_her_name(server):
    ann = server.enter("create", mode="private", names=["Ann"])
    bo = server.enter("join", room=ann.room, name="Bo")
    ann.socket.close()
    waiting(bo, lambda frame: frame["people"][0]["away"])
    assert names(server.enter("join", room=ann.room, name="Ann").frames[-1]) == ["Bo", "Ann"]


def test_a_name_takes_nobodys_hand(server):
    ann, bo, _ = server.sit_at(table())
    ann.socket.close()
    bo.expect("table", where=lambda frame: frame["people"][0]["away"])
    other = server.enter("join", room=ann.room, name="Ann").table
    assert (names(other), other["hand"]) == (["Ann", "Bo", "Cy", "Ann 2"], [])


def test_a_friend_who_comes_between_matches_plays_in_the_next(server):
    ann, _ = finished(server)
    cy = server.enter("join", room=ann.room, name="Cy")
    assert (cy.table["seat"], cy.table["own"], names(cy.table)) == (None, [2], ["Ann", "Bo", "Cy"])
    assert cy.refusal("act", action="draw", decision=cy.table["decision"]) == "bad_action"
    ann.send("start")
    assert next_match(cy)["seat"] == 2


def test_a_friend_takes_a_bots_place_in_the_next_match_of_partners(server):
    ann, _ = server.sit_at(table(PARTNERS, hands=["R1", "R3", "R4", "R6"]), bots=[2, 3])
    eve = server.enter("join", room=ann.room, name="Eve")
    assert (eve.table["seat"], eve.table["hand"]) == (None, [])
    assert ann.act("R1")["partners"] == [2]
    ann.send("start")
    assert names(eve.expect("table", where=lambda frame: frame["seat"] == 2)) == ["Ann", "Bo", "Eve", "Pip"]


@pytest.mark.parametrize("leavers", [1, 3])
def test_partners_play_again_with_bots_for_those_who_left(server, leavers):
    ann, *others = finished(server, PARTNERS, hands=["R1", "R3", "R4", "R6"])
    for other in others[:leavers]:
        other.send("leave")
        other.expect("closed")
    ann.send("start")
    assert [person["bot"] for person in next_match(ann)["people"]] == [False] * (4 - leavers) + [True] * leavers
