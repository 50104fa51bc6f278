"""Making, joining and leaving rooms, in each mode."""

import pytest

import unoengine as uno

from helpers.online.harness import NEVER, first_move, names, table
from helpers.online.secrecy import check_frames


def play_to_the_end(client):
    """Play the only person's seat until the round is over."""
    while True:
        frame = client.until(lambda frame: frame["turn"] == frame["seat"] or frame["shown_hands"])
        if frame["shown_hands"]:
            return frame
        client.send("act", action=first_move(frame), decision=frame["decision"])
        answer = client.expect("accepted", "error")
        # A bot may jump in, or catch somebody, first.
        assert answer["type"] == "accepted" or answer["code"] in ("stale", "nothing_to_catch"), answer
        client.until(lambda after, frame=frame, answer=answer: after["step"] >= answer.get("step", frame["step"] + 1))


@pytest.mark.parametrize(
    ("rules", "bots", "house"),
    [
        ("official", 1, []),
        ("party", 5, ["seven_zero"]),
        ("regular_deck", 2, []),
        ("no_mercy", 2, []),
        ("mattel_2015", 3, ["partners", "false_catch", "shuffle_hands"]),
    ],
)
def test_a_round_against_bots_shows_no_hidden_card(server, rules, bots, house):
    ann = server.enter("create", mode="solo", names=["Ann"], bots=bots, rules=rules, house=house)
    assert ann.table["seconds"] is None
    last = play_to_the_end(ann)
    record = server.record(ann.room)
    assert record.start.rules == uno.PRESETS[rules].with_house(*house).replace(max_players=6)
    assert len(record.start.players) == bots + 1
    assert last["scores"] == list(record.state.scores)
    assert check_frames(ann.frames, record, [0]) > record.state.step / 2


@pytest.mark.parametrize("leak", [{"hint": "B5"}, {"log": [{"text": "Bo holds Blue 5."}]}])
def test_the_secrecy_check_notices_a_leak(server, leak):
    ann, _, _ = server.sit_at(table())
    with pytest.raises(AssertionError):
        check_frames([ann.table | leak], server.record(ann.room), [0])


def test_a_private_room_is_joined_by_its_id_and_dealt_by_its_maker(server):
    ann = server.enter("create", mode="private", names=["Ann"], rules="kids")
    assert ann.refusal("start") == "too_few"
    assert ann.refusal("act", action="draw", decision=0) == "not_started"
    bo = server.enter("join", room=ann.room, name=" ANN ")
    assert bo.token != ann.token
    assert bo.refusal("start") == bo.refusal("bots", count=1) == "not_maker"
    assert ann.refusal("bots", count=5) == ann.refusal("bots", count=-1) == "table_full"
    ann.send("bots", count=1)
    ann.send("start")
    assert names(bo.expect("table")) == ["Ann", "ANN 2", "Pip"]
    assert server.record(ann.room).start.rules == uno.KIDS.replace(max_players=6)
    assert ann.refusal("start") == ann.refusal("bots", count=0) == "already_started"


def test_people_take_the_seats_of_bots_until_the_room_is_full(server):
    ann = server.enter("create", mode="private", names=["Ann"], bots=5)
    guests = [server.enter("join", room=ann.room, name="Guest") for _ in range(5)]
    assert [guest.frames[-1]["bots"] for guest in guests] == [4, 3, 2, 1, 0]
    assert server.client().refusal("join", room=ann.room, name="Late") == "table_full"


def test_rules_that_refuse_the_table_leave_the_room_waiting(server):
    ann = server.enter("create", mode="private", names=["Ann"], bots=2, house=["partners"])
    assert ann.refusal("start") == "bad_rules"
    ann.send("bots", count=3)
    ann.send("start")
    assert len(ann.expect("table")["people"]) == 4


def test_a_latecomer_is_dealt_into_the_next_round(server):
    ann, bo = server.sit_at(table(hands=["R1", "B2"]))
    cy = server.enter("join", room=ann.room, name="Cy")
    assert (cy.table["seat"], cy.table["hand"]) == (2, [])
    ann.act("R1")
    ann.send("ready")
    bo.send("ready")
    waiting = cy.until(lambda frame: [person["ready"] for person in frame["people"]] == [True, True, False])
    assert waiting["round"] == 1
    cy.send("ready")
    assert len(cy.until(lambda frame: frame["round"] == 2)["hand"]) >= 7


