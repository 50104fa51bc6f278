"""Who gets a seat in a room's match."""

import contextlib
import functools
from collections.abc import Iterable, Sequence

import attrs

from unoengine import IllegalAction, Message, Refusal, Ruleset, SetupError, State, new_game
from unoengine.bots.lineup import check_table
from unoengine.model import arguments
from unoengine.room.members import Member


class UnplayableTable(IllegalAction, SetupError):
    """A match can't start with those who are here."""


def refused(code: str, message: Message, kind: type[IllegalAction] = IllegalAction) -> IllegalAction:
    return kind(Refusal(code, message, dict(message.details)))


_unplayable = functools.partial(refused, kind=UnplayableTable)


def people_first(members: Iterable[Member]) -> list[Member]:
    """The order in which seats are given out."""
    return sorted(members, key=lambda member: member.bot is not None)


def check_bots(members: Iterable[Member], rules: Ruleset, players: int) -> None:
    """Raise if one of these members' bots refuses such a table."""
    for member in members:
        try:
            if member.bot is not None:
                check_table(member.bot, rules, players)
        except SetupError as error:
            message = Message("{name} can't play at this table. {reason}", name=member.name, reason=str(error))
            raise _unplayable("bot_refuses", message) from error


def next_players(members: Sequence[Member], rules: Ruleset) -> list[Member]:
    """As many of the members as the rules can seat, chosen people first and listed in order of arrival."""
    playing = people_first(members)[: _table_size(rules, min(len(members), rules.max_players))]
    check_bots(playing, rules, len(playing))
    return [member for member in members if member in playing]


def _table_size(rules: Ruleset, count: int) -> int:
    if count < 2:
        raise _unplayable("too_few_players", Message("It takes two to play: add a bot or another player."))
    for size in range(count, 1, -1):
        with contextlib.suppress(SetupError):
            rules.cards(size)
            return size
    message = Message("These rules can't be played by {count} players: add a bot or another player.", count=count)
    raise _unplayable("wrong_table_size", message)


def first_state(names: Sequence[str], rules: Ruleset, seed: int | None, at: State | None) -> State:
    """A new deal, or the state `at` with these names in the seats that haven't left."""
    if at is None:
        return new_game(names, rules, seed=seed)
    if not isinstance(at, State) or at.is_over:
        raise SetupError("at must be the State of a match that isn't over, such as a position or a record's state.")
    if at.rules != rules:
        raise SetupError("The state to start at has other rules than the room: first call with_rules(state.rules).")
    seats = at._seated
    if len(seats) != len(names):
        key = Message("This position has {seats} seats, but {count} would play.")
        raise _unplayable("position_size", Message(key, seats=len(seats), count=len(names)))
    players = dict(enumerate(at.players)) | dict(zip(seats, names, strict=True))
    seed = at.seed if seed is None else arguments.checked_seed(seed)
    return attrs.evolve(at, players=tuple(players.values()), seed=seed)
