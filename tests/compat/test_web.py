"""A database of the released web game still opens, and the released routes and messages still work."""

import contextlib
import json
import sqlite3
import time

import pytest

from compat import web
from compat.files import FROZEN, RELEASES, frozen


@pytest.fixture(scope="module", params=RELEASES)
def server(request, tmp_path_factory):
    folder = RELEASES[request.param]
    database = tmp_path_factory.mktemp("web") / "rooms.sqlite3"
    with contextlib.closing(sqlite3.connect(database)) as old, old:
        old.executescript((folder / "rooms.sql").read_text(encoding="utf-8"))
        old.execute("UPDATE rooms SET used = ?", (time.time(),))  # Or they would have expired.
    limits = ["--expiry-seconds=3600", "--max-rooms=99", "--max-rooms-per-address=99", "--max-connections=99"]
    limits += ["--max-connections-per-player=4", "--max-message-bytes=2048", "--max-actions=20000"]
    with web.serve(database, *limits, f"--rules={FROZEN / 'rules' / 'friday.toml'}") as server:
        server.rooms, server.menu = frozen("rooms.json", folder), frozen("menu.json", folder)
        yield server


def rejoin(server, name):
    """Come back with each old token, to find what it was shown before."""
    room, clients = server.rooms[name], []
    for token, old in room["tokens"].items():
        clients.append(server.enter("resume", room=room["id"], token=token))
        frames = web.frames(clients[-1])
        assert [*map(web.facts, frames)] == old["facts"]
        assert set(old["keys"]) - web.keys(frames) == set()
    return clients


@pytest.mark.parametrize("name", ["private", "quick", "solo", "shared"])
def test_a_stored_game_is_played_on_by_its_people_and_its_bots(server, name):
    clients = rejoin(server, name)
    assert web.move(clients) == server.rooms[name]["step"] + 1
    assert any(web.move(clients) < clients[0].frame["step"] for _ in range(30)), "No bot moved."


def test_a_stored_game_of_each_edition_is_played_on(server):
    for name in sorted(server.rooms.keys() & {"flip", "no_mercy"}):
        assert web.move(rejoin(server, name)) == server.rooms[name]["step"] + 1


def test_a_stored_waiting_room_is_dealt_under_its_rules(server):
    maker, _ = rejoin(server, "waiting")
    maker.send("start")
    table = maker.table_where()
    assert [person["bot"] for person in table["people"]] == [False, False, True]
    assert (table["target"], table["top"]["regular"]) == (1, True)


def test_a_stored_finished_match_has_its_result_and_a_rematch(server):
    [client] = rejoin(server, "finished")
    assert client.frame["winners"]
    client.send("start")
    assert client.table_where(lambda table: table["phase"] != "match_over")["scores"] == [0, 0]


def test_the_routes_serve_the_page_and_the_menu(server):
    assert b"<html" in server.get("/")
    menu = json.loads(server.get("/menu.json"))
    assert set(server.menu["keys"]) <= web.keys(menu)
    assert {*server.menu["rulesets"], "friday"} <= {rules["name"] for rules in menu["rulesets"]}
    assert set(server.menu["house"]) <= {rule["name"] for rule in menu["house"]}


def test_the_released_messages_make_play_and_leave_a_room(server):
    ann = server.enter("create", mode="private", names=["Ann"], bots=0, rules="kids", house=["deflect"], one_round=True)
    bo = server.enter("join", room=ann.room, name="Bo")
    ann.send("bots", count=1)
    bo.frame_where(lambda frame: frame["bots"] == 1)
    ann.send("start")
    bo.table_where()
    web.move([ann, bo])
    closed = bo.ask("leave", "closed")
    assert (closed["code"], type(closed["message"])) == ("left", str)
    ann.table_where(lambda table: table["status"][1] == "left")


def test_ready_deals_the_next_round(server):
    clients = rejoin(server, "between_rounds")
    web.move(clients)
    assert clients[0].frame["round"] == 2


def test_a_refusal_has_its_released_code_and_a_message(server):
    stranger, ann = server.client(), server.enter("create", mode="shared", names=["Ann", "Bo"])
    table = ann.show(ann.frame["turn"])
    ann.show(None)
    ann.show(table["turn"])
    refusals = {
        "malformed": stranger.ask("nonsense", "error"),
        "not_seated": stranger.ask("start", "error"),
        "no_room": stranger.ask("join", "error", room="nowhere", name="Cy"),
        "bad_token": stranger.ask("resume", "error", room=ann.room, token="wrong"),
        "stale": ann.ask("act", "error", action="draw", decision=table["decision"] + 1),
        "round_not_over": ann.ask("ready", "error"),
    }
    assert [error["code"] for error in refusals.values()] == list(refusals)
    assert all(error["message"] for error in refusals.values())
