import json
import tomllib

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unoengine as uno
from unoengine.house import DrawToPlay, HandLimit, OpenHands, SevenZero, Stacking
from unoengine.testing.strategies import rulesets

from helpers.saved_games import PLUGGED, typed
from helpers.saved_plugins import PLUGINS, Diary

TOML = """\
# Friday at Zoë's
base = "party"
target = 300
auto_pass = false
scoring = "lowest_wins"
deck = { kind = "regular", jokers = false, packs = 2, wild = "8" }

[house]
jump_in = false
seven_zero = true
stacking = { mixed = "upward" }

[house.hand_limit]
limit = 20
"""
JSON = json.dumps(tomllib.loads(TOML), indent=2)
RULES = (
    uno.PARTY.replace(target=300, auto_pass=False, scoring="lowest_wins")
    .on_regular_deck(jokers=False, packs=2, wild="8")
    .without_house("jump_in")
    .with_house(SevenZero(), Stacking(mixed="upward"), HandLimit(limit=20))
)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")

    def load(content, name="rules.toml", **options):
        path = folder / name
        path.write_bytes(content.encode(errors="surrogatepass") if isinstance(content, str) else content)
        return uno.load_rules(path, **options)

    return load


def swapped(*pairs):
    def swap(text):
        for old, new in pairs:
            assert old in text
            text = text.replace(old, new)
        return text

    return swap


RESAVINGS = {
    "as is": str,
    "bom": lambda text: text.encode("utf-8-sig"),
    "two boms": lambda text: ("\ufeff" + text).encode("utf-8-sig"),
    "notepad unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 without bom": lambda text: text.encode("utf-16-le"),
    "ansi": lambda text: text.encode("cp1252"),
    "crlf": swapped(("\n", "\r\n")),
    "cr": swapped(("\n", "\r")),
    "crcrlf": swapped(("\n", "\r\r\n")),
    "padded": lambda text: "\n\n" + text.replace("\n", " \t\n") + "\n\n",
    "no-break spaces": swapped((" ", "\xa0")),
    "fenced": lambda text: f"```toml\n{text}\n```\n",
    "hyphens": swapped(("jump_in", "Jump-In"), ("seven_zero", "SevenZero"), ("auto_pass", "AUTO-PASS")),
    "capitals": swapped(("party", "Party"), ("upward", " Upward "), ("regular", "REGULAR"), ("house", "House")),
    "spaces": swapped(("lowest_wins", "Lowest wins")),
    "quoted numbers": swapped(("300", '"300"'), ("20", '" 20"')),
    "floats": swapped(("300", "300.0")),
    "yes and no": swapped(("true", '"Yes"'), ("false", '"no"')),
    "on and off": swapped(("true", '"on"'), ("false", '"FALSE"')),
    "ones": swapped(("true", "1"), ("false", "0")),
    "bare rank": swapped(('"8"', "8")),
}


@pytest.mark.parametrize("resave", RESAVINGS.values(), ids=RESAVINGS)
@pytest.mark.parametrize(("text", "name"), [(TOML, "a.toml"), (JSON, "a.json")], ids=["toml", "json"])
def test_ordinary_resavings_give_the_same_ruleset(load, text, name, resave):
    assert typed(load(resave(text), name)) == typed(RULES)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ('[house]\n"jump in" = "yes"', uno.OFFICIAL.with_house("jump_in")),
        ('house = ["Jump In", "stacking"]', uno.OFFICIAL.with_house("jump_in", "stacking")),
        ('house = "Jump In, stacking"', uno.OFFICIAL.with_house("jump_in", "stacking")),
        ('base = "Mattel 2001"\ntarget = "1,000"', uno.MATTEL_2001.replace(target=1_000)),
        ('deck = "Regular"', uno.OFFICIAL.on_regular_deck()),
        ('deck = { Kind = "regular", Packs = "auto" }', uno.OFFICIAL.on_regular_deck()),
        ('house.draw_to_play.limit = "None"', uno.OFFICIAL.with_house(DrawToPlay())),
        ('// ours\n{"base": "kids", /* ] */ "house": ["must play",],}', uno.KIDS.with_house("must_play")),
        ("# nothing changed", uno.OFFICIAL),
        (JSON, RULES),
    ],
)
def test_other_ways_to_type_it(load, text, rules):
    assert load(text, "rules.txt") == rules


def test_plug_in_options_are_read_by_their_types(load):
    @attrs.frozen
    class Motto(uno.Rule):
        text: str = ""
        loud: bool = False

    text = '[house]\nDiary = { Lucky = "Blue", cost = "2", odds = "0.25" }\nmotto = { text = "No", loud = "No" }'
    rules = load(text, plugins=[Diary, Motto])
    assert typed(rules.house) == typed((Diary(lucky=uno.Color.BLUE, cost=2, odds=0.25), Motto("No", False)))


