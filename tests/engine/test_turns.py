"""A turn: playing, drawing, action cards, running out, and how turns are counted."""

import pytest

import unoengine as uno
from unoengine import Drew, Passed, Played, Reshuffled, Reversed, RoundEnded, Skipped, TurnChanged

from helpers.moves import faces, play
from helpers.tables import BLUE, DRAWN, GREEN, PENALTY, PLAY, RED, ROUND_OVER, card, cards, legal, refusal, sizes, table

MANUAL_PASS = uno.OFFICIAL.replace(auto_pass=False)


@pytest.mark.parametrize(
    ("top", "color", "fitting"),
    [
        ("R5", None, "R0 G5 W"),
        ("Y2", None, "B2 W"),
        ("YS", None, "GS W"),
        ("YR", None, "BR W"),
        ("Y+2", None, "G+2 W"),
        ("W", "blue", "B2 BR W"),
        ("W+4", "yellow", "W"),
    ],
)
def test_a_card_matches_the_color_in_force_or_the_top_cards_number_or_symbol(top, color, fitting):
    state = table("R0 G5 B2 G4 GS BR G+2 W", "Y1", top=top, color=color)
    assert uno.playable_cards(state, 0) == cards(fitting)
    assert uno.playable_cards(state, 1) == uno.playable_cards(state, None) == ()


def test_a_play_moves_one_card_onto_the_discards():
    before = table("B1 G5 B2 G5", "Y1", "Y2", discard="Y9")
    state = play(before, "G5")
    assert state.events == (Played(0, card("G5")), TurnChanged(1, PLAY))
    assert state.hands == (cards("B1 B2 G5"), *before.hands[1:])
    assert (state.discard_pile, state.color, state.draw_pile) == (cards("G5 R5 Y9"), GREEN, before.draw_pile)


@pytest.mark.parametrize(("turn", "direction", "following"), [(0, 1, 1), (2, 1, 0), (0, -1, 2), (2, -1, 1)])
def test_the_turn_passes_in_the_direction_of_play(turn, direction, following):
    state = table("R1 B1 B2", "Y1", "R1 B1 B2", turn=turn, direction=direction)
    assert state.next_seat() == state.next_seat(turn) == play(state, "R1").turn == following


def test_a_wild_may_go_on_a_wild_and_name_the_color_in_force():
    state = play(table("W B1 B2", "Y1", top="W", color="blue"), "W blue")
    assert state.events == (Played(0, card("W"), BLUE), TurnChanged(1, PLAY))
    assert state.color is BLUE


@pytest.mark.parametrize(("direction", "skipped", "following"), [(1, 1, 2), (-1, 3, 2)])
def test_skip_passes_over_the_next_seat(direction, skipped, following):
    state = play(table("RS B1 B2", "Y1", "Y2", "Y3", direction=direction), "RS")
    assert state.events == (Played(0, card("RS")), Skipped(skipped), TurnChanged(following, PLAY))


def test_reverse_flips_the_direction_each_time():
    state = play(table("RR B1 B2", "Y1", "GR B1 B2"), "RR")
    assert state.events == (Played(0, card("RR")), Reversed(-1), TurnChanged(2, PLAY))
    state = play(state, "GR")
    assert state.events == (Played(2, card("GR")), Reversed(1), TurnChanged(0, PLAY))


@pytest.mark.parametrize("rules", uno.PRESETS.values(), ids=list(uno.PRESETS))
def test_with_two_seats_reverse_also_skips_in_every_edition(rules):
    state = play(table("RR B1 B2", "Y1", rules=rules), "RR")
    assert state.events == (Played(0, card("RR", rules)), Reversed(-1), Skipped(1), TurnChanged(0, PLAY))


def test_only_seats_in_play_count_toward_two():
    assert play(table("RR B1 B2", "Y1", "Y2"), "1 leave", "join Di", "RR").events[2:] == (
        Skipped(2),
        TurnChanged(0, PLAY),
    )


