"""The vector environment, on the kernel and in Python."""

import copy
import functools
import pickle
import random
import runpy
import tracemalloc
from pathlib import Path

import attrs
import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import unoengine as uno
from unoengine.bots import BOTS
from unoengine.bots.lineup import find_bot
from unoengine.fast import scope
from unoengine.rl import as_bot, env, gym_env, vector_env

from helpers import kernel_tables

pytest.importorskip("numba")

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.filterwarnings("ignore:vector_env is running in Python")


def own_bot(view, rng):
    return BOTS["smart"](view, rng)


both_engines = pytest.mark.parametrize("opponents", ["smart", own_bot])


class KernelLuck:
    """The kernel's generator for a game with that seed. Given to Python's bots, it makes them choose as its own do."""

    def __init__(self, seed):
        self.noise = seed

    def random(self):
        z = self.noise = (self.noise + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return ((z ^ z >> 31) >> 11) / 2**53

    def sample(self, seats, count):
        return sorted(seats, key=lambda _: self.random()) if count > 1 else seats

    def seed(self, seed):
        pass

    def getrandbits(self, count):
        assume(False)  # Each engine has its own way to choose a second deal.


def choose(mask, rng):
    """Mostly a play, so that rounds end; sometimes any legal action, or any number at all."""
    legal, luck = mask.nonzero()[0], rng.random()
    return rng.randrange(len(mask)) if luck < 0.05 else rng.choice(legal) if luck < 0.4 else legal[0]


def assert_same(encoding, ours, theirs):
    for name, where in encoding.layout.items():
        assert (name, ours["observation"][1, where].tolist()) == (name, theirs["observation"][where].tolist())
    assert ours["action_mask"][1].nonzero()[0].tolist() == theirs["action_mask"].nonzero()[0].tolist()


def beside_others(games, number):
    """Actions for three games, of which the middle one is compared. The others keep the working record busy."""
    actions = games.action_masks().argmax(axis=1)
    actions[1] = number
    return actions


def start_from(rules, players, seed, steps):
    """A state some way into a round, or with no steps, none."""
    state, rng = uno.new_game(players, rules, seed=seed), random.Random(seed)
    for _ in range(steps):
        if state.is_round_live:
            state = uno.apply(state, rng.choice(uno.legal_actions(state)))
    if steps % 3 == 2 and players > 2 and state.is_round_live:
        state = uno.apply(state, uno.Leave(seed % players))
    return {"start": state if steps and state.is_round_live else None}


EPISODES = st.fixed_dictionaries(
    {
        "until": st.sampled_from(["round", "match"]),
        "max_steps": st.sampled_from([250, 250, 40, 9]),
        "skip_forced": st.booleans(),
    }
)
SEEDS = st.integers(1, 1_000) | st.integers(1, 10**18 - 1)
EXAMPLES = settings().max_examples // 2
STEPS_BEFORE = st.sampled_from([0, 0, 0, 1, 8, 20])


@settings(max_examples=EXAMPLES)
@given(kernel_tables.tables(), EPISODES, SEEDS, STEPS_BEFORE, st.data())
def test_it_plays_the_episodes_of_gym_env(table, options, seed, steps_before, data):
    rules, players = table
    bots = data.draw(st.lists(kernel_tables.BOTS, min_size=players - 1, max_size=players - 1))
    options |= {"seat": data.draw(st.none() | st.integers(0, players - 1))}
    luck, rng, start = KernelLuck(seed), random.Random(seed), start_from(rules, players, seed, steps_before)
    game = gym_env(rules, players, [lambda view, _, bot=bot: find_bot(bot)(view, luck) for bot in bots], **options)
    game._table._rng = luck
    try:
        theirs, _ = game.reset(seed=seed, options=start)
        games = vector_env(rules, players, 3, bots, **options)
        ours, _ = games.reset(seed=seed - 1, options=start)
    except uno.SetupError as error:
        assume("before the agent could move" not in str(error))
        raise
    assume(game._seed == seed)
    assert games.compiled
    assert_same(game.encoding, ours, theirs)
    ending = [False]
    while not any(ending):
        number = choose(theirs["action_mask"], rng)
        theirs, reward, *ending, info = game.step(number)
        try:
            ours, *columns, infos = games.step(beside_others(games, number))
        except uno.SetupError:
            assume(False)  # A neighbor found no episode that gives the agent a step.
        assert_same(game.encoding, ours, theirs)
        assert [column[1] for column in (*columns, infos["masked"])] == [reward, *ending, info["masked"]]


@settings(max_examples=EXAMPLES)
@given(kernel_tables.tables(), EPISODES, SEEDS, STEPS_BEFORE)
def test_self_play_plays_the_episodes_of_env(table, options, seed, steps_before):
    game, rng, start = env(*table, **options), random.Random(seed), start_from(*table, seed, steps_before)
    game._rng = KernelLuck(seed)
    game.reset(seed, start)
    games = vector_env(*table, 3, None, **options)
    ours, info = games.reset(seed=seed - 1, options=start)
    while game.choices:
        agent = game.agent_selection
        assert agent == f"player_{info['seat'][1]}"
        assert_same(game.encoding, ours, game.observe(agent))
        number = choose(ours["action_mask"][1], rng)
        game.step(number := number if number in game.choices else min(game.choices))
        ours, reward, terminated, truncated, info = games.step(beside_others(games, number))
        assert info["rewards"][1].tolist() == [*game.rewards.values()]
        assert (reward[1], terminated[1], truncated[1]) == (
            game.rewards[agent],
            game.terminations[agent],
            game.truncations[agent],
        )
    last = game.observe(f"player_{info['seat'][1]}")
    last["action_mask"][-1] |= terminated[1]
    assert_same(game.encoding, ours, last)


def play(games, steps):
    """Every result of taking the first legal action."""
    return [games.step(games.action_masks().argmax(axis=1)) for _ in range(steps)]


def seen(results):
    return [result[0]["observation"].tolist() for result in results]


def test_both_engines_start_alike_and_answer_in_the_same_form():
    start = {"start": uno.position(hands=["R1 G1 G2", "R2 B3 B4"], top="R5")}
    engines = [vector_env(uno.OFFICIAL, 2, 4, opponents) for opponents in ("smart", own_bot)]
    assert [games.compiled for games in engines] == [True, False]
    np.testing.assert_equal(*[games.reset(seed=[5, 1, 2**256 - 1, None], options=start) for games in engines])
    for name in ("observation_space", "action_space", "single_observation_space", "single_action_space", "num_envs"):
        assert getattr(engines[0], name) == getattr(engines[1], name)
    ours, theirs = (play(games, 1)[0] for games in engines)
    np.testing.assert_equal(ours, theirs)
    assert [column.dtype for column in ours[1:4]] == [column.dtype for column in theirs[1:4]]
    assert ours[0] in engines[0].observation_space


@both_engines
def test_the_step_after_an_end_starts_the_next_episode(opponents):
    games = vector_env(uno.OFFICIAL, 2, 2, opponents, strict=True)
    assert games.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    games.reset(seed=1, options={"start": uno.position(hands=["R1", "G1 G2 G3 G4"], top="R5")})
    _, rewards, terminated, _, _ = games.step([1, 120])
    assert (rewards.tolist(), terminated.tolist()) == ([1, 0], [True, False])
    observation, rewards, terminated, _, info = games.step([0, games.action_masks()[1].argmax()])
    assert (rewards[0], terminated[0], info["_masked"].tolist()) == (0, False, [False, True])
    assert observation["observation"][0, games.encoding.layout["hand"]].sum() >= 7


@both_engines
def test_a_reset_mask_leaves_the_other_games_alone(opponents):
    games = vector_env(uno.OFFICIAL, 2, 2, opponents, seat=0)
    first = games.reset(seed=1)[0]["observation"]
    later = play(games, 3)[-1][0]["observation"]
    again = games.reset(seed=1, options={"reset_mask": np.array([True, False])})[0]["observation"]
    assert again.tolist() == [first[0].tolist(), later[1].tolist()]


@pytest.mark.parametrize("opponents", ["easy", None])
def test_a_seed_decides_every_episode_and_a_copy_goes_on_alike(opponents):
    games = vector_env(uno.PARTY.replace(hand_size=2), 3, 4, opponents, max_steps=30)
    games.reset(seed=3)
    twins = [pickle.loads(pickle.dumps(games)), copy.deepcopy(games)]
    results = play(games, 150)
    assert sum((result[2] | result[3]).sum() for result in results) > 8
    games.reset(seed=np.int64(3))
    assert all(seen(play(each, 150)) == seen(results) for each in (games, *twins))
    assert seen([games.reset()]) != seen([games.reset()])


def test_later_episodes_are_as_fair_as_the_first():
    games = vector_env(uno.OFFICIAL, 3, 200, None, max_steps=1)
    games.reset(seed=1)
    deals = play(games, 20)[1::2]
    assert len({row.tobytes() for deal in deals for row in deal[0]["observation"]}) == 2_000
    games = vector_env(uno.OFFICIAL.replace(first_flip="numbers_only"), 2, 1_000, "random", max_steps=4)
    games.reset(seed=1)
    play(games, 6)
    sizes = games.reset()[0]["observation"][:, games.encoding.layout["hand_sizes"]]
    assert 0.42 < np.mean(sizes[:, 1] != 7) < 0.55  # The bot has moved first.


def test_gymnasium_makes_and_wraps_it():
    inner = gymnasium.make_vec("unoengine/Uno-v0", 16, players=3)
    games = RecordEpisodeStatistics(inner)
    observation, _ = games.reset(seed=1)
    for _ in range(80):
        observation, *_ = games.step(observation["action_mask"].argmax(axis=1))
    assert inner.compiled
    assert set(games.return_queue) == {1, -0.5}


@attrs.frozen
class Quiet(uno.Rule):
    pass


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"opponents": own_bot}, "the bot own_bot"),
        ({"opponents": "expert"}, "the bot expert"),
        ({"opponents": as_bot(lambda seen: seen["action_mask"].argmax(), uno.OFFICIAL, 2)}, "the bot <lambda>"),
        ({"rules": uno.OFFICIAL.with_house(Quiet), "extra_actions": iter([uno.Do(0, "x")])}, "the house rule quiet"),
        ({"render_mode": "ansi"}, "only the Python engine renders"),
        ({}, "numba is missing"),
    ],
)
def test_what_the_kernel_cant_play_runs_on_gymnasiums_vectorizer(options, reason, monkeypatch):
    monkeypatch.setattr(scope, "is_installed", lambda: bool(options))
    with pytest.warns(RuntimeWarning, match=f"running in Python.* since {reason}"):
        games = vector_env(num_envs=2, **options)
    assert isinstance(games, SyncVectorEnv)
    assert not games.compiled
    assert games.single_action_space.n == len(games.encoding.actions) == 134 + ("extra_actions" in options)
    if "opponents" not in options:
        with pytest.raises(uno.SetupError, match=f"needs the kernel, and {reason}"):
            vector_env(opponents=None, **options)


