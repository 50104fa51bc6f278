"""Exact cases for the three house rules."""

import pytest

import unoengine as uno
from unoengine.testing import check_ruleset

from helpers.moves import play
from helpers.user_rules import HotStreak, SixNine, WildGift


def legal(state: uno.State, seat: int) -> list[str]:
    return [str(action) for action in uno.legal_actions(state, seat)]


def hands(state: uno.State) -> list[str]:
    return [" ".join(map(str, hand)) for hand in state.hands]


def test_a_six_goes_on_a_nine_only_on_turn() -> None:
    state = uno.position(uno.OFFICIAL.with_house(SixNine()), hands=["B6 B2 B3", "G6 G1"], top="R9")
    assert legal(state, 0) == ["0 play B6", "0 draw"]
    assert legal(state, 1) == []


def test_after_a_draw_only_the_drawn_nine_goes_on_a_six() -> None:
    state = uno.position(uno.OFFICIAL.with_house(SixNine()), hands=["B9 B2", "G1"], top="R6", draw="G9")
    assert legal(play(state, "draw"), 0) == ["0 play G9", "0 pass"]


def test_a_gift_moves_the_chosen_card_to_the_chosen_seat() -> None:
    state = uno.position(uno.OFFICIAL.with_house(WildGift()), hands=["WGIFT R1 R2", "Y1", "Y2"], top="R5")
    state = play(state, "WGIFT blue", "choose 2", "choose R1")
    assert hands(state) == ["R2", "Y1", "Y2 R1"]
    assert (state.turn, state.color) == (1, uno.Color.BLUE)


def test_a_gift_lapses_if_the_receiver_leaves() -> None:
    state = uno.position(uno.OFFICIAL.with_house(WildGift()), hands=["WGIFT R1 R2", "Y1", "Y2"], top="R5")
    state = play(state, "WGIFT blue", "choose 2", "2 leave", "choose R1")
    assert hands(state) == ["R1 R2", "Y1", ""]


def win_round(state: uno.State, seat: int) -> uno.State:
    """Play the round out, with `seat` taking its first legal action and the others never playing."""
    while state.phase != "round_over":
        mine = state.turn == seat
        state = uno.apply(state, uno.legal_actions(state)[0] if mine else uno.default_action(state))
    return state


def test_only_a_repeated_win_scores_double() -> None:
    def scores(rules: uno.Ruleset) -> list[tuple[int, ...]]:
        state = play(uno.position(rules.replace(hand_size=1, target=9999), hands=["R1", "Y7"], top="R5"), "R1")
        history = [state.scores]
        for seat in (0, 1):
            state = win_round(play(state, "next"), seat)
            history.append(state.scores)
        return history

    assert scores(uno.OFFICIAL) == [(7, 0), (186, 0), (186, 1)]
    assert scores(uno.OFFICIAL.with_house(HotStreak())) == [(7, 0), (7 + 2 * 179, 0), (7 + 2 * 179, 1)]


@pytest.mark.parametrize("base", [uno.OFFICIAL, uno.PARTY])
def test_the_three_pass_the_kit_together(base):
    summary = check_ruleset(base.with_house(SixNine(), WildGift(), HotStreak()), games=4, other_process=False)
    assert summary.rules_used["six_nine"] > 0


def test_a_refusal_names_the_cards_that_a_rule_allows():
    state = uno.position(uno.OFFICIAL.with_house(SixNine()), hands=["B6 B2 B3", "G1"], top="Y9")
    assert uno.why_not(state, uno.parse_action(state, "B2")).message == (
        "Seat 0 can't play Blue 2 on Yellow 9: play a yellow card, a 9, a wild or Blue 6, or draw."
    )


@pytest.mark.parametrize("points", [None, {0: 14, 1: 0}, {14, 0}])
def test_points_that_arent_in_seat_order_are_refused(points):
    class Odd(uno.Rule):
        def score(self, state, counts, usual):
            return points

    with pytest.raises(uno.RuleError, match="must return a list or a tuple from score"):
        play(uno.position(uno.OFFICIAL.with_house(Odd()), hands=["R9", "Y7"], top="R5"), "R9")


def test_a_rule_that_could_never_act_is_refused():
    class Idle(uno.Rule):
        def on_play(self, table, play):
            table.skip()

    with pytest.raises(uno.SetupError, match="idle would never act, since on_play is no hook"):
        uno.OFFICIAL.with_house(Idle())


def test_a_deck_of_only_the_new_cards_is_blamed_on_its_rule():
    class OnlyNew(uno.Rule):
        def deck(self, cards):
            return cards[:2]

    with pytest.raises(uno.SetupError, match=r"only_new left 2 cards in the deck.*returns the whole deck"):
        uno.new_game(2, uno.OFFICIAL.with_house(OnlyNew()))


def test_recall_from_a_table_says_to_use_its_state():
    class Forgetful(uno.Rule):
        def after_play(self, table, play):
            self.recall(table, "key")

    with pytest.raises(uno.RuleError, match=r"recall reads a state, such as table\.state"):
        play(uno.position(uno.OFFICIAL.with_house(Forgetful()), hands=["R9 R1", "Y7"], top="R5"), "R9")
