"""Rule sheets, and the differences between rulesets."""

import itertools
import re
import shutil
from pathlib import Path

import attrs
import pytest

import unoengine as uno
from unoengine import house
from unoengine.display.grids import text_table

EVERYTHING = uno.CLASSIC.with_house(*(name for name in house.CATALOGUE if name != "partners"))
NO_JOKERS = uno.PARTY.on_regular_deck(jokers=False)
FOLK = {path.stem: uno.load_rules(path) for path in sorted(Path(__file__).parents[2].glob("examples/rules/*.toml"))}
THREE = uno.CardKind("draw_three", symbol="+3", points=30, draws=3)


@attrs.frozen
class DrawThree(uno.Rule):
    """Each color has a <b>Draw Three</b> | *new* [here](x)."""

    copies: int = uno.option(1, "How many of each.", between=(1, 4))

    def deck(self, cards):
        return (*cards, *[uno.Card(THREE, color) for color in uno.Color] * self.copies)


def flat(sheet):
    return re.sub(" +", " ", sheet.to_text(width=1000))


@pytest.mark.parametrize(
    "rules", [*uno.PRESETS.values(), *FOLK.values(), NO_JOKERS, EVERYTHING, EVERYTHING.on_regular_deck()]
)
def test_a_sheet_has_every_house_rule_and_teaches_in_90_seconds(rules):
    sheet = uno.rule_sheet(rules)
    for rule in rules.house:
        assert rule.describe(rules) in flat(sheet.quick_reference)
    assert 90 <= len(str(sheet.teach_script).split("\n\n", 1)[1].split()) <= 240
    assert max(map(len, str(sheet).splitlines())) <= 80
    for part in (sheet.quick_reference, sheet.card_mapping, sheet.teach_script, sheet.tips):
        assert str(part) in str(sheet)
        assert part.to_markdown() in sheet.to_markdown()
        assert part.to_html().count("<section>") == 1


def test_the_script_points_to_the_rules_that_it_has_no_time_for():
    assert "Stacking: Answer" in flat(uno.rule_sheet(uno.PARTY).teach_script)
    assert re.search(r"The quick reference explains \d+ more", flat(uno.rule_sheet(EVERYTHING).teach_script))


def test_a_front_end_can_read_a_part_as_data():
    sheet = uno.rule_sheet(NO_JOKERS, players=3)
    assert dict(sheet.quick_reference.rows)["Players"] == "3."
    assert sheet.card_mapping.rows[1] == ("Jack", "Skip", "20", "The next player loses a turn.")
    assert sheet.quick_reference.paragraphs[0].startswith("One pack")
    assert sheet.teach_script.rows == ()
    assert sheet.card_mapping.header == ("Card", "Plays as", "Points", "What it does")
    assert [card.kind.label for card in sheet.card_mapping.samples][1:] == [r[1] for r in sheet.card_mapping.rows][1:]


def test_the_sheet_has_all_that_a_guide_to_an_ordinary_pack_has():
    sheet = uno.rule_sheet(uno.REGULAR_DECK)
    rows = dict(sheet.quick_reference.rows)
    assert rows["Card values"] == (
        "Face value for numbers; 1 for Aces; 20 for Jacks, Queens and Kings; 50 for the jokers."
    )
    assert "20 for action cards; 50 for wilds" in flat(sheet.teach_script)
    assert "as soon as it is played" in rows["Action cards"]
    assert "With two players, a King (Reverse) skips" in rows["Action cards"]
    assert "♦ ♥ ♣ ♠" in rows["Your turn"]
    assert "On the Second Joker the first player names the suit as if playing it, so the next" in rows["First card"]
    assert "time cap: then the highest score wins" in rows["Match"]
    assert [tip for tip, _ in sheet.tips.rows] == [
        "Agree on the rules",
        "Announce the mapping",
        "Say the suit aloud",
        "Hold your wilds",
        "Go to your long suit",
        "Save an attack",
        "Shed high cards early",
    ]
    assert "above all when an opponent is close to UNO" in dict(sheet.tips.rows)["Go to your long suit"]
    assert not re.search("mapping|aloud", flat(uno.rule_sheet(uno.OFFICIAL).tips))
    assert "two players" not in flat(uno.rule_sheet(uno.REGULAR_DECK, players=3))


