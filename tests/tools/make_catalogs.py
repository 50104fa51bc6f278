"""Brings the gettext template and catalogs in line with the source: `python tests/tools/make_catalogs.py [TAG]`.

It writes the template, shares its entries out among each language's `.po` files (and starts those of TAG), compiles
them into one `.mo`, and lists what is left to translate. Run it again after translating.
"""

import argparse
import contextlib
import gettext
import io
import itertools
from pathlib import Path

import attrs
from babel.messages import Catalog, extract, mofile, pofile

import unoengine as uno
from unoengine.house._wording import with_suits
from unoengine.language import words
from unoengine.language.catalogs import LOCALES, TYPED
from unoengine.model.cards import ALL_COLORS
from unoengine.model.messages import SLOT, WITH_SUITS, as_message, color_card

SOURCE = Path(uno.__file__).parent
TEMPLATE = Path(LOCALES, "unoengine.pot")
PARTS = {
    "play": "Cards, moves, events and refusals",
    "sheets": "The rule sheet and the house rules",
    "typed": "The words that players type",
    "terminal": "The terminal game",
}
FORMS = "forms"  # A further part, which a language writes freely: its articles and cases, with each form as a context.
# The part for the messages under each folder. Those of any other go in "play".
PART_OF_FOLDER = {"cli": "terminal", "display": "sheets", "house": "sheets"}
# Each call whose text players read, and where among its arguments that text is.
KEYWORDS = dict.fromkeys(("Message", "tell", "announce"), (1,)) | dict.fromkeys(("ask", "ask_seat", "Prompt"), (2,))
KEYWORDS["counted"] = (1, 2)
_DRAWING_RULES = (uno.house.DrawToPlay, uno.house.MustPlay, uno.house.PlayDrawn)
TYPED_NOTE = "What players may type for this, apart by commas; as many words as you like, the usual one first."


def po_path(tag, part):
    return Path(LOCALES, tag, "LC_MESSAGES", f"{part}.po")


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file)


def _written_keys(path):
    # Babel warns of each f-string, and `_built_keys` has those.
    with path.open("rb") as file, contextlib.redirect_stderr(io.StringIO()):
        for _, name, texts, _ in extract.extract_python(file, KEYWORDS, (), {}):
            texts = texts if isinstance(texts, tuple) else (texts,)
            key = tuple(texts[place - 1] for place in KEYWORDS[name] if place <= len(texts))
            # `counted` is also a helper of the rule sheets, and a bare list of placeholders needs no translating.
            if len(key) == len(KEYWORDS[name]) and all(key) and SLOT.sub("", key[0]).strip():
                yield key if name == "counted" else key[0]


def _keys_in(detail):
    if isinstance(detail, uno.Message):
        if SLOT.sub("", detail.key).strip():
            yield (detail.key, detail._plural) if detail._plural else detail.key
        for inner in detail.details.values():
            yield from _keys_in(inner)


def _built_keys():
    """The names of cards and colors, which are put together from data."""
    decks = [*uno.PRESETS.values(), *(uno.Ruleset(house=[rule]) for rule in uno.house.CATALOGUE.values())]
    for card in dict.fromkeys(card for rules in decks for card in rules.faces):
        yield from (card.kind.label, *_keys_in(card._message()))
    for color in ALL_COLORS:
        yield from (color.value, color_card(color).key)
    yield from itertools.chain(*WITH_SUITS.items())


