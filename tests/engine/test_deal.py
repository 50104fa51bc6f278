"""The deal, the first flip, and tables laid out with `position`."""

import pytest

import unoengine as uno
from unoengine import Chose, ColorChanged, Dealt, Drew, Flipped, Reversed, RoundStarted, Skipped, TurnChanged

from helpers.moves import all_cards, faces, play
from helpers.tables import BLUE, CHOOSE, GREEN, PLAY, RED, card, cards, flipped, legal, message, refusal, sizes, table

FIRST_FLIPS = ("official", "apply_all", "numbers_only", "mattel_2001")
APPLY_ALL = uno.OFFICIAL.replace(first_flip="apply_all")


def after_the_deal(state):
    return tuple(event for event in state.events if not isinstance(event, RoundStarted | Dealt))


@pytest.mark.parametrize("players", [2, 4, 10])
def test_seven_cards_each_and_the_last_seat_deals(players):
    state = uno.new_game(players, uno.OFFICIAL.replace(first_flip="numbers_only"), seed=1)
    assert sizes(state) == [7] * players
    assert (len(state.discard_pile), len(state.draw_pile)) == (1, 107 - 7 * players)
    assert (state.dealer, state.turn, state.direction, state.phase) == (players - 1, 0, 1, PLAY)
    assert state.players == tuple(f"Seat {seat}" for seat in range(players))
    assert (state.scores, state.status) == ((0,) * players, ("playing",) * players)
    assert (state.round_number, state.turn_count, state.step, state.decision, state.pending_draw) == (1, 0, 0, 0, 0)
    assert (state.round_winner, state.winners, state.is_over) == (None, (), False)
    assert (state.prompt, state.exposed, state.drawn_card, state.penalty_from) == (None,) * 4


def test_cards_are_dealt_one_at_a_time_from_the_seat_after_the_dealer():
    state = flipped("R5", dealer=0, then="Y1 Y2")
    assert state.hands == (cards("G3 B3"), cards("G1 B1"), cards("G2 B2"))
    assert (state.discard_pile, state.draw_pile[:2], state.color) == (cards("R5"), cards("Y1 Y2"), RED)
    assert state.events == (
        RoundStarted(1, 0, (0, 1, 2), 108),
        Dealt(1, 2, cards("G1 B1")),
        Dealt(2, 2, cards("G2 B2")),
        Dealt(0, 2, cards("G3 B3")),
        Flipped(card("R5")),
        TurnChanged(1, PLAY),
    )
    assert faces(all_cards(state)) == faces(uno.OFFICIAL.cards(3))


def test_a_seed_decides_the_deal_for_good():
    state = uno.new_game(2, seed=1)
    assert state.hands == (cards("B2 G8 RS Y+2 G+2 RS Y4"), cards("B8 R2 B5 Y+2 W BS RR"))
    assert state == uno.new_game(2, seed=1)
    assert state.hands != uno.new_game(2, seed=2).hands


def test_no_seed_means_128_fresh_bits():
    seeds = {uno.new_game(2).seed for _ in range(64)}
    assert len(seeds) == 64
    assert max(seeds).bit_length() == 128


def test_names_are_trimmed_and_kept_in_order():
    assert uno.new_game(iter([" Zoë ", "Ann Lee", "李"])).players == ("Zoë", "Ann Lee", "李")


@pytest.mark.parametrize("first_flip", FIRST_FLIPS)
def test_on_a_flipped_number_the_first_seat_starts(first_flip):
    state = flipped("R0", uno.OFFICIAL.replace(first_flip=first_flip))
    assert after_the_deal(state) == (Flipped(card("R0")), TurnChanged(0, PLAY))


@pytest.mark.parametrize("first_flip", ["official", "apply_all", "mattel_2001"])
def test_a_flipped_skip_skips_the_first_seat(first_flip):
    state = flipped("RS", uno.OFFICIAL.replace(first_flip=first_flip))
    assert after_the_deal(state) == (Flipped(card("RS")), Skipped(0), TurnChanged(1, PLAY))


@pytest.mark.parametrize(
    ("first_flip", "seats", "starter"),
    [("official", 4, 3), ("apply_all", 4, 3), ("mattel_2001", 4, 2), ("official", 2, 1), ("mattel_2001", 2, 0)],
)
def test_on_a_flipped_reverse_the_dealer_starts_or_in_2001_the_seat_before(first_flip, seats, starter):
    state = flipped("RR", uno.OFFICIAL.replace(first_flip=first_flip), seats=seats)
    assert after_the_deal(state) == (Flipped(card("RR")), Reversed(-1), TurnChanged(starter, PLAY))
    assert (state.turn, state.direction) == (starter, -1)


