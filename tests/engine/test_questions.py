"""A view answers for its own seat as the state does, and `standings` ranks the seats."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unoengine as uno
from unoengine.testing import actions, states

from helpers.moves import play
from helpers.tables import cards, message, refusal, table


@given(states(max_steps=80), st.data())
def test_a_view_agrees_with_its_state(state, data):
    for action in data.draw(st.lists(actions(state), min_size=4, max_size=4)):
        seat = getattr(action, "seat", 0) % len(state.players)
        view = uno.view(state, seat)
        assert uno.why_not(view, action) == uno.why_not(state, action)
        assert uno.playable_cards(view) == uno.playable_cards(view, seat) == uno.playable_cards(state, seat)
        assert uno.banned_actions(view) == uno.banned_actions(state, seat)
    if not state.is_over:
        assert uno.default_action(uno.view(state, state.turn)) == uno.default_action(state)


def test_a_view_does_not_answer_for_another_seat():
    view = uno.view(table("R1", "G1"), 1)
    assert "only for its own seat" in message(uno.UnoError, uno.why_not, view, uno.Draw(0))
    assert "only for its own seat" in message(uno.UnoError, uno.playable_cards, view, 0)
    assert message(uno.IllegalAction, uno.default_action, view) == "It is Ann's turn: Bo must wait."


def ranking(state):
    assert uno.standings(state) == uno.standings(uno.view(state, None))
    return [(line.seat, line.score, line.place) for line in uno.standings(state)]


def test_standings_follow_the_scoring_and_ties_share_a_place():
    state = table("R1", "G1", "G2", "G3", scores=[5, 9, 5, 0])
    assert ranking(state) == [(1, 9, 1), (0, 5, 2), (2, 5, 2), (3, 0, 4)]
    assert ranking(play(state, "1 leave")) == [(0, 5, 1), (2, 5, 1), (3, 0, 3), (1, 9, 4)]


def test_under_elimination_the_lowest_leads_and_those_out_follow():
    state = table("R1", "G1", "G2", rules=uno.OFFICIAL.with_house("elimination"), scores=[300, 499, 10])
    assert ranking(play(state, "R1")) == [(2, 12, 1), (0, 300, 2), (1, 500, 3)]


def test_cards_sort_by_color_then_number_with_wilds_last():
    assert uno.sorted_cards(cards("W+4 B1 RS R9 W Y2 R0")) == cards("R0 R9 RS Y2 B1 W W+4")


@pytest.mark.parametrize("name", ["\U0001fa77", "\U0001faea", "Ann\u3164"])
def test_a_name_may_be_an_emoji_that_this_python_has_not_heard_of(name):
    assert uno.check_names([name]) == (name,)


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \uffa0", "\ufe0f"])
def test_a_name_that_draws_nothing_is_refused_but_old_saves_open(name):
    assert "visible" in message(uno.SetupError, uno.new_game, [name, "Bo"])
    assert refusal(table("R1", "G1"), uno.Join(name)).code == "invalid_name"
    record = uno.Record(uno.new_game(["Ann", "Bo"], seed=1)).then(uno.Join("Cy"))
    for old, seat in (("Ann", 0), ("Cy", 2)):
        saved = uno.to_json(record).replace(old, json.dumps(name)[1:-1])
        for loaded in (uno.from_json(saved), uno.parse_record(str(record).replace(old, name))):
            assert loaded.state.players[seat] == name
