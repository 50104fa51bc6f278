import copy
import json
import random
import sys

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unoengine as uno

from helpers.moves import all_cards, faces
from helpers.saved_games import CROWDED, PLUGGED, data_of, game, next_action, reloaded
from helpers.saved_plugins import PLUGINS

STATE = uno.position(uno.CLASSIC, hands=["R1 W+4", "G2 G3", "Y4"], top="R5")
PROMPT = {"seat": 0, "question": "?", "options": [1], "kind": "seat", "rule": "seven_zero"}


def refusal(text, **options):
    with pytest.raises(uno.LoadError) as caught:
        uno.from_json(text, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"hands": [["R1"], ["G2", "G3"], ["Y4"]]}, "108 cards, but W+4 is missing"),
        ({"hands": [["R1", "W+4", "R0"], ["G2", "G3"], ["Y4"]]}, "R0 is extra"),
        ({"hands": [["R1", "X9"], ["G2", "G3"], ["Y4"]]}, "In hands[0][1]: 'X9' isn't a card"),
        ({"hands": [["R1", "QD"], ["G2", "G3"], ["Y4"]]}, "Nothing says what QD plays as"),
        ({"hands": [["R1", "W+4", "Y4"], ["G2", "G3"], []]}, "In hands[2]: Seat 2 is playing with no cards"),
        ({"hands": ["R1 W+4", "G2 G3", "Y4"]}, "In hands[0]: Expected a list"),
        ({"discard_pile": []}, "In discard_pile"),
        ({"turn": 3}, "In turn: There is no seat 3"),
        ({"turn": -1}, "In turn: There is no seat -1"),
        ({"turn": True}, "In turn: Expected a whole number, not true"),
        ({"turn": "0"}, "In turn: Expected a whole number"),
        ({"direction": 0}, "In direction"),
        ({"phase": "plya"}, "Did you mean 'play'?"),
        ({"phase": "drawn"}, "In drawn_card"),
        ({"phase": "penalty"}, "In phase"),
        ({"phase": "choose"}, "In phase"),
        ({"phase": "round_over"}, "In phase"),
        ({"phase": "match_over"}, "In winners"),
        ({"pending_draw": 2}, "In phase"),
        ({"color": None}, "In color"),
        ({"color": "blue"}, "In color"),
        ({"exposed": 1}, "In exposed"),
        ({"turn_kept": True}, "In turn_kept"),
        ({"pending_skips": 10**12}, "In pending_skips"),
        ({"packs": 10**12}, "In packs"),
        ({"scores": [0, 0]}, "In scores: It has 2 entries for 3 players"),
        ({"players": ["Ann", "ann", "Cy"]}, "In players[1]: Two players"),
        ({"players": ["Ann", "\x1b[2J", "Cy"]}, "control character"),
        ({"status": ["playing", "left", "playing"]}, "In hands[1]"),
        ({"seed": 7}, "In seed: Expected digits in quotes"),
        ({"seed": "9" * 100}, "256 bits"),
        ({"memory": [{"rule": "x", "key": "k", "value": 1, "shown_to": None, "until": "round"}]}, "isn't in force"),
        ({"events": [{"type": "Skipped", "seat": 7}]}, "In events[0].seat: There is no seat 7"),
        ({"events": [{"type": "Skiped", "seat": 0}]}, "In events[0].type"),
        ({"phase": "choose", "interrupted": {"turn": 0, "phase": "play"}, "prompts": [PROMPT]}, "In prompts[0]"),
        ({"trun": 0}, "Did you mean 'turn'?"),
        ({"format": 4}, "newer than format 3: upgrade"),
        ({"format": "1"}, "The format must be a number"),
        ({"type": "state"}, "Did you mean 'State'?"),
        ({"rules": STATE.rules.to_dict() | {"hand_size": 50}}, "too few"),
        ({"rules": STATE.rules.to_dict() | {"target": 0}}, "In rules: target must be"),
        ({"rules": STATE.rules.to_dict() | {"house": {"stackin": {}}}}, "Did you mean 'stacking'?"),
        ({"rules": STATE.rules.to_dict() | {"house": {"stacking": {}}}}, "In rules.house.stacking: 'mixed' is missing"),
        ({"rules": {"base": "party"}}, "In rules"),
    ],
)
def test_an_unsound_state_is_refused_with_where_and_why(change, words):
    assert words in refusal(json.dumps(data_of(STATE) | change))


