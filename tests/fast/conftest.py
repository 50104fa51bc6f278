import pytest

import unoengine as uno


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    """The kernel, compiled. Under xdist one worker compiles it, and the others load it."""
    pytest.importorskip("numba")
    fcntl = pytest.importorskip("fcntl")
    with (tmp_path_factory.getbasetemp().parent / "kernel.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        uno.simulate(rounds=1, compiled=True)
