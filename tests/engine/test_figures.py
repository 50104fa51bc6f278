"""Known figures of the game, reproduced by random players through `legal_actions` and `apply`.

For the full sample, with the measured values printed:

    UNOENGINE_ROUNDS=20000 pytest tests/engine/test_figures.py -s
"""

import functools
import math
import os
import random
import statistics
from typing import NamedTuple

import pytest

import unoengine as uno

ROUNDS = int(os.environ.get("UNOENGINE_ROUNDS", "600"))
TABLES = (2, 4, 10)
STANDARD_ERRORS = 3


class Round(NamedTuple):
    no_wild: bool
    nothing_fits: bool | None
    turns: int
    points: int
    first_seat_won: bool


def random_move(state, rng):
    """Any playable card, twins counting twice, with any color and the UNO call. It draws only when stuck."""
    legal = uno.legal_actions(state)
    plays = [action for action in legal if isinstance(action, uno.Play)]
    if not plays:
        return rng.choice(legal)
    playable = {play.card for play in plays}
    card = rng.choice([card for card in state.hands[state.turn] if card in playable])
    may_call = any(play.uno for play in plays)
    return rng.choice([play for play in plays if play.card == card and play.uno == may_call])


def play_round(players, rng):
    state = uno.new_game(players, seed=rng.getrandbits(64))
    hand = next(event.cards for event in state.events if isinstance(event, uno.Dealt))
    # Only the very first flip is independent of the hands: a later one tells that a +4 wasn't dealt.
    flip = next(event.card for event in state.events if isinstance(event, uno.Flipped))
    nothing_fits = uno.legal_actions(state) == (uno.Draw(0),) if flip.number else None
    while state.phase not in (uno.Phase.ROUND_OVER, uno.Phase.MATCH_OVER):
        state = uno.apply(state, random_move(state, rng))
    no_wild = not any(card.is_wild for card in hand)
    return Round(no_wild, nothing_fits, state.turn_count, sum(state.scores), state.round_winner == 0)


@functools.cache
def rounds(players):
    rng = random.Random(players)
    return [play_round(players, rng) for _ in range(ROUNDS)]


def check(what, sample, expected, *, rounding=0.0):
    """The mean is within the sampling error of a figure, which may itself be rounded."""
    mean = statistics.fmean(sample)
    error = statistics.stdev(map(float, sample)) / math.sqrt(len(sample))
    print(f"\n{what}: {mean:.4f}, standard error {error:.4f}, of {len(sample):,}; expected {expected:g}")
    assert mean == pytest.approx(expected, abs=STANDARD_ERRORS * error + rounding)


def test_a_dealt_hand_has_no_wild():
    sample = [each.no_wild for players in TABLES for each in rounds(players)]
    check("No wild in a dealt hand", sample, math.comb(100, 7) / math.comb(108, 7))


def test_nothing_in_a_hand_fits_a_flipped_one_to_nine():
    sample = [each.nothing_fits for players in TABLES for each in rounds(players) if each.nothing_fits is not None]
    check("Nothing fits a flipped 1-9", sample, math.comb(69, 7) / math.comb(107, 7))


@pytest.mark.parametrize(("players", "turns"), [(2, 46.7), (4, 50.1), (10, 83.0)])
def test_mean_turns_a_round(players, turns):
    check(f"Turns, {players} players", [each.turns for each in rounds(players)], turns, rounding=0.05)


@pytest.mark.parametrize(("players", "points"), [(2, 45.4), (4, 117.1), (10, 379.0)])
def test_mean_points_a_round(players, points):
    check(f"Points, {players} players", [each.points for each in rounds(players)], points, rounding=0.05)


def test_first_seats_wins_among_four():
    check("First seat's wins, 4 players", [each.first_seat_won for each in rounds(4)], 0.259, rounding=0.0005)
