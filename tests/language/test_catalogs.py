"""The template, the catalogs and the compiled files are in step with the source. If not, run make_catalogs.py."""

import gettext
import re
from pathlib import Path

import pytest

import unoengine as uno
from unoengine.language.catalogs import LOCALES
from unoengine.model.messages import SLOT, WITH_SUITS

from tools import make_catalogs
from tools.make_catalogs import FORMS, PARTS, joined, po_path, read, translations

TAGS = sorted(uno.LANGUAGES.keys() - {"en"})


def keys(catalog):
    return {(message.context, message.id) for message in catalog if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.fixture(scope="module")
def template():
    return read(make_catalogs.TEMPLATE)


@pytest.fixture(scope="module")
def parts():
    return make_catalogs.templates()


def test_the_template_has_exactly_the_sources_messages(template, parts):
    assert keys(template) == keys(joined(parts.values()))


def test_every_catalog_is_listed():
    assert sorted(path.name for path in Path(LOCALES).iterdir() if path.is_dir()) == TAGS


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("tag", TAGS)
def test_no_translation_is_missing(tag, part, parts):
    catalog = read(po_path(tag, part))
    assert keys(catalog) == keys(parts[part])
    assert make_catalogs.untranslated(catalog) == []
    assert "Model-translated" in catalog.header_comment


@pytest.mark.parametrize("tag", TAGS)
def test_a_translation_has_the_placeholders_of_its_key(tag):
    def names(texts):
        # A singular needn't show its count, and a rule may go by its title.
        return {name.replace("title", "rule") for name, _ in SLOT.findall(forms(texts)[-1])}

    entries = [message for part in PARTS for message in read(po_path(tag, part)) if message.id]
    assert [message.id for message in entries if names(message.id) != names(message.string)] == []


@pytest.mark.parametrize("tag", TAGS)
def test_each_form_is_of_a_known_key_and_each_that_is_asked_for_exists(tag, template):
    written = keys(read(po_path(tag, FORMS)))
    assert {key for _, key in written} - {key for _, key in keys(template)} <= {"{name}", "{number}"}
    texts = [text for message in translations(tag) if message.id for text in forms(message.string)]
    asked = {form.lower() for text in texts for _, form in SLOT.findall(text)} - {"", "cap"}
    assert asked == {form for form, _ in written if not form.startswith("before ")}


@pytest.mark.parametrize("tag", TAGS)
def test_the_compiled_file_is_the_catalog(tag):
    compiled = gettext.translation("unoengine", LOCALES, [tag])
    for message in filter(lambda message: message.id, translations(tag)):
        if message.pluralizable:
            assert tuple(compiled.ngettext(*message.id, count) for count in (1, 2)) == message.string
        elif message.context:
            assert compiled.pgettext(message.context, message.id) == message.string
        else:
            assert compiled.gettext(message.id) == message.string


def test_every_sentence_that_speaks_of_colors_has_a_form_for_suits(parts):
    sentences = {key for _, texts in keys(parts["play"]) for key in forms(texts)}
    of_colors = {key for key in sentences if re.search(r"\b(colors?|red|yellow|green|blue)\b", SLOT.sub("", key))}
    assert of_colors - {key for key in of_colors if "this side" in key} == WITH_SUITS.keys()
