import pickle

import pytest

import unoengine as uno
from unoengine import Card, CardKind, Color, Phase

from helpers.moves import play
from helpers.probes import effects, hands, message, rule, table_with

DRAW_THREE = CardKind("draw_three", symbol="+3", points=30, draws=3)
LEAP = CardKind("leap", symbol="LEAP", points=25, skips=2)
BOUNCE = CardKind("bounce", symbol="X", points=35, reverses=True, draws=1)
WILD_SIX = CardKind("wild_draw_six", symbol="+6", points=60, wild=True, draws=6)
WILD_SKIP = CardKind("wild_skip", symbol="S", points=45, wild=True, skips=1)
EXTRAS = (
    *(Card(kind, color) for kind in (DRAW_THREE, LEAP, BOUNCE) for color in ("red", "green")),
    Card(CardKind.NUMBER, "red", 11),
    *[Card(WILD_SIX), Card(WILD_SKIP)] * 2,
)
MORE = rule("more", deck=lambda cards: cards + EXTRAS)


def after(text, *house, **layout):
    first = text.split()[0]
    return play(table_with(MORE, *house, **{"hands": [f"{first} R1 R2", "Y1", "Y2", "Y3"], **layout}), text)


def flipped(card, first_flip="official"):
    rules = uno.OFFICIAL.replace(hand_size=1, first_flip=first_flip).with_house(MORE)
    return uno.new_game(4, rules, rigged=f"B1 B2 B3 B4 {card}", seed=0)


def sizes(state):
    return [len(hand) for hand in state.hands]


@pytest.mark.parametrize(
    ("card", "face", "label", "points"),
    [
        (Card(DRAW_THREE, "red"), "R+3", "Red Draw Three", 30),
        (Card(LEAP, Color.GREEN), "GLEAP", "Green Leap", 25),
        (Card(WILD_SIX), "W+6", "Wild Draw Six", 60),
        (Card(CardKind.NUMBER, "red", 11), "R11", "Red 11", 11),
    ],
)
def test_a_new_card_is_written_read_and_scored(card, face, label, points):
    rules = uno.OFFICIAL.with_house(MORE)
    assert (str(card), card.label) == (face, label)
    assert uno.parse_card(face, rules) is uno.parse_card(label, rules) is pickle.loads(pickle.dumps(card)) is card
    assert play(table_with(MORE, hands=["R1", face]), "R1").scores == (points, 0)
    with pytest.raises(uno.NotationError):
        uno.parse_card(face)


def test_a_kind_made_twice_is_one_kind():
    assert CardKind("leap", symbol="LEAP", points=25, skips=2) is LEAP
    assert CardKind("leap", symbol="LEAP", points=26, skips=2) is not LEAP


def test_a_colored_card_matches_by_color_or_symbol():
    state = table_with(MORE, hands=["G+3 G+2 GLEAP RLEAP W+6", "Y1"], top="R+3")
    assert [str(card) for card in uno.playable_cards(state, 0)] == ["G+3", "RLEAP", "W+6"]


@pytest.mark.parametrize(
    ("text", "held", "turn", "direction"),
    [
        ("R+3", [2, 4, 1, 1], 2, 1),
        ("RLEAP", [2, 1, 1, 1], 3, 1),
        ("RX", [2, 1, 1, 2], 2, -1),
        ("W+6 blue", [2, 7, 1, 1], 2, 1),
        ("WS blue", [2, 1, 1, 1], 2, 1),
    ],
)
def test_a_kinds_fields_are_its_effect(text, held, turn, direction):
    state = after(text)
    assert (sizes(state), state.turn, state.direction) == (held, turn, direction)


def test_with_two_players_a_reversing_penalty_still_hits_the_other_seat():
    state = after("RX", hands=["RX R1 R2", "Y1"])
    assert (sizes(state), state.turn) == ([2, 2], 0)


def test_a_new_drawing_wild_is_never_challenged():
    assert after("W+6 blue", base=uno.CLASSIC).phase is Phase.PLAY


def test_a_last_drawing_card_counts():
    state = after("R+3", hands=["R+3", "Y1"])
    assert (hands(state), state.scores) == (["", "Y1 Y6 Y7 Y8"], (22, 0))