@both_engines
@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([1], r"in shape \(2,\), not int64 in \(1,\)"),
        ([[1], [1]], "in shape"),
        ([1, [1]], "in shape"),
        (None, "in shape"),
        ([1.0, 1.0], "whole numbers"),
        ([True, True], "whole numbers"),
        ([1, 10**30], "whole numbers"),
        ([1, -1], "Game 1 can't take action -1"),
        ([1, 134], "Game 1 can't take action 134: of 0 to 133"),
        (np.array([1, 2**64 - 1], np.uint64), "Game 1 can't take action 18446744073709551615"),
        ([1, 0], r"Game 1 can't take action 0: .* allows \[1, 120\]"),
    ],
)
def test_refused_actions_move_no_game(opponents, actions, message):
    games = vector_env(uno.OFFICIAL, 2, 2, opponents, strict=True)
    observation, _ = games.reset(options={"start": uno.position(hands=["R1", "G1"], top="R5")})
    observation["action_mask"][:] = games.action_masks()[:] = 1
    with pytest.raises(uno.IllegalAction, match=message):
        games.step(actions)
    assert games.step(np.ones(2, np.uint8))[1].tolist() == [1, 1]


@both_engines
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda make: make(num_envs=0), "num_envs.* from 1 to"),
        (lambda make: make(num_envs=10**7), "to fit in 2 GB of memory"),
        (lambda make: make(num_envs=2.5), "whole number"),
        (lambda make: make(untill="match"), "Did you mean 'until'"),
        (lambda make: make(opponents=None, seat=0), "leave out seat"),
        (lambda make: make().step([0]), "call reset"),
        (lambda make: make().action_masks(), "call reset"),
        (lambda make: make().reset(seed="x"), "A seed must be"),
        (lambda make: make().reset(seed=-1), "from 0 up"),
        (lambda make: make().reset(seed=[1, 2]), "a list of 1"),
        (lambda make: make().reset(options=3), "must be a mapping"),
        (lambda make: make().reset(options={"reset_mask": [1]}), "1 booleans"),
        (lambda make: make(num_envs=2).reset(options={"reset_mask": [True, False]}), "call reset"),
        (lambda make: make().reset(options={"start": uno.new_game(3)}), "State of 2 players"),
        (lambda make: make(seat=1).reset(options={"start": uno.position(hands=["R1", "G1"], top="R5")}), "in a row"),
    ],
)
def test_bad_input(opponents, call, message):
    with pytest.raises(uno.UnoError, match=message):
        call(functools.partial(vector_env, opponents=opponents))


