"""The PettingZoo environment and its encoding."""

import copy
import pickle
import random
import runpy
import subprocess
import sys
from pathlib import Path

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from pettingzoo import test as zoo

import unoengine as uno
from unoengine import house
from unoengine.bots import BOTS
from unoengine.rl import Encoding, env
from unoengine.testing.strategies import states

ROOT = Path(__file__).parents[2]
# PettingZoo exempts its own card games from this advice, by name.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent probably"
)


@attrs.frozen
class Slap(uno.Rule):
    def offer(self, state, seat):
        return [uno.Do(seat, "slap")] if state.phase is uno.Phase.PLAY and seat == state.turn else []

    def perform(self, table, action):
        table.ask(action.seat, "How many?", [1, 5])

    def answer(self, table, prompt, choice):
        table.draw(prompt.seat, choice)


def started(rules=uno.OFFICIAL, *, hands, top="R5", turn=0, color=None, discard="", **options):
    game = env(rules, len(hands), **options)
    start = uno.position(rules, hands=hands, top=top, turn=turn, color=color, discard=discard)
    game.reset(seed=1, options={"start": start})
    return game


def choices(game):
    return game.encoding.choices(game.view(game.agent_selection))


def act(game, *texts):
    for text in texts:
        game.step({str(action): number for number, action in choices(game).items()}[text])


def parts(game, agent):
    cells = game.observe(agent)["observation"]
    return {name: cells[where].tolist() for name, where in game.encoding.layout.items()}


def finish(game, seed=0):
    """Let the random bot play every seat, and return each agent's reward."""
    rng, rewards = random.Random(seed), {}
    for agent in game.agent_iter():
        _, rewards[agent], terminated, truncated, _ = game.last(observe=False)
        seen = game.view(agent)
        game.step(None if terminated or truncated else game.encoding.number(seen, BOTS["random"](seen, rng)))
    return [rewards[agent] for agent in game.possible_agents]


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("preset", uno.PRESETS)
def test_pettingzoo_accepts_every_preset(preset, players):
    zoo.api_test(env(uno.PRESETS[preset], players), num_cycles=100)
    zoo.seed_test(lambda: env(uno.PRESETS[preset], players), num_cycles=50)


@pytest.mark.parametrize("options", [{}, {"max_steps": 7}, {"until": "match"}, {"until": "match", "skip_forced": True}])
def test_pettingzoo_accepts_every_way_to_end(options):
    zoo.api_test(env(uno.PARTY.replace(hand_size=1, target=30), 3, **options), num_cycles=1000)


@pytest.mark.parametrize("name", house.CATALOGUE)
@pytest.mark.parametrize("base", [uno.CLASSIC, uno.PARTY.on_regular_deck(jokers=False, packs=2)], ids=["uno", "packs"])
def test_the_mask_is_exactly_the_legal_actions_under_every_house_rule(base, name):
    rules = base.replace(hand_size=3).with_house(name)
    game, rng = env(rules, 4, max_steps=60), random.Random(1)
    for seed in range(4):
        game.reset(seed=seed)
        for agent in game.agent_iter():
            observation, _, terminated, truncated, _ = game.last()
            assert game.observation_space(agent).contains(observation)
            legal = observation["action_mask"].nonzero()[0].tolist()
            if terminated or truncated:
                assert bool(legal) == truncated
                game.step(None)
                continue
            seen = game.view(agent)
            assert legal == sorted(game.choices)
            assert game.choices == choices(game)
            assert [*choices(game).values()] == [*seen.legal_actions, *[None] * (seen.seat != seen.turn)]
            hand, discards = (observation["observation"][game.encoding.layout[x]] for x in ("hand", "discards"))
            assert hand.tolist() == [seen.hand.count(card) for card in game.encoding.cards]
            top = observation["observation"][game.encoding.layout["top"]]
            assert top.tolist() == [card is seen.top for card in game.encoding.cards]
            assert discards.tolist() == [seen.discard_pile.count(card) for card in game.encoding.cards]
            game.step(rng.choice(legal[:-1] or legal if rng.random() < 0.8 else legal))


