"""Who is in a room: their ids, their names and their bots."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from unoengine import SetupError, State, Status, check_names
from unoengine.bots.lineup import BOTS, Bot, find_bot
from unoengine.model.arguments import whole_number
from unoengine.model.errors import brief
from unoengine.model.names import MAX_NAME_LENGTH, name_key, name_problem

MAX_USER_LENGTH = 256


def check_user(user: object) -> None:
    if not isinstance(user, str) or len(user) > MAX_USER_LENGTH:
        raise SetupError(f"A user is the host's id, as text of up to {MAX_USER_LENGTH} characters, not {brief(user)}.")


def checked_bot(bot: str | Bot) -> str | Bot:
    """The name of a bot that is in `BOTS`, or else the bot itself."""
    found = find_bot(bot)
    return next((name for name, built_in in BOTS.items() if built_in is found), found)


@attrs.frozen
class Member:
    """A user or a bot in a `Room`.

    Attributes:
        user: The host's id for the user; `None` for a bot from `add_bot`, or in `standings` for one who is gone.
        name: The name at the table.
        bot: The bot that plays the seat, if one does.
        seat: The seat in the room's match; `None` while waiting for one.
        timeouts: How many of the member's decisions in a row `time_out` has made. Their own move or `join` resets it.
    """

    user: str | None
    name: str
    bot: str | Bot | None = None
    seat: int | None = None
    timeouts: int = 0

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "timeouts", whole_number("timeouts", self.timeouts, 0, 2**53 - 1))
        if self.user is not None:
            check_user(self.user)
        if self.bot is not None:
            object.__setattr__(self, "bot", checked_bot(self.bot))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), attrs.astuple(self, recurse=False)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        Member.__init__(self, **fields)  # A pickle from version 0.1 has no `timeouts`.


def usable_name(wanted: str, taken: Iterable[str]) -> str:
    """The nearest thing to `wanted` that a table with those names accepts."""
    if not isinstance(wanted, str):
        raise SetupError(name_problem(wanted))
    printable = (" " if name_problem(f"x{char}") else char for char in wanted.strip()[: 4 * MAX_NAME_LENGTH])
    stem = " ".join("".join(printable).split())[:MAX_NAME_LENGTH]
    if name_problem(stem):
        stem = "Player"
    keys = set(map(name_key, taken))
    endings = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
    names = (stem[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending for ending in endings)
    return next(name for name in names if name_key(name) not in keys and not name_problem(name))


def check_members(members: Sequence[Member], departed: Sequence[Member], state: State | None) -> None:
    """Raise unless these can be the people and bots of that match."""
    for member in (*members, *departed):
        if not isinstance(member, Member):
            raise SetupError(f"A room's members must each be a Member, not {brief(member)}.")
        if member.bot is None:
            check_user(member.user)
    check_names([member.name for member in members])
    for group in (members, departed):
        users = [member.user for member in group if member.user is not None]
        if len(set(users)) < len(users):
            raise SetupError(f"The user {brief(max(users, key=users.count))} is in the room twice.")

    free = dict(enumerate(state.status if state else ()))
    seated = [member for member in members if member.seat is not None]
    for member, has_left in (*((each, False) for each in seated), *((each, True) for each in departed)):
        status = free.pop(member.seat, None) if type(member.seat) is int else None
        if status is None or (status is Status.LEFT) != has_left:
            wanted = f"a seat of the match that nobody else has, and that has{'' if has_left else ' not'} left"
            raise SetupError(f"{brief(member.name)} can't have seat {brief(member.seat)}: it must be {wanted}.")
    if both := {member.user for member in seated} & {member.user for member in departed} - {None}:
        raise SetupError(f"The user {brief(both.pop())} has two seats.")
    if state and not state.is_over and (empty := [seat for seat in free if free[seat] is not Status.LEFT]):
        raise SetupError(f"Nobody has seat {empty[0]}: give a member for each seat that hasn't left.")
