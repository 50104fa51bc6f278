"""Helpers for the rules' descriptions. A sentence is translated whole, so its numbers go in as placeholders."""

import re

from unoengine import Message, Ruleset


def with_suits(key: str) -> str:
    return re.sub(r"\bcolor\b", "suit", key.replace("colored", "suited"))


def for_deck(text: str, rules: Ruleset) -> Message:
    """A sentence, with suits for colors where the deck has them."""
    message = text if isinstance(text, Message) else Message(text)
    key = with_suits(message.key) if rules.deck.has_suits else message.key
    return message if key == message.key else Message(key, **message.details)


def filled(text: str, **details: object) -> Message:
    """A docstring with its options: `limit=25` takes the place of "the limit"."""
    return Message(re.sub(rf"the ({'|'.join(details)})", r"{\1}", text), **details)


def sentences(*texts: str) -> Message:
    """Those that aren't empty, one after another."""
    parts = {str(at): text if isinstance(text, Message) else Message(text) for at, text in enumerate(texts) if text}
    return Message(" ".join(f"{{{name}}}" for name in parts), **parts)


def card_count(count: int) -> Message:
    return Message.counted("{count} card", "{count} cards", count)
