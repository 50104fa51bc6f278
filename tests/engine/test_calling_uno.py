"""The UNO call, and the catch."""

import pytest

import unoengine as uno
from unoengine import CalledUno, Caught, Drew, Escaped, Exposed, Played, TurnChanged

from helpers.moves import play
from helpers.tables import DRAWN, PENALTY, PLAY, card, cards, legal, refusal, sizes, table


def exposed(**options):
    return play(table("R1 B2", "R7 Y7 Y8", "Y2", **{"draw": "G3 G4 G6 G7", **options}), "R1")


def test_a_play_that_leaves_one_card_may_carry_the_call():
    state = play(table("R1 B2", "Y1"), "R1 uno")
    assert state.events == (Played(0, card("R1"), uno=True), TurnChanged(1, PLAY))
    assert (state.exposed, legal(state, 0), legal(state, 1)) == (None, [], ["1 play Y1", "1 draw"])


def test_a_drawn_card_may_carry_the_call():
    state = play(table("B2", "Y1", draw="R1"), "draw")
    assert (state.phase, legal(state)) == (DRAWN, ["0 play R1 uno", "0 play R1", "0 pass"])
    assert play(state, "R1").exposed == 0


def test_without_the_call_the_seat_is_exposed():
    state = exposed()
    assert state.events == (Played(0, card("R1")), Exposed(0), TurnChanged(1, PLAY))
    assert [legal(state, seat) for seat in range(3)] == [["0 uno"], ["1 play R7", "1 draw", "1 catch 0"], ["2 catch 0"]]
    assert uno.out_of_turn_seats(state) == (0, 2)


def test_an_exposed_seat_may_still_call():
    state = play(exposed(), "0 uno")
    assert (state.events, state.exposed, uno.out_of_turn_seats(state)) == ((CalledUno(0),), None, ())
    assert refusal(state, "0 uno").code == "false_uno_call"


@pytest.mark.parametrize(("rules", "drawn"), [(uno.OFFICIAL, "G3 G4"), (uno.MATTEL_2001, "G3 G4 G6 G7")])
@pytest.mark.parametrize("catcher", [1, 2])
def test_a_catch_costs_the_uno_penalty(rules, drawn, catcher):
    state = play(exposed(rules=rules), f"{catcher} catch 0")
    assert state.events == (Caught(catcher, 0), Drew(0, rules.uno_penalty, cards(drawn), "caught"))
    assert (state.hands[0], state.exposed, state.turn, state.phase) == (cards(f"B2 {drawn}"), None, 1, PLAY)


def test_a_catch_leaves_a_pending_penalty_alone():
    state = play(table("R+2 B2", "Y1", "Y2", rules=uno.PARTY), "R+2", "1 catch 0")
    assert (sizes(state), state.turn, state.phase, state.pending_draw) == ([3, 1, 1], 1, PENALTY, 2)


def test_a_seat_can_be_caught_on_its_own_turn():
    state = play(table("RS R2", "Y1"), "RS")
    assert legal(state) == ["0 play R2", "0 draw", "0 uno"]
    state = play(state, "1 catch 0")
    assert (sizes(state), state.turn, state.phase) == ([3, 1], 0, PLAY)


@pytest.mark.parametrize(
    ("first", "closer"), [("R1", "R7"), ("R1", "draw"), ("W+4 red", "accept"), ("W+4 red", "challenge")]
)
def test_the_next_play_draw_accept_or_challenge_closes_the_window(first, closer):
    state = play(table(f"{first.split()[0]} B2", "R7 Y7 Y8", "Y2", rules=uno.CLASSIC), first)
    assert state.exposed == 0
    state = play(state, closer)
    assert (state.events[0], state.exposed) == (Escaped(0), None)
    assert refusal(state, "2 catch 0").code == "nothing_to_catch"
    assert refusal(state, "0 uno").code == "false_uno_call"


@pytest.mark.parametrize("aside", ["join Di", "1 leave", "2 leave"])
def test_the_hosts_actions_leave_the_window_open(aside):
    assert play(exposed(), aside).exposed == 0


def test_one_window_closes_as_the_next_opens():
    state = play(table("R1 B2", "R7 Y7"), "R1", "R7")
    assert state.events == (Escaped(0), Played(1, card("R7")), Exposed(1), TurnChanged(0, PLAY))


def test_the_exposed_seat_may_go_out_before_it_is_caught():
    state = play(table("RS R2", "Y1"), "RS", "R2")
    assert (state.round_winner, state.exposed) == (0, None)


def test_false_calls_and_catches_are_refused():
    state = exposed()
    assert refusal(state, "2 uno").code == "false_uno_call"
    assert refusal(table("R1", "Y1"), "R1 uno").code == "false_uno_call"
    for catch in ("0 catch 0", "0 catch 2", "1 catch 2", "1 catch 9", uno.Catch(1, False), uno.Catch(1, None)):
        assert refusal(state, catch).code == "nothing_to_catch"


def test_a_seat_that_waits_for_the_next_round_cannot_catch():
    state = play(exposed(), "join Di")
    assert legal(state, 3) == []
    assert refusal(state, "3 catch 0").code == "nothing_to_catch"


def test_a_penalty_of_zero_removes_calling():
    state = table("R1 B2", "Y1", rules=uno.OFFICIAL.replace(uno_penalty=0))
    assert legal(state) == ["0 play R1", "0 draw"]
    state = play(state, "R1")
    assert (state.events, state.exposed) == ((Played(0, card("R1")), TurnChanged(1, PLAY)), None)


def test_a_penalty_of_one_keeps_calling():
    rules = uno.OFFICIAL.replace(uno_penalty=1)
    assert play(table("R1 B2", "Y1", rules=rules), "R1 uno").exposed is None
    assert sizes(play(exposed(rules=rules), "2 catch 0")) == [2, 3, 1]
