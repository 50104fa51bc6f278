"""Decks made as data."""

import gc
import json
import pickle
import weakref
from collections import Counter
from pathlib import Path

import attrs
import pytest

import unoengine as uno
from unoengine import CardKind, Deck
from unoengine.testing import check_ruleset

from helpers.moves import play
from helpers.tables import legal, message

RULES = Path(__file__).parents[2] / "examples" / "rules"
THREE = {"symbol": "+3", "points": 30, "draws": 3}
MADE = {"counts": {"0": 0, "wild": 8, "draw_three": 2}, "points": {"wild": 40}, "kinds": {"draw_three": THREE}}


def census(rules, side="light"):
    return Counter((card.face, card.points) for card in rules.cards(2, side))


def test_counts_points_and_kinds_make_the_deck():
    rules = uno.Ruleset.from_dict({"deck": MADE})
    assert rules == uno.Ruleset(deck=Deck(**MADE | {"counts": {0: 0, "Wild": 8, "draw three": 2}}))
    assert census(rules) - census(uno.OFFICIAL) == {("W", 40): 8} | {(f"{c}+3", 30): 2 for c in "RYGB"}
    assert census(uno.OFFICIAL) - census(rules) == {("W", 50): 4} | {(f"{c}0", 0): 1 for c in "RYGB"}
    assert uno.parse_card("W", rules).kind is CardKind.WILD


def test_a_made_deck_is_a_value_that_is_saved_in_any_order_of_keys():
    rules = uno.Ruleset(deck=Deck(**MADE))
    state = uno.new_game(3, rules, seed=1)
    data = json.loads(uno.to_json(state))
    assert data["format"] == 2
    assert uno.from_json(json.dumps(data, sort_keys=True)) == pickle.loads(pickle.dumps(state)) == state
    assert uno.Ruleset.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules
    assert eval(repr(rules.deck)) == rules.deck
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        rules.deck.counts["wild"] = 1


def test_a_rule_file_may_spell_its_deck_loosely(tmp_path):
    path = tmp_path / "deck.toml"
    path.write_text(
        '[Deck]\nCounts = { 0 = "0", Wild = 8.0, draw-three = 2 }\npoints.WILD = "40"\n'
        'kinds."Draw Three" = { Symbol = "+3", points = "30", draws = 3, wild = "no" }\n'
    )
    assert uno.load_rules(path).deck == Deck(**MADE)


def test_a_file_changes_its_presets_deck_entry_by_entry():
    rules = uno.Ruleset.from_dict({"base": "no_mercy", "deck": {"counts": {"wild_draw_ten": 0, 0: 1}}})
    assert len(rules.cards(2)) == 168 - 4 - 4


def test_plays_as_replaces_the_whole_mapping_but_the_jokers():
    rules = uno.Ruleset(deck=Deck("regular", plays_as={"two": "Draw Two", 8: "wild"}))
    roles = {face: uno.parse_card(face, rules).plays_as.face for face in ("2D", "8D", "JD", "KD", "5D", "JK1", "JK2")}
    assert list(roles.values()) == ["R+2", "W", "R11", "R13", "R5", "W", "W+4"]
    assert not any(card.is_wild for card in uno.Ruleset(deck=Deck("regular", jokers=False, plays_as={})).faces)


def test_crazy_eights():
    rules = uno.load_rules(RULES / "crazy_eights.toml")
    assert (len(rules.cards(4)), sum(card.points for card in rules.cards(4))) == (52, 4 * (47 + 50 + 30))
    state = uno.position(rules, hands=["QD 8S", "3C"], top="5D", draw="4C 9S QH")
    state = play(state, "QD", "draw")
    assert (state.exposed, len(state.hands[1]), state.drawn_card.face) == (None, 4, "QH")
    assert play(state, "QH", "8S clubs").scores == (16, 0)


def test_mau_mau():
    rules = uno.load_rules(RULES / "mau_mau.toml")
    assert (len(rules.cards(4)), sum(card.points for card in rules.cards(4))) == (32, 4 * (34 + 20 + 3 + 4 + 11))
    state = uno.position(rules, hands=["7D 8C JS", "7C JH AH"], top="9D", draw="KS QS 9S 10S")
    state = play(state, "7D", "7C", "accept", "JH clubs uno")
    assert legal(state) == ["0 play 8C", "0 draw"]
    assert play(state, "8C").turn == 0


@pytest.mark.parametrize("name", ["crazy_eights", "mau_mau"])
def test_a_folk_game_passes_the_kit(name):
    assert check_ruleset(uno.load_rules(RULES / f"{name}.toml"), games=3).steps


