"""Nobody's absence, lateness or idleness leaves the others stuck."""

import pytest

import unoengine as uno

from helpers.online.harness import NEVER, names, table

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


def why_not_seated(server, client):
    again = server.client()
    assert again.refusal("resume", room=client.room, token=client.token) == "bad_token"
    return again.frames[-1]["message"]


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
    assert "You were away when the match was dealt" in why_not_seated(server, ann)


@pytest.mark.parametrize("reloader", [0, 2])
def test_stepping_away_never_cuts_the_countdown_to_a_rematch_short(server, reloader):
    clients = finished(server, hands=["R1", "R3", "R4"])
    bo = clients[1]
    bo.send("start")
    if reloader == 0:
        clients[2].send("start")
    bo.until(lambda frame: sum(person["ready"] for person in frame["people"]) == (2 if reloader == 0 else 1))
    clients[reloader].socket.close()
    assert bo.until(lambda frame: frame["people"][reloader]["absent"])["seconds"] > NEVER / 2
    back = server.enter("resume", room=bo.room, token=clients[reloader].token)
    assert (back.table["winners"], back.table["own"]) == ([0], [reloader])


def test_stepping_away_never_cuts_the_countdown_to_a_round_short(server):
    ann, bo = server.sit_at(table(hands=["R1", "R3"]))
    ann.act("R1")
    ann.send("ready")
    ann.until(lambda frame: frame["people"][0]["ready"])
    bo.socket.close()
    assert ann.until(lambda frame: frame["people"][1]["absent"])["seconds"] > NEVER / 2


def test_even_the_makers_rematch_waits_out_a_reload(serve):
    server = serve(reload_seconds=NEVER)
    ann, bo = finished(server)
    bo.socket.close()
    ann.until(lambda frame: frame["people"][1]["absent"])
    ann.send("start")
    assert ann.until(lambda frame: frame["people"][0]["ready"])["seconds"] > NEVER / 2
    assert names(next_match(server.enter("resume", room=bo.room, token=bo.token))) == ["Ann", "Bo"]


def test_a_leavers_request_for_a_rematch_no_longer_counts(server):
    ann, bo, _ = finished(server, hands=["R1", "R3", "R4"])
    bo.send("start")
    assert ann.until(lambda frame: frame["people"][1]["ready"])["seconds"]
    bo.send("leave")
    assert ann.until(lambda frame: frame["people"][1]["left"])["seconds"] is None


def test_two_presses_of_play_again_together_deal_one_match_and_no_error(server):
    ann, bo = finished(server)
    ann.send("start")
    step = next_match(ann)["step"]
    bo.send("start")
    bo.send("ping")
    bo.expect("pong")
    assert bo.table["step"] == step


def test_a_stranger_who_missed_the_deal_is_told_why_even_after_a_restart(serve):
    server = serve(quick_seconds=NEVER)
    ann, bo = (server.enter("create", mode="quick", names=[name]) for name in ("Ann", "Bo"))
    bo.socket.close()
    waiting(ann, lambda frame: frame["people"][-1]["absent"])
    ann.send("start")
    assert "Bo" not in names(ann.expect("table"))
    server.kill()
    server.start()
    assert "You were away when the match was dealt" in why_not_seated(server, bo)


@pytest.mark.parametrize("blank", ["Player", "Jugador"])
def test_a_friend_with_no_name_does_not_replace_a_maker_with_none(server, blank):
    maker = server.enter("create", mode="private", names=[blank])
    bo = server.enter("join", room=maker.room, name="Bo")
    maker.socket.close()
    waiting(bo, lambda frame: frame["people"][0]["absent"])
    assert names(server.enter("join", room=maker.room, name=blank).frames[-1]) == [blank, "Bo", f"{blank} 2"]
    assert server.enter("resume", room=maker.room, token=maker.token).frames[-1]["own"] == [0]


@pytest.mark.parametrize("players", [["Ann", "Bob", "Cy"], ["Player", "Player 2", "Cy"]])
def test_whoever_left_and_comes_back_has_the_same_name_seat_and_score(server, players):
    ann, bob, _ = server.sit_at(uno.position(hands=["R1", "R3", "R4"], top="R5", players=players, scores=[0, 40, 0]))
    bob.send("leave")
    bob.expect("closed")
    back = server.enter("join", room=ann.room, name=players[1].removesuffix(" 2")).table
    assert (names(back), back["seat"], back["scores"]) == (players, 1, [0, 40, 0])


def test_a_full_tables_link_says_so_before_a_name_is_asked_for(server):
    ann = server.enter("create", mode="private", names=["Ann"], bots=5)
    assert server.get("room.json", room=ann.room) == {}
    for _ in range(5):
        server.enter("join", room=ann.room, name="Guest")
    assert server.get("room.json", room=ann.room, language="es")["message"] == "Esta mesa está llena."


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
    assert "went on without you" in why_not_seated(server, bo)


def test_a_maker_who_comes_back_without_her_token_keeps_her_name(server):
    ann = server.enter("create", mode="private", names=["Ann"])
    bo = server.enter("join", room=ann.room, name="Bo")
    ann.socket.close()
    waiting(bo, lambda frame: frame["people"][0]["away"])
    assert names(server.enter("join", room=ann.room, name="Ann").frames[-1]) == ["Bo", "Ann"]
    assert "under your name" in why_not_seated(server, ann)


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
