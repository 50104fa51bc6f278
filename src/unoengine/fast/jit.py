"""How the kernel is compiled."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils, codegen, compiler, compiler_machinery, ir, typed_passes, types
from numba.extending import intrinsic, overload

from unoengine.fast.cache import Cache

F = TypeVar("F", bound=Callable[..., Any])

# A change in any file of the kernel, or in these settings, makes a new version of all of it.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
_SETTINGS = repr([os.environ.get(name) for name in ("NUMBA_BOUNDSCHECK", "NUMBA_OPT")]).encode()

signed = cast("Callable[[Any], int]", np.int64)
"""Any integer as a signed one of 64 bits. numba's `int` leaves it unsigned, and mixing the two kinds gives a float."""


class _InnerCode(codegen.JITCodeLibrary):
    """The code of one inner function, which is joined to that of its callees only when an entry needs it.

    numba would copy the callees into every caller and optimize them again there, which doubles the time to compile.
    """

    callees: tuple[Any, ...] = ()

    def add_linking_library(self, library: Any) -> None:
        if not isinstance(library, _InnerCode):
            super().add_linking_library(library)  # type: ignore[no-untyped-call]
        elif library not in self.callees:
            self.callees += (library,)

    def _get_module_for_linking(self) -> Any:
        module = super()._get_module_for_linking()  # type: ignore[no-untyped-call]
        for library in self.callees:
            module.link_in(library._get_module_for_linking(), preserve=True)
        self.callees = ()
        return module


class _EntryCode(codegen.JITCodeLibrary):
    """The code of an entry, with private copies of all that it calls.

    The compiler may then inline them freely. And as numba numbers functions afresh in each process, two cached
    entries could otherwise share a symbol for different code.
    """

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"
        super()._optimize_final_module()  # type: ignore[no-untyped-call]


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)  # type: ignore[no-untyped-call]
class _UnsignedIndexes(compiler_machinery.FunctionPass):
    """Take an array's computed indexes as unsigned, so none may be negative. numba would test the sign of each."""

    _name = "unoengine_unsigned_indexes"

    def __init__(self) -> None:  # numba declares it abstract.
        super().__init__()  # type: ignore[no-untyped-call]

    def run_pass(self, state: Any) -> bool:
        for node, signature in list(state.calltypes.items()):
            is_indexing = isinstance(node, ir.SetItem) or getattr(node, "op", None) == "getitem"
            if is_indexing and isinstance(signature.args[0], types.Array):
                array, index, *value = state.calltypes.pop(node).args
                state.calltypes[node] = signature.replace(args=(array, _unsigned(index), *value))
        return True


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.Tuple([_unsigned(part) for part in cast("Any", index)])  # type: ignore[no-untyped-call]
    return types.uintp if isinstance(index, types.Integer) else index


def _options(code: Any) -> Any:
    """numba's options for a function whose code is of that class."""

    class Compiler(compiler.Compiler):
        def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
            super().__init__(typing, target, code(target.codegen(), "unoengine"), *rest)  # type: ignore[no-untyped-call]
            self.state.library.enable_object_caching()

        def define_pipelines(self) -> Any:
            [passes] = super().define_pipelines()  # type: ignore[no-untyped-call]
            passes.add_pass_after(_UnsignedIndexes, typed_passes.NopythonRewrites)
            passes.finalize()
            return [passes]

    # Nothing in the kernel allocates or divides by zero, so it does without reference counts and that check.
    return {"pipeline_class": Compiler, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _compile_as(called: Callable[..., Any], choose: Callable[..., Any], *, inline: bool = False) -> None:
    """Where compiled code has `called`, compile the function that `choose` gives for the arguments' types."""
    overload(called, jit_options=_options(_InnerCode) | {"forceinline": inline}, strict=False)(choose)


def inner(function: F) -> F:
    """Mark a function that compiled code calls. Called from Python, it runs as it is written."""
    _compile_as(function, lambda *_: function)
    return function


def inlined(function: F) -> F:
    """As `inner`, for a function that runs at nearly every move: its code is copied into each caller."""
    _compile_as(function, lambda *_: function, inline=True)
    return function


def entry(function: F) -> F:
    """Mark a function that Python calls, always with the same types. It is compiled at its first call, and cached."""
    file = Path(function.__code__.co_filename)
    own_source = file.read_bytes() if file.is_file() else b""
    version = hashlib.blake2s(_SOURCES + own_source + _SETTINGS, digest_size=8).hexdigest()
    function.__qualname__ += f"_{version}"
    compiled: Any = numba.njit(nogil=True, **_options(_EntryCode))(function)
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
