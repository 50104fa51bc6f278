"""Bad messages get an error, and nobody else hears of them."""

import contextlib
import json
import sqlite3
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed

import unoengine as uno

from examples.online.game import owner
from helpers.online.harness import PATIENCE, ROOT, table


def act(action, decision=0, **more):
    return json.dumps({"type": "act", "action": action, "decision": decision, **more})


BAD = [
    ("", "malformed"),
    ("{", "malformed"),
    ("[]", "malformed"),
    ("null", "malformed"),
    ('"act"', "malformed"),
    ("[" * 2_000, "malformed"),
    (b"\xff\x00", "malformed"),
    ('{"type": "dance"}', "malformed"),
    ('{"type": ["act"]}', "malformed"),
    ('{"type": "act"}', "malformed"),
    ('{"type": "show", "seat": "0"}', "malformed"),
    (act(None), "malformed"),
    (act("draw", True), "malformed"),
    (act("draw", 0.5), "malformed"),
    (act("draw", seat=0), "malformed"),
    (act("\ud800"), "malformed"),
    (act("x" * 3_000), "too_large"),
    (act("draw", 7), "stale"),
    (act("0 play R1"), "bad_action"),
    (act("Ann draw"), "bad_action"),
    (act("0 leave"), "bad_action"),
    (act("end"), "bad_action"),
    (act("join Di"), "bad_action"),
    (act("play purple 5"), "bad_action"),
    (act("draw"), "not_your_turn"),
    (act("catch 0"), "nothing_to_catch"),
    ('{"type": "show", "seat": 0}', "wrong_seat"),
    ('{"type": "ready"}', "round_not_over"),
    ('{"type": "start"}', "not_maker"),
    ('{"type": "remove", "seat": 0}', "not_maker"),
    ('{"type": "hint"}', "not_your_turn"),
    ('{"type": "create", "mode": "solo", "names": ["Bo"]}', "already_seated"),
]


def test_bad_messages_are_answered_and_disturb_nobody(server):
    ann, bo = server.sit_at(table(hands=["R1 R2 R3", "R4 B5"]))
    ann.until(lambda frame: not frame["people"][1]["away"])
    for text, code in BAD:
        bo.socket.send(text)
        assert bo.expect("error")["code"] == code, text
    heard = len(ann.frames)
    ann.act("R1")
    assert [frame["type"] for frame in ann.frames[heard:]] == ["accepted", "table"]
    assert [str(action) for action in server.record(ann.room).actions] == ["0 play R1"]
    bo.until(lambda frame: frame["turn"] == 1)
    assert bo.act("R4")["top"]["face"] == "R4"


def test_a_huge_message_closes_its_own_socket_only(server):
    ann, bo, _ = server.sit_at(table())
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        bo.socket.send("x" * 70_000)
        bo.expect("error")
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1009
    assert ann.act("R1")["turn"] == 1


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"mode": "duel"}, "malformed"),
        ({"names": "Ann"}, "malformed"),
        ({"names": []}, "bad_name"),
        ({"names": ["Ann", "Bo"]}, "bad_name"),
        ({"names": [" "]}, "bad_name"),
        ({"names": ["x" * 21]}, "bad_name"),
        ({"names": ["\x1b[31mAnn"]}, "bad_name"),
        ({"bots": 0}, "too_few"),
        ({"bots": 6}, "table_full"),
        ({"bots": -1}, "table_full"),
        ({"rules": "poker"}, "bad_rules"),
        ({"level": "genius"}, "bad_rules"),
        ({"rules": "flip", "pack": "jokers"}, "bad_rules"),
        ({"target": 0}, "bad_rules"),
        ({"minutes": 0}, "bad_rules"),
        ({"minutes": 10**400}, "bad_rules"),
        ({"pace": "glacial"}, "malformed"),
        ({"house": ["stakcing"]}, "bad_rules"),
        ({"house": ["partners", "elimination"]}, "bad_rules"),
    ],
)
def test_a_bad_request_makes_no_room(server, change, code):
    with server.store() as store:
        before = store.count()
        assert server.client().refusal("create", **{"mode": "solo", "names": ["Ann"], "bots": 1} | change) == code
        assert store.count() == before


def test_a_refusal_names_rules_as_the_menu_does(server):
    client = server.client()
    client.send("create", mode="solo", names=["Ann"], bots=1, rules="kids", house=["elimination"])
    message = client.expect("error")["message"]
    assert "“Elimination”" in message
    assert "_" not in message


