"""States, views, cards and actions as values: frozen, equal, hashable, picklable and readable."""

import copy
import pickle

import attrs
import pytest

import unoengine as uno

from helpers.moves import play
from helpers.tables import BLUE, NO_JOKERS, card, in_phase, message, table

MAKERS = {
    **{f"state in {phase}": lambda phase=phase: in_phase(phase) for phase in uno.Phase},
    "party state": lambda: uno.new_game(4, uno.PARTY.on_regular_deck(), seed=1),
    "view": lambda: uno.view(in_phase("choose"), 0),
    "ruleset": lambda: uno.MATTEL_2015.on_regular_deck(jokers=False, wild="8"),
    "card": lambda: card("5C", NO_JOKERS),
    "kind": lambda: uno.CardKind("draw_three", symbol="+3", points=30, draws=3),
    "deck": lambda: uno.Deck("regular", packs=2),
    "action": lambda: uno.Play(0, card("W"), BLUE, uno=True),
    "refusal": lambda: uno.why_not(in_phase("play"), uno.Draw(1)),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=list(MAKERS))
def test_a_value_equals_its_copies(make):
    value = make()
    for twin in (make(), copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
        assert (type(twin), twin, hash(twin)) == (type(value), value, hash(value))


@pytest.mark.parametrize("make", MAKERS.values(), ids=list(MAKERS))
def test_a_value_is_frozen(make):
    value = make()
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(value, attrs.fields(type(value))[0].name, None)


@pytest.mark.parametrize("phase", ["play", "drawn", "penalty", "choose", "round_over"])
def test_a_copy_plays_on_as_the_original_does_and_apply_changes_neither(phase):
    state = in_phase(phase)
    for twin in (copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert uno.legal_actions(twin) == uno.legal_actions(state)
        for action in uno.legal_actions(state):
            assert uno.apply(twin, action) == uno.apply(state, action) != state
        assert twin == state == in_phase(phase)


def test_states_differ_by_anything_that_matters():
    changes = [{}, {"seed": 1}, {"turn": 1}, {"direction": -1}, {"scores": [0, 1]}, {"rules": uno.CLASSIC}]
    assert len({table("R1", "R2", **change) for change in changes}) == len(changes)


def test_actions_of_different_kinds_differ():
    assert len({uno.Draw(0), uno.Pass(0), uno.Accept(0), uno.Draw(1), uno.Draw(0)}) == 4


def test_a_colors_name_stands_for_the_color():
    assert uno.Play(0, card("W"), "blue").color is uno.Choose(0, "blue").option is BLUE


def test_an_integer_of_another_library_stands_for_a_number():
    class Index:
        def __init__(self, number):
            self.number = number

        def __index__(self):
            return self.number

    state = uno.new_game(Index(3), uno.OFFICIAL.replace(target=Index(200)), seed=Index(5), dealer=Index(0))
    assert state == uno.new_game(3, uno.OFFICIAL.replace(target=200), seed=5, dealer=0)
    assert uno.view(state, Index(1)) == uno.view(state, 1)
    assert uno.legal_actions(state, Index(state.turn)) == uno.legal_actions(state)
    assert uno.Catch(Index(1), Index(0)) == uno.Catch(1, 0)


def test_colors_phases_and_statuses_are_strings():
    assert " ".join(uno.Color) == "red yellow green blue"
    assert " ".join(uno.Phase) == "play drawn penalty choose round_over match_over"
    assert " ".join(uno.Status) == "playing waiting out left"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (in_phase("play"), "<State round 1, play: Ann on R5, hands of [3, 2, 1]>"),
        (in_phase("penalty"), "<State round 1, penalty: Bo on W+4 blue, hands of [2, 2, 1]>"),
        (in_phase("choose"), "<State round 1, choose: Ann on W, hands of [2, 2, 2]>"),
        (play(table("R1", "G9", scores=[491, 0]), "R1"), "<State match over, scores [500, 0], hands of [0, 1]>"),
        (uno.view(in_phase("play"), 1), "<View of seat 1 [Y1 B7], round 1, play: Ann on R5>"),
        (uno.view(in_phase("play"), None), "<View of a spectator, round 1, play: Ann on R5>"),
        (uno.Play(0, card("W+4"), BLUE, uno=True), "<Play: 0 play W+4 blue uno>"),
        (uno.EndMatch(), "<EndMatch: end>"),
        (BLUE, "Color.BLUE"),
        (uno.Phase.ROUND_OVER, "Phase.ROUND_OVER"),
        (uno.Status.LEFT, "Status.LEFT"),
        (uno.CardKind.DRAW_TWO, "<CardKind draw_two>"),
        (uno.Refusal("no", "No.", {"seat": 1}), "Refusal(code='no', message='No.')"),
        (uno.OFFICIAL, "Ruleset()"),
        (uno.KIDS, "Ruleset(draw_four='plain_wild', scoring='rounds_won', target=3)"),
        (uno.MATTEL_2015, "Ruleset(draw_four='challenge', house=(SwapHands(),))"),
        (uno.Deck(), "Deck('uno')"),
        (uno.Deck("regular", jokers=False, packs=2), "Deck('regular', jokers=False, packs=2)"),
        (uno.Deck("regular", wild="8H"), "Deck('regular', wild=('8H', 'JK1'))"),
    ],
    ids=lambda value: value if type(value) is str else "",
)
def test_a_repr_is_short_and_readable(value, expected):
    assert repr(value) == expected


def test_every_error_is_an_uno_error_and_a_value_error():
    for kind in (uno.IllegalAction, uno.NotationError, uno.SetupError, uno.LoadError, uno.RuleError):
        assert issubclass(kind, uno.UnoError)
    assert issubclass(uno.UnoError, ValueError)


def test_an_illegal_action_crosses_between_processes():
    with pytest.raises(uno.IllegalAction) as raised:
        uno.apply(in_phase("play"), uno.Draw(1))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.action, error.refusal) == ("not_your_turn", uno.Draw(1), raised.value.refusal)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("R5",), "A card's kind must be a CardKind, not 'R5'. For text, use parse_card."),
        ((uno.CardKind.WILD, "red"), "A Wild card has no color of its own: leave it out."),
        ((uno.CardKind.SKIP, "red", 5), "A Skip card has no number: leave it out."),
        ((uno.CardKind.NUMBER, "red"), "A number card's number must be a whole number from 0 to 99, not None."),
        ((uno.CardKind.SKIP, "reed"), "The color of a Skip card can't be 'reed'. Did you mean 'red'?"),
    ],
)
def test_a_card_that_cannot_exist_is_refused(arguments, expected):
    assert message(uno.SetupError, uno.Card, *arguments) == expected
