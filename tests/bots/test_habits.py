"""The habits of the built-in bots, one position at a time."""

from collections import Counter
from random import Random

import attrs
import pytest

import unoengine as uno
from unoengine.bots import BOTS

from helpers.moves import play
from helpers.own_moves import MayPress, MustPress

both = pytest.mark.parametrize("bot", ["random", "smart"])
MANY = "Y1 Y2 Y3 Y4 Y6 Y7"


def moves(bot, state, seat=None, tries=40):
    """How often the bot makes each move, as text without the seat."""
    view, rng = uno.view(state, state.turn if seat is None else seat), Random(0)
    chosen = [BOTS[bot](view, rng) for _ in range(tries)]
    assert all(action is None or action in view.legal_actions for action in chosen)
    return Counter(action and str(action).partition(" ")[2] for action in chosen)


def smart(hand, others=(MANY, MANY), rules=uno.OFFICIAL, top="R5"):
    return set(moves("smart", uno.position(rules, hands=[hand, *others], top=top)))


def test_random_counts_twins_twice_and_a_wild_once():
    seen = moves("random", uno.position(hands=["R1 R1 G5 W B2", "G3"], top="R5"), tries=8_000)
    wilds = {f"play W {color}": pytest.approx(500, abs=90) for color in uno.Color}
    assert seen == {"play R1": pytest.approx(4_000, abs=180), "play G5": pytest.approx(2_000, abs=160), **wilds}


def test_random_answers_prompts_uniformly():
    rules = uno.OFFICIAL.with_house("seven_zero")
    state = play(uno.position(rules, hands=["R7 B1 B2", "G3", "G4 G5", "G6"], top="R5"), "R7")
    assert moves("random", state, tries=3_000) == {
        f"choose {seat}": pytest.approx(1_000, abs=100) for seat in (1, 2, 3)
    }


def test_random_never_challenges():
    state = play(uno.position(uno.CLASSIC, hands=[f"W+4 R1 {MANY}", "G3"], top="R5"), "W+4 blue")
    assert set(moves("random", state)) == {"accept"}


@both
def test_draws_only_when_stuck_and_plays_the_drawn_card(bot):
    state = uno.position(hands=["B1 B2", "G3"], top="R5", draw="R9")
    assert set(moves(bot, state)) == {"draw"}
    assert set(moves(bot, play(state, "draw"))) == {"play R9"}


@both
@pytest.mark.parametrize("hand", ["R1 B2", "W B2", "R1 R2"])
def test_always_calls_uno(bot, hand):
    assert all(move.endswith(" uno") for move in moves(bot, uno.position(hands=[hand, "G3"], top="R5")))


@both
def test_catches_on_turn_or_off_and_calls_late(bot):
    state = play(uno.position(hands=["R1 B2", "R3 G3", "G4 G5"], top="R5"), "R1")
    assert [set(moves(bot, state, seat)) for seat in range(3)] == [{"uno"}, {"catch 0"}, {"catch 0"}]


@both
def test_never_makes_a_false_catch(bot):
    rules = uno.OFFICIAL.with_house("false_catch")
    state = play(uno.position(rules, hands=["R1 B2", "G2 G3", "G4 G5"], top="R5"), "R1 uno")
    assert uno.Catch(2, 0) in uno.legal_actions(state, 2)
    assert [set(moves(bot, state, seat)) for seat in (1, 2)] == [{"draw"}, {None}]


@both
def test_stacks_and_jumps_in(bot):
    state = play(uno.position(uno.PARTY, hands=["R+2 B1 B2", "G+2 Y1 Y2", "R+2 G1 G2"], top="R5"), "R+2")
    assert [set(moves(bot, state, seat)) for seat in range(3)] == [{None}, {"play G+2"}, {"play R+2"}]


@attrs.frozen
class OnlyGreenWilds(uno.Rule):
    def forbid(self, state, action):
        if isinstance(action, uno.Play) and action.color not in (None, uno.Color.GREEN):
            return uno.Refusal("only_green", "A wild must name green.")


@attrs.frozen
class KnockInsteadOfDrawing(uno.Rule):
    """Anyone may knock at any time. On turn it takes the place of drawing."""

    def forbid(self, state, action):
        return uno.Refusal("knock", "Knock instead.") if isinstance(action, uno.Draw) else None

    def offer(self, state, seat):
        return [uno.Do(seat, "knock")] if state.phase is uno.Phase.PLAY else []

    def perform(self, table, action):
        if action.seat == table.state.turn:
            table.draw(action.seat)
            table.end_turn()


@attrs.frozen
class Riddles(uno.Rule):
    """A 1 asks every kind of question, some of them of another seat."""

    def after_play(self, table, play):
        state = table.state
        if play.card.number == 1 and state.hands[play.seat]:
            table.ask(play.seat, "Which card?", state.hands[play.seat])
            table.ask(state.next_seat(play.seat), "Which number?", [-3, 99, "neither"])
            table.ask(play.seat, "Which color?", uno.Color)
            table.ask_seat(play.seat, "Who?", state.in_play)

    def answer(self, table, prompt, choice):
        pass


@both
def test_keeps_to_what_a_ban_leaves(bot):
    state = uno.position(uno.OFFICIAL.with_house(OnlyGreenWilds), hands=["W B1 B2", "G3"], top="R5")
    assert set(moves(bot, state)) == {"play W green"}


