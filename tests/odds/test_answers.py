"""The odds, against answers that are known, and against `resample` and `play_out` by hand."""

import math
from collections import Counter
from itertools import permutations

import attrs
import pytest

import unoengine as uno
from unoengine import house, odds

from helpers.moves import play
from helpers.user_rules import SixNine

SEVEN_ZERO = uno.OFFICIAL.with_house(house.SevenZero())
CHALLENGES = uno.OFFICIAL.replace(draw_four="challenge")


def seen(rules=uno.OFFICIAL, *moves, **table):
    state = play(uno.position(rules, **table), *moves)
    return uno.view(state, state.turn)


def agrees(estimate, share, rounds=math.inf):
    """Whether the two are within four standard errors. `share` is exact, or was measured over `rounds`."""
    error = math.hypot((estimate.high - estimate.low) / 3.92, math.sqrt(share * (1 - share) / rounds))
    return abs(estimate.mean - share) < 4 * error


def test_a_forced_win_is_certain_and_best(engine):
    found = odds(seen(hands=["RS R1", 1], top="R5"), deals=50, seed=1, **engine)
    assert (str(found.best), found[found.best].mean, found.now.mean) == ("0 play RS uno", 1, 1)
    assert found["R1 uno"].mean < 0.9
    assert found.behind[uno.Draw(0)].is_real


def test_an_ending_that_can_be_counted_out(engine):
    # Every other card is discarded, so seat 1 holds one of four. Unless it goes out at once, seat 0's last card wins.
    state = uno.position(hands=["R1 W", "R7"], top="R5", draw="G1 B9 Y8", rest="discard")
    found = odds(uno.view(state, 0), deals=5_000 if engine["compiled"] else 80, seed=1, **engine)
    assert agrees(found["R1 uno"], 2 / 4)
    assert agrees(found["wild red uno"], 3 / 4)
    assert str(found.best) == "0 play W red uno"
    # The two differ only on the deals that give seat 1 the G1.
    gap = found.behind[uno.parse_action(state, "R1 uno")]
    assert agrees(gap._replace(mean=-gap.mean), 1 / 4)
    assert gap.is_real


def test_a_state_leaves_only_the_draw_pile_unknown(engine):
    # Seat 0 must draw. With R7 it is left with B1 and seat 1 goes out on it; with G2 or Y2 seat 1 goes out at once.
    lost = uno.position(hands=["B1", "R9"], top="R5", draw="R7 G2 Y2", rest="discard")
    assert odds(lost, deals=50, **engine).now.mean == 0
    # Here a Wild, drawn one time in three, names blue: seat 1 draws G2 or Y2, and B1 goes out.
    tables = [
        uno.position(hands=["B1", "R9"], top="R5", draw=order, rest="discard")
        for order in permutations(["W", "G2", "Y2"])
    ]
    first, *others = (odds(table, deals=100, seed=1, **engine) for table in tables[::2])
    assert agrees(first.now, 1 / 3)
    assert all(other == first for other in others)


def test_under_flip_a_state_keeps_the_back_on_top_of_the_draw_pile(engine):
    deck = list(zip(uno.FLIP.cards(2), uno.FLIP.cards(2, "dark"), strict=True))
    backs = Counter(back for _, back in deck)
    wild, back = next((face, back) for face, back in deck if str(face) == "W")
    state = uno.position(uno.FLIP, hands=["B1", "R9"], top="R5", draw=f"{wild}/{back}")
    # The top card is one of the few with that back, and at least the Wild among them saves seat 0 for a turn.
    assert odds(state, deals=100, seed=1, **engine).now.mean > 0.4 / backs[back]


