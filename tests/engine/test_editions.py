"""What the scenarios can't say of No Mercy and Flip. UNOENGINE_MATCHES=200 plays that many at each table."""

import json
import os
from collections import Counter

import pytest

import unoengine as uno
from unoengine import FLIP, NO_MERCY, Color, house
from unoengine.testing import check_ruleset

from helpers.moves import all_cards, faces, play
from helpers.tables import message

MATCHES = int(os.environ.get("UNOENGINE_MATCHES", 1))
EDITIONS = pytest.mark.parametrize("rules", [NO_MERCY, FLIP], ids=["no_mercy", "flip"])


def census(cards):
    """Of one color, and the wilds."""
    return Counter((card.face, card.points) for card in cards if card.color in (None, cards[0].color))


def test_the_no_mercy_deck():
    actions = {("RS", 20): 3, ("RR", 20): 3, ("R+2", 20): 3, ("R+4", 20): 2, ("RALL", 20): 3, ("RSE", 20): 2}
    wilds = {("WR+4", 50): 8, ("W+6", 50): 4, ("W+10", 50): 4, ("WROUL", 50): 8}
    assert census(NO_MERCY.cards(6)) == {(f"R{n}", n): 2 for n in range(10)} | actions | wilds
    assert (len(NO_MERCY.cards(6)), NO_MERCY.max_players, NO_MERCY.hand_size) == (168, 6, 7)


def test_the_flip_deck():
    light = {("R+1", 10): 2, ("RS", 20): 2, ("RR", 20): 2, ("RF", 20): 2, ("W", 40): 4, ("W+2", 50): 4}
    dark = {("P+5", 20): 2, ("PSE", 30): 2, ("PR", 20): 2, ("PF", 20): 2, ("W", 40): 4, ("WCOLOR", 60): 4}
    assert census(FLIP.cards(10)) == {(f"R{n}", n): 2 for n in range(1, 10)} | light
    assert census(FLIP.cards(10, "dark")) == {(f"P{n}", n): 2 for n in range(1, 10)} | dark
    assert len(FLIP.cards(10)) == 112


def test_the_dark_colors_are_colors_that_no_loop_meets():
    assert (list(Color), len(Color), next(reversed(Color))) == (["red", "yellow", "green", "blue"], 4, "blue")
    assert FLIP.colors == (*Color, Color("pink"), Color.TEAL, Color.ORANGE, Color.PURPLE)
    assert uno.OFFICIAL.colors == tuple(Color)
    assert len({color.suit for color in FLIP.colors}) == 8


TABLE = uno.position(FLIP, hands=["RF/P8 R1/V2 R1/P3", "G4/T9 Y2/T1"], top="R5/P2", draw="Y7/O2")


def test_a_seat_sees_the_backs_of_other_hands_alone():
    views = [uno.view(TABLE, seat) for seat in (0, 1, None)]
    assert [[" ".join(map(str, backs)) for backs in view.backs] for view in views] == [
        ["", "T1 T9"],
        ["P3 P8 V2", ""],
        ["", ""],
    ]
    assert {str(view.draw_back) for view in views} == {"O2"}


def test_a_flip_shows_each_seat_only_its_own_new_hand():
    state = play(TABLE, "RF")
    [event] = [event for event in uno.view(state, 1).events if isinstance(event, uno.TurnedOver)]
    assert event.hands == (None, state.hands[1])


def test_a_single_face_takes_the_first_card_that_is_left():
    state = uno.position(FLIP, hands=["R1 R2", "R1/P3"], top="R5")
    assert faces(uno.view(state, 1).backs[0]) == ["OR", "V2"]


@pytest.mark.parametrize(
    ("hand", "words"),
    [("R1/P9", "No R1 with P9 on its other side"), ("P3/R1", "a light face and then"), ("P3", "the side in force")],
)
def test_a_card_that_the_deck_lacks_is_refused(hand, words):
    assert words in message(uno.SetupError, uno.position, FLIP, hands=[hand, "G1"], top="R5")


def test_a_save_whose_backs_were_swapped_is_refused():
    data = json.loads(uno.to_json(TABLE))
    data["backs"]["hands"][0].reverse()
    assert "don't pair" in message(uno.LoadError, uno.from_json, json.dumps(data))


def test_roulette_draws_are_face_up_and_draw_color_draws_are_not():
    roulette = play(uno.position(NO_MERCY, hands=["WROUL R1", "G1"], top="R5", draw="R2 B7"), "WROUL", "choose blue")
    dark = uno.position(FLIP, hands=["WCOLOR T1", "O7"], top="T9", side="dark", draw="O1 P1")
    seen = [uno.view(state, None).events for state in (roulette, play(dark, "WCOLOR pink", "accept"))]
    assert [event.cards and faces(event.cards) for e in seen for event in e if type(event) is uno.Drew] == [
        ["B7", "R2"],
        None,
    ]


@pytest.mark.parametrize("rules", [FLIP, FLIP.with_house(house.OpenHands(at_most=4), "seven_zero")], ids=str)
def test_a_sample_keeps_every_back_that_was_seen(rules):
    record = uno.play_out(uno.new_game(4, rules, seed=3), seed=3, until="round")
    for step, state in list(enumerate(record.states()))[::4]:
        view = uno.view(state, [0, 1, None][step % 3])
        sample = uno.resample(view, step)
        assert uno.view(sample, view.seat) == view
        assert uno.from_json(uno.to_json(sample)) == sample
    assert len({uno.resample(uno.view(record.start, 0), seed).hands for seed in range(5)}) == 5


def test_small_hands_lie_open_in_every_view_and_sample():
    rules = uno.OFFICIAL.with_house("open_hands")
    state = uno.position(rules, hands=["B1 B2", "G1 G2 G3"], top="R5", draw="Y9")
    view = uno.view(state, None)
    assert view.shown_hands == (state.hands[0], ())
    assert uno.resample(view, 1).hands[0] == state.hands[0]
    assert uno.from_json(uno.to_json(view)) == view
    assert uno.view(play(state, "draw"), 1).shown_hands == ()


@EDITIONS
@pytest.mark.parametrize("name", house.CATALOGUE)
def test_each_catalogue_rule_passes_the_kit_or_is_refused_with_a_reason(rules, name):
    adds_cards = name in ("swap_hands", "shuffle_hands", "discard_all", "color_roulette")
    if rules is FLIP and adds_cards:
        assert "come in fixed pairs" in message(uno.SetupError, rules.with_house, name)
    elif os.environ.get("UNOENGINE_ALL_PAIRS"):
        assert check_ruleset(rules.with_house(name), games=6).steps
    else:
        state = uno.play_out(uno.new_game(4, rules.with_house(name), seed=1), seed=1, until="round").state
        assert (state.is_round_live, Counter(all_cards(state))) == (False, Counter(state.deck))


@EDITIONS
def test_an_edition_passes_the_kit(rules):
    assert check_ruleset(rules, games=4).steps


@EDITIONS
@pytest.mark.parametrize("players", [2, 4, 6])
def test_matches_end_with_every_card(rules, players):
    for seed in range(MATCHES):
        record = uno.play_out(uno.new_game(players, rules, seed=seed), ["smart", "random"] * (players // 2), seed=seed)
        assert record.state.is_over, seed
        assert {len(all_cards(state)) for state in record.states()} == {168 if rules is NO_MERCY else 112}, seed
