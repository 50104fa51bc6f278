"""How the kernel is compiled."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils, codegen, compiler
from numba.extending import intrinsic, overload

from unoengine.fast.cache import Cache

F = TypeVar("F", bound=Callable[..., Any])

# Nothing in the kernel allocates or divides by zero, so it does without reference counts and that check.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# A change in any file of the kernel, or in these settings, makes a new version of all of it.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
_SETTINGS = repr([os.environ.get(name) for name in ("NUMBA_BOUNDSCHECK", "NUMBA_OPT")]).encode()

signed = cast("Callable[[Any], int]", np.int64)
"""Any integer as a signed one of 64 bits. numba's `int` leaves it unsigned, and mixing the two kinds gives a float."""


class _Library(codegen.JITCodeLibrary):
    """The code of one inner function, which is joined to that of its callees only when an entry needs it.

    numba would copy the callees into every caller and optimize them again there, which doubles the time to compile.
    """

    callees: tuple[Any, ...] = ()

    def add_linking_library(self, library: Any) -> None:
        if not isinstance(library, _Library):
            super().add_linking_library(library)  # type: ignore[no-untyped-call]
        elif library not in self.callees:
            self.callees += (library,)

    def _get_module_for_linking(self) -> Any:
        module = super()._get_module_for_linking()  # type: ignore[no-untyped-call]
        for library in self.callees:
            module.link_in(library._get_module_for_linking(), preserve=True)
        self.callees = ()
        return module


class _Compiler(compiler.Compiler):
    def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
        super().__init__(typing, target, _Library(target.codegen(), "inner"), *rest)  # type: ignore[no-untyped-call]


def _compile_as(called: Callable[..., Any], choose: Callable[..., Any], *, inline: bool = False) -> None:
    """Where compiled code has `called`, compile the function that `choose` gives for the arguments' types."""

    @overload(called, jit_options=_OPTIONS | {"forceinline": inline, "pipeline_class": _Compiler}, strict=False)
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


def inlined(function: F) -> F:
    """`inner`, for a function on the path of every move that is too large for the compiler to inline by itself."""
    _compile_as(function, lambda *_: function, inline=True)
    return function


def entry(function: F) -> F:
    """Mark a function that Python calls, always with the same types. It is compiled at its first call, and cached."""
    file = Path(function.__code__.co_filename)
    own_source = file.read_bytes() if file.is_file() else b""
    version = hashlib.blake2s(_SOURCES + own_source + _SETTINGS, digest_size=8).hexdigest()
    function.__qualname__ += f"_{version}"
    compiled: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = Cache(compiled, version)
    return cast("F", compiled)


def is_ready(function: Any) -> bool:
    """Whether an `entry` can be called without compiling it. This loads it, since a file may turn out unusable."""
    return bool(function.signatures or function._cache.loaded())


def copy_bytes(record: Any, source: Any, count: int) -> None:
    """Copy the first bytes of one record to another."""
    record.base.view(np.uint8)[:count] = source.base.view(np.uint8)[:count]


@intrinsic
def _memcpy(_: Any, record: Any, source: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        cast("Any", cgutils).raw_memcpy(builder, *arguments, 1)

    return numba.void(record, source, numba.int64), generate


_compile_as(copy_bytes, lambda *_: lambda record, source, count: _memcpy(record, source, count))  # type: ignore[call-arg]


def by_field(field: str, having: F, lacking: F) -> F:
    """One name for two functions, chosen while compiling by whether the first argument has that field."""

    def either(record: Any, *args: Any) -> Any:
        return (having if field in record.dtype.names else lacking)(record, *args)

    _compile_as(either, lambda record, *_: having if field in record.fields else lacking)
    return cast("F", either)
