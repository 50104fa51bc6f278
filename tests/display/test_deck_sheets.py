"""Sheets and differences for the editions, and for decks made as data."""

import itertools
import re
from pathlib import Path

import pytest

import unoengine as uno

EXAMPLES = Path(__file__).parents[2] / "examples" / "rules"
MAU_MAU, EIGHTS = (uno.load_rules(EXAMPLES / f"{name}.toml") for name in ("mau_mau", "crazy_eights"))
TOAST = {"symbol": "T", "points": 5, "text": "Everyone raises a <glass>"}
DECKS = [
    uno.Deck(counts={0: 0, "wild": 8}, points={"wild": 40, 7: 70}),
    uno.Deck(counts={"skip": 0, "reverse": 0, "draw_two": 0, "wild": 0, "wild_draw_four": 0}),
    uno.Deck(counts={"reverse": 0, "wild_draw_four": 0}, kinds={"toast": TOAST}),
    uno.Deck(kinds={"skip": {"symbol": "S", "points": 20, "skips": 2}}),
    uno.Deck(counts={0: 1}),
    uno.Deck("flip", points={"flip": 25}),
    uno.Deck("regular", jokers=False, plays_as={}),
    uno.Deck("regular", counts={"JK2": 0, "K": 0, "A": 2}),
]
RULESETS = [uno.NO_MERCY, uno.FLIP, uno.KIDS, MAU_MAU, EIGHTS, *(uno.CLASSIC.replace(deck=deck) for deck in DECKS)]
LABELS = {card.kind.label for rules in RULESETS for card in rules.faces} - {"Number"}


def rows(rules, **options):
    return dict(uno.rule_sheet(rules, **options).quick_reference.rows)


def card_table(rules):
    return {name: rest for name, *rest in uno.rule_sheet(rules).card_mapping.rows}


@pytest.mark.parametrize("first_flip", ["official", "apply_all", "numbers_only", "mattel_2001"])
@pytest.mark.parametrize("rules", RULESETS)
def test_a_sheet_names_exactly_the_kinds_that_the_deck_has(rules, first_flip):
    sheet = uno.rule_sheet(rules.replace(first_flip=first_flip))
    text = sheet.to_text(width=2_000)
    held = {card.kind.label for card in rules.faces} - {"Number"}
    assert set(re.findall("|".join(sorted(LABELS, key=len, reverse=True)), text)) == held
    assert ("wild" in text.lower()) == any(card.is_wild for card in rules.faces)
    assert len(" ".join(sheet.teach_script.paragraphs).split()) <= 240


@pytest.mark.parametrize(
    "rules", [rules for rules in RULESETS if len(rules.deck.sides) == 1 and not rules.deck.has_suits]
)
def test_the_counts_add_up_to_the_deck(rules):
    assert sum(int(count) for count, *_ in card_table(rules).values()) == len(rules.cards(2))


def test_no_mercy():
    assert rows(uno.NO_MERCY)["Deck"] == "A special deck: 168 cards."
    assert card_table(uno.NO_MERCY)["Skip Everyone"] == ["8", "20", "You go again."]
    assert "two players" not in card_table(uno.NO_MERCY)["Wild Reverse Draw Four"][-1]
    assert re.search("Stacking: .* Mercy: ", " ".join(uno.rule_sheet(uno.NO_MERCY).teach_script.paragraphs))


def test_flip():
    table = card_table(uno.FLIP)
    assert table["Number 1-9"][0] == "72"
    assert table["Wild"][:2] == ["4", "40"]
    assert table["Draw One (light)"][:2] == ["8", "10"]
    assert "draws until that color comes" in table["Wild Draw Color (dark)"][-1]
    assert rows(uno.FLIP)["Deck"] == "The two-faced deck: 112 cards."
    assert "but a Wild Draw Two is shuffled back" in rows(uno.FLIP)["First card"]
    assert "On a Flip the round starts on the dark side" in rows(uno.FLIP)["First card"]
    assert "pink ●, teal ▲, orange ■ and purple ✚" in uno.rule_sheet(uno.FLIP).card_mapping.paragraphs[0]


def test_each_card_has_its_own_points():
    assert rows(MAU_MAU)["Card values"] == (
        "Face value for numbers; 3 for Queens; 4 for Kings; 11 for Aces; 20 for Jacks."
    )
    assert rows(MAU_MAU)["Deck"].endswith("Take out every 2, 3, 4, 5 and 6.")
    assert card_table(MAU_MAU)["7"][:2] == ["Draw Two", "7"]
    assert card_table(EIGHTS)["Jack, Queen, King"][:2] == ["Plain card", "10"]
    table = card_table(uno.Ruleset(deck=DECKS[0]))
    assert (table["Number 1-6, 8, 9"][:2], table["Number 7"][:2]) == (["64", "Face value"], ["8", "70"])


