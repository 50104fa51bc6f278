"""What a seat, and a spectator, may know."""

import gc
import pickle

import pytest

import unoengine as uno

from helpers.moves import play
from helpers.tables import card, cards, in_phase, message, table

SHARED = (
    *("rules", "players", "discard_pile", "top", "color", "turn", "direction", "dealer", "phase", "pending_draw"),
    *("prompt", "exposed", "scores", "round_number", "round_winner", "winners", "is_over", "turn_count", "status"),
    *("penalty_from", "penalty_card", "challenge_color", "places", "turn_kept", "step", "decision", "deck", "in_play"),
)
STATES = {
    **{str(phase): in_phase(phase) for phase in uno.Phase},
    "exposed": play(table("RR B2", "Y1", "Y2", scores=[1, 2, 3]), "RR", "join Di"),
    "second round": play(in_phase("round_over"), "next"),
    "two packs": uno.new_game(8, uno.REGULAR_DECK, seed=0),
}


@pytest.mark.parametrize("state", STATES.values(), ids=list(STATES))
@pytest.mark.parametrize("seat", [0, 1, 2, None])
def test_a_view_has_the_public_facts_and_its_own_hand(state, seat):
    view = uno.view(state, seat)
    assert type(view) is uno.View
    assert {name: getattr(view, name) for name in SHARED} == {name: getattr(state, name) for name in SHARED}
    assert (view.seat, view.hand) == (seat, () if seat is None else state.hands[seat])
    assert (view.hand_sizes, view.draw_size) == (tuple(map(len, state.hands)), len(state.draw_pile))
    assert view.legal_actions == uno.legal_actions(state, seat)
    assert view.events == tuple(event.seen_by(seat) for event in state.events)
    assert view.shown_hands == (state.hands if state.phase in ("round_over", "match_over") else ())


def test_a_view_has_no_hidden_card_no_seed_and_no_link_to_its_state():
    seed = 123_456_789_123_456_789
    view = uno.view(play(table("W+4 G7 G8", "Y1", rules=uno.CLASSIC, seed=seed), "W+4 red"), 1)
    assert not any(hasattr(view, name) for name in ("hands", "draw_pile", "seed"))
    assert not isinstance(view, uno.State)
    assert not any(isinstance(held, uno.State) for held in gc.get_referents(view))
    assert seed.to_bytes(8, "little") not in pickle.dumps(view)
    assert b"G7" not in pickle.dumps(view)


def test_hidden_cards_change_nothing_in_a_view():
    one = play(table("B1", "G1 G2", draw="Y7", seed=1), "draw")
    other = play(table("W", "G1 G2", draw="B3", seed=2), "draw")
    for seat in (1, None):
        assert uno.view(one, seat) == uno.view(other, seat)
    assert uno.view(one, 0) != uno.view(other, 0)


def test_the_drawn_card_is_for_its_owner_alone():
    views = [uno.view(in_phase("drawn"), seat) for seat in (0, 1, None)]
    assert [view.drawn_card for view in views] == [card("R9"), None, None]
    assert [view.events[0] for view in views] == [uno.Drew(0, 1, seen, "draw") for seen in (cards("R9"), None, None)]


def test_a_seat_sees_only_its_own_deal():
    state = uno.new_game(3, seed=0)
    dealt = [event for event in uno.view(state, 1).events if isinstance(event, uno.Dealt)]
    assert dealt == [uno.Dealt(0, 7, None), uno.Dealt(1, 7, state.hands[1]), uno.Dealt(2, 7, None)]


def test_a_host_can_pass_the_events_that_a_seat_missed():
    first = play(table("B1", "B2", draw="G1 G2"), "draw")
    second = play(first, "draw")
    events = uno.view(second, 1, events=[*first.events, *second.events]).events
    assert events[::2] == (uno.Drew(0, 1, None, "draw"), uno.Drew(1, 1, cards("G2"), "draw"))
    assert uno.view(second, 1, events=[]).events == ()
    assert message(uno.UnoError, uno.view, second, 1, events=["drew"]) == (
        "events must be a list of events, from state.events, not ['drew']."
    )


def test_javascripts_null_is_a_spectator():
    null, record = type("JsNull", (), {})(), uno.Record(uno.new_game(2, seed=0))
    assert uno.view(record.state, null) == record.view(null, since=null) == record.view(None)
