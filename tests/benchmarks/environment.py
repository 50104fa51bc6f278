"""The training environments: `env` beside RLCard's, and `vector_env` beside both `gym_env` and RLCard's.

`ours` and `rlcard` play rounds of four random players, with an observation at every step. Both sides pick from the
legal actions that their environment lists, and observe every player at the end. RLCard offers a draw only to a player
who is stuck, and has no UNO call. So that rounds are alike, our players also draw only when stuck, and always call.

In `single` and `vector` the agent takes its first legal action, and the time to find it counts.
Each function returns the steps taken.
"""

import functools
import random
import statistics
import time

PLAYERS, GAMES = 4, 512


def ours(rounds, **options):
    import unoengine as uno
    import unoengine.rl

    env, rng, steps = unoengine.rl.env(uno.OFFICIAL, PLAYERS, **options), random.Random(1), 0
    plays = [action for action in env.encoding.actions if isinstance(action, uno.Play)]
    first_call, draw = len(plays) // 2, len(plays)
    for number in range(rounds):
        env.reset(seed=None if number else 1)
        for _ in env.agent_iter():
            _, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
                continue
            # Plays come first, each with the call before its silent twin, and then a draw or a pass.
            legal = list(env.choices)
            if len(legal) > 1 and legal[-1] >= draw:
                legal = legal[: -1 : 2 if first_call <= legal[0] < draw else 1]
            env.step(rng.choice(legal))
            steps += 1
    return steps


def skipping(rounds):
    """Not on like terms: a forced draw costs RLCard a step and an observation, and here it costs neither."""
    return ours(rounds, skip_forced=True)


def rlcard(rounds):
    from rlcard import make

    env, rng, steps = make("uno", config={"seed": 1}), random.Random(1), 0
    # The environment ignores a number of players in its config, so its game is told directly.
    env.game.configure({"game_num_players": PLAYERS})
    env.num_players = PLAYERS
    for _ in range(rounds):
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            steps += 1
        for player in range(PLAYERS):
            env.get_state(player)
    assert len(env.game.players) == PLAYERS
    return steps


@functools.cache
def started(make, *arguments):
    import unoengine as uno
    import unoengine.rl

    env = getattr(unoengine.rl, make)(uno.OFFICIAL, PLAYERS, *arguments)
    return env, [env.reset(seed=1)[0]]


def single(steps):
    env, latest = started("gym_env")
    for _ in range(steps):
        observation, _, terminated, truncated, _ = env.step(latest.pop()["action_mask"].argmax())
        latest.append(env.reset()[0] if terminated or truncated else observation)
    return steps


def vector(batches, opponents="smart"):
    """A step that only starts a game's next episode isn't counted."""
    (env, latest), steps = started("vector_env", GAMES, opponents), 0
    assert env.compiled
    for _ in range(batches):
        observation, *_, info = env.step(latest.pop()["action_mask"].argmax(axis=1))
        latest.append(observation)
        steps += int(info["_masked"].sum())
    return steps


def rate(work, size):
    start = time.process_time()
    return work(size) / (time.process_time() - start)


def vector_table(repeats=15):
    rows = {
        "Smart opponents | `gym_env`": (vector, single, 1_500),
        "Every seat the agent's | RLCard's `uno` env": (functools.partial(vector, opponents=None), rlcard, 60),
    }
    print("| Steps a second | Beside | Ours | Peer | Ratio |\n|---|---|--:|--:|--:|")
    for title, (work, peer, size) in rows.items():
        work(100), peer(size)
        runs = [(ours := rate(work, 150), theirs := rate(peer, size), ours / theirs) for _ in range(repeats)]
        print("| {} | {:,.0f} | {:,.0f} | {:.0f}x |".format(title, *map(statistics.median, zip(*runs, strict=True))))


if __name__ == "__main__":
    ROUNDS = 200
    for play in (ours, skipping, rlcard):
        play(1)
    best = {}
    for play in (ours, skipping, rlcard) * 10:
        start = time.process_time()
        steps = play(ROUNDS)
        best[play.__name__] = max(best.get(play.__name__, (0,)), (ROUNDS / (time.process_time() - start), steps))
    for name, (speed, steps) in best.items():
        print(f"{name:8} {speed:6,.0f} rounds/s, {steps / ROUNDS:.1f} steps a round")
    vector_table()
