"""Changing a room: its rules, how a match starts, undo, bots' seats, and what it tells of its members."""

import attrs
import pytest

import unoengine as uno
from unoengine.bots import BOTS, Smart

from helpers.rooms import code_of, room_at, room_of, step

PARTNERS = uno.OFFICIAL.with_house("partners")
LESSON = uno.position(hands=["R1 B2", "G3 G4"], top="R5", seed=5)


class ForTwo:
    def __call__(self, view, rng):
        return BOTS["smart"](view, rng)

    def check_table(self, rules, players):
        if players != 2:
            raise uno.SetupError("It plays one on one.")


def table(state):
    return attrs.evolve(state, step=0, decision=0)


def test_new_rules_wait_for_the_next_match():
    first = room_of("Ann", "Bo").start(seed=1)
    room = first.with_rules(uno.PARTY)
    assert (room.rules, room.state) == (uno.PARTY, first.state)
    assert attrs.evolve(room, forget=0.5).rules == uno.PARTY
    second = room.then(uno.EndMatch()).start()
    assert second.state.rules == uno.PARTY
    assert code_of(second.act, "ann", "draw", decision=first.state.decision) == "stale"


def test_rules_that_the_members_cannot_play_are_refused():
    assert code_of(room_of(*"ABC").with_rules, PARTNERS) == "wrong_table_size"
    assert room_of("Ann").with_rules(PARTNERS).rules == PARTNERS
    assert len(room_of(*"ABC").with_rules(uno.OFFICIAL.replace(max_players=2)).queue) == 1


def test_a_match_starts_at_a_position_with_the_members_names():
    room = room_of("Ann", bots=["smart"])
    assert room.start(at=LESSON).state == attrs.evolve(LESSON, players=("Ann", "Bot"))
    assert room.start(at=LESSON, seed=9).state.seed == 9
    again = room.start(at=LESSON).then(uno.EndMatch()).start(at=LESSON)
    assert (again.state.hands, code_of(again.act, "ann", "R1", decision=0)) == (LESSON.hands, "stale")


def test_a_match_starts_at_a_state_that_a_seat_has_left():
    at = uno.apply(uno.new_game(["Bo", "X", "Y"], seed=1), uno.Leave(0))
    room = room_of("Ann", "Bo").start(at=at)
    assert (room.seat_of("ann"), room.view("bo").hand) == (1, at.hands[2])
    assert uno.from_json(uno.to_json(room)) == room


@pytest.mark.parametrize(
    ("room", "at", "complaint"),
    [
        (room_of(*"ABC"), LESSON, "has 2 seats, but 3 would play"),
        (room_of(*"AB", rules=uno.PARTY), LESSON, "other rules"),
        (room_of(*"AB"), uno.view(LESSON, 0), "must be the State"),
        (room_of(*"AB"), uno.apply(LESSON, uno.EndMatch()), "isn't over"),
    ],
)
def test_a_position_that_does_not_fit_is_refused(room, at, complaint):
    with pytest.raises(uno.SetupError, match=complaint):
        room.start(at=at)


def test_drawing_for_seats_gives_every_order_and_follows_the_seed():
    room = room_of("Ann", "Bo", bots=["easy"])
    started = [room.start(seed=seed, shuffle=True) for seed in range(40)]
    assert len({each.state.players for each in started}) == 6
    assert all(each.state.players[each.seat_of("bo")] == "Bo" for each in started)
    assert room.start(seed=3, shuffle=True) == started[3]


def test_undo_takes_back_the_table_but_counts_forward():
    rooms = [room_of("Ann", bots=["smart"], forget=0.5, history=100).start(seed=1)]
    for _ in range(8):
        rooms.append(step(rooms[-1]))
    room = rooms[8].undo(3)
    assert (table(room.state), room.record.actions) == (table(rooms[5].state), rooms[5].record.actions)
    assert uno.parse_record(str(room.record)) == room.record
    assert (room.forget, room.history) == (0.5, 100)
    assert {code_of(room.act, "ann", "draw", decision=old.state.decision) for old in rooms} == {"stale"}
    assert room.view("ann", since=rooms[8].state.step) == uno.view(room.state, 0)
    assert table(room.undo(5).state) == table(rooms[0].state)
    assert (room.undo(0), code_of(room.undo, 6)) == (room, "nothing_to_undo")


def test_undo_reopens_a_finished_match_and_seats_whoever_came_since():
    over = room_of("Ann", "Bo").start(seed=1).then(uno.EndMatch())
    assert over.join("cy", "Cy").undo().state.players == ("Ann", "Bo", "Cy")
    assert code_of(over.leave("bo").undo) == code_of(over.rename("bo", "Bob").undo) == "seats_changed"
    assert code_of(over.start().undo) == "nothing_to_undo"


