import pytest

import unoengine as uno

from helpers.compiling import one_worker_at_a_time


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    """The arguments for `odds` on the kernel."""
    with one_worker_at_a_time(tmp_path_factory, "odds"):
        uno.odds(uno.new_game(2), deals=1, compiled=True)
    return {"compiled": True}


@pytest.fixture(params=["python", "kernel"])
def engine(request):
    """The arguments that make `odds` play on one engine."""
    return request.getfixturevalue("kernel") if request.param == "kernel" else {"compiled": False}
