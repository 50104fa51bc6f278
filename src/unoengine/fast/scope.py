"""Whether the kernel can play: it has all that is built in, and needs a working numba. This loads without numba."""

import importlib.util
from collections.abc import Callable

from unoengine import Ruleset
from unoengine.house import CATALOGUE

INSTALL = 'the extra unoengine[fast]: run pip install ".[fast]" in a clone of unoengine'

# What went wrong when numba was last tried in this process. Trying again would only take as long again.
_failure: str | None = None


def is_installed() -> bool:
    return importlib.util.find_spec("numba") is not None


def obstacle(rules: Ruleset) -> str | None:
    """Why the kernel can't play by these rules, or `None` if it can."""
    if type(rules) is not Ruleset:
        return f"{type(rules).__name__} is your own subclass of Ruleset"
    for rule in rules.house:
        if type(rule) is not CATALOGUE.get(rule.name):
            return f"the house rule {rule.name} ({type(rule).__name__}) is your own"
    return None


def is_ready(part: str) -> bool:
    """Whether the `play_on` of that module of the kernel can run without compiling first."""
    if trouble(lambda: importlib.import_module(f"unoengine.fast.{part}")):
        return False
    from unoengine.fast import jit

    return jit.is_ready(importlib.import_module(f"unoengine.fast.{part}").play_on)


def trouble(first_call: Callable[[], object] | None = None) -> str | None:
    """What keeps the kernel from running in this process, or `None` if nothing does.

    Args:
        first_call: Imports a part of the kernel and calls it with no work to do, which compiles or loads it.
    """
    global _failure
    if not is_installed():
        return f"numba is missing, which comes with {INSTALL}"
    if _failure is None:
        try:
            import numba

            if vars(numba.config)["DISABLE_JIT"]:
                return "NUMBA_DISABLE_JIT is set"
            if first_call:
                first_call()
        except Exception as error:
            _failure = f"numba fails ({type(error).__name__}: {str(error).strip().partition(chr(10))[0]})"
    return _failure
