"""Throwaway house rules for testing the plug-in API."""

import pytest

import unoengine as uno

from helpers.moves import play

HANDS = ("R1 R2 B3", "Y1 Y2", "G1 G2 G3", "B7")


def rule(name="probe", **hooks):
    """A rule made of these hooks, which take no `self`."""
    return type(name, (uno.Rule,), {"name": name, **{hook: staticmethod(body) for hook, body in hooks.items()}})()


def table_with(*house, base=uno.OFFICIAL, hands=HANDS, top="R5", draw="Y6 Y7 Y8 Y9", **layout):
    return uno.position(base.with_house(*house), hands=hands, top=top, draw=draw, **layout)


def on_play(verbs, *others, answer=None, **layout):
    """The state after seat 0 plays Red 1 and a rule uses these verbs."""
    probe = rule(
        after_play=lambda table, move: move.card.face == "R1" and verbs(table), **({"answer": answer} if answer else {})
    )
    return play(table_with(probe, *others, **layout), "0 play R1")


def mover(verbs, **hooks):
    """A rule that uses these verbs whenever a seat does `go`."""
    return rule(offer=lambda state, seat: [uno.Do(seat, "go")], perform=lambda table, action: verbs(table), **hooks)


def on_event(kind, verbs):
    return rule(after_event=lambda table, event: isinstance(event, kind) and verbs(table))


def cards(text):
    return tuple(map(uno.parse_card, text.split()))


def hands(state):
    return [" ".join(map(str, hand)) for hand in state.hands]


def effects(state):
    """The last action's events, without the play and the hand-over."""
    return [event for event in state.events if not isinstance(event, uno.Played | uno.TurnChanged)]


def message(error, attempt, *args, **kwargs):
    with pytest.raises(error) as raised:
        attempt(*args, **kwargs)
    return str(raised.value)
