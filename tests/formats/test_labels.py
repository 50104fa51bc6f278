"""A view's JSON with its words in a language."""

import json

import jsonschema
import pytest

import unoengine as uno

SCHEMA = {"$defs": uno.json_schema()["$defs"], "$ref": "#/$defs/View"}


def labelled(view, language):
    return json.loads(uno.to_json(view, language=language))


@pytest.mark.parametrize(("preset", "language"), [("party", "es"), ("regular_deck", "en"), ("flip", "de")])
def test_each_card_action_and_event_has_what_say_gives(preset, language):
    record = uno.play_out(uno.new_game(3, uno.PRESETS[preset], seed=1), seed=1, until="round", max_steps=8)
    view = record.view(record.state.turn)
    data = labelled(view, language)
    for things, saved in (
        (view.legal_actions, data["legal_actions"]),
        (view.events, data["events"]),
        (view.hand + view.discard_pile, [data["cards"][text] for text in data["hand"] + data["discard_pile"]]),
        (view.colors, [data["colors"][color] for color in view.colors]),
    ):
        assert [item["label"] for item in saved] == [uno.say(thing, view, language) for thing in things] != []
    assert [event["sentence"] for event in data["events"]] == [uno.say(event, view) for event in view.events]
    assert data["format"] == 2
    assert uno.from_json(json.dumps(data)) == view
    jsonschema.Draft202012Validator(SCHEMA).validate(data)


def test_a_prompt_has_a_label():
    state = uno.new_game(2, uno.OFFICIAL.replace(hand_size=1), rigged="R1 R2 W")
    assert labelled(uno.view(state, 0), "es")["prompt"]["label"] == uno.say(state.prompt, state, "es")


def test_no_hidden_card_is_labelled():
    view = uno.view(uno.position(hands=["R1 W", "G3"], top="R5"), 0)
    assert list(labelled(view, "es")["cards"]) == ["R1", "R5", "W"]


def test_each_card_gives_its_color_kind_and_number():
    cards = labelled(uno.view(uno.position(uno.REGULAR_DECK, hands=["QD JK1", "5C"], top="2D"), 0), "en")["cards"]
    assert cards["2D"] == {"label": "2 of Diamonds", "color": "red", "kind": "number", "number": 2}
    assert cards["QD"] == {"label": "Queen of Diamonds", "color": "red", "kind": "draw_two", "number": None}
    assert cards["JK1"] == {"label": "First Joker", "color": None, "kind": "wild", "number": None}


def test_only_a_view_takes_a_language():
    state = uno.new_game(2)
    with pytest.raises(uno.UnoError, match="Only a view gets labels"):
        uno.to_json(state, language="es")
    with pytest.raises(uno.UnoError, match="language must be a tag"):
        uno.to_json(uno.view(state, 0), language="")
