"""Generated rulesets, with users and bots that come, go and move in any order."""

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import unoengine as uno
from unoengine import Status
from unoengine.bots import BOTS, Smart
from unoengine.testing import rulesets

from helpers.rooms import step


def own_bot(view, rng):
    return BOTS["easy"](view, rng)


USERS = st.sampled_from(["1", "2", "3", "4", "5", ""])
AWKWARD = ["Ann", "ann ", "Ann 2", "", "Bot", "0", "draw", "Red 5", "x" * 70, "a\nb", "\u202e", "\ud83d"]
NAMES = st.sampled_from(AWKWARD) | st.text(max_size=5)
KINDS = st.sampled_from(["random", "smart", "easy", Smart(bluff=0.5, forget=0.5), own_bot])
TIGHT = st.sampled_from(
    [
        uno.OFFICIAL.replace(max_players=3, scoring="lowest_wins", hand_size=2, target=150),
        uno.PARTY.replace(max_players=4, hand_size=2, target=60).with_house("elimination"),
        uno.OFFICIAL.replace(max_players=5, hand_size=2, target=100).with_house("partners"),
    ]
)


def is_live(machine):
    return machine.room.state is not None and not machine.room.state.is_over


def started(room, seed, shuffle, laid_out):
    at = uno.new_game(len(room.start().state.players), room.rules, seed=1, dealer=0) if laid_out else None
    return room.start(seed=seed, shuffle=shuffle, at=at)


