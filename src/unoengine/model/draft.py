"""Between a frozen state and the draft that the engine works on."""

from __future__ import annotations

import types

from unoengine.model.state import Draft, State

_blank = object.__new__


def advance(state: Draft) -> Draft:
    """A mutable copy for the next action to work on, with no events yet.

    It is written out field by field, since a loop or a constructor costs several times as much.
    """
    t = _blank(Draft)
    t.rules = state.rules
    t.players = state.players
    t.status = state.status
    t.scores = state.scores
    t.round_number = state.round_number
    t.dealer = state.dealer
    t.round_winner = state.round_winner
    t.places = state.places
    t.winners = state.winners
    t.discard_pile = state.discard_pile
    t.color = state.color
    t.turn = state.turn
    t.direction = state.direction
    t.phase = state.phase
    t.pending_draw = state.pending_draw
    t.penalty_from = state.penalty_from
    t.penalty_card = state.penalty_card
    t.challenge_color = state.challenge_color
    t.exposed = state.exposed
    t.drawn_card = state.drawn_card
    t.turn_kept = state.turn_kept
    t.turn_count = state.turn_count
    t.memory = state.memory
    t.events = ()
    t.step = state.step + 1
    t.decision = state.decision
    t._packs = state._packs
    t._retired = state._retired
    t._dry = state._dry
    t._prompts = state._prompts
    t._resume = state._resume
    t._ending = state._ending
    t._next = state._next
    t._skips = state._skips
    t.hands = state.hands
    t.draw_pile = state.draw_pile
    t.seed = state.seed
    t.rules_used = ()
    t._shuffles = state._shuffles
    t._hand_at_play = state._hand_at_play
    t._tally = state._tally
    t._notes = None
    return t


# Python tunes each attribute lookup to the one class that it meets, so `apply` keeps `advance` to itself.
_advance_any = types.FunctionType(advance.__code__.replace(), globals())


def thaw(state: Draft) -> Draft:
    """A mutable copy."""
    t: Draft = _advance_any(state)
    t.step, t.events, t.rules_used = state.step, state.events, state.rules_used
    return t


def freeze(t: Draft) -> State:
    """Turn the draft itself into a `State`. The two share their slots, so nothing is copied."""
    t._notes = None
    t.__class__ = State
    return t  # type: ignore[return-value]


def snapshot(t: Draft) -> State:
    """The draft as it stands, for a hook to read."""
    copy = thaw(t)
    copy.__class__ = State
    return copy  # type: ignore[return-value]