@pytest.mark.parametrize("draw_four", ["restricted", "challenge", "free", "plain_wild"])
def test_the_regular_deck_has_suits_and_no_colors(draw_four):
    rules = uno.REGULAR_DECK.replace(draw_four=draw_four)
    assert "color" not in flat(uno.rule_sheet(rules))
    assert "color" not in str(uno.rule_differences(uno.REGULAR_DECK.replace(first_flip="official"), rules))


def test_a_plug_in_that_keeps_drawing_is_not_said_to_draw_one():
    @attrs.frozen
    class Greedy(uno.Rule):
        def keep_drawing(self, state, drawn):
            return True

    text = flat(uno.rule_sheet(uno.OFFICIAL.with_house(Greedy)))
    assert "draw one" not in text
    assert text.count("until a card fits or Greedy has you stop") == 2


def test_a_target_of_one_is_a_single_round():
    assert "One round is the whole match" in flat(uno.rule_sheet(uno.OFFICIAL.replace(target=1)))


def test_the_sheet_follows_the_options():
    text = flat(uno.rule_sheet(uno.KIDS.replace(hand_size=5, uno_penalty=0, max_players=4)))
    assert "Players 2 to 4." in text
    assert "5 cards each" in text
    assert "The first to win 3 rounds" in text
    assert "Wild 8 Name the color." in text
    assert not re.search("Draw Four [^i]|Call it|Points", text)
    assert "Players 4, 6, 8 or 10." in flat(uno.rule_sheet(uno.OFFICIAL.with_house("partners")))


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({}, ["Ace, 2-10 Number 1-10", "Jack Skip 20", "Queen Draw Two 20", "King Reverse 20", "First Joker Wild 50"]),
        ({"jokers": False}, ["Ace, 2-4, 6-10 Number 1-4, 6-10", "5s Wild 50", "Ace of Spades Wild Draw Four 50"]),
        ({"jokers": False, "wild": "J", "wild_draw_four": "2H 2S"}, ["Jacks Wild", "2 of Hearts and 2 of Spades Wild"]),
    ],
)
def test_the_card_mapping_follows_the_deck(options, rows):
    text = flat(uno.rule_sheet(uno.OFFICIAL.on_regular_deck(**options)).card_mapping)
    assert [row for row in rows if row not in text] == []
    assert "Diamonds are red, hearts are yellow, clubs are green and spades are blue." in text


def test_one_pack_comes_with_a_warning():
    warning = "so nobody can jump in or stack a +4. For that, use two packs."
    assert warning in flat(uno.rule_sheet(NO_JOKERS))
    assert "1 pack (52 cards) for 2 to 7 players; 2 packs (104 cards) for 8 to 10" in flat(uno.rule_sheet(NO_JOKERS))
    assert "so nobody can jump in." in flat(uno.rule_sheet(uno.PARTY.on_regular_deck(wild_draw_four="2")))
    for sheet in (uno.rule_sheet(NO_JOKERS, players=8), uno.rule_sheet(uno.PARTY.on_regular_deck(packs=2))):
        assert "One pack has" not in flat(sheet)


def test_a_plug_in_brings_its_words_options_and_cards():
    text = flat(uno.rule_sheet(uno.OFFICIAL.with_house(DrawThree(copies=2))))
    assert "[here](x). (Copies: 2.)" in text
    assert "Draw Three 8 30 The next player draws 3 and loses a turn" in text
    assert "4 extra cards Draw Three" in flat(uno.rule_sheet(uno.REGULAR_DECK.with_house(DrawThree)))


def test_a_plug_ins_words_and_the_title_stay_text():
    rules = uno.OFFICIAL.with_house(DrawThree)
    sheet = uno.rule_sheet(rules, title="</title><b>Ours")
    for page in (sheet.to_html(), sheet._repr_html_(), rules._repr_html_(), sheet.to_markdown()):
        assert "<b>" not in page
        assert "&lt;b&gt;Draw Three" in page
    assert "<b>" not in uno.rule_differences(uno.OFFICIAL, rules)._repr_html_()
    assert r"\| \*new\* \[here\](x)" in sheet.to_markdown()


