"""Keeping compiled code between runs.

numba's own cache writes into the package, where `pip uninstall` leaves it. It won't read a folder that it can't write
to, and it raises on a damaged file or a full disk. This one uses numba's files, and has none of those faults.
"""

import contextlib
import os
import sys
from pathlib import Path
from typing import Any

from numba.core import caching, compiler
from numba.misc.appdirs import user_cache_dir


def folders() -> list[Path]:
    """Where compiled code is looked for. It is saved in the first of them that can be written to."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, "unoengine")]
    return [Path(sys.prefix, "var", "cache", "unoengine"), Path(user_cache_dir("unoengine", False))]  # type: ignore[no-untyped-call]


class Cache(caching.NullCache):
    """The compiled code of one function, for this Python, this numba and this processor."""

    def __init__(self, dispatcher: Any, version: str) -> None:
        self._context, self._version = dispatcher.targetctx, version
        self._name = f"{dispatcher.py_func.__qualname__}.{sys.implementation.cache_tag}"
        self._loaded: Any = None

    def _file(self, folder: Path) -> Any:
        return caching.IndexDataCacheFile(str(folder), self._name, self._version)  # type: ignore[no-untyped-call]

    def loaded(self) -> Any:
        """The function's compiled code, or `None` if no folder has any that can be used."""
        self._context.refresh()
        for folder in folders():
            # A damaged pickle can raise nearly anything.
            with contextlib.suppress(Exception):
                if not self._loaded and (saved := self._file(folder).load(self._context.codegen().magic_tuple())):
                    self._loaded = compiler.CompileResult._rebuild(self._context, *saved)  # type: ignore[no-untyped-call]
        return self._loaded

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """numba calls this first, and compiles if it gives `None`."""
        if self.loaded() and tuple(self._loaded.signature.args) == tuple(sig):
            return self._loaded
        print("Compiling unoengine's kernel for this kind of work: once, in up to a minute.", file=sys.stderr)
        return None

    def save_overload(self, sig: Any, compiled: Any) -> None:
        for folder in folders():
            try:
                folder.mkdir(parents=True, exist_ok=True)
                self._write(self._file(folder), compiled)
                return
            except OSError as error:
                problem = f"{error.strerror}: {folder}"
        print(f"The kernel can't be kept for next time ({problem}). Set NUMBA_CACHE_DIR to a folder.", file=sys.stderr)

    def _write(self, file: Any, compiled: Any) -> None:
        try:
            file._load_index()
        except Exception:
            file.flush()
        file.save(compiled.codegen.magic_tuple(), compiled._reduce())
