"""What every host writes round a match: who is who, the bots, and the next match."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable
from typing import Any

import attrs

import unoengine as uno
from unoengine import Action, Event, Join, Leave, Record, Rejoin, Rename, Ruleset, SeatAction, SetupError, State, View
from unoengine.bots import Bot
from unoengine.language.catalogs import Language
from unoengine.model import arguments
from unoengine.model.actions import HOST_ACTIONS
from unoengine.model.errors import brief
from unoengine.room.bot_moves import ask, news_since, seats_to_ask
from unoengine.room.members import Member, check_members, checked_bot, checked_user, people_first, usable_name
from unoengine.room.refusals import UnplayableTable, refused

MAX_QUEUE = 100
# A seat's number is never given to another, so coming and going would widen an endless match without end.
MAX_SEAT_NUMBERS = 100
_RECENT_STEPS = 64


def _as_tuple(members: Iterable[Member]) -> tuple[Member, ...]:
    if not isinstance(members, Iterable):
        raise SetupError(f"A room's members must be a list, not {brief(members)}.")
    return tuple(arguments.at_most("A room's members", members, MAX_QUEUE + MAX_SEAT_NUMBERS))


def _usual_rules(room: Room) -> Ruleset:
    return room.record.state.rules if isinstance(room.record, Record) else uno.OFFICIAL


@attrs.frozen(repr=False)
class Room:
    """People and bots round a table, across matches. Each method returns a new room, and `to_json` saves one.

    A *user* is the host's own id, as text. Whatever a user can get wrong raises `IllegalAction` or `NotationError`.

    Attributes:
        rules: The rules of every match: by default `OFFICIAL`, or those of `record`.
        record: The match under way, or the last one; `None` before the first.
        members: Everyone here, in order of arrival. With a `record`, give one for each seat that hasn't left.
        departed: The users who left this match, each with the seat that is kept for them.
        forget: How often any bot leaves out its UNO call, from 0 to 1.
        history: The most actions that `record` keeps: past that it drops its older half. `None` keeps all.
    """

    record: Record | None = attrs.field(default=None, kw_only=True)
    rules: Ruleset = attrs.field(default=attrs.Factory(_usual_rules, takes_self=True))
    members: tuple[Member, ...] = attrs.field(default=(), kw_only=True, converter=_as_tuple)
    departed: tuple[Member, ...] = attrs.field(default=(), kw_only=True, converter=_as_tuple)
    forget: float = attrs.field(default=0.0, kw_only=True)
    history: int | None = attrs.field(default=10_000, kw_only=True)

    # Each seat whose bot has been asked, with the step at which it last was.
    _asked: tuple[tuple[int, int], ...] = attrs.field(default=(), kw_only=True)
    # The events of the latest steps, which spare most views a replay.
    _recent: tuple[tuple[Event, ...], ...] = attrs.field(default=(), init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.rules, Ruleset):
            raise SetupError(f"rules must be a Ruleset, such as PARTY, not {brief(self.rules)}.")
        if self.record is not None and not (isinstance(self.record, Record) and self.record.state.rules == self.rules):
            raise SetupError(f"record must be a Record under the room's rules, not {brief(self.record)}.")
        if isinstance(self.forget, bool) or not isinstance(self.forget, int | float) or not 0 <= self.forget <= 1:
            raise SetupError(f"forget must be a number from 0 to 1, not {brief(self.forget)}.")
        if self.history is not None:
            object.__setattr__(self, "history", arguments.whole_number("history", self.history, 100, 10**9))
        check_members(self.members, self.departed, state := self.state)
        # The record may have been taken back since.
        object.__setattr__(
            self, "_asked", tuple((seat, min(at, state.step)) for seat, at in self._asked) if state else ()
        )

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
        checked_user(user)
        return next((member for member in self.members if member.user == user), None)

    def seat_of(self, user: str) -> int | None:
        """The user's seat; `None` before the first match, or for a user with no seat."""
        member = self.member(user)
        return None if member is None else member.seat

    def view(self, user: str | None, *, since: int | None = None) -> View | None:
        """What the user may know; `None` before the first match. A user with no seat gets a spectator's view.

        Args:
            user: Who is looking; `None` for the room at large.
            since: The `step` of the last view that the user got, even in an earlier match. The view has every
                event of this match after it. Left out, it has all that `record` holds, which takes a replay.
        """
        seat = None if user is None else self.seat_of(user)
        return None if self.record is None else self._view(seat, since)

    def join(self, user: str, name: str) -> Room:
        """Seat a user as soon as the rules allow; at a full table, in the queue.

        Any name is made usable and unique. Joining twice changes nothing, but takes a seat back from a bot.
        One who left this match gets the same seat and score back.
        """
        if member := self.member(user):
            return self._swap(member, attrs.evolve(member, bot=None))._settled() if member.bot is not None else self
        if len(self.members) >= self.rules.max_players + MAX_QUEUE:
            raise refused("room_full")
        return self._with(members=(*self.members, Member(user, self._free_name(user, name))))._settled()

    def leave(self, user: str) -> Room:
        """Take a user out of the room and the match. Whoever is next in the queue gets the place."""
        member = self.member(user)
        return self if member is None else self._without(member)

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

        A bot is a name in `bots.BOTS`, or a callable; a room with a callable can't be saved by `to_json`.
        """
        member = Member(None, self._free_name(None, name), checked_bot(bot))
        if len(self.members) >= self.rules.max_players:
            raise refused("no_seat_for_bot")
        return self._with(members=(*self.members, member))._settled()

    def remove_bot(self) -> Room:
        """Take out the latest bot from `add_bot`, if there is one."""
        bots = [member for member in self.members if member.user is None]
        return self._without(bots[-1]) if bots else self

    def hand_to_bot(self, user: str, bot: str | Bot = "smart") -> Room:
        """Let a bot play for the user, until the user joins again."""
        member = self._present(user)
        return self._swap(member, attrs.evolve(member, bot=checked_bot(bot)))

    def start(self, *, seed: int | None = None) -> Room:
        """Deal the first match, or the next once one is over, to as many members as the rules can seat.

        `step` and `decision` count on from the last match, so nothing left over from it passes for current.
        """
        if self._live:
            raise refused("already_started")
        playing = people_first(self.members)[: self._table_size()]
        names = [member.name for member in self.members if member in playing]
        state = uno.new_game(names, self.rules, seed=seed)
        if last := self.state:
            state = attrs.evolve(state, step=last.step + 1, decision=last.decision + 1)
        seats = {name: seat for seat, name in enumerate(names)}
        members = tuple(attrs.evolve(member, seat=seats.get(member.name)) for member in self.members)
        return self._with(record=Record(state), members=members, departed=(), _asked=(), _recent=(state.events,))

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
            raise refused("not_seated")
        if member.bot is not None:
            raise refused("bot_has_seat")
        if decision is not None and not self._is_open(decision):
            raise refused("stale")
        if isinstance(move, str):
            # From the view, so that no error or suggestion can depend on a hidden card.
            move = uno.parse_action(uno.view(state, member.seat), move, member.seat, language=language)
        if isinstance(move, HOST_ACTIONS) or (isinstance(move, SeatAction) and move.seat != member.seat):
            raise refused("not_your_move")
        return self.then(move)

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
                return self._with(_asked=tuple(sorted(asked.items()))).then(action)
        return None

    def time_out(self, decision: int) -> Room:
        """Take `default_action` if that decision is still open; between rounds, that deals. Else the same room."""
        state = self._live
        return self.then(uno.default_action(state)) if state and self._is_open(decision) else self

    def then(self, action: Action) -> Room:
        """Take an action on the host's own authority, such as `EndMatch()` or a move for any seat."""
        if isinstance(action, Join | Leave | Rejoin | Rename):
            raise uno.UnoError(f"A room seats people itself: use join, leave or rename, not {brief(action)}.")
        before, room = self._match.state, self._after(action)
        after = room._match.state
        seats_may_open = before.status != after.status or not (before.is_round_live and after.is_round_live)
        return room._settled() if seats_may_open else room

    def __repr__(self) -> str:
        match = self.state._summary() if self.state else "not started"
        return f"<Room of {len(self.members)}, {match}>"

    @property
    def _match(self) -> Record:
        if self.record is None:
            raise refused("not_started")
        return self.record

    @property
    def _live(self) -> State | None:
        state = self.state
        return None if state is None or state.is_over else state

    def _is_open(self, decision: int) -> bool:
        if type(arguments.plain_int(decision)) is not int:
            raise uno.UnoError(f"decision must be the number in a view's or a state's decision, not {brief(decision)}.")
        return bool(decision == self._match.state.decision)

    def _present(self, user: str) -> Member:
        if member := self.member(user):
            return member
        raise refused("not_in_room")

    def _free_name(self, user: str | None, wanted: str) -> str:
        """The names of seats that left stay theirs, so that nothing stands in the way of their return."""
        known = (*self.members, *self.departed)
        own = [each for each in known if user is not None and each.user == user]
        taken = [each.name for each in known if each not in own]
        if state := self._live:
            taken += [name for seat, name in enumerate(state.players) if all(each.seat != seat for each in own)]
        return usable_name(wanted, taken)

    def _table_size(self) -> int:
        count = min(len(self.members), self.rules.max_players)
        if count < 2:
            raise refused("too_few_players", UnplayableTable)
        for size in range(count, 1, -1):
            with contextlib.suppress(SetupError):
                self.rules.cards(size)
                return size
        raise refused("wrong_table_size", UnplayableTable, count=count)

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
        return room._after(Leave(member.seat))._settled()

    def _settled(self) -> Room:
        """The room with a seat for each waiting member that the match has one for."""
        room = self
        for member in people_first(member for member in self.members if member.seat is None):
            room = room._seating(member)
        return room

    def _seating(self, member: Member) -> Room:
        state = self._live
        if state is None:
            return self
        seat = next((each.seat for each in self.departed if each.user == member.user), None)
        action = Join(member.name) if seat is None else Rejoin(seat)
        if uno.why_not(state, action):
            return self
        if seat is None and len(state.players) >= MAX_SEAT_NUMBERS:
            # Only a new match has seats to give, and this one might never end by itself.
            return self if state.is_round_live else self._after(uno.EndMatch())
        seat = len(state.players) if seat is None else seat
        room = self._after(action)._swap(member, attrs.evolve(member, seat=seat))
        room = room._with(departed=tuple(each for each in self.departed if each.seat != seat))
        renaming, state = Rename(seat, member.name), room._match.state
        return room if state.players[seat] == member.name or uno.why_not(state, renaming) else room._after(renaming)
