"""Bad input gets an `UnoError` that names the cause and the remedy, and no other exception."""

import contextlib
import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unoengine as uno

from helpers.moves import play
from helpers.tables import card, in_phase, message, refusal, table

STATE = in_phase("play")
MORE = "For more, raise max_players, which can be up to 30."


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"players": 11}, "The number of players must be a whole number from 2 to 10, not 11. " + MORE),
        ({"players": 1}, "The number of players must be a whole number from 2 to 10, not 1."),
        ({"players": ["Ann"]}, "The number of players must be a whole number from 2 to 10, not 1."),
        ({"players": True}, "The number of players must be a whole number from 2 to 10, not True."),
        ({"players": 2.0}, "The number of players must be a whole number from 2 to 10, not 2.0."),
        (
            {"rules": uno.Ruleset(max_players=2)},
            "The number of players must be a whole number from 2 to 2, not 3. " + MORE,
        ),
        ({"players": "Ann Bo"}, "players must be a list such as ['Ann', 'Bo'], or a count, not 'Ann Bo'."),
        ({"players": {"Ann"}}, "players must be a list such as ['Ann', 'Bo'], or a count, not {'Ann'}."),
        (
            {"players": ["Ann", "Bo", " ANN"]},
            "Two players are named 'ANN', case and spacing aside: give each a different name.",
        ),
        (
            {"rules": "party"},
            "rules must be a Ruleset, not 'party'. Use a preset such as PARTY, load_rules or Ruleset.from_dict.",
        ),
        ({"seed": "7"}, "A seed must be a whole number of at most 256 bits, or None, not '7'."),
        ({"dealer": 3}, "dealer must be a whole number from 0 to 2, not 3."),
        ({"dealer": -1}, "dealer must be a whole number from 0 to 2, not -1."),
        ({"rigged": "R0 R0"}, "Red 0 (R0) is named 2 times, but the deck has 1: name fewer, or play with more packs."),
        ({"rigged": "R5 R55"}, "In rigged: 'R55' isn't a card in this deck. Did you mean Red 5 (R5)?"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_new_game_names_the_cause(arguments, expected):
    assert message(uno.SetupError, uno.new_game, **{"players": 3, **arguments}) == expected


def test_a_seed_has_256_bits_at_most():
    assert uno.new_game(2, seed=2**256 - 1).seed == 2**256 - 1
    assert "at most 256 bits" in message(uno.SetupError, uno.new_game, 2, seed=2**256)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("", "A name can't be empty: give at least one visible character."),
        (" \u200b ", "A name can't be empty: give at least one visible character."),
        ("x" * 65, "A name can have 64 characters at most, not 65: shorten it."),
        ("A\nB", "The name 'A\\nB' holds the control character '\\n': leave it out."),
        ("A\u202eB", "The name 'A\\u202eB' holds the control character '\\u202e': leave it out."),
        ("A\ufeffB", "The name 'A\\ufeffB' holds the control character '\\ufeff': leave it out."),
        (7, "A name must be text, not 7."),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_name_is_refused_at_the_start_and_on_joining(name, expected):
    assert message(uno.SetupError, uno.new_game, ["Ann", name]) == expected
    assert refusal(STATE, uno.Join(name)) == uno.Refusal("invalid_name", expected)


@pytest.mark.parametrize("name", ["x" * 64, "👩‍👩‍👧", "علي", "O'Neil"], ids=ascii)
def test_any_other_name_will_do(name):
    assert uno.new_game(["Ann", name]).players[1] == uno.apply(STATE, uno.Join(name)).players[3] == name


def test_a_lobby_can_check_any_number_of_names():
    assert (uno.check_names([]), uno.check_names([" Ann "])) == ((), ("Ann",))
    assert message(uno.SetupError, uno.check_names, "Ann") == "names must be a list such as ['Ann', 'Bo'], not 'Ann'."


@pytest.mark.parametrize("twin", ["Zoe\u0308", "ZOË", "Zo\u200bë", "Ｚoë"], ids=ascii)
def test_names_that_look_alike_are_the_same(twin):
    assert "give each a different name" in message(uno.SetupError, uno.new_game, ["Zoë", twin])


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            {"hands": ["W W W", "W W"]},
            "Wild (W) is named 5 times, but the deck has 4: name fewer, or play with more packs.",
        ),
        (
            {"draw": "R5", "discard": "R5"},
            "Red 5 (R5) is named 3 times, but the deck has 2: name fewer, or play with more packs.",
        ),
        (
            {"top": card("QD", uno.REGULAR_DECK)},
            "Queen of Diamonds isn't in this deck as given: read it with parse_card(text, rules).",
        ),
        ({"hands": ["R1", ""]}, "The hand of seat 1 is empty, so the round would be over: give it a card."),
        ({"hands": "R1 Y1"}, "hands must be a list such as ['R5 W', 'G+2'], not 'R1 Y1'."),
        ({"hands": ["R1", "Y11"]}, "In hands[1]: 'Y11' isn't a card in this deck. Did you mean Yellow 1 (Y1)?"),
        ({"hands": ["R1", None]}, "hands[1] must be a list such as ['R5', 'W'], or text, not None."),
        ({"players": ["Ann", "Bo", "Cy"]}, "There are 3 players but 2 hands: give one hand for each."),
        ({"top": "W"}, "Wild is on top, so say which color is in force, such as color='red'."),
        ({"top": "R5 R6"}, "top must be one card, not 'R5 R6'. The cards under it go in discard."),
        ({"top": ""}, "top must be one card, not ''. The cards under it go in discard."),
        ({"top": 5}, "top must be a list such as ['R5', 'W'], or text, not 5."),
        ({"draw": None}, "draw must be a list such as ['R5', 'W'], or text, not None."),
        ({"discard": [5]}, "In discard: Expected a card as text, not 5."),
        ({"color": "blue"}, "Red 5 is on top, so the color can't be blue: leave color out."),
        ({"top": "W", "color": "bleu"}, "color can't be 'bleu'. Did you mean 'blue'?"),
        ({"turn": 2}, "turn must be a whole number from 0 to 1, not 2."),
        ({"direction": 0}, "direction must be 1 or -1, not 0."),
        ({"direction": True}, "direction must be 1 or -1, not True."),
        ({"scores": 5}, "scores must be a list such as [120, 80], not 5."),
        ({"scores": [1]}, "There are 2 hands but 1 scores: give one score for each."),
        ({"scores": [0, -1]}, "A score must be a whole number from 0 to 1,000,000,000, not -1."),
        ({"rest": 2}, "rest, as a seat, must be a whole number from 0 to 1, not 2."),
        ({"rest": "discards"}, "rest can't be 'discards'. Did you mean 'discard'?"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_position_names_the_cause(arguments, expected):
    assert message(uno.SetupError, uno.position, **{"hands": ["R1", "Y1"], "top": "R5", **arguments}) == expected


def test_endless_input_is_refused_at_once():
    assert message(uno.SetupError, uno.new_game, itertools.repeat("Ann")) == "players can't have more than 1,000 items."
    assert "1,000" in message(uno.SetupError, uno.new_game, 2, rigged=itertools.repeat("R5"))
    assert "1,000" in message(uno.SetupError, table, "R1", "R2", scores=itertools.count())
    assert "1,000" in message(uno.SetupError, uno.OFFICIAL.on_regular_deck, wild=itertools.repeat("8"))
    assert message(uno.SetupError, uno.new_game, 2, rigged="R5 " * 10**6) == (
        "rigged is too long: a deck holds 1,000 cards at most."
    )


@pytest.mark.parametrize("seat", [-1, 3, True, False, 0.0, "0", "Ann"], ids=repr)
def test_a_seat_is_a_number_at_the_table(seat):
    assert refusal(STATE, uno.Draw(seat)).message == f"There is no seat {seat!r}: use 0, 1 or 2."
    assert refusal(STATE, uno.Leave(seat)).code == "unknown_seat"
    expected = f"There is no seat {seat!r}: use a number from 0 to 2."
    for function in (uno.view, uno.legal_actions, uno.playable_cards, uno.State.next_seat):
        assert message(uno.UnoError, function, STATE, seat) == expected
    assert message(uno.UnoError, uno.parse_action, STATE, "draw", seat) == expected


def test_a_string_where_an_action_belongs():
    expected = "'draw' isn't an action. Read text with parse_action(state, text)."
    assert message(uno.IllegalAction, uno.apply, STATE, "draw") == expected
    assert uno.why_not(STATE, "draw") == uno.Refusal("not_an_action", expected)
    assert uno.why_not(STATE, None) == uno.Refusal("not_an_action", "None isn't an action. Pick from legal_actions.")


@pytest.mark.parametrize(
    ("action", "code", "expected"),
    [
        (
            uno.Play(0, "R1"),
            "card_not_in_hand",
            "'R1' isn't a Card: take one from the hand, or read text with parse_card.",
        ),
        (
            uno.Play(0, card("W"), "purple"),
            "color_required",
            "'purple' isn't a color: for Wild, name red, yellow, green or blue.",
        ),
        (uno.Play(0, card("R1"), uno=1), "false_uno_call", "A play's uno must be True or False."),
        (uno.Play(0, card("R1"), uno=0), "false_uno_call", "A play's uno must be True or False."),
    ],
    ids=repr,
)
def test_a_malformed_play_is_refused(action, code, expected):
    found = refusal(table("R1 W", "Y1"), action)
    assert (found.code, found.message) == (code, expected)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        *((function, [uno.Draw(0)]) for function in (uno.apply, uno.why_not)),
        *((function, [0]) for function in (uno.view, uno.playable_cards)),
        *((function, []) for function in (uno.legal_actions, uno.default_action, uno.out_of_turn_seats)),
    ],
)
def test_something_else_where_a_state_belongs(function, arguments):
    expected = "Expected a State, from new_game, position or apply, not None."
    assert message(uno.UnoError, function, None, *arguments) == expected
    if function not in (uno.why_not, uno.default_action, uno.playable_cards, uno.banned_actions):
        assert message(uno.UnoError, function, uno.view(STATE, 0), *arguments).endswith("but resample(view, seed) can.")