def test_an_observation_counts_seats_from_its_agent():
    table = uno.position(uno.CLASSIC, hands=["G1 G1 G2", "B1 B2 B3 B4", "W+4 R1"], top="R5", turn=2, scores=[250, 0, 5])
    game = env(uno.CLASSIC, 3)
    game.reset(options={"start": table})
    act(game, "2 play W+4 blue")
    seen = parts(game, "player_1")

    def cards(name):
        return {str(card): count for card, count in zip(game.encoding.cards, seen.pop(name), strict=True) if count}

    assert cards("hand") == {"B1": 1, "B2": 1, "B3": 1, "B4": 1}
    assert (cards("top"), cards("discards"), cards("drawn_card")) == ({"W+4": 1}, {"R5": 1, "W+4": 1}, {})
    assert seen == {
        "color": [0, 0, 0, 1],
        "phase": [0, 0, 1, 0, 0, 0],
        "hand_sizes": [4, 1, 3],
        "scores": [0, 1, 50],
        "in_play": [1, 1, 1],
        "turn": [0, 0, 1],
        "exposed": [0, 1, 0],
        "penalty_from": [0, 1, 0],
        "challenge_color": [1, 0, 0, 0],
        "draw_size": [98],
        "pending_draw": [4],
        "reversed": [0],
        "turn_kept": [0],
    }


def test_an_observation_tells_nothing_hidden():
    one, other = (started(uno.PARTY, hands=["R1 B2", hand, "Y1"]) for hand in ("R5 G3", "W B9"))
    assert parts(one, "player_0") == parts(other, "player_0")
    assert parts(one, "player_1") != parts(other, "player_1")


def test_large_counts_are_capped():
    rules = uno.OFFICIAL.replace(deck=uno.Deck(packs=3))
    game = env(rules, 2)
    game.reset(options={"start": uno.position(rules, hands=["R1", "R2"], top="R5", rest=1, scores=[0, 499])})
    assert (parts(game, "player_0")["hand_sizes"], parts(game, "player_0")["scores"]) == ([1, 127], [0, 99])


def test_a_chosen_seat_is_counted_from_the_chooser():
    game = started(uno.OFFICIAL.with_house("seven_zero"), hands=["G1", "B1 B2 B3", "R7 R1 R2"], turn=2)
    act(game, "2 play R7")
    game.step(game.encoding.actions.index(uno.Choose(0, 1)))
    assert [*map(str, game.view("player_2").hand)] == ["G1"]


def test_a_chance_out_of_turn_is_a_step_that_can_be_declined():
    game = started(uno.PARTY, hands=["R1 B2 B3", "G1 G2", "R5 Y1 Y2"])
    assert game.agent_selection == "player_2"
    assert [*map(str, choices(game).values())] == ["2 play R5", "None"]
    assert not game.observe("player_0")["action_mask"].any()
    taken = copy.deepcopy(game)
    act(game, "None")
    assert (game.agent_selection, game.record().actions) == ("player_0", ())
    act(taken, "2 play R5")
    assert taken.view("player_2").hand_sizes == (3, 2, 2)


def test_the_late_call_and_the_catch_race():
    first = set()
    for seed in range(12):
        game = env(players=3)
        game.reset(seed=seed, options={"start": uno.position(hands=["R1 B2", "G1", "G2"], top="R5")})
        act(game, "0 play R1")
        first.add(str(next(iter(choices(game).values()))))
    assert first == {"0 uno", "2 catch 0"}


@pytest.mark.parametrize(
    ("rules", "rewards"),
    [(uno.OFFICIAL, [1, -1 / 3, -1 / 3, -1 / 3]), (uno.OFFICIAL.with_house("partners"), [1, -1, 1, -1])],
)
def test_the_winners_share_what_the_others_lose(rules, rewards):
    assert finish(started(rules, hands=["R1", "G1", "G2", "G3"])) == rewards


