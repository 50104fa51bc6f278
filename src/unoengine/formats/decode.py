"""From bytes to plain data: encodings, the limits on size and nesting, and JSON and TOML syntax."""

import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn

from unoengine.model.errors import LoadError, brief

MAX_BYTES, MAX_RECORD_BYTES = 1_000_000, 50_000_000
MAX_DEPTH, MAX_KEYS = 32, 5_000
TOO_DEEP = f"The data is nested more than {MAX_DEPTH} deep, which is the limit."
_TOO_MANY_DIGITS = "The data holds a number with far too many digits."

# Closing quotes are optional, or text that lacks one would be scanned again from every quote in it.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_JSON_STRINGS = re.compile(_STRING, re.DOTALL)
_TOML_STRINGS = re.compile(
    rf'''#[^\n]*+|"""(?:[^"\\]++|\\.|"(?!""))*+"{{0,5}}|\'\'\'(?:[^']++|'(?!''))*+'{{0,5}}|'[^'\n]*+'?|{_STRING}''',
    re.DOTALL,
)
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_DEPTH}}}")
_NOT_BRACKETS = re.compile(r"[^\[\]{}]++")
_ODD_SPACE = r"[\xa0\u2000-\u200b\u202f\u3000\ufeff]"
_CURLY_QUOTES = "[“”„‘’]"
# Slips in a line, less its strings and comment, each with its remedy.
_SEPARATOR = (r"[=:]\s*\d+[,. ]\d{3}\b", "Write a number without separators, as in 1000.")
_TOML_SLIPS = (
    (_CURLY_QUOTES, 'Use straight quotes (").'),
    (r"^\s*(//|;|/\*)|\s//", "Start a comment with #."),
    (r"^\s*\[[^\]]*\w +\w", "A table's name has no spaces: the tables are [house] and [deck]."),
    (r"=.*([,;]\s*$|,\s*\})", "Take out the comma or semicolon after the last value."),
    (r"\{[^}]*$", "Close a table in braces on the same line, or write it under a [heading]."),
    _SEPARATOR,
    (r"=\s*\d+\s*[a-zA-Z]", "Write the number alone, and any comment after a #."),
)
# Failing those, the remedy goes by how the parser's message starts.
_TOML_ERRORS = (
    ("Invalid value", 'Put words in quotes, as in "party" or "yes"; only true and false, in lower case, go without.'),
    ("Expected '='", "Write name = value, with _ or - for any space in the name."),
    (("Cannot overwrite", "Cannot declare", "Duplicate"), "That name is given twice: keep one."),
)


class DoubtfulNumber(float):
    """A number typed like `1.000`, which is a thousand in much of the world."""

    def __repr__(self) -> str:
        return f"{self:.3f}"


def typed_float(text: str) -> float:
    return DoubtfulNumber(text) if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}", text) else float(text)


def check_size(text: str | bytes | bytearray, limit: int, what: str) -> None:
    if isinstance(text, str) and not text.isascii() and len(text) <= limit:
        text = text.encode(errors="surrogatepass")
    if len(text) > limit:
        raise LoadError(f"The data is over the limit of {limit // 1_000_000} MB for {what}: check that it is one.")


def as_text(data: object, limit: int, what: str) -> str:
    """Text, or bytes in UTF-8, UTF-16 or UTF-32, without any byte-order mark."""
    if not isinstance(data, str | bytes | bytearray):
        remedy = " Read the file first, with read_bytes()." if hasattr(data, "read") or hasattr(data, "open") else ""
        raise LoadError(f"Expected {what} as text or bytes, not {brief(data)}.{remedy}")
    check_size(data, limit, what)
    if isinstance(data, str):
        return data.lstrip("\ufeff")
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        cause = "the data is cut off, damaged or in another encoding. Save it as UTF-8."
        raise LoadError(f"Byte {error.start:,} isn't {error.encoding.upper()} text: {cause}") from error


def plain_json(text: str) -> str:
    """JSON as it is typed or pasted, without its comments, trailing commas and odd spaces."""

    def blank(found: re.Match[str]) -> str:
        return found[1] or re.sub(r"[^\n]", " ", found[0])

    text = re.sub(rf"({_STRING})|//[^\n]*+|/\*.*?(?:\*/|\Z)|{_ODD_SPACE}", blank, text, flags=re.DOTALL)
    return re.sub(rf"({_STRING})|,(?=\s*+[\]}}])", blank, text, flags=re.DOTALL)


