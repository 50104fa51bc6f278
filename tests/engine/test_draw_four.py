"""The four ways to play a Wild Draw Four, and the challenge."""

import pytest

import unoengine as uno
from unoengine import Challenged, Drew, HandShown, Played, Skipped, TurnChanged

from helpers.moves import play
from helpers.tables import BLUE, PENALTY, PLAY, RED, card, cards, legal, refusal, sizes, table

PILE = "Y3 Y4 Y5 Y6 Y7 Y8"


def pending(hand, **options):
    return play(table(f"W+4 {hand}", "Y1", "Y2", **{"rules": uno.CLASSIC, "draw": PILE, **options}), "W+4 blue")


@pytest.mark.parametrize("held", ["R0", "RS", "RR", "R+2"])
def test_restricted_is_refused_while_any_card_of_the_color_is_held(held):
    state = table(f"W+4 B1 {held}", "Y1")
    assert legal(state) == [f"0 play {held}", "0 draw"]
    assert refusal(state, "W+4 blue").code == "draw_four_restricted"


@pytest.mark.parametrize(("top", "held"), [("R5", "G5"), ("RS", "GS"), ("R5", "W"), ("R5", "W+4")])
def test_matching_numbers_symbols_and_wilds_do_not_bar_it(top, held):
    state = play(table(f"W+4 B1 {held}", "Y1", "Y2", top=top, draw=PILE), "W+4 blue")
    drew = Drew(1, 4, cards("Y3 Y4 Y5 Y6"), "penalty")
    assert state.events == (Played(0, card("W+4"), BLUE), drew, Skipped(1), TurnChanged(2, PLAY))


def test_free_is_always_accepted_and_never_challenged():
    state = pending("R1 R2", rules=uno.OFFICIAL.replace(draw_four="free"))
    assert (sizes(state), state.turn, state.phase) == ([2, 5, 1], 2, PLAY)
    assert legal(pending("R1 R2", rules=uno.PARTY)) == ["1 accept"]


def test_the_victim_alone_may_challenge():
    state = pending("R1 B2")
    assert state.events == (Played(0, card("W+4"), BLUE), TurnChanged(1, PENALTY, 4))
    assert (state.pending_draw, state.penalty_from, state.challenge_color) == (4, 0, RED)
    assert [legal(state, seat) for seat in range(3)] == [[], ["1 accept", "1 challenge"], []]
    assert refusal(state, "2 challenge").code == "not_your_turn"


def test_a_guilty_player_draws_the_penalty_and_the_challenger_takes_a_normal_turn():
    state = play(pending("R1 B2"), "challenge")
    assert state.events == (
        HandShown(0, 1, cards("R1 B2")),
        Challenged(1, 0, guilty=True),
        Drew(0, 4, cards("Y3 Y4 Y5 Y6"), "challenge"),
        TurnChanged(1, PLAY),
    )
    assert (state.top, state.color, legal(state)) == (card("W+4"), BLUE, ["1 draw"])
    assert (state.pending_draw, state.penalty_from, state.challenge_color) == (0, None, None)


def test_a_wrong_challenger_draws_the_penalty_plus_two_and_loses_the_turn():
    state = play(pending("G5 B2"), "challenge")
    assert state.events == (
        HandShown(0, 1, cards("G5 B2")),
        Challenged(1, 0, guilty=False),
        Drew(1, 6, cards(PILE), "challenge"),
        Skipped(1),
        TurnChanged(2, PLAY),
    )
    assert (state.top, state.color) == (card("W+4"), BLUE)
    assert (state.pending_draw, state.penalty_from, state.challenge_color) == (0, None, None)


def test_the_challenger_alone_is_shown_the_hand():
    state = play(pending("R1 B2"), "challenge")
    shown = [uno.view(state, seat).events[0].cards for seat in (0, 1, 2, None)]
    assert shown == [cards("R1 B2"), cards("R1 B2"), None, None]
    assert uno.view(state, 2).events[1] == Challenged(1, 0, guilty=True)


def test_the_hand_is_shown_as_it_was_at_the_play():
    state = play(pending("B2", draw="R1 R2"), "2 catch 0", "1 challenge")
    assert state.events[:2] == (HandShown(0, 1, cards("B2")), Challenged(1, 0, guilty=False))


def test_accepting_shows_nothing():
    guilty, innocent = pending("R1 B2"), pending("G1 B2")
    assert uno.view(guilty, 1) == uno.view(innocent, 1)
    state = play(guilty, "accept")
    assert state.events == (Drew(1, 4, cards("Y3 Y4 Y5 Y6"), "penalty"), Skipped(1), TurnChanged(2, PLAY))
    assert uno.view(state, 1) == uno.view(play(innocent, "accept"), 1)


@pytest.mark.parametrize(("color", "guilty"), [("green", True), ("yellow", False)])
def test_on_a_wild_guilt_goes_by_the_color_that_it_named(color, guilty):
    assert play(pending("G1 B2", top="W", color=color), "challenge").events[1] == Challenged(1, 0, guilty)


@pytest.mark.parametrize(("hand", "after"), [("B1 G1", [2, 10, 1]), ("R1 G1", [2, 2, 11])])
def test_a_stacked_draw_four_is_challenged_for_the_whole_sum(hand, after):
    state = table("W+4 R2 R3", f"W+4 {hand}", "Y2", rules=uno.CLASSIC.with_house("stacking"))
    assert sizes(play(state, "W+4 blue", "W+4 green", "challenge")) == after


def test_a_bluff_is_a_draw_four_that_would_lose_a_challenge():
    state = table("W+4 W R1", "W+4 G1", rules=uno.CLASSIC)
    assert state.is_bluff(0, card("W+4"))
    assert not state.is_bluff(0, card("W"))
    assert not state.is_bluff(1, card("W+4"))
    assert not table("W+4 R1", "G1", rules=uno.PARTY).is_bluff(0, card("W+4"))
