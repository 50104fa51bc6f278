"""What a sample takes from the view's events, and what it does when they can't be right."""

import attrs
import pytest

import unoengine as uno

from helpers.moves import faces, play


def cards(text):
    return tuple(map(uno.parse_card, text.split()))


def told(*events):
    """The samples of a spectator who is told these events at a table of three hands of two."""
    view = uno.view(uno.position(hands=["R1 R2", "G1 G2", "B1 B2"], top="R5"), None, events=events)
    return [uno.resample(view, seed) for seed in range(5)]


def always_holds(samples, seat, text):
    return all(faces(sample.hands[seat]) == text.split() for sample in samples)


def test_a_shown_hand_outlasts_a_swap_between_others():
    swap = uno.HandReplaced(0, 2, None, 1), uno.HandReplaced(1, 2, None, 0)
    assert always_holds(told(uno.HandShown(2, None, cards("B1 B2")), *swap), 2, "B1 B2")


def test_a_redeal_loses_track_of_a_shown_hand():
    shown, redeal = uno.HandShown(2, None, cards("B1 B2")), [uno.HandReplaced(seat, 2, None, None) for seat in range(3)]
    assert not always_holds(told(shown, *redeal), 2, "B1 B2")


def test_a_retired_seats_cards_are_no_longer_traced():
    shown = uno.HandShown(2, None, cards("B1 B2"))
    assert not always_holds(told(shown, uno.Retired(2, 2, "round")), 2, "B1 B2")


def test_events_that_name_more_copies_than_the_deck_has_are_ignored():
    assert not any(faces(sample.hands[2]) == ["B0", "B0"] for sample in told(uno.HandShown(2, None, cards("B0 B0"))))


def test_another_seats_drawn_card_is_the_last_in_its_hand():
    state = play(uno.position(hands=["G1 G2 G3", "B1"], top="R5", draw="R7"), "0 draw")
    for seed in range(5):
        sample = uno.resample(uno.view(state, 1), seed)
        assert sample.drawn_card == sample.hands[0][-1]


def test_a_catch_drawn_across_a_reshuffle_does_not_make_a_seat_guilty():
    state = uno.position(uno.CLASSIC, hands=["W+4 G1", "", "B1"], top="R5", draw="R1", rest=1)
    state = play(state, "0 play W+4 blue", "2 catch 0")
    assert faces(state.hands[0]) == ["G1", "R1", "R5"]
    assert uno.Challenged(1, 0, guilty=False) in uno.apply(uno.resample(uno.view(state, 0), 1), uno.Challenge(1)).events


def test_a_sampled_round_is_scored_by_the_hands_at_its_end():
    state = uno.position(hands=["R1 R2", "R9 G3"], top="R5")
    sample = uno.resample(uno.view(state, 0), 1)
    sample = play(sample, "0 play R1 uno", "1 draw")
    sample = play(sample, "1 pass") if sample.turn == 1 else sample
    assert play(sample, "0 play R2").scores[0] == sum(card.points for card in sample.hands[1])


def test_a_view_that_no_hand_fits_still_gets_a_sample():
    state = play(uno.position(hands=["G1", "B1"], top="R5", draw="R7", rest="discard"), "0 draw")
    drawn, spare = cards("R7 Y2")
    pile = list(state.discard_pile)
    pile[pile.index(spare)] = drawn
    view = attrs.evolve(uno.view(state, 1), discard_pile=tuple(pile))
    assert faces(uno.resample(view, 1).hands[0]) == ["G1", "Y2"]


def test_each_refusal_says_what_is_wrong():
    view = uno.view(uno.position(hands=["R1", "G1"], top="R5"), 0)
    miscounted = "The view's cards don't add up to its deck: use one from view(state, seat), unchanged."
    for bad, expected in [
        ("hand", "Expected a View, from view(state, seat), not 'hand'."),
        (attrs.evolve(view, draw_size=3), miscounted),
        (attrs.evolve(view, discard_pile=cards("R0 R0"), draw_size=view.draw_size - 1), miscounted),
        (attrs.evolve(view, legal_actions=()), "No deal of the hidden cards gives this view again."),
    ]:
        with pytest.raises(uno.UnoError) as raised:
            uno.resample(bad, 1)
        assert str(raised.value) == expected
