"""Loading any position, and making any legal move from it. The kernel runs here as plain Python, uncompiled."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unoengine as uno

from helpers.kernel_tables import tables

np = pytest.importorskip("numpy")
pytest.importorskip("numba")

from unoengine.fast import legality, moves, playout, record  # noqa: E402
from unoengine.fast.tables import kernel_seats, tables_of  # noqa: E402

# These hold leftovers, except where a test of another field shows that they count.
_LEFTOVERS = {"bluffed", "asked", "asked_by", "mover", "counts", "counted"}


def loaded(state):
    g = tables_of(state).new(record.QuickGame)
    tables_of(state).load(g, state)
    return g


def position(g, *, shuffled):
    fields = {name: np.asarray(g[name]).tolist() for name in {*record.dtype_of(record.Position).names} - _LEFTOVERS}
    if shuffled:
        return g.discard_pile[: g.discard_size][-1:].tolist(), g.turn_count
    hands = [g.hands[seat, : g.hand_sizes[seat]].tolist() for seat in range(g.seats)]
    return fields, hands, g.draw_pile[: g.draw_size].tolist(), g.discard_pile[: g.discard_size].tolist()


def listed(g, state):
    """Each legal action of any seat, with the kernel's seat and move for it."""
    found = {}
    for at, seat in enumerate(seats := kernel_seats(state)):
        options = g.moves[: legality.list_moves(g, at)].tolist()
        actions = [tables_of(state).action(g, at, move, seats) for move in options]
        assert tuple(actions) == uno.legal_actions(state, seat)
        found |= {action: (at, move) for action, move in zip(actions, options, strict=True)}
    return found


def play_alongside(state, rng, steps):
    g = tables_of(state).new(record.QuickGame)
    for _ in range(steps if state.is_round_live else 0):
        playout.copy_position(g, loaded(state))
        choices = listed(g, state)
        plays = [action for action in choices if isinstance(action, uno.Play)]
        action = rng.choice(plays if plays and rng.random() < 0.7 else list(choices))
        before, state = state, uno.apply(state, action)
        with np.errstate(over="ignore"):
            moves.apply(g, *choices[action])
        shuffled = state._shuffles != before._shuffles
        if not state.is_round_live:
            scores = [state.scores[seat] for seat in kernel_seats(state)]
            assert shuffled or (g.phase, g.scores[: len(scores)].tolist()) == (record.ROUND_OVER, scores)
            break
        assert position(g, shuffled=shuffled) == position(loaded(state), shuffled=shuffled)


@given(tables(), st.integers(0, 1_000), st.booleans())
def test_it_lists_the_legal_actions_and_each_leads_where_it_does_in_python(table, seed, someone_leaves):
    rules, players = table
    state = uno.new_game(players, rules, seed=seed)
    if someone_leaves and players > 2 and state.is_round_live:
        state = uno.apply(state, uno.Leave(seed % players))
    play_alongside(state, Random(seed), 50 if players < 10 else 10)


def test_a_table_that_more_seats_have_left_than_the_kernel_has_is_numbered_afresh():
    state = uno.new_game(3, uno.NO_MERCY.with_house("deal_in", "false_catch"), seed=1)
    for seat in range(1, 35):
        state = uno.apply(uno.apply(state, uno.Leave(seat)), uno.Join(f"Guest {seat}"))
    assert kernel_seats(state) == (0, 35, 36)
    play_alongside(state, Random(1), 60)
