"""Who gets a seat, when, and under what name."""

import attrs
import pytest

import unoengine as uno
from unoengine import Member, Room, Status

from helpers.rooms import code_of, room_at, room_of, step

LOWEST = uno.OFFICIAL.replace(scoring="lowest_wins")
PARTNERS = uno.OFFICIAL.with_house("partners")
THREE = uno.OFFICIAL.replace(max_players=3)


def names(members):
    return [member.name for member in members]


def test_an_empty_room_has_no_match():
    room = Room().join("ann", "Ann")
    assert (room.rules, room.state, room.record, room.seat_of("ann"), room.view("ann")) == (uno.OFFICIAL, *[None] * 4)
    assert room.move_bot() is None
    assert room.time_out(0) is room


def test_the_first_match_is_the_one_that_new_game_deals():
    room = room_of("Ann", "Bo", bots=["smart"], rules=uno.PARTY).start(seed=7)
    assert room.state == uno.new_game(["Ann", "Bo", "Bot"], uno.PARTY, seed=7)
    assert code_of(room.start) == "already_started"


def test_joining_twice_and_leaving_twice_change_nothing():
    room = room_of("Ann", "Bo", "Cy").start(seed=1)
    assert room.join("ann", "Another") is room
    assert room.leave("nobody") is room
    assert room.leave("ann").leave("ann") == room.leave("ann")


def test_a_latecomer_is_dealt_in_from_the_next_round():
    room = room_at(hands=["R1", "G3"], top="R5").join("cy", "Cy")
    assert (room.seat_of("cy"), room.state.status[2]) == (2, Status.WAITING)
    room = room.act("ann", "R1")
    assert len(room.time_out(room.state.decision).view("cy").hand) == 7


def test_leaving_and_coming_back_keeps_a_bad_score():
    room = room_at(LOWEST, hands=["R1", "G3", "B4"], top="R5", scores=[480, 40, 30]).leave("ann")
    assert room.seat_of("ann") is None
    assert room.view("ann").seat is None
    back = room.join("ann", "Someone Else")
    assert (back.seat_of("ann"), back.state.scores, back.state.players[0]) == (0, (481, 40, 30), "Someone Else")


def test_a_leaver_who_comes_back_to_a_full_table_waits_for_the_same_seat():
    room = room_at(THREE, hands=["R1", "G3", "B4"], top="R5", scores=[90, 0, 0]).leave("ann").join("di", "Ann")
    assert room.state.players[3] == "Ann 2"
    room = room.join("ann", "Ann").leave("ann").join("ann", "Ann")
    assert names(room.queue) == ["Ann"]
    room = room.leave("bo")
    assert (room.seat_of("ann"), room.state.scores[0], room.queue) == (0, 90, ())


def test_one_who_was_knocked_out_cannot_come_back_as_a_newcomer():
    rules = uno.OFFICIAL.with_house("elimination")
    room = room_at(rules, hands=["R1", "W", "B4"], top="R5", scores=[0, 490, 0]).act("ann", "R1")
    room = room.leave("bo").join("bo", "Bo")
    assert (room.seat_of("bo"), len(room.state.players)) == (None, 3)
    assert room.then(uno.EndMatch()).start().seat_of("bo") == 2


def test_the_queue_is_served_in_order():
    room = room_of("Ann", "Bo", "Cy", "Di", "Ed", rules=THREE).start(seed=1)
    assert names(room.queue) == ["Di", "Ed"]
    assert code_of(room.act, "di", "draw") == "not_seated"
    room = room.leave("bo")
    assert (room.seat_of("di"), names(room.queue)) == (3, ["Ed"])


def test_the_queue_has_a_limit():
    room = room_of(*map(str, range(103)), rules=THREE)
    assert len(room.queue) == 100
    assert code_of(room.join, "late", "Late") == "room_full"
    assert code_of(room.add_bot) == "no_seat_for_bot"


def test_people_get_seats_before_bots_in_the_next_match():
    room = room_of("Ann", bots=["smart", "easy"], rules=THREE).start(seed=1).join("bo", "Bo")
    assert (room.seat_of("bo"), room.queue) == (None, ())
    assert room.then(uno.EndMatch()).start().state.players == ("Ann", "Bot", "Bo")


def test_rules_that_refuse_a_join_seat_the_user_in_the_next_match():
    room = room_of("Ann", "Bo", "Cy", "Di", rules=PARTNERS).start(seed=1).join("ed", "Ed").leave("bo")
    assert room.seat_of("ed") is None
    assert room.then(uno.EndMatch()).start().state.players == ("Ann", "Cy", "Di", "Ed")


def test_a_match_seats_as_many_as_its_rules_can():
    assert room_of(*"ABCDE", rules=PARTNERS).start().state.players == tuple("ABCD")
    assert len(room_of(*"ABCDE", rules=uno.OFFICIAL.replace(hand_size=30)).start().state.players) == 3
    assert code_of(room_of(*"ABC", rules=PARTNERS).start) == "wrong_table_size"
    assert code_of(room_of("Ann").start) == "too_few_players"
    with pytest.raises(uno.SetupError, match="takes two"):
        Room().start()