def test_no_field_of_a_state_or_view_may_be_missing():
    for data in (data_of(STATE), data_of(uno.view(STATE, 0))):
        for key in data.keys() - {"format", "type", "top", "prompt", "is_over"}:
            assert refusal(json.dumps({k: v for k, v in data.items() if k != key})) == f"{key!r} is missing."


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"hand": ["R1"]}, "In hand"),
        ({"hand": ["R0", "R0"]}, "R0 is extra"),
        ({"draw_size": 3}, "they come to 9"),
        ({"seat": 5}, "In seat"),
        ({"shown_hands": [[], [], []]}, "In shown_hands"),
        ({"legal_actions": [{"type": "Draw", "seat": 1}]}, "In legal_actions[0]"),
        ({"events": [{"type": "Dealt", "seat": 1, "count": 1, "cards": ["R1"]}]}, "may not see"),
    ],
)
def test_an_unsound_view_is_refused(change, words):
    assert words in refusal(json.dumps(data_of(uno.view(STATE, 0)) | change))


def test_a_record_says_which_action_is_wrong():
    data = data_of(uno.Record(STATE)) | {"actions": ["0 play R1", "1 play G2"]}
    assert refusal(json.dumps(data)).startswith("In actions[1]: '1 play G2' can't be replayed. Seat 1 can't play")
    data["start"]["turn"] = 9
    assert refusal(json.dumps(data)).startswith("In start.turn")