@pytest.mark.parametrize("rules", [uno.OFFICIAL, uno.CLASSIC, uno.KIDS])
def test_a_penalty_that_nothing_can_answer_is_drawn_at_once(rules):
    state = play(table("R+2 B1 B2", "G+2", "Y2", draw="Y3 Y4", rules=rules), "R+2")
    drew = Drew(1, 2, cards("Y3 Y4"), "penalty")
    assert state.events == (Played(0, card("R+2")), drew, Skipped(1), TurnChanged(2, PLAY))
    assert (state.pending_draw, state.penalty_from, state.penalty_card) == (0, None, None)


def test_a_penalty_that_can_be_answered_waits_whatever_the_victim_holds():
    state = play(table("R+2 B1 B2", "Y1", "Y2", rules=uno.PARTY, direction=-1, draw="Y3 Y4"), "R+2")
    assert state.events == (Played(0, card("R+2")), TurnChanged(2, PENALTY, 2))
    assert (state.pending_draw, state.penalty_from, state.penalty_card) == (2, 0, card("R+2"))
    assert legal(state) == ["2 accept"]
    state = play(state, "accept")
    assert state.events == (Drew(2, 2, cards("Y3 Y4"), "penalty"), Skipped(2), TurnChanged(1, PLAY))
    assert (state.pending_draw, state.penalty_from, state.penalty_card) == (0, None, None)


def test_a_seat_may_draw_though_it_could_play_on_either_deck():
    assert sizes(play(table("R1", "Y1"), "draw")) == [2, 1]
    assert sizes(play(table("2D", "2H", rules=uno.REGULAR_DECK, top="7D"), "draw")) == [2, 1]


def test_an_unplayable_drawn_card_ends_the_turn_at_once():
    state = play(table("R1", "Y1", draw="G2 G3"), "draw")
    assert state.events == (Drew(0, 1, cards("G2"), "draw"), TurnChanged(1, PLAY))
    assert (state.hands[0], state.draw_pile[0], state.drawn_card) == (cards("R1 G2"), card("G3"), None)


def test_a_playable_drawn_card_is_played_or_kept():
    state = play(table("R1 B1", "Y1", "Y2", draw="RS"), "draw")
    assert state.events == (Drew(0, 1, cards("RS"), "draw"), TurnChanged(0, DRAWN))
    assert (state.drawn_card, legal(state)) == (card("RS"), ["0 play RS", "0 pass"])
    played, kept = play(state, "RS"), play(state, "pass")
    assert played.events == (Played(0, card("RS")), Skipped(1), TurnChanged(2, PLAY))
    assert kept.events == (Passed(0), TurnChanged(1, PLAY))
    assert played.drawn_card is kept.drawn_card is None


@pytest.mark.parametrize(
    ("rules", "hand", "phase"),
    [(uno.OFFICIAL, "R1", PLAY), (uno.OFFICIAL, "G5", DRAWN), (uno.CLASSIC, "R1", DRAWN)],
)
def test_a_drawn_draw_four_waits_only_if_it_can_legally_be_played(rules, hand, phase):
    assert play(table(hand, "Y1", draw="W+4", rules=rules), "draw").phase is phase


def test_without_auto_pass_every_drawn_card_waits_and_nothing_shows():
    stuck, lucky = (play(table("R1", "Y1", draw=top, rules=MANUAL_PASS), "draw") for top in ("G2", "R2"))
    assert (stuck.phase, stuck.drawn_card, legal(stuck)) == (DRAWN, card("G2"), ["0 pass"])
    assert refusal(stuck, "G2").code == "no_match"
    assert uno.view(stuck, 1) == uno.view(lucky, 1)
    assert uno.view(play(stuck, "pass"), 1) == uno.view(play(lucky, "pass"), 1)


def test_an_empty_draw_pile_is_refilled_only_when_a_card_is_needed():
    state = play(table("B1", "B2", draw="G2", rest="discard"), "draw")
    assert (state.draw_pile, len(state.discard_pile)) == ((), 105)
    under = state.discard_pile[1:]
    state = play(state, "draw")
    assert state.events[:2] == (Reshuffled(104), Drew(1, 1, state.hands[1][1:], "draw"))
    assert state.discard_pile == cards("R5")
    refilled = state.hands[1][1:] + state.draw_pile
    assert faces(refilled) == faces(under)
    assert refilled != under


