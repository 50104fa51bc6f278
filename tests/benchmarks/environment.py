"""Rounds through the training environment, beside RLCard's: four random players, an observation at every step.

Both sides pick from the legal actions that their environment lists, and observe every player at the end. RLCard
offers a draw only to a player who is stuck, and has no UNO call. So that rounds are alike, our players also draw only
when stuck, and always call. Each function returns the steps taken.
"""

import random
import time

PLAYERS = 4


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