def read_json(text: str, parse_float: Callable[[str], float] = float) -> Any:
    # Each object is slow to build, so a flood of tiny ones is refused. Saves average over ten characters an object.
    bare = _JSON_STRINGS.sub("", text)
    if bare.count("{") > len(text) // 10 + MAX_KEYS:
        raise LoadError("The data has far too many objects for its size: check that it is a save or a ruleset.")
    _check_brackets(bare)
    try:
        numbers: dict[str, Any] = {"parse_constant": _no_constant, "parse_int": _integer, "parse_float": parse_float}
        return json.loads(text, object_pairs_hook=_unique_keys, **numbers)
    except json.JSONDecodeError as error:
        raise LoadError(_json_complaint(text, error)) from None


def read_toml(text: str) -> dict[str, Any]:
    """TOML as it is pasted from a page, where it may have odd spaces."""
    import tomllib

    text = re.sub(rf"({_TOML_STRINGS.pattern})|{_ODD_SPACE}", lambda found: found[1] or " ", text, flags=re.DOTALL)
    bare = _TOML_STRINGS.sub("", text)
    if bare.count("=") + bare.count("\n[") > MAX_KEYS:
        raise LoadError(f"The data has more than {MAX_KEYS:,} keys, which is the limit: check that it is a ruleset.")
    _check_brackets(bare)
    if _LONG_DOTTED_KEY.search(bare):
        raise LoadError(TOO_DEEP)
    try:
        data = tomllib.loads(text, parse_float=typed_float)
    except tomllib.TOMLDecodeError as error:
        raise LoadError(_toml_complaint(text, str(error))) from None
    except ValueError:
        raise LoadError(_TOO_MANY_DIGITS) from None
    _check_depth(data, 1)  # Headings and dotted keys nest too, without brackets.
    return data


def _check_brackets(bare: str) -> None:
    brackets = _NOT_BRACKETS.sub("", bare).replace("{", "[").replace("}", "]")
    unclosed = "[" * (MAX_DEPTH + 1)
    if unclosed in brackets:
        raise LoadError(TOO_DEEP)
    for _ in range(MAX_DEPTH):  # Each pass takes off the innermost level.
        brackets = brackets.replace("[]", "")
    if "[]" in brackets or unclosed in brackets:
        raise LoadError(TOO_DEEP)


def _check_depth(data: object, depth: int) -> None:
    if isinstance(data, dict | list):
        if depth > MAX_DEPTH:
            raise LoadError(TOO_DEEP)
        for item in data.values() if isinstance(data, dict) else data:
            _check_depth(item, depth + 1)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise LoadError(f"The key {brief(key)} is given twice in one object: keep one.")
    return data


def _no_constant(name: str) -> NoReturn:
    raise LoadError(f"{name} isn't a JSON value: write a number.")


def _integer(digits: str) -> int:
    if len(digits) > 100:
        raise LoadError(_TOO_MANY_DIGITS)
    return int(digits)


def _json_complaint(text: str, error: json.JSONDecodeError) -> str:
    if not text.strip():
        return "The data is empty."
    where, rest = f"line {error.lineno:,}, column {error.colno:,}", text[error.pos : error.pos + 30]
    unfinished = text.lstrip().startswith("{") and re.fullmatch(r"[\w.+\\-]*[\s\0]*", text[error.pos :])
    if error.msg.startswith("Unterminated") or (unfinished and error.msg != "Extra data"):
        return f"The JSON stops short at {where}: it seems to be cut off."
    remedy = ""
    if re.match(_CURLY_QUOTES, rest) or rest.startswith("'"):
        remedy = ' Use straight double quotes (").'
    elif rest.startswith(("/", "#")):
        remedy = " JSON has no comments: take it out."
    elif re.match(r",?\s*[\]}]", rest) and text[: error.pos + 1].rstrip("]} \t\r\n").endswith(","):
        remedy = " Take out the comma after the last item."
    elif found := re.search(rf'("[^"]*"\s*)?{_SEPARATOR[0]}', text[max(error.pos - 40, 0) : error.pos + 4]):
        rest, remedy = found[0], f" {_SEPARATOR[1]}"
    return f"The data isn't JSON at {where}, near {brief(rest)}: {error.msg.removesuffix(' at')}.{remedy}"


def _toml_complaint(text: str, message: str) -> str:
    found = re.search(r"\(at line (\d+), column \d+\)$", message)
    line = text.split("\n")[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]
    bare = _TOML_STRINGS.sub("", line[:200])
    remedies = [remedy for slip, remedy in _TOML_SLIPS if re.search(slip, bare)]
    remedies += [remedy for start, remedy in _TOML_ERRORS if message.startswith(start)]
    cause = remedies[0] if remedies else f"{message.partition(' (at ')[0][:200]}."
    return f"The data isn't TOML at {f'line {found[1]}' if found else 'its end'}, {brief(line.strip())}. {cause}"