@pytest.mark.parametrize(
    ("deck", "words"),
    [
        ({"counts": {"wlid": 1}}, "counts can't name 'wlid' on this deck. Did you mean 'wild'?"),
        ({"points": {"100": 1}}, "points can't name '100'"),
        ({"counts": {"skip": -1}}, "counts.skip must be a whole number from 0"),
        ({"counts": {"skip": 10**9}}, "counts.skip must be"),
        ({"counts": {"skip": 250}}, "counts makes a pack of 1,100 cards"),
        ({"counts": {"skip": 100}, "packs": 3}, "packs (a deck holds 1,000 cards at most)"),
        ({"counts": {1: 1, "1": 2}}, "counts names 1 twice"),
        ({"counts": [1]}, "counts must be a mapping"),
        ({"counts": dict.fromkeys([*range(1, 10), "skip", "reverse", "draw_two"], 0)}, "counts leaves 12 cards"),
        ({"counts": dict.fromkeys(range(10), 0)}, "counts leaves no card that may be flipped"),
        ({"kinds": {"stop": {"symbol": "S", "points": 5}}}, "kinds.stop and skip have one symbol, 'S'"),
        ({"kinds": {"stop": {"symbol": "X"}}}, "kinds.stop needs points"),
        ({"kinds": {"stop": THREE | {"drws": 1}}}, "kinds.stop has no option 'drws'. Did you mean 'draws'?"),
        ({"kinds": {"stop": THREE | {"draws": -1}}}, "In kinds.stop: draws must be"),
        ({"kinds": {"stop": THREE | {"flips": True}}}, "kinds.stop flips, but"),
        ({"kinds": {"stop": THREE | {"challengeable": True}}}, "In kinds.stop: challengeable is for a wild"),
        ({"kind": "regular", "plays_as": {"Z": "skip"}}, "plays_as can't name 'Z'"),
        ({"kind": "regular", "plays_as": {"7": "skp"}}, "plays_as.7 can't be 'skp'. Did you mean 'skip'?"),
        ({"kind": "regular", "kinds": {"stop": THREE}}, "kinds.stop is the kind of no card in this deck"),
        ({"plays_as": {"7": "skip"}}, "plays_as belongs to the regular deck"),
        ({"kind": "flip", "counts": {"1": 1}}, "counts can't change a two-faced deck"),
    ],
)
def test_a_bad_deck_is_refused_by_its_key(deck, words):
    assert words in message(uno.SetupError, uno.Ruleset.from_dict, {"deck": deck, "first_flip": "numbers_only"})


@pytest.mark.parametrize(("base", "size"), [("official", 216), ("regular_deck", 216), ("no_mercy", 336), ("flip", 224)])
def test_thirty_seats_get_the_packs_they_need(base, size):
    rules = uno.PRESETS[base].replace(max_players=30)
    state = uno.play_out(uno.new_game(30, rules, seed=1), "smart", seed=1, until="round").state
    assert (len(state.deck), state.is_round_live, len(rules.cards(2))) == (size, False, len(uno.PRESETS[base].cards(2)))
    assert uno.from_json(uno.to_json(state)) == state


def test_evolve_derives_the_other_fields_afresh():
    assert attrs.evolve(uno.parse_card("R5"), color="blue", number=7) is uno.parse_card("B7")
    assert attrs.evolve(Deck("regular"), jokers=False) == Deck("regular", jokers=False)
    assert attrs.evolve(Deck("regular", jokers=False), jokers=True) == Deck("regular")
    assert attrs.evolve(Deck("regular", wild="8"), jokers=False).wild == ("8D", "8H", "8C", "8S")
    assert attrs.evolve(CardKind.WILD_DRAW_FOUR) is CardKind.WILD_DRAW_FOUR
    assert not attrs.evolve(CardKind.WILD_DRAW_FOUR, name="wild_draw_six", draws=6).challengeable


def test_a_kind_called_wild_is_told_the_true_cause():
    assert "The name 'wild' belongs to" in message(uno.SetupError, CardKind, "wild", symbol="X", points=40, wild=True)


def test_the_kinds_of_games_long_gone_are_freed():
    def game(number):
        kind = CardKind(f"kind_{number}", symbol="K", points=1)
        rules = uno.Ruleset(deck=Deck(kinds={kind.name: kind}))
        state = uno.position(rules, hands=["RK GK BK", "YK Y1 Y2"], top="R5")
        for _ in range(2):
            state = uno.apply(state, uno.legal_actions(state)[0])
        return weakref.ref(kind)

    kinds = [game(number) for number in range(600)]
    gc.collect()
    assert not any(kind() for kind in kinds[:300])


def test_a_card_that_a_rule_would_put_back_cannot_be_counted_out():
    data = {"base": "no_mercy", "deck": {"counts": {"wild_color_roulette": 0}}}
    assert "take the rule out too" in message(uno.SetupError, uno.Ruleset.from_dict, data)
    assert len(uno.Ruleset.from_dict(data | {"house": {"color_roulette": False}}).cards(2)) == 160