@pytest.mark.parametrize("rules", [uno.OFFICIAL, APPLY_ALL, uno.MATTEL_2001, uno.PARTY])
def test_a_flipped_draw_two_is_drawn_and_cannot_be_answered(rules):
    state = flipped("R+2", rules, then="Y1 Y2")
    drew = Drew(0, 2, cards("Y1 Y2"), "penalty")
    assert after_the_deal(state) == (Flipped(card("R+2")), drew, Skipped(0), TurnChanged(1, PLAY))
    assert (sizes(state), state.pending_draw, state.turn_count) == ([4, 2, 2], 0, 0)


@pytest.mark.parametrize("rules", [uno.OFFICIAL, APPLY_ALL, uno.KIDS])
def test_on_a_flipped_wild_the_first_seat_chooses_and_then_takes_its_turn(rules):
    state = flipped("W", rules)
    assert after_the_deal(state) == (Flipped(card("W")), TurnChanged(0, CHOOSE))
    assert state.color is None
    assert state.prompt == uno.Prompt(0, "Choose the color to start with.", tuple(uno.Color), "color")
    state = play(state, "choose blue")
    assert state.events == (Chose(0, BLUE, "color"), ColorChanged(BLUE), TurnChanged(0, PLAY))
    assert (state.color, state.prompt, state.turn_count) == (BLUE, None, 0)
    assert legal(state) == ["0 play B1 uno", "0 play B1", "0 draw"]


@pytest.mark.parametrize("base", [uno.OFFICIAL, uno.CLASSIC, uno.PARTY])
@pytest.mark.parametrize(("seats", "starter"), [(2, 0), (3, 2)])
def test_under_apply_all_a_flipped_draw_four_hits_the_second_seat_with_no_answer(base, seats, starter):
    state = flipped("W+4", base.replace(first_flip="apply_all"), seats=seats, then="Y1 Y2 Y3 Y4")
    assert after_the_deal(state) == (Flipped(card("W+4")), TurnChanged(0, CHOOSE))
    state = play(state, "choose green")
    assert state.events == (
        Chose(0, GREEN, "color"),
        ColorChanged(GREEN),
        Drew(1, 4, cards("Y1 Y2 Y3 Y4"), "penalty"),
        Skipped(1),
        TurnChanged(starter, PLAY),
    )
    assert refusal(state, "challenge").code == "nothing_to_challenge"


@pytest.mark.parametrize(
    ("first_flip", "returned"),
    [("official", "W+4"), ("mattel_2001", "W W+4"), ("numbers_only", "RS RR R+2 W W+4")],
)
def test_a_flip_that_may_not_open_is_shuffled_back(first_flip, returned):
    for flip in returned.split():
        state = flipped(flip, uno.OFFICIAL.replace(first_flip=first_flip), then="Y1 Y2 Y3")
        flips = [event for event in state.events if isinstance(event, Flipped)]
        assert (flips[0], flips[-1]) == (Flipped(card(flip), returned=True), Flipped(state.top))
        assert all(event.returned for event in flips[:-1])
        assert state.hands[1:] == (cards("G2 B2"), cards("G3 B3"))
        assert state.discard_pile == (state.top,)
        assert (state.top, *state.draw_pile[:2]) != cards("Y1 Y2 Y3")
        assert faces(all_cards(state)) == faces(state.deck)


def test_numbers_only_flips_until_it_finds_a_number():
    rules = uno.OFFICIAL.replace(first_flip="numbers_only")
    assert {uno.new_game(2, rules, seed=seed).top.kind for seed in range(60)} == {uno.CardKind.NUMBER}


def test_with_no_acceptable_card_left_to_flip_the_cards_are_dealt_afresh():
    rules = uno.OFFICIAL.replace(hand_size=52)
    all_but_the_fours = [each for each in rules.cards(2) if each != card("W+4")]
    state = uno.new_game(2, rules, seed=0, rigged=all_but_the_fours)
    assert state.top != card("W+4")
    assert state.hands[1] != tuple(all_but_the_fours[1::2])
    assert faces(all_cards(state)) == faces(state.deck)
    assert [event.count for event in state.events if isinstance(event, Dealt)] == [52, 52]


