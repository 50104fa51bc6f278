"""Shuffles that throw away so many words that the first stretch of the stream runs out."""

import pytest
from core.test_shuffle import shuffled as as_specified

from unoengine.engine.shuffle import shuffled


# 991 items leave two words to spare. 65,536, the most, also meet words on the very edge of fairness.
@pytest.mark.parametrize(("size", "seeds"), [(991, range(10)), (65_536, [0])])
def test_the_stream_is_read_on_without_a_gap(size, seeds):
    for seed in seeds:
        assert shuffled(range(size), seed, 3) == as_specified(range(size), seed, 3)
