"""Fits the weights of the expert's habits: `python tests/tools/fit_habits.py [KIND ...]`. It takes some minutes.

For each kind of game, with two seats and with four, the habits alone play rounds against the smart bot. They choose by
a softmax of the merits, and policy gradient raises the share of rounds won. A small reward for staying undecided makes
a merit come out in rounds won per hundred. It starts from zero with a fixed seed, and writes `habits.json`.
"""

import argparse
import json
import math
import re
from pathlib import Path

import numpy as np

import unoengine as uno
from unoengine.fast import jit
from unoengine.fast.deal import deal, new_match
from unoengine.fast.luck import random
from unoengine.fast.moves import apply
from unoengine.fast.record import NO_COLOR, NONE, ROUND_OVER, copy_of
from unoengine.fast.search import decide
from unoengine.fast.search.habits import TERMS, TRAITS, Trait, list_choices, merit, size_up, watch
from unoengine.fast.search.race import next_by_habit
from unoengine.fast.smart_player import shortest_hand
from unoengine.fast.tables import tables_for

FILE = Path(decide.__file__).with_name("habits.json")
HOUSE_FAVORITES = uno.OFFICIAL.with_house("stacking", "seven_zero")
# The rulesets that each kind's habits are fitted on, in turn, and the rounds played for each step.
KINDS = {
    "official": ([uno.OFFICIAL, uno.OFFICIAL, uno.MATTEL_2015, HOUSE_FAVORITES], 2_000),
    "party": ([uno.PARTY], 600),
    "no_mercy": ([uno.NO_MERCY], 600),
    "flip": ([uno.FLIP], 1_200),
}
SEATS = {"two seats": 2, "more seats": 4}
STEPS, RATE = 500, 0.2
# The merit, in rounds won per hundred, that makes a move e times as likely: at the first step, and at the last.
TEMPERATURES = 2.0, 0.8
# The baseline goes by the sizes of the own hand and of the shortest other, up to this.
SIZES = 26
MOST_CHOICES, LONGEST_ROUND = 256, 1_000


@jit.inner
def see_colors(g, seat):
    """`seen`, as a search would be given it here."""
    for color in range(NO_COLOR):
        g.seen[color] = g.lengths[seat, color] / max(g.deck_lengths[color], 1)
    for at in range(g.discard_size):
        color = g.color_of[g.discard_pile[at]]
        g.seen[color] += 1 / g.deck_lengths[color]


@jit.inner
def choose(g, seat, count, temperature, traits, baseline, gradient, taken):
    """Pick one of the moves listed. Add the slope of its log-chance to `taken`, and the rest to `gradient`."""
    see_colors(g, seat)
    size_up(g, seat)
    best, total = -math.inf, 0.0
    for at in range(count):
        g.merits[at] = merit(g, seat, jit.signed(g.moves[at]))
        best = max(best, g.merits[at])
        for trait in range(TRAITS):
            traits[at, trait] = g.traits[trait]
    for at in range(count):
        g.payoffs[at] = math.exp((g.merits[at] - best) / temperature)
        total += g.payoffs[at]
    chosen, left = 0, random(g, 0) * total - g.payoffs[0]
    while left > 0 and chosen < count - 1:
        chosen += 1
        left -= g.payoffs[chosen]
    for trait in range(TRAITS):
        mean = toward_even = 0.0
        for at in range(count):
            mean += g.payoffs[at] / total * traits[at, trait]
        for at in range(count):
            toward_even -= g.payoffs[at] / total * (traits[at, trait] - mean) * (g.merits[at] - best) / 100
        for term in range(TERMS):
            taken[trait, term] += (traits[chosen, trait] - mean) * g.terms[term]
            gradient[trait, term] += (toward_even - baseline * (traits[chosen, trait] - mean)) * g.terms[term]
    return jit.signed(g.moves[chosen])


@jit.entry
def play(g, rounds, temperature, traits, baselines, visits, gradient, taken):
    """Play rounds, add up the gradient, move the baselines toward the results, and give the rounds won."""
    wins = 0
    for number in range(rounds):
        expert, decisions = number % g.seats, 0
        new_match(g)
        deal(g)
        for seat in range(g.seats):
            for color in range(NO_COLOR):
                g.ruled_out[seat, color] = 0
        for _ in range(LONGEST_ROUND):
            if g.phase == ROUND_OVER:
                break
            seat, move = next_by_habit(g, expert)
            if move == NONE:
                count = min(list_choices(g, seat), MOST_CHOICES)
                move = jit.signed(g.moves[0])
                if count > 1:
                    cell = min(g.hand_sizes[seat], SIZES - 1) * SIZES + min(shortest_hand(g, 1 << seat), SIZES - 1)
                    visits[decisions] = cell
                    decisions += 1
                    move = choose(g, seat, count, temperature, traits, baselines[cell], gradient, taken)
            color, phase = g.color, g.phase
            apply(g, seat, move)
            watch(g, seat, move, color, phase)
        won = g.round_winner == expert
        wins += won
        for at in range(decisions):
            baselines[visits[at]] += 0.002 * (won - baselines[visits[at]])
        for trait in range(TRAITS):
            for term in range(TERMS):
                gradient[trait, term] += won * taken[trait, term]
                taken[trait, term] = 0
    return wins


def fit(rulesets, rounds, seats):
    """The weights, by Adam with a rate that falls to nothing, and the share of rounds won in its last tenth."""
    games = [copy_of(decide.blank_search(tables_for(rules, seats))) for rules in rulesets]
    for seed, g in enumerate(games):
        g.noise = seed << 40
    weights, mean, square, taken = np.zeros((4, TRAITS, TERMS))
    baselines = np.full((len(games), SIZES * SIZES), 1 / seats)
    traits, visits, shares = np.zeros((MOST_CHOICES, TRAITS)), np.zeros(LONGEST_ROUND, np.int64), []
    for step, temperature in enumerate(np.geomspace(*TEMPERATURES, STEPS)):
        g, gradient = games[step % len(games)], np.zeros_like(weights)
        g.habits[:] = weights
        shares.append(
            play(g, rounds, temperature, traits, baselines[step % len(games)], visits, gradient, taken) / rounds
        )
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        spread = np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-9
        weights += RATE * (1 - step / STEPS) * mean / (1 - 0.9 ** (step + 1)) / spread
    return weights, np.mean(shares[-STEPS // 10 :])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"by default all of {', '.join(KINDS)}")
    fitted = json.loads(FILE.read_bytes())
    for kind in parser.parse_args().kinds or KINDS:
        for name, seats in SEATS.items():
            weights, share = fit(*KINDS[kind], seats)
            print(f"{kind}, {name}: the habits alone win {share:.1%} of rounds.", flush=True)
            fitted[kind][name] = {trait.name: (weights[trait].round(1) + 0.0).tolist() for trait in Trait}
            text = json.dumps(fitted, indent=1)
            text = re.sub(r"\[\s+([^]]*?)\s+]", lambda row: f"[{' '.join(row[1].split())}]", text)
            FILE.write_text(text + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
