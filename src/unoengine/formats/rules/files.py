"""Rule files in TOML and JSON, read as people type and save them."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Mapping
from typing import Any

from unoengine.formats import decode
from unoengine.formats.mapping import Plugins, rule_classes
from unoengine.formats.rules.loose import rules_from_typed
from unoengine.formats.rules.settings import as_file_data
from unoengine.house import CATALOGUE
from unoengine.model.errors import LoadError, UnoError, brief
from unoengine.model.messages import Message
from unoengine.model.ruleset import Ruleset
from unoengine.presets import OFFICIAL


def load_rules(
    path: str | os.PathLike[str] | Mapping[str, Any], *, base: Ruleset | None = None, plugins: Plugins = ()
) -> Ruleset:
    """Read a ruleset from a TOML or JSON file, from a file that `to_json` wrote, or from a mapping.

    Names may be in any case, with spaces or hyphens (`Jump-In`); numbers may be in quotes, and `"yes"` and `"no"`
    stand for true and false. The file may be UTF-8 or UTF-16, with any line ending. What is read one way but may
    have been meant another gets a `UserWarning`.

    Args:
        path: The file, of 1 MB at most, or a mapping with a file's keys. A mapping may also name a house rule or
            one option directly, as a chat command would: `{"seven-zero": "on", "stacking.limit": "3"}`.
        base: The ruleset to change, unless the data names a preset as its own `base`. By default, `OFFICIAL`.
        plugins: The house rules outside the catalogue that it may name, or their classes. Those of `base` are known.

    Raises:
        LoadError: If the file can't be read, or the data doesn't make a playable ruleset.
    """
    if not isinstance(path, str | os.PathLike | Mapping):
        raise LoadError(f"Expected the path of a rule file, or a mapping, not {brief(path)}.")
    if not isinstance(base, Ruleset | None):
        raise LoadError(f"base must be a Ruleset, such as PARTY, not {brief(base)}.")
    base = base or OFFICIAL
    passed = {name: cls for name, cls in rule_classes(plugins).items() if cls is not CATALOGUE.get(name)}
    known = rule_classes(base.house) | passed
    name, source = ("", path) if isinstance(path, Mapping) else (os.fsdecode(path), _read(os.fsdecode(path)))
    try:
        if isinstance(source, Mapping):
            data = as_file_data(source, known, base)
        else:
            data = _parse(_decode(source), named_json=name.lower().endswith(".json"))
        rules, doubts = rules_from_typed(data, known, base)
    except UnoError as error:
        problem = error.message
        raise LoadError(Message("{file}: {problem}", file=name, problem=problem) if name else problem) from error
    for doubt in doubts:
        warnings.warn(f"{name}: {doubt}" if name else doubt, stacklevel=2)
    return rules


def _read(name: str) -> bytes:
    try:
        with open(name, "rb") as file:
            return file.read(decode.MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        shown = name if name.isprintable() and len(name) < 300 else brief(name)
        raise LoadError(f"The rule file {shown} can't be read: {getattr(error, 'strerror', None) or error}.") from error


def _parse(text: str, *, named_json: bool) -> Any:
    # What is taken out leaves its line breaks, so that an error still names the right line.
    text = re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+$", "", re.sub(r"\r++\n?", "\n", text))
    if not text.strip():
        raise LoadError('The file is empty. For the official game, write base = "official".')
    if named_json or text.lstrip().startswith(("{", "//", "/*")):
        return decode.read_json(decode.plain_json(text), decode.typed_float)
    return decode.read_toml(text)


def _decode(raw: bytes) -> str:
    decode.check_size(raw, decode.MAX_BYTES, "a rule file")
    try:
        text = decode.as_text(raw, decode.MAX_BYTES, "a rule file")
    except LoadError:
        # Notepad's "ANSI" is safe to guess only where the odd bytes are in comments, and so can't be misread.
        if b"\0" in raw or not re.sub(rb"""#[^\r\n"']*(?![^\r\n])|(?m:^)[ \t]*#[^\r\n]*""", b"", raw).isascii():
            raise
        text = raw.decode("latin-1")
    return text.rstrip("\x1a\0")