def test_one_acceptable_card_left_is_enough():
    rules = uno.OFFICIAL.replace(hand_size=53)
    dealt = list(rules.cards(2))[1:-1]
    state = uno.new_game(2, rules, seed=0, rigged=dealt)
    assert (state.hands[0], state.top, state.draw_pile) == (tuple(dealt[::2]), card("R0"), cards("W+4"))


def test_a_deck_with_no_acceptable_flip_is_refused():
    rules = uno.OFFICIAL.on_regular_deck(wild="A 2 3 4 5 6 7 8 9 10").replace(first_flip="numbers_only")
    assert message(uno.SetupError, uno.new_game, 2, rules) == (
        "No card in this deck may be the first flip under 'numbers_only': use 'apply_all'."
    )


def test_the_deal_moves_up_one_seat_and_everything_of_the_round_is_reset():
    state = table("R1", "G1", "G2", direction=-1, rules=uno.OFFICIAL.replace(first_flip="numbers_only"))
    state = play(state, "R1", "0 next")
    assert state.events[0] == RoundStarted(2, 0, (0, 1, 2), 108)
    assert [event.seat for event in state.events if isinstance(event, Dealt)] == [1, 2, 0]
    assert (state.round_number, state.dealer, state.turn, state.direction, state.phase) == (2, 0, 1, 1, PLAY)
    assert (state.round_winner, state.places, state.turn_count, state.scores) == (None, (), 0, (3, 0, 0))
    assert (sizes(state), len(state.discard_pile), len(state.draw_pile)) == ([7, 7, 7], 1, 86)


def test_the_deal_goes_round_the_table_with_a_new_shuffle_each_time():
    state = uno.new_game(3, uno.KIDS.replace(hand_size=1, target=99), seed=0)
    deals = [state]
    while state.round_number < 5:
        state = uno.apply(state, action := uno.legal_actions(state)[0])
        deals += [state] * isinstance(action, uno.NextRound)
    assert [deal.dealer for deal in deals] == [2, 0, 1, 2, 0]
    assert len({deal.draw_pile for deal in deals}) == 5


def test_position_lays_out_the_table_as_given():
    state = uno.position(
        hands=["R1 W", ["green 2", card("G3")], card("Y4")],
        top="W+4",
        color="blue",
        draw="B1 B2",
        discard="Y8 Y9",
        turn=1,
        direction=-1,
        scores=[10, 0, 30],
    )
    assert state.hands == (cards("R1 W"), cards("G2 G3"), cards("Y4"))
    assert (state.discard_pile, state.draw_pile[:2], len(state.draw_pile)) == (cards("W+4 Y8 Y9"), cards("B1 B2"), 100)
    assert (state.color, state.turn, state.direction, state.scores, state.dealer) == (BLUE, 1, -1, (10, 0, 30), 2)
    assert (state.phase, state.pending_draw, state.exposed, state.events, state.seed) == (PLAY, 0, None, (), 0)
    assert (state.rules, state.players) == (uno.OFFICIAL, ("Seat 0", "Seat 1", "Seat 2"))


@pytest.mark.parametrize(
    ("rest", "counts"),
    [("draw", [1, 1, 104, 2]), ("discard", [1, 1, 1, 105]), (0, [104, 1, 1, 2]), (1, [1, 104, 1, 2])],
)
def test_the_cards_not_named_go_under_the_pile_or_hand_that_rest_names(rest, counts):
    state = table("R1", "R2", draw="R3", discard="R4", rest=rest)
    assert [*sizes(state), len(state.draw_pile), len(state.discard_pile)] == counts
    assert (state.hands[0][0], state.hands[1][0], state.draw_pile[0], *state.discard_pile[:2]) == cards(
        "R1 R2 R3 R5 R4"
    )
    assert faces(all_cards(state)) == faces(state.deck)


def test_the_seed_of_a_position_shuffles_the_rest():
    assert table("R1", "R2", seed=1) == table("R1", "R2", seed=1)
    assert table("R1", "R2", seed=1).draw_pile != table("R1", "R2", seed=2).draw_pile


def test_the_rest_may_fill_an_empty_hand_and_a_color_may_repeat_the_top_cards():
    state = table("R1", "", rest=1, color="red")
    assert (sizes(state), state.color) == ([1, 106], RED)


def test_a_hand_may_be_written_in_words():
    assert table("red 5 2 blue wild draw four", "wild, +4").hands == (cards("R5 B2 W+4"), cards("W W+4"))