POSITIONS = {
    "official": lambda: seen(hands=["R1 G5 W", 2, 3], top="R5"),
    "flip": lambda: seen(uno.FLIP, hands=["R1 G5", 2, 2], top="R5", seed=3),
    "no mercy": lambda: seen(uno.NO_MERCY, hands=["R1 G5", 1], top="R5"),
    "a prompt": lambda: seen(SEVEN_ZERO, "0 play R7", hands=["R7 G5 B2", 1, 3], top="R5"),
    "a challenge": lambda: seen(CHALLENGES, "0 play W+4 green", hands=["W+4 G1 G2", "B1 G7"], top="R5"),
}


@pytest.mark.parametrize("name", POSITIONS)
def test_it_agrees_with_resample_and_play_out(name, engine):
    view, rounds = POSITIONS[name](), 15 if name == "no mercy" else 40
    found = odds(view, deals=2_000 if engine["compiled"] else rounds, seed=1, **engine)
    assert set(found) == set(view.legal_actions)
    guesses = [uno.resample(view, seed) for seed in range(rounds)]
    for action in found._shown()[:2]:
        ends = [uno.play_out(uno.apply(guess, action), "smart", seed=1, until="round").state for guess in guesses]
        wins = sum(end.round_winner == view.seat for end in ends)
        assert agrees(found[action], (wins + 1) / (rounds + 2), rounds)


def test_two_states_with_the_same_view_give_the_same_odds(engine):
    one, other = (uno.position(hands=["R1 G5", 3], top="R5", seed=seed) for seed in (1, 2))
    assert one.hands != other.hands
    first, second = (odds(uno.view(state, 0), deals=20, seed=5, **engine) for state in (one, other))
    assert first == second
    assert first != odds(uno.view(one, 0), deals=20, seed=6, **engine)


def test_a_fresh_seed_is_reported_and_repeats_the_result(engine):
    view = seen(hands=["R1 G5", 3], top="R5")
    first = odds(view, deals=20, **engine)
    assert odds(view, deals=20, seed=first.seed, **engine) == first


def test_cards_that_a_challenge_showed_stay_where_they_are(engine):
    start = uno.position(CHALLENGES, hands=["W+4 G1", "B1 R2"], top="R5")
    view = uno.view(play(start, "0 play W+4 green uno", "1 challenge"), 1)
    assert odds(view, deals=50, **engine).now.mean == 0
    assert odds(attrs.evolve(view, events=()), deals=50, seed=1, **engine).now.mean > 0


def test_moves_are_tried_on_the_same_deals(engine):
    # The bots' own choice is the only legal action, so the two must agree deal by deal.
    found = odds(seen(hands=["B1 G2", 2], top="R5"), deals=100, **engine)
    assert [*found.values()] == [found.now]


def test_a_partners_win_counts(engine):
    table = {"hands": ["R1 B2 B3", "G8 G9", "R2", "G3 G4"], "top": "R5", "draw": "Y7 Y8", "rest": "discard"}
    found = odds(uno.position(uno.OFFICIAL.with_house(house.Partners()), **table), deals=20, **engine)
    assert found["R1"].mean == 1
    assert "Seat 0 and Seat 2" in str(found)
    assert odds(uno.position(**table), deals=20, **engine)["R1"].mean == 0


def test_a_seat_with_nothing_to_decide_still_has_a_chance(engine):
    found = odds(uno.view(uno.position(hands=[1, "R1 G5"], top="R5"), 1), deals=100, seed=1, **engine)
    assert (len(found), found.best, dict(found.behind)) == (0, None, {})
    assert 0.1 < found.now.mean < 0.7


def test_each_seat_may_have_its_own_bot():
    asked = set()

    def mine(view, rng):
        asked.add(view.seat)
        return uno.bots.BOTS["random"](view, rng)

    found = odds(seen(hands=["R1 G5 G6", 3], top="R5"), bots=["smart", mine], deals=5)
    assert (asked, found.compiled) == ({1}, False)
    assert "the bots smart, mine play on" in str(found)


def test_a_users_own_rule_is_played():
    found = odds(seen(uno.OFFICIAL.with_house(SixNine()), hands=["G6", 3], top="R9"), deals=5)
    assert (found["G6"].mean, found.compiled) == (1, False)