def test_the_room_passes_on_when_its_maker_leaves_and_closes_with_the_last(server):
    ann = server.enter("create", mode="private", names=["Ann"])
    bo = server.enter("join", room=ann.room, name="Bo")
    ann.send("leave")
    assert ann.expect("closed")["code"] == "left"
    alone = bo.expect("waiting", where=lambda frame: names(frame) == ["Bo"])
    assert alone["own"] == [alone["maker"]]
    assert server.client().refusal("resume", room=ann.room, token=ann.token) == "bad_token"
    bo.send("leave")
    bo.expect("closed")
    assert server.client().refusal("resume", room=bo.room, token=bo.token) == "no_room"


def test_a_match_goes_on_without_a_leaver_and_can_be_played_again(server):
    ann, bo, cy = server.sit_at(table(uno.OFFICIAL.replace(target=1), hands=["R1 R2", "R3", "B4"]))
    ann.send("leave")
    assert bo.until(lambda frame: frame["status"][0] == "left")["turn"] == 1
    assert bo.act("R3")["winners"] == [1]
    bo.send("start")
    again = cy.until(lambda frame: names(frame) == ["Bo", "Cy"])
    assert (again["seat"], again["scores"], again["afresh"]) == (1, [0, 0], True)
    assert server.record(bo.room).actions == ()


def test_quick_play_seats_strangers_and_fills_up_with_bots(serve):
    server = serve(quick_seconds=NEVER)
    ann = server.enter("create", mode="quick", names=["Ann"], rules="classic")
    bo = server.enter("create", mode="quick", names=["Bo"], rules="kids")
    assert bo.room == ann.room
    assert server.client().refusal("join", room=ann.room, name="Cy") == "not_open"
    others = [server.enter("create", mode="quick", names=["Player"]) for _ in range(4)]
    assert [person["bot"] for person in ann.expect("table")["people"]] == [False] * 6
    assert server.record(ann.room).start.rules == uno.CLASSIC.replace(max_players=6)
    seventh = server.enter("create", mode="quick", names=["Di"])
    assert {other.room for other in others} == {ann.room} != {seventh.room}

    server.kill()
    server.options["quick_seconds"] = 0.05
    server.start()
    di = server.enter("resume", room=seventh.room, token=seventh.token)
    assert [person["bot"] for person in di.until(bool)["people"]] == [False, True, True, True]


def test_a_shared_device_gets_one_hand_at_a_time_and_only_on_request(server):
    (device,) = server.sit_at(table(hands=["R1 R2", "G4 B5", "Y7 Y8"], draw="B9"), mode="shared")
    assert (device.table["seat"], device.table["hand"]) == (None, [])
    device.show(0)
    covered = device.act("R1")
    assert covered["seat"] is None
    assert [button["action"] for button in covered["buttons"]] == ["0 uno", "1 catch 0", "2 catch 0"]
    assert device.act("0 uno")["exposed"] is None

    device.show(1)
    drew = device.act("draw")
    assert (drew["seat"], drew["turn"], drew["log"][0]["text"]) == (1, 2, "Bo drew Blue 9.")
    device.send("show", seat=None)
    assert device.until(lambda frame: frame["seat"] is None)["log"][-1]["text"] == "Bo drew 1 card."
    check_frames(device.frames, server.record(device.room), [None, 0, 1])


def test_a_shared_device_acts_for_the_hand_that_it_shows(server):
    (device,) = server.sit_at(table(hands=["G1 G2", "R9 B1", "R9 B5"], draw="Y1 Y2", turn=1), mode="shared")

    def refusal(action):
        device.send("act", action=action, decision=device.table["decision"])
        return device.expect("error")

    assert {refusal(action)["code"] for action in ("play R9", "1 play R9", "draw", "play B5")} == {"bad_action"}
    device.show(2)
    assert refusal("1 play R9")["code"] == "bad_action"
    # Bo holds one of these and not the other, and the answer is the same.
    assert refusal("play R9") == refusal("play B5")
    device.show(1)
    assert device.act("draw")["turn"] == 2
    assert refusal("draw")["code"] == "not_your_turn"
    assert server.record(device.room).actions == (uno.Draw(1),)


def test_a_shared_device_is_covered_for_the_next_deal(server):
    (device,) = server.sit_at(table(hands=["R1", "G4"]), mode="shared")
    device.send("show", seat=0)
    assert device.act("R1")["turn"] == 0
    device.send("ready")
    assert device.until(lambda frame: frame["round"] == 2)["hand"] == []


def test_a_shared_device_cannot_see_or_play_for_a_bot(server):
    (device,) = server.sit_at(table(), mode="shared", bots=[2])
    assert device.refusal("show", seat=2) == "wrong_seat"
    assert device.refusal("act", action="2 draw", decision=device.table["decision"]) == "bad_action"
