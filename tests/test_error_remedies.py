"""Slips that are easy to make on a first day, and the remedy that each error gives."""

import pytest

import unoengine as uno

STATE = uno.position(hands=["R1 B2", "Y1"], top="R5")


class Undecorated(uno.Rule):
    limit: int = uno.option(1, "A limit.")


@pytest.mark.parametrize(
    ("slip", "remedy"),
    [
        (lambda: uno.legal_actions(uno.view(STATE, 0)), "A view has its own legal_actions."),
        (lambda: uno.view(uno.Record(STATE), 0), "Pass its .state."),
        (lambda: uno.OFFICIAL.replace(stacking=True), "use rules.with_house('stacking')."),
        (lambda: uno.PARTY.replace(stacking=False), "use rules.without_house('stacking')."),
        (lambda: uno.new_game(uno.PARTY, 4), "The players come first and the rules second"),
        (lambda: Undecorated(limit=2), "decorate it with @attrs.frozen."),
        (lambda: uno.parse_card("5C"), "'5C' is an ordinary playing card, but these rules use the UNO deck."),
        (lambda: uno.from_json("saves/match.json"), "looks like a file's name: read the file and pass its text."),
        (lambda: uno.Ruleset.from_dict({"jokers": False}), 'write deck = { kind = "regular", jokers = ... }.'),
        (lambda: uno.from_json(uno.to_json(STATE), expected=uno.Record), "saved State, where Record was expected."),
        (lambda: uno.from_json(uno.to_json(STATE), expected="State"), "must be a class, such as State, not 'State'."),
    ],
)
def test_the_error_gives_the_remedy(slip, remedy):
    with pytest.raises(uno.UnoError) as caught:
        slip()
    assert remedy in str(caught.value)


def test_a_value_of_the_expected_type_loads():
    assert uno.from_json(uno.to_json(uno.Draw(0)), expected=uno.Action) == uno.Draw(0)


def test_drawing_a_card_can_be_spelled_out():
    assert uno.parse_action(STATE, "Draw a card") == uno.Draw(0)