def test_a_huge_value_is_cut_short_in_the_message():
    assert len(message(uno.SetupError, uno.new_game, "x" * 10**6)) < 200
    assert message(uno.SetupError, uno.new_game, 10**5000).endswith("not a huge int.")


STATES = [
    *map(in_phase, uno.Phase),
    play(table("R+2 B2", "G+2", "R+2", rules=uno.PARTY), "R+2"),
    play(table("WSWAP B1", "Y1", "Y2", rules=uno.MATTEL_2015), "WSWAP red"),
    uno.new_game(["1", "play", "Ann Lee"], uno.REGULAR_DECK, seed=0),
]
WORDS = "0 1 -1 10 play draw catch choose join leave do uno end red blue W +4 R1 QD of joker Ann Bo ² ٣ : ! ,".split()  # noqa: SIM905
ODDITIES = [
    *(None, True, False, 0, 1, 2, -1, 11, 10**30, 1.0, float("nan"), 1j, b"R5", ..., object(), len, range(3), {1}),
    *("", "8", "R5", "red", "regular", "party", "stacking", "draw", "\x00", "\ud800", "{0}", "%s"),
    *(card("W"), card("JK1", uno.REGULAR_DECK), uno.Color.RED, uno.CardKind.SKIP, uno.Deck(), uno.PARTY, uno.Ruleset),
    *(STATE, uno.view(STATE, 0), uno.Draw(0), uno.Draw, uno.Action(), uno.Skipped(0), uno.house.Stacking, uno.Rule),
]
KEYS = ["base", "deck", "house", "kind", "wild", "packs", "stacking", "mixed", "target", "self", "cls", 0, None]
atoms = st.sampled_from(ODDITIES) | st.text(max_size=6) | st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join)
junk = st.recursive(
    atoms, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=2)
)
FIELDS = {name: getattr(uno.PARTY, name) for name in uno.PARTY.to_dict()}
DECK = {"jokers": False, "packs": 2, "wild": "8", "wild_draw_four": "AS"}
# Each call, with good arguments for junk to replace one at a time.
CALLS = {
    "new_game": (uno.new_game, {"players": 2, "rules": uno.PARTY, "seed": 0, "dealer": 0, "rigged": "R5"}),
    "position": (
        uno.position,
        {"rules": uno.OFFICIAL, "hands": ["R1", "Y1"], "top": "W", "color": "red", "draw": "", "discard": ""}
        | {"turn": 0, "direction": 1, "scores": [0, 0], "rest": "draw", "seed": 0, "players": None},
    ),
    "apply": (uno.apply, {"state": STATE, "action": uno.Draw(0)}),
    "why_not": (uno.why_not, {"state": STATE, "action": uno.Draw(0)}),
    "legal_actions": (uno.legal_actions, {"state": STATE, "seat": 0}),
    "playable_cards": (uno.playable_cards, {"state": STATE, "seat": 0}),
    "banned_actions": (uno.banned_actions, {"state": STATE, "seat": 0}),
    "check_names": (uno.check_names, {"names": ["Ann"]}),
    "out_of_turn_seats": (uno.out_of_turn_seats, {"state": STATE}),
    "default_action": (uno.default_action, {"state": STATE}),
    "view": (uno.view, {"state": in_phase("drawn"), "seat": 0, "events": None}),
    "parse_action": (uno.parse_action, {"state": STATE, "text": "draw", "seat": 0}),
    "parse_card": (uno.parse_card, {"text": "R5", "rules": uno.OFFICIAL}),
    "next_seat": (STATE.next_seat, {"after": 0}),
    "is_bluff": (STATE.is_bluff, {"seat": 0, "card": card("W+4")}),
    "Ruleset": (uno.Ruleset, FIELDS),
    "replace": (uno.KIDS.replace, FIELDS),
    "on_regular_deck": (uno.PARTY.on_regular_deck, DECK),
    "cards": (uno.PARTY.cards, {"players": 2}),
    "with_house": (lambda rule: uno.PARTY.with_house(rule), {"rule": "must_play"}),
    "without_house": (lambda rule: uno.PARTY.without_house(rule), {"rule": "stacking"}),
    "find_house": (lambda rule: uno.PARTY.find_house(rule), {"rule": "stacking"}),
    "from_dict": (uno.Ruleset.from_dict, {"data": {}, "plugins": ()}),
    "from_dict's keys": (lambda **data: uno.Ruleset.from_dict(data), {"base": "party", **uno.PARTY.to_dict()}),
    "Deck": (uno.Deck, {"kind": "regular", **DECK}),
    "Card": (uno.Card, {"kind": uno.CardKind.NUMBER, "color": "red", "number": 5, "face": "5D"}),
    "CardKind": (uno.CardKind, {"name": "a", "symbol": "A", "points": 1, "wild": False, "draws": 0, "skips": 0}),
    "seen_by": (uno.Dealt(0, 1, (card("W"),)).seen_by, {"seat": 0}),
    "describe": (uno.MatchEnded((0, 1), (0, 0)).describe, {"players": ["Ann"]}),
}


