"""The host's actions: `Leave`, `Join` and `EndMatch`."""

import pytest

import unoengine as uno
from unoengine import Dealt, Joined, Left, MatchEnded, RoundEnded, RoundStarted, TurnChanged

from helpers.moves import all_cards, faces, play
from helpers.tables import (
    CHOOSE,
    MATCH_OVER,
    NAMES,
    PENALTY,
    PLAY,
    ROUND_OVER,
    card,
    cards,
    flipped,
    in_phase,
    legal,
    refusal,
    sizes,
    table,
)

LIVE = ["play", "drawn", "penalty", "choose"]
UNFINISHED = [*LIVE, "round_over"]
LOWEST = uno.OFFICIAL.replace(scoring="lowest_wins")


@pytest.mark.parametrize("phase", UNFINISHED)
def test_the_hosts_actions_are_valid_in_every_phase_and_never_listed(phase):
    state = in_phase(phase)
    hosts = {uno.EndMatch(), uno.Join("Di"), *map(uno.Leave, range(3))}
    assert {uno.why_not(state, action) for action in hosts} == {None}
    assert hosts.isdisjoint(action for seat in range(3) for action in uno.legal_actions(state, seat))


@pytest.mark.parametrize("phase", UNFINISHED)
def test_the_time_cap_scores_nothing_and_leaves_nothing_pending(phase):
    before = in_phase(phase)
    state = play(before, "end")
    assert state.events == (MatchEnded(state.winners, before.scores),)
    assert (state.phase, state.scores, state.hands) == (MATCH_OVER, before.scores, before.hands)
    assert (state.prompt, state.drawn_card, state.penalty_from, state.pending_draw) == (None, None, None, 0)
    assert legal(state) == []


def test_the_time_cap_closes_the_catch_window():
    state = play(table("R1 B2", "Y1"), "R1", "end")
    assert (state.exposed, legal(state, 0), legal(state, 1)) == (None, [], [])


@pytest.mark.parametrize(
    ("rules", "scores", "winners"),
    [
        (uno.OFFICIAL, [0, 0, 0], (0, 1, 2)),
        (uno.OFFICIAL, [10, 30, 20], (1,)),
        (LOWEST, [10, 30, 10], (0, 2)),
        (uno.KIDS, [1, 0, 2], (2,)),
    ],
)
def test_at_the_time_cap_the_best_score_wins_and_ties_share(rules, scores, winners):
    state = play(table("R1", "W", "G2", rules=rules, scores=scores), "end")
    assert (state.winners, state.round_winner) == (winners, None)


def test_a_leavers_cards_go_under_the_draw_pile_and_seat_numbers_stay():
    before = table("Y1", "Y2 Y3", "Y4", scores=[1, 2, 3])
    state = play(before, "1 leave")
    assert state.events == (Left(1, 2),)
    assert (state.draw_pile, state.hands) == (before.draw_pile + cards("Y2 Y3"), (cards("Y1"), (), cards("Y4")))
    assert (state.players, state.scores, state.status) == (NAMES[:3], (1, 2, 3), ("playing", "left", "playing"))
    assert (state.in_play, state.next_seat(), legal(state, 1)) == ((0, 2), 2, [])
    assert refusal(state, "1 leave").code == "unknown_seat"


@pytest.mark.parametrize("phase", UNFINISHED)
def test_a_bystander_leaves_without_changing_the_choice(phase):
    before = in_phase(phase)
    state = play(before, "2 leave")
    assert state.events == (Left(2, len(before.hands[2])),)
    assert (state.turn, state.phase, state.decision, state.prompt) == (
        before.turn,
        phase,
        before.decision,
        before.prompt,
    )
    assert legal(state) == legal(before)


@pytest.mark.parametrize(
    ("phase", "following"),
    [("play", PLAY), ("drawn", PLAY), ("penalty", PLAY), ("choose", CHOOSE), ("round_over", ROUND_OVER)],
)
def test_when_the_seat_on_turn_leaves_the_next_seat_is_on_turn(phase, following):
    before = in_phase(phase)
    seat = before.turn
    state = play(before, f"{seat} leave")
    assert state.events == (Left(seat, len(before.hands[seat])), TurnChanged(seat + 1, following))
    assert (state.pending_draw, state.penalty_from, state.drawn_card) == (0, None, None)
    assert state.hands[seat + 1] == before.hands[seat + 1]
    assert faces(all_cards(state)) == faces(state.deck)


def test_the_next_seat_is_found_in_the_direction_of_play_past_empty_seats():
    assert play(table("Y1", "Y2", "Y3", "Y4", "Y5", direction=-1), "4 leave", "0 leave").turn == 3


def test_a_skip_passes_over_a_seat_that_is_in_play():
    assert play(table("RS B1 B2", "Y1", "Y2", "Y3"), "1 leave", "RS").events[1:] == (
        uno.Skipped(2),
        TurnChanged(3, PLAY),
    )


def test_an_opening_color_choice_passes_on_with_its_turn():
    state = play(flipped("W"), "0 leave")
    assert (state.prompt.seat, state.color) == (1, None)
    assert play(state, "1 choose red").events[-1] == TurnChanged(1, PLAY)


def test_an_opening_draw_four_hits_the_seat_after_the_new_chooser():
    state = play(flipped("W+4", uno.OFFICIAL.replace(first_flip="apply_all"), seats=4), "0 leave", "1 choose red")
    assert (sizes(state), state.turn) == ([0, 2, 6, 2], 3)


def test_any_other_prompt_is_dropped_and_a_leaver_is_no_longer_an_option():
    state = play(table("WSWAP B1 B2", "Y1", "Y2", "Y3", rules=uno.MATTEL_2015), "WSWAP red")
    assert play(state, "2 leave").prompt.options == (1, 3)
    state = play(state, "0 leave")
    assert (state.prompt, state.turn, state.phase, sizes(state)) == (None, 1, PLAY, [0, 1, 1, 1])


