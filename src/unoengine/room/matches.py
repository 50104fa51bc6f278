"""Beginning a room's match, and taking its actions back. `step` and `decision` only ever count forward in a room."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

import attrs

from unoengine import Join, Leave, Record, Rejoin, Rename, Ruleset, SetupError, State, Status, UnoError, new_game
from unoengine.model import arguments
from unoengine.room.members import Member, check_bots, people_first
from unoengine.room.refusals import UnplayableTable, refused

SEATING_ACTIONS = (Join, Leave, Rejoin, Rename)


def next_players(members: Sequence[Member], rules: Ruleset) -> list[Member]:
    """As many of the members as the rules can seat, chosen people first and listed in order of arrival."""
    playing = people_first(members)[: _table_size(rules, min(len(members), rules.max_players))]
    check_bots(playing, rules, len(playing))
    return [member for member in members if member in playing]


def _table_size(rules: Ruleset, count: int) -> int:
    if count < 2:
        raise refused("too_few_players", UnplayableTable)
    for size in range(count, 1, -1):
        with contextlib.suppress(SetupError):
            rules.cards(size)
            return size
    raise refused("wrong_table_size", UnplayableTable, count=count)


def first_state(names: Sequence[str], rules: Ruleset, seed: int | None, at: State | None) -> State:
    """A new deal, or the state `at` with these names in the seats that haven't left."""
    if at is None:
        return new_game(names, rules, seed=seed)
    if not isinstance(at, State) or at.is_over:
        raise SetupError("at must be the State of a match that isn't over, such as a position or a record's state.")
    if at.rules != rules:
        raise SetupError("The state to start at has other rules than the room: first call with_rules(state.rules).")
    seats = [seat for seat, status in enumerate(at.status) if status is not Status.LEFT]
    if len(seats) != len(names):
        raise refused("position_size", UnplayableTable, seats=len(seats), count=len(names))
    players = dict(enumerate(at.players)) | dict(zip(seats, names, strict=True))
    seed = at.seed if seed is None else arguments.checked_seed(seed)
    return attrs.evolve(at, players=tuple(players.values()), seed=seed)


def numbered_after(state: State, last: State) -> State:
    """The state with the `step` and `decision` that follow those of `last`."""
    return attrs.evolve(state, step=last.step + 1, decision=last.decision + 1)


def taken_back(record: Record, count: int) -> Record:
    """The record without its last actions, renumbered so that it ends a step after this one."""
    if count > record.state.step - record.start.step:
        raise refused("nothing_to_undo")
    if any(isinstance(action, SEATING_ACTIONS) for action in record.actions[-count:]):
        raise refused("seats_changed")
    kept = record.undo(count)
    end = numbered_after(kept.state, record.state)
    steps, decisions = end.step - kept.state.step, end.decision - kept.state.decision
    start = attrs.evolve(kept.start, step=kept.start.step + steps, decision=kept.start.decision + decisions)
    # A house rule that reads those numbers may replay differently. Then the earlier actions can't be kept.
    with contextlib.suppress(UnoError):
        if (renumbered := Record(start, kept.actions)).state == end:
            return renumbered
    return Record(end)
