"""The errors that the library raises, and the reason an action is refused."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import attrs


@attrs.frozen
class Refusal:
    """Why an action isn't allowed.

    Attributes:
        code: A stable name for the reason, such as `"no_match"`.
        message: A sentence that a player understands.
        details: The facts in the message, as JSON values, for wording it in another language.
            A house rule's refusal has the rule's name under `"rule"`.
    """

    code: str
    message: str
    details: Mapping[str, Any] = attrs.field(factory=dict, hash=False, repr=False)

    def __str__(self) -> str:
        return self.message


class UnoError(ValueError):
    """The base of every error that the library raises."""


class IllegalAction(UnoError):
    """`apply` refused an action.

    Attributes:
        refusal: What `why_not` returns for the action.
        code: The refusal's code.
        action: The action that was refused.
    """

    def __init__(self, refusal: Refusal, action: object = None) -> None:
        super().__init__(refusal, action)
        self.refusal = refusal
        self.code = refusal.code
        self.action = action

    def __str__(self) -> str:
        return self.refusal.message


class NotationError(UnoError):
    """Text doesn't name exactly one card or action."""


class SetupError(UnoError):
    """A ruleset, table or position can't be built as asked."""


class LoadError(UnoError):
    """Saved data or a rule file can't be read."""


class RuleError(UnoError):
    """A house rule's hook failed. The original exception, if any, is the `__cause__`.

    Attributes:
        rule: The name of the rule at fault.
    """

    def __init__(self, rule: str, problem: str) -> None:
        super().__init__(rule, problem)
        self.rule = rule

    def __str__(self) -> str:
        return f"House rule {self.rule!r} {self.args[1]}"


# Tracebacks name an error as it is imported.
for _error in (UnoError, IllegalAction, NotationError, SetupError, LoadError, RuleError):
    _error.__module__ = "unoengine"


def brief(value: object) -> str:
    """A `repr` that is safe to put in a message, however large the value."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # An integer of thousands of digits, or deep nesting.
        return f"a huge {type(value).__name__}"
    return text if len(text) <= 80 else text[:77] + "..."


def listing(words: Iterable[object], joint: str = "or") -> str:
    """Join words as a sentence does: "a, b or c"."""
    *rest, last = [str(word) for word in words] or ["nothing"]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def nearest(word: object, known: Iterable[str], *, cutoff: float = 0.6) -> str | None:
    """The known word that `word` is most likely a slip for."""
    import difflib

    by_lower = {name.lower(): name for name in known}
    text = word if isinstance(word, str) else brief(word)
    close = difflib.get_close_matches(text[:200].lower(), by_lower, n=1, cutoff=cutoff)
    return by_lower[close[0]] if close else None


def suggestion(word: object, known: Iterable[str]) -> str:
    """The sentence that ends an "unknown name" error: the nearest name, or else all of them."""
    names = list(known)
    if close := nearest(word, names):
        return f"Did you mean {close!r}?"
    return f"Use {listing(map(repr, names))}." if names else "There are none."
