"""A penalty, from the card that sets it to the seat that draws it."""

from __future__ import annotations

from unoengine.model.state import Draft


def clear_challenge(t: Draft) -> None:
    t.challenge_color = None
    t._hand_at_play = ()


def clear_penalty(t: Draft) -> None:
    t.pending_draw = 0
    t.penalty_from = t.penalty_card = None
    clear_challenge(t)
