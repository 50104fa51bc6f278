"""The presets, and the ways to derive a ruleset."""

import json

import pytest

import unoengine as uno
from unoengine.house import DrawToPlay, JumpIn, SevenZero, Stacking, SwapHands

from helpers.tables import NO_JOKERS, message

OFFICIAL = {
    "deck": {"kind": "uno", "packs": None},
    "hand_size": 7,
    "max_players": 10,
    "draw_four": "restricted",
    "first_flip": "official",
    "uno_penalty": 2,
    "auto_pass": True,
    "scoring": "winner_takes",
    "target": 500,
    "house": {},
}
DIFFERENCES = {
    "official": {},
    "regular_deck": {
        "deck": {"kind": "regular", "jokers": True, "packs": None, "wild": ["JK1"], "wild_draw_four": ["JK2"]},
        "draw_four": "free",
        "first_flip": "apply_all",
    },
    "classic": {"draw_four": "challenge"},
    "party": {
        "draw_four": "free",
        "house": {"stacking": {"mixed": "never"}, "jump_in": {"cancels": False}, "draw_to_play": {"limit": None}},
    },
    "kids": {"draw_four": "plain_wild", "scoring": "rounds_won", "target": 3},
    "mattel_2001": {"draw_four": "challenge", "uno_penalty": 4, "first_flip": "mattel_2001"},
    "mattel_2008": {"draw_four": "challenge"},
    "mattel_2015": {"draw_four": "challenge", "house": {"swap_hands": {}}},
}


@pytest.mark.parametrize("name", DIFFERENCES)
def test_a_preset_is_the_official_game_with_its_differences(name):
    assert uno.PRESETS[name] is getattr(uno, name.upper())
    assert uno.PRESETS[name].to_dict() == OFFICIAL | DIFFERENCES[name]
    assert uno.Ruleset.from_dict({"base": name}) == uno.PRESETS[name]


def test_presets_holds_them_all_and_cannot_be_changed():
    assert list(uno.PRESETS) == [*DIFFERENCES, "no_mercy", "flip"]
    with pytest.raises(TypeError):
        uno.PRESETS["mine"] = uno.OFFICIAL


def test_the_2015_edition_adds_one_wild_swap_hands():
    *usual, extra = uno.MATTEL_2015.cards(4)
    assert (tuple(usual), extra.face, extra.points, extra.is_wild) == (uno.CLASSIC.cards(4), "WSWAP", 40, True)


def test_replace_changes_only_what_it_names():
    rules = uno.PARTY.replace(target=200, auto_pass=False)
    assert rules.to_dict() == uno.PARTY.to_dict() | {"target": 200, "auto_pass": False}
    assert (uno.PARTY.target, uno.PARTY.replace()) == (500, uno.PARTY)


def test_with_house_takes_rules_classes_and_names_in_any_order():
    free = uno.OFFICIAL.replace(draw_four="free")
    assert free.with_house("jump_in", Stacking, DrawToPlay()) == uno.PARTY
    assert uno.PARTY.house == (DrawToPlay(), JumpIn(), Stacking())


def test_a_rule_already_in_force_takes_the_new_options():
    rules = uno.PARTY.with_house(Stacking(mixed="upward"))
    assert rules.house == (DrawToPlay(), JumpIn(), Stacking(mixed="upward"))
    assert rules.find_house("stacking") == rules.find_house(Stacking) == Stacking(mixed="upward")
    assert rules.find_house("seven_zero") is None


@pytest.mark.parametrize("stacking", ["stacking", Stacking, Stacking(mixed="any")], ids=repr)
def test_without_house_takes_a_rule_out_whatever_its_options(stacking):
    assert uno.PARTY.without_house(stacking, "jump_in").house == (DrawToPlay(),)
    assert uno.OFFICIAL.without_house(stacking) == uno.OFFICIAL


@pytest.mark.parametrize("name", uno.PRESETS)
def test_on_regular_deck_changes_the_deck_and_the_first_flip(name):
    rules = uno.PRESETS[name]
    assert rules.on_regular_deck() == rules.replace(deck=uno.REGULAR_DECK.deck, first_flip="apply_all")


