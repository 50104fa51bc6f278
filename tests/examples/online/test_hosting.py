"""What whoever runs the server depends on: addresses, open files, pings and old databases."""

import contextlib
import json
import mimetypes
import sqlite3

import pytest
from starlette.responses import FileResponse

import unoengine as uno

from compat.files import FROZEN
from examples.online.app import create_app
from examples.online.game import owner
from examples.online.settings import Settings
from examples.online.store import Store
from helpers.online.proxy import Proxy

ROOM = {"mode": "private", "names": ["Ann"]}


def abandoned(server):
    """A room whose maker has gone back to the menu."""
    client = server.enter("create", **ROOM)
    client.socket.close()
    return client


def test_rooms_left_behind_do_not_count_against_an_address(serve):
    server = serve(max_rooms_per_address=2, max_rooms=5)
    left = [abandoned(server) for _ in range(5)]
    server.enter("resume", room=left[0].room, token=left[0].token)
    # The server is full, so the oldest room that nobody has open makes way.
    server.enter("create", **ROOM)
    assert server.client().refusal("create", **ROOM) == "too_many_rooms"
    with server.store() as store:
        assert [store.load(client.room) is not None for client in left] == [True, False, True, True, True]


@pytest.mark.parametrize(("trusted", "answer"), [("127.0.0.0/8", "seated"), ("", "error")])
def test_behind_a_trusted_proxy_each_client_has_its_own_limit(serve, trusted, answer):
    server = serve(max_rooms_per_address=1, forwarded_allow_ips=trusted)
    with Proxy(server.port, "192.0.2.1") as school, Proxy(server.port, "192.0.2.2") as home:
        server.enter("create", server.client(port=school.port), **ROOM)
        assert server.client(port=school.port).refusal("create", **ROOM) == "too_many_rooms"
        other = server.client(port=home.port)
        other.send("create", **ROOM)
        assert other.expect("seated", "error")["type"] == answer
        server.sockets.close()


@pytest.mark.parametrize(("ulimit", "served"), [("-n 64", 32), ("-S -n 64", 80)])
def test_every_socket_is_answered_whatever_the_limit_on_open_files(serve, ulimit, served):
    server = serve(open_files=ulimit, max_connections=100)
    for _ in range(served):
        client = server.client()
        client.send("ping")
        client.expect("pong")
    assert [server.client().expect("error")["code"] for _ in range(served, 80)] == ["server_full"] * (80 - served)


def test_scripts_keep_their_type_whatever_the_system_says(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert FileResponse("main.js").media_type == "text/plain"
    create_app(Settings())
    assert FileResponse("main.js").media_type == "text/javascript"


@pytest.fixture
def old_database(tmp_path):
    settings = Settings(database=str(tmp_path / "old.sqlite3"))
    with contextlib.closing(sqlite3.connect(settings.database, isolation_level=None)) as database:
        database.executescript((FROZEN / "rooms.sql").read_text(encoding="utf-8"))
        yield database, settings


def test_an_old_database_keeps_every_seat_and_action(old_database):
    database, settings = old_database
    rooms = database.execute("SELECT id, seats, start FROM rooms").fetchall()
    steps = dict(database.execute("SELECT room, count(*) FROM actions GROUP BY room"))
    assert len(rooms) == 7
    for _ in range(2):
        with contextlib.closing(Store(settings)) as store:
            for room, seats, start in rooms:
                game = store.load(room)
                old = [(each["name"], "" if each["gone"] else each["key"] or "") for each in json.loads(seats)]
                assert [(member.name, owner(member)) for member in game.chairs] == old
                if start:
                    assert game.room.record.start == uno.from_json(start)
                    assert len(game.room.record.actions) == steps[room]


@pytest.mark.parametrize("seats", ["[{", "[1]", '"text"', None])
def test_a_damaged_old_room_does_not_stop_the_others_from_opening(old_database, seats):
    database, settings = old_database
    damaged, *others = [room for (room,) in database.execute("SELECT id FROM rooms WHERE start IS NOT NULL")]
    database.execute("UPDATE rooms SET seats = ? WHERE id = ?", (seats, damaged))
    with contextlib.closing(Store(settings)) as store:
        assert all(store.load(room).people for room in others)


def test_a_database_from_a_later_version_is_refused(old_database):
    database, settings = old_database
    database.execute("PRAGMA user_version = 99")
    with pytest.raises(sqlite3.DatabaseError, match="later version"):
        Store(settings)