@pytest.mark.parametrize(
    ("mixed", "answers"), [("never", ["G+3"]), ("upward", ["G+3", "W+6"]), ("any", ["G+3", "W+6", "R+2"])]
)
def test_stacking_knows_new_drawing_cards(mixed, answers):
    state = after("R+3", uno.house.Stacking(mixed=mixed), hands=["R+3 B1 B2", "G+3 W+6 R+2 G+2 R1"])
    assert [str(card) for card in uno.playable_cards(state, 1)] == answers
    assert play(state, "G+3").pending_draw == 6


@pytest.mark.parametrize(
    ("card", "held", "turn"), [("R+3", [4, 1, 1, 1], 1), ("RLEAP", [1, 1, 1, 1], 2), ("RX", [1, 1, 1, 2], 2)]
)
def test_a_flipped_colored_card_has_its_effect(card, held, turn):
    state = flipped(card)
    assert (sizes(state), state.turn, state.phase) == (held, turn, Phase.PLAY)
    assert effects(flipped(card, "numbers_only"))[5] == uno.Flipped(state.top, returned=True)


def test_a_flipped_wild_only_asks_for_the_color():
    state = play(flipped("WS"), "choose blue")
    assert (state.color, state.turn) == (Color.BLUE, 0)


def test_a_flipped_drawing_wild_is_treated_as_a_draw_four():
    assert uno.Flipped(Card(WILD_SIX), returned=True) in flipped("W+6").events
    state = play(flipped("W+6", "apply_all"), "choose blue")
    assert (sizes(state), state.turn) == ([1, 7, 1, 1], 2)


def test_the_first_flip_is_not_a_play():
    probe = rule(effect=lambda t, _: t.announce("Effect."), after_play=lambda t, _: t.announce("After."))
    assert uno.new_game(2, uno.OFFICIAL.with_house(probe), seed=0).rules_used == ()


def test_a_game_with_new_cards_is_saved():
    state = after("W+6 blue", "stacking")
    assert uno.from_json(uno.to_json(state), plugins=[MORE]) == state


@pytest.mark.parametrize(
    ("card", "clash"),
    [
        (Card(CardKind("stop", symbol="S", points=1), "red"), "Red Stop and Red Skip"),
        (Card(CardKind("wild_four", symbol="+4", points=1, wild=True)), "Wild Four and Wild Draw Four"),
    ],
)
def test_two_kinds_cannot_share_a_symbol(card, clash):
    assert message(uno.SetupError, uno.OFFICIAL.with_house, rule(deck=lambda cards: (*cards, card))) == (
        f"With probe, {clash} are written alike: give one another symbol."
    )


BAD_SYMBOL = (
    "A card kind's symbol must be up to 12 capitals, digits or '+', and not start with a digit (like 'SWAP' or '+3'), "
)


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"name": "My Card"}, "A card kind's name must be like 'draw_two', not 'My Card'."),
        ({"symbol": "x"}, BAD_SYMBOL + "not 'x'."),
        ({"symbol": "3X"}, BAD_SYMBOL + "not '3X'."),
        ({"symbol": ""}, BAD_SYMBOL + "not ''."),
        ({"points": -1}, "points must be a whole number from 0 to 10,000, not -1."),
        ({"draws": 1001}, "draws must be a whole number from 0 to 1,000, not 1001."),
        ({"skips": True}, "skips must be a whole number from 0 to 100, not True."),
        ({"wild": 1}, "wild must be True or False, not 1."),
        ({"reverses": "yes"}, "reverses must be True or False, not 'yes'."),
    ],
)
def test_a_bad_kind_is_refused(fields, text):
    assert message(uno.SetupError, CardKind, **{"name": "mine", "symbol": "X", "points": 1, **fields}) == text


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ((LEAP,), "A Leap card needs a color, unless its kind is made with wild=True."),
        ((WILD_SIX, "red"), "A Wild Draw Six card has no color of its own: leave it out."),
        ((LEAP, "red", 3), "A Leap card has no number: leave it out."),
        (("R5",), "A card's kind must be a CardKind, not 'R5'. For text, use parse_card."),
    ],
)
def test_a_bad_card_is_refused(arguments, text):
    assert message(uno.SetupError, Card, *arguments) == text