def test_from_dict_reads_a_rule_files_mapping():
    data = {
        "base": "party",
        "target": 300,
        "deck": {"kind": "regular", "jokers": False, "packs": 2},
        "house": {"jump_in": False, "seven_zero": True, "stacking": {"mixed": "upward"}},
    }
    untouched = json.dumps(data)
    expected = uno.PARTY.replace(target=300).on_regular_deck(jokers=False, packs=2)
    assert uno.Ruleset.from_dict(data) == expected.replace(house=[DrawToPlay(), SevenZero(), Stacking(mixed="upward")])
    assert json.dumps(data) == untouched


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ({}, uno.OFFICIAL),
        ({"deck": "regular"}, uno.OFFICIAL.on_regular_deck()),
        ({"deck": {"kind": "uno"}}, uno.OFFICIAL),
        ({"deck": {"kind": "regular"}, "first_flip": "official"}, uno.OFFICIAL.replace(deck=uno.Deck("regular"))),
        ({"base": "regular_deck", "deck": {"jokers": False}}, NO_JOKERS),
        ({"house": ["swap_hands"]}, uno.OFFICIAL.with_house(SwapHands())),
        ({"house": {"stacking": False}}, uno.OFFICIAL),
    ],
    ids=repr,
)
def test_every_key_of_the_mapping_is_optional(data, expected):
    assert uno.Ruleset.from_dict(data) == expected


@pytest.mark.parametrize(
    "rules",
    [
        *uno.PRESETS.values(),
        uno.PARTY.on_regular_deck(jokers=False, packs=3, wild="8", wild_draw_four="2H 2D"),
        uno.OFFICIAL.on_regular_deck(jokers=False, wild="A"),
        uno.OFFICIAL.on_regular_deck(wild="JK2").replace(first_flip="official"),
        uno.Ruleset(deck=uno.Deck(packs=2), hand_size=5, max_players=4, uno_penalty=0, auto_pass=False),
    ],
    ids=repr,
)
def test_to_dict_is_json_that_reads_back(rules):
    assert uno.Ruleset.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules


@pytest.mark.parametrize(
    ("field", "low", "high"),
    [("hand_size", 1, 499), ("max_players", 2, 30), ("uno_penalty", 0, 1000), ("target", 1, 10**9)],
)
def test_a_number_must_be_whole_and_in_its_range(field, low, high):
    for good in (low, high):
        assert getattr(uno.OFFICIAL.replace(**{field: good}), field) == good
    for bad in (low - 1, high + 1, True, 2.0, "2", None):
        assert message(uno.SetupError, uno.OFFICIAL.replace, **{field: bad}) == (
            f"{field} must be a whole number from {low} to {high:,}, not {bad!r}."
        )


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ({"traget": 1}, "A ruleset has no option 'traget'. Did you mean 'target'?"),
        ({"base": "partty"}, "There is no preset 'partty'. Did you mean 'party'?"),
        ({"draw_four": "challange"}, "draw_four can't be 'challange'. Did you mean 'challenge'?"),
        ({"first_flip": "apply all"}, "first_flip can't be 'apply all'. Did you mean 'apply_all'?"),
        ({"scoring": 1}, "scoring can't be 1. Use 'winner_takes', 'lowest_wins' or 'rounds_won'."),
        ({"auto_pass": "false"}, "auto_pass must be True or False, not 'false'."),
        ({"deck": {"kind": "tarot"}}, "The deck's kind can't be 'tarot'. Use 'uno', 'regular' or 'flip'."),
        ({"deck": {"pack": 2}}, "The deck has no option 'pack'. Did you mean 'packs'?"),
        (
            {"deck": {"wild": "8"}},
            "jokers, wild and wild_draw_four belong to the regular deck: set kind to 'regular'.",
        ),
        (
            {"house": {"stackin": True}},
            "There is no house rule 'stackin'. Did you mean 'stacking'? A rule of your own goes in plugins=.",
        ),
        ({"house": {"stacking": {"mixd": "any"}}}, "stacking has no option 'mixd'. Did you mean 'mixed'?"),
        (
            {"house": {"stacking": "yes"}},
            "The house rule stacking takes true or false, or options such as { mixed = ... }, not 'yes'.",
        ),
        ("party", "A ruleset must be a mapping from names to values, not 'party'."),
    ],
    ids=repr,
)
def test_a_bad_mapping_is_refused_with_the_remedy(data, expected):
    assert message(uno.SetupError, uno.Ruleset.from_dict, data) == expected


def test_a_misspelt_field_gets_a_suggestion():
    expected = "A ruleset has no option 'handsize'. Did you mean 'hand_size'?"
    assert message(uno.SetupError, uno.Ruleset, handsize=5) == expected
    assert message(uno.SetupError, uno.PARTY.replace, handsize=5) == expected
