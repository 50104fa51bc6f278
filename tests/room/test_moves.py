"""Moves by users, bots and the clock."""

import pickle
from collections import defaultdict

import attrs
import pytest

import unoengine as uno
from unoengine.bots import BOTS, Expert

from helpers.rooms import code_of, room_at, room_of, step


def test_a_move_is_text_or_an_action():
    room = room_at(hands=["R1 B2 B3", "G3"], top="R5")
    assert room.act("ann", "red 1") == room.act("ann", uno.Play(0, uno.parse_card("R1")), decision=0)
    assert code_of(room.act, "bo", "draw") == "not_your_turn"
    assert code_of(room.act, "cy", "draw") == "not_in_room"
    assert code_of(room_of("Ann").act, "ann", "draw") == "not_started"


@pytest.mark.parametrize(
    "action",
    [uno.Draw(0), uno.Leave(0), uno.Leave(1), uno.Rename(1, "X"), uno.Rejoin(1), uno.Join("X"), uno.EndMatch()],
)
def test_a_user_acts_for_neither_another_seat_nor_the_host(action):
    room = room_of("Ann", "Bo").start(seed=1)
    assert code_of(room.act, "bo", action) == "not_your_move"
    with pytest.raises(uno.NotationError):
        room.act("bo", str(action))


def test_a_stale_click_or_timer_does_nothing():
    room = room_at(hands=["B1 B2", "G3"], top="R5", draw="Y1 Y2").time_out(0)
    assert room.record.actions == (uno.Draw(0),)
    assert room.time_out(0) is room
    assert code_of(room.act, "bo", "draw", decision=0) == "stale"


def test_nothing_from_the_last_match_passes_for_current():
    first = room_of("Ann", "Bo").start(seed=1)
    over = first.then(uno.EndMatch())
    assert over.time_out(over.state.decision) is over
    second = over.start(seed=1)
    assert second.state.hands == first.state.hands
    assert second.time_out(first.state.decision) is second
    assert code_of(second.act, "ann", "draw", decision=first.state.decision) == "stale"
    assert second.view("ann", since=first.state.step).events == first.view("ann").events
    assert uno.parse_record(str(step(second).record)) == step(second).record


def test_a_view_has_the_events_that_the_record_gives():
    room = room_of("Ann", "Bo", "Cy", rules=uno.PARTY).start(seed=3)
    for _ in range(80):
        room = step(room)
    for since in (None, *range(-1, 81)):
        assert room.view("bo", since=since) == room.record.view(1, since=since)
    assert room.view("stranger") == room.view(None) == room.record.view(None)
    with pytest.raises(uno.UnoError, match="since can't be 81"):
        room.view("bo", since=81)


def test_a_bot_plays_for_a_user_until_the_user_is_back():
    room = room_at(hands=["R1 B2 B3", "G3"], top="R5")
    assert room.move_bot() is None
    away = room.hand_to_bot("ann")
    assert str(away.move_bot().record.actions[-1]) == "0 play R1"
    assert code_of(away.act, "ann", "draw") == "bot_has_seat"
    assert away.join("ann", "Ann") == room


def test_bots_out_of_turn_are_asked_first_and_in_a_fair_order():
    def catcher(seed):
        room = room_at(hands=["R1 B2", "R3", "G4", "G5"], top="R5", seed=seed, bots=dict.fromkeys((1, 2, 3), "smart"))
        return room.act("ann", "R1").move_bot().record.actions[-1]

    assert {catcher(seed) for seed in range(20)} == {uno.Catch(2, 0), uno.Catch(3, 0)}


@pytest.mark.parametrize(("forget", "calls"), [(0, True), (1, False)])
def test_forget_makes_any_bot_leave_out_its_call(forget, calls):
    room = room_at(hands=["R1 B2", "G3"], top="R5", bots={0: "smart"}, forget=forget)
    assert room.move_bot().record.actions[-1].uno is calls


def test_a_bot_gets_each_event_since_it_was_last_asked():
    heard, last = defaultdict(list), {}

    def listener(view, rng):
        heard[view.seat] += view.events
        last[view.seat] = view.step
        return BOTS["easy"](view, rng)

    room = room_of(bots=[listener] * 4, rules=uno.PARTY.replace(target=300)).start(seed=2)
    while moved := room.move_bot():
        room = moved
    assert room.state.is_over
    for seat in range(4):
        assert tuple(heard[seat]) == room.record.undo(room.state.step - last[seat]).view(seat).events


def test_a_bots_generator_does_not_come_from_the_seed_of_the_deal():
    def fails(view, rng):
        raise KeyError("oops")

    seed = 2**100 + 12345
    with pytest.raises(uno.BotError, match="raised KeyError") as caught:
        room_at(hands=["R1 B2", "G3"], top="R5", bots={0: fails}, seed=seed).move_bot()
    assert str(seed) not in str(caught.value)
    assert (caught.value.seed ^ seed).bit_count() > 30


@pytest.mark.parametrize("answer", [None, "draw", uno.Draw(1), uno.Leave(0), uno.Pass(0)])
def test_a_bot_may_make_only_its_own_legal_moves(answer):
    with pytest.raises(uno.BotError, match=r"return one of view\.legal_actions"):
        room_at(hands=["R1 B2", "G3"], top="R5", bots={0: lambda view, rng: answer}).move_bot()


def test_a_short_history_changes_no_move():
    rules = uno.PARTY.replace(target=10**9)
    short, whole = (room_of(bots=["smart", "easy"], rules=rules, history=n).start(seed=5) for n in (100, None))
    for _ in range(400):
        short, whole = short.move_bot(), whole.move_bot()
        assert len(short.record.actions) <= 100
    assert (short.state, len(whole.record.actions)) == (whole.state, 400)
    assert whole.record.actions[-50:] == short.record.actions[-50:]


def test_a_room_can_be_taken_back_and_pickled():
    start = room_of(bots=["smart", "easy"]).start(seed=5)
    later = step(step(step(start)))
    assert attrs.evolve(later, record=later.record.undo(3)).move_bot().state == start.move_bot().state
    copy = pickle.loads(pickle.dumps(later))
    assert (copy, hash(copy), step(copy)) == (later, hash(later), step(later))


def test_moves_and_refusals_come_in_a_language():
    room = room_at(hands=["R1 W B3", "G3"], top="R5")
    assert room.act("ann", "comodín azul", language="es") == room.act("ann", "blue wild")
    with pytest.raises(uno.IllegalAction) as caught:
        room_of(*"ABC", rules=uno.OFFICIAL.with_house("partners")).start()
    assert uno.say(caught.value, None, "de").startswith("Nach diesen Regeln kann man nicht mit 3 Personen spielen")


def test_the_expert_is_shown_the_whole_round():
    shown = []

    class Watched(Expert):
        def __call__(self, view, rng):
            shown.append(view)
            return BOTS["smart"](view, rng)

    room = room_of(bots=[Watched(), "smart"]).start(seed=1)
    while room.state.round_number < 4:
        room = room.move_bot()
    for view in shown:
        deals = [event.round_number for event in view.events if isinstance(event, uno.RoundStarted)]
        assert deals == [view.round_number]
    assert shown[-1].round_number == 3
