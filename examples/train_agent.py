"""Train a small agent with NumPy alone, then measure it against the "random" bot.

    python examples/train_agent.py

The policy scores each legal action by a weighted sum of a few features, and learns the weights by natural policy
gradient. It starts from zero, so it doesn't even know that playing a card beats drawing one.
"""

import argparse
import random
import time

import numpy as np

import unoengine as uno
import unoengine.rl

RULES, PLAYERS = uno.OFFICIAL, 2
BATCH, STEP_SIZE, RIDGE = 100, 2.0, 30.0
# What each card of lead at the end adds to the reward. It teaches the agent even while it loses every round.
LEAD_BONUS = 0.1


class Agent:
    """A linear softmax policy. `agent(observation)` gives the number of its best action."""

    def __init__(self, encoding):
        self.encoding = encoding
        plays = [action if isinstance(action, uno.Play) else None for action in encoding.actions]
        # Each array has a row for every action. `traits` says what an action is, whatever the table looks like.
        self.traits = np.array(
            [
                [1, play.uno, play.card.is_wild, play.card.kind.draws / 2, play.card.points == 20] if play else [0] * 5
                for play in plays
            ]
        )
        colors = [play and (play.color or play.card.color) for play in plays]
        self.colors = np.array([[color is other for other in RULES.colors] for color in colors], float)
        self.suited = self.colors @ [[card.color is color for card in encoding.cards] for color in RULES.colors]
        self.weights = np.zeros(self.traits.shape[1] + 2)

    def __call__(self, observation):
        legal, features = self.look(observation)
        return legal[np.argmax(features @ self.weights)]

    def look(self, observation):
        """The legal actions' numbers, and a row of features for each."""
        cells, part = observation["observation"], self.encoding.layout
        legal = observation["action_mask"].nonzero()[0]
        cards_of_its_color = self.suited[legal] @ cells[part["hand"]]
        keeps_the_color = self.colors[legal] @ cells[part["color"]]
        return legal, np.column_stack([self.traits[legal], cards_of_its_color, keeps_the_color])

    def explore(self, observation, rng):
        """Sample an action. Also return the gradient of its log-probability."""
        legal, features = self.look(observation)
        scores = features @ self.weights
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        chosen = rng.choices(range(len(legal)), chances.tolist())[0]
        return legal[chosen], features[chosen] - chances @ features


def play_round(env, agent, rng):
    """One episode: the agent's reward, its lead in cards, and the gradient of its choices."""
    observation, _ = env.reset()
    gradient, terminated, truncated = np.zeros_like(agent.weights), False, False
    while not (terminated or truncated):
        action, step = agent.explore(observation, rng)
        gradient += step
        observation, reward, terminated, truncated, _ = env.step(action)
    own, *others = observation["observation"][env.encoding.layout["hand_sizes"]].tolist()
    return reward, min(others) - own, gradient


def train(rounds, seed):
    env, rng = unoengine.rl.gym_env(RULES, PLAYERS, "random", max_steps=150, skip_forced=True), random.Random(seed)
    env.reset(seed=seed)
    agent, wins = Agent(env.encoding), []
    while len(wins) < rounds:
        results = [play_round(env, agent, rng) for _ in range(BATCH)]
        rewards, leads, gradients = map(np.array, zip(*results, strict=True))
        returns = rewards + LEAD_BONUS * leads
        # The natural gradient is the regression of the rounds' returns on their gradients.
        fisher = gradients.T @ gradients + RIDGE * np.eye(len(agent.weights))
        agent.weights += STEP_SIZE * np.linalg.solve(fisher, gradients.T @ (returns - returns.mean()))
        wins += (rewards > 0).tolist()
        if len(wins) % 1000 == 0:
            print(f"{len(wins):6,} rounds: won {np.mean(wins[-1000:]):.0%} of the last 1,000")
    return agent


def win_rate(agent, rounds, seed):
    """The agent's share of fresh rounds against the random bot, seats rotated, with its 95% interval."""
    bots = [unoengine.rl.as_bot(agent, RULES, PLAYERS)] + ["random"] * (PLAYERS - 1)
    return uno.simulate(RULES, players=PLAYERS, bots=bots, rounds=rounds, seed=seed, rotate=True).bot_wins["Agent"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=6_000, help="rounds to train for")
    parser.add_argument("--test-rounds", type=int, default=4_000, help="rounds to measure on")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    start = time.process_time()
    agent = train(options.rounds, options.seed)
    print(f"Trained in {time.process_time() - start:.0f} s of processor time. Weights: {agent.weights.round(1)}")
    rate = win_rate(agent, options.test_rounds, options.seed + 1)
    print(f'It wins {rate.mean:.1%} against "random" (95% interval: {rate.low:.1%} to {rate.high:.1%}).')


if __name__ == "__main__":
    main()