def test_a_room_that_everyone_left_can_be_used_again():
    room = room_of("Ann", "Bo", "Cy").start(seed=1).leave("ann").leave("bo").leave("cy")
    assert (room.state.is_over, room.members) == (True, ())
    room = room.join("cy", "Cy").join("ann", "Ann").start(seed=2)
    assert (room.state.players, room.departed) == (("Cy", "Ann"), ())


def test_a_bot_can_be_named_and_removed():
    room = room_of("Ann", "Bo").add_bot(name="Pip").add_bot("easy", name="Pip").start(seed=1)
    assert room.state.players == ("Ann", "Bo", "Pip", "Pip 2")
    assert room.remove_bot().state.status[3] is Status.LEFT
    assert names(room.remove_bot().remove_bot().remove_bot().members) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        ("", "Player"),
        (" \u200b\n", "Player"),
        (" ann ", "ann 2"),
        ("\uff21nn", "\uff21nn 2"),
        ("a\x1b[31m\nb\u202e", "a [31m b"),
        ("\ud800x", "x"),
        ("x" * 10**6, "x" * 62 + " 2"),
        ("👩\u200d👧 Zoë", "👩\u200d👧 Zoë"),
        ("<b>0 draw</b>", "<b>0 draw</b>"),
    ],
    ids=range(9),
)
def test_any_name_is_made_usable_and_unique(wanted, given):
    room = room_of("Ann", "x" * 64, "Cy").start(seed=1)
    assert room.join("new", wanted).state.players[3] == given
    assert room.rename("cy", wanted).state.players[2] == given


def test_a_user_can_be_renamed_in_any_phase():
    room = room_of("Ann", "Bo").rename("ann", "ANN").start(seed=1)
    assert room.state.players == ("ANN", "Bo")
    assert room.then(uno.EndMatch()).rename("bo", "Bob").start().state.players == ("ANN", "Bob")
    assert code_of(room.rename, "cy", "Cy") == "not_in_room"


def test_coming_and_going_in_an_endless_match_neither_grows_the_room_nor_locks_anyone_out():
    room = room_of(bots=["random"] * 2, rules=uno.OFFICIAL.replace(target=10**9), history=200).start(seed=1)
    for visitor in range(300):
        room = room.join(str(visitor), "Guest").leave(str(visitor))
    for _ in range(300):
        room = room.join("0", "Guest").leave("0")
    assert (len(room.state.players), len(room.departed)) == (100, 98)
    assert 100 <= len(room.record.actions) <= 200
    room = room.join("ann", "Ann")
    while not room.state.is_over:
        room = step(room)
    assert room.state.round_number == 1
    assert room.start().seat_of("ann") == 2


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"members": [Member("ann", "Ann", seat=0)]}, "Nobody has seat 1"),
        ({"members": [Member("ann", "Ann", seat=0), Member("ann", "Bo", seat=1)]}, "in the room twice"),
        ({"members": [Member("ann", "Ann", seat=0), Member("bo", "Bo", seat=0)]}, "can't have seat 0"),
        ({"members": [Member("ann", "Ann", seat=0), Member("bo", "ann", seat=1)]}, "Two players are named"),
        ({"members": ["ann"]}, "must each be a Member"),
        ({"departed": [Member("cy", "Cy", seat=1)]}, "can't have seat 1"),
        ({"record": None}, "can't have seat 0"),
        ({"record": "1. draw"}, "must be a Record"),
        ({"members": [Member(None, "Ann", seat=0), Member("bo", "Bo", seat=1)]}, "as text"),
        ({"rules": "party"}, "must be a Ruleset"),
        ({"forget": 2}, "from 0 to 1"),
        ({"history": 0}, "history must be"),
    ],
)
def test_a_room_that_does_not_fit_its_record_is_refused(change, complaint):
    with pytest.raises(uno.SetupError, match=complaint):
        attrs.evolve(room_at(hands=["R1", "G3"], top="R5"), **change)


@pytest.mark.parametrize(
    ("method", "args", "complaint"),
    [
        ("join", (1234, "Ann"), "as text"),
        ("join", ("x" * 257, "Ann"), "256 characters"),
        ("join", ("cy", None), "A name must be text"),
        ("seat_of", (None,), "as text"),
        ("add_bot", ("smrat",), "Did you mean 'smart'"),
        ("hand_to_bot", ("ann", None), "A bot is"),
        ("time_out", ("0",), "decision must be"),
        ("then", (uno.Leave(0),), "use join, leave or rename"),
        ("with_rules", ("party",), "must be a Ruleset"),
        ("undo", (-1,), "actions to take back must be"),
        ("act", ("ann", 5), "action"),
    ],
)
def test_a_hosts_mistake_is_named(method, args, complaint):
    with pytest.raises(uno.UnoError, match=complaint):
        getattr(room_of("Ann", "Bo").start(seed=1), method)(*args)
