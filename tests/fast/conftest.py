import pytest

import unoengine as uno

from helpers.compiling import one_worker_at_a_time


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    """The kernel, compiled."""
    with one_worker_at_a_time(tmp_path_factory, "kernel"):
        uno.simulate(rounds=1, compiled=True)
