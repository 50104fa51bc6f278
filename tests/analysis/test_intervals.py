"""The intervals hold the truth about 95 times in 100."""

import importlib
import itertools
import math
import statistics
import sys
from collections import Counter
from random import Random

import pytest

import unoengine as uno
from unoengine.analysis.estimates import Column, Sample, difference, total
from unoengine.house import HandLimit


def sample(totals, counts=None, share=False):
    return Sample(Column(lambda: zip(totals, counts or itertools.repeat(1), strict=False)), lambda game: game, share)


def tallied(games, share=False):
    return Sample(Column(None, +Counter(games)), share=share)


def less(new, old):
    return difference(new, old, new.column.beside(old.column))


def paired(pairs, share=False):
    """The difference, from how many games had each pair of a new and an old value."""
    column = Column(None, +Counter(pairs))
    return less(*(Sample(column, lambda pair, side=side: (pair[side], 1), share) for side in (0, 1)))


def binomial(games, chance):
    """The likely numbers of hits, each with its probability."""
    odds = ((hits, math.comb(games, hits) * chance**hits * (1 - chance) ** (games - hits)) for hits in range(100))
    return [(hits, probability) for hits, probability in odds if probability > 1e-7]


def test_simulated_intervals_cover_values_known_from_the_deck():
    metrics = {
        "no wild": lambda record: not any(card.is_wild for card in record.start.hands[1]),
        "worth": lambda record: sum(card.points for card in record.start.hands[1]),
    }
    truths = {"no wild": math.comb(100, 7) / math.comb(108, 7), "worth": 7 * 1_240 / 108}
    reports = [uno.simulate(players=2, rounds=40, seed=seed, metrics=metrics, max_steps=1) for seed in range(400)]
    for name, truth in truths.items():
        assert 0.92 <= statistics.mean(report.metrics[name].covers(truth) for report in reports) <= 0.98


def test_a_matchs_rounds_count_as_one_cluster():
    rng, covered = Random(1), 0
    for _ in range(1_000):
        lengths = [rng.randint(2, 12) for _ in range(40)]
        totals = [length * rng.gauss(50, 10) for length in lengths]
        covered += sample(totals, lengths).estimate().covers(50)
    assert 925 <= covered <= 970


@pytest.mark.parametrize("share", [False, True])
@pytest.mark.parametrize("alike", [0, 0.8])
def test_one_chance_difference_in_twenty_is_called_real(share, alike):
    rng, real = Random(2), 0
    for _ in range(1_000):
        old = [rng.random() for _ in range(150)]
        new = [value if rng.random() < alike else rng.random() for value in old]
        a, b = (sample([value < 0.3 if share else value for value in side], share=share) for side in (new, old))
        real += less(a, b).is_real
    assert 25 <= real <= 75


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (4, 3.182), (7, 2.447), (11, 2.228), (31, 2.042), (121, 1.980)])
def test_a_mean_has_students_interval(count, t):
    values = [100 + number**2 for number in range(count)]
    mean, margin = statistics.mean(values), t * statistics.stdev(values) / math.sqrt(count)
    estimate = sample(values).estimate()
    assert (estimate.mean, estimate.high - mean, mean - estimate.low) == pytest.approx((mean, margin, margin), rel=1e-3)


def test_a_share_that_was_never_seen_is_not_certain_to_be_zero():
    assert sample([0] * 20, share=True).estimate() == pytest.approx((0, 0, 1.96**2 / (20 + 1.96**2)), abs=1e-4)


def test_an_estimate_reads_well():
    estimate = uno.Estimate(50.1234, 49.52, 50.71)
    assert (str(estimate), float(estimate)) == ("50.1 (49.5 to 50.7)", 50.1234)
    assert str(uno.Estimate(0.25912, 0.25051, 0.26779)) == "0.259 (0.251 to 0.268)"


def test_a_tally_sums_to_the_last_bit_as_its_games_do():
    rng = Random(3)
    for _ in range(50):
        games = Counter({rng.gauss(0, 1e3): rng.randint(1, 300) for _ in range(20)})
        assert total(games.items()) == math.fsum(games.elements())


def test_the_numbers_are_the_same_with_numpy_and_without(monkeypatch):
    def measured():
        bots = ["smart", "random", "random"]
        both = uno.compare(["kids", "party"], players=3, bots=bots, rotate=True, rounds=30, seed=1, max_steps=90)
        return both.to_dict(), both["party"].minutes()

    importlib.import_module("numpy")
    monkeypatch.setattr("unoengine.analysis.estimates._SORTED_AT_ONCE", 7)
    with_numpy = measured()
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert measured() == with_numpy


