"""Generated rulesets, with users and bots that come, go and move in any order."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import unoengine as uno
from unoengine import Status
from unoengine.testing import rulesets

from helpers.rooms import step

USERS = st.sampled_from(["1", "2", "3", "4", "5", ""])
AWKWARD = ["Ann", "ann ", "Ann 2", "", "Bot", "0", "draw", "Red 5", "x" * 70, "a\nb", "\u202e", "\ud83d"]
NAMES = st.sampled_from(AWKWARD) | st.text(max_size=5)
KINDS = st.sampled_from(["random", "smart", "easy"])
TIGHT = st.sampled_from(
    [
        uno.OFFICIAL.replace(max_players=3, scoring="lowest_wins", hand_size=2, target=150),
        uno.PARTY.replace(max_players=4, hand_size=2, target=60).with_house("elimination"),
        uno.OFFICIAL.replace(max_players=5, hand_size=2, target=100).with_house("partners"),
    ]
)


def is_live(machine):
    return machine.room.state is not None and not machine.room.state.is_over


class Rooms(RuleBasedStateMachine):
    """Each change is made to two rooms, of which only one is ever saved and loaded."""

    @initialize(rules=TIGHT | rulesets(), count=st.integers(0, 4), seed=st.integers(0, 99))
    def open(self, rules, count, seed):
        self.room = self.reloaded = uno.Room(rules, forget=0.3, history=100)
        self.here, self.held = set(), {}
        for user in "1234"[:count]:
            self.join(user, "Ann")
        self.start(seed)

    def change(self, how, *refusals):
        """Whether the change was made. It may be refused only with one of those codes."""
        try:
            self.room = how(self.room)
        except uno.IllegalAction as error:
            if error.code not in refusals:
                raise
            return False
        self.reloaded = how(self.reloaded)
        return True

    @rule(user=USERS, name=NAMES)
    def join(self, user, name):
        seatless = self.room.seat_of(user) is None
        self.change(lambda room: room.join(user, name))
        self.here.add(user)
        assert self.room.member(user).bot is None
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

    @rule()
    def remove_bot(self):
        self.change(uno.Room.remove_bot)

    @rule(user=USERS, bot=KINDS)
    def hand_to_bot(self, user, bot):
        self.change(lambda room: room.hand_to_bot(user, bot), "not_in_room")

    @precondition(lambda self: not is_live(self))
    @rule(seed=st.integers(0, 99))
    def start(self, seed):
        if self.change(lambda room: room.start(seed=seed), "too_few_players", "wrong_table_size"):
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
                self.nobody_gains_by_leaving()

    @precondition(is_live)
    @rule(age=st.integers(1, 3))
    def late_timer(self, age):
        assert self.room.time_out(self.room.state.decision - age) is self.room

    @rule()
    def reload(self):
        self.reloaded = uno.from_json(uno.to_json(self.reloaded))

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
