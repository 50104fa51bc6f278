"""The two decks: their cards, points, mappings and packs."""

from collections import Counter

import pytest

import unoengine as uno
from unoengine import CardKind

from helpers.moves import all_cards, faces, play
from helpers.tables import BLUE, GREEN, NO_JOKERS, RED, YELLOW, card, legal, message, refusal, sizes, table

REGULAR = uno.REGULAR_DECK


def playing_as(rules, kind):
    return {each.face for each in rules.cards(2) if each.kind is kind}


def test_the_uno_deck_has_108_cards():
    twice = [*"123456789SR", "+2"]
    expected = {color + symbol: 2 for color in "RYGB" for symbol in twice} | {color + "0": 1 for color in "RYGB"}
    assert Counter(map(str, uno.OFFICIAL.cards(4))) == expected | {"W": 4, "W+4": 4}


def test_the_uno_deck_is_worth_1240_points():
    assert sum(each.points for each in uno.OFFICIAL.cards(4)) == 1240


@pytest.mark.parametrize(
    ("face", "kind", "color", "number", "points", "label"),
    [
        ("R0", CardKind.NUMBER, RED, 0, 0, "Red 0"),
        ("G9", CardKind.NUMBER, GREEN, 9, 9, "Green 9"),
        ("YS", CardKind.SKIP, YELLOW, None, 20, "Yellow Skip"),
        ("GR", CardKind.REVERSE, GREEN, None, 20, "Green Reverse"),
        ("B+2", CardKind.DRAW_TWO, BLUE, None, 20, "Blue Draw Two"),
        ("W", CardKind.WILD, None, None, 50, "Wild"),
        ("W+4", CardKind.WILD_DRAW_FOUR, None, None, 50, "Wild Draw Four"),
        ("AC", CardKind.NUMBER, GREEN, 1, 1, "Ace of Clubs"),
        ("5D", CardKind.NUMBER, RED, 5, 5, "5 of Diamonds"),
        ("10H", CardKind.NUMBER, YELLOW, 10, 10, "10 of Hearts"),
        ("JS", CardKind.SKIP, BLUE, None, 20, "Jack of Spades"),
        ("QD", CardKind.DRAW_TWO, RED, None, 20, "Queen of Diamonds"),
        ("KC", CardKind.REVERSE, GREEN, None, 20, "King of Clubs"),
        ("JK1", CardKind.WILD, None, None, 50, "First Joker"),
        ("JK2", CardKind.WILD_DRAW_FOUR, None, None, 50, "Second Joker"),
    ],
)
def test_what_a_card_is(face, kind, color, number, points, label):
    it = card(face, uno.OFFICIAL if face[0] in "RYGBW" else REGULAR)
    assert (it.kind, it.color, it.number, it.points, it.label) == (kind, color, number, points, label)
    assert (it.is_wild, it.face, str(it), repr(it)) == (color is None, face, face, f"<Card {face}>")


def test_each_color_has_its_suit():
    assert [(color, color.suit, color.suit_name) for color in uno.Color] == [
        ("red", "♦", "diamonds"),
        ("yellow", "♥", "hearts"),
        ("green", "♣", "clubs"),
        ("blue", "♠", "spades"),
    ]


def test_a_regular_pack_has_54_or_52_different_cards():
    suited = [rank + suit for rank in ["A", *map(str, range(2, 11)), *"JQK"] for suit in "CDHS"]
    assert faces(NO_JOKERS.cards(2)) == sorted(suited)
    assert faces(REGULAR.cards(2)) == sorted([*suited, "JK1", "JK2"])


def test_a_regular_card_plays_as_an_uno_card():
    assert card("QD", REGULAR).plays_as == card("R+2") != card("QD", REGULAR)
    assert (card("QD", REGULAR).is_regular, card("R+2").is_regular) == (True, False)


def test_without_jokers_the_fives_and_the_ace_of_spades_are_wild():
    assert playing_as(NO_JOKERS, CardKind.WILD) == {"5C", "5D", "5H", "5S"}
    assert playing_as(NO_JOKERS, CardKind.WILD_DRAW_FOUR) == {"AS"}


def test_a_stand_in_keeps_its_face_and_loses_its_suit_and_rank():
    five = card("5C", NO_JOKERS)
    assert (five.face, five.label, five.color, five.number, five.points) == ("5C", "5 of Clubs", None, None, 50)
    assert five != card("5C", REGULAR)
    state = table("AD 2S 3H", "4C", rules=NO_JOKERS, top="AS", color="hearts")
    assert legal(state) == ["0 play 3H", "0 draw"]


def test_a_stand_in_is_not_of_the_color_in_force():
    state = table("AS 5D 2C", "4C", rules=uno.OFFICIAL.on_regular_deck(jokers=False), top="7D")
    assert sizes(play(state, "AS clubs")) == [2, 5]


@pytest.mark.parametrize(
    "eights", ["8", 8, "eight", "eights", "all 8s", "8C 8D 8H 8S", ["8c", "8♦", "8 of hearts", "8S"]]
)
def test_users_may_name_the_wilds(eights):
    rules = uno.OFFICIAL.on_regular_deck(jokers=False, wild=eights)
    assert playing_as(rules, CardKind.WILD) == {"8C", "8D", "8H", "8S"}
    assert playing_as(rules, CardKind.WILD_DRAW_FOUR) == {"AS"}
    assert card("5C", rules).number == 5


