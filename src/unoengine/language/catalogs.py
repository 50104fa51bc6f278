"""The languages that come with the library, and where a table's words are looked up."""

import functools
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from gettext import NullTranslations, translation
from types import MappingProxyType
from typing import TypeAlias

from unoengine.model.errors import RuleError, UnoError, brief, listing
from unoengine.model.messages import worded
from unoengine.model.rule import Rule
from unoengine.model.ruleset import Ruleset

Language: TypeAlias = str | NullTranslations
Source: TypeAlias = NullTranslations | Mapping[str, str]

LANGUAGES: Mapping[str, str] = MappingProxyType({"en": "English", "de": "Deutsch", "es": "Español"})
"""The tag of each language that comes with the library, and its name in that language."""

LOCALES = os.path.join(os.path.dirname(__file__), "locale")
TYPED = "typed"  # The gettext context of the lists of words that people type.

_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8})*")
_WINDOWS_LOCALE = re.compile(r"([^\W\d_]{4,})[^_]*_\D+")  # Such as "german_germany" or "chinese (simplified)_china".


class Catalog:
    """One language, `tag`, at one table. The first source that has a word gives it; English is what is left."""

    def __init__(self, rules: Ruleset, sources: tuple[Source, ...], tag: str = "en") -> None:
        self.rules, self.sources, self.tag = rules, sources, tag

    def say(self, value: object) -> str:
        """A message, a card or a color, in this language."""
        return worded(value, self if self.sources else None, self.rules.deck.has_suits, self.rules.call)

    def gettext(self, key: str) -> str:
        return next(filter(None, (_entry(source, key) for source in self.sources)), key)

    def inflected(self, key: str, form: str) -> str | None:
        """The entry for a key in the context `form`, unless an earlier source has reworded the key."""
        for source in self.sources if form else ():
            if not isinstance(source, Mapping) and (text := source.pgettext(form, key)) != key:
                return text
            if _entry(source, key):
                break
        return None

    def joint(self, key: str, last: str) -> str:
        """The entry for a list, which may go by how its last item begins: Spanish has "Ana e Isabel"."""
        letters = re.sub(r"[\u0300-\u036f]|^\W+", "", unicodedata.normalize("NFD", last[:20].lower())) + " "
        found = (self.inflected(key, f"before {letters[:length]}") for length in (3, 2, 1))
        return next(filter(None, found), None) or self.gettext(key)

    def ngettext(self, one: str, many: str, count: int) -> str:
        english = one if count == 1 else many
        for source in self.sources:
            text = source.get(english) if isinstance(source, Mapping) else source.ngettext(one, many, count)
            if text and text != english:
                return text
        return english

    def typed(self, english: str) -> list[str]:
        """This language's words for a list of English ones."""
        found = (source.pgettext(TYPED, english) for source in self.sources if not isinstance(source, Mapping))
        words = next((text for text in found if text != english), english)
        return [word.strip() for word in words.split(",") if word.strip()]


def _entry(source: Source, key: str) -> str | None:
    text = source.get(key) if isinstance(source, Mapping) else source.gettext(key)
    return None if text == key else text


def catalog(language: Language, rules: Ruleset, *more: Rule) -> Catalog:
    """The words of a tag, or of a host's own translations, with those of the house rules in force and of `more`."""
    if not isinstance(language, Language):
        raise _not_a_language(language)
    return _catalog(language, rules, *more)


def _not_a_language(language: object) -> UnoError:
    tags = listing(map(repr, LANGUAGES))
    return UnoError(f"language must be a tag, such as {tags}, or gettext translations, not {brief(language)}.")


@functools.lru_cache(maxsize=64)
def _catalog(language: Language, rules: Ruleset, *more: Rule) -> Catalog:
    sources: list[Source] = [] if isinstance(language, str) else [language]
    tag = _plain_tag(language if isinstance(language, str) else language.info().get("language", ""))
    if isinstance(language, str) and not _TAG.fullmatch(tag):
        raise _not_a_language(language)
    spoken = tag if sources or tag.partition("-")[0] in LANGUAGES else "en"
    while tag:
        for rule in (*rules.house, *more):
            sources += _own_words(rule, tag)
        if tag in LANGUAGES and tag != "en":
            sources.append(translation("unoengine", LOCALES, [tag]))
        tag = tag.rpartition("-")[0]
    return Catalog(rules, tuple(sources), spoken)


def _plain_tag(tag: str) -> str:
    """A tag or a locale, such as `es_ES.UTF-8` or `Spanish_Spain.1252`, in the form `es-es`."""
    name = re.split("[.@]", tag[:100])[0].lower()
    if name in ("c", "posix"):
        return "en"
    if windows := _WINDOWS_LOCALE.fullmatch(name):
        from locale import locale_alias

        alias = locale_alias.get(name) or locale_alias.get(windows[1], "en").partition("_")[0]
        name = alias.partition(".")[0].lower()
    return name.replace("_", "-")


def _own_words(rule: Rule, tag: str) -> Iterator[Source]:
    by_tag = type(rule).translations
    if not isinstance(by_tag, Mapping):  # A rule may have an option or a method of this name.
        return
    for its_tag, words in by_tag.items():
        is_dict = isinstance(words, Mapping) and all(isinstance(text, str) for text in words.values())
        if not isinstance(its_tag, str) or not (is_dict or hasattr(words, "pgettext")):
            example = "{'es': {'Which color?': '¿Qué color?'}}"
            raise RuleError(rule.name, f"must have translations like {example}, not {brief(by_tag)}.")
        if _plain_tag(its_tag) == tag:
            yield words