def test_a_leavers_draw_four_stands_but_cannot_be_challenged():
    state = play(in_phase("penalty"), "0 leave")
    assert (state.phase, state.pending_draw, state.challenge_color) == (PENALTY, 4, None)
    assert refusal(state, "challenge").code == "nothing_to_challenge"


def test_an_exposed_leaver_neither_escapes_nor_can_be_caught():
    state = play(table("R1 B2", "Y1", "Y2"), "R1", "0 leave")
    assert (state.events, state.exposed) == ((Left(0, 1),), None)


def test_a_leaver_cannot_win_and_its_cards_do_not_count():
    state = play(table("R1", "W", "G2", scores=[10, 400, 20]), "1 leave")
    assert play(state, "end").winners == (2,)
    assert play(state, "R1").scores == (12, 400, 20)
    assert play(table("R1", "W", "G2", rules=LOWEST, scores=[10, 0, 20]), "1 leave", "end").winners == (0,)


def test_a_leavers_cards_unblock_the_round():
    state = play(table("B1", "G2", "G3", "Y9", rest=1), "0 draw", "1 draw", "3 leave", "2 draw")
    assert (state.phase, state.hands[2]) == (PLAY, cards("G3 Y9"))
    assert play(state, "0 draw", "1 draw").phase is PLAY


@pytest.mark.parametrize("scoring", ["winner_takes", "lowest_wins", "rounds_won"])
def test_the_last_seat_holding_cards_wins_the_round_for_no_points_and_the_match(scoring):
    state = play(table("W", "R7", rules=uno.OFFICIAL.replace(scoring=scoring), scores=[5, 9]), "0 leave")
    assert state.events == (
        Left(0, 1),
        RoundEnded(1, (0, 0), (5, 9), (1,), ((), (card("R7"),))),
        MatchEnded((1,), (5, 9)),
    )


@pytest.mark.parametrize("phase", UNFINISHED)
def test_the_last_seat_wins_in_every_phase(phase):
    state = play(in_phase(phase), "0 leave", "1 leave")
    assert (state.phase, state.winners, state.prompt, state.pending_draw) == (MATCH_OVER, (2,), None, 0)


def test_the_match_goes_on_if_someone_is_waiting():
    state = play(table("B1", "R7"), "join Cy", "1 leave")
    assert (state.phase, state.round_winner, state.scores, state.turn) == (ROUND_OVER, 0, (0, 0, 0), 2)
    assert play(state, "0 leave").winners == (2,)
    assert play(state, "next").in_play == (0, 2)


def test_the_deal_passes_over_a_seat_that_left():
    state = play(table("Y1", "R1", "Y2", turn=1), "0 leave", "R1", "1 next")
    assert state.events[0] == RoundStarted(2, 1, (1, 2), 108)
    assert (state.hands[0], state.status[0]) == ((), "left")


@pytest.mark.parametrize("phase", UNFINISHED)
def test_a_joiner_takes_the_next_seat_and_changes_nothing_else(phase):
    before = in_phase(phase)
    state = play(before, "join Di")
    assert state.events == (Joined(3, "Di", 0),)
    assert (state.players, state.scores, state.hands) == (NAMES[:4], (*before.scores, 0), (*before.hands, ()))
    assert (state.status[3], state.phase, state.decision) == ("waiting", phase, before.decision)
    assert (legal(state), legal(state, 3)) == (legal(before), [])


def test_a_joiner_is_passed_over_until_the_next_deal():
    state = play(table("R1", "R2 B1 B2", turn=1), "join Cy", "R2")
    assert state.turn == 0
    state = play(state, "R1")
    assert (state.scores, state.places, state.turn) == ((3, 0, 0), (0, 1), 2)
    state = play(state, "2 next")
    assert [(event.seat, event.count) for event in state.events if isinstance(event, Dealt)] == [(0, 7), (1, 7), (2, 7)]
    assert state.status == ("playing",) * 3


def test_under_lowest_wins_a_joiner_starts_at_the_highest_score_at_the_table():
    state = table("R1", "R2", "R3", rules=LOWEST, scores=[40, 90, 70])
    assert play(state, "join Di").events == (Joined(3, "Di", 90),)
    assert play(state, "1 leave", "join Di").scores == (40, 90, 70, 70)


def test_a_full_table_refuses_a_joiner_until_somebody_leaves():
    state = play(uno.new_game(9, seed=0), "join Jo")
    assert refusal(state, "join Kit").code == "table_full"
    assert play(state, "3 leave", "join Kit").events == (Joined(10, "Kit", 0),)


def test_the_deck_never_grows():
    state = play(uno.new_game(6, uno.REGULAR_DECK, seed=0), "join Gus")
    assert len(state.deck) == 54
    assert refusal(state, "join Hal").code == "table_full"
    assert uno.why_not(play(state, "0 leave"), uno.Join("Hal")) is None


@pytest.mark.parametrize(("hand_size", "fits"), [(13, True), (14, False)])
def test_a_joiner_needs_a_hand_with_a_flip_and_a_card_to_spare(hand_size, fits):
    state = uno.new_game(3, uno.REGULAR_DECK.replace(hand_size=hand_size), seed=0)
    assert (uno.why_not(state, uno.Join("Di")) is None) == fits


def test_a_name_is_free_again_once_its_seat_has_left():
    state = table("R1", "R2", "R3")
    assert refusal(state, "join  BO ").code == "name_taken"
    assert play(state, "1 leave", "join Bo").players == ("Ann", "Bo", "Cy", "Bo")
