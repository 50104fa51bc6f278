"""Four random players, on our engine and on RLCard's, on like terms.

On both, a player picks uniformly among its listed plays and draws only when it has none.
"""

import random
from math import floor

import unoengine as uno

PLAYERS = 4


def apply_afresh(state, listed):
    if type(listed) is uno.Play:
        return uno.apply(state, uno.Play(listed.seat, listed.card, listed.color, listed.uno))
    if type(listed) is uno.Choose:
        return uno.apply(state, uno.Choose(listed.seat, listed.option))
    return uno.apply(state, type(listed)(listed.seat))


def ours(rounds, rules=uno.OFFICIAL, *, keep=False, jump=False, afresh=False):
    """Play first rounds through `legal_actions` and `apply`, and count the actions.

    With `keep`, every state of a round is kept. With `jump`, the seats off turn are asked first, and always act.
    With `afresh`, each action is built anew, as one from a click or a socket is, so `apply` judges it in full.
    """
    chance, steps = random.Random(0).random, 0
    apply, legal_actions, out_of_turn_seats = uno.apply, uno.legal_actions, uno.out_of_turn_seats
    if afresh:
        apply = apply_afresh
    ends = {uno.Phase.ROUND_OVER, uno.Phase.MATCH_OVER}
    for seed in range(rounds):
        state = uno.new_game(PLAYERS, rules, seed=seed)
        history = []
        while state.phase not in ends:
            if keep:
                history.append(state)
            if jump and (seats := out_of_turn_seats(state)):
                state = apply(state, legal_actions(state, seats[0])[0])
                continue
            actions = legal_actions(state)
            if (plays := len(actions) - 1) < 2:  # The last action is the one that isn't a play.
                state = apply(state, actions[0])
            elif len(state.hands[state.turn]) == 2:  # Every other play is the silent twin of one that calls UNO.
                state = apply(state, actions[floor(chance() * plays) & ~1])
            else:
                state = apply(state, actions[floor(chance() * plays)])
        steps += state.step
    return steps


def rlcard(rounds, *, keep=False):
    import numpy as np
    from rlcard.games.uno.game import UnoGame

    chance = random.Random(0).random
    game = UnoGame(allow_step_back=keep, num_players=PLAYERS)
    game.np_random = np.random.RandomState(0)
    for _ in range(rounds):
        state, _ = game.init_game()
        while not game.is_over():
            actions = state["legal_actions"]
            state, _ = game.step(actions[floor(chance() * len(actions)) if len(actions) > 1 else 0])
