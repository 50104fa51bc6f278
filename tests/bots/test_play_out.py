"""What `play_out` shows a bot, whom it asks, when it stops, and how it reports a faulty bot."""

import pickle
import random
from collections import Counter

import attrs
import pytest

import unoengine as uno
from unoengine.bots import BOTS

from helpers.moves import play


def wrapped_random(view, rng):
    return BOTS["random"](view, rng)


def idle(view, rng):
    return view.legal_actions[-1] if view.seat == view.turn else None


def test_plays_a_match_or_a_round():
    start = uno.new_game(3, seed=1)
    match, first_round = uno.play_out(start, seed=2), uno.play_out(start, seed=2, until="round")
    assert match.start == start
    assert match.state.is_over
    assert (first_round.state.phase, first_round.state.round_number) == ("round_over", 1)
    assert match.actions[: len(first_round.actions)] == first_round.actions
    assert uno.play_out(first_round.state, until="round").actions == ()
    assert uno.play_out(first_round.state, seed=1).state.is_over
    assert uno.play_out(match.state).actions == ()


def test_the_seed_alone_decides_the_game():
    start, before = uno.new_game(4, uno.PARTY, seed=1), random.getstate()
    records = [uno.play_out(start, seed=seed, until="round") for seed in (5, 5, 6, None, None)]
    assert records[0] == records[1]
    assert records[0] != records[2]
    assert records[3] != records[4]
    assert random.getstate() == before


@pytest.mark.parametrize("rules", [uno.OFFICIAL, uno.MATTEL_2015, uno.PARTY.with_house("multi_play", "false_catch")])
def test_the_random_bot_plays_the_same_without_its_shortcut(rules):
    start = uno.new_game(4, rules.replace(target=200), seed=3)
    assert uno.play_out(start, wrapped_random, seed=3) == uno.play_out(start, "random", seed=3)


def test_a_bot_gets_its_view_with_every_event_since_it_was_last_asked():
    views = []

    def spy(view, rng):
        views.append(view)
        return BOTS["smart"](view, rng)

    record = uno.play_out(uno.new_game(3, uno.PARTY.replace(target=250), seed=4), ["random", spy, "random"], seed=4)
    states, since = list(record.states()), 0
    assert record.state.round_number > 1
    for view in views:
        missed = [event for state in states[since : view.step + 1] for event in uno.view(state, 1).events]
        assert view == attrs.evolve(uno.view(states[view.step], 1), events=tuple(missed))
        since = view.step + 1


def test_one_bots_use_of_its_rng_moves_no_other():
    def wasteful(view, rng):
        [rng.random() for _ in range(7)]
        return idle(view, rng)

    start = uno.new_game(3, uno.PARTY, seed=5)
    records = [uno.play_out(start, [bot, "random", "random"], seed=5, until="round") for bot in (idle, wasteful)]
    assert records[0] == records[1]


def test_seats_out_of_turn_are_asked_first_in_a_fair_order():
    state = play(uno.position(hands=["R1 B2", "R3 G3", "G4 G5", "G6 G7"], top="R5"), "R1")
    firsts = Counter(str(uno.play_out(state, seed=seed, max_steps=1).actions[0]) for seed in range(600))
    assert firsts == dict.fromkeys(["0 uno", "2 catch 0", "3 catch 0"], pytest.approx(200, abs=45))


def test_none_declines_a_chance_out_of_turn():
    state = play(uno.position(hands=["R1 B2", "R3 G3", "G4 G5"], top="R5"), "R1")
    assert uno.play_out(state, [idle, "random", idle], max_steps=1).actions == (uno.Catch(1, 0),)


def test_a_game_that_goes_on_is_cut_off():
    start = uno.new_game(2, uno.OFFICIAL.replace(target=10**6), seed=1)
    assert len(uno.play_out(start, max_steps=3).actions) == 3
    state = uno.play_out(start, max_rounds=4, seed=1).state
    assert (state.round_number, state.phase) == (4, "round_over")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda: uno.Pass(1), "illegal action '1 pass'"),
        (lambda: uno.Draw(0), "isn't its move"),
        (lambda: uno.Leave(1), "isn't its move"),
        (lambda: uno.EndMatch(), "isn't its move"),
        (lambda: uno.Join("Di"), "isn't its move"),
        (lambda: "draw", "'draw', not an action"),
        (lambda: None, "None on its turn"),
        (lambda: {}["oops"], "raised KeyError('oops')"),
    ],
)
def test_a_faulty_bot_is_reported_with_its_name_the_seed_and_the_record(answer, words):
    def clumsy(view, rng):
        return answer()

    start = uno.position(hands=["R1 B2 B3", "G3 G4"], top="R5")
    with pytest.raises(uno.BotError) as caught:
        uno.play_out(start, ["random", clumsy], seed=77)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.bot, error.seat, error.seed) == ("clumsy", 1, 77)
    assert error.record == uno.Record(start, [uno.parse_action(start, "R1")])
    assert all(part in str(error) for part in ("'clumsy'", "77", words))
    assert isinstance(caught.value.__cause__, KeyError) == ("KeyError" in words)


def test_a_rule_that_leaves_no_move_is_blamed_rather_than_the_bot():
    @attrs.frozen
    class NoDrawing(uno.Rule):
        def forbid(self, state, action):
            return uno.Refusal("no", "No.") if isinstance(action, uno.Draw) else None

    with pytest.raises(uno.RuleError, match="no_drawing"):
        uno.play_out(uno.position(uno.OFFICIAL.with_house(NoDrawing), hands=["B1", "G3"], top="R5"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"bots": "smrat"}, "Did you mean 'smart'"),
        ({"bots": ["smart"]}, "3 players but only 1 bot"),
        ({"bots": ["smart"] * 4}, "3 players but more bots"),
        ({"bots": None}, "A bot is"),
        ({"bots": {"smart", "random", idle}}, "seat order"),
        ({"bots": Counter}, "pass an instance"),
        ({"until": "game"}, "until"),
        ({"seed": "x"}, "seed"),
        ({"max_steps": 0}, "max_steps"),
        ({"state": None}, "Expected a State"),
    ],
)
def test_bad_arguments(options, words):
    with pytest.raises(uno.UnoError, match=words):
        uno.play_out(**{"state": uno.new_game(3)} | options)


class ForTwo:
    def __call__(self, view, rng):
        return view.legal_actions[0]

    def check_table(self, rules, players):
        if players != 2:
            raise uno.SetupError("It was trained for two.")


def test_a_bot_can_refuse_a_table_before_play():
    with pytest.raises(uno.SetupError, match="for two"):
        uno.play_out(uno.new_game(3, seed=1), ["smart", "smart", ForTwo()])
    assert uno.sweep("official", {"players": [2, 3]}, bots=ForTwo(), rounds=1).skipped == {
        (3,): "It was trained for two."
    }


def test_a_bot_can_ask_for_the_whole_round_at_every_move():
    def historian(view, rng):
        deals = [event for event in view.events if isinstance(event, uno.RoundStarted)]
        assert deals == [view.events[0]]
        assert sum(isinstance(event, uno.Played) for event in view.events) >= len(view.discard_pile) - 3
        return uno.bots.BOTS["smart"](view, rng)

    historian.reads_whole_round = True
    assert uno.play_out(uno.new_game(2, seed=1), historian, seed=1, max_rounds=3).state.round_number == 3
