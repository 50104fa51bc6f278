"""Rule files in TOML and JSON, read as people type and save them."""

from __future__ import annotations

import os
import re
import warnings
from typing import Any

from unoengine.formats.decode import MAX_BYTES, as_text, check_size, plain_json, plain_toml, read_json, read_toml
from unoengine.formats.mapping import Plugins, rule_classes
from unoengine.formats.rules.loose import rules_from_typed, target_in_doubt
from unoengine.model.errors import LoadError, UnoError, brief
from unoengine.model.ruleset import Ruleset


def load_rules(path: str | os.PathLike[str], *, plugins: Plugins = ()) -> Ruleset:
    """Read a ruleset from a TOML or JSON file, or from a file that `to_json` wrote.

    Names may be in any case, with spaces or hyphens (`Jump-In`); numbers may be in quotes, and `"yes"` and `"no"`
    stand for true and false. The file may be UTF-8 or UTF-16, with any line ending.

    Args:
        path: The file, of 1 MB at most.
        plugins: The house rules outside the catalogue that it may name, or their classes.

    Raises:
        LoadError: If the file can't be read, or doesn't make a playable ruleset.
    """
    if not isinstance(path, str | os.PathLike):
        raise LoadError(f"Expected the path of a rule file, not {brief(path)}. For a mapping, use Ruleset.from_dict.")
    name = os.fsdecode(path)
    known = list(rule_classes(plugins).values())
    try:
        with open(name, "rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        shown = name if name.isprintable() and len(name) < 300 else brief(name)
        raise LoadError(f"The rule file {shown} can't be read: {getattr(error, 'strerror', None) or error}.") from error
    try:
        data = _parse(_decode(raw), named_json=name.lower().endswith(".json"))
        rules = rules_from_typed(data, known)
    except UnoError as error:
        raise LoadError(f"{name}: {error}") from error
    if doubt := target_in_doubt(data, rules):
        warnings.warn(f"{name}: {doubt}", stacklevel=2)
    return rules


def _parse(text: str, *, named_json: bool) -> Any:
    # What is taken out leaves its line breaks, so that an error still names the right line.
    text = re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+$", "", re.sub(r"\r++\n?", "\n", text))
    if not text.strip():
        raise LoadError('The file is empty. For the official game, write base = "official".')
    if named_json or text.lstrip().startswith(("{", "//", "/*")):
        return read_json(plain_json(text))
    return read_toml(plain_toml(text))


def _decode(raw: bytes) -> str:
    check_size(raw, MAX_BYTES, "a rule file")
    try:
        text = as_text(raw, MAX_BYTES, "a rule file")
    except LoadError:
        # Notepad's "ANSI" is safe to guess only where the odd bytes are in comments, and so can't be misread.
        if b"\0" in raw or not re.sub(rb"""#[^\r\n"']*(?![^\r\n])|(?m:^)[ \t]*#[^\r\n]*""", b"", raw).isascii():
            raise
        text = raw.decode("latin-1")
    return text.rstrip("\x1a\0")
