"""What the expert reads into the play, and how it lays out a position. Nothing here is compiled."""

import itertools

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import unoengine as uno
from unoengine import Color

from helpers.kernel_tables import tables

np = pytest.importorskip("numpy")
pytest.importorskip("numba")

from unoengine.fast import guesses  # noqa: E402
from unoengine.fast.search import likely_hands as reader  # noqa: E402
from unoengine.fast.tables import tables_of  # noqa: E402


def read(view):
    return tables_of(view), reader.likely_hands(tables_of(view), view)


def after(state, *moves):
    """What seat 0 makes of the other hands after those moves."""
    record = uno.Record(state)
    for move in moves:
        record = record.then(uno.parse_action(record.state, move))
    return read(record.view(0))


def shares(reading, color, seat=1):
    """For each card of a hand, its chance of having that color."""
    tables, hands = reading
    weights = hands[seat] * tables.copies["light"]
    return weights[:, [face.color is color for face in tables.faces]].sum(axis=1) / weights.sum(axis=1)


def likeliest(reading, seat):
    tables, hands = reading
    return sorted(str(tables.faces[at]) for at in hands[seat].argmax(axis=1))


def test_a_seat_that_drew_probably_lacks_the_color_but_may_hold_it():
    reading = after(uno.position(hands=["R1 B2", "G3 G4"], top="R5", draw="Y9", turn=1), "1 draw")
    assert all(0 < share < 0.02 for share in shares(reading, Color.RED))


def test_cards_drawn_as_a_penalty_could_be_anything():
    state = uno.position(hands=["R+2 B2 B3", "G3 G4"], top="R5", draw="Y9", turn=1)
    red = shares(after(state, "1 draw", "0 play R+2"), Color.RED)
    assert red[:3].max() < 0.02
    assert red[3:] == pytest.approx([25 / 108] * 2)


def test_a_drawn_card_that_was_kept_probably_fits():
    reading = after(uno.position(hands=["R1 B2", "G3 G4"], top="R5", draw="W", turn=1), "1 draw", "1 pass")
    assert shares(reading, Color.RED)[-1] + shares(reading, None)[-1] > 0.75


def test_a_named_color_is_likely_and_a_wild_draw_four_denies_the_old_one():
    reading = after(uno.position(hands=["R1 B2", "W+4 G3 G4"], top="R5", turn=1), "1 play W+4 green")
    assert shares(reading, Color.GREEN).min() > 0.4
    assert shares(reading, Color.RED).max() < 0.02


def test_a_hand_shown_in_a_challenge_is_known_as_it_is_played():
    state = uno.position(uno.CLASSIC, hands=["R1 B2", "W+4 G3 G4 Y7"], top="R5", turn=1)
    assert likeliest(after(state, "1 play W+4 green", "0 challenge", "1 play G4"), 1) == ["G3", "Y7"]


def test_hands_are_followed_as_they_move():
    def dealt(*hands):
        cards = [card for turn in zip(*map(str.split, hands), strict=True) for card in turn]
        return uno.new_game(3, uno.Ruleset(hand_size=3, house=["seven_zero"]), rigged=[*cards, "R5"], seed=0)

    assert likeliest(after(dealt("R0 B2 Y3", "Y0 G4 G5", "R1 G0 G9"), "0 play R0"), 1) == ["B2", "Y3"]
    assert likeliest(after(dealt("R0 Y0 Y3", "Y1 G4 G5", "R1 G0 G9"), "0 play R0", "1 play Y0"), 2) == ["Y3"]


def test_an_open_hand_and_cards_drawn_face_up_are_known():
    assert likeliest(after(uno.position(uno.OFFICIAL.with_house("open_hands"), hands=["R1", "G3"], top="R5")), 1) == [
        "G3"
    ]
    state = uno.position(uno.NO_MERCY, hands=["WROUL R1", "G3"], top="R5", draw="Y1 B2")
    assert {"Y1", "B2"} < {*likeliest(after(state, "0 play WROUL", "1 choose blue"), 1)}


@settings(max_examples=settings().max_examples // 3)
@given(tables(), st.integers(0, 1_000))
@example((uno.Ruleset(hand_size=25, auto_pass=False, house=["seven_zero"]), 2), 0)
@example((uno.NO_MERCY, 3), 1)
@example((uno.FLIP.with_house("seven_zero"), 2), 3)
def test_step_by_step_or_all_at_once_it_reads_alike_and_never_rules_out_the_truth(table, seed):
    rules, players = table
    record = uno.play_out(uno.new_game(players, rules, seed=seed), "easy", seed=seed, until="round", max_steps=40)
    events, state = (), record.start
    for state in itertools.takewhile(lambda state: state.is_round_live, record.states()):
        events += state.events
        tables, stepwise = read(view := uno.view(state, 0, events=events))
    if events:
        reader._latest.clear()
        for seat, rows in read(view)[1].items():
            assert np.array_equal(stepwise[seat], rows)
            assert rows[:, tables.indexes(state.hands[seat])].any(axis=0).all()


@settings(max_examples=settings().max_examples // 4)
@given(tables(), st.integers(0, 1_000), st.integers(1, 40))
@example((uno.FLIP, 4), 2, 30)
def test_a_guessed_deal_has_the_whole_deck_and_all_that_the_view_shows(table, seed, steps):
    rules, players = table
    record = uno.play_out(uno.new_game(players, rules, seed=seed), seed=seed, until="round", max_steps=steps)
    state = (record.undo(1) if record.actions else record).state
    assume(state.is_round_live and len(state.deck) < 200)
    view, tables = uno.view(state, state.turn), tables_of(state)
    g, real = tables.new(guesses.Guess), tables.new(guesses.Guess)
    guesses.load_view(tables, g, view)
    tables.load(real, state)
    with np.errstate(over="ignore"):
        fits = guesses.deal_hidden(g, *guesses.rows_for(tables, view, {}))

    def piles(g):
        hands = [g.hands[seat, : g.hand_sizes[seat]] for seat in range(players)]
        return [*hands, g.draw_pile[: g.draw_size], g.discard_pile[: g.discard_size]]

    assert sorted(np.concatenate(piles(g))) == sorted(np.concatenate(piles(real)))
    for at, (ours, theirs) in enumerate(zip(piles(g), piles(real), strict=True)):
        assert len(ours) == len(theirs)
        if at in (state.turn, players + 1):
            assert list(tables.face_of[ours]) == list(tables.face_of[theirs])
        elif fits and at < players:
            assert sorted(tables.back_of[ours]) == sorted(tables.back_of[theirs])
        elif fits:
            assert list(tables.back_of[ours[-1:]]) == list(tables.back_of[theirs[-1:]])
