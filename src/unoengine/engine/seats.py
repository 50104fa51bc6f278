"""Seats coming and going."""

from __future__ import annotations

import attrs

from unoengine.engine.penalty import clear_challenge, clear_penalty
from unoengine.model.phases import MATCH_OVER, PENALTY, PLAYING, ROUND_OVER, WAITING, Status
from unoengine.model.prompts import Prompt
from unoengine.model.state import Draft, Shared, seat_after


def in_match(t: Shared) -> list[int]:
    """The seats that would be dealt into a new round."""
    return [seat for seat, status in enumerate(t.status) if status is PLAYING or status is WAITING]


def round_is_live(t: Shared) -> bool:
    return t.phase is not ROUND_OVER and t.phase is not MATCH_OVER


def unseat(t: Draft, seat: int, status: Status) -> None:
    """Take a seat out of the round, and out of everything that waits on it."""
    t.status = (*t.status[:seat], status, *t.status[seat + 1 :])
    if not round_is_live(t):
        return
    if t.penalty_from == seat:
        clear_challenge(t)
    if t._next == seat:
        t._next = None
    t._prompts = tuple(filter(None, (_without(t, prompt, seat) for prompt in t._prompts)))
    if t.turn != seat:
        return
    t.turn_kept = False
    if t.color is None:
        t.turn = seat_after(t, seat)
    elif not t._ending:
        if t.phase is PENALTY:
            clear_penalty(t)
        t._ending = True


def _without(t: Draft, prompt: Prompt, seat: int) -> Prompt | None:
    if prompt.seat == seat:
        return attrs.evolve(prompt, seat=seat_after(t, seat)) if prompt.rule is None else None
    if prompt.kind != "seat":
        return prompt
    options = tuple(option for option in prompt.options if option != seat)
    return attrs.evolve(prompt, options=options) if options else None
