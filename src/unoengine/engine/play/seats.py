"""Passing seats over, and taking one out of a round."""

from __future__ import annotations

import attrs

from unoengine.engine.play import penalty
from unoengine.model.actions import Prompt
from unoengine.model.cards import CardKind
from unoengine.model.phases import PLAYING, Status
from unoengine.model.state import Draft, replaced, seat_after


def unseat(t: Draft, seat: int, status: Status) -> None:
    """Take a seat out of the round, and out of everything that waits on it."""
    t.status = replaced(t.status, seat, status)
    if not t.is_round_live:
        return
    penalty.drop_seat(t, seat)
    if t._next == seat:
        t._next = None
    t._prompts = tuple(filter(None, (_without(t, prompt, seat) for prompt in t._prompts)))
    if t.turn != seat:
        return
    t.turn_kept = False
    if t.color is None and not t._ending:  # The opening color, and the first turn with it, pass on.
        t.turn = seat_after(t, seat)
    else:
        t._ending = True


def _without(t: Draft, prompt: Prompt, seat: int) -> Prompt | None:
    if prompt.seat == seat:
        return attrs.evolve(prompt, seat=seat_after(t, seat)) if prompt.rule is None else None
    if prompt.kind != "seat":
        return prompt
    options = tuple(option for option in prompt.options if option != seat)
    return attrs.evolve(prompt, options=options) if options else None


def skips_of(t: Draft, kind: CardKind) -> int:
    """How many seats a card passes over. With two in play, one that does nothing but reverse skips."""
    return kind.skips or int(kind.reverses and not kind.draws and not kind.again and t.status.count(PLAYING) == 2)
