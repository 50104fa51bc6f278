"""The kernel plays the very games that Python plays. `test_first_use.py` runs some of this again with bounds checks."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unoengine as uno
from unoengine.bots import Smart

from helpers.kernel_tables import played_both_ways, simulations

pytestmark = pytest.mark.usefixtures("kernel")

MIXED = ["smart", "random"]
EVERY_KIND = ["smart", "random", "easy", Smart(bluff=0.5, challenge=0.3, forget=0.5, hold_wilds=False)]


@settings(max_examples=3 * settings().max_examples)
@given(simulations(), st.sampled_from([{"rounds": 6}, {"matches": 2}]))
def test_the_rows_are_the_same(options, games):
    played_both_ways(**options, **games)


def test_a_rule_changed_on_one_side_is_noticed(monkeypatch):
    monkeypatch.setattr("unoengine.engine.play.penalty._FAILED_CHALLENGE_SURCHARGE", 3)
    with pytest.raises(AssertionError, match="where Python has"):
        played_both_ways(rules=uno.CLASSIC, bots="smart", rounds=100, seed=1)


@pytest.mark.parametrize("name", uno.PRESETS)
def test_every_preset_runs_on_it_with_either_deck(name):
    for rules in (uno.PRESETS[name], uno.PRESETS[name].on_regular_deck()):
        played_both_ways(rules=rules, bots=EVERY_KIND, rotate=True, rounds=8, seed=1)


def every_setting():
    """Each catalogue rule as it comes, and with each value of each option, or a low one."""
    for rule in uno.house.CATALOGUE.values():
        yield rule()
        for option in attrs.fields(rule):
            values = option.metadata["choices"] or ((9,) if option.metadata["between"] else (True,))
            yield from (rule(**{option.name: value}) for value in values if value != option.default)


@pytest.mark.parametrize("rule", list(every_setting()), ids=repr)
def test_every_catalogue_rule_and_option_has_a_twin(rule):
    rules = uno.CLASSIC.replace(target=60, hand_size=5).with_house(rule)
    played_both_ways(rules=rules, bots=EVERY_KIND, matches=2, max_steps=400, seed=1)


def test_every_field_of_a_ruleset_and_of_a_kind_reaches_the_kernel_or_plays_no_part():
    from unoengine.fast import tables

    def fields(value):
        return {field.alias for field in attrs.fields(value) if field.init}

    assert fields(uno.Ruleset) - {*tables.RULESET_FIELDS} == {"deck", "house", "scoring", "max_players", "call"}
    assert fields(uno.CardKind) - {*tables.KIND_FIELDS} == {"name", "symbol", "points", "wild", "names_color", "text"}


@pytest.mark.parametrize(("players", "hand_size"), [(30, 33), (2, 499), (30, 1)])
def test_the_largest_deck_and_table_fit(players, hand_size):
    flood = {"symbol": "+999", "points": 10_000, "draws": 1_000, "wild": True}
    deck = uno.Deck(packs=8, kinds={"flood": flood}, counts={"flood": 17})
    rules = uno.CLASSIC.replace(deck=deck, max_players=30, hand_size=hand_size).with_house("jump_in", "seven_zero")
    assert len(rules.cards(players)) == 1_000
    played_both_ways(rules=rules, players=players, bots=MIXED * (players // 2), rounds=3, seed=1, max_steps=200)


@pytest.mark.parametrize(
    ("rules", "players", "bots", "seed", "ending"),
    [
        (uno.PARTY.replace(hand_size=10), 10, "random", 0, "stalled"),
        (uno.PARTY.replace(hand_size=10), 10, "smart", 163, "winning_bot"),
        (uno.PARTY.on_regular_deck(), 7, "smart", 183, "winning_bot"),
        (uno.PARTY.on_regular_deck().replace(hand_size=25), 2, "smart", 213, "blocked"),
    ],
)
def test_rounds_that_go_in_circles_end_alike(rules, players, bots, seed, ending):
    row = played_both_ways(rules=rules, players=players, bots=bots, matches=1, max_rounds=2, seed=seed).rows[0]
    assert row.turns > 1_800
    assert row[ending]


def test_where_the_kernel_pauses_makes_no_difference():
    # Batches of another size pause in other rounds, both to hand over rows and in the middle of play.
    rules = uno.PARTY.replace(hand_size=15)
    short, long = (uno.simulate(rules, matches=count, seed=1, compiled=True) for count in (4_000, 4_400))
    assert short.match_rows[:] == long.match_rows[:4_000]
    for row in short.match_rows[999::1_000]:
        assert short.record(row).state.winners == row.winners
