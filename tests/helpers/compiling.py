"""Compiling once for the whole test run."""

import contextlib

import pytest


@contextlib.contextmanager
def one_worker_at_a_time(tmp_path_factory, name):
    """Under xdist the first worker in here compiles, and the others then load its code. Skips without numba."""
    pytest.importorskip("numba")
    fcntl = pytest.importorskip("fcntl")
    with (tmp_path_factory.getbasetemp().parent / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
