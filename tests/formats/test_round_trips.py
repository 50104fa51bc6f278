import json
import pickle
import random
import re

import attrs
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unoengine as uno
from unoengine import Card, CardKind, Color
from unoengine.formats.json.codec import ACTIONS, EVENTS, saved_fields
from unoengine.testing.strategies import rulesets, states

from helpers.saved_games import CROWDED, PLUGGED, data_of, game, next_action, played, reloaded, typed
from helpers.saved_plugins import PLUGINS, WILD_GIFT, Diary
from tools.make_schema import make_schema, without_descriptions

SCHEMA = uno.json_schema()
ANY_STATE = states(rulesets(plugins=PLUGINS), max_steps=120)
FIVE = uno.parse_card("5C", uno.REGULAR_DECK)
WILD_FIVE = uno.parse_card("5C", uno.OFFICIAL.on_regular_deck(jokers=False))


def validate(value):
    """Against its own entry, which is far quicker than trying it against every type."""
    data = data_of(value)
    jsonschema.Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{data['type']}"}).validate(data)


def values_around(state):
    views = [uno.view(state, seat) for seat in (None, state.turn, state.dealer)]
    return [state, state.rules, *views, *state.events, *views[0].events, *uno.legal_actions(state)]


@given(ANY_STATE)
def test_every_kind_of_value_comes_back_with_its_types(state):
    for value in values_around(state):
        assert reloaded(value) == value
        assert typed(reloaded(value)) == typed(value)
    record = played(state, 30)
    assert reloaded(record) == record


