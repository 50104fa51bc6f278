"""The Gymnasium environment, and policies as bots."""

import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import unoengine as uno
from unoengine.bots import BOTS
from unoengine.rl import as_bot, gym_env
from unoengine.room import Room


def first_legal(observation):
    return observation["action_mask"].argmax()


def started(rules=uno.OFFICIAL, *, hands, turn=0, **options):
    game = gym_env(rules, len(hands), **options)
    game.reset(seed=1, options={"start": uno.position(rules, hands=hands, top="R5", turn=turn)})
    return game


def finish(game):
    """Take the first legal action until the episode ends, and return the last step's result."""
    while not any((result := game.step(game.action_masks().argmax()))[2:4]):
        assert result[1] == 0
        assert np.array_equal(result[0]["action_mask"], game.action_masks())
    return result


def moves(game):
    return [*map(str, game.record().actions)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("preset", uno.PRESETS)
def test_gymnasium_accepts_every_preset(preset, players):
    check_env(gym_env(uno.PRESETS[preset], players), skip_render_check=players > 2)


@pytest.mark.parametrize("rules", [uno.CLASSIC, uno.FLIP, uno.NO_MERCY])
def test_opponents_see_and_do_what_they_would_in_play_out(rules):
    views = []

    def spy(view, rng):
        views.append(view)
        return BOTS["random"](view, rng)

    game = gym_env(rules, 2, spy, seat=0)
    game.reset(seed=3)
    reward = finish(game)[1]
    in_env, views = views, []
    record = uno.play_out(game.record().start, [as_bot(first_legal, rules, 2), spy], seed=3, until="round")
    assert (record, views) == (game.record(), in_env)
    assert reward == (1 if record.state.round_winner == 0 else -1)


def test_one_seed_decides_deals_seats_and_bots():
    def episodes(seed):
        game = gym_env(uno.PARTY.replace(hand_size=2), 3, "random")
        return [(game.reset(seed=each) and finish(game)[1], game.seat, game.record()) for each in [seed] + [None] * 9]

    first = episodes(1)
    assert first == episodes(np.int64(1)) != episodes(2)
    assert {seat for _, seat, _ in first} == {0, 1, 2}


def test_listed_opponents_sit_upward_from_the_agent():
    sat = set()
    bots = [lambda view, rng, n=n: sat.add((n, view.seat)) or BOTS["random"](view, rng) for n in range(2)]
    finish(started(hands=["R1 R2", "R3 R4", "R6 R7"], turn=1, opponents=bots))
    assert sat == {(0, 2), (1, 0)}


def test_a_deal_that_the_bots_finish_alone_is_dealt_again():
    game = gym_env(uno.OFFICIAL.replace(hand_size=1), 4, seat=3)
    redealt = 0
    for seed in range(10):
        assert game.reset(seed=seed)[0]["action_mask"][:-1].any()
        redealt += game.record().start.seed != seed
    assert redealt > 2


def test_the_agent_gets_its_reward_when_a_bot_ends_the_round():
    game = started(hands=["R1 G1 G2", "R2"])
    observation, *rest = game.step(1)
    assert rest == [-1, True, False, {"masked": False}]
    assert observation["action_mask"].nonzero()[0].tolist() == [game.action_space.n - 1]
    with pytest.raises(uno.UnoError, match="call reset"):
        game.step(1)


def test_a_match_and_a_truncation():
    game = gym_env(uno.KIDS.replace(hand_size=2), 3, until="match")
    game.reset(seed=1)
    assert finish(game)[1:3] == (1 if game.seat in game.record().state.winners else -0.5, True)
    assert game.record().state.is_over
    observation, *rest = started(hands=["R1 R3 G2", "R2 B4 B6"], max_steps=2).step(1)
    assert (observation["action_mask"].sum(), rest[:3]) == (5, [0, False, True])


def test_a_masked_action_becomes_the_default_move_or_declines():
    game = started(hands=["R1 G1", "R2 R3"])
    assert (game.step(0)[4], moves(game)[0]) == ({"masked": True}, "0 draw")
    game = started(uno.PARTY, hands=["R1 B2 B3", "G1 G2", "R5 Y1 Y2"], seat=2)
    assert (game.step(0)[4], moves(game)[0]) == ({"masked": True}, "0 play R1")


@pytest.mark.parametrize(("action", "strict"), [(0, True), (-1, False), (10**9, False), (None, False), ([1], False)])
def test_a_refused_action_changes_nothing(action, strict):
    game = started(hands=["R1", "G1"], strict=strict)
    with pytest.raises(uno.IllegalAction, match=r"its mask allows 1 \(0 play R1\) or 120 \(0 draw\)"):
        game.step(action)
    assert game.step(np.array(1))[1] == 1


@pytest.mark.parametrize("bot", [lambda view, rng: 1 / 0, lambda view, rng: None, lambda view, rng: uno.Draw(0)])
def test_a_failing_opponent_is_named_and_ends_the_episode(bot):
    game = started(hands=["R1 G1 G2", "R2"], opponents=bot)
    with pytest.raises(uno.BotError, match="'<lambda>' in seat 1 made no legal move"):
        game.step(1)
    with pytest.raises(uno.UnoError, match="call reset"):
        game.step(2)


def test_it_pickles_in_mid_episode():
    game = gym_env(uno.FLIP, 3)
    game.reset(seed=1)
    twin = pickle.loads(pickle.dumps(game))
    assert (finish(game)[1], game.record(), game.view()) == (finish(twin)[1], twin.record(), twin.view())


@pytest.mark.parametrize("preset", uno.PRESETS)
def test_a_policy_plays_a_whole_match_in_every_seat(preset):
    rules = uno.PRESETS[preset].replace(hand_size=2, scoring="rounds_won", target=2)
    bot = pickle.loads(pickle.dumps(as_bot(first_legal, rules, 3)))
    assert bot.name == "first_legal"
    assert uno.play_out(uno.new_game(3, rules, seed=1), bot, seed=1).state.is_over


def test_a_room_refuses_a_policy_for_another_table():
    room = Room().join("a", "A")
    assert room.add_bot(as_bot(first_legal, uno.OFFICIAL, 2)).start(seed=1).state.is_round_live
    with pytest.raises(uno.SetupError, match=r"is for 3 players under .*, not 2"):
        room.add_bot(as_bot(first_legal, uno.OFFICIAL, 3)).start()


@pytest.mark.filterwarnings("error")
def test_gymnasium_makes_it_by_its_id_or_its_spec():
    game = gym_env(uno.FLIP, 3, "easy", skip_forced=True)
    by_id = gymnasium.make(game.spec.id, rules=uno.FLIP, players=3, opponents="easy", skip_forced=True)
    for each in (game, by_id, gymnasium.make(game.spec)):
        each.reset(seed=1)
        each.step(each.unwrapped.action_masks().argmax())
        assert each.unwrapped.record() == game.record()


def test_a_policy_is_asked_only_during_a_round_and_held_to_its_mask():
    start, rng = uno.position(hands=["R1", "G1"], top="R5"), random.Random()
    bot, end = as_bot(lambda observation: 0, uno.OFFICIAL, 2), uno.apply(start, uno.legal_actions(start)[0])
    assert [bot(uno.view(end, seat), rng) for seat in (0, 1)] == [uno.NextRound(0), None]
    assert bot(uno.view(start, 1), rng) is None
    with pytest.raises(uno.IllegalAction, match="The policy can't take action 0"):
        bot(uno.view(start, 0), rng)
    assert as_bot(lambda observation: 0, uno.OFFICIAL, 2, strict=False)(uno.view(start, 0), rng) == uno.Draw(0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gym_env(opponents="smrt"), "Did you mean 'smart'"),
        (lambda: gym_env(players=3, opponents=["smart"] * 3), "a list of 2"),
        (lambda: gym_env(untill="match"), "Did you mean 'until'"),
        (lambda: gym_env(seat=2), "seat must be a whole number from 0 to 1"),
        (lambda: gym_env().step(0), "call reset"),
        (lambda: gym_env().action_masks(), "call reset"),
        (lambda: gym_env().reset(seed="x"), "A seed must be"),
        (lambda: started(hands=["R1", "G1"], seat=1), "ended before the agent could move"),
        (lambda: gym_env(uno.KIDS, 2, as_bot(first_legal, uno.OFFICIAL, 2)), "first_legal is for 2 players under"),
        (lambda: as_bot("smart", uno.OFFICIAL, 2), "policy must be a callable"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(uno.UnoError, match=message):
        call()
