import pytest


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    """The kernel, compiled. Under xdist one worker compiles it, and the others load it."""
    pytest.importorskip("numba")
    fcntl = pytest.importorskip("fcntl")
    import unoengine as uno
    from unoengine.fast.batch import play_games
    from unoengine.fast.tables import Tables

    with (tmp_path_factory.getbasetemp().parent / "kernel.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        limits = {"rotate": False, "whole_matches": False, "max_steps": 1, "max_rounds": 1}
        list(play_games(Tables(uno.OFFICIAL, 2), range(1), seed=0, smart=[False], **limits))
