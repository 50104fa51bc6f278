"""What the expert reads into the play, and how it lays out a position. Nothing here is compiled."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import unoengine as uno
from unoengine import Color, house

from helpers.kernel_tables import tables

np = pytest.importorskip("numpy")
pytest.importorskip("numba")

from unoengine.fast.search.guesses import take_stock  # noqa: E402
from unoengine.fast.search.hunches import Hunches  # noqa: E402
from unoengine.fast.search.setting import setting_for  # noqa: E402

from unoengine.fast import layout  # noqa: E402


def read(view):
    return Hunches(setting_for(view.rules, len(view.in_play), view.deck), view)


def after(state, *moves):
    """Seat 0's hunches, had it been shown each step as it came."""
    hunches = read(uno.view(state, 0))
    for move in moves:
        state = uno.apply(state, uno.parse_action(state, move))
        assert hunches.follow(uno.view(state, 0))
    return hunches


def shares(hunches, color, seat=1):
    """For each card of a hand, its chance of having that color."""
    weights = hunches.hands[seat] * hunches.setting.copies
    return weights[:, hunches.setting.of_color[color]].sum(axis=1) / weights.sum(axis=1)


def likeliest(hunches, seat):
    return sorted(str(hunches.setting.tables.cards[at]) for at in hunches.hands[seat].argmax(axis=1))


def test_a_seat_that_drew_probably_lacks_the_color_but_may_hold_it():
    hunches = after(uno.position(hands=["R1 B2", "G3 G4"], top="R5", draw="Y9", turn=1), "1 draw")
    assert all(0 < share < 0.02 for share in shares(hunches, Color.RED))


def test_cards_drawn_as_a_penalty_could_be_anything():
    state = uno.position(hands=["R+2 B2 B3", "G3 G4"], top="R5", draw="Y9", turn=1)
    red = shares(after(state, "1 draw", "0 play R+2"), Color.RED)
    assert red[:3].max() < 0.02
    assert red[3:] == pytest.approx([25 / 108] * 2)


def test_a_drawn_card_that_was_kept_probably_fits():
    hunches = after(uno.position(hands=["R1 B2", "G3 G4"], top="R5", draw="W", turn=1), "1 draw", "1 pass")
    assert shares(hunches, Color.RED)[-1] + shares(hunches, None)[-1] > 0.75


def test_a_named_color_is_likely_and_a_wild_draw_four_denies_the_old_one():
    hunches = after(uno.position(hands=["R1 B2", "W+4 G3 G4"], top="R5", turn=1), "1 play W+4 green")
    assert shares(hunches, Color.GREEN).min() > 0.4
    assert shares(hunches, Color.RED).max() < 0.02


def test_a_hand_shown_in_a_challenge_is_known_as_it_is_played():
    state = uno.position(uno.CLASSIC, hands=["R1 B2", "W+4 G3 G4 Y7"], top="R5", turn=1)
    assert likeliest(after(state, "1 play W+4 green", "0 challenge", "1 play G4"), 1) == ["G3", "Y7"]


def test_hands_are_followed_as_they_move():
    rules = uno.OFFICIAL.with_house(house.SevenZero())
    state = uno.position(rules, hands=["R0 B2 Y3", "Y0 G4 G5", "R1 G0 G9"], top="R5")
    assert likeliest(after(state, "0 play R0"), 1) == ["B2", "Y3"]
    state = uno.position(rules, hands=["R0 B2 Y0 Y3", "Y1 G4 G5", "R1 G0 G9"], top="R5")
    assert likeliest(after(state, "0 play R0", "1 play Y0"), 2) == ["B2", "Y3"]


@settings(max_examples=settings().max_examples // 5)
@given(tables(), st.integers(0, 1_000))
@example((uno.Ruleset(hand_size=25, auto_pass=False, house=["seven_zero"]), 2), 0)
def test_step_by_step_or_all_at_once_it_keeps_count_and_never_rules_out_the_truth(table, seed):
    rules, players = table
    record = uno.play_out(uno.new_game(players, rules, seed=seed), "easy", seed=seed, until="round", max_steps=30)
    state = record.start
    stepwise = read(uno.view(state, 0))
    for action in record.undo(1).actions:
        state = uno.apply(state, action)
        assert stepwise.follow(uno.view(state, 0))
    whole = read(record.undo(1).view(0))
    for seat in range(1, players):
        assert np.allclose(stepwise.hands[seat], whole.hands[seat], atol=1e-6)
        assert whole.hands[seat][:, whole.setting.tables.indexes(state.hands[seat])].any(axis=0).all()


def test_a_view_that_isnt_the_next_is_noticed():
    record = uno.play_out(uno.new_game(2, seed=1), "smart", seed=1, until="round", max_steps=12)
    first = uno.view(record.start, 0)
    assert read(first).follow(first)
    assert not read(first).follow(uno.view(record.state, 0))
    assert not read(record.view(0)).follow(first)
    assert not read(first).follow(uno.play_out(uno.new_game(2, uno.REGULAR_DECK, seed=1), max_steps=3).view(0))


@settings(max_examples=settings().max_examples // 5)
@given(tables(), st.integers(0, 1_000), st.integers(1, 40))
def test_a_view_is_laid_out_as_its_state_is_but_for_the_hidden_cards(table, seed, steps):
    rules, players = table
    record = uno.play_out(uno.new_game(players, rules, seed=seed), seed=seed, until="round", max_steps=steps)
    state = record.undo(1).state
    setting = setting_for(rules, players, state.deck)
    ours, whole = setting.load(uno.view(state, state.turn)), setting.tables.new(layout.Game)
    take_stock(ours, np.ones((0, len(setting.copies))), np.zeros(0, int))
    setting.tables.load(whole, state)
    by_seat, hidden = {"hands", "hand_sizes", "lengths"}, {"draw_pile", "draw_size", "bluffed", "dealer"}
    for name in {*whole.dtype.names} - hidden:
        part = state.turn if name in by_seat else ...
        assert np.array_equal(np.asarray(ours[name])[part], np.asarray(whole[name])[part]), name
    others = [card for seat, hand in enumerate(state.hands) if seat != state.turn for card in hand]
    assert ours.draw_pile[: ours.draw_size].tolist() == sorted(setting.tables.indexes([*others, *state.draw_pile]))
