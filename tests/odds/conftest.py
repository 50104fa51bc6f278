import pytest

import unoengine as uno


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    """The arguments for `odds` on the kernel. Under xdist one worker compiles it, and the others load it."""
    pytest.importorskip("numba")
    fcntl = pytest.importorskip("fcntl")
    with (tmp_path_factory.getbasetemp().parent / "odds.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        uno.odds(uno.new_game(2), deals=1, compiled=True)
    return {"compiled": True}


@pytest.fixture(params=["python", "kernel"])
def engine(request):
    """The arguments that make `odds` play on one engine."""
    return request.getfixturevalue("kernel") if request.param == "kernel" else {"compiled": False}
