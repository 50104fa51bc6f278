"""What happens as time passes: restarts, idle players, bots' pauses and expiry."""

import contextlib

import pytest

import unoengine as uno

from examples.online.game import Game
from examples.online.robots import pause
from examples.online.settings import Settings
from examples.online.store import Store
from helpers.moves import play
from helpers.online.harness import NEVER, PATIENCE, table


def test_an_acknowledged_action_outlives_a_killed_server(serve):
    server = serve(odd_rules=True)
    ann = server.enter("create", mode="private", names=["Ann"], rules="toll")
    bo = server.enter("join", room=ann.room, name="Bo")
    ann.send("start")
    before = ann.expect("table")
    ann.send("act", action="do knock", decision=before["decision"])
    ann.expect("accepted")
    server.kill()
    server.start()
    after = server.enter("resume", room=ann.room, token=ann.token).table
    assert (after["step"], after["hand"], after["log"][-1]["text"]) == (1, before["hand"], "Ann knocked.")
    assert server.enter("resume", room=bo.room, token=bo.token).table["seat"] == 1


def test_an_idle_player_gets_the_default_action_and_then_less_time(serve):
    server = serve(turn_seconds=0.2, away_seconds=0.01, max_actions=6)
    room, tokens = server.lay(table())
    ann = server.enter("resume", room=room, token=tokens[0])
    ann.until(lambda frame: frame["phase"] == "match_over")
    record = server.record(room)
    assert record.actions == (*map(uno.default_action, list(record.states())[:6]), uno.EndMatch())
    own_turns = [frame for frame in ann.frames if frame.get("turn") == 0 and frame["step"] < 6]
    assert [frame["people"][0]["away"] for frame in (own_turns[0], own_turns[-1])] == [False, True]
    assert own_turns[-1]["seconds"] == 0
    late = [line for frame in ann.frames for line in frame.get("log", ()) if line["kind"] == "TimedOut"]
    assert [(line["step"], line["seat"]) for line in late] == [
        *enumerate((each.seat for each in record.actions[:6]), 1)
    ]


def test_a_bot_plays_after_three_timeouts_and_a_table_with_nobody_left_stands_still(serve):
    server = serve(turn_seconds=0.02)
    state = table(hands=["G1 G2", "R1 R2 R3 R4 R6 R7 R8 R9"], draw="B1 B2 B3 B4 B6 B7 B8 B9")
    (ann,) = server.sit_at(state, bots=[1])
    still = ann.until(lambda frame: frame["paused"])
    assert (still["people"][0]["stand_in"], still["hand_sizes"], still["seconds"]) == (True, [5, 6], None)

    server.kill()
    server.options["turn_seconds"] = NEVER
    server.start()
    # Someone else's arrival sets it going, with the bot in Ann's seat until she is back.
    cy = server.enter("join", room=ann.room, name="Cy")
    assert cy.until(lambda frame: frame["step"] >= still["step"] + 2)["people"][0]["stand_in"]
    back = server.enter("resume", room=ann.room, token=ann.token).table["people"][0]
    assert (back["stand_in"], back["away"]) == (False, False)


def test_the_time_cap_runs_only_while_someone_is_there_and_ends_the_match_on_its_scores(server):
    room, tokens = server.lay(table(scores=[10, 30, 20]), seconds_left=1_000)
    ann = server.enter("resume", room=room, token=tokens[0])
    assert 1_000 - PATIENCE < ann.act("R1")["match_seconds"] <= 1_000
    with server.store() as store:
        assert 1_000 - PATIENCE < store.load(room).seconds_left < 1_000

    room, tokens = server.lay(table(scores=[10, 30, 20]), seconds_left=0.05)
    over = server.enter("resume", room=room, token=tokens[0]).until(lambda frame: frame["winners"])
    assert (over["winners"], over["scores"], over["result"]["scored"]) == ([1], [10, 30, 20], False)


def test_bots_hold_back_while_a_person_may_call_catch_or_jump_in(serve):
    server = serve(grace_seconds=NEVER, forgetfulness=1)
    (ann,) = server.sit_at(table(hands=["R1 R2", "R4 B5 B6"]), mode="solo", bots=[1])
    assert ann.act("R1")["exposed"] == 0
    ann.act("uno")
    assert ann.until(lambda frame: frame["turn"] == 0)["hand_sizes"] == [1, 2]

    (ann,) = server.sit_at(table(hands=["G1 G2", "R4 B5", "R7 R8 R9"], turn=1), mode="solo", bots=[1, 2])
    ann.until(lambda frame: frame["exposed"] == 1)
    assert ann.act("catch 1")["hand_sizes"] == [2, 3, 3]

    (ann,) = server.sit_at(table(uno.PARTY, hands=["R4 G2 G3", "R4 B6 B7", "R7 R8"], turn=1), mode="solo", bots=[1, 2])
    ann.until(lambda frame: frame["top"]["face"] == "R4")
    assert ann.act("R4")["log"][0]["text"] == "Ann jumped in with Red 4."


def test_bots_catch_a_person_who_lets_the_moment_pass(server):
    (ann,) = server.sit_at(table(hands=["R1 R2", "R4 B5 B6"]), mode="solo", bots=[1])
    ann.act("R1")
    ann.until(lambda frame: frame["turn"] == 0)
    assert server.record(ann.room).actions[1] == uno.Catch(1, 0)


def test_a_pause_tells_other_people_nothing_about_a_hand():
    settings = Settings(bot_seconds=1, grace_seconds=3)
    twin, no_twin = (table(uno.PARTY, hands=[hand, "B1 B2", "G1 G2"], turn=2) for hand in ("R5 Y1", "Y2 Y1"))
    assert [pause(state, 1, settings) for state in (twin, no_twin)] == [3, 1]
    assert [pause(state, 2, settings) for state in (twin, no_twin)] == [3, 3]
    assert pause(play(table(), "R1"), 2, settings) == 1


def test_an_unused_room_expires(serve):
    server = serve(expiry_seconds=1)
    ann = server.enter("create", mode="private", names=["Ann"])
    assert ann.expect("closed")["code"] == "expired"
    assert server.client().refusal("resume", room=ann.room, token=ann.token) == "no_room"


@pytest.mark.parametrize(("by_person", "unused"), [(True, []), (False, ["room"])])
def test_only_a_person_keeps_a_room_from_expiring(monkeypatch, by_person, unused):
    members = [uno.Member(name, name, seat=seat) for seat, name in enumerate(table().players)]
    game = Game("room", "private", uno.Room(members=members, record=uno.Record(table())))
    with contextlib.closing(Store(Settings(database=":memory:"))) as store:
        monkeypatch.setattr("time.time", lambda: 100)
        store.save(game)
        monkeypatch.setattr("time.time", lambda: 300)
        store.save(Game("room", "private", game.room.then(uno.Draw(0))), game, by_person=by_person)
        assert store.unused_since(200) == unused
