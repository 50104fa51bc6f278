"""`Smart` as a value, and what each of its options does."""

import pickle
from collections import Counter
from fractions import Fraction
from random import Random

import attrs
import pytest

import unoengine as uno
from unoengine.bots import Smart

from helpers.moves import play


def shares(bot, state, seat=None, tries=600):
    view, rng = uno.view(state, state.turn if seat is None else seat), Random(0)
    moves = Counter(str(bot(view, rng)) for _ in range(tries))
    return {move: pytest.approx(count / tries, abs=0.06) for move, count in moves.items()}


def test_the_default_plays_as_smart_and_so_does_a_named_one():
    start = uno.new_game(3, uno.CLASSIC.replace(target=100), seed=2)
    games = [uno.play_out(start, bot, seed=2).actions for bot in ("smart", Smart(), Smart(name="Bo"))]
    assert games[0] == games[1] == games[2]


def test_it_is_a_value_with_a_name():
    bot = Smart(bluff=Fraction(3, 10), challenge=0)
    assert pickle.loads(pickle.dumps(bot)) == bot == Smart(bluff=0.3, challenge=0.0)
    assert (Smart().name, bot.name, Smart(name="Bo()").name) == ("smart", "smart(bluff=0.3, challenge=0.0)", "Bo()")
    assert attrs.evolve(bot, challenge=None).name == "smart(bluff=0.3)"
    assert repr(Smart(hold_wilds=False, name="Bo")) == "Smart(hold_wilds=False, name='Bo')"


def test_equal_values_are_one_bot_in_a_report():
    bots = ["smart", Smart(), Smart(forget=0.5), Smart(forget=0.5)]
    assert list(uno.simulate(bots=bots, rounds=2, seed=1).bot_wins) == ["smart", "smart(forget=0.5)"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        *(({"bluff": bad}, "bluff must be a share") for bad in (30, -0.1, "0.3", True, None, float("nan"), 10**400)),
        ({"challenge": False}, "challenge must be a share"),
        ({"forget": 1.5}, "forget must be a share"),
        ({"hold_wilds": 0}, "True or False"),
        ({"name": " "}, "can't be empty"),
        ({"bluf": 0.3}, "Did you mean 'bluff'"),
    ],
)
def test_a_bad_option_is_refused(options, words):
    with pytest.raises(uno.SetupError, match=words):
        Smart(**options)


def test_bluff():
    hands = ["W+4 R1 B2 B3", "G3 G4 G5"]
    state = uno.position(uno.CLASSIC, hands=hands, top="R5")
    assert shares(Smart(bluff=0.3), state) == {"0 play W+4 blue": 0.3, "0 play R1": 0.7}
    free = uno.position(uno.CLASSIC.replace(draw_four="free"), hands=hands, top="R5")
    assert shares(Smart(bluff=1), free) == {"0 play R1": 1}


@pytest.mark.parametrize("rate", [0, 0.4, 1])
def test_challenge(rate):
    state = play(uno.position(uno.CLASSIC, hands=["W+4 B1 B2 B3 B4 B5 B6 B7 B8 B9", "G3 G4"], top="R5"), "W+4 blue")
    assert shares(Smart(challenge=rate), state).get("1 challenge", 0) == rate


def test_a_challenge_comes_before_stacking_but_not_before_going_out():
    def answers(hand):
        state = uno.position(uno.CLASSIC.with_house("stacking"), hands=["W+4 B1 B2", hand], top="R5")
        return {move.split()[1] for move in shares(Smart(challenge=1), play(state, "W+4 blue"))}

    assert (answers("W+4 G1 G2"), answers("W+4")) == ({"challenge"}, {"play"})


def test_a_forgotten_call_stays_forgotten_but_it_still_catches():
    state, bot = uno.position(hands=["R1 B2", "G3 G4"], top="R5"), Smart(forget=0.25)
    assert shares(bot, state) == {"0 play R1": 0.25, "0 play R1 uno": 0.75}
    assert [shares(bot, play(state, "R1"), seat) for seat in (0, 1)] == [{"None": 1}, {"1 catch 0": 1}]


def test_hold_wilds():
    state = uno.position(hands=["W R1 B2 B3 B4", "G3 G4 G5"], top="R5")
    assert shares(Smart(hold_wilds=False), state) == {"0 play W blue": 1}
