import pytest

import unoengine as uno
from unoengine import Phase

from helpers.moves import play
from helpers.probes import cards, effects, hands, message, mover, rule, table_with

CRIER = rule("crier", before_turn=lambda table: table.announce("Next.", seat=table.state.turn))


def cried(state):
    return [event.seat for event in state.events if isinstance(event, uno.Announced) and event.rule == "crier"]


def on_seat_one(verbs, **hooks):
    return rule("a", before_turn=lambda table: table.state.turn == 1 and verbs(table), **hooks)


@pytest.mark.parametrize(
    ("house", "moves", "seats"),
    [
        ([], ["R1"], [1]),
        ([], ["RS"], [2]),
        ([], ["R+2"], [2]),
        ([], ["draw"], []),
        ([], ["draw", "pass"], [1]),
        ([], ["0 leave"], [1]),
        ([], ["2 leave"], []),
        ([], ["W+4 blue"], []),
        ([], ["W+4 blue", "accept"], [2]),
        ([], ["W+4 blue", "challenge"], [1]),
        (["multi_play"], ["R1"], []),
        (["multi_play"], ["R1", "pass"], [1]),
        (["seven_zero"], ["R7"], []),
        (["seven_zero"], ["R7", "choose 2"], [1]),
        (["jump_in"], ["2 play R5"], [3]),
        ([mover(lambda t: None)], ["do go"], []),
        ([mover(lambda t: t.give_turn(0))], ["do go"], [0]),
        ([mover(lambda t: t.set_penalty(0))], ["W+4 blue", "do go"], [1]),
    ],
)
def test_it_is_called_once_for_each_whole_turn(house, moves, seats):
    layout = {"hands": ["R1 B1 R7 RS R+2 W+4", "Y1", "R5 Y2 Y3", "Y4"], "draw": "R9", "base": uno.CLASSIC}
    assert cried(play(table_with(CRIER, *house, **layout), *moves)) == seats


def dealt(flip, *house):
    rules = uno.OFFICIAL.replace(hand_size=1, first_flip="apply_all").with_house(CRIER, *house)
    return uno.new_game(3, rules, rigged=f"B1 B2 B3 {flip}", seed=0)


@pytest.mark.parametrize(("flip", "seat"), [("R5", 0), ("RS", 1), ("RR", 2), ("R+2", 1)])
def test_it_is_called_after_the_first_flip(flip, seat):
    assert cried(dealt(flip)) == [seat]


@pytest.mark.parametrize(("flip", "seat"), [("W", 0), ("W+4", 2)])
def test_it_waits_for_the_opening_color(flip, seat):
    assert (cried(dealt(flip)), cried(play(dealt(flip), "choose red"))) == ([], [seat])


def test_it_waits_for_the_opening_color_when_its_chooser_leaves():
    left = play(dealt("W"), "0 leave")
    assert (cried(left), cried(play(left, "choose red"))) == ([], [1])


def test_it_is_called_in_the_next_round_and_not_between_rounds():
    ended = play(table_with(CRIER, base=uno.OFFICIAL.replace(first_flip="numbers_only"), hands=["R1", "Y1"]), "R1")
    assert (cried(ended), cried(play(ended, "next"))) == ([], [1])


def test_a_seat_made_to_draw_first_still_has_its_turn():
    state = play(table_with(on_seat_one(lambda t: t.draw(1))), "R1")
    assert (effects(state), state.turn, state.phase) == ([uno.Drew(1, 1, cards("Y6"), "rule")], 1, Phase.PLAY)


@pytest.mark.parametrize("verbs", [lambda t: t.end_turn(), lambda t: t.retire(1)], ids=["ended", "retired"])
def test_later_rules_do_not_hear_of_a_turn_that_is_over(verbs):
    state = play(table_with(on_seat_one(verbs), CRIER), "R1")
    assert (cried(state), state.turn, state.turn_count) == ([2], 2, 1)


def test_later_rules_do_not_hear_of_a_turn_once_the_round_is_over():
    assert cried(play(table_with(on_seat_one(lambda t: t.end_round(1)), CRIER), "R1")) == []


def test_a_prompt_comes_before_the_turn_and_does_not_start_it_again():
    asker = on_seat_one(lambda t: t.ask(1, "Well?", [1]), answer=lambda t, *_: t.draw(1))
    state = play(table_with(asker, CRIER), "R1")
    assert (state.phase, cried(state)) == (Phase.CHOOSE, [1])
    state = play(state, "choose 1")
    assert (state.phase, state.turn, hands(state)[1], cried(state)) == (Phase.PLAY, 1, "Y1 Y2 Y6", [])


def test_a_rule_that_ends_every_turn_is_stopped():
    assert message(uno.RuleError, play, table_with(rule(before_turn=lambda t: t.end_turn())), "R1") == (
        "House rule 'probe' was stopped after 2,000 verbs in one action: it seems to loop."
    )
