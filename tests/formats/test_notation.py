"""Cards and actions as text."""

import pytest

import unoengine as uno

from helpers.moves import play
from helpers.tables import BLUE, NO_JOKERS, card, in_phase, message, table

REGULAR = uno.REGULAR_DECK
STATE = table("R1", "Y1", "G1", turn=1)
REGULAR_STATE = table("2D", "2H", rules=REGULAR, top="7D")
ACTIONS = {
    "0 play R5": uno.Play(0, card("R5")),
    "0 play R5 uno": uno.Play(0, card("R5"), uno=True),
    "0 play W+4 blue uno": uno.Play(0, card("W+4"), BLUE, uno=True),
    "1 draw": uno.Draw(1),
    "1 pass": uno.Pass(1),
    "1 accept": uno.Accept(1),
    "1 challenge": uno.Challenge(1),
    "0 choose blue": uno.Choose(0, BLUE),
    "0 choose 2": uno.Choose(0, 2),
    "0 uno": uno.CallUno(0),
    "2 catch 0": uno.Catch(2, 0),
    "2 next": uno.NextRound(2),
    "2 do slap": uno.Do(2, "slap"),
    "2 leave": uno.Leave(2),
    "join Di": uno.Join("Di"),
    "end": uno.EndMatch(),
}
AWKWARD = [
    "1",
    "0",
    "42",
    "-1",
    "draw",
    "play",
    "Red",
    "Wild",
    "R5",
    "uno",
    "end",
    "join",
    "catch",
    "0 play",
    "Ann Lee",
]
AWKWARD += ["Bo:", "李", "<b>{0}</b>", "blue", "a  b", "x" * 64]


def reads(text, state=STATE, *seat):
    return str(uno.parse_action(state, text, *seat))


def complaint(text, state=STATE, *seat):
    return message(uno.NotationError, uno.parse_action, state, text, *seat)


def named(*players):
    return table("R1", "Y1", "G1", turn=1, players=players)


@pytest.mark.parametrize("rules", [uno.OFFICIAL, uno.KIDS, uno.MATTEL_2015, REGULAR, NO_JOKERS], ids=repr)
def test_every_card_is_read_by_its_face_and_by_its_label(rules):
    for each in set(rules.cards(2)):
        assert card(str(each), rules) == card(str(each).lower(), rules) == card(each.label, rules) == each


@pytest.mark.parametrize(
    ("face", "spellings"),
    [
        ("R5", ["red 5", "5 red", "r5", " RED\t5 ", "red5", "R 5", "red five", "red-5", "Ｒ５"]),
        ("YS", ["Yellow Skip", "skip yellow", "y skip"]),
        ("GR", ["green reverse", "gr"]),
        ("B+2", ["blue draw two", "blue draw 2", "blue +2", "b + 2", "draw two blue", "blue plus two"]),
        ("W", ["wild", "w"]),
        ("W+4", ["wild draw 4", "+4", "Wild Draw Four", "wild_draw_four", "draw four", "w +4"]),
    ],
)
def test_the_spellings_of_an_uno_card(face, spellings):
    assert [str(card(text)) for text in spellings] == [face] * len(spellings)


@pytest.mark.parametrize(
    ("face", "spellings"),
    [
        ("QD", ["Q♦", "Q♦️", "q♢", "queen of diamonds", "Queen Diamonds", "q d", "red draw two"]),
        ("10H", ["TH", "10 h", "ten of hearts", "10♥"]),
        ("AS", ["ace of spades", "as", "A♠"]),
        ("5C", ["five of clubs", "5♣"]),
        ("JK1", ["jk 1", "joker 1", "first joker", "wild"]),
        ("JK2", ["joker2", "Second Joker", "+4"]),
    ],
)
def test_the_spellings_of_a_regular_card(face, spellings):
    assert [str(card(text, REGULAR)) for text in spellings] == [face] * len(spellings)