def try_each_argument(function, good, values):
    function(**good)
    for name, value in itertools.product(good, values):
        with contextlib.suppress(uno.UnoError):
            function(**{**good, name: value})


@pytest.mark.parametrize("name", CALLS)
def test_an_odd_argument_gives_a_result_or_an_uno_error(name):
    try_each_argument(*CALLS[name], ODDITIES)


@given(junk)
def test_junk_gives_a_result_or_an_uno_error(value):
    for function, good in CALLS.values():
        try_each_argument(function, good, [value])


@given(junk)
def test_an_action_that_holds_junk_is_judged_like_any_other(value):
    for state in STATES:
        seat, held = state.turn, state.hands[state.turn] or (card("R1"),)
        actions = [uno.Draw(value), uno.CallUno(value), uno.Join(value), uno.Play(seat, value), uno.Play(2, value)]
        actions += [kind(seat, value) for kind in (uno.Choose, uno.Catch, uno.Do)]
        actions += [uno.Play(seat, held[-1], value), uno.Play(seat, held[0], uno=value)]
        for action in actions:
            if uno.why_not(state, action):
                assert refusal(state, action).message
            else:
                assert uno.apply(state, action).step == state.step + 1


@settings(max_examples=5 * settings().max_examples)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=5), st.sampled_from([" ", ""]))
def test_whatever_a_player_types_is_its_own_action_or_a_notation_error(words, joint):
    for state in STATES:
        with contextlib.suppress(uno.NotationError):
            action = uno.parse_action(state, joint.join(words), 1)
            assert action.seat == 1
            assert not isinstance(action, uno.Leave)
        with contextlib.suppress(uno.NotationError, uno.IllegalAction):
            uno.apply(state, uno.parse_action(state, joint.join(words)))
