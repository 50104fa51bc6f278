"""A `Room`, with what this server adds to it: a mode, the tokens that own its seats, and its limit of six."""

import contextlib
import functools
import hashlib
from collections.abc import Collection, Mapping

import attrs

import unoengine as uno

from .messages import Choice, Mode, Problem
from .settings import BOT_NAMES, MAX_NAME_LENGTH, MAX_SEATS, MAX_TIMEOUTS, QUICK_PLAY_SEATS

_MAX_LOST = 24


def key_of(token: str) -> str:
    """What the server keeps of a token, so that a copy of the database gives nobody a seat."""
    return hashlib.sha256(token.encode()).hexdigest()


def owner(member: uno.Member) -> str:
    """A user is a key and a number, since on a shared device one token owns several seats. A bot has no key."""
    return (member.user or "").partition(".")[0]


def narrowed(rules: uno.Ruleset) -> uno.Ruleset:
    return rules if rules.max_players <= MAX_SEATS else rules.replace(max_players=MAX_SEATS)


@attrs.frozen
class Game:
    """All of a room that outlives the server. `bots` of that `level` sit down at each deal."""

    id: str
    mode: Mode
    room: uno.Room
    bots: int = 0
    level: str = "smart"
    choice: Choice = attrs.Factory(Choice)
    seconds_left: float | None = None
    """Of the match's time cap, as of the last change."""
    lost: Mapping[str, str] = attrs.Factory(dict)
    """The latest keys whose seats were taken away, each with the code that says why."""

    @functools.cached_property
    def people(self) -> list[uno.Member]:
        """Whoever has been here longest is first."""
        return [member for member in self.room.members if member.user]

    @functools.cached_property
    def chairs(self) -> list[uno.Member]:
        """Who has each seat of the match, and after them, who waits for the next match."""
        state, seated = self.room.state, {member.seat: member for member in self.room.members}
        seats = [seated.get(seat, uno.Member("", name)) for seat, name in enumerate(state.players if state else ())]
        return seats + [member for member in self.people if member.seat is None]

    @functools.cached_property
    def keys(self) -> set[str]:
        return set(map(owner, self.people))

    @functools.cached_property
    def idle(self) -> set[str]:
        """The keys of those who let their last turn run out."""
        return {owner(member) for member in self.people if member.timeouts or member.bot}

    @property
    def played_by_bots(self) -> set[str]:
        return {owner(member) for member in self.people if member.bot}

    @property
    def is_under_way(self) -> bool:
        return self.room.state is not None and not self.room.state.is_over

    @property
    def is_rematch(self) -> bool:
        """A room's steps count on from one match to the next."""
        return self.room.record is not None and self.room.record.start.step > 0

    @property
    def max_seats(self) -> int:
        return min(self.room.rules.max_players, MAX_SEATS)

    def chairs_of(self, key: str) -> list[int]:
        return [number for number, member in enumerate(self.chairs) if owner(member) == key]

    def check_space(self) -> None:
        if len(self.people) >= self.max_seats:
            raise Problem("table_full", "This table is full.")

    def sit(self, name: str, key: str) -> "Game":
        """One more person, who takes a bot's place if there is no other."""
        if len(name.strip()) > MAX_NAME_LENGTH:
            raise Problem("bad_name", "A name can have {most} characters at most: shorten it.", most=MAX_NAME_LENGTH)
        try:
            uno.check_names([name])
        except uno.SetupError:
            raise Problem("bad_name", "That name can't be used: try one with letters in it.") from None
        self.check_space()
        user = f"{key}.{len(self.people)}"
        return self._with_room(_ready_for(self.room, user, name).join(user, name))

    def without(self, keys: Collection[str], why: str) -> "Game":
        room = self.room
        for member in self.people:
            if member.user and owner(member) in keys:
                room = room.leave(member.user)
        lost = [*self.lost.items(), *((key, why) for key in keys)]
        return attrs.evolve(self, room=room, lost=dict(lost[-_MAX_LOST:]))

    def with_bots(self, count: int) -> "Game":
        free = self.max_seats - len(self.people)
        if not 0 <= count <= free:
            raise Problem("table_full", "This table has space for 0 to {most} bots.", most=free)
        return attrs.evolve(self, bots=count)

    def with_rules(self, rules: uno.Ruleset, choice: Choice, level: str) -> "Game":
        if (people := len(self.people)) > rules.max_players:
            raise Problem("table_full", "These rules are for {most} players at most.", most=rules.max_players)
        rules.cards(_nearest_size(rules, people, people))  # Raises if no number of bots would make up a table.
        # `Room.with_rules` would refuse a table that is still short of its bots.
        return attrs.evolve(self._with_room(attrs.evolve(self.room, rules=rules)), choice=choice, level=level)

    def time_out(self) -> "Game":
        """The clock makes the move or deals the round. Whoever has let that happen too often gets a bot."""
        state = self.room.state
        assert state is not None
        room = self.room.time_out(state.decision) if state.is_round_live else self.room.then(uno.default_action(state))
        for member in room.members:
            if member.user and not member.bot and member.timeouts >= MAX_TIMEOUTS:
                room = room.hand_to_bot(member.user, self.level)
        return attrs.evolve(self, room=room)

    def with_back(self, key: str) -> "Game":
        member = self.chairs[self.chairs_of(key)[0]]
        return attrs.evolve(self, room=self.room.join(member.user or "", member.name))

    def deal(self) -> "Game":
        """Start a match. Where nobody chose the number of seats, bots make up the nearest that the rules accept."""
        room, rules, people = self.room, narrowed(self.room.rules), len(self.people)
        for _ in range(len(room.members) - people):
            room = room.remove_bot()
        size = QUICK_PLAY_SEATS if self.mode == "quick" else people + self.bots
        if self.mode == "quick" or room.state:
            size = _nearest_size(rules, people, size)
        elif size < 2:
            raise Problem("too_few", "It takes two to play: add a bot or another player.")
        else:
            rules.cards(size)  # Raises, with the reason, if so many can't play.
        for name in BOT_NAMES[: size - people]:
            room = room.add_bot(self.level, name=name)
        seconds = self.choice.minutes and 60 * self.choice.minutes
        return attrs.evolve(self, room=room.with_rules(rules).start(), seconds_left=seconds)

    def _with_room(self, room: uno.Room) -> "Game":
        """With no more bots than there are seats for."""
        game = attrs.evolve(self, room=room)
        return attrs.evolve(game, bots=min(game.bots, game.max_seats - len(game.people)))


def _ready_for(room: uno.Room, user: str, name: str) -> uno.Room:
    """The room, with a seat that was left under the newcomer's name kept for the newcomer.

    Whoever comes back has a new token, so the library would take them for a stranger and give their name a number.
    """
    present = uno.Room(members=[attrs.evolve(member, seat=None) for member in room.members])
    name = present.join(user, name).members[-1].name
    departed = [member for member in room.departed if room.member(member.user or "")]
    if state := room.state:
        left = {state.players[seat].casefold(): seat for seat, status in enumerate(state.status) if status == "left"}
        departed += [uno.Member(user, name, seat=left[name.casefold()])] if name.casefold() in left else []
    return attrs.evolve(room, departed=departed)


def _nearest_size(rules: uno.Ruleset, least: int, wanted: int) -> int:
    for size in sorted(range(least, rules.max_players + 1), key=lambda size: abs(size - wanted)):
        with contextlib.suppress(uno.SetupError):
            rules.cards(size)
            return size
    return least