@settings(max_examples=settings().max_examples // 3)
@given(ANY_STATE)
def test_every_kind_of_value_fits_the_schema(state):
    for value in (*values_around(state), played(state, 5)):
        validate(value)


@settings(max_examples=settings().max_examples // 2)
@given(states(rulesets(plugins=PLUGINS), max_steps=0), st.integers(0, 999))
def test_a_match_saved_at_every_step_ends_as_the_unsaved_one(start, seed):
    plain = saved = pickled = start
    rng = random.Random(seed)
    while not plain.is_over:
        action = next_action(plain, rng) if plain.step < 60 else uno.EndMatch()
        plain = uno.apply(plain, action)
        saved = reloaded(uno.apply(saved, reloaded(action)))
        pickled = pickle.loads(pickle.dumps(uno.apply(pickled, action)))
    assert saved == pickled == plain


@pytest.mark.parametrize(
    "rules",
    [
        uno.PARTY.replace(target=100),
        CROWDED,
        PLUGGED,
        PLUGGED.on_regular_deck(jokers=False).with_house("play_for_places", "stacking", "elimination"),
        uno.KIDS.replace(hand_size=12, auto_pass=False).on_regular_deck().with_house("partners", "hand_limit"),
    ],
    ids=["party", "crowded", "plugged", "plugged-regular", "partners"],
)
def test_every_state_and_view_of_a_match_loads(rules):
    record = game(rules, 400)
    for state in record.states():
        view = uno.view(state, state.step % len(state.players))
        assert (reloaded(state), reloaded(view)) == (state, view)
    assert reloaded(record.view(0)) == record.view(0)


@pytest.mark.parametrize("name", [*uno.house.CATALOGUE, *uno.PRESETS])
@settings(max_examples=settings().max_examples // 40)
@given(seed=st.integers(0, 999))
def test_every_seats_view_loads_under_every_rule(name, seed):
    """Hands are small and limits low, so that every rule soon has its effect."""
    house = {name: {"limit": 5} if name in ("hand_limit", "knock_out") else True}
    rules = uno.PRESETS.get(name) or uno.Ruleset.from_dict({"base": "classic", "hand_size": 3, "house": house})
    situations = {}
    for state in played(uno.new_game(4, rules.replace(hand_size=3), seed=seed), 60, seed).states():
        situations[state.phase, state.rules_used, len(state.in_play), len(state.hands[state.turn]) < 3] = state
    for state in situations.values():
        for seat in (None, *range(len(state.players))):
            assert reloaded(uno.view(state, seat)) == uno.view(state, seat)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_view_loads_while_an_open_hand_has_drawn(seat):
    state = uno.position(uno.OFFICIAL.with_house("open_hands"), hands=["B1", "G2 G3 G4"], top="R5", draw="R7")
    view = uno.view(uno.apply(state, uno.Draw(0)), seat)
    assert reloaded(view) == view


def test_a_blocked_round_loads():
    state = uno.position(hands=["R1", "G1"], top="B5", rest=0)
    record = uno.Record(state, [uno.Draw(0), uno.Draw(1), uno.Join("Di"), uno.Leave(0)])
    assert record.state.phase is uno.Phase.ROUND_OVER
    assert [reloaded(state) for state in record.states()] == list(record.states())


LONE = [
    uno.Play(0, WILD_FIVE, "red", uno=True),
    uno.Play(0, FIVE),
    uno.Play(0, WILD_GIFT, "blue"),
    uno.Play(0, Card(CardKind("skip", symbol="S", points=99, skips=3), "red")),
    uno.Play(0, Card(CardKind.NUMBER, "red", 42)),
    *(uno.Choose(1, option) for option in (2, "2", "R5", "red", FIVE, 2**64, "yes")),
    uno.Do(1, "slap"),
    uno.Join("Zoë \U0001f0cf"),
    uno.Leave(3),
    uno.EndMatch(),
    uno.Drew(0, 2, None, "penalty"),
    uno.Chose(0, None, "card"),
    uno.Announced("diary", "\ud800</script>", 0, (FIVE, WILD_FIVE, "5C", Color.RED, "red", 0, False, (), 2**53)),
]


@pytest.mark.parametrize("value", LONE, ids=lambda value: type(value).__name__)
def test_a_lone_action_or_event_needs_no_ruleset(value):
    text = uno.to_json(value)
    assert text.isascii()
    assert typed(uno.from_json(text)) == typed(value)
    validate(value)


def test_the_json_is_readable_and_safe_for_javascript():
    state = uno.position(uno.REGULAR_DECK, hands=["QD JK1", "5C"], top="2D", seed=2**100)
    saved, view = data_of(state), data_of(uno.view(state, 0))
    assert (saved["format"], saved["type"], saved["seed"]) == (1, "State", str(2**100))
    assert saved["hands"] == [["QD", "JK1"], ["5C"]]
    assert saved["rules"] == state.rules.to_dict()
    assert view["plays_as"] == {"2D": "R2", "JK1": "W", "QD": "R+2"}
    assert [action["text"] for action in view["legal_actions"]] == list(map(str, uno.legal_actions(state)))


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: json.dumps(data, sort_keys=True, indent="\t", ensure_ascii=False).replace("\n", "\r\n"),
        lambda data: "\ufeff" + json.dumps(data),
        lambda data: json.dumps(data).encode("utf-16"),
        lambda data: json.dumps(data, ensure_ascii=False).encode("utf-8-sig"),
        lambda data: json.dumps(json.loads(json.dumps(data), parse_int=float)),
    ],
    ids=["sorted", "bom", "utf-16", "utf-8", "floats"],
)
def test_a_store_may_write_the_json_its_own_way(resave):
    record = played(uno.new_game(["Zoë", "Bo"], CROWDED.on_regular_deck(packs=2).with_house("hand_limit"), seed=1), 9)
    for value in (record, record.state):
        assert uno.from_json(resave(data_of(value))) == value
    assert uno.from_json(uno.to_json(record, indent=2)) == record


def test_a_client_may_leave_out_an_actions_defaults():
    assert uno.from_json('{"format": 1, "type": "Play", "seat": 0, "card": "R5"}') == uno.Play(0, uno.parse_card("R5"))


@given(states(max_steps=80), st.integers(0, 2**32))
def test_a_views_json_tells_nothing_hidden(state, seed):
    for seat in (None, state.turn, state.dealer):
        view = uno.view(state, seat)
        text = uno.to_json(view)
        assert text == uno.to_json(uno.view(uno.resample(view, seed), seat))
        assert not json.loads(text).keys() & {"seed", "shuffles", "hands", "draw_pile", "hand_at_draw_four"}


def test_a_views_json_names_no_card_that_the_seat_has_not_seen():
    seed = 987654321987654321987654321
    state = played(uno.new_game(3, uno.CLASSIC.on_regular_deck(), seed=seed), 12, host=0).state
    data = data_of(uno.view(state, 1))
    del data["rules"]
    named = set(re.findall(r'"(\w+)"', json.dumps(data))) & {card.face for card in state.deck}
    assert named == {card.face for card in state.hands[1] + state.discard_pile}
    assert str(seed) not in json.dumps(data)


def test_plug_in_options_keep_their_types():
    rules = uno.OFFICIAL.with_house(Diary(lucky=Color.BLUE, cards=(FIVE, ("x", 2**60)), odds=2.0))
    assert typed(reloaded(rules)) == typed(rules)
    assert uno.from_json(uno.to_json(rules), plugins=[Diary()]) == rules


@pytest.mark.parametrize("option", [len, frozenset({1}), float("nan"), uno.Phase.PLAY, b"x"])
def test_an_option_that_would_not_come_back_is_refused_when_saving(option):
    with pytest.raises(uno.UnoError, match="option cards of diary can't be saved"):
        uno.to_json(uno.OFFICIAL.with_house(Diary(cards=option)))


def test_a_rule_that_would_load_as_another_is_refused_when_saving():
    @attrs.frozen
    class Doubling(uno.Rule):
        count: int = attrs.field(default=1, converter=lambda count: count * 2)

    with pytest.raises(uno.UnoError, match="don't build an equal rule"):
        uno.to_json(uno.OFFICIAL.with_house(Doubling))


@pytest.mark.parametrize(
    "value",
    [None, {}, FIVE, uno.Action(), uno.Play(0, "R5"), uno.Draw("0"), uno.Choose(0, []), uno.Drew(0, 1, (), "why")],
    ids=repr,
)
def test_what_could_not_be_loaded_is_not_saved(value):
    with pytest.raises(uno.UnoError, match="can't be saved"):
        uno.to_json(value)


def test_the_shipped_schema_is_valid_and_current():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert without_descriptions(SCHEMA) == without_descriptions(make_schema())
    assert SCHEMA["$defs"].keys() >= ACTIONS.keys() | EVENTS.keys()
    assert not [key for cls in (uno.State, uno.View) for key in saved_fields(cls) if key.startswith("_")]


def test_the_whole_schema_tells_good_documents_from_bad():
    validator = jsonschema.Draft202012Validator(SCHEMA)
    record = game(PLUGGED, 6)
    for value in (record, record.state, record.view(0, since=5), PLUGGED, record.actions[0], record.state.events[0]):
        data = data_of(value)
        assert validator.is_valid(data)
        assert not validator.is_valid(data | {"format": 4})
    assert not validator.is_valid(data_of(record.state) | {"phase": "nap"})


@pytest.mark.parametrize(("key", "added"), [("legal_actions", "text"), ("events", "sentence")])
def test_the_schema_requires_text_and_sentence_only_in_a_view(key, added):
    validator = jsonschema.Draft202012Validator(SCHEMA)
    data = data_of(uno.view(uno.new_game(2, seed=1), 0))
    del data[key][0][added]
    assert not validator.is_valid(data)
    assert validator.is_valid({"format": 1} | data[key][0])
