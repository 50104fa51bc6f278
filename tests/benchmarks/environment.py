"""Rounds through the training environment, beside RLCard's: four random players, an observation at every step.

RLCard offers a draw only to a player who is stuck, and has no UNO call. So that rounds are alike, our players also
draw only when stuck, and always call. Each function returns the steps taken.
"""

import random
import time

PLAYERS = 4


def ours(rounds):
    import unoengine as uno
    import unoengine.rl

    env, rng, steps = unoengine.rl.env(uno.OFFICIAL, PLAYERS), random.Random(1), 0
    plays = [action for action in env.encoding.actions if isinstance(action, uno.Play)]
    first_call, draw = len(plays) // 2, len(plays)
    for number in range(rounds):
        env.reset(seed=None if number else 1)
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
                continue
            legal = observation["action_mask"].nonzero()[0].tolist()
            # The silent plays come first, then their twins with the call, then a draw or a pass.
            if len(legal) > 1 and legal[-1] >= draw:
                legal.pop()
                if legal[-1] >= first_call:
                    legal = legal[len(legal) // 2 :]
            env.step(rng.choice(legal))
            steps += 1
    return steps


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
    assert len(env.game.players) == PLAYERS
    return steps


if __name__ == "__main__":
    ROUNDS = 500
    for play in (ours, rlcard):
        play(1)
    for play in (ours, rlcard) * 3:
        start = time.process_time()
        steps = play(ROUNDS)
        print(
            f"{play.__name__:7} {ROUNDS / (time.process_time() - start):6,.0f} rounds/s, {steps / ROUNDS:.1f} steps a round"
        )