@both
@pytest.mark.parametrize("rule", [KnockInsteadOfDrawing, Riddles])
def test_plays_rules_that_it_has_never_seen(bot, rule):
    report = uno.simulate(uno.OFFICIAL.with_house(rule), players=6, bots=bot, rounds=6, seed=1)
    assert report.stalled.mean == 0
    assert report.rule_rounds[rule.name].mean > 0.5


@pytest.mark.parametrize("name", uno.house.CATALOGUE)
def test_both_finish_a_match_under_each_house_rule(name):
    rules = uno.CLASSIC.replace(target=150).on_regular_deck(packs=2).with_house(name)
    assert uno.play_out(uno.new_game(4, rules, seed=1), ["smart", "random"] * 2, seed=1).state.is_over


def test_smart_holds_wilds_back():
    assert smart("W R1 B2 B3 B4") == {"play R1"}
    assert smart("W+4 R1 B2 B3 B4", rules=uno.CLASSIC) == {"play R1"}


def test_smart_names_and_moves_to_its_longest_color():
    assert smart("W B2 B3 G4") == {"play W blue"}
    assert smart("R1 R2 B5 B1 B2 B3 B4") == {"play B5"}
    opening_wild = uno.new_game(2, uno.OFFICIAL.replace(hand_size=3), rigged="G1 R1 G2 R2 B1 R3 W")
    assert set(moves("smart", opening_wild)) == {"choose green"}


@pytest.mark.parametrize("attack", ["RS", "R+2"])
@pytest.mark.parametrize("third", [(), (MANY,)], ids=["two players", "three players"])
def test_smart_saves_an_attack_for_a_seat_about_to_go_out(attack, third):
    assert smart(f"{attack} R1 B2 B3 G4", [MANY, *third]) == {"play R1"}
    assert smart(f"{attack} R1 B2 B3 G4", ["Y9", *third]) == {f"play {attack}"}


def test_smart_sheds_high_cards_when_about_to_lose():
    hand = "R9 B5 B1 B2 R1 B3"
    assert smart(hand) == {"play B5"}
    assert smart(hand, [MANY, "Y9"]) == {"play R9"}
    assert smart(f"W {hand}", [MANY, "Y9"]) == {"play W blue"}
    assert smart(hand, [MANY, "Y9"], rules=uno.KIDS) == {"play B5"}


def test_smart_challenges_only_a_hand_that_probably_held_the_color():
    def answer(kept):
        state = uno.position(uno.CLASSIC, hands=[f"W+4 {kept}", "G3 G4"], top="R5")
        return set(moves("smart", play(state, "W+4 blue")))

    assert answer(f"{MANY} B1 B2 B3") == {"challenge"}
    assert answer("B1 B2") == {"accept"}


def test_smart_swaps_only_for_a_shorter_hand():
    rules = uno.OFFICIAL.with_house("seven_zero")
    assert smart("R7 R1 B2", rules=rules) == {"play R1"}
    state = uno.position(rules, hands=["R7 R1 B2 B3 B4 B6", MANY, "G1 G2 G3"], top="R5")
    assert set(moves("smart", state)) == {"play R7"}
    assert set(moves("smart", play(state, "R7"))) == {"choose 2"}


def test_smart_does_not_keep_a_wild_that_it_could_not_go_out_on():
    assert smart("W R1 R2", rules=uno.OFFICIAL.with_house("no_finish_on")) == {"play W red"}


def test_smart_beats_random():
    # The manual's run is five times as long.
    report = uno.simulate(players=2, bots=["smart", "random"], rotate=True, rounds=4_000, seed=1)
    assert report.bot_wins["smart"].mean >= 0.62


@attrs.frozen
class TwinsGoTogether(uno.Rule):
    """Cards of one number go together, and no hint tells a bot of it."""

    def takes_along(self, state, seat, card):
        return [other for other in state.hands[seat] if other.number == card.number and other is not card]


@pytest.mark.parametrize(
    ("rule", "hand", "move"),
    [
        (MayPress, "R1", "play R1"),
        (MustPress, "R1", "play R1"),
        ("discard_all", "R1 RALL", "play RALL"),
        (TwinsGoTogether, "R1 B1", "play R1"),
    ],
)
def test_smart_never_passes_up_going_out(rule, hand, move):
    assert smart(hand, rules=uno.OFFICIAL.with_house(rule, *[MayPress] * (rule is TwinsGoTogether))) == {move}


@pytest.mark.parametrize("bot", ["random", "smart", "easy"])
def test_a_move_in_the_place_of_the_draw_is_taken_only_when_stuck(bot):
    def chosen(rule, hand):
        return set(moves(bot, uno.position(uno.OFFICIAL.with_house(rule), hands=[hand, "G3"], top="R5")))

    assert chosen(MustPress, "R1 B2 B3") == {"play R1"}
    assert chosen(MustPress, "B1 B2 B3") == {"do press"}
    assert chosen(MayPress, "R1 B2 B3") == {"play R1", "do press"}
    report = uno.simulate(uno.OFFICIAL.with_house(MustPress), players=2, bots=bot, rounds=20, seed=1)
    assert report.stalled.mean == 0
    assert report.turns.mean < 120
