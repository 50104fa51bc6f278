"""Brings the gettext template and catalogs in line with the source: `python tests/tools/make_catalogs.py [TAG]`.

It writes the template, merges it into each `.po` (and starts one for TAG), compiles them, and lists what is left to
translate. Run it again after translating.
"""

import contextlib
import io
import sys
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

import unoengine as uno
from unoengine.language import words
from unoengine.language.catalogs import LOCALES, TYPED
from unoengine.model.cards import ALL_COLORS
from unoengine.model.messages import PLACEHOLDER, WITH_SUITS, color_card

TEMPLATE = Path(LOCALES, "unoengine.pot")
# Each call whose text players read, and where among its arguments that text is.
KEYWORDS = {"Message": (1,), "counted": (1, 2), "announce": (1,), "ask": (2,), "ask_seat": (2,), "Prompt": (2,)}
TYPED_NOTE = "What players may type for this, apart by commas; as many words as you like, the usual one first."


def po_path(tag):
    return Path(LOCALES, tag, "LC_MESSAGES", "unoengine.po")


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file)


def _written_keys():
    for path in sorted(Path(uno.__file__).parent.rglob("*.py")):
        # Babel warns of each f-string, and `_built_keys` has those.
        with path.open("rb") as file, contextlib.redirect_stderr(io.StringIO()):
            for _, name, texts, _ in extract.extract_python(file, KEYWORDS, (), {}):
                texts = texts if isinstance(texts, tuple) else (texts,)
                key = tuple(texts[place - 1] for place in KEYWORDS[name] if place <= len(texts))
                # `counted` is also a helper of the rule sheets, and a bare list of placeholders needs no translating.
                if len(key) == len(KEYWORDS[name]) and all(key) and PLACEHOLDER.sub("", key[0]).strip():
                    yield key if name == "counted" else key[0]


def _built_keys():
    """The names of cards and colors, which are put together from data."""
    decks = [*uno.PRESETS.values(), *(uno.Ruleset(house=[rule]) for rule in uno.house.CATALOGUE.values())]
    for card in dict.fromkeys(card for rules in decks for card in rules.faces):
        label = card._message()
        yield from (part.key for part in (label, *label.details.values()) if isinstance(part, uno.Message))
    for color in ALL_COLORS:
        yield from (color.value, color_card(color).key)
    yield from WITH_SUITS.values()


def template():
    catalog = Catalog(project="unoengine", version=uno.__version__, header_comment="# The words of unoengine.")
    for key in (*_written_keys(), *_built_keys()):
        catalog.add(key)
    lists = (*words.VERB_WORDS.values(), words.FILLER, words.PLUS, *words.NUMBER_WORDS, *words.OTHER_NAMES.values())
    for key in lists:
        catalog.add(key, context=TYPED, auto_comments=[TYPED_NOTE])
    return catalog


def untranslated(catalog):
    def is_done(message):
        return not message.fuzzy and all(message.string if message.pluralizable else [message.string])

    return [message.id for message in catalog if message.id and not is_done(message)]


def _write(path, catalog):
    """Only the headers that gettext reads, so that a run with nothing new changes no file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    catalog.__class__ = _Undated
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=120, sort_output=True, ignore_obsolete=True)


class _Undated(Catalog):
    @property
    def mime_headers(self):
        kept = ("Language", "Plural-Forms", "Content-Type")
        return [(name, value) for name, value in super().mime_headers if name in kept]


def main(*new_tags):
    _write(TEMPLATE, template())
    for tag in sorted({*uno.LANGUAGES, *new_tags} - {"en"}):
        path = po_path(tag)
        catalog = read(path) if path.exists() else Catalog(tag, header_comment="# The words of unoengine.", fuzzy=False)
        catalog.update(template(), no_fuzzy_matching=True)
        _write(path, catalog)
        with path.with_suffix(".mo").open("wb") as file:
            mofile.write_mo(file, catalog)
        for key in untranslated(catalog):
            print(f"{path}: translate {key!r}")


if __name__ == "__main__":
    main(*sys.argv[1:])
