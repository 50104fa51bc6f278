"""Players' names: which can be used, and which are alike."""

import re
import unicodedata

from unoengine.model.errors import brief
from unoengine.model.messages import Message

MAX_NAME_LENGTH = 64
# The marks that reorder the text around them, and the byte-order mark.
_LAYOUT_CONTROLS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF)))


# Unicode's default-ignorable characters that aren't format controls, the blank Braille cell, and the noncharacters.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\ufdd0-\ufdef\ufffe\uffff\U000e0000-\U000e0fff]"
)


def name_key(name: str) -> str:
    """What two names have in common when players couldn't tell them apart by typing."""
    if not name.isascii():
        name = "".join(char for char in unicodedata.normalize("NFKC", name) if unicodedata.category(char) != "Cf")
    return " ".join(name.casefold().split())


class SavedNames(tuple[str, ...]):
    """Names from saved data, which may hold one that no new game would take."""


def name_problem(name: object, *, saved: bool = False) -> str | None:
    """Why this can't be a player's name, if it can't. A `saved` one may be made of characters that draw nothing."""
    if not isinstance(name, str):
        return f"A name must be text, not {brief(name)}."
    if len(name) > MAX_NAME_LENGTH:
        key = Message("A name can have {most} characters at most, not {length}: shorten it.")
        return Message(key, most=MAX_NAME_LENGTH, length=f"{len(name):,}")
    if not name.isprintable():
        for char in name:
            if char in _LAYOUT_CONTROLS or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp"):
                key = Message("The name {text} holds the control character {character}: leave it out.")
                return Message(key, text=brief(name), character=repr(char))
    if not any(_is_visible(char) or (saved and char.isprintable() and not char.isspace()) for char in name):
        return Message("A name can't be empty: give at least one visible character.")
    return None


def _is_visible(char: str) -> bool:
    # A character that this Python's Unicode hasn't assigned (Cn) may be the latest emoji.
    category = unicodedata.category(char)
    return (category == "Cn" or category[0] not in "CZ") and not _BLANK.match(char)
