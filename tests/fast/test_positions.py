"""Loading a position, and playing on from it. The kernel runs here as plain Python, so nothing is compiled."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unoengine as uno

from helpers.kernel_tables import tables

np = pytest.importorskip("numpy")
pytest.importorskip("numba")

from unoengine.fast import layout, moves, playout  # noqa: E402
from unoengine.fast.random_player import random_move  # noqa: E402
from unoengine.fast.smart_player import smart_move  # noqa: E402
from unoengine.fast.tables import Tables  # noqa: E402


def position(g):
    hands = [g.hands[seat, : g.hand_sizes[seat]].tolist() for seat in range(g.seats)]
    piles = g.draw_pile[: g.draw_size].tolist(), g.discard_pile[: g.discard_size].tolist()
    turn = g.phase, g.turn, g.direction, g.top, g.color, g.pending_draw, g.challenge_color, g.cancelled, g.turn_count
    return hands, piles, turn, g.lengths.tolist(), g.dry


@settings(max_examples=settings().max_examples // 2)
@given(tables(), st.integers(0, 1_000), st.sampled_from([random_move, smart_move]))
def test_a_move_from_a_loaded_position_leads_where_its_action_does(table, seed, bot):
    rules, players = table
    numbers, state = Tables(rules, players), uno.new_game(players, rules, seed=seed)
    loaded, g = numbers.new(layout.QuickGame), numbers.new(layout.QuickGame)
    numbers.load(loaded, state)
    for _ in range(60):
        playout.copy_position(g, loaded)
        with np.errstate(over="ignore"):
            seat = int(playout.next_to_act(g))
            move = int(bot(g, seat))
            state = uno.apply(state, numbers.action(g, seat, move))
            moves.apply(g, seat, move)
        if not state.is_round_live:
            assert (g.phase, g.scores[:players].tolist()) == (layout.ROUND_OVER, list(state.scores))
            break
        numbers.load(loaded, state)
        if not any(isinstance(event, uno.Reshuffled) for event in state.events):
            assert position(g) == position(loaded)