def test_only_the_token_opens_a_seat(server):
    ann = server.enter("create", mode="solo", names=["Ann"], bots=1)
    bo = server.enter("create", mode="solo", names=["Bo"], bots=1)
    with server.store() as store:
        stored_key = owner(store.load(ann.room).people[0])
    stranger = server.client()
    for token in ("", bo.token, stored_key):
        assert stranger.refusal("resume", room=ann.room, token=token) == "bad_token"
    assert stranger.refusal("resume", room="' OR 1 --", token=ann.token) == "no_room"
    assert stranger.refusal("join", room=ann.room, name="Cy") == "not_open"
    assert stranger.refusal("act", action="draw", decision=0) == "not_seated"
    assert {frame["type"] for frame in stranger.frames} == {"error"}


def test_of_two_racing_clicks_one_wins_and_the_other_is_told(server):
    ann, _, cy = server.sit_at(table(uno.PARTY, hands=["R1 G2 G3", "B4 B5", "R5 Y8 Y9"]))
    ann.send("act", action="R1", decision=ann.table["decision"])
    cy.send("act", action="R5", decision=cy.table["decision"])
    answers = [client.expect("accepted", "error") for client in (ann, cy)]
    assert sorted(answer.get("code", "accepted") for answer in answers) == ["accepted", "stale"]
    assert len(server.record(ann.room).actions) == 1


def test_a_catch_does_not_make_a_click_stale(server):
    ann, bo, cy = server.sit_at(table(hands=["R1 R2", "R4 B5 B6", "Y7 Y8"]))
    ann.act("R1")
    decision = bo.until(lambda frame: frame["turn"] == 1)["decision"]
    cy.until(lambda frame: frame["exposed"] == 0)
    cy.act("catch 0")
    assert bo.refusal("act", action="catch 0", decision=decision) == "nothing_to_catch"
    bo.send("act", action="R4", decision=decision)
    assert bo.expect("accepted")["step"] == 3


def test_rooms_sockets_and_message_rate_have_limits(serve):
    limits = {"max_rooms": 3, "max_rooms_per_address": 2, "max_connections_per_player": 1}
    server = serve(**limits, max_connections=4, max_messages_per_second=5)
    room = {"mode": "private", "names": ["Ann"]}
    ann, bo = server.enter("create", **room), server.enter("create", **room)
    third = server.client()
    assert third.refusal("create", **room) == "too_many_rooms"
    server.lay(table())
    assert third.refusal("create", **room) == "server_full"

    again = server.client()
    assert again.refusal("start") == "not_seated"
    assert server.client().expect("error")["code"] == "server_full"
    again.send("resume", room=ann.room, token=ann.token)
    assert ann.expect("closed")["code"] == "replaced"

    for _ in range(300):
        third.send("ready")
    assert [third.expect("error")["code"] for _ in range(300)].count("too_fast") > 150
    bo.send("bots", count=1)
    assert bo.expect("waiting")["bots"] == 1


def test_an_action_that_cannot_be_stored_does_not_happen(serve):
    server = serve()
    ann, _, _ = server.sit_at(table())
    other = sqlite3.connect(server.database)
    other.execute("BEGIN IMMEDIATE")
    assert ann.refusal("act", action="R1", decision=ann.table["decision"]) == "not_stored"
    other.close()
    assert ann.act("R2")["step"] == 1


def test_a_damaged_room_is_refused_and_the_others_go_on(serve):
    server = serve()
    room, tokens = server.lay(table())
    with contextlib.closing(sqlite3.connect(server.database)) as database, database:
        database.execute("INSERT INTO actions VALUES (?, 1, ?)", (room, uno.to_json(uno.Draw(2))))
    assert server.client().refusal("resume", room=room, token=tokens[0]) == "no_room"
    assert server.sit_at(table())[0].act("R1")["step"] == 1


def test_the_command_says_in_one_line_why_it_cannot_start(server, tmp_path):
    (tmp_path / "junk").write_text("This is no database, and no rule file. " * 20)
    for option, words in [
        (f"--port={server.port}", "try another --port"),
        (f"--database={tmp_path / 'junk'}", "name another file"),
        (f"--rules={tmp_path / 'missing.toml'}", "missing.toml"),
        ("--max-rooms=0", "max-rooms must be from 1"),
    ]:
        command = [sys.executable, "-m", "examples.online", "--port=0", f"--database={tmp_path / 'ok'}", option]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
        assert result.returncode == 1
        assert words in result.stderr
        assert len(result.stderr.splitlines()) == 1
