"""A player that a child can beat."""

from __future__ import annotations

from random import Random

import attrs

from unoengine import Action, CallUno, Catch, Play, View
from unoengine.bots.random_player import random_bot

# How often it leaves out its call, and how often it notices a chance to call late, catch or cut in.
_FORGETS = 0.4
_NOTICES = 0.25


def easy_bot(view: View, rng: Random) -> Action | None:
    """Play as the random bot does, but often forget to call UNO, and miss most chances to catch or cut in."""
    if rng.random() >= _NOTICES:
        if view.seat != view.turn:
            return None
        if view.exposed is not None:
            others = tuple(action for action in view.legal_actions if not isinstance(action, CallUno | Catch))
            view = attrs.evolve(view, legal_actions=others or view.legal_actions)
    return forgetful(random_bot(view, rng), view, rng, _FORGETS)


def forgetful(action: Action | None, view: View, rng: Random, rate: float) -> Action | None:
    """The action, but that often without its UNO call, where the rules allow silence."""
    if isinstance(action, Play) and action.uno and rng.random() < rate:
        silent = attrs.evolve(action, uno=False)
        return silent if silent in view.legal_actions else action
    return action
