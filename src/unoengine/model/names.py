"""Players' names: which can be used, and which are alike."""

from __future__ import annotations

import unicodedata

from unoengine.model.errors import brief

MAX_NAME_LENGTH = 64
# The marks that reorder the text around them, and the byte-order mark.
_LAYOUT_CONTROLS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF)))


def name_key(name: str) -> str:
    """What two names have in common when players couldn't tell them apart by typing."""
    if not name.isascii():
        name = "".join(char for char in unicodedata.normalize("NFKC", name) if unicodedata.category(char) != "Cf")
    return " ".join(name.casefold().split())


def name_problem(name: object) -> str | None:
    """Why this can't be a player's name, if it can't."""
    if not isinstance(name, str):
        return f"A name must be text, not {brief(name)}."
    if len(name) > MAX_NAME_LENGTH:
        return f"A name can have {MAX_NAME_LENGTH} characters at most, not {len(name):,}: shorten it."
    if not name.isprintable():
        for char in name:
            if char in _LAYOUT_CONTROLS or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp"):
                return f"The name {name!r} holds the control character {char!r}: leave it out."
    if not any(char.isprintable() and not char.isspace() for char in name):
        return "A name can't be empty: give at least one visible character."
    return None
