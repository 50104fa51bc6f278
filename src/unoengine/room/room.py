"""`Room`: who sits where, the bots' moves, and the next match."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable
from random import Random
from typing import Any

import attrs

import unoengine as uno
from unoengine import Action, Event, Join, Leave, Message, Record, Rejoin, Rename, Ruleset, SetupError, State, View
from unoengine.bots import Bot
from unoengine.language.catalogs import Language
from unoengine.model import arguments
from unoengine.model.actions import HOST_ACTIONS
from unoengine.model.errors import brief
from unoengine.model.names import name_key
from unoengine.room.bot_moves import ask, news_since, seats_to_ask
from unoengine.room.members import Member, check_members, check_user, checked_bot, usable_name
from unoengine.room.seating import UnplayableTable, check_bots, first_state, next_players, people_first, refused

MAX_QUEUE = 100
# Each newcomer gets a new seat number, so without a limit a match that never ends would keep growing.
MAX_SEAT_NUMBERS = 100
_RECENT_STEPS = 64
_SEATING_ACTIONS = (Join, Leave, Rejoin, Rename)


def _as_tuple(members: Iterable[Member]) -> tuple[Member, ...]:
    if not isinstance(members, Iterable):
        raise SetupError(f"A room's members must be a list, not {brief(members)}.")
    return tuple(arguments.at_most("A room's members", members, MAX_QUEUE + MAX_SEAT_NUMBERS))


def _default_rules(room: Room) -> Ruleset:
    return room.record.state.rules if isinstance(room.record, Record) else uno.OFFICIAL


@attrs.frozen(repr=False)
class Room:
    """People and bots round a table, across matches. Each method returns a new room, and `to_json` saves one.

    A *user* is the host's own id, as text. Whatever a user can get wrong raises `IllegalAction` or `NotationError`.

    Attributes:
        rules: The rules of the next match: by default `OFFICIAL`, or those of `record`.
        record: The match under way, or the last one; `None` before the first.
        members: Everyone here, in order of arrival. With a `record`, give one for each seat that hasn't left.
        departed: The users who left this match, each with the seat that is kept for them.
        forget: How often any bot leaves out its UNO call, from 0 to 1.
        history: The most actions that `record` keeps: past that it drops its older half. `None` keeps all.
    """

    record: Record | None = attrs.field(default=None, kw_only=True)
    rules: Ruleset = attrs.field(default=attrs.Factory(_default_rules, takes_self=True))
    members: tuple[Member, ...] = attrs.field(default=(), kw_only=True, converter=_as_tuple)
    departed: tuple[Member, ...] = attrs.field(default=(), kw_only=True, converter=_as_tuple)
    forget: float = attrs.field(default=0.0, kw_only=True)
    history: int | None = attrs.field(default=10_000, kw_only=True)

    # Each seat whose bot has been asked, with the step at which it last was.
    _asked: tuple[tuple[int, int], ...] = attrs.field(default=(), kw_only=True)
    # The events of the latest steps, so that most views need no replay.
    _recent: tuple[tuple[Event, ...], ...] = attrs.field(default=(), init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.rules, Ruleset):
            raise SetupError(f"rules must be a Ruleset, such as PARTY, not {brief(self.rules)}.")
        if not isinstance(self.record, Record | None):
            raise SetupError(f"record must be a Record, not {brief(self.record)}.")
        if isinstance(self.forget, bool) or not isinstance(self.forget, int | float) or not 0 <= self.forget <= 1:
            raise SetupError(f"forget must be a number from 0 to 1, not {brief(self.forget)}.")
        if self.history is not None:
            object.__setattr__(self, "history", arguments.whole_number("history", self.history, 100, 10**9))
        check_members(self.members, self.departed, state := self.state)
        # A host may rebuild the room round a shorter record, whose last step is before a bot was asked.
        object.__setattr__(self, "_asked", tuple((seat, min(at, state.step)) for seat, at in self._asked if state))

    @property
    def state(self) -> State | None:
        """The state of the match, with all its secrets; `None` before the first."""
        return None if self.record is None else self.record.state

    @property
    def queue(self) -> tuple[Member, ...]:
        """Those who won't have a seat even in the next match unless someone leaves, first in line first."""
        return tuple(member for member in people_first(self.members)[self.rules.max_players :] if member.seat is None)

    def member(self, user: str) -> Member | None:
        """The user's name, seat and bot, if the user is here."""
        check_user(user)
        return next((member for member in self.members if member.user == user), None)

    def seat_of(self, user: str) -> int | None:
        """The user's seat; `None` before the first match, or for a user with no seat."""
        return member.seat if (member := self.member(user)) else None

    def view(self, user: str | None, *, since: int | None = None) -> View | None:
        """What the user may know; `None` before the first match. A user with no seat gets a spectator's view.

        Args:
            user: Who is looking; `None` for the room at large.
            since: The `step` of the last view that the user got, even in an earlier match. The view has every
                event of this match after it, so 0 leaves out the first deal. Left out, the view has all that
                `record` holds, which takes a replay.
        """
        user = arguments.none_if_null(user)
        seat = None if user is None else self.seat_of(user)
        return None if self.record is None else self._view(seat, arguments.none_if_null(since))

    def standings(self) -> tuple[tuple[Member, uno.Standing], ...]:
        """Everyone who has had a seat in this match, first to last, each with their line of the leaderboard.

        A removed bot, or a user who left after the match, is a `Member` with only a name and a seat.
        """
        if (state := self.state) is None:
            return ()
        known = {member.seat: member for member in (*self.members, *self.departed)}
        seats = [known.get(seat) or Member(None, name, seat=seat) for seat, name in enumerate(state.players)]
        return tuple((seats[line.seat], line) for line in uno.standings(state))

    def join(self, user: str, name: str, *, replace_bot: bool = False) -> Room:
        """Seat a user as soon as the rules allow; at a full table, in the queue.

        Any name is made usable and unique. Joining again takes a seat back from a bot, and resets `timeouts`.
        One who left this match gets the same seat and score back. With `replace_bot`, a user who has no seat takes
        over the seat, hand and score of the latest bot from `add_bot`, if there is one.
        """
        member = self.member(user)
        if arguments.flag("replace_bot", replace_bot) and (room := self._replacing_bot(user, name)):
            return room
        if member:
            back = attrs.evolve(member, bot=None, timeouts=0)
            return self if back == member else self._swap(member, back)._seat_waiting()
        if len(self.members) >= self.rules.max_players + MAX_QUEUE:
            raise refused("room_full", Message("This room is full."))
        return self._with(members=(*self.members, Member(user, self._free_name(user, name))))._seat_waiting()

    def leave(self, user: str) -> Room:
        """Take a user out of the room and the match. Whoever is next in the queue gets the place."""
        return self._without(member) if (member := self.member(user)) else self

    def rename(self, user: str, name: str) -> Room:
        """Change a user's name, which is made usable and unique. A finished match keeps the old one."""
        member = self._present(user)
        name = self._free_name(user, name)
        room = self._swap(member, attrs.evolve(member, name=name))
        if self._live and member.seat is not None and name != member.name:
            return room._after(Rename(member.seat, name))
        return room

    def add_bot(self, bot: str | Bot = "smart", *, name: str = "Bot") -> Room:
        """Seat a bot as `join` seats a user. When a match starts, people get seats before bots do.

        A bot is a name in `bots.BOTS`, a value such as `Smart(bluff=0.3)`, or a callable of your own.
        """
        member = Member(None, self._free_name(None, name), checked_bot(bot))
        if len(self.members) >= self.rules.max_players:
            raise refused("no_seat_for_bot", Message("The table is full, so there is no seat for a bot."))
        if (state := self._live) and not uno.why_not(state, Join(member.name)):
            check_bots([member], state.rules, len(state.players) + 1)
        return self._with(members=(*self.members, member))._seat_waiting()

    def remove_bot(self, name: str | None = None) -> Room:
        """Take out the bot from `add_bot` that has this name, in any case; or else the latest, if there is one."""
        bots = [member for member in self.members if member.user is None]
        if name is not None:
            bots = [bot for bot in bots if isinstance(name, str) and name_key(bot.name) == name_key(name)]
            if not bots:
                raise refused("no_such_bot", Message("There is no bot named {name} here.", name=brief(name)))
        return self._without(bots[-1]) if bots else self

    def hand_to_bot(self, user: str, bot: str | Bot = "smart") -> Room:
        """Let a bot play for the user, until the user joins again."""
        member = self._present(user)
        away = attrs.evolve(member, bot=checked_bot(bot))
        if (state := self._live) and member.seat is not None:
            check_bots([away], state.rules, len(state.players))
        return self._swap(member, away)

    def with_rules(self, rules: Ruleset) -> Room:
        """Change the rules from the next match on. With two members or more, they must be rules that `start` takes."""
        room = attrs.evolve(self, rules=rules)
        if len(room.members) > 1:
            uno.new_game(len(next_players(room.members, rules)), rules)  # Raises if they can't be dealt.
        return room

    def start(self, *, seed: int | None = None, at: State | None = None, shuffle: bool = False) -> Room:
        """Deal the first match, or the next once one is over, to as many members as the rules can seat.

        `step` and `decision` count on from the last match, so a click or a timer from that one is stale.

        Args:
            seed: Decides every shuffle. Left out, it is a secret one, or that of `at`.
            at: A state to begin from, such as a `position`, under the room's rules. Its seats take the members' names.
            shuffle: Whether to draw for seats, and so for the deal. If not, seats go by order of arrival.
        """
        if self._live:
            raise refused("already_started", Message("The match has already started."))
        names = [member.name for member in next_players(self.members, self.rules)]
        if arguments.flag("shuffle", shuffle):
            Random(f"seats {arguments.checked_seed(seed)}").shuffle(names)
        state = first_state(names, self.rules, seed, at)
        if last := self.state:
            state = _numbered_after(state, last)
        seats = dict(zip(names, state._seated, strict=True))
        members = tuple(attrs.evolve(member, seat=seats.get(member.name)) for member in self.members)
        return self._with(record=Record(state), members=members, departed=(), _asked=(), _recent=(state.events,))

    def undo(self, n: int = 1) -> Room:
        """Take back the last `n` actions of this match, bots' moves included, but never a change of seats or names.

        `step` and `decision` still count forward, so a click or a timer from before is stale.
        """
        record, state = self._match, self._match.state
        if not (count := arguments.whole_number("The number of actions to take back", n, 0, 2**53)):
            return self
        if count > state.step - record.start.step:
            raise refused("nothing_to_undo", Message("There aren't that many moves to take back."))
        # A finished match has no action for a member who leaves or is renamed.
        seated = {(member.seat, member.name) for member in self.members}
        unrecorded = state.is_over and any((seat, state.players[seat]) not in seated for seat in state._seated)
        if unrecorded or any(isinstance(action, _SEATING_ACTIONS) for action in record.actions[-count:]):
            message = Message("That can't be taken back: somebody has joined, left or changed their name since.")
            raise refused("seats_changed", message)
        record = _taken_back(record, count)
        asked = tuple((seat, min(step + count + 1, record.state.step)) for seat, step in self._asked)
        return self._with(record=record, _asked=asked, _recent=(record.state.events,))._seat_waiting()

    def act(self, user: str, move: str | Action, *, decision: int | None = None, language: Language = "en") -> Room:
        """Make a move for the user's own seat.

        Args:
            user: Who moves.
            move: An action, or text as the user typed it.
            decision: The `decision` of the view that the user chose from. If the table has moved on since,
                the move is refused with the code `stale`.
            language: Whose words the text may use, beside the canonical ones.
        """
        member, state = self._present(user), self._match.state
        if member.seat is None:
            raise refused("not_seated", Message("You have no seat in this match."))
        if member.bot is not None:
            raise refused("bot_has_seat", Message("A bot is playing for you: join again to take your seat back."))
        if decision is not None and not self._is_open(decision):
            raise refused("stale", Message("Too late: the table has moved on."))
        if isinstance(move, str):
            # From the view, so that no error or suggestion can depend on a hidden card.
            move = uno.parse_action(uno.view(state, member.seat), move, member.seat, language=language)
        if isinstance(move, HOST_ACTIONS) or (isinstance(move, uno.SeatAction) and move.seat != member.seat):
            raise refused("not_your_move", Message("You can only make your own moves."))
        return self._with_timeouts(member, 0).then(move)

    def move_bot(self) -> Room | None:
        """The room after one bot's action, or `None` if no bot will act now.

        Bots that may act out of turn are asked first. A bot that is the next dealer deals.

        Raises:
            BotError: If a bot of the host's own raises, or returns what its seat may not do.
        """
        if self.record is None:
            return None
        state, asked = self.record.state, dict(self._asked)
        bots = {each.seat: each.bot for each in self.members if each.seat is not None and each.bot is not None}
        for seat in seats_to_ask(state, bots):
            view = self._view(seat, news_since(bots[seat], self.record, asked.get(seat)))
            action = ask(bots[seat], view, seat, self.record, self.forget)
            asked[seat] = state.step
            if action is not None:
                member, room = self._in_seat(seat), self._with(_asked=tuple(sorted(asked.items())))
                return (room._with_timeouts(member, 0) if member.user is None else room).then(action)
        return None

    def time_out(self, decision: int) -> Room:
        """Take `default_action` if that decision is still open; between rounds, that deals. Else the same room."""
        state = self._live
        if state is None or not self._is_open(decision):
            return self
        member = self._in_seat(state.turn)
        return self._with_timeouts(member, member.timeouts + 1).then(uno.default_action(state))

    def then(self, action: Action) -> Room:
        """Take an action on the host's own authority, such as `EndMatch()` or a move for any seat."""
        if isinstance(action, _SEATING_ACTIONS):
            raise uno.UnoError(f"A room seats people itself: use join, leave or rename, not {brief(action)}.")
        before, room = self._match.state, self._after(action)
        after = room._match.state
        seats_may_open = before.status != after.status or not (before.is_round_live and after.is_round_live)
        return room._seat_waiting() if seats_may_open else room

    def __repr__(self) -> str:
        match = self.state._summary() if self.state else "not started"
        return f"<Room of {len(self.members)}, {match}>"

    @property
    def _match(self) -> Record:
        if self.record is None:
            raise refused("not_started", Message("The cards haven't been dealt yet."))
        return self.record

    @property
    def _live(self) -> State | None:
        return state if (state := self.state) and not state.is_over else None

    def _is_open(self, decision: int) -> bool:
        if type(arguments.plain_int(decision)) is not int:
            raise uno.UnoError(f"decision must be the number in a view's or a state's decision, not {brief(decision)}.")
        return bool(decision == self._match.state.decision)

    def _present(self, user: str) -> Member:
        if member := self.member(user):
            return member
        raise refused("not_in_room", Message("You aren't in this room: join first."))

    def _in_seat(self, seat: int) -> Member:
        return next(member for member in self.members if member.seat == seat)

    def _free_name(self, user: str | None, wanted: str) -> str:
        """The nearest name that nobody else has. One who left this match keeps theirs, so that they can come back."""
        known = (*self.members, *self.departed)
        own = [each for each in known if user is not None and each.user == user]
        taken = [each.name for each in known if each not in own]
        if state := self._live:
            taken += [name for seat, name in enumerate(state.players) if all(each.seat != seat for each in own)]
        return usable_name(wanted, taken)

    def _view(self, seat: int | None, since: int | None) -> View:
        record, since = self._match, arguments.plain_int(since)
        if type(since) is int:
            since = max(since, record.start.step - 1)
            if 0 <= (kept := len(self._recent) - (record.state.step - since)) <= len(self._recent):
                return uno.view(record.state, seat, events=itertools.chain(*self._recent[kept:]))
        return record.view(seat, since=since)

    def _with(self, **changes: Any) -> Room:
        """A copy that skips the constructor's checks."""
        room = object.__new__(type(self))
        for field in attrs.fields(Room):
            object.__setattr__(room, field.name, changes.get(field.name, getattr(self, field.name)))
        return room

    def _swap(self, old: Member, *new: Member) -> Room:
        place = self.members.index(old)
        return self._with(members=(*self.members[:place], *new, *self.members[place + 1 :]))

    def _with_timeouts(self, member: Member, count: int) -> Room:
        return self if member.timeouts == count else self._swap(member, attrs.evolve(member, timeouts=count))

    def _after(self, action: Action) -> Room:
        record = self._match.then(action)
        if self.history is not None and record.state.step - record.start.step > self.history:
            kept = self.history // 2
            record = Record(record.undo(kept).state, record.actions[-kept:])
        return self._with(record=record, _recent=(*self._recent[-_RECENT_STEPS:], record.state.events))

    def _without(self, member: Member) -> Room:
        room, state = self._swap(member), self._live
        if state is None or member.seat is None:
            return room
        if member.user is not None:
            room = room._with(departed=(*room.departed, Member(member.user, member.name, seat=member.seat)))
        return room._after(Leave(member.seat))._seat_waiting()

    def _replacing_bot(self, user: str, name: str) -> Room | None:
        """The room with the user in the place of the latest bot; `None` if the user can't or needn't take one."""
        state, member = self._live, self.member(user)
        bots = [each for each in self.members if each.user is None and (not state or each.seat in state.in_match)]
        if not bots or (member and (not state or member.seat is not None)):
            return None
        bot = bots[-1]
        if state and any(each.user == user for each in self.departed):
            # Leaving mustn't shed a bad score, so the user's own seat is the only one. The bot makes way if that helps.
            tries = (room.join(user, name) for room in (self, self._without(bot)))
            return next((room for room in tries if room.seat_of(user) is not None), None)
        if state is None or bot.seat is None:
            return self._swap(bot).join(user, name)
        seated = Member(user, bot.name, seat=bot.seat)
        room = self.leave(user)._swap(bot, seated)
        name = room._free_name(user, name)
        # Even the same name is recorded, so that `undo` stops here.
        return room._swap(seated, attrs.evolve(seated, name=name))._after(Rename(bot.seat, name))

    def _seat_waiting(self) -> Room:
        """The room with a seat for each waiting member that the match has one for."""
        room = self
        for member in people_first(member for member in self.members if member.seat is None):
            room = room._try_to_seat(member)
        return room

    def _try_to_seat(self, member: Member) -> Room:
        if (state := self._live) is None:
            return self
        seat = next((each.seat for each in self.departed if each.user == member.user), None)
        action = Join(member.name) if seat is None else Rejoin(seat)
        if uno.why_not(state, action):
            return self
        if seat is None and len(state.players) >= MAX_SEAT_NUMBERS:
            # No seat number is left, and the match might never end by itself: end it with the round.
            return self if state.is_round_live else self._after(uno.EndMatch())
        seat = len(state.players) if seat is None else seat
        try:
            playing = [each for each in self.members if each.seat is not None]
            check_bots([*playing, member], state.rules, max(len(state.players), seat + 1))
        except UnplayableTable:
            return self
        room = self._after(action)._swap(member, attrs.evolve(member, seat=seat))
        room = room._with(departed=tuple(each for each in self.departed if each.seat != seat))
        renaming, state = Rename(seat, member.name), room._match.state
        return room if state.players[seat] == member.name or uno.why_not(state, renaming) else room._after(renaming)


def _numbered_after(state: State, last: State) -> State:
    """The state with the `step` and `decision` that follow those of `last`: in a room they only count forward."""
    return attrs.evolve(state, step=last.step + 1, decision=last.decision + 1)


def _taken_back(record: Record, count: int) -> Record:
    """The record without its last actions, renumbered so that it ends a step after this one."""
    kept = record.undo(count)
    end = _numbered_after(kept.state, record.state)
    steps, decisions = end.step - kept.state.step, end.decision - kept.state.decision
    start = attrs.evolve(kept.start, step=kept.start.step + steps, decision=kept.start.decision + decisions)
    # A house rule that reads those numbers may replay differently. Then the earlier actions can't be kept.
    with contextlib.suppress(uno.UnoError):
        if (renumbered := Record(start, kept.actions)).state == end:
            return renumbered
    return Record(end)
