"""`load_rules` on a mapping, as a chat command would call it, and a ruleset's `call`."""

import pickle
from pathlib import Path
from types import MappingProxyType

import attrs
import pytest

import unoengine as uno
from unoengine.house import Stacking

MAU_MAU = uno.load_rules(Path(__file__).parents[2] / "examples/rules/mau_mau.toml")


@pytest.mark.parametrize(
    ("settings", "rules"),
    [
        ({}, uno.PARTY),
        ({"seven-zero": "on"}, uno.PARTY.with_house("seven_zero")),
        ({"House": {"Seven Zero": "yes"}}, uno.PARTY.with_house("seven_zero")),
        ({"stacking": "off", "house": {"jump_in": False}}, uno.PARTY.without_house("stacking", "jump_in")),
        (MappingProxyType({"house": ("must-play",)}), uno.PARTY.with_house("must_play")),
        ({"Target": "1,000", "hand size": "5"}, uno.PARTY.replace(target=1_000, hand_size=5)),
        ({"stacking.Mixed": "Upward"}, uno.PARTY.with_house(Stacking(mixed="upward"))),
        ({"deck": "regular"}, uno.PARTY.on_regular_deck()),
        ({"packs": "2", "deck.counts": {0: 0}}, uno.PARTY.replace(deck=uno.Deck(packs=2, counts={0: 0}))),
        ({"base": "No Mercy"}, uno.NO_MERCY),
        ({"call": " Last  card "}, uno.PARTY.replace(call="Last card")),
    ],
    ids=str,
)
def test_a_setting_changes_the_base(settings, rules):
    assert uno.load_rules(settings, base=uno.PARTY) == rules


def test_one_option_of_a_rule_leaves_its_others():
    rules = uno.load_rules({"stacking.limit": "3"}, base=uno.NO_MERCY)
    assert rules.find_house("stacking") == Stacking(mixed="equal_or_higher", limit=3)


def test_one_entry_of_a_deck_leaves_the_rest():
    rules = uno.load_rules({"packs": "2", "points.jacks": "25", "plays_as.aces": "Reverse"}, base=MAU_MAU)
    points, roles = {**MAU_MAU.deck.points, "J": 25}, {**MAU_MAU.deck.plays_as, "A": "reverse"}
    assert rules == MAU_MAU.replace(deck=attrs.evolve(MAU_MAU.deck, packs=2, points=points, plays_as=roles))


def test_a_file_changes_the_base_too(tmp_path):
    (tmp_path / "short.toml").write_text("target = 50")
    assert uno.load_rules(tmp_path / "short.toml", base=MAU_MAU) == MAU_MAU.replace(target=50)


def test_the_plug_ins_of_the_base_are_known():
    @attrs.frozen
    class LongGame(uno.Rule):
        rounds: int = 3

    base = uno.OFFICIAL.with_house(LongGame())
    assert uno.load_rules({"long-game.rounds": "5"}, base=base).house == (LongGame(5),)
    assert uno.load_rules({"long game": "off"}, base=base) == uno.OFFICIAL


@pytest.mark.parametrize("rules", [*uno.PRESETS.values(), MAU_MAU], ids=[*uno.PRESETS, "mau_mau"])
def test_a_ruleset_written_out_is_read_back(rules):
    assert uno.load_rules(rules.to_dict()) == uno.load_rules({}, base=rules) == rules


ENDLESS = {}
ENDLESS["deck"] = ENDLESS


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"sevn-zero": "on"}, "Did you mean 'seven_zero'?"),
        ({"target": "lots"}, "not 'lots'"),
        ({"stacking.limt": "3"}, "Did you mean 'limit'?"),
        ({"stacking": "on", "Stacking": "off"}, "keep one"),
        ({"stacking": "off", "stacking.limit": "3"}, "clashes"),
        ({"target.high": "3"}, "target must be"),
        ({None: 1}, "no option"),
        (ENDLESS, "32 deep"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_setting_is_refused_with_the_reason(settings, words):
    with pytest.raises(uno.LoadError) as caught:
        uno.load_rules(settings, base=uno.PARTY)
    assert words in str(caught.value)


def test_the_base_is_a_ruleset():
    with pytest.raises(uno.LoadError, match="base must be a Ruleset"):
        uno.load_rules({}, base="party")


def test_the_call_is_kept_and_written_only_where_it_is_not_uno():
    assert (MAU_MAU.call, uno.OFFICIAL.call) == ("Mau", "UNO")
    assert uno.from_json(uno.to_json(MAU_MAU)) == pickle.loads(pickle.dumps(MAU_MAU)) == MAU_MAU
    assert "call" not in uno.OFFICIAL.to_dict()


@pytest.mark.parametrize("word", ["", " ", "7", "Mau\nMau", "\x1b[2JMau", "\u202eMau", "M" * 21, None, 7], ids=ascii)
def test_a_call_is_short_plain_text(word):
    with pytest.raises(uno.SetupError, match="call must be a word"):
        uno.Ruleset(call=word)
