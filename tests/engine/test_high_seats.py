"""A seat that leaves keeps its number, so after enough joins the numbers pass the most that a table holds."""

import pytest

import unoengine as uno

from helpers.moves import play
from helpers.tables import legal, refusal, table


def dealt_to_seat(seat):
    """Ann and a newcomer with that number."""
    state = table("R1", "Y1", rules=uno.OFFICIAL.replace(first_flip="numbers_only", hand_size=3, target=5_000))
    for guest in range(2, seat):
        state = play(state, "join Cy", f"{guest} leave")
    state = play(state, "join Di", "0 play R1", "next", "1 leave")
    assert state.in_play == (0, seat)
    return state


@pytest.mark.parametrize("beyond", [-1, 0, 1])
def test_a_seat_with_a_high_number_plays_and_draws_like_any_other(beyond):
    seat = uno.OFFICIAL.max_players + beyond
    state, seen = dealt_to_seat(seat), set()
    while state.phase is not uno.Phase.ROUND_OVER:
        actions = uno.legal_actions(state)
        assert {action.seat for action in actions} == {state.turn}
        before, state = state, uno.apply(state, actions[0] if state.turn == seat else uno.default_action(state))
        assert state.events[-1] == uno.TurnChanged(state.turn, state.phase, state.pending_draw)
        if before.turn != seat:
            continue
        if isinstance(actions[0], uno.Draw):
            assert state.events[0] == uno.Drew(seat, 1, before.draw_pile[:1], "draw")
            seen.add("draw")
        elif isinstance(actions[0], uno.Play):
            assert state.events[0] == uno.Played(seat, actions[0].card, actions[0].color, actions[0].uno)
            seen.add("play")
    assert seen == {"draw", "play"}


def test_seats_that_were_left_do_not_fill_the_table():
    state = play(uno.new_game(7, uno.REGULAR_DECK.replace(max_players=8), seed=0), "0 leave", "join Di")
    assert refusal(state, "join Ed").message.startswith("The deck's 54 cards can't be dealt to more than 7 players")


def test_the_deal_wraps_round_past_last_seats_that_have_left():
    state = play(table("R1", "R2", "R3", "R4"), "0 play R1", "next", "3 leave")
    while state.dealer != 2 or state.phase is not uno.Phase.ROUND_OVER:
        state = uno.apply(state, uno.legal_actions(state)[0])
    assert legal(state) == ["0 next"]