@given(rulesets())
def test_a_ruleset_written_out_is_a_rule_file(load, rules):
    assert load(json.dumps(rules.to_dict()), "a.json") == load(uno.to_json(rules), "a.json") == rules


def test_a_saved_ruleset_with_plug_ins_is_a_rule_file(load):
    assert load(uno.to_json(PLUGGED), plugins=PLUGINS) == PLUGGED


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        ('base = "prty"', "Did you mean 'party'?"),
        ("targt = 3", "Did you mean 'target'?"),
        ("[house]\njumpn = true", "Did you mean 'jump_in'?"),
        ('target = "1.000"', "not '1.000'"),
        ("target = 2.5", "not 2.5"),
        ("target = true", "not True"),
        ('auto_pass = "maybe"', "not 'maybe'"),
        ("[house]\njump_in = yes", "Put words in quotes"),
        ("[house]\njump in = true", "line 2"),
        ("base = “party”", "straight quotes"),
        ("[house]\njump_in = true\nJump-In = false", "are both jump_in"),
        ('{"target": 1, "target": 2}', "given twice"),
        ("[house]\njump_in = true\ntarget = 300", "belongs at the top level"),
        ("[house.stacking]\ntarget = 300", "belongs at the top level"),
        ("stacking = true", "put it under house"),
        ("target = 1.000", "'target' must be a whole number, not 1.000"),
        ('{"target": 2.500}', "not 2.500"),
        ("deck.points.wild = 1.000", "not 1.000"),
        ("house.knock_out.bonus = 1.000", "not 1.000"),
        ("house.open_hands = 1.000", "not 1.000"),
        ('deck.kinds.big = { symbol = "B", points = 1.000 }', "not 1.000"),
        (uno.to_json(uno.OFFICIAL).replace("500", "1.000"), "not 1.000"),
        ("hand_size = 5\ntarget = 1,000", "line 2, 'target = 1,000'. Write a number without separators"),
        ("target = 1.000.000", "without separators"),
        ("target = 10 000", "without separators"),
        ("house.knock_out = { bonus = 1,000 }", "without separators"),
        ('{"target": 1,000}', """near '"target": 1,000'"""),
        ("target = 300 points", "Write the number alone"),
        ("[house]\nstacking = true,  # ours", "line 2, 'stacking = true,  # ours'. Take out the comma"),
        ('base = "party";', "semicolon"),
        ("house.stacking = { limit = 3, }", "Take out the comma"),
        ("house = {\nstacking = true\n}", "on the same line"),
        ("[house rules]\nstacking = true", "line 1, '[house rules]'. A table's name has no spaces"),
        ("[house_rules]\nstacking = true", "Did you mean 'house'?"),
        ("target = 3 // short", "Start a comment with #"),
        ("target = 1\ntarget = 2\n", "line 2, 'target = 2'. That name is given twice"),
        (
            "wild = 8",
            "'wild = 8' isn't in its place. For that many of the card, write deck = { counts = { wild = 8 } }",
        ),
        ("[deck]\nwild = 8", "counts = { wild = 8 }"),
        ("[deck]\nWild-Draw-Four = 0", "counts = { wild_draw_four = 0 }"),
        ('skips = "3"', "counts = { skip = 3 }"),
        ("house.stacking = 3", "{ limit = ... }"),
        ('house.stacking = "draw_two"', "{ cards = ... }"),
        ('deck.kinds.wild = { symbol = "X", points = 50, wild = true }', "a name of its own"),
        ('house = ["partners", "elimination"]', "can't be played this way"),
        ('{"base": "party"', "cut off"),
        ('base = "Zoë"'.encode("cp1252"), "Save it as UTF-8"),
        (TOML.encode("utf-16")[:-1], "cut off"),
        (uno.to_json(uno.Draw(0)), "read it with from_json"),
        ("#" * 1_000_001, "1 MB"),
        ("a = " + "[" * 33, "32 deep"),
        ("a" + ".a" * 400_000 + " = 1", "32 deep"),
        ("[a" + ".a" * 20 + "]\nb" + ".b" * 20 + " = 1", "32 deep"),
        ("target = " + "9" * 5_000, "too many digits"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_file_is_named_with_the_reason(load, content, words):
    with pytest.raises(uno.LoadError, match=r"rules\.toml: ") as caught:
        load(content)
    assert words in str(caught.value)


def test_a_file_that_cannot_be_opened(tmp_path):
    for path in (tmp_path / "missing.toml", tmp_path, "a\0b", 0):
        with pytest.raises(uno.LoadError, match="rule file"):
            uno.load_rules(path)


SCRAPS = st.text(max_size=3) | st.sampled_from(
    [*"0-.\"'=[]{},#\n", "[]", "{}", "null", "inf", "1979-05-27", "[[house]]"]
)


@settings(max_examples=settings().max_examples * 5)
@given(st.sampled_from([TOML, JSON]), st.lists(st.tuples(st.integers(0, 999), st.integers(0, 8), SCRAPS), max_size=3))
def test_a_mutated_file_gives_a_ruleset_or_an_error(load, text, edits):
    for place, length, scrap in edits:
        start = place * 7_919 % len(text)
        text = text[:start] + scrap + text[start + length :]
    try:
        rules = load(text)
    except uno.LoadError:
        return
    assert uno.from_json(uno.to_json(rules)) == rules


def test_any_value_in_any_place_gives_a_ruleset_or_an_error(load):
    places = [*uno.OFFICIAL.to_dict(), "base", "house.stacking", "house.stacking.mixed", "house.hand_limit.limit"]
    places += [f"deck.{field.name}" for field in attrs.fields(uno.Deck)]
    loaded = []
    for place in places:
        for value in ("[]", "{}", "[[1]]", "[{a=1}]", "{a=[]}", "nan", "-inf", "1979-05-27", '""', "true", "-1", "2"):
            try:
                loaded.append(load(f"{place} = {value}"))
            except uno.LoadError:
                continue
    assert loaded
    assert all(uno.from_json(uno.to_json(rules)) == rules for rules in loaded)


@pytest.mark.parametrize(
    ("text", "length"),
    [('scoring = "rounds_won"', "500 rounds"), ('base = "kids"\nScoring = "winner_takes"', "3 points")],
)
def test_a_new_scoring_with_the_old_target_is_warned_of(tmp_path, recwarn, text, length):
    path = tmp_path / "rules.toml"
    path.write_text(text)
    with pytest.warns(UserWarning, match=f"target isn't, so a match is to {length}"):
        rules = uno.load_rules(path)
    path.write_text(f"{text}\ntarget = {rules.target}")
    assert (uno.load_rules(path), len(recwarn)) == (rules, 0)


@pytest.mark.parametrize(
    ("text", "words", "rule"),
    [
        ('base = "no_mercy"\nhouse = ["stacking"]', "drops the base's mixed = 'equal_or_higher'", Stacking()),
        ('base = "no_mercy"\nhouse.stacking = { limit = 3 }', "drops the base's mixed", Stacking(limit=3)),
        ('base = "no_mercy"\nhouse.Stacking = "yes"', "drops the base's mixed", Stacking()),
        ('base = "no_mercy"\ndeck = { kind = "uno", packs = 2 }', "drops the base's counts and kinds", SevenZero()),
        ("house.open_hands = 1", "doesn't set at_most", OpenHands()),
        ("house.draw_to_play = 1", "doesn't set limit", DrawToPlay()),
        ('house.stacking = "1"', "doesn't set limit", Stacking()),
    ],
)
def test_what_may_have_been_meant_otherwise_is_loaded_with_a_warning(load, text, words, rule):
    with pytest.warns(UserWarning, match=words) as caught:
        assert rule in load(text).house
    assert len(caught) == 1


@pytest.mark.filterwarnings("error")
def test_what_is_plain_gets_no_warning(load):
    rules = load('base = "no_mercy"\n[house]\nstacking = { mixed = "never" }\nseven_zero = 1\nknock_out = true')
    assert rules == uno.NO_MERCY.with_house(Stacking())


def test_three_decimals_are_kept_where_a_fraction_is_allowed(load):
    @attrs.frozen
    class Weighted(uno.Rule):
        share: float = 0.5
        weights: tuple[float, ...] = ()

    rules = load("house.weighted = { share = 1.000, weights = [1.250] }", plugins=[Weighted])
    assert typed(rules.house) == typed((Weighted(1.0, (1.25,)),))


@pytest.mark.parametrize(
    ("above", "name", "proper"),
    [
        ("", "WildDrawFour", "wild_draw_four"),
        ("", "DRAWTWO", "draw_two"),
        ('base = "no_mercy"', "WildDrawSix", "wild_draw_six"),
        ('deck.kind = "flip"', "WildDrawTwo", "wild_draw_two"),
        ('house = ["discard_all"]', "DiscardAll", "discard_all"),
    ],
)
def test_a_kind_spelled_loosely_replaces_the_usual_one(load, above, name, proper):
    fields = f'{{ symbol = "X", points = 9, wild = {str("wild" in proper).lower()} }}'
    assert load(f"{above}\ndeck.kinds.{name} = {fields}") == load(f"{above}\ndeck.kinds.{proper} = {fields}")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("".join(f"key{n} = 1\n" for n in range(20_000)), "more than 5,000 keys"),
        (json.dumps({"house": dict.fromkeys(map(str, range(20_000)), 1)}), "20,000 names"),
        (json.dumps({"house": list(map(str, range(20_000)))}), "20,000 names"),
        (json.dumps({"house": [{}] * 100_000}), "far too many objects"),
    ],
    ids=["toml", "json", "list", "objects"],
)
def test_a_flood_of_keys_is_refused_before_any_is_read(tmp_path, text, words):
    (tmp_path / "rules").write_text(text)
    with pytest.raises(uno.LoadError, match=words):
        uno.load_rules(tmp_path / "rules")