@pytest.mark.parametrize(
    ("options", "wilds", "fours"),
    [
        ({"jokers": False, "wild_draw_four": "2H, queen of spades"}, "5C 5D 5H 5S", "2H QS"),
        ({"jokers": False, "wild_draw_four": "5S"}, "5C 5D 5H", "5S"),
        ({"jokers": False, "wild": "A"}, "AC AD AH AS", ""),
        ({"jokers": False, "wild": "jacks"}, "JC JD JH JS", "AS"),
        ({"jokers": False, "wild": "", "wild_draw_four": []}, "", ""),
        ({"wild": "8H"}, "8H JK1", "JK2"),
        ({"wild": "JK2"}, "JK1 JK2", ""),
        ({"wild": "JK2", "wild_draw_four": "JK1"}, "JK2", "JK1"),
    ],
)
def test_a_named_card_wins_over_the_usual_mapping(options, wilds, fours):
    rules = uno.OFFICIAL.on_regular_deck(**options)
    assert playing_as(rules, CardKind.WILD) == set(wilds.split())
    assert playing_as(rules, CardKind.WILD_DRAW_FOUR) == set(fours.split())


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"wild": "8s"}, "wild='8s' could mean all four 8s or the 8 of Spades: write '8' or '8S'."),
        ({"wild": "R5"}, "wild can't be 'R5': name a rank, like '8', or cards, like 'AS 2H'."),
        ({"wild": "8", "wild_draw_four": "8S"}, "8S can't be both wild and wild_draw_four: name each card once."),
        (
            {"jokers": False, "wild": "JK1"},
            "A joker is named as a wild, but jokers is False: put the jokers in or name another card.",
        ),
        ({"jokers": "no"}, "jokers must be True or False, not 'no'."),
        ({"joker": False}, "on_regular_deck has no option 'joker'. Did you mean 'jokers'?"),
    ],
)
def test_a_mapping_that_makes_no_sense_is_refused(options, expected):
    assert message(uno.SetupError, uno.OFFICIAL.on_regular_deck, **options) == expected


@pytest.mark.parametrize("players", range(2, 11))
def test_one_pack_deals_to_seven_and_two_to_ten(players):
    packs = 1 if players <= 7 else 2
    assert len(all_cards(uno.new_game(players, REGULAR, seed=0))) == 54 * packs
    assert len(all_cards(uno.new_game(players, NO_JOKERS, seed=0))) == 52 * packs
    assert len(uno.OFFICIAL.cards(players)) == 108


@pytest.mark.parametrize(("hand_size", "size"), [(25, 52), (26, 104), (51, 104), (52, 156)])
def test_the_fewest_packs_leave_a_card_to_draw(hand_size, size):
    assert len(NO_JOKERS.replace(hand_size=hand_size).cards(2)) == size


def test_a_stated_number_of_packs_is_used():
    assert Counter(REGULAR.on_regular_deck(packs=3).cards(2)) == Counter(REGULAR.cards(2) * 3)
    assert len(uno.OFFICIAL.replace(deck=uno.Deck("uno", packs=2)).cards(2)) == 216


def test_too_few_stated_packs_get_the_remedy():
    assert message(uno.SetupError, uno.new_game, 8, REGULAR.on_regular_deck(packs=1)) == (
        "54 cards are too few for 8 hands of 7, a first flip and a card to draw: "
        "use packs=2, lower hand_size or seat fewer players."
    )


def test_a_deck_holds_1000_cards_at_most():
    assert len(REGULAR.on_regular_deck(packs=18).cards(2)) == 972
    assert len(REGULAR.on_regular_deck(jokers=False, packs=19).cards(2)) == 988
    assert message(uno.SetupError, REGULAR.on_regular_deck, packs=19) == (
        "packs (a deck holds 1,000 cards at most) must be a whole number from 1 to 18, not 19."
    )
    assert message(uno.SetupError, uno.new_game, 10, REGULAR.replace(hand_size=100)) == (
        "54 cards are too few for 10 hands of 100, a first flip and a card to draw: "
        "lower hand_size or seat fewer players."
    )


def test_plain_wild_turns_the_draw_fours_of_either_deck_into_wilds():
    assert faces(each for each in uno.KIDS.cards(2) if each.is_wild) == ["W"] * 8
    assert playing_as(uno.KIDS.on_regular_deck(), CardKind.WILD) == {"JK1", "JK2"}
    assert playing_as(uno.KIDS.on_regular_deck(jokers=False), CardKind.WILD) == {"5C", "5D", "5H", "5S", "AS"}


def test_only_two_packs_have_twins_to_jump_in_with():
    assert legal(table("2C", "7D 3C 4C", rules=uno.PARTY.on_regular_deck(packs=2), top="7D"), 1) == ["1 play 7D"]
    assert refusal(table("2C", "7H 3C", rules=uno.PARTY.on_regular_deck(), top="7D"), "1 7H").code == "not_your_turn"
