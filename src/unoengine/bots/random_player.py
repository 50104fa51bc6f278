"""The random player, the baseline of every measurement, and the easy one, which is that player with lapses."""

from collections.abc import Sequence
from math import floor
from random import Random

import attrs

from unoengine import Accept, Action, CallUno, Card, Catch, Challenge, Choose, Do, Draw, Pass, Play, View
from unoengine.fast.smart_weights import EASY_FORGETS, EASY_NOTICES, ENDLESS_TURNS, HOLD_BACK, SPENT_PILES
from unoengine.model.arguments import T


def random_bot(view: View, rng: Random) -> Action | None:
    """Play any playable card, and draw only when stuck.

    A card held twice counts twice, and colors and prompts are chosen uniformly. It always calls UNO, stacks, jumps in
    and catches whenever it can, and never challenges.
    """
    if not view.legal_actions:
        return None
    return random_action(view.legal_actions, view.hand, view.exposed, view.seat == view.turn, len(view.players), rng)


def random_action(
    legal: tuple[Action, ...], hand: tuple[Card, ...], exposed: int | None, on_turn: bool, seats: int, rng: Random
) -> Action | None:
    """`random_bot`, given just the parts of the view that it reads, so that a simulation needn't build the rest."""
    count = len(legal)
    if on_turn and count == 1:
        return legal[0]
    if exposed is not None:
        if call := call_or_catch(legal, exposed):
            return call
    elif count == 2 and type(legal[0]) is Play and type(legal[1]) is Draw:
        return legal[0]

    # Plays are listed first, so a card's place here is that of its first play, the one with any UNO call.
    # These loops aren't comprehensions because, before Python 3.12, each of those costs a call.
    playable, held = [], []
    for action in legal:
        if type(action) is Play:
            playable.append(action.card)
    if (count > len(playable) + 1 or type(legal[-1]) is Do) and (move := chance_move(legal, on_turn, seats, rng)):
        return move
    if not playable:
        return without_a_card(legal, rng) if on_turn else None
    for card in hand:
        if card in playable:
            held.append(card)
    card = held[floor(rng.random() * len(held))]
    return _way_to_play(legal, card, rng) if card.is_wild else legal[playable.index(card)]


def _way_to_play(legal: tuple[Action, ...], wild: Card, rng: Random) -> Play:
    plays = [action for action in legal if type(action) is Play and action.card is wild]
    return pick([play for play in plays if play.uno] or plays, rng)


def pick(options: Sequence[T], rng: Random) -> T:
    # Of all Random's methods, only `random` is promised to give the same numbers on every Python.
    return options[floor(rng.random() * len(options))]


def call_or_catch(legal: tuple[Action, ...], exposed: int | None) -> Action | None:
    """The late call or the true catch. A house rule may also offer catches that cost cards."""
    for action in legal:
        is_own_call = isinstance(action, CallUno) and action.seat == exposed
        if is_own_call or (isinstance(action, Catch) and action.target == exposed):
            return action
    return None


def chance_move(legal: tuple[Action, ...], on_turn: bool, seats: int, rng: Random) -> Action | None:
    """Now and then, one of a house rule's own moves.

    Once in `seats` times keeps a round moving even if the move is always open to every seat.
    """
    moves = [action for action in legal if isinstance(action, Do)]
    return pick(moves, rng) if moves and is_left_to_chance(legal, on_turn) and rng.random() * seats < 1 else None


def is_left_to_chance(legal: tuple[Action, ...], on_turn: bool) -> bool:
    """Whether a rule's own move is an extra. Where the draw is barred it stands in for that, and is a last resort."""
    return not on_turn or any(isinstance(action, Draw | Pass | Accept | Choose) for action in legal)


def without_a_card(legal: tuple[Action, ...], rng: Random) -> Action:
    """What the seat on turn does if it plays no card: choose, draw, pass, accept or deal, or whatever is left."""
    if answers := [action for action in legal if isinstance(action, Choose)]:
        return pick(answers, rng)
    for action in legal:
        if not isinstance(action, Play | Challenge | Catch | CallUno | Do):
            return action
    return pick([action for action in legal if isinstance(action, Do)] or legal, rng)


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
    """The action, with its UNO call left out at that rate where the rules allow silence."""
    if isinstance(action, Play) and action.uno and rng.random() < rate:
        silent = attrs.evolve(action, uno=False)
        return silent if silent in view.legal_actions else action
    return action
