"""Rule sheets, differences and the errors of choosing rules, in Spanish and German."""

import itertools
import re
from pathlib import Path

import attrs
import pytest

import unoengine as uno
from unoengine import house
from unoengine.model.messages import SLOT

from tools.make_catalogs import TEMPLATE, Listener, read, variants

KNOWN = {entry.id for entry in read(TEMPLATE)}
FOLK = [uno.load_rules(path) for path in sorted(Path(__file__).parents[2].glob("examples/rules/*.toml"))]
SETTINGS = [
    *({"first_flip": name} for name in ("apply_all", "numbers_only", "mattel_2001")),
    {"scoring": "lowest_wins", "auto_pass": False, "uno_penalty": 0, "max_players": 30, "hand_size": 1},
    {"target": 1, "deck": uno.Deck(packs=2)},
    {"deck": uno.Deck("regular", jokers=False, packs=2, counts={"A": 2, "2": 0})},
    {"deck": uno.Deck(counts=dict.fromkeys([*range(10), "skip", "reverse", "draw_two"], 0) | {"wild": 80})},
]
# Words of the English sheets that are Spanish or German too, or are names.
NAMES = {"uno", "mattel", "flip", "mau", "joker"}
SHARED = {
    "es": NAMES | {"a", "as", "no", "has", "color", "jokers"},
    "de": NAMES | {"an", "in", "so", "was", "deck", "rest", "stand", "orange", "pink", "symbol", "plus", "bluff"},
}


def rulesets():
    yield from (*uno.PRESETS.values(), *FOLK, *(uno.CLASSIC.replace(**setting) for setting in SETTINGS))
    for base, kind in itertools.product((uno.REGULAR_DECK, uno.OFFICIAL), house.CATALOGUE.values()):
        yield base.with_house(kind)


def words(text):
    return set(re.findall(r"[^\W\d_]+", text.lower()))


def everything(language):
    every = list(rulesets())
    sheets = [uno.rule_sheet(rules, language=language) for rules in every]
    changes = [uno.rule_differences(a, b, language=language) for a, b in itertools.pairwise(every)]
    described = [
        uno.say(rule.describe(rules), rules, language)
        for kind, rules in itertools.product(house.CATALOGUE.values(), (uno.CLASSIC, uno.REGULAR_DECK, uno.FLIP))
        for rule in variants(kind)
    ]
    return sheets, "\n".join([*(sheet.to_markdown() for sheet in sheets), *map(str, changes), *described])


@pytest.fixture(scope="module")
def english():
    listener = Listener()
    return listener.asked, *everything(listener)


def test_every_sentence_of_a_built_in_sheet_is_in_the_template(english):
    asked, _, _ = english
    assert {key for key in asked if SLOT.sub("", str(key)).strip()} - KNOWN == set()


@pytest.mark.parametrize("language", SHARED)
def test_no_built_in_sheet_has_english_in_it(language, english):
    _, originals, original_text = english
    sheets, text = everything(language)
    assert words(text) & words(original_text) <= SHARED[language]
    assert "{" not in text
    for sheet, original in zip(sheets, originals, strict=True):
        assert len(sheet.rows) == len(original.rows)
        assert len(" ".join(sheet.teach_script.paragraphs).split()) <= 240


@pytest.mark.parametrize("language", SHARED)
def test_the_page_and_the_text_are_in_the_language(language):
    sheet = uno.rule_sheet(uno.NO_MERCY, language=language)
    assert f'<html lang="{language}">' in sheet.tips.to_html()
    assert not re.search("pts|Wild|Red", sheet.to_html())
    lettered = [
        re.findall(r'<path d="[^"]*"', each.card_mapping.to_html()) for each in (sheet, uno.rule_sheet(uno.NO_MERCY))
    ]
    assert lettered[0] != lettered[1]
    assert max(map(len, str(sheet).splitlines())) <= 80


def test_a_language_without_a_catalog_gets_the_english_sheet():
    assert uno.rule_sheet(uno.PARTY, language="fr_FR").to_html() == uno.rule_sheet(uno.PARTY).to_html()
    with pytest.raises(uno.UnoError, match="language must be a tag"):
        uno.rule_differences(uno.PARTY, uno.PARTY, language="spanish")


@attrs.frozen
class Tuesday(uno.Rule):
    """Nobody draws but on a Tuesday."""

    def sheet_wording(self, rules):
        return {"draw_when": "only on a Tuesday", "match_end": "the match ends at midnight"}

    def refuse(self, rules, players):
        return "it needs a longer hand." if rules.hand_size < 3 else None


class Martes(Tuesday):
    title = "Tuesday"
    translations = {  # noqa: RUF012
        "es": {
            "Tuesday": "Martes",
            "Nobody draws but on a Tuesday.": "Solo se roba los martes.",
            "only on a Tuesday": "solo los martes",
            "the match ends at midnight": "la partida acaba a medianoche",
            "it needs a longer hand.": "hace falta una mano más larga.",
        },
        "de": {"You may draw one card, only on a Tuesday.": "Ziehen darfst du nur dienstags."},
    }


def reference(rule, language):
    return dict(uno.rule_sheet(uno.OFFICIAL.with_house(rule), language=language).quick_reference.rows)


def test_a_users_rule_is_worded_through_its_translations():
    rows = reference(Martes, "es")
    assert rows["Martes"] == "Solo se roba los martes."
    assert rows["Robar"].startswith("Puedes robar una carta, solo los martes. Si sirve")
    assert rows["Partida"].startswith("La partida acaba a medianoche. También")
    assert reference(Martes, "de")["Ziehen"].startswith("Ziehen darfst du nur dienstags. Passt sie")


def test_without_them_its_sentences_stay_wholly_english():
    rows = reference(Tuesday, "es")
    assert rows["Tuesday"] == "Nobody draws but on a Tuesday."
    assert rows["Robar"].startswith("You may draw one card, only on a Tuesday. Si sirve")


def error_of(build):
    with pytest.raises(uno.SetupError) as caught:
        build()
    return caught.value


@pytest.mark.parametrize(
    ("build", "spanish"),
    [
        (lambda: uno.Ruleset(house=["partners", "elimination"]), "«Parejas» no se puede jugar así: una pareja"),
        (lambda: uno.new_game(5, uno.Ruleset(house=["partners"])), "hacen falta 4, 6, 8 o 10 jugadores, no 5."),
        (lambda: uno.Ruleset(house=[house.KnockOut(limit=5)]), "«Piedad» no se puede jugar así: con un límite de 5"),
        (lambda: uno.FLIP.with_house("swap_hands"), "«Intercambio de manos» no se puede jugar así: cambia la baraja"),
        (lambda: uno.Ruleset(hand_size=60).cards(2), "108 cartas no bastan para 2 manos de 60"),
        (lambda: house.Stacking(limit=0), "La opción limit de stacking debe ser un número entero"),
        (lambda: uno.Ruleset(hand_size=2, house=[Martes]), "«Martes» no se puede jugar así: hace falta una mano"),
    ],
)
def test_an_error_of_choosing_rules_is_translated(build, spanish):
    assert spanish in uno.say(error_of(build), None, "es")