@pytest.mark.parametrize(
    "change",
    [
        lambda room: room.join("cy", "Cy"),
        lambda room: room.leave("bo"),
        lambda room: room.rename("bo", "Bob"),
        lambda room: room.join("cy", "Bot", replace_bot=True),
    ],
)
def test_undo_stops_at_a_change_of_seats(change):
    room = change(room_of("Ann", "Bo", bots=["smart"]).start(seed=1))
    assert table(step(room).undo().state) == table(room.state)
    assert code_of(step(room).undo, 2) == "seats_changed"


def test_undo_is_exact_under_a_rule_that_reads_the_step():
    @attrs.frozen
    class Tax(uno.Rule):
        name = "tax"

        def after_action(self, table, action):
            table.draw(0, table.state.step % 3)

    room = step(room_of("Ann", "Bo", rules=uno.OFFICIAL.with_house(Tax())).start(seed=1))
    assert table(step(room).undo().state) == table(room.state)


def test_a_bot_is_removed_by_name():
    room = room_of("Ann").add_bot(name="Pip").add_bot(name="Rex").start(seed=1)
    assert [member.name for member in room.remove_bot(" pip").members] == ["Ann", "Rex"]
    assert code_of(room.remove_bot, "Max") == code_of(room.hand_to_bot("ann").remove_bot, "Ann") == "no_such_bot"


def test_a_newcomer_takes_over_the_latest_bots_seat_hand_and_score():
    rules = uno.OFFICIAL.replace(max_players=3)
    at = uno.position(rules, hands=["R1", "G3", "R4 B4"], top="R5", scores=[0, 10, 20], turn=2)
    full = room_of("Ann", bots=["smart", "easy"], rules=rules).start(at=at)
    room = full.join("cy", "ann", replace_bot=True)
    assert (room.state.players, room.state.scores) == (("Ann", "Bot", "ann 2"), (0, 10, 20))
    assert room.act("cy", "R4").view("cy").hand == at.hands[2][1:]
    assert full.join("cy", "ann").join("cy", "ann", replace_bot=True) == room
    assert room.join("cy", "Cy", replace_bot=True) is room


def test_replacing_a_bot_outside_a_match_or_with_none_there():
    assert room_of("Ann", bots=["easy"]).join("bo", "Bo", replace_bot=True) == room_of("Ann", "Bo")
    away = room_of("Ann", "Bo").start(seed=1).hand_to_bot("bo")
    assert away.join("cy", "Cy", replace_bot=True) == away.join("cy", "Cy")


def test_a_leaver_cannot_trade_a_bad_score_for_a_bots():
    rules = uno.OFFICIAL.replace(max_players=3, scoring="lowest_wins")
    left = room_at(rules, hands=["R1", "G3", "B4"], top="R5", scores=[480, 40, 30]).leave("ann")
    room = left.add_bot().join("ann", "Ann", replace_bot=True)
    assert (room.seat_of("ann"), room.state.scores[0], len(room.members)) == (0, 481, 3)


def test_timeouts_are_counted_until_the_members_own_move():
    room = room_at(hands=["B1 B2", "G3"], top="R5", draw="Y1 Y2 Y3 Y4")
    room = step(step(step(room)))
    assert [member.timeouts for member in room.members] == [2, 1]
    assert [member.timeouts for member in room.act("bo", "draw").members] == [2, 0]
    assert room.hand_to_bot("bo").move_bot().member("bo").timeouts == 1
    assert room.then(uno.EndMatch()).start().member("ann").timeouts == 2
    assert room.join("ann", "Ann").member("ann").timeouts == 0


def test_standings_have_everyone_who_played():
    assert room_of("Ann").standings() == ()
    at = uno.position(hands=["R1", "G3", "B4", "Y4"], top="R5", scores=[10, 30, 20, 5])
    room = room_of("Ann", "Bo", "Cy", bots=["easy"]).start(at=at).leave("bo").remove_bot()
    room = room.then(uno.EndMatch()).join("di", "Di")
    lines = [(member.user, member.name, line.place, line.score) for member, line in room.standings()]
    assert lines == [("cy", "Cy", 1, 20), ("ann", "Ann", 2, 10), ("bo", "Bo", 3, 30), (None, "Bot", 4, 5)]


def test_a_bot_may_refuse_a_table_when_it_is_seated():
    with pytest.raises(uno.SetupError, match=r"Bot can't play at this table\. It plays one on one\."):
        room_of("Ann", "Bo", bots=[ForTwo()]).start()
    assert code_of(room_of("Ann", "Bo").start().add_bot, ForTwo()) == "bot_refuses"
    assert code_of(room_of(*"ABC").start().hand_to_bot, "a", ForTwo()) == "bot_refuses"
    assert room_of("Ann", bots=[ForTwo()]).start().join("bo", "Bo").seat_of("bo") is None


def test_a_named_smart_bot_plays_as_smart():
    plain, named = (room_of(bots=[bot] * 3, rules=uno.PARTY).start(seed=1) for bot in ("smart", Smart(name="Pip")))
    for _ in range(100):
        plain, named = plain.move_bot(), named.move_bot()
    assert plain.record == named.record
