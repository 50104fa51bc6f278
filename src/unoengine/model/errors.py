"""The errors that the library raises, the reason an action is refused, and the place of a problem in saved data."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

import attrs

from unoengine.model.messages import Message, as_message, either, every


@attrs.frozen
class Refusal:
    """Why an action isn't allowed.

    Attributes:
        code: A stable name for the reason, such as `"no_match"`.
        message: A sentence that a player understands. Make it a `Message` if it has names or cards in it, so
            that `say` can translate it.
        details: The facts behind it, as JSON values. A house rule's refusal has the rule's name under `"rule"`.
    """

    code: str
    message: str
    details: Mapping[str, Any] = attrs.field(factory=dict, hash=False, repr=False)

    @property
    def key(self) -> str:
        """Which sentence it is, where one code has several: the `key` of its message."""
        return as_message(self.message).key

    def __str__(self) -> str:
        return str(self.message)


class UnoError(ValueError):
    """The base of every error that the library raises."""

    @property
    def message(self) -> Message:
        """The sentence, with its `key` and `details`."""
        return self.args[0] if self.args and isinstance(self.args[0], Message) else Message(str(self))


class IllegalAction(UnoError):
    """`apply` refused an action.

    Attributes:
        refusal: What `why_not` returns for the action.
        code: The refusal's code.
        action: The action that was refused.
    """

    def __init__(self, refusal: Refusal, action: object = None) -> None:
        super().__init__(refusal, action)
        self.refusal, self.code, self.action = refusal, refusal.code, action

    @property
    def message(self) -> Message:
        """The refusal's sentence."""
        return as_message(self.refusal.message)

    def __str__(self) -> str:
        return str(self.refusal)


class NotationError(UnoError):
    """Text doesn't name exactly one card or action.

    Attributes:
        code: `"not_a_move"` for chatter, which a host should ignore. Any other code is a move gone wrong, worth an
            answer: `"ambiguous"`, `"not_your_move"` or `"unreadable"`.
    """

    def __init__(self, *args: object, code: str = "unreadable") -> None:
        super().__init__(*args)
        self.code = code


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


# What `repr` escapes in an emoji: the joiner, the tags of a flag, and any that is newer than this Python.
_ESCAPE = re.compile(r"\\\\|\\(U0001f[0-9a][0-9a-f]{2}|(?<=[^\0-\x7f]\\)u200d|U000e00[67][0-9a-f])")


def brief(value: object) -> str:
    """A `repr` that is safe to put in a message, however large the value."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # An integer of thousands of digits, or deep nesting.
        return f"a huge {type(value).__name__}"
    text = _ESCAPE.sub(lambda found: chr(int(found[1][1:], 16)) if found[1] else found[0], text[:1000])
    return text if len(text) <= 80 else text[:77] + "..."


def raised(error: Exception) -> str:
    """An exception from a user's code, for a message. The library's own errors already say what is wrong."""
    return f"{type(error).__name__}: {str(error).rstrip('.')}" if isinstance(error, UnoError) else brief(error)


def listing(words: Iterable[object], joint: Literal["or", "and"] = "or") -> str:
    """Join words as a sentence does: "a, b or c"."""
    return str((either if joint == "or" else every)(map(str, words)))


def nearest(word: object, known: Iterable[str], *, cutoff: float = 0.6) -> str | None:
    """The known word that `word` is most likely a slip for."""
    import difflib

    by_lower = {name.lower(): name for name in known}
    text = word if isinstance(word, str) else brief(word)
    close = difflib.get_close_matches(text[:200].lower(), by_lower, n=1, cutoff=cutoff)
    return by_lower[close[0]] if close else None


def suggestion(word: object, known: Iterable[str]) -> Message:
    """The sentence that ends an "unknown name" error: the nearest name, or else all of them."""
    names = list(known)
    if close := nearest(word, names):
        return Message("Did you mean {text}?", text=brief(close))
    return Message("Use {items}.", items=either(map(brief, names))) if names else Message("There are none.")


class BadData(Exception):
    """A problem at a place in the data. Each enclosing hook adds its step to the path."""

    def __init__(self, problem: str, path: str = "") -> None:
        self.problem, self.path = problem, path

    def as_error(self) -> LoadError:
        return LoadError(f"In {self.path.lstrip('.')}: {self.problem}" if self.path else self.problem)


def within(step: str | int, error: BadData | UnoError) -> BadData:
    """The same problem, seen from one level further out."""
    inner = error if isinstance(error, BadData) else BadData(str(error))
    is_word = isinstance(step, str) and re.fullmatch(r"\w{1,64}", step)
    return BadData(inner.problem, (f".{step}" if is_word else f"[{brief(step)}]") + inner.path)


def at(step: str | int, read: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return read(*arguments)
    except (BadData, UnoError) as error:
        raise within(step, error) from None