@pytest.mark.parametrize(
    ("text", "rules", "expected"),
    [
        ("rde 5", uno.OFFICIAL, "'rde 5' isn't a card in this deck. Did you mean Red 5 (R5)?"),
        ("QD", uno.OFFICIAL, "'QD' is an ordinary playing card, but these rules use the UNO deck."),
        ("W+4", uno.KIDS, "'W+4' isn't a card in this deck. Write cards like 'R5' or 'red 5'."),
        ("xyzzy", REGULAR, "'xyzzy' isn't a card in this deck. Write cards like 'QD' or 'queen of diamonds'."),
        ("red", uno.OFFICIAL, "'red' is only a color: say which red card."),
        ("skip", uno.OFFICIAL, "'skip' needs its color, as in 'Red Skip'."),
        ("joker", REGULAR, "'joker' could be JK1 or JK2: say which."),
        ("wild", NO_JOKERS, "'wild' could be 5D, 5H, 5C or 5S: say which."),
        (5, uno.OFFICIAL, "Expected a card as text, not 5."),
        ("R5", "party", "rules must be a Ruleset, such as state.rules, not 'party'."),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_text_that_names_no_one_card_is_refused(text, rules, expected):
    assert message(uno.NotationError, card, text, rules) == expected


@pytest.mark.parametrize(("text", "action"), ACTIONS.items(), ids=list(ACTIONS))
def test_the_canonical_form_reads_back_legal_or_not(text, action):
    assert str(action) == text
    assert uno.parse_action(STATE, text) == uno.parse_action(uno.view(STATE, None), text) == action


@pytest.mark.parametrize(
    ("canonical", "spellings"),
    [
        ("1 play R5", ["play R5", "R5", "5 red", " 1  PLAY r 5 ", "Bo play red 5", "bo: red 5", "1play R5", "playR5"]),
        ("2 play R5", ["2 R5", "2 5 red", "CY r5", "2: red 5"]),
        ("1 play R+2 uno", ["play red draw two uno", "R+2 UNO!", "red +2, uno", "r+2uno"]),
        ("1 play W+4 blue", ["+4 blue", "wild draw 4 blue", "W+4 spades", "W+4 ♠", "w+4 b", "W+4blue"]),
        ("1 draw", ["draw", "DRAW", "draw.", "1draw", "１ draw", "\ufeffdraw\n"]),
        ("1 uno", ["uno", "UNO!", "call uno"]),
        ("2 catch 0", ["Cy catch Ann", "cy catch 0", "2 CATCH ann!", "2 catch0"]),
        ("1 choose blue", ["choose Blue", "choose spades", "choose ♠"]),
        ("1 choose 2", ["choose Cy"]),
        ("1 next", ["next", "next round", "deal"]),
        ("2 leave", ["Cy leave", "leave 2", "leave Cy"]),
        ("join Di Lee", ["JOIN  Di Lee "]),
        ("end", ["END!", "end match"]),
    ],
)
def test_the_spellings_of_an_action(canonical, spellings):
    assert [reads(text) for text in spellings] == [canonical] * len(spellings)


def test_actions_on_the_regular_deck():
    assert reads("queen of diamonds uno", REGULAR_STATE) == "0 play QD uno"
    assert reads("JK2 hearts", REGULAR_STATE) == "0 play JK2 yellow"
    assert reads("5 of clubs spades", table("2D", "2H", rules=NO_JOKERS, top="7D")) == "0 play 5C blue"


def test_the_table_can_fill_in_a_catch_or_a_choice():
    assert reads("catch", play(table("R1 B2", "Y1"), "R1")) == "1 catch 0"
    assert reads("blue", in_phase("choose")) == "0 choose blue"
    assert reads("Cy", play(table("WSWAP B1 B2", "Y1", "Y2", rules=uno.MATTEL_2015), "WSWAP red")) == "0 choose 2"


def test_a_space_never_splits_a_number():
    assert (reads("10H", REGULAR_STATE), reads("1 10 H", REGULAR_STATE)) == ("0 play 10H", "1 play 10H")
    assert "isn't a card" in message(uno.NotationError, card, "1 0H", REGULAR)
    assert "isn't a card" in complaint("1 0H", REGULAR_STATE)
    assert (reads("10 draw"), complaint("1 0 draw")) == ("10 draw", "Name the seat only once, without '0'.")


def test_digits_mean_a_seat_before_they_mean_a_name():
    state = named("1", "0", "42")
    assert [reads(text, state) for text in ("1 catch 0", "42 draw", "catch 42")] == ["1 catch 0", "2 draw", "1 catch 2"]


@pytest.mark.parametrize("name", AWKWARD)
def test_no_name_gets_in_the_way_of_the_canonical_form(name):
    state = named(name, "Bo", "Cy")
    assert [uno.parse_action(state, text) for text in ACTIONS] == list(ACTIONS.values())
    assert uno.parse_action(STATE, str(uno.Join(name))) == uno.Join(name)


@pytest.mark.parametrize("name", AWKWARD)
def test_no_name_gets_in_the_way_of_what_another_player_types(name):
    state = named(name, "Bo", "Cy")
    typed = ["play R5", "red draw two", "wild +4 blue", "draw", "uno", "catch 2"]
    expected = ["2 play R5", "2 play R+2", "2 play W+4 blue", "2 draw", "2 uno", "2 catch 2"]
    assert [reads(text, state, 2) for text in typed] == expected


def test_names_may_have_several_words():
    state = named("Ann", "Lee", "Ann Lee")
    assert [reads(text, state) for text in ("ann draw", "ANN  LEE draw", "Lee catch Ann Lee")] == [
        "0 draw",
        "2 draw",
        "1 catch 2",
    ]


def test_a_name_means_the_seat_that_is_still_there():
    assert reads("Ann draw", play(STATE, "0 leave", "join Ann")) == "3 draw"


def test_text_that_could_mean_two_things_names_both():
    assert (
        complaint("play R5", named("Play", "Bo", "Cy")) == "'play R5' could mean '0 play R5' or '1 play R5': say which."
    )
    assert complaint("0 red", in_phase("choose")) == "'0 red' could mean '0 choose red' or '0 play R0': say which."
    assert complaint("joker spades", REGULAR_STATE) == (
        "'joker spades' could mean '0 play JK1 blue' or '0 play JK2 blue': say which."
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dras", "'dras' isn't an action. Did you mean 'draw'?"),
        ("paly red 5", "'paly red 5' isn't an action. Did you mean 'play red 5'?"),
        ("play red 55", "'red 55' isn't a card in this deck. Did you mean Red 5 (R5)?"),
        ("wild bleu", "'bleu' isn't a color. Did you mean 'blue'?"),
        ("play W purple", "'purple' isn't a color. Use 'red', 'yellow', 'green' or 'blue'."),
        ("Bob draw", "Nobody here is called 'Bob'. Did you mean 'Bo'?"),
        ("Bob red 5", "Nobody here is called 'Bob'. Did you mean 'Bo'?"),
        ("catch Zed", "Nobody here is called 'Zed'. Use 'Ann', 'Bo' or 'Cy'."),
        (" ", "Type an action, such as 'play red 5' or 'draw'."),
        ("Bo", "Say what Bo does, as in 'Bo draw'."),
        ("play", "Say which card to play, as in 'play red 5'."),
        ("catch", "Nobody is exposed now. To catch a seat all the same, name it, as in 'catch 0'."),
        ("choose", "Say what to choose, as in 'choose blue'."),
        ("join", "Say who joins, as in 'join Di'."),
        ("0 end", "No seat goes with 'end': the host writes 'end' or 'join Di'."),
        ("draw 2", "Nothing follows 'draw'. To play a card, start with 'play'."),
        (
            "xyzzy",
            "'xyzzy' isn't a card in this deck. Write cards like 'R5' or 'red 5'. "
            "Other actions: draw, pass, accept, challenge, choose, uno, catch or next.",
        ),
        (None, "Expected an action as text, not None."),
    ],
)
def test_text_that_names_no_action_gets_help(text, expected):
    assert complaint(text) == expected


def test_a_near_miss_of_an_option_gets_a_suggestion():
    assert complaint("choose bleu", in_phase("choose")) == "'bleu' isn't one of the options. Did you mean 'blue'?"


def test_text_has_200_characters_at_most():
    assert reads("draw".ljust(200)) == "1 draw"
    assert complaint("draw".ljust(201)) == "The text for an action can have 200 characters at most, not 201."


def test_with_a_seat_given_the_text_is_for_that_seat():
    assert [reads(text, STATE, 2) for text in ("draw", "2 draw", "Cy draw")] == ["2 draw"] * 3


@pytest.mark.parametrize("text", ["1 draw", "Bo draw", "1draw", "0 catch 2", "1 red 5", "9 pass"])
def test_with_a_seat_given_no_text_acts_for_another_seat(text):
    assert complaint(text, STATE, 2) == "Cy can't act for another seat: leave the seat out."


@pytest.mark.parametrize("text", ["end", "join Di", "leave", "2 leave", "1 leave", "leave Bo"])
def test_with_a_seat_given_no_text_acts_for_the_host(text):
    assert complaint(text, STATE, 2) == f"Only the host can do {text!r}."


def test_a_spectator_cannot_act():
    assert complaint("1 draw", STATE, None) == "A spectator can't act."
