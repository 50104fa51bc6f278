"""The intervals hold the truth about 95 times in 100."""

import math
import statistics
from random import Random

import pytest

import unoengine as uno
from unoengine.analysis.estimates import Sample, difference


def sample(totals, counts=None, share=False):
    return Sample(totals.__iter__, counts and counts.__iter__, share)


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
        real += difference(a, a.estimate(), b, b.estimate()).is_real
    assert 25 <= real <= 75


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (4, 3.182), (7, 2.447), (11, 2.228), (31, 2.042), (121, 1.980)])
def test_a_mean_has_students_interval(count, t):
    values = [number**2 for number in range(count)]
    mean, margin = statistics.mean(values), t * statistics.stdev(values) / math.sqrt(count)
    estimate = sample(values).estimate()
    assert (estimate.mean, estimate.high - mean, mean - estimate.low) == pytest.approx((mean, margin, margin), rel=1e-3)


def test_a_share_that_was_never_seen_is_not_certain_to_be_zero():
    assert sample([0] * 20, share=True).estimate() == pytest.approx((0, 0, 1.96**2 / (20 + 1.96**2)), abs=1e-4)


def test_an_estimate_reads_well():
    estimate = uno.Estimate(50.1234, 49.52, 50.71)
    assert (str(estimate), float(estimate)) == ("50.1 (49.5 to 50.7)", 50.1234)
    assert str(uno.Estimate(0.25912, 0.25051, 0.26779)) == "0.259 (0.251 to 0.268)"
