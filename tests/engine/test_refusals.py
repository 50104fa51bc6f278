"""Each refusal's code, sentence and details, and the order in which the codes are tried."""

import json

import pytest

import unoengine as uno

from helpers.moves import play
from helpers.tables import NO_JOKERS, card, flipped, in_phase, refusal, table

MOVES = ("play R1", "play G3", "play B9", "draw", "pass", "accept", "challenge", "choose red", "next", "uno", "catch 2")
# For each phase, the code of each of those moves by the seat on turn; a dash is an accepted one.
CODES = {
    "play": "- no_match card_not_in_hand - must_draw_first nothing_to_accept nothing_to_challenge nothing_to_choose "
    "round_not_over",
    "drawn": "only_drawn_card only_drawn_card card_not_in_hand already_drew - nothing_to_accept nothing_to_challenge "
    "nothing_to_choose round_not_over",
    "penalty": "card_not_in_hand " * 3 + "penalty_pending penalty_pending - - nothing_to_choose round_not_over",
    "choose": "choice_pending " * 7 + "- choice_pending",
    "round_over": "round_over " * 8 + "-",
}
CALLS = ["false_uno_call", "nothing_to_catch"]


def codes(state, seat):
    refusals = [uno.why_not(state, uno.parse_action(state, f"{seat} {move}")) for move in MOVES]
    return [each.code if each else "-" for each in refusals]


@pytest.mark.parametrize("phase", CODES)
def test_each_move_has_one_code_in_each_phase(phase):
    state = in_phase(phase)
    assert codes(state, state.turn) == CODES[phase].split() + CALLS
    assert codes(state, 2) == ["not_your_turn"] * 9 + CALLS
    assert codes(state, 3) == codes(state, -1) == ["unknown_seat"] * 11


def test_match_over_comes_before_everything():
    state = in_phase("match_over")
    assert codes(state, 0) == codes(state, 9) == ["match_over"] * 11
    expected = uno.Refusal("match_over", "The match is over: start a new one to play again.", {"winners": [0, 1, 2]})
    assert [refusal(state, text) for text in ("end", "join Di", "0 leave")] == [expected] * 3


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("B9 red uno", "card_not_in_hand"),
        ("G3 red uno", "no_match"),
        ("W+4 uno", "draw_four_restricted"),
        ("W uno", "color_required"),
        ("R1 red uno", "color_not_allowed"),
        ("R1 uno", "false_uno_call"),
    ],
)
def test_a_play_with_several_faults_gets_the_first_code(text, code):
    assert refusal(table("R1 G3 W W+4", "Y1"), text).code == code


def test_a_pending_penalty_comes_before_a_mismatch():
    assert refusal(in_phase("penalty"), "Y1").code == refusal(in_phase("penalty"), "B7").code == "penalty_pending"


@pytest.mark.parametrize(
    ("phase", "text", "expected"),
    [
        ("play", "1 draw", "It is Ann's turn: Bo must wait."),
        ("play", "B9", "Ann doesn't hold Blue 9: play a card from the hand."),
        ("play", "pass", "Ann can't pass without drawing: play a card or draw."),
        ("play", "G3", "Ann can't play Green 3 on Red 5: play a red card, a 5 or a wild, or draw."),
        ("play", "W+4", "Ann must name a color for Wild Draw Four: red, yellow, green or blue."),
        ("play", "R1 red", "Only a wild names a color: play Red 1 without one."),
        ("play", "1 uno", "Bo can't call UNO: the call goes with, or just after, a play that leaves one card."),
        ("play", "R1 uno", "Ann can't call UNO: the call goes with, or just after, a play that leaves one card."),
        (
            "play",
            "1 catch 2",
            "Bo can't make that catch: only a seat that has just missed its UNO call can be caught.",
        ),
        ("play", "accept", "There is no penalty for Ann to accept."),
        ("play", "challenge", "There is no Wild Draw Four that Ann can challenge."),
        ("play", "choose red", "There is nothing for Ann to choose."),
        ("play", "next", "The round isn't over yet: play it out before dealing the next."),
        ("play", "do slap", "No house rule lets Ann do that now."),
        ("play", "2 do slap", "No house rule lets Cy do that now."),
        ("drawn", "R1", "Ann has drawn, and may play only the drawn card, or pass."),
        ("drawn", "draw", "Ann has already drawn: play the drawn card or pass."),
        ("penalty", "1 draw", "Bo faces a penalty of 4 cards, and must accept it or answer it."),
        ("choose", "draw", "Ann must first choose red, yellow, green or blue."),
        ("choose", "choose 2", "Ann can't choose 2: choose red, yellow, green or blue."),
        ("choose", "choose R5", "Ann can't choose R5: choose red, yellow, green or blue."),
        ("round_over", "draw", "The round is over: Ann deals the next one."),
    ],
)
def test_a_refusal_is_a_sentence_for_the_player(phase, text, expected):
    found = refusal(in_phase(phase), text)
    assert found.message == str(found) == expected
    assert json.loads(json.dumps(found.details)) == found.details