def test_a_blocked_round_rewards_nobody():
    game = env()
    game.reset(options={"start": uno.position(hands=["G1", "G2"], top="R5", rest=1)})
    act(game, "0 draw", "1 draw")
    assert all(game.terminations.values())
    assert finish(game) == [0, 0]


def test_an_endless_round_is_truncated():
    game = env(max_steps=5)
    game.reset(seed=1)
    for _ in range(5):
        assert not any(game.truncations.values())
        game.step(max(choices(game)))
    assert all(game.truncations.values())
    assert not any(game.terminations.values())
    assert finish(game) == [0, 0]


def test_a_match_is_one_episode_and_replays():
    game = env(uno.KIDS, 3, until="match")
    game.reset(seed=1)
    rewards = finish(game)
    end = game.record().state
    assert end.round_number >= 3
    assert end.winners == (rewards.index(1),)


@pytest.mark.parametrize("rules", [uno.OFFICIAL, uno.PARTY])
def test_skipping_forced_moves_plays_the_same_round_in_fewer_steps(rules):
    def run(skip):
        game, options = env(rules, 4, skip_forced=skip), []
        game.reset(seed=2)
        while game.choices:
            options.append(len(game.choices))
            game.step(next(iter(game.choices)))
        return game.record(), options

    (record, every), (same_record, fewer) = run(False), run(True)
    assert record == same_record
    assert 1 in every[1:]
    assert fewer[1:] == [count for count in every[1:] if count > 1]


def test_a_deal_that_ends_the_round_is_dealt_again():
    rules = uno.OFFICIAL.with_house(house.HandLimit(limit=8))
    seed = next(n for n in range(200) if uno.new_game(2, rules, seed=n).phase is uno.Phase.ROUND_OVER)
    game = env(rules)
    game.reset(seed=seed)
    assert game.last()[0]["action_mask"].any()


def test_one_seed_decides_the_episodes_after_it():
    def deals(seed):
        game = env()
        return [game.reset(seed=each) or game.record().start.hands for each in (seed, None, None)]

    assert deals(7) == deals(np.int64(7)) != deals(8)
    assert len(set(deals(7))) == 3
    assert deals(7)[0] == uno.new_game(2, seed=7).hands


def test_an_environment_pickles_in_mid_episode():
    game = env(uno.PARTY, 4)
    game.reset(seed=3)
    twin = pickle.loads(pickle.dumps(game))
    assert finish(game) == finish(twin)
    assert game.record() == twin.record()


def test_rendering(capsys):
    assert "Round 1" in started(hands=["R1", "G1"], render_mode="ansi").render()
    assert started(hands=["R1", "G1"], render_mode="svg").render().startswith("<svg")
    act(started(hands=["R1", "G1"], render_mode="human"), "0 play R1")
    assert "won round 1" in capsys.readouterr().out


@pytest.mark.parametrize("action", [0, -1, 10**9, None, "draw", 1.5, [1], np.array([1, 2])])
def test_a_masked_action_is_refused_and_changes_nothing(action):
    game = started(hands=["R1", "G1"])
    with pytest.raises(uno.IllegalAction, match=r"its mask allows 1 \(0 play R1\) or 120 \(0 draw\)"):
        game.step(action)
    game.step(np.array(1))
    assert game.rewards == {"player_0": 1, "player_1": -1}


def test_a_rule_with_moves_of_its_own_is_refused_until_they_are_listed():
    rules = uno.OFFICIAL.with_house(Slap)
    with pytest.raises(uno.SetupError, match="slap can't be encoded: it asks its own questions and offers its own"):
        env(rules)
    with pytest.raises(uno.SetupError, match=r"add Do\(0, 'slap'\) to extra_actions"):
        env(rules, extra_actions=[]).reset(seed=1)
    game = started(rules, hands=["R1", "G1"], turn=1, extra_actions=[uno.Do(0, "slap"), uno.Choose(0, 5)])
    act(game, "1 do slap")
    game.step(game.encoding.actions.index(uno.Choose(0, 1)))
    assert game.view("player_0").hand_sizes == (1, 2)


