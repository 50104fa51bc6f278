"""All that one seat may know of a match."""

from __future__ import annotations

import attrs

from unoengine.model.actions import SeatAction
from unoengine.model.cards import Card
from unoengine.model.state import Shared, State, T, unpickle


@attrs.define(kw_only=True, eq=False, repr=False, weakref_slot=False)
class ViewDraft(Shared):
    """A view while it is filled in."""

    seat: int | None
    """Whose view it is; `None` is a spectator's."""
    hand: tuple[Card, ...]
    """The seat's own cards."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    draw_size: int
    """How many cards the draw pile holds."""
    legal_actions: tuple[SeatAction, ...]
    """What the seat may do now."""
    shown_hands: tuple[tuple[Card, ...], ...]
    """Every seat's cards once the round or the match is over; until then, empty. While a house rule lays some
    hands open, it has those, and `()` for each of the others."""
    backs: tuple[tuple[Card, ...], ...] = ()
    """With a two-faced deck, the other face of each seat's cards, sorted. It is `()` for the view's own seat, and
    for every seat in a spectator's view."""
    draw_back: Card | None = None
    """With a two-faced deck, the other face of the draw pile's top card."""


@attrs.frozen(kw_only=True, repr=False, weakref_slot=False)
class View(ViewDraft):
    """All that one seat may know, made by `view`. It has no hidden card, no seed and no link to its state."""

    __getstate__, __setstate__ = State.__getstate__, unpickle

    def __repr__(self) -> str:
        holder = "a spectator" if self.seat is None else f"seat {self.seat} [{' '.join(map(str, self.hand))}]"
        return f"<View of {holder}, {self._summary()}>"


def none_if_null(value: T) -> T | None:
    """JavaScript's `null` reaches Python in Pyodide as an object of its own, and is meant as `None`."""
    return None if type(value).__name__ == "JsNull" else value
