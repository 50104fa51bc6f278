"""English sentences that remember how they were built, so that they can be built again in another language."""

import enum
import functools
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, Self

PLACEHOLDER = re.compile(r"\{(\w+)\}")
SLOT = re.compile(r"\{(\w+)(?::(\w+|,))?\}")
"""A placeholder and the form that it asks for, if any: `{card:el}` in a translation, or `{count:,}` for "1,000"."""

_OR, _AND = "{items} or {last}", "{items} and {last}"
_ABOUT_THE_CALL = re.compile(r"\b(call(s|ed|ing)?|catches) UNO\b|\bUNO call", re.IGNORECASE)

# What a deck with suits says instead. A test checks that every key that speaks of colors is here.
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
    "{text} is only a color: say which {color} card.": "{text} is only a suit: say which of the {color}.",
}
_OF_A_COLOR = (
    *("Choose the color to start with.", "Choose the color.", "Choose the color to draw for."),
    "Your other cards of its color go with it, with no effect.",
    "The next player names a color, draws face up until it comes, and loses a turn.",
    *("{card} names no color: play it without one.", "Only a wild names a color: play {card} without one."),
    *("The color became {color}.", "{name} must name a color for {card}: {colors}."),
    *("{text} isn't a color: for {card}, name {colors}.", "{text} isn't a color. {advice}"),
    "{text} needs its color, as in '{card}'.",
)
WITH_SUITS |= {key: key.replace(" color", " suit") for key in _OF_A_COLOR}


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, many: str, count: int, /) -> str: ...
    def inflected(self, key: str, form: str, /) -> str | None: ...
    def joint(self, key: str, last: str, /) -> str: ...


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
        self = str.__new__(cls, _fill(key, details, worded) if details else key)
        self.key, self.details = str(key), details
        return self

    @classmethod
    def counted(cls, one: str, many: str, count: int, /, **details: Any) -> Self:
        """A message with a plural: `Message.counted("{count} card", "{count} cards", 3)`."""
        self = cls(one if count == 1 else many, count=count, **details)
        self.key, self._plural = one, many
        return self


class Name(Message):
    """The name of a card, a kind or a rank. Every name has each form that its language has, such as with an article."""


def worded(
    value: object, translations: Translations | None = None, suits: bool = False, call: str = "UNO", *, form: str = ""
) -> str:
    """A message, or one of its details, in a language and for a ruleset's deck and call."""
    if hasattr(value, "_message"):  # A card.
        value = value._message()
    elif isinstance(value, enum.StrEnum):
        value = Message(value.value)
    elif isinstance(value, tuple):
        return ", ".join([worded(item, translations, suits, call, form=form) for item in value])
    if not isinstance(value, Message) or not (translations or suits or call != "UNO"):
        return f"{value:,}" if form == "," and isinstance(value, int) else str(value)
    word = functools.partial(worded, translations=translations, suits=suits, call=call)
    key, details = WITH_SUITS.get(value.key, value.key) if suits else value.key, value.details
    if value._plural is not None:
        english = key if details["count"] == 1 else value._plural
        text = translations.ngettext(key, value._plural, details["count"]) if translations else english
    elif not (translations and key):  # The empty key is a catalog's header.
        text = key
    elif key in (_OR, _AND):
        details = {name: word(detail, form=form) for name, detail in details.items()}
        text = translations.joint(key, details.get("last", ""))
    elif inflected := translations.inflected(key, form):
        text = inflected
    elif isinstance(value, Name) and (usual := translations.inflected("{name}", form)):
        text, details = usual, {"name": value}
    else:
        text = translations.gettext(key)
    if call != "UNO" and _ABOUT_THE_CALL.search(key):
        text, details = text.replace("UNO", "{call}"), {**details, "call": call}
    return _fill(text, details, word)


def _fill(template: str, details: Mapping[str, Any], word: Callable[..., str]) -> str:
    # Not str.format: a stray brace in a translation or a player's text must stay text.
    text, rest = _parts(template)
    for name, form, after in rest:
        if name not in details:
            text += f"{{{name}:{form}}}" if form else f"{{{name}}}"
        elif form:
            said = word(details[name], form=form.lower())
            text += capitalized(said) if form[0].isupper() else said
        else:
            text += value if type(value := details[name]) is str else word(value)
        text += after
    return text


@functools.lru_cache(maxsize=1024)
def _parts(template: str) -> tuple[str, list[tuple[str, str, str]]]:
    """The text before the first placeholder, then each one's name and form with the text after it."""
    first, *rest = SLOT.split(template)
    return first, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_message(text: str) -> Message:
    """Text that is looked up whole, unless it knows its own key."""
    return text if isinstance(text, Message) else Message(text)


def on_deck(message: Message, suits: bool, call: str = "UNO") -> Message:
    """The message with its English fitted to a ruleset's deck and call."""
    if not suits and call == "UNO":
        return message
    fitted = Message(worded(message, None, suits, call))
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


def with_article(name: Name) -> Message:
    """Any card of that name: "a Skip", "an 8"."""
    is_vowel = name[0] in "AEIOU8" or name in ("11", "18")
    return Message("an {name}", name=name) if is_vowel else Message("a {name}", name=name)


def color_card(color: object) -> Message:
    article = "an" if str(color)[0] in "aeiou" else "a"
    return Message(f"{article} {color} card")


def card_count(count: int) -> Message:
    return Message.counted("{count} card", "{count} cards", count)
