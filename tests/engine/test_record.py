import copy
import pickle

import attrs
import pytest

import unoengine as uno
from unoengine.engine import record as record_module

from helpers.saved_games import CROWDED, game

RECORD = game(CROWDED.replace(target=5_000), 140, players=6)
STATES = [RECORD.start]
for _action in RECORD.actions:
    STATES.append(uno.apply(STATES[-1], _action))


def drawing_forever(steps):
    record = uno.Record(uno.position(hands=["R1 R2", "G1 G2"], top="B5", rest=0))
    record = record.then(uno.Join("Di"))
    for step in range(steps // 2):
        record = record.then(uno.Leave(step + 2)).then(uno.Join("Di"))
    return record


def test_it_replays_its_actions():
    assert len(STATES) == 141
    assert list(RECORD.states()) == STATES
    assert RECORD.state == STATES[-1]
    assert uno.Record(RECORD.start, iter(RECORD.actions)) == RECORD


def test_undo_goes_back_to_every_step_and_on_again():
    actions = RECORD.actions
    for count in range(141):
        earlier = RECORD.undo(count)
        assert (earlier.state, earlier.actions) == (STATES[140 - count], actions[: 140 - count])
        if count:
            assert earlier.then(actions[140 - count]) == RECORD.undo(count - 1)
    assert RECORD.undo() == RECORD.undo(1)


def test_branches_leave_each_other_alone():
    trunk = RECORD.undo(12)
    left, right = trunk.then(uno.EndMatch()), trunk.then(uno.Join("Di"))
    assert left.undo() == right.undo() == trunk
    assert left != right
    assert list(RECORD.states()) == STATES


def test_then_and_undo_replay_only_a_few_actions(monkeypatch):
    applied = []
    monkeypatch.setattr(record_module, "apply", lambda *both: applied.append(both) or uno.apply(*both))
    RECORD.then(uno.EndMatch())
    assert len(applied) == 1
    for count in (1, 13, 100):
        applied.clear()
        RECORD.undo(count)
        assert len(applied) < 33
    applied.clear()
    RECORD.view(0, since=138)
    assert len(applied) < 35


@pytest.mark.parametrize("count", [-1, 141, 1.0, True, None, "1"])
def test_undo_refuses_what_it_cannot_take_back(count):
    with pytest.raises(uno.UnoError, match="from 0 to 140"):
        RECORD.undo(count)


def test_an_illegal_action_is_refused_and_placed():
    with pytest.raises(uno.IllegalAction) as caught:
        uno.Record(RECORD.start, [*RECORD.actions[:3], uno.NextRound(STATES[3].turn)])
    assert "action 4" in caught.value.__notes__[0]
    with pytest.raises(uno.IllegalAction):
        RECORD.then("0 draw")


@pytest.mark.parametrize("arguments", [(None,), (uno.view(STATES[0], 0),), (STATES[0], "0 draw"), (STATES[0], 3)])
def test_it_needs_a_state_and_actions(arguments):
    with pytest.raises(uno.UnoError):
        uno.Record(*arguments)


@pytest.mark.parametrize("seat", [0, 3, None])
@pytest.mark.parametrize("since", [None, 0, 31, 32, 64, 139, 140])
def test_a_view_has_what_the_seat_missed(seat, since):
    missed = STATES[0 if since is None else since + 1 :]
    events = tuple(event for state in missed for event in uno.view(state, seat).events)
    assert RECORD.view(seat, since=since) == attrs.evolve(uno.view(RECORD.state, seat), events=events)


def test_since_is_a_step_of_the_match_wherever_the_record_starts():
    late = uno.Record(STATES[50], RECORD.actions[50:])
    assert late.view(1, since=60) == RECORD.view(1, since=60)
    for since in (48, 141, "3", True):
        with pytest.raises(uno.UnoError, match="from step 50 to 140"):
            late.view(1, since=since)


def test_a_late_joiner_sees_the_earlier_events_as_a_spectator_did():
    record = RECORD.then(uno.Join("Di"))
    assert record.view(len(record.state.players) - 1).events == record.view(None).events


def test_it_is_a_frozen_value():
    twin = uno.Record(RECORD.start, RECORD.actions)
    assert len({RECORD, twin, copy.deepcopy(RECORD), pickle.loads(pickle.dumps(RECORD))}) == 1
    assert RECORD.state != RECORD
    assert repr(RECORD).startswith("<Record of 140 actions, round")
    with pytest.raises(AttributeError):
        RECORD.state = STATES[0]


def test_a_long_record_needs_no_deep_recursion(monkeypatch):
    monkeypatch.setattr(record_module, "_PAGE", 1)
    record = drawing_forever(1_200)
    twin = pickle.loads(pickle.dumps(record))
    assert (twin, hash(twin)) == (record, hash(record))
    assert record.undo(1_201).state == record.start