def test_a_step_into_an_unlisted_answer_changes_nothing():
    game = started(uno.OFFICIAL.with_house(Slap), hands=["R1", "G1"], extra_actions=[uno.Do(0, "slap")])
    with pytest.raises(uno.SetupError, match=r"add Choose\(0, 5\)"):
        act(game, "0 do slap")
    act(game, "0 play R1")
    assert [*map(str, game.record().actions)] == ["0 play R1"]


def test_copies_of_one_card_are_counted_up_to_the_cap():
    rules = uno.OFFICIAL.replace(deck=uno.Deck(counts={"wild": 700}))
    game = started(rules, hands=["W " * 300, "R1 R2"], top="W", color="red", discard="W " * 300)
    wild = game.encoding.cards.index(uno.parse_card("W"))
    for _ in range(2):
        assert [parts(game, "player_0")[name][wild] for name in ("hand", "discards")] == [127, 127]
        game.step(next(iter(game.choices)))


def rows(game, agent, name):
    """A part with a row for each seat, as lists of cards."""
    table = np.reshape(parts(game, agent)[name], (-1, len(game.encoding.cards)))
    return [sorted(map(str, np.repeat(game.encoding.cards, row))) for row in table]


def test_flip_shows_the_side_and_the_backs_of_others():
    game, rng, sides = env(uno.FLIP, 3, max_steps=150), random.Random(1), set()
    game.reset(seed=2)
    while game.choices:
        agent = game.agent_selection
        seen, cells = game.view(agent), parts(game, agent)
        backs = [sorted(map(str, seen.backs[(seen.seat + n) % 3])) for n in range(3)]
        assert rows(game, agent, "backs") == backs
        assert [*map(len, backs)] == [0, *cells["hand_sizes"][1:]]
        assert rows(game, agent, "draw_back") == [[str(seen.draw_back)] if seen.draw_size else []]
        assert rows(game, agent, "hand") == [sorted(map(str, seen.hand))]
        assert cells["color"] == [color is seen.color for color in uno.FLIP.colors]
        assert cells["dark_side"] == [seen.side == "dark"]
        sides.add(seen.side)
        game.step(game.encoding.number(seen, BOTS["random"](seen, rng)))
    assert sides == {"light", "dark"}


def test_a_wild_has_a_number_for_each_color_that_it_can_name():
    def named(rules, face):
        plays = [action for action in Encoding(rules, 2).actions if isinstance(action, uno.Play) and not action.uno]
        return tuple(play.color for play in plays if play.card.face == face)

    assert named(uno.NO_MERCY, "WROUL") == (None,)
    assert named(uno.FLIP, "W") == uno.FLIP.colors
    assert named(uno.FLIP, "W+2") == tuple(uno.Color)


@attrs.frozen
class Tell(uno.Rule):
    only_verbs = ("lay_open",)

    def after_play(self, table, play):
        table.lay_open(play.seat)


@pytest.mark.parametrize("rule", ["open_hands", Tell])
def test_open_hands_are_observed(rule):
    game = started(uno.OFFICIAL.with_house(rule), hands=["R1 B2 B2", "G1 G2 G3", "Y1 Y2 Y3"])
    assert rows(game, "player_1", "shown_hands") == [[], [], []]
    act(game, "0 play R1")
    assert rows(game, "player_1", "shown_hands") == [[], [], ["B2", "B2"]]


def test_only_rulesets_that_need_them_have_the_further_parts():
    assert list(Encoding(uno.NO_MERCY, 2).layout) == list(Encoding(uno.OFFICIAL, 2).layout)
    assert list(Encoding(uno.FLIP, 2).layout)[-4:] == ["turn_kept", "dark_side", "draw_back", "backs"]


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        *((uno.load_rules(path), 3) for path in sorted((ROOT / "examples" / "rules").glob("*.toml"))),
        (uno.PARTY.replace(max_players=30), 30),
        (uno.FLIP.replace(max_players=30).with_house("open_hands", "seven_zero"), 30),
    ],
)
def test_pettingzoo_accepts_rule_files_and_large_tables(rules, players):
    zoo.api_test(env(rules, players, max_steps=60), num_cycles=5)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(states(max_steps=0))
