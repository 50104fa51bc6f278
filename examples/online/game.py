"""A `Room`, with what this server adds to it: a mode, the tokens that own its seats, and its limit of six."""

import contextlib
import functools
import hashlib
from collections.abc import Container

import attrs

import unoengine as uno

from .messages import Mode, Problem
from .settings import BOT_NAMES, MAX_NAME_LENGTH, MAX_SEATS, QUICK_PLAY_SEATS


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

    @property
    def max_seats(self) -> int:
        return min(self.room.rules.max_players, MAX_SEATS)

    def chairs_of(self, key: str) -> list[int]:
        return [number for number, member in enumerate(self.chairs) if owner(member) == key]

    def sit(self, name: str, key: str) -> "Game":
        """One more person, who takes a bot's place if there is no other."""
        if len(name.strip()) > MAX_NAME_LENGTH:
            raise Problem("bad_name", f"A name can have {MAX_NAME_LENGTH} characters at most: shorten it.")
        try:
            uno.check_names([name])
        except uno.SetupError as error:
            raise Problem("bad_name", str(error)) from None
        if (free := self.max_seats - len(self.people)) < 1:
            raise Problem("table_full", "This table is full.")
        room = self.room.join(f"{key}.{len(self.people)}", name)
        return attrs.evolve(self, room=room, bots=min(self.bots, free - 1))

    def without(self, keys: Container[str]) -> "Game":
        room = self.room
        for member in self.people:
            if member.user and owner(member) in keys:
                room = room.leave(member.user)
        return attrs.evolve(self, room=room)

    def with_bots(self, count: int) -> "Game":
        free = self.max_seats - len(self.people)
        if not 0 <= count <= free:
            raise Problem("table_full", f"This table has {self.max_seats} seats, so there can be 0 to {free} bots.")
        return attrs.evolve(self, bots=count)

    def deal(self) -> "Game":
        """Start a match. Where nobody chose the number of seats, bots make up the nearest that the rules accept."""
        people = [attrs.evolve(member, seat=None) for member in self.people]
        room = uno.Room(narrowed(self.room.rules), members=people, forget=self.room.forget, history=None)
        size = QUICK_PLAY_SEATS if self.mode == "quick" else len(people) + self.bots
        if self.mode == "quick" or self.room.state:
            size = _nearest_size(room.rules, len(people), size)
        elif size < 2:
            raise Problem("too_few", "It takes two to play: add a bot or another player.")
        else:
            room.rules.cards(size)  # Raises, with the reason, if so many can't play.
        for name in BOT_NAMES[: size - len(people)]:
            room = room.add_bot(self.level, name=name)
        return attrs.evolve(self, room=room.start())


def _nearest_size(rules: uno.Ruleset, least: int, wanted: int) -> int:
    for size in sorted(range(least, rules.max_players + 1), key=lambda size: abs(size - wanted)):
        with contextlib.suppress(uno.SetupError):
            rules.cards(size)
            return size
    return least
