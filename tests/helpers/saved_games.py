"""Matches to save, which depend on nothing but the engine and a seed."""

import json
import random

import attrs

import unoengine as uno

from helpers.saved_plugins import PLUGINS

CROWDED = uno.CLASSIC.replace(hand_size=4, target=150).with_house(
    "stacking", "jump_in", "seven_zero", "multi_play", "false_catch", "play_for_places", "swap_hands", "shuffle_hands"
)
PLUGGED = uno.CLASSIC.replace(hand_size=4, target=150).with_house(*PLUGINS)


def next_action(state, rng, host=0.01):
    """Any seat's legal action, with plays preferred so that rounds end; now and then, one of the host's."""
    if rng.random() < host:
        action = rng.choice([uno.Leave(rng.randrange(len(state.players))), uno.Join(f"Zoë,  #{state.step}")])
        if not uno.why_not(state, action):
            return action
    actions = [action for seat in range(len(state.players)) for action in uno.legal_actions(state, seat)]
    eager = [action for action in actions if not isinstance(action, uno.Draw | uno.Pass)]
    return rng.choice(eager if eager and rng.random() < 0.9 else actions)


def played(start, steps, seed=0, host=0.01):
    record, rng = uno.Record(start), random.Random(seed)
    while record.state.step - start.step < steps and not record.state.is_over:
        record = record.then(next_action(record.state, rng, host))
    return record


def game(rules, steps, seed=0, players=4):
    return played(uno.new_game(players, rules, seed=seed), steps, seed)


def reloaded(value):
    return uno.from_json(uno.to_json(value), plugins=PLUGINS)


def data_of(value):
    return json.loads(uno.to_json(value))


def typed(value):
    """The value with every type in it spelled out, since `True == 1` and `Color.RED == "red"`."""
    if isinstance(value, tuple):
        return [typed(item) for item in value]
    if attrs.has(type(value)) and not isinstance(value, uno.Card):
        return type(value), [typed(getattr(value, field.name)) for field in attrs.fields(type(value)) if field.init]
    return type(value), value