def test_a_kinds_text_is_its_sentence():
    rules = uno.Ruleset(deck=DECKS[2])
    assert card_table(rules)["Toast"] == ["8", "5", "Everyone raises a <glass>."]
    assert uno.rule_sheet(rules).to_html().count("Everyone raises a &lt;glass&gt;.") == 2


def test_a_large_table_is_told_its_packs():
    rules = uno.OFFICIAL.replace(max_players=30)
    assert "1 pack (108 cards) for 2 to 15 players; 2 packs (216 cards) for 16 to 30" in rows(rules)["Deck"]
    assert rows(rules, players=20)["Deck"] == "The UNO deck: 2 packs (216 cards) for 20 players."


def test_the_differences_of_a_deck():
    def changes(deck):
        return uno.rule_differences(uno.OFFICIAL, uno.Ruleset(deck=deck))[1:]

    assert changes(DECKS[0]) == (
        "Wild: 8 in a pack, instead of 4.",
        "0s: none in a pack, instead of 4.",
        "Cards count face value for numbers; 20 for Skip, Reverse and Draw Two; 40 for Wild; 50 for Wild Draw Four; "
        "70 for 7s.",
    )
    assert changes(DECKS[2])[:2] == (
        "The deck has no Reverse or Wild Draw Four cards.",
        "Toast is added, 8 cards: Everyone raises a <glass>.",
    )
    assert changes(DECKS[3]) == ("Skip changes: The next 2 lose a turn. (Before: The next player loses a turn.)",)
    assert "The Wild is played by the Jacks, instead of the 8s." in uno.rule_differences(EIGHTS, MAU_MAU)
    assert "Draw Four may" not in " ".join(uno.rule_differences(uno.OFFICIAL, uno.NO_MERCY))


def test_decks_have_differences_exactly_when_they_are_unequal():
    for a, b in itertools.product([*RULESETS, EIGHTS.replace(draw_four="free")], repeat=2):
        assert bool(uno.rule_differences(a, b)) == (a != b), (a, b)


ALL_WILD = uno.Deck(
    counts=dict.fromkeys([*range(10), "skip", "reverse", "draw_two"], 0) | {"wild": 60, "wild_draw_four": 20},
    kinds={"wild_skip": {"symbol": "S", "points": 50, "wild": True, "skips": 1, "names_color": False}},
)


@pytest.mark.parametrize("first_flip", ["official", "apply_all"])
@pytest.mark.parametrize("draw_four", ["restricted", "challenge"])
def test_a_deck_of_only_wilds_has_no_color_to_name_or_match(first_flip, draw_four):
    text = uno.rule_sheet(uno.Ruleset(deck=ALL_WILD, first_flip=first_flip, draw_four=draw_four)).to_text(width=2_000)
    assert not re.search("color|matches", text)
    assert "Play any card" in text
    assert ("as if the first player had played it, so the next player draws 4" in text) == (first_flip == "apply_all")


def test_a_card_that_differs_from_its_rank_is_named_by_itself():
    plays_as = {"2": "draw_two", "J": "skip", "JS": "draw_two", "A": "wild"}
    deck = uno.Deck("regular", jokers=False, plays_as=plays_as, counts={"3": 0, "4H": 0, "5C": 2}, points={"KH": 30})
    rules = uno.Ruleset(deck=deck)
    roles = {role: faces for faces, (role, *_) in card_table(rules).items()}
    assert roles["Draw Two"] in ("2, Jack of Spades", "Jack of Spades")
    assert roles["Skip"] == "Jack of Diamonds, Jack of Hearts, Jack of Clubs"
    assert card_table(rules)["King of Hearts"][:2] == ["Plain card", "30"]
    assert rows(rules)["Deck"].endswith("Take out every 3 and 4 of Hearts. Make up a pack with 2 of each 5 of Clubs.")
    assert "30 for the King of Hearts" in rows(rules)["Card values"]
    assert "by what it plays as, and not by its rank" in uno.rule_sheet(rules).card_mapping.paragraphs[0]
    assert "not by its rank" not in str(uno.rule_sheet(MAU_MAU).card_mapping.paragraphs)
    assert "The Draw Two is played by the 2s and the Jack of Spades, instead of the 7s." in uno.rule_differences(
        MAU_MAU, rules
    )


@pytest.mark.parametrize("language", uno.LANGUAGES)
def test_the_sheet_has_the_rulesets_call(language):
    sheet = uno.rule_sheet(MAU_MAU.with_house("false_catch"), language=language)
    assert "Mau" in dict(sheet.quick_reference.rows)
    assert "Mau!" in str(sheet.teach_script)
    assert "UNO" not in str(sheet)
