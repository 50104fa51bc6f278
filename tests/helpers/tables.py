"""Short ways to lay out a table and to read what happened at it."""

import pytest

import unoengine as uno

from helpers.moves import play

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
NO_JOKERS = uno.REGULAR_DECK.on_regular_deck(jokers=False)
RED, YELLOW, GREEN, BLUE = uno.Color
PLAY, DRAWN, PENALTY, CHOOSE, ROUND_OVER, MATCH_OVER = uno.Phase

card = uno.parse_card


def cards(text, rules=uno.OFFICIAL):
    return tuple(card(face, rules) for face in text.split())


def table(*hands, rules=uno.OFFICIAL, top="R5", **options):
    """A position for Ann, Bo, Cy and so on."""
    return uno.position(rules, hands=hands, top=top, **{"players": NAMES[: len(hands)], **options})


def flipped(flip, rules=uno.OFFICIAL, *, seats=3, then="", **options):
    """A deal of two green or blue numbers each, whose first flip is `flip` with `then` under it."""
    numbers = [f"{color}{seat + 1}" for color in "GB" for seat in range(seats)]
    rigged = [*numbers, flip, *then.split()]
    return uno.new_game(NAMES[:seats], rules.replace(hand_size=2), rigged=rigged, **{"seed": 0, **options})


def in_phase(phase):
    """Ann, Bo and Cy in that phase, under the classic rules. Ann is on turn, or in `penalty`, Bo."""
    if phase == "choose":
        return flipped("W", uno.CLASSIC)
    if phase == "round_over":
        return play(table("R1", "Y1 G3", "Y2", rules=uno.CLASSIC), "R1")
    moves = {"play": [], "drawn": ["draw"], "penalty": ["W+4 blue"], "match_over": ["end"]}[phase]
    return play(table("R1 G3 W+4", "Y1 B7", "Y2", rules=uno.CLASSIC, draw="R9"), *moves)


def sizes(state):
    return [len(hand) for hand in state.hands]


def legal(state, *seat):
    return [str(action) for action in uno.legal_actions(state, *seat)]


def refusal(state, action):
    """Why an action, or its text, is refused, having checked that `apply` and `why_not` agree."""
    if isinstance(action, str):
        action = uno.parse_action(state, action)
    with pytest.raises(uno.IllegalAction) as raised:
        uno.apply(state, action)
    error = raised.value
    assert error.refusal == uno.why_not(state, action)
    assert (error.code, str(error)) == (error.refusal.code, error.refusal.message)
    assert error.action is action
    return error.refusal


def message(kind, function, *args, **options):
    """The message of the error of that kind that the call raises."""
    with pytest.raises(kind) as raised:
        function(*args, **options)
    return str(raised.value)