def test_the_kernel_is_given_no_state_that_its_arrays_dont_fit():
    state = uno.new_game(2, seed=1)
    with pytest.raises(uno.SetupError, match="no possible state"):
        vector_env().reset(options={"start": attrs.evolve(state, draw_pile=state.draw_pile * 20)})
    rules = uno.OFFICIAL.replace(max_players=30, hand_size=30).with_house("deal_in")
    state = uno.apply(uno.new_game(3, rules, seed=1), uno.Leave(1))
    with pytest.raises(uno.SetupError, match="another number of packs"):
        vector_env(rules, 4).reset(options={"start": uno.apply(state, uno.Join("Di"))})


def test_thousands_of_games_take_little_memory():
    vector_env()
    tracemalloc.start()
    games = vector_env(uno.OFFICIAL, 4, 4_096)
    games.reset()
    play(games, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6


def test_the_example_learns():
    pytest.importorskip("torch").set_num_threads(1)
    example = runpy.run_path(str(ROOT / "examples" / "train_agent.py"))
    example["train"].__globals__.update(GAMES=64, BATCH=256)
    assert example["win_rate"](example["train"](30_000, seed=1), 30, seed=2).mean > 0.2


def test_the_benchmark_counts_only_the_agents_steps():
    benchmark = runpy.run_path(str(ROOT / "tests" / "benchmarks" / "environment.py"))
    assert 0.9 < benchmark["vector"](50) / (50 * benchmark["GAMES"]) < 1
    assert benchmark["single"](50) == 50
