"""The table after each event."""

import random

import attrs
import pytest

import unoengine as uno
from unoengine.display import Moment, moments
from unoengine.house import CATALOGUE

from helpers.chaos import Chaos
from helpers.moves import play
from helpers.rooms import room_of, step
from helpers.saved_games import next_action

FIELDS = [name for name in attrs.fields_dict(Moment) if name != "event"]
SHORT = uno.OFFICIAL.replace(hand_size=3, target=120)
RULESETS = {
    **uno.PRESETS,
    **{name: SHORT.with_house(name) for name in CATALOGUE},
    "flip with moving hands": uno.FLIP.replace(hand_size=3).with_house("seven_zero", "jump_in", "deal_in"),
    "a small draw pile": uno.OFFICIAL.replace(hand_size=24, scoring="lowest_wins").with_house("draw_to_play"),
    "every verb": SHORT.with_house(Chaos()),
    "every verb on two sides": uno.FLIP.with_house(Chaos()),
}


def table(thing):
    return {name: getattr(thing, name) for name in FIELDS}


def cards_in(value):
    if isinstance(value, uno.Card):
        return {value}
    if isinstance(value, uno.Event):
        value = attrs.astuple(value, recurse=False)
    return set().union(*map(cards_in, value)) if isinstance(value, tuple) else set()


def check_a_match(rules, seed, steps):
    rng, states = random.Random(seed), [uno.new_game(4, rules, seed=seed)]
    while len(states) < steps and not states[-1].is_over:
        comeback = uno.Rejoin(rng.randrange(4))
        states.append(uno.apply(s := states[-1], next_action(s, rng, 0.02) if uno.why_not(s, comeback) else comeback))
    if not states[-1].is_over:
        states.append(uno.apply(states[-1], uno.EndMatch()))
    for seat in (seed % 4, None):
        before, all_moments = None, []
        for state in states:
            after = uno.view(state, seat)
            found = moments(before, after)
            assert tuple(moment.event for moment in found) == after.events
            assert not found or table(found[-1]) == table(after)
            seen = cards_in((before.hand, before.top)) if before else set()
            for moment in found:
                seen |= cards_in(moment.event)
                assert cards_in((moment.hand, moment.top)) <= seen
                assert len(moment.hand) == (0 if seat is None else moment.hand_sizes[seat])
                assert min(moment.draw_size, *moment.hand_sizes) >= 0
            before = after
            all_moments += found
        events = [event for state in states for event in state.events]
        assert moments(None, uno.view(states[-1], seat, events=events)) == tuple(all_moments)


@pytest.mark.parametrize("name", RULESETS)
def test_the_moments_lead_to_the_view_and_show_only_what_the_seat_saw(name):
    check_a_match(RULESETS[name], len(name), 150)


def test_each_moment_has_only_its_own_events_effect():
    start = uno.position(uno.CLASSIC, hands=["R+2 B1 B2", "G3", "Y1"], top="R5", draw="Y7 Y8")
    found = moments(uno.view(start, 1), uno.view(play(start, "0 play R+2"), 1))
    assert [(type(m.event), " ".join(map(str, m.hand)), m.hand_sizes, str(m.top), m.turn) for m in found] == [
        (uno.Played, "G3", (2, 1, 1), "R+2", 0),
        (uno.Drew, "G3 Y7 Y8", (2, 3, 1), "R+2", 0),
        (uno.Skipped, "G3 Y7 Y8", (2, 3, 1), "R+2", 0),
        (uno.TurnChanged, "G3 Y7 Y8", (2, 3, 1), "R+2", 2),
    ]


def test_a_rematch_begins_at_an_empty_table():
    over = step(room_of("Ann", "Bo", "Cy").start(seed=1)).leave("cy").then(uno.EndMatch())
    first = moments(over.view("ann"), over.start(seed=2).view("ann", since=over.state.step))[0]
    assert (first.hand, first.hand_sizes, first.top, first.color, first.draw_size) == ((), (0, 0), None, None, 108)


def test_views_that_do_not_follow_each_other_are_refused():
    start = uno.position(hands=["R1 B1 B2", "R3 G3 G4"], top="R5")
    before, later = uno.view(start, 0), play(start, "0 play R1", "1 play R3")
    assert moments(before, before) == ()
    for views, complaint in [
        ((before, uno.view(later, 0)), "since=before.step"),
        ((None, uno.view(later, 0)), "since=before.step"),
        ((before, uno.view(later, 1)), "of one seat"),
        ((start, later), "takes two views"),
    ]:
        with pytest.raises(uno.UnoError, match=complaint):
            moments(*views)
