"""Helpers that many tests share."""

import unoengine as uno


def play(state, *texts):
    """The state after these actions, given as text."""
    for text in texts:
        state = uno.apply(state, uno.parse_action(state, text))
    return state


def faces(cards):
    return sorted(map(str, cards))


def all_cards(state):
    return [*state.draw_pile, *state.discard_pile, *(card for hand in state.hands for card in hand)]