def test_any_ruleset_can_be_played(state):
    game = env(state.rules, len(state.players), max_steps=40)
    game.reset(seed=1)
    while game.choices:
        assert game.observation_space("player_0").contains(game.last()[0])
        assert {*game.choices.values()} - {None} == {*game.view(game.agent_selection).legal_actions}
        game.step(min(game.choices))


@pytest.mark.parametrize("options", [{}, {"until": "match", "skip_forced": True}])
def test_an_agents_views_bring_each_event_once(options):
    game, rng, heard = env(uno.PARTY.replace(hand_size=3, target=60), 3, **options), random.Random(1), []
    game.reset(seed=1)
    for agent in game.agent_iter():
        seen = game.view(agent)
        heard += seen.events * (seen.seat == 1)
        game.step(game.encoding.number(seen, BOTS["random"](seen, rng)) if game.choices else None)
    assert heard == [event.seen_by(1) for state in game.record().states() for event in state.events]


def test_a_truncated_agent_keeps_a_legal_action():
    game = started(hands=["R1 B1 B2", "R2 G3 G4"], max_steps=1)
    act(game, "0 play R1")
    masks = [game.observe(agent)["action_mask"].nonzero()[0] for agent in game.agents]
    assert [[str(game.encoding.actions[n]) for n in mask] for mask in masks] == [["None"], ["0 play R2", "0 draw"]]


def test_between_rounds_the_last_number_deals():
    state, encoding = uno.play_out(uno.new_game(3, seed=1), seed=1, until="round").state, Encoding(uno.OFFICIAL, 3)
    assert encoding.choices(uno.view(state, state.turn)) == {len(encoding.actions) - 1: uno.NextRound(state.turn)}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: env(4), "must be a Ruleset"),
        (lambda: env(players=1), "from 2 to 10"),
        (lambda: env(uno.OFFICIAL.with_house("partners"), 3), "needs 4, 6"),
        (lambda: env(until="rond"), "Did you mean 'round'"),
        (lambda: env(max_steps=0), "max_steps must be"),
        (lambda: env(render_mode="rgb_array"), "render_mode can't be"),
        (lambda: env(extra_actions="slap"), "must be a list like"),
        (lambda: env().step(0), "call reset"),
        (lambda: env().last(), "call reset"),
        (lambda: env().state(), "call reset"),
        (lambda: env().observe("player_0"), "call reset"),
        (lambda: env().reset(seed="x"), "seed"),
        (lambda: env().reset(options={"start": uno.new_game(3)}), "State of 2 players"),
        (lambda: env().action_space("player_7"), "no agent 'player_7'"),
        (lambda: started(hands=["R1", "G1"]).render(), "render_mode="),
        (lambda: Encoding(uno.OFFICIAL, 2).observe(uno.new_game(2)), "Expected a seat's View"),
        (lambda: Encoding(uno.KIDS, 2).observe(uno.view(uno.new_game(2), 0)), "This encoding is for"),
        (lambda: Encoding(uno.OFFICIAL, 2).number(uno.view(uno.new_game(2), 0), None), "isn't open to seat 0"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(uno.UnoError, match=message):
        call()


def test_without_the_extra_the_error_says_what_to_install():
    code = "import sys; sys.modules['numpy'] = None; import unoengine.rl"
    assert 'pip install ".[rl]"' in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr


def test_the_state_has_every_seats_observation():
    game = started(hands=["R1 R2", "G3", "B4"])
    rows = game.state().reshape(3, -1)
    assert game.state() in game.state_space
    assert rows[:, game.encoding.layout["hand"]].sum(axis=1).tolist() == [2, 1, 1]
    assert np.array_equal(rows[1], game.observe("player_1")["observation"])


def test_the_benchmark_plays_rounds_of_the_usual_length():
    benchmark = runpy.run_path(str(ROOT / "tests" / "benchmarks" / "environment.py"))
    assert 45 < benchmark["ours"](100) / 100 < 70
