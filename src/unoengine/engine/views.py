"""What one seat may know. A view copies only the fields named here, so a new field is hidden until it is added."""

from __future__ import annotations

from collections.abc import Iterable

from unoengine.engine.legality import legal_actions
from unoengine.model.errors import UnoError, brief
from unoengine.model.events import Event
from unoengine.model.memory import Memo
from unoengine.model.phases import MATCH_OVER, ROUND_OVER
from unoengine.model.prompts import Prompt
from unoengine.model.state import State, checked_seat, not_a_state
from unoengine.model.view import View, ViewDraft

_NO_EVENTS = ()
_blank = object.__new__


def view(state: State, seat: int | None, *, events: Iterable[Event] | None = None) -> View:
    """All that a seat may know of the match. `None` is a spectator.

    Args:
        state: The match.
        seat: Who is looking.
        events: The events to put in the view, as that seat saw them. By default, those of the last action;
            a host that hasn't shown the seat every step passes all that it missed.
    """
    if type(state) is not State:
        raise not_a_state(state)
    if seat is not None and (type(seat) is not int or not 0 <= seat < len(state.players)):
        seat = checked_seat(state, seat)
    v = _blank(ViewDraft)
    v.rules = state.rules
    v.players = state.players
    v.status = state.status
    v.scores = state.scores
    v.round_number = state.round_number
    v.dealer = state.dealer
    v.round_winner = state.round_winner
    v.places = state.places
    v.winners = state.winners
    v.discard_pile = state.discard_pile
    v.color = state.color
    v.turn = state.turn
    v.direction = state.direction
    v.phase = phase = state.phase
    v.pending_draw = state.pending_draw
    v.penalty_from = state.penalty_from
    v.penalty_card = state.penalty_card
    v.challenge_color = state.challenge_color
    v.exposed = state.exposed
    v.turn_count = state.turn_count
    v.step = state.step
    v.decision = state.decision
    v._packs = state._packs
    v._retired = state._retired
    v._dry = state._dry
    v._resume = resume = state._resume
    v._ending = state._ending
    v._next = state._next
    v._skips = state._skips

    is_mover = seat == (resume[0] if resume else state.turn)
    v.drawn_card = state.drawn_card if is_mover else None
    # Behind a prompt, a kept turn may yet lapse, and would tell of a hand for nothing.
    v.turn_kept = state.turn_kept and (is_mover or not resume)
    v._prompts = state._prompts and _prompts_seen(state, seat)
    v.memory = state.memory and _memory_seen(state, seat)
    v.events = () if events is _NO_EVENTS else _events_seen(state.events if events is None else events, seat)
    v.seat = seat
    v.hand = () if seat is None else state.hands[seat]
    sizes = []
    for hand in state.hands:
        sizes.append(len(hand))
    v.hand_sizes = tuple(sizes)
    v.draw_size = len(state.draw_pile)
    v.legal_actions = legal_actions(state, seat)
    v.shown_hands = state.hands if phase is ROUND_OVER or phase is MATCH_OVER else ()
    v.__class__ = View
    return v  # type: ignore[return-value]


def _prompts_seen(state: State, seat: int | None) -> tuple[Prompt, ...]:
    return tuple([prompt.seen_by(seat) for prompt in state._prompts])


def _memory_seen(state: State, seat: int | None) -> tuple[Memo, ...]:
    return tuple([memo for memo in state.memory if memo.shown_to is not None and memo.shown_to in ("all", seat)])


def _events_seen(events: Iterable[Event], seat: int | None) -> tuple[Event, ...]:
    try:
        return tuple([event.seen_by(seat) if event.private_fields else event for event in events])
    except (AttributeError, TypeError):
        raise UnoError(f"events must be a list of events, from state.events, not {brief(events)}.") from None