def test_a_reshuffle_keeps_a_wilds_color():
    state = play(table("B1", "B2", top="W", color="red", rest="discard"), "draw")
    assert (state.discard_pile, state.color) == (cards("W"), RED)


def test_a_penalty_is_drawn_across_a_reshuffle():
    state = play(table("R+2 B1 B2", "Y1", "Y2", draw="G1", rest=2), "R+2")
    assert state.events[1:-2] == (Drew(1, 1, cards("G1"), "penalty"), Reshuffled(1), Drew(1, 1, cards("R5"), "penalty"))


def test_a_penalty_takes_no_more_than_it_is_owed_after_a_reshuffle():
    assert sizes(play(table("W+4 B1 B2", "Y1", draw="G1", rest="discard"), "W+4 red")) == [2, 5]


def test_what_cannot_be_drawn_is_forgiven():
    state = play(table("W+4 B2", "Y1", "Y2", rest=2), "W+4 red")
    assert (state.hands[1], state.pending_draw, state.turn) == (cards("Y1 R5"), 0, 2)
    assert play(state, "1 catch 0").events == (uno.Caught(1, 0), Drew(0, 0, (), "caught"))


@pytest.mark.parametrize("rules", [uno.OFFICIAL, MANUAL_PASS, uno.PARTY])
def test_a_draw_that_finds_no_card_ends_the_turn(rules):
    state = play(table("B1", "G2", rest=1, rules=rules), "draw")
    assert state.events == (Drew(0, 0, (), "draw"), TurnChanged(1, PLAY))
    assert state.turn_count == 1


@pytest.mark.parametrize("scoring", ["winner_takes", "lowest_wins", "rounds_won"])
def test_when_every_seat_finds_no_card_the_round_is_blocked(scoring):
    rules = uno.OFFICIAL.replace(scoring=scoring)
    state = play(table("B1", "G2", "G3", rest=1, scores=[1, 2, 3], rules=rules), "draw", "draw")
    assert state.phase is PLAY
    state = play(state, "draw")
    ended = RoundEnded(None, (0, 0, 0), (1, 2, 3), (), state.hands)
    assert state.events == (Drew(2, 0, (), "draw"), ended, TurnChanged(0, ROUND_OVER))
    assert (state.round_winner, state.scores) == (None, (1, 2, 3))


def test_a_play_breaks_the_run_of_empty_draws():
    state = play(table("B1", "G2", "G5", rest=1), "0 draw", "1 play G5", "2 draw", "2 pass", "0 draw", "1 draw")
    assert state.phase is PLAY
    assert play(state, "2 draw").phase is ROUND_OVER


def test_a_waiting_seat_does_not_keep_a_round_from_being_blocked():
    assert play(table("B1", "G2", rest=1), "join Cy", "draw", "draw").phase is ROUND_OVER


@pytest.mark.parametrize(
    ("rules", "moves", "turns"),
    [
        (uno.OFFICIAL, ["R1"], 1),
        (uno.OFFICIAL, ["R+2"], 1),
        (uno.OFFICIAL, ["draw"], 1),
        (uno.OFFICIAL, ["draw", "R9"], 1),
        (uno.OFFICIAL, ["draw", "pass"], 1),
        (uno.OFFICIAL, ["R1", "G1", "1 uno"], 2),
        (uno.OFFICIAL, ["R1", "G1", "0 catch 1"], 2),
        (uno.CLASSIC, ["W+4 blue", "accept"], 1),
        (uno.CLASSIC, ["W+4 blue", "challenge"], 1),
        (uno.PARTY, ["R+2", "G+2", "accept"], 2),
        (uno.PARTY, ["R1", "2 play R1"], 2),
    ],
)
def test_a_turn_is_a_play_or_draw_that_opens_a_move(rules, moves, turns):
    assert play(table("R1 R+2 W+4", "G1 G+2", "R1 Y2 Y3", draw="R9", rules=rules), *moves).turn_count == turns
