"""Names for people and bots."""

from collections.abc import Sequence

import unoengine as uno

from .messages import Problem
from .settings import MAX_NAME_LENGTH

BOT_NAMES = ("Pip", "Juno", "Moss", "Fig", "Wren")


def free_name(wanted: str, taken: Sequence[str]) -> str:
    """The name, with a number after it if someone at the table has it already."""
    if len(wanted.strip()) > MAX_NAME_LENGTH:
        raise Problem("bad_name", f"A name can have {MAX_NAME_LENGTH} characters at most: shorten it.")
    try:
        (name,) = uno.check_names([wanted])
    except uno.SetupError as error:
        raise Problem("bad_name", str(error)) from None
    candidates = [name, *(f"{name} {number}" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if _all_differ([*taken, candidate]))


def _all_differ(names: list[str]) -> bool:
    try:
        uno.check_names(names)
    except uno.SetupError:
        return False
    return True