class Listener(gettext.NullTranslations):
    """English, noting each key that is asked for."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, key):
        self.asked.add(key)
        return key

    def ngettext(self, one, many, count):
        self.asked.add((one, many))
        return super().ngettext(one, many, count)


def variants(rule):
    """A rule with each combination of its options; a number is tried as it comes and as 8."""
    fields = attrs.fields(rule)
    values = {f.name: f.metadata["choices"] or (f.default, True if f.default is False else 8) for f in fields}
    return [rule(**dict(zip(values, options, strict=True))) for options in itertools.product(*values.values())]


def _sheet_keys():
    """What the sheets ask for that no call spells out: titles, docstrings, options, and sentences with phrases."""
    listener = Listener()
    drawing = itertools.product(*([[], *([rule] for rule in variants(kind))] for kind in _DRAWING_RULES))
    for rules in (*uno.PRESETS.values(), *(uno.Ruleset(house=itertools.chain(*house)) for house in drawing)):
        uno.rule_sheet(rules, language=listener)
    for kind in uno.house.CATALOGUE.values():
        for rule in variants(kind):
            uno.rule_differences(uno.Ruleset(house=[kind]), uno.Ruleset(house=[rule]), language=listener)
            for rules in (uno.OFFICIAL, uno.CLASSIC, uno.KIDS, uno.NO_MERCY):
                yield from _keys_in(as_message(rule.describe(rules)))
        uno.rule_sheet(uno.Ruleset(house=[kind]), language=listener)
    yield from (key for key in listener.asked if SLOT.sub("", str(key)).strip())


def templates():
    """Each part's entries, untranslated. A key that several parts use goes in the first of them."""
    used = {part: set() for part in PARTS} | {"play": set(_built_keys()), "sheets": set(_sheet_keys())}
    for path in SOURCE.rglob("*.py"):
        used[PART_OF_FOLDER.get(path.relative_to(SOURCE).parts[0], "play")].update(_written_keys(path))
    used["sheets"] |= {with_suits(key) for key in used["sheets"] - used["play"] if isinstance(key, str)}
    parts, placed = {part: Catalog() for part in PARTS}, set()
    for part, keys in used.items():
        for key in sorted(keys - placed, key=str):
            parts[part].add(key)
        placed |= keys
    typed = [words.FILLER, words.TAKING, words.PLUS, words.COLOR_CHANGE, words.DRAW_COLOR, *words.VERB_WORDS.values()]
    for key in [*typed, *words.NUMBER_WORDS, *words.OTHER_NAMES.values()]:
        parts["typed"].add(key, context=TYPED, auto_comments=[TYPED_NOTE])
    return parts


def joined(parts, tag=None):
    whole = _Undated(tag, header_comment="# The words of unoengine.", fuzzy=tag is None)
    for part in parts:
        if part.locale:  # A translator may have changed the plural forms.
            whole._num_plurals, whole._plural_expr = part.num_plurals, part.plural_expr
        for message in filter(lambda message: message.id, part):
            whole[message.id] = message.clone()
    return whole


def translations(tag):
    """A language's parts as one catalog."""
    return joined((read(path) for part in (*PARTS, FORMS) if (path := po_path(tag, part)).exists()), tag)


def untranslated(catalog):
    def is_done(message):
        return not message.fuzzy and all(message.string if message.pluralizable else [message.string])

    return [message.id for message in catalog if message.id and not is_done(message)]


class _Undated(Catalog):
    """Only the headers that gettext reads, so that a run with nothing new changes no file."""

    @property
    def mime_headers(self):
        kept = ("Language", "Plural-Forms", "Content-Type")
        return [(name, value) for name, value in super().mime_headers if name in kept]


def _write(path, catalog):
    file = io.BytesIO()
    if path.suffix == ".mo":
        mofile.write_mo(file, catalog)
    else:
        pofile.write_po(file, catalog, width=120, sort_output=True, ignore_obsolete=True)
    if not path.exists() or path.read_bytes() != file.getvalue():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.getvalue())


def _update(tag, parts):
    known = translations(tag)  # All parts, so that a message which moves to another keeps its translation.
    for part, template in parts.items():
        path, catalog = po_path(tag, part), joined([known], tag)
        catalog.header_comment = read(path).header_comment if path.exists() else f"# {PARTS[part]}."
        catalog.update(template, no_fuzzy_matching=True)
        _write(path, catalog)
        for key in untranslated(catalog):
            print(f"{path}: translate {key!r}")
    _write(Path(LOCALES, tag, "LC_MESSAGES", "unoengine.mo"), translations(tag))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tags", nargs="*", metavar="TAG", help="a language to start")
    parser.add_argument("--only", action="append", choices=PARTS, help="leave the other parts as they are")
    options, parts = parser.parse_args(), templates()
    _write(TEMPLATE, joined(parts.values()))
    for tag in sorted({*uno.LANGUAGES, *options.tags} - {"en"}):
        _update(tag, {part: parts[part] for part in options.only or PARTS})


if __name__ == "__main__":
    main()