@pytest.mark.parametrize("words", [lambda: None, lambda: 1 / 0])
def test_a_failing_describe_is_blamed_on_its_rule(words):
    @attrs.frozen
    class Mute(uno.Rule):
        def describe(self, rules):
            return words()

    with pytest.raises(uno.RuleError, match=r"'mute'.*describe"):
        uno.rule_sheet(uno.OFFICIAL.with_house(Mute))


def test_a_rule_error_from_inside_describe_keeps_its_own_blame():
    class Asking(uno.Rule):
        name = "asking"

        def describe(self, rules):
            raise uno.RuleError("other", "has no deck.")

    with pytest.raises(uno.RuleError, match=r"^House rule 'other' has no deck"):
        uno.rule_sheet(uno.OFFICIAL.with_house(Asking()))


def test_rules_that_no_table_can_play_print_but_have_no_sheet():
    rules = uno.OFFICIAL.replace(hand_size=60)
    assert "No table can play" in str(rules)
    with pytest.raises(uno.SetupError, match="too few"):
        uno.rule_sheet(rules)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: uno.rule_sheet("party"), "needs a Ruleset"),
        (lambda: uno.rule_sheet(uno.PARTY, players=11), "from 2 to 10"),
        (lambda: uno.rule_sheet(uno.PARTY, title=5), "title must be text"),
        (lambda: uno.rule_sheet(uno.PARTY).to_text(width=0), "width must be"),
        (lambda: uno.rule_differences(uno.PARTY, None), "needs two Rulesets"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(uno.UnoError, match=message):
        call()


def test_differences_in_plain_words():
    ours = uno.PARTY.replace(target=200).without_house("draw_to_play").with_house(house.JumpIn(cancels=True))
    target, changed, dropped = uno.rule_differences(uno.PARTY, ours)
    assert target == "The first to 200 points wins the match. (Before: the first to 500 points wins the match.)"
    assert changed.startswith("Jump-in changes (cancels is on instead of off): Anyone")
    assert dropped.startswith("Draw to play is dropped.")
    assert str(uno.rule_differences(uno.CLASSIC, uno.MATTEL_2008)) == "The two rulesets are the same."


def test_rulesets_have_differences_exactly_when_they_are_unequal():
    changes = {"hand_size": 5, "max_players": 4, "uno_penalty": 0, "auto_pass": False, "scoring": "lowest_wins"}
    changes |= {"deck": uno.Deck(packs=2), "draw_four": "free", "first_flip": "numbers_only", "target": 1}
    changes |= {"house": ["elimination"], "call": "Mau"}
    assert changes.keys() == {field.name for field in attrs.fields(uno.Ruleset) if field.init}
    decks = [{"jokers": False}, {"packs": 1}, {"wild": "8"}, {"wild_draw_four": "8"}, {"jokers": False, "wild": ""}]
    rulesets = [
        *uno.PRESETS.values(),
        *(uno.OFFICIAL.replace(**{name: value}) for name, value in changes.items()),
        *(uno.REGULAR_DECK.on_regular_deck(**deck) for deck in decks),
        uno.OFFICIAL.replace(scoring="lowest_wins", house=["elimination"]),
    ]
    for a, b in itertools.product(rulesets, repeat=2):
        assert bool(uno.rule_differences(a, b)) == (a != b), (a, b)


def test_columns_line_up_around_wide_characters():
    assert text_table([("太郎", 1), ("Ann", 20)], right={1}) == "太郎   1\nAnn   20"


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on PATH")
def test_a_sheet_prints_on_one_page():
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        sheets = [
            *itertools.product(set(uno.PRESETS.values()), uno.LANGUAGES),
            *((each, "en") for each in FOLK.values()),
        ]
        for rules, language in (*sheets, (NO_JOKERS, "de"), (EVERYTHING.on_regular_deck(), "en")):
            page.set_content(uno.rule_sheet(rules, language=language).to_html())
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, (rules, language, paper)