@pytest.mark.parametrize(
    ("rules", "held", "top", "color", "expected"),
    [
        (uno.OFFICIAL, "G3", "R8", None, "Green 3 on Red 8: play a red card, an 8 or a wild"),
        (uno.OFFICIAL, "G3", "Y+2", None, "Green 3 on Yellow Draw Two: play a yellow card, a Draw Two or a wild"),
        (uno.OFFICIAL, "GS", "W", "blue", "Green Skip on Wild: play a blue card or a wild"),
        (NO_JOKERS, "3C", "AH", None, "3 of Clubs on Ace of Hearts: play a heart, an Ace or a wild"),
        (NO_JOKERS, "3C", "10S", None, "3 of Clubs on 10 of Spades: play a spade, a 10 or a wild"),
        (NO_JOKERS, "3C", "5C", "red", "3 of Clubs on 5 of Clubs: play a diamond or a wild"),
    ],
)
def test_a_mismatch_says_what_would_fit(rules, held, top, color, expected):
    state = table(held, "", rest=1, rules=rules, top=top, color=color)
    assert refusal(state, held).message == f"Ann can't play {expected}, or draw."


def test_sentences_that_depend_on_the_rules():
    def says(state, text):
        return refusal(state, text).message

    assert says(table("W+4 R1", "Y1"), "W+4 red") == "Ann can't play Wild Draw Four while holding a red card."
    assert says(table("5C 2D", "2H", rules=NO_JOKERS, top="7D"), "5C") == (
        "Ann must name a suit for 5 of Clubs: diamonds, hearts, clubs or spades."
    )
    assert says(flipped("JK1", uno.REGULAR_DECK), "draw") == "Ann must first choose diamonds, hearts, clubs or spades."
    stuck = play(table("R1", "Y1", draw="G2", rules=uno.OFFICIAL.replace(auto_pass=False)), "draw")
    assert says(stuck, "G2") == "Ann can't play Green 2 on Red 5, and must pass."
    silent = table("R1 B2", "Y1", rules=uno.OFFICIAL.replace(uno_penalty=0))
    assert {says(silent, text) for text in ("R1 uno", "uno", "catch 1")} == {
        "Nobody calls or catches UNO under these rules."
    }
    waiting = play(table("R1", "Y1"), "join Cy")
    assert says(waiting, "2 draw") == says(waiting, "2 catch 0") == "Cy isn't playing in this round."


def test_a_choice_of_seat_is_worded_with_names():
    state = play(table("WSWAP B1 B2", "Y1", "Y2", rules=uno.MATTEL_2015), "WSWAP red")
    found = refusal(state, "choose 0")
    assert (found.code, found.message) == ("invalid_choice", "Ann can't choose 0: choose 1 (Bo) or 2 (Cy).")
    assert found.details["options"] == [1, 2]
    assert refusal(state, uno.Choose(0, True)).code == "invalid_choice"


def test_a_kept_turn_has_no_draw():
    state = play(table("R1 G1 B2 B3", "Y1", rules=uno.OFFICIAL.with_house("multi_play")), "R1")
    found = refusal(state, "draw")
    assert (found.code, found.message) == ("already_played", "Ann has already played this turn: add a card or pass.")
    assert refusal(state, "B2").message.endswith(", or pass.")


def test_details_hold_the_facts_as_json_values():
    table_facts = {"turn": 1, "turn_name": "Bo", "top": "W+4", "color": "blue", "pending_draw": 4}
    assert refusal(in_phase("penalty"), "2 Y2").details == {"seat": 2, "name": "Cy", "card": "Y2", **table_facts}
    table_facts = {"turn": 0, "turn_name": "Ann", "top": "W", "color": None, "pending_draw": 0}
    assert refusal(in_phase("choose"), "1 draw").details == {"seat": 1, "name": "Bo", **table_facts}
    assert refusal(in_phase("choose"), "draw").details["options"] == ["red", "yellow", "green", "blue"]


def test_an_unknown_seat_gets_the_seats_that_there_are():
    state = play(table("R1", "R2", "R3", "R4"), "1 leave")
    assert refusal(state, "4 draw") == uno.Refusal(
        "unknown_seat", "There is no seat 4: use 0, 2 or 3.", {"seats": [0, 2, 3]}
    )
    assert refusal(state, "1 draw") == uno.Refusal("unknown_seat", "Bo has left the table.", {"seat": 1, "name": "Bo"})
    assert refusal(play(state, "0 leave"), "0 uno").message == "Ann has left the table."


def test_the_refusals_of_a_join():
    assert refusal(table("R1", "R2"), "join bo") == uno.Refusal(
        "name_taken", "bo is already at the table: pick another name.", {"name": "bo"}
    )
    assert refusal(table("R1", "R2", rules=uno.OFFICIAL.replace(max_players=2)), "join Bo") == uno.Refusal(
        "table_full", "The table is full at 2 players: somebody must leave first.", {"max_players": 2}
    )
    assert refusal(uno.new_game(7, uno.REGULAR_DECK, seed=0), "join Di") == uno.Refusal(
        "table_full",
        "The deck's 54 cards can't be dealt to more than 7 players: somebody must leave first.",
        {"max_players": 7},
    )
    assert refusal(table("R1", "R2"), uno.Join(" ")) == uno.Refusal(
        "invalid_name", "A name can't be empty: give at least one visible character."
    )


def test_a_house_rules_code_comes_last():
    state = table("R1", "Y5", rules=uno.OFFICIAL.with_house("must_play"))
    assert refusal(state, "1 draw").code == "not_your_turn"
    assert refusal(state, "0 draw").details["rule"] == "must_play"


def test_a_refusal_tells_nothing_of_other_hands():
    held, not_held = table("R1 W+4", "B9"), table("G2 G3", "B9")
    for action in (uno.Play(1, card("R1")), uno.Draw(1), uno.Catch(1, 0), uno.Challenge(1)):
        assert refusal(held, action) == refusal(not_held, action)


def test_names_with_braces_stay_text():
    assert refusal(table("R1", "R2", players=["{name}", "{0!r}"]), "1 draw").message == (
        "It is {name}'s turn: {0!r} must wait."
    )
