"""The whole page in the player's language, from catalogs."""

import re
import shutil

import pytest
from babel.messages import Catalog, mofile

import unoengine as uno

from examples.online import languages
from examples.online.languages import LANGUAGES, preferred
from helpers.online.harness import table
from helpers.online.sentences import EXAMPLE, sentences

expect = pytest.importorskip("playwright.sync_api", reason='Playwright is missing: pip install ".[dev]".').expect

ALL_TEXT = """() => [...document.querySelectorAll("body :not(noscript, textarea)")].flatMap((node) => [
  ...[...node.childNodes].map((child) => child.nodeValue), node.ariaLabel, node.title, node.placeholder,
]).concat(document.title).filter(Boolean).join(" ")"""


def words_in(text):
    return set(re.findall(r"[^\W\d]{3,}", re.sub(r"\{\w+\}", "", text).lower()))


def forms(entry):
    return [entry] if isinstance(entry, str) else list(entry.values())


@pytest.mark.parametrize("tag", sorted(uno.LANGUAGES.keys() - {"en"}))
def test_a_catalog_has_every_sentence_with_its_placeholders_and_no_other(tag):
    words = LANGUAGES[tag].words
    assert words.keys() == sentences()
    for english, entry in words.items():
        for text in forms(entry):
            assert set(re.findall(r"\{\w+\}", text)) == set(re.findall(r"\{\w+\}", english)), text
    assert all(isinstance(words[english], dict) for english in LANGUAGES["en"].words)


@pytest.mark.parametrize(("tags", "found"), [(["tlh", "es-MX", "en"], "es"), (["DE"], "de"), (["", "../es"], "en")])
def test_the_first_of_a_browsers_languages_that_has_a_catalog_is_taken(tags, found):
    assert preferred(tags).tag == found


def test_two_files_add_a_language_that_the_library_lacks(tmp_path):
    (tmp_path / "fr.json").write_text('{"name": "Français", "words": {"Time!": "Temps !"}}', encoding="utf-8-sig")
    catalog = Catalog("fr")
    catalog.add("red", "rouge")
    with (tmp_path / "fr.mo").open("wb") as file:
        mofile.write_mo(file, catalog)
    french = languages.read_catalog(tmp_path / "fr.json")
    assert [french.tell("Time!"), french.tell("Skipped"), french.say(uno.Color.RED)] == ["Temps !", "Skipped", "rouge"]

    shutil.copy(EXAMPLE / "README.md", tmp_path / "it.json")
    with pytest.raises(SystemExit, match=r"it\.json"):
        languages.read_catalog(tmp_path / "it.json")


def test_a_spanish_browser_plays_a_match_and_meets_no_english(server, player):
    english = words_in(" ".join([*sentences(), str(uno.rule_sheet(uno.CLASSIC)), "played drew won dealt"]))
    english -= words_in(" ".join(text for entry in LANGUAGES["es"].words.values() for text in forms(entry)))
    english -= {"has", "idea", "normal", "original"}  # Spanish too.
    ana = player({"width": 390, "height": 844}, locale="es-MX")

    def check():
        assert words_in(ana.page.evaluate(ALL_TEXT)) & english == set()

    ana.page.goto(server.url)
    expect(ana("#play")).to_have_text("Jugar")
    ana("summary").tap()
    ana("#ruleset").select_option("kids")
    ana("[value=elimination]").check()
    ana("#play").tap()
    expect(ana("#toast")).to_be_visible()
    check()
    ana("[value=elimination]").uncheck()
    ana("[value=private]").check()
    ana("#ruleset").select_option("rigged")
    ana("#length").select_option("round")
    ana("#play").tap()
    ana("#more-bots").tap()
    check()
    ana("#start").tap()
    while True:
        expect(ana("#table:is(.my-turn, .ended)")).to_be_visible()
        check()
        if ana("#result").is_visible():
            break
        ana.move()
    expect(ana("#result-title")).to_contain_text("gana la partida")


def test_changing_the_language_at_the_table_rewords_everything_and_keeps_the_seat(server, phone):
    (bo,) = phone.sit_at(server, table(uno.OFFICIAL.replace(target=1), hands=["R1", "R3"]))
    phone.move()
    bo.send("start")
    expect(phone("#next-deal")).to_contain_text("The next match starts")
    phone("#open-rules").tap()
    phone("#rules-dialog .language").select_option("de")
    expect(phone("#result-title")).to_have_text("Ann gewinnt die Partie")
    expect(phone("#rules-dialog h2")).to_have_text("Die Regeln an diesem Tisch")
    phone.page.reload()
    expect(phone("#go-on")).to_have_text("Noch einmal spielen")
