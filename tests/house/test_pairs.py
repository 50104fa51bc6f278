"""House rules combine: each pair passes the kit or is refused with a reason. UNOENGINE_ALL_PAIRS=1 plays them all."""

import itertools
import os
import random

import attrs
import pytest

import unoengine as uno
from unoengine import house
from unoengine.testing import check_ruleset

EVERYTHING = os.environ.get("UNOENGINE_ALL_PAIRS") == "1"
GAMES = int(os.environ.get("UNOENGINE_GAMES", 8 if EVERYTHING else 4))

VARIANTS = [
    *(rule() for rule in house.CATALOGUE.values()),
    house.Stacking(mixed="upward"),
    house.Stacking(mixed="any"),
    house.JumpIn(cancels=True),
    house.DrawToPlay(limit=3),
    house.NoFinishOn(cards="action"),
    house.HandLimit(limit=10),
    house.Stacking(mixed="equal_or_higher", cards="draw_four", limit=2),
    house.Deflect(cards="skip", against="draw_two", any_color=True),
    house.SevenZero(cards="zero"),
    house.NoFinishOn(cards="draw"),
    house.OpenHands(at_most=7),
    house.KnockOut(limit=12, bonus=50),
]
PAIRS = [pair for pair in itertools.combinations(VARIANTS, 2) if pair[0].name != pair[1].name]
REFUSED = [
    {house.Partners(), house.PlayForPlaces()},
    {house.Partners(), house.Elimination()},
    *({house.JumpIn(cancels=True), rule} for rule in VARIANTS if rule.name in ("seven_zero", "deflect", "discard_all")),
]
DECKS = ("uno", "regular")


def label(value):
    return "+".join(map(repr, value)) if isinstance(value, tuple) else value


def is_refused(rules):
    return any(pair <= set(rules) for pair in REFUSED)


def base_for(rules, deck):
    """The options that matter to house rules vary from case to case. The low target lets matches end."""
    rng = random.Random(f"{label(rules)} {deck}")
    base = uno.OFFICIAL.replace(
        draw_four=rng.choice(("challenge", "challenge", "restricted", "free")),
        auto_pass=rng.random() < 0.8,
        target=100,
    )
    if deck == "uno":
        return base
    return base.on_regular_deck(jokers=rng.random() < 0.7, packs=rng.choice((None, 2)))


def larger_sets(count):
    rng = random.Random(1)
    for number in range(count):
        chosen = {}
        size = len(VARIANTS) if number % 3 == 0 else rng.randint(3, 8)
        for rule in rng.sample(VARIANTS, size):
            if not is_refused([*chosen.values(), rule]):
                chosen[rule.name] = rule
        yield tuple(chosen.values()), DECKS[number % 2]


def test_variants_cover_every_option():
    for name, cls in house.CATALOGUE.items():
        written = [attrs.asdict(rule) for rule in VARIANTS if type(rule) is cls]
        assert all(len({each[option] for each in written}) > 1 for option in written[0]), name


@pytest.mark.parametrize("base", [uno.OFFICIAL, uno.REGULAR_DECK], ids=DECKS)
def test_only_senseless_pairs_are_refused_with_both_names_and_a_reason(base):
    for first, second in PAIRS:
        if not is_refused((first, second)):
            assert base.with_house(first, second) == base.with_house(second).with_house(first)
            continue
        with pytest.raises(uno.SetupError) as refusal:
            base.with_house(first, second)
        message = str(refusal.value)
        assert first.name in message
        assert second.name in message
        assert len(message.partition(": ")[2].split()) > 5


def test_only_senseless_options_are_refused():
    changes = [
        *(("scoring", scoring) for scoring in ("lowest_wins", "rounds_won")),
        *(("draw_four", mode) for mode in ("challenge", "free", "plain_wild")),
        *(("first_flip", mode) for mode in ("apply_all", "numbers_only", "mattel_2001")),
        ("uno_penalty", 0),
        ("auto_pass", False),
        ("hand_size", 9),
        ("hand_size", 10),
    ]
    refused = set()
    for rule, (field, value) in itertools.product(VARIANTS, changes):
        try:
            uno.OFFICIAL.replace(**{field: value}).with_house(rule)
        except uno.SetupError:
            refused.add((rule, value))
    assert refused == {
        (house.Partners(), "lowest_wins"),
        (house.Elimination(), "rounds_won"),
        (house.FalseCatch(), 0),
        (house.HandLimit(limit=10), 10),
    }


CASES = [(pair, deck) for pair in PAIRS for deck in DECKS if not is_refused(pair)]


@pytest.mark.parametrize(("pair", "deck"), CASES if EVERYTHING else random.Random(0).sample(CASES, 12), ids=label)
def test_pair_passes_the_kit(pair, deck):
    seed = CASES.index((pair, deck))
    assert check_ruleset(base_for(pair, deck).with_house(*pair), games=GAMES, seed=seed).steps


@pytest.mark.parametrize(("rules", "deck"), list(larger_sets(30 if EVERYTHING else 4)), ids=label)
def test_larger_set_passes_the_kit(rules, deck):
    assert check_ruleset(base_for(rules, deck).with_house(*rules), games=GAMES, seed=len(rules)).steps
