"""Cases too rare for generated games to meet. The kernel runs here as plain Python."""

import random
from math import comb

import pytest

np = pytest.importorskip("numpy")
pytest.importorskip("numba")

from unoengine.fast import record, twister  # noqa: E402
from unoengine.fast.smart_player import should_challenge  # noqa: E402


def test_a_bots_seed_that_starts_with_zeros_is_a_shorter_key():
    g, seeds = record.blank(record.ExactGame), [2**127 + 5, 2**95 + 6, 2**63 + 7, 8, 0]
    for lane, seed in enumerate(seeds):
        g.blake_digest[:4, lane] = np.frombuffer(seed.to_bytes(16), "<u4")
    with np.errstate(over="ignore"):
        twister.seed_lanes(g)
    for lane, seed in enumerate(seeds):
        assert g.twisters[:, lane].tolist() == list(random.Random(seed).getstate()[1][:624])


def test_even_odds_of_a_challenge_fall_as_in_python():
    # Against four cards, the odds are even when the accused had none of the color 2 times in 7.
    g = record.blank(record.Game)
    g.penalty_from, g.pending_draw = 1, 4
    ties = [(n, k, held) for n in range(2, 110) for k in range(1, 4) for held in range(1, n)]
    ties = [(n, k, held) for n, k, held in ties if 7 * comb(max(n - k, 0), held) == 2 * comb(n, held)]
    assert len(ties) > 10
    for g.deck_size, g.deck_lengths[0], g.hand_sizes[1] in ties:
        assert should_challenge(g, 0) == ((1 - 2 / 7) * 0.2 * 4 > 2 / 7 * 2)