def test_a_file_cut_off_anywhere_says_so():
    text = uno.to_json(game(CROWDED, 5).state)
    assert {refusal(text[:end]).rpartition(": ")[2] for end in range(1, len(text))} == {"it seems to be cut off."}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        (None, "text or bytes"),
        ({"format": 1}, "text or bytes"),
        ("[]", "isn't from to_json"),
        ('{"base": "party"}', "load_rules"),
        (b'{"format": "\xff"}', "Save it as UTF-8"),
        ('{"format": 1, "format": 1}', "given twice"),
        ('{"format": NaN}', "NaN"),
        ('{"format": ' + "9" * 5_000 + "}", "too many digits"),
        ('{"format": 1, "type": "Draw", "seat": 1e999}', "In seat"),
        ('{"format": 1, "type": "Draw", "seat": 0,}', "Take out the comma"),
        (str(uno.Record(STATE)), "parse_record"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_not_a_save_is_refused(text, words):
    assert words in refusal(text)


def test_loading_imports_nothing_that_the_data_names():
    rules = data_of(uno.OFFICIAL)
    for name in ("this", "this.s", "os:system"):
        assert "goes in plugins=" in refusal(json.dumps(rules | {"house": {name: {}}}))
        assert "In type" in refusal(json.dumps(rules | {"type": name}))
    assert "this" not in sys.modules
    assert "no house rule 'diary'" in refusal(uno.to_json(PLUGGED))


def test_a_plug_in_whose_cards_have_changed_is_noticed():
    @attrs.frozen
    class Gifts(uno.Rule):
        def deck(self, cards):
            return (*cards, uno.Card(uno.CardKind("wild_gift", symbol="GIFT", points=1, wild=True)))

    text = uno.to_json(uno.new_game(2, uno.OFFICIAL.with_house(PLUGINS[0]), seed=1))
    assert "has a plug-in or the legend changed?" in refusal(text, plugins=[Gifts])


def test_limits_are_checked_before_parsing(monkeypatch):
    state, record = uno.to_json(STATE), uno.to_json(uno.Record(STATE))
    assert uno.from_json(state.ljust(1_000_000)) == STATE
    assert uno.from_json(record.ljust(1_000_001)).start == STATE
    assert "1 MB" in refusal(state[:-1] + ',"x":{"type":"Record"}}'.ljust(1_000_000))
    assert "In actions[0]" in refusal(record.replace('"actions":[]', '"actions":' + "[" * 31 + "]" * 31))
    assert uno.from_json(uno.to_json(uno.Join('"' + "[" * 40))).name == '"' + "[" * 40

    monkeypatch.setattr(json, "loads", None)
    assert "1 MB" in refusal(state.ljust(1_000_001))
    assert "1 MB" in refusal('"' + "é" * 500_000 + '"')
    assert "50 MB" in refusal(record.ljust(50_000_001))
    assert "32 deep" in refusal(record.replace('"actions":[]', '"actions":' + "[" * 32 + "]" * 32))
    assert "32 deep" in refusal("[" * 900_000)


def test_a_state_too_large_to_load_is_not_saved():
    class Hoard(uno.Rule):
        def after_action(self, table, action):
            table.remember("all", "x" * 1_000_000)

    state = uno.apply(uno.new_game(2, uno.OFFICIAL.with_house(Hoard), seed=1), uno.Join("Di"))
    with pytest.raises(uno.UnoError, match="couldn't be loaded again"):
        uno.to_json(state)


# Mutations


def samples():
    """One state for each mix of things that can be under way."""
    found = {}
    for rules in (CROWDED, PLUGGED, CROWDED.on_regular_deck(), uno.CLASSIC.with_house("partners", "hand_limit")):
        for state in game(rules, 300, seed=2).states():
            mix = (state.phase, state.exposed is None, state.turn_kept, bool(state.places), bool(state.memory))
            found.setdefault((rules, mix), state)
    return list(found.values())


STATES = samples()
RECORDS = [game(PLUGGED, 12), game(CROWDED.on_regular_deck(), 12), uno.Record(STATE, [uno.Draw(0)])]
VALUES = [*STATES, *STATES, *(uno.view(state, state.turn) for state in STATES), *RECORDS, PLUGGED, *STATES[0].events]
DOCUMENTS = [data_of(value) for value in VALUES]
ODDITIES = [None, True, False, -1, 0, 1, 2, 3, 9, 10**6, 2**70, 0.5, "", "x", "R5", "red", "all", "left", "waiting"]
ODDITIES += [[], {}, [0], [0, 1], [[]], {"card": "W"}, *uno.Phase]


def places(data, path=()):
    children = data.items() if isinstance(data, dict) else enumerate(data[:4]) if isinstance(data, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


def mutate(data, rng):
    *way, last = rng.choice([(key,) for key in data] if rng.random() < 0.5 else list(places(data)))
    parent, donor = data, rng.choice(DOCUMENTS)
    for key in way:
        parent = parent[key]
    how = rng.random()
    if how < 0.1:
        del parent[last]
    elif how < 0.2 and isinstance(parent, list):
        parent.append(copy.deepcopy(parent[last]))
    elif how < 0.6 and not way and last in donor:
        parent[last] = copy.deepcopy(donor[last])
    elif how < 0.8 and type(parent[last]) is int:
        parent[last] += rng.choice((-1, 1))
    else:
        parent[last] = copy.deepcopy(rng.choice(ODDITIES))


def check_sound(value, rng):
    """It saves again, shows, and plays on with all its cards."""
    assert reloaded(value) == value
    assert repr(value)
    assert str(value) is not None
    hash(value)
    if isinstance(value, uno.View):
        try:
            value = uno.resample(value, 1)
        except uno.UnoError:
            return
    state = value.state if isinstance(value, uno.Record) else value
    if not isinstance(state, uno.State):
        return
    for _ in range(12):
        assert faces(all_cards(state)) == faces(state.deck)
        if state.is_over:
            break
        try:
            uno.view(state, rng.randrange(len(state.players)))
            state = uno.apply(state, next_action(state, rng, host=0.1))
        except uno.RuleError as error:
            if error.rule in uno.house.CATALOGUE:
                raise
            return  # A plug-in's memory and prompts are its own affair.
    assert reloaded(state) == state


def try_loading(load, text, rng):
    try:
        value = load(text, plugins=PLUGINS)
    except uno.UnoError as error:
        assert isinstance(error, uno.LoadError)  # noqa: PT017
        return
    check_sound(value, rng)


@given(st.integers(0, 2**32))
def test_mutated_json_gives_a_sound_value_or_an_error(seed):
    rng = random.Random(seed)
    for _ in range(25):
        data = copy.deepcopy(rng.choice(DOCUMENTS))
        for _ in range(rng.choice((1, 1, 2, 3))):
            mutate(data, rng)
        try_loading(uno.from_json, json.dumps(data), rng)


TEXTS = [
    *((uno.from_json, uno.to_json(value)) for value in (*RECORDS, STATES[3], PLUGGED)),
    *((uno.parse_record, str(record)) for record in (*RECORDS, *RECORDS, uno.Record(STATES[3]))),
]
SCRAPS = st.text(max_size=4) | st.sampled_from([*'0123456789-",:#[]{}\\\n ', "R5", "Rest: 1\n", "²", "\ud800"])


@settings(max_examples=settings().max_examples * 5)
@given(st.sampled_from(range(len(TEXTS))), st.lists(st.tuples(st.integers(0, 9_999), st.integers(0, 5), SCRAPS)))
def test_mutated_text_gives_a_sound_value_or_an_error(which, edits):
    load, text = TEXTS[which]
    for place, length, scrap in edits[:3]:
        start = place * 7_919 % len(text)
        text = text[:start] + scrap + text[start + length :]
    try_loading(load, text, random.Random(0))
