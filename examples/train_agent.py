"""Train an agent by PPO in `vector_env`, then measure it against the "smart" bot.

    pip install ".[rl,fast]" torch
    python examples/train_agent.py

One small network scores each legal action by how it relates to the hand and the discards. What it learns of red then
holds for blue too, so it needs far fewer steps than a network with an output for each action's number.
"""

import argparse
import time

import torch
from torch import nn

import unoengine as uno
from unoengine.rl import as_bot, vector_env

RULES, PLAYERS = uno.OFFICIAL, 2
GAMES, HORIZON, BATCH = 1024, 32, 2048
WIDTH, LEARNING_RATE, LAMBDA, CLIP, ENTROPY_BONUS = 64, 0.004, 0.8, 0.2, 0.01


def matches(rows, columns):
    """A matrix with 1 where a row's value is a column's."""
    return torch.tensor([[float(row is not None and row == column) for column in columns] for row in rows])


class Agent(nn.Module):
    """A policy and its critic. `agent.best_action` is the policy that `as_bot` takes."""

    def __init__(self, encoding):
        super().__init__()
        self.layout, cards = encoding.layout, encoding.cards
        plays = [action if isinstance(action, uno.Play) else None for action in encoding.actions]
        # The color that each action leaves in force, and what it does whatever its color and number.
        colors = [play and (play.color or play.card.color) for play in plays]
        effects = [(each.card.kind, each.uno) if type(each) is uno.Play else type(each) for each in encoding.actions]
        self.effects = matches(effects, dict.fromkeys(effects))
        self.colors = matches(colors, RULES.colors)
        self.same_color = matches(colors, [card.color for card in cards])
        self.same_symbol = matches([play and play.card.symbol for play in plays], [card.symbol for card in cards])
        self.card_kinds = matches([card.kind for card in cards], dict.fromkeys(card.kind for card in cards))
        self.card_colors = matches([card.color for card in cards], RULES.colors)
        layers = nn.LazyLinear(WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 2)
        self.network = nn.Sequential(*layers)

    def features(self, cells, games, actions):
        """A row for each pair of a game and one of its legal actions."""
        part = {name: cells[:, where].float() for name, where in self.layout.items()}
        hand, discards, sizes = part["hand"], part["discards"], part["hand_sizes"]
        kinds, lengths = hand @ self.card_kinds, (hand @ self.card_colors).sort().values
        table = [kinds / 2, lengths / 2, sizes / 5, 2 / (1 + sizes), part["phase"], part["draw_size"] / 50]
        hand, discards = hand[games], discards[games]
        color, symbol = self.same_color[actions], self.same_symbol[actions]
        # How many cards of its symbol are held or gone, how many of its color are gone, and whether it keeps the color.
        shared = [hand * symbol, discards * symbol / 4, discards * color / 10]
        shared.append(part["color"][games] * self.colors[actions])
        own = [self.effects[actions], hand * color @ self.card_kinds, *(each.sum(1, keepdim=True) for each in shared)]
        return torch.cat([torch.cat(table, 1)[games], *own], 1)

    def forward(self, cells, masks):
        """For a batch of observations: each action's log-probability, and each position's value."""
        legal = masks.nonzero(as_tuple=True)
        scores, values = self.network(self.features(cells, *legal)).unbind(1)
        log_chances = torch.full(masks.shape, -1e9).index_put(legal, scores).log_softmax(1)
        return log_chances, torch.zeros(len(masks)).index_add(0, legal[0], log_chances[legal].detach().exp() * values)

    @torch.no_grad()
    def best_action(self, observation):
        cells, mask = tensors(observation)
        return (mask if mask.sum() == 1 else self(cells[None], mask[None])[0]).argmax().item()


def tensors(observation):
    return torch.from_numpy(observation["observation"]), torch.from_numpy(observation["action_mask"])


@torch.no_grad()
def explore(games, agent, observation):
    """Take HORIZON steps in every game. Give the last observation, the steps as columns, and the episodes' rewards."""
    steps, outcomes = [], []
    for _ in range(HORIZON):
        cells, masks = tensors(observation)
        log_chances, values = agent(cells, masks)
        actions = torch.multinomial(log_chances.exp(), 1)
        observation, rewards, terminated, truncated, _ = games.step(actions[:, 0].numpy())
        steps.append((cells, masks, actions, log_chances.gather(1, actions)[:, 0], values))
        outcomes.append((torch.from_numpy(rewards).float(), torch.from_numpy(terminated | truncated)))
    *columns, values = map(torch.stack, zip(*steps, strict=True))
    rewards, ended = map(torch.stack, zip(*outcomes, strict=True))

    # Generalized advantage estimation, without a discount. The step that follows an episode's end only starts the
    # next. It has one legal action, so it teaches the policy nothing.
    advantages, ahead = torch.zeros_like(values), agent(*tensors(observation))[1]
    for step in reversed(range(HORIZON)):
        advantages[step] = torch.where(ended[step], rewards[step], ahead) - values[step]
        ahead = values[step] + LAMBDA * advantages[step]
    return observation, [column.flatten(0, 1) for column in (*columns, advantages, advantages + values)], rewards[ended]


def ppo_loss(agent, cells, masks, actions, old_log_chances, advantages, returns):
    log_chances, values = agent(cells, masks)
    ratios = (log_chances.gather(1, actions)[:, 0] - old_log_chances).exp()
    advantages = (advantages - advantages.mean()) / advantages.std()
    gain = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
    entropy = -(log_chances.exp() * log_chances).sum(1)
    return ((values - returns) ** 2 - gain - ENTROPY_BONUS * entropy).mean()


def train(steps, seed):
    torch.manual_seed(seed)
    games = vector_env(RULES, PLAYERS, GAMES, "smart", skip_forced=True)
    observation, _ = games.reset(seed=seed)
    agent, updates = Agent(games.encoding), max(steps // (GAMES * HORIZON), 1)
    agent(*tensors(observation))  # The first call sizes the first layer.
    optimizer = torch.optim.Adam(agent.parameters(), LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, updates)
    for update in range(1, updates + 1):
        observation, columns, rewards = explore(games, agent, observation)
        for batch in torch.randperm(GAMES * HORIZON).split(BATCH):
            optimizer.zero_grad()
            ppo_loss(agent, *(column[batch] for column in columns)).backward()
            optimizer.step()
        schedule.step()
        if update % 10 == 0:
            print(f"{update * GAMES * HORIZON:11,} steps: won {(rewards > 0).float().mean():.0%} of the latest rounds")
    return agent


def win_rate(agent, rounds, seed):
    """The agent's share of fresh rounds against the smart bot, seats rotated, with its 95% interval."""
    bots = [as_bot(agent.best_action, RULES, PLAYERS)] + ["smart"] * (PLAYERS - 1)
    report = uno.simulate(RULES, players=PLAYERS, bots=bots, rounds=rounds, seed=seed, rotate=True, jobs=1)
    return report.bot_wins["best_action"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=2_000_000, help="steps to train for")
    parser.add_argument("--test-rounds", type=int, default=4_000, help="rounds to measure on")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(1)
    start = time.process_time()
    agent = train(options.steps, options.seed)
    print(f"Trained in {time.process_time() - start:.0f} s of processor time.")
    rate = win_rate(agent, options.test_rounds, options.seed + 1)
    print(f'It wins {rate.mean:.1%} against "smart" (95% interval: {rate.low:.1%} to {rate.high:.1%}).')


if __name__ == "__main__":
    main()
