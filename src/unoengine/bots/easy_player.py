"""A player that a child can beat, and the two lapses that it shares with the smart one."""

from __future__ import annotations

from random import Random

import attrs

from unoengine import Accept, Action, CallUno, Catch, Draw, Pass, Play, View
from unoengine.bots.random_player import random_bot, without_a_card
from unoengine.fast.smart_weights import EASY_FORGETS, EASY_NOTICES, ENDLESS_TURNS, HOLD_BACK, SPENT_PILES


def easy_bot(view: View, rng: Random) -> Action | None:
    """Play as the random bot does, but often forget to call UNO, and miss most chances to catch or cut in."""
    if rng.random() >= EASY_NOTICES:
        if view.seat != view.turn:
            return None
        if view.exposed is not None:
            others = tuple(action for action in view.legal_actions if not isinstance(action, CallUno | Catch))
            view = attrs.evolve(view, legal_actions=others or view.legal_actions)
    action = random_bot(view, rng)
    if isinstance(action, Play) and view.seat == view.turn and len(view.hand) > 1 and holds_back(view, rng):
        return without_a_card(view.legal_actions, rng)
    return forgetful(action, view, rng, EASY_FORGETS)


def holds_back(view: View, rng: Random) -> bool:
    """Whether to keep a playable card, so as to break out when the last few cards seem to be going round for ever."""
    if view.turn_count < ENDLESS_TURNS or view.draw_size + len(view.discard_pile) > SPENT_PILES:
        return False
    if view.seat != view.turn:
        return True
    return any(isinstance(action, Draw | Pass | Accept) for action in view.legal_actions) and rng.random() < HOLD_BACK


def forgetful(action: Action | None, view: View, rng: Random, rate: float) -> Action | None:
    """The action, but that often without its UNO call, where the rules allow silence."""
    if isinstance(action, Play) and action.uno and rng.random() < rate:
        silent = attrs.evolve(action, uno=False)
        return silent if silent in view.legal_actions else action
    return action
