"""Corners where a house rule's doing meets the base game's."""

import pytest

import unoengine as uno
from unoengine.model.arguments import MAX_SCORE

from helpers.moves import play
from helpers.probes import effects, message, on_play, rule, table_with

PLACES = uno.OFFICIAL.with_house("play_for_places")


@pytest.mark.parametrize(
    ("hands", "card", "skipped"),
    [(("RS R1 R2", "Y1", "Y2", "Y3"), "RS", [1, 2]), (("RR R1 R2", "Y1"), "RR", [1, 0])],
)
def test_a_rules_skip_adds_to_the_cards(hands, card, skipped):
    state = play(table_with(rule(effect=lambda table, move: table.skip()), hands=hands), card)
    assert [event.seat for event in state.events if isinstance(event, uno.Skipped)] == skipped


@pytest.mark.parametrize(
    ("verb", "event"),
    [
        (lambda table: table.discard(2, table.state.hands[2][0]), uno.Discarded),
        (lambda table: table.give(2, 1, table.state.hands[2][0]), uno.Gave),
        (lambda table: table.reverse(), uno.Reversed),
        (lambda table: table.set_color(uno.Color.BLUE), uno.ColorChanged),
        (lambda table: table.show_hand(2), uno.HandShown),
    ],
)
def test_a_verbs_event_follows_the_play_that_set_it_off(verb, event):
    state = on_play(verb)
    assert [type(each) for each in state.events] == [uno.Played, event, uno.TurnChanged]
    assert uno.from_json(uno.to_json(state), plugins=[type(state.rules.house[0])]) == state


def test_a_card_from_a_rule_lets_the_exposed_seat_escape():
    state = on_play(lambda table: table.draw(0), hands=("R1 R2", "Y1"))
    assert [type(event) for event in effects(state)] == [uno.Exposed, uno.Escaped, uno.Drew]
    assert state.exposed is None


def test_a_failing_offer_is_blamed_when_the_host_asks_who_may_act():
    state = table_with(rule(offer=lambda state, seat: 1 / 0))
    with pytest.raises(uno.RuleError, match=r"probe.* failed in offer: ZeroDivisionError") as raised:
        uno.out_of_turn_seats(state)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_no_rule_is_asked_for_offers_between_rounds():
    asked = []
    state = play(table_with(rule(offer=lambda state, seat: asked.append(state.phase)), hands=("R1", "Y1")), "R1")
    assert uno.out_of_turn_seats(state) == ()
    assert uno.Phase.ROUND_OVER not in asked


def test_a_stuck_seat_is_blamed_on_the_rule_that_bans_its_draw():
    def bans(name, kind):
        return rule(name, forbid=lambda state, action: uno.Refusal("no", "No.") if isinstance(action, kind) else None)

    state = table_with(bans("first", uno.Play), bans("second", uno.Draw))
    blame = message(uno.RuleError, uno.default_action, state)
    assert ("first" in blame, "second" in blame) == (False, True)


def test_a_rule_may_score_up_to_the_limit():
    def scoring(points):
        return table_with(rule(score=lambda state, counts, usual: [points, 0]), hands=("R1", "Y1"))

    assert play(scoring(MAX_SCORE), "R1").scores == (MAX_SCORE, 0)
    assert "whole number for each seat" in message(uno.RuleError, play, scoring(MAX_SCORE + 1), "R1")


def test_a_mismatch_names_only_the_cards_that_a_rule_adds():
    offers = rule(offer=lambda state, seat: [*state.hands[seat][:2], uno.Do(seat, "slap")])
    state = table_with(offers, hands=("R1 B2 G3", "Y1"))
    found = uno.why_not(state, uno.parse_action(state, "G3"))
    assert found.message.endswith("play a red card, a 5, a wild or Blue 2, or draw.")


def test_a_wrong_choice_is_quoted_and_numbers_are_not_taken_for_seats():
    state = on_play(lambda table: table.ask(0, "How many?", [1, 2]))
    assert uno.why_not(state, uno.Choose(0, "two")).message == "Seat 0 can't choose 'two': choose 1 or 2."


def test_a_refusal_gives_card_options_as_text():
    state = on_play(lambda table: table.ask(0, "Which?", table.state.hands[0]))
    assert uno.why_not(state, uno.Draw(0)).details["options"] == ["R2", "B3"]


def test_nobody_plays_on_for_places_against_one_seat():
    state = play(uno.position(PLACES, hands=["R1", "Y1"], top="R5"), "R1")
    assert [type(event) for event in effects(state)] == [uno.RoundEnded]


def test_the_first_outs_score_stands_when_another_seat_leaves():
    state = uno.position(PLACES, hands=["R1", "R2", "G3", "G4"], top="R5")
    assert play(state, "R1", "3 leave", "R2").scores == (5, 0, 0, 0)


def test_the_count_starts_afresh_when_the_only_seat_out_leaves():
    state = uno.position(PLACES, hands=["R1", "R2 R6", "R3", "G4"], top="R5")
    assert play(state, "R1", "0 leave", "R2 uno", "R3", "3 leave").scores == (0, 0, 6, 0)


def test_the_last_seat_in_play_wins_the_round_for_its_retired_partner():
    def retire_the_rest(table):
        for seat in (1, 2, 3):
            table.retire(seat)

    state = on_play(retire_the_rest, "partners")
    assert (state.round_winner, state.scores) == (0, (10, 0, 10, 0))


def test_too_many_options_are_refused_by_name():
    assert "Error: options " in message(uno.RuleError, on_play, lambda table: table.ask(0, "Which?", range(1_001)))
