"""One card of the regular deck as a key of `plays_as`, `counts` and `points`."""

import attrs
import pytest

import unoengine as uno
from unoengine.testing import check_ruleset


def rules_with(**tables):
    return uno.Ruleset.from_dict({"deck": {"kind": "regular", **tables}})


def kinds(rules, faces):
    return [uno.parse_card(face, rules).kind.name for face in faces.split()]


def test_a_card_wins_over_its_rank():
    rules = rules_with(plays_as={"J": "skip", "JS": "draw_two", "jack of clubs": "number", "K♥": "wild"})
    assert kinds(rules, "JS JC JH KH KS") == ["draw_two", "number", "skip", "wild", "number"]
    state = uno.position(rules, hands=["JS 2D 3D", "4D"], top="5S")
    assert len(uno.apply(state, uno.parse_action(state, "JS")).hands[1]) == 3


def test_a_card_wins_over_the_wild_option_and_a_jokers_usual_role():
    rules = rules_with(wild="8", plays_as={"8S": "skip", "JK1": "wild_draw_four"})
    assert kinds(rules, "8S 8H JK1 JK2") == ["skip", "wild", "wild_draw_four", "wild_draw_four"]
    assert rules.deck.wild == ("8D", "8H", "8C")
    assert uno.from_json(uno.to_json(rules)) == uno.Ruleset.from_dict(rules.to_dict()) == rules
    assert attrs.evolve(rules.deck) == rules.deck


def test_one_card_has_its_own_count_and_points():
    rules = rules_with(counts={"2": 0, "2H": 3, "10S": 0}, points={"Q": 3, "QS": 13, "7D": 0})
    faces = [card.face for card in rules.cards(2)]
    assert [faces.count(face) for face in ("2H", "2D", "10S", "10H")] == [3, 0, 0, 1]
    assert [uno.parse_card(face, rules).points for face in ("QS", "QH", "7D", "7H")] == [13, 3, 0, 7]


def test_a_game_in_the_manner_of_makao_is_sound():
    five = {"symbol": "+5", "points": 20, "draws": 5}
    roles = {2: "draw_two", 4: "skip", "A": "wild", "KH": "draw_five", "KS": "draw_five"}
    assert check_ruleset(rules_with(kinds={"draw_five": five}, plays_as=roles, counts={"QS": 2}), games=3, seed=1)


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ({"plays_as": {"8s": "skip"}}, "all four 8s or the 8 of Spades"),
        ({"counts": {"Js": 0}}, "all four Js or the J of Spades"),
        ({"counts": {"JS": 0, "jack of spades": 1}}, "names JS twice"),
        ({"counts": {"JX": 0}}, "One card is written like JS"),
        ({"plays_as": {"JK1": "skip"}}, "Use 'wild' or 'wild_draw_four'"),
        ({"jokers": False, "plays_as": {"JK1": "wild"}}, "can't name 'JK1'"),
    ],
)
def test_a_doubtful_key_is_refused(tables, words):
    with pytest.raises(uno.SetupError, match=words):
        rules_with(**tables)