class Rooms(RuleBasedStateMachine):
    """Each change is made to two rooms, of which only one is ever saved and loaded."""

    @initialize(rules=TIGHT | rulesets(), count=st.integers(0, 4), seed=st.integers(0, 99))
    def open(self, rules, count, seed):
        self.room = self.reloaded = uno.Room(rules, forget=0.3, history=100)
        self.here, self.held = set(), {}
        for user in "1234"[:count]:
            self.join(user, "Ann", replace_bot=False)
        self.start(seed, shuffle=False, laid_out=False)

    def change(self, how, *refusals):
        """Whether the change was made. It may be refused only with one of those codes."""
        before = self.room.state
        try:
            self.room = how(self.room)
        except uno.IllegalAction as error:
            if error.code not in refusals:
                raise
            return False
        self.reloaded = how(self.reloaded)
        if before and self.room.state != before:
            assert self.room.state.step > before.step
            assert self.room.state.decision >= before.decision
        return True

    @rule(user=USERS, name=NAMES, replace_bot=st.booleans())
    def join(self, user, name, replace_bot):
        seatless = self.room.seat_of(user) is None
        self.change(lambda room: room.join(user, name, replace_bot=replace_bot))
        self.here.add(user)
        assert (self.room.member(user).bot, self.room.member(user).timeouts) == (None, 0)
        assert seatless or self.room.seat_of(user) == self.held[user][0]

    @rule(user=USERS)
    def leave(self, user):
        self.change(lambda room: room.leave(user))
        self.here.discard(user)

    @rule(user=USERS, name=NAMES)
    def rename(self, user, name):
        assert self.change(lambda room: room.rename(user, name), "not_in_room") == (user in self.here)

    @rule(bot=KINDS)
    def add_bot(self, bot):
        self.change(lambda room: room.add_bot(bot), "no_seat_for_bot")

    @rule(name=st.sampled_from([None, "Bot", "bot 2", "Ann"]))
    def remove_bot(self, name):
        self.change(lambda room: room.remove_bot(name), "no_such_bot")

    @rule(rules=TIGHT | st.sampled_from(list(uno.PRESETS.values())))
    def with_rules(self, rules):
        before = self.room.state
        assert self.change(lambda room: room.with_rules(rules), "wrong_table_size") <= (self.room.rules == rules)
        assert self.room.state == before

    @precondition(is_live)
    @rule()
    def end_match(self):
        self.change(lambda room: room.then(uno.EndMatch()))

    @precondition(lambda self: self.room.state)
    @rule(count=st.integers(1, 6))
    def undo(self, count):
        before = self.room.record
        if self.change(lambda room: room.undo(count), "nothing_to_undo", "seats_changed"):
            # Whoever was waiting may have been seated since.
            state = self.room.record.undo(self.room.state.step - before.state.step - 1).state
            numbers = {"step": before.state.step + 1, "decision": before.state.decision + 1}
            assert state == attrs.evolve(before.undo(count).state, **numbers)

    @rule(user=USERS, bot=KINDS)
    def hand_to_bot(self, user, bot):
        self.change(lambda room: room.hand_to_bot(user, bot), "not_in_room")

    @precondition(lambda self: not is_live(self))
    @rule(seed=st.integers(0, 99), shuffle=st.booleans(), laid_out=st.booleans())
    def start(self, seed, shuffle, laid_out):
        if self.change(lambda room: started(room, seed, shuffle, laid_out), "too_few_players", "wrong_table_size"):
            assert self.room.state.rules == self.room.rules
            self.held = {}
            self.nobody_gains_by_leaving()
        else:
            assert len(self.room.members) < 4

    @precondition(is_live)
    @rule(user=USERS, as_text=st.booleans(), data=st.data())
    def act(self, user, as_text, data):
        state, seat = self.room.state, self.room.seat_of(user)
        legal = [action for other in range(len(state.players)) for action in uno.legal_actions(state, other)]
        action = data.draw(st.sampled_from(legal))
        move = str(action) if as_text else action
        if action.seat == seat and self.room.member(user).bot is None:
            self.change(lambda room: room.act(user, move, decision=state.decision))
            assert self.room.record.undo(self.room.state.step - state.step - 1).actions[-1] == action
            assert self.room.member(user).timeouts == 0
        else:
            with pytest.raises((uno.IllegalAction, uno.NotationError)):
                self.room.act(user, move)

    @precondition(is_live)
    @rule(steps=st.integers(1, 25))
    def bots_and_the_clock_are_never_stuck(self, steps):
        for _ in range(steps):
            if is_live(self):
                before = self.room
                self.change(step)
                assert self.room.state.step > before.state.step
                if before.move_bot():
                    mover = self.room.record.undo(self.room.state.step - before.state.step - 1).actions[-1].seat
                    assert any(member.seat == mover and member.bot for member in before.members)
                else:
                    counts = [member.timeouts + (member.seat == before.state.turn) for member in before.members]
                    assert [member.timeouts for member in self.room.members] == counts
                self.nobody_gains_by_leaving()

    @precondition(is_live)
    @rule(age=st.integers(1, 3))
    def late_timer(self, age):
        assert self.room.time_out(self.room.state.decision - age) is self.room

    @rule()
    def reload(self):
        self.reloaded = uno.from_json(uno.to_json(self.reloaded), bots={"own_bot": own_bot})

    @invariant()
    def a_saved_room_plays_on_alike(self):
        assert self.reloaded == self.room

    @invariant()
    def each_user_has_one_place_and_each_seat_one_member(self):
        room = self.room
        assert sorted(member.user for member in room.members if member.user is not None) == sorted(self.here)
        if is_live(self):
            seated = sorted((member.seat, member.name) for member in room.members if member.seat is not None)
            players = enumerate(room.state.players)
            assert seated == [(seat, name) for seat, name in players if room.state.status[seat] is not Status.LEFT]

    @invariant()
    def the_standings_pair_each_seat_with_its_member(self):
        lines = self.room.standings()
        assert all(member.seat == line.seat for member, line in lines)
        assert all(member in dict(lines) for member in self.room.members if member.seat is not None)

    @invariant()
    def nobody_waits_who_could_sit(self):
        for member in self.room.members if is_live(self) else ():
            if member.seat is None:
                action = uno.Rejoin(self.held[member.user][0]) if member.user in self.held else uno.Join(member.name)
                assert uno.why_not(self.room.state, action)

    @invariant()
    def nobody_gains_by_leaving(self):
        """`held` has each user's seat, and score when last seen in it."""
        state = self.room.state
        for user in {*self.here, *self.held}:
            seat = self.room.seat_of(user)
            old_seat, old_score, was_away = self.held.get(user, (seat, None, False))
            if seat is not None:
                assert seat == old_seat
                if was_away:
                    lowest_wins = state.rules.scoring_in_force == "lowest_wins"
                    assert state.scores[seat] >= old_score if lowest_wins else state.scores[seat] == old_score
                self.held[user] = seat, state.scores[seat], False
            elif user in self.held:
                self.held[user] = old_seat, old_score, True


TestRooms = Rooms.TestCase
TestRooms.settings = settings(max_examples=settings().max_examples * 2)