@pytest.mark.parametrize(("hits", "low", "high"), [(0, 0, 3.689), (1, 0.025, 5.572), (10, 4.795, 18.39)])
def test_a_rare_count_has_poissons_exact_limits(hits, low, high):
    estimate = tallied({0: 1_000 - hits, 1: hits}).estimate()
    assert [1_000 * value for value in estimate] == pytest.approx([hits, low, high], abs=0.025)


def coverage_of_counts(rounds, rate, burst, runs=400):
    """A round with one use goes on to another with a fixed chance, so that such rounds have `burst` on average."""
    rng, covered = Random(4), 0
    hits, weights = zip(*binomial(rounds, rate / burst), strict=True)
    for count in rng.choices(hits, weights, k=runs):
        uses = [next(n for n in itertools.count(1) if rng.random() < 1 / burst) for _ in range(count)]
        estimate = tallied({0: rounds - count, **Counter(uses)}).estimate()
        assert 0 <= estimate.low < estimate.high
        covered += estimate.covers(rate)
    return covered / runs


@pytest.mark.parametrize("rounds", [50, 200, 1_000])
@pytest.mark.parametrize("rate", [0.001, 0.003, 0.007, 0.02, 0.05])
@pytest.mark.parametrize("burst", [1, 1.2])
def test_rare_counts_are_covered(rounds, rate, burst):
    assert coverage_of_counts(rounds, rate, burst) >= 0.93


def test_a_sample_with_no_spread_is_not_certain():
    metrics = {"zero": lambda record: 0, "five": lambda record: 5, "loss": lambda record: -0.25}
    rules = uno.KIDS.with_house(HandLimit(limit=40))
    for size in ({"rounds": 20}, {"matches": 4}):
        both = uno.compare({"a": rules, "b": rules}, seed=6, metrics=metrics, **size)
        for key, estimate in both["a"].estimates.items():
            assert estimate.low < estimate.high, key
            assert estimate.low >= 0 or key == "loss", key
            change = both.differences["b"][key]
            assert change.low < change.mean == 0 < change.high, key
        assert both["a"].rule_uses["hand_limit"] == pytest.approx((0, 0, 3.67 / both["a"].rounds), rel=0.01)


def test_a_count_from_a_few_games_stops_at_zero():
    assert sample([1, 30, 200]).estimate().low == 0
    assert sample([-1, 30, 200]).estimate().low < 0


def test_a_difference_of_shares_is_newcombes():
    # The data of Cavo et al. (2012), with the interval that the R package contingencytables gives.
    change = paired({(1, 1): 59, (1, 0): 6, (0, 1): 16, (0, 0): 80}, share=True)
    assert change == pytest.approx((-0.0621, -0.1186, -0.0046), abs=5e-5)


def coverage_of_shares(games, gained, lost):
    """Exactly how often the interval holds, when a seat that wins half its games gains some and loses others."""
    covered = 0
    for (up, p), (down, q) in itertools.product(binomial(games, gained), binomial(games, lost)):
        won = (games - up - down) // 2
        table = {(1, 0): up, (0, 1): down, (1, 1): won, (0, 0): games - up - down - won}
        covered += p * q * paired(table, share=True).covers(gained - lost)
    return covered


@pytest.mark.parametrize("games", [50, 300, 1_000])
@pytest.mark.parametrize(("gained", "lost"), [(0.001, 0), (0.002, 0.001), (0.005, 0.005), (0.02, 0.01)])
def test_small_differences_of_shares_are_covered(games, gained, lost):
    assert coverage_of_shares(games, gained, lost) >= 0.93


def test_the_published_methods_fall_short_where_the_manual_says():
    assert coverage_of_counts(200, 0.02, burst=2, runs=4_000) == pytest.approx(0.84, abs=0.02)
    assert coverage_of_shares(1_000, 0.002, 0) == pytest.approx(0.86, abs=0.01)
    shares = {hits: tallied({0: 175 - hits, 1: hits}, share=True).estimate() for hits in range(10)}
    assert sum(p * shares[hits].covers(0.001) for hits, p in binomial(175, 0.001)) == pytest.approx(0.84, abs=0.01)


@pytest.mark.parametrize("rounds", [50, 200, 1_000])
@pytest.mark.parametrize("changed", [0.001, 0.007, 0.05])
def test_small_differences_of_means_are_covered(rounds, changed):
    """The variant cuts a few rounds short by 20 or 60 turns."""
    rng, covered = Random(5), 0
    hits, weights = zip(*binomial(rounds, changed), strict=True)
    for count in rng.choices(hits, weights, k=300):
        same = rounds - count
        cut = Counter((90 - rng.choice([20, 60]), 90) for _ in range(count))
        covered += paired({(25, 25): same // 2, (75, 75): same - same // 2, **cut}).covers(-40 * changed)
    assert covered >= 0.93 * 300
