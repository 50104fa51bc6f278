"""How the kernel is compiled, and kept between runs."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import overload

F = TypeVar("F", bound=Callable[..., Any])

# Nothing in the kernel allocates or divides by zero, so it does without reference counts and that check.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}

# numba's cache notices a change only in the file of the function that Python calls, so its name stands for them all.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
_VERSION = hashlib.blake2s(_SOURCES + os.environ.get("NUMBA_BOUNDSCHECK", "").encode(), digest_size=8).hexdigest()

whole = cast("Callable[[Any], int]", np.int64)
"""Any integer as a signed one of 64 bits. numba's `int` leaves it unsigned, and mixing the two kinds gives a float."""


def _compile_as(called: Callable[..., Any], choose: Callable[..., Any]) -> None:
    """Where compiled code has `called`, compile the function that `choose` gives for the arguments' types."""

    @overload(called, jit_options=_OPTIONS, strict=False)
    def named_for(*types: Any) -> Any:
        # numba tells a function's versions apart by counters, which start again in each process. Two entries that
        # were cached by different processes could then share a symbol, and one would run on the other's layout.
        chosen = choose(*types)
        version = FunctionType(chosen.__code__, chosen.__globals__, argdefs=chosen.__defaults__)
        version.__qualname__ += "_" + hashlib.blake2s(repr(types).encode(), digest_size=8).hexdigest()
        return version


def inner(function: F) -> F:
    """Mark a function that compiled code calls. Called from Python, it runs as it is written."""
    _compile_as(function, lambda *_: function)
    return function


def entry(function: F) -> F:
    """Mark a function that Python calls. It is compiled at its first call, and cached if there is anywhere to write."""
    function.__qualname__ += f"_{_VERSION}"
    try:
        return cast("F", numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:
        return cast("F", numba.njit(nogil=True, **_OPTIONS)(function))


def is_ready(function: Any) -> bool:
    """Whether an `entry` can be called without compiling it."""
    folder, pattern = function.stats.cache_path, f"*.{function.__qualname__}-*.py3{sys.version_info.minor}*.nbi"
    return bool(function.signatures or (folder and any(Path(folder).glob(pattern))))


class _Notice(event.Listener):
    """Says when an `entry` is being compiled. numba has no such event for one that it loads from the cache."""

    def on_start(self, started: Any) -> None:
        function = started.data["dispatcher"]
        if function.py_func.__qualname__.endswith(_VERSION):
            kept = "is done once" if function.stats.cache_path else "can't be kept: set NUMBA_CACHE_DIR to a folder"
            print(f"Compiling unoengine's kernel. It takes about half a minute, and {kept}.", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        pass


cast("Any", event).register("numba:compile", _Notice())


def by_field(field: str, having: F, lacking: F) -> F:
    """One name for two functions, chosen while compiling by whether the first argument has that field."""

    def either(record: Any, *args: Any) -> Any:
        return (having if field in record.dtype.names else lacking)(record, *args)

    _compile_as(either, lambda record, *_: having if field in record.fields else lacking)
    return cast("F", either)
