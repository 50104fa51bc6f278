"""English sentences that remember how they were built, so that they can be built again in another language."""

from __future__ import annotations

import enum
import functools
import re
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, Self

PLACEHOLDER = re.compile(r"\{(\w+)\}")

# What a deck with suits says instead. A test holds that no key speaks of colors without a line here.
WITH_SUITS = {
    "red": "diamonds",
    "yellow": "hearts",
    "green": "clubs",
    "blue": "spades",
    "a red card": "a diamond",
    "a yellow card": "a heart",
    "a green card": "a club",
    "a blue card": "a spade",
    "'play red 5'": "'play 7 of clubs'",
    "'R5' or 'red 5'": "'QD' or 'queen of diamonds'",
    "'choose blue'": "'choose spades'",
    "Choose the color to start with.": "Choose the suit to start with.",
    "Choose the color.": "Choose the suit.",
    "Choose the color to draw for.": "Choose the suit to draw for.",
    "{card} names no color: play it without one.": "{card} names no suit: play it without one.",
    "The color became {color}.": "The suit became {color}.",
    "{name} must name a color for {card}: {colors}.": "{name} must name a suit for {card}: {colors}.",
    "Only a wild names a color: play {card} without one.": "Only a wild names a suit: play {card} without one.",
    "{text} isn't a color: for {card}, name {colors}.": "{text} isn't a suit: for {card}, name {colors}.",
    "{text} isn't a color. {advice}": "{text} isn't a suit. {advice}",
    "{text} is only a color: say which {color} card.": "{text} is only a suit: say which of the {color}.",
    "{text} needs its color, as in '{card}'.": "{text} needs its suit, as in '{card}'.",
}


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, many: str, count: int, /) -> str: ...


class Message(str):
    """An English sentence that `say` can translate: `Message("{name} can't play {card}.", name="Bo", card=card)`.

    It is a `str`, and goes wherever one does, such as in a `Refusal`.

    Attributes:
        key: The sentence with its `{placeholders}`, which is its `msgid` in a gettext catalog.
        details: What fills them. Cards, colors and other messages are translated; the rest is shown as it is.
    """

    key: str
    details: Mapping[str, Any]
    _plural: str | None = None

    def __new__(cls, key: str, /, **details: Any) -> Self:
        self = str.__new__(cls, _fill(key, details, None, False) if details else key)
        self.key, self.details = str(key), details
        return self

    @classmethod
    def counted(cls, one: str, many: str, count: int, /, **details: Any) -> Self:
        """A message with a plural: `Message.counted("{count} card", "{count} cards", 3)`."""
        self = cls(one if count == 1 else many, count=count, **details)
        self.key, self._plural = one, many
        return self


def worded(value: object, translations: Translations | None = None, suits: bool = False) -> str:
    """A message, or one of its details, in a language and for a deck."""
    if hasattr(value, "_message"):  # A card.
        value = value._message()
    elif isinstance(value, enum.StrEnum):
        value = Message(value.value)
    elif isinstance(value, tuple):
        return ", ".join([worded(item, translations, suits) for item in value])
    if not isinstance(value, Message) or not (translations or suits):
        return str(value)
    key = WITH_SUITS.get(value.key, value.key) if suits else value.key
    if value._plural is not None:
        count = value.details["count"]
        key = translations.ngettext(key, value._plural, count) if translations else key if count == 1 else value._plural
    elif translations and key:  # The empty key is a catalog's header.
        key = translations.gettext(key)
    return _fill(key, value.details, translations, suits)


def _fill(template: str, details: Mapping[str, Any], translations: Translations | None, suits: bool) -> str:
    # Not str.format: a stray brace in a translation or a player's text must stay text.
    text, rest = _parts(template)
    for name, after in rest:
        value = details[name] if name in details else "{" + name + "}"
        text += (value if type(value) is str else worded(value, translations, suits)) + after
    return text


@functools.lru_cache(maxsize=1024)
def _parts(template: str) -> tuple[str, list[tuple[str, str]]]:
    """The text before the first placeholder, then each placeholder with the text after it."""
    first, *rest = PLACEHOLDER.split(template)
    return first, list(zip(rest[::2], rest[1::2], strict=True))


def as_message(text: str) -> Message:
    """Text that is looked up whole, unless it knows its own key."""
    return text if isinstance(text, Message) else Message(text)


def on_deck(message: Message, suits: bool) -> Message:
    """The message with its English fitted to the deck."""
    if not suits:
        return message
    fitted = Message(worded(message, None, suits))
    vars(fitted).update(vars(message))
    return fitted


def either(items: Iterable[object]) -> object:
    """The detail "a, b or c"."""
    *rest, last = list(items) or [Message("nothing")]
    return Message("{items} or {last}", items=tuple(rest), last=last) if rest else last


def every(items: Iterable[object]) -> object:
    """The detail "a, b and c"."""
    *rest, last = list(items) or [Message("nothing")]
    return Message("{items} and {last}", items=tuple(rest), last=last) if rest else last


def color_card(color: object) -> Message:
    article = "an" if str(color)[0] in "aeiou" else "a"
    return Message(f"{article} {color} card")


def card_count(count: int) -> Message:
    return Message.counted("{count} card", "{count} cards", count)
