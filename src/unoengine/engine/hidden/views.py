"""What one seat may know. A view copies only the fields named here, so a new field is hidden until it is added."""

from collections.abc import Iterable

from unoengine.engine.legal.legality import legal_actions
from unoengine.model.arguments import none_if_null
from unoengine.model.cards import Card, sorted_cards
from unoengine.model.errors import UnoError, brief
from unoengine.model.events import Event
from unoengine.model.hooks import call
from unoengine.model.state import Backs, State, View, ViewDraft, checked_seat, copier, not_a_state

_NO_EVENTS = ()
_OPEN_FIELDS = (
    *("rules", "players", "status", "scores", "round_number", "dealer", "round_winner", "places", "winners"),
    *("discard_pile", "color", "turn", "direction", "phase", "exposed", "turn_count", "step", "decision"),
    *("pending_draw", "penalty_from", "penalty_card", "challenge_color", "side"),
    *("_packs", "_retired", "_found_no_card", "_resume", "_ending", "_next", "_skips", "_barred", "_open", "_seated"),
)
_with_open_fields = copier(ViewDraft, _OPEN_FIELDS)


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
        seat = None if none_if_null(seat) is None else checked_seat(state, seat)
    v = _with_open_fields(state)
    is_mover = (state.drawn_card or state.turn_kept) and seat == state.mover
    v.drawn_card = state.drawn_card if is_mover else None
    # While a prompt is open a kept turn may still lapse, so others aren't told: it would hint at the hand.
    v.turn_kept = state.turn_kept and bool(is_mover or not state._resume)
    v._prompts = state._prompts and tuple([prompt.seen_by(seat) for prompt in state._prompts])
    v.memory = state.memory and tuple([memo for memo in state.memory if memo._is_shown_to(seat)])
    v.events = () if events is _NO_EVENTS else _events_seen(state.events if events is None else events, seat)
    v.seat = seat
    v.hand = () if seat is None else state.hands[seat]
    v.hand_sizes = tuple(map(len, state.hands))
    v.draw_size = len(state.draw_pile)
    v.legal_actions = legal_actions(state, seat)
    v.shown_hands = state.hands
    if state.is_round_live:
        v.shown_hands = _hands_in_sight(state) if state._open or state.rules._hooks.lies_open else ()
    v.backs, v.draw_back = ((), None) if state._backs is None else _backs_seen(state._backs, seat)
    v.__class__ = View
    return v  # type: ignore[return-value]


def _hands_in_sight(state: State) -> tuple[tuple[Card, ...], ...]:
    asked = state.rules._hooks.lies_open
    seats = [n for n, hand in enumerate(state.hands) if hand]
    in_sight = [n for n in seats if n in state._open or any(call(rule, "lies_open", state, n) for rule in asked)]
    return tuple([hand if n in in_sight else () for n, hand in enumerate(state.hands)]) if in_sight else ()


def _backs_seen(backs: Backs, seat: int | None) -> tuple[tuple[tuple[Card, ...], ...], Card | None]:
    # Hosts show a spectator's view to the whole table, which would show each seat its own backs.
    seen = [() if seat in (None, holder) else sorted_cards(hand) for holder, hand in enumerate(backs.hands)]
    return tuple(seen), backs.draw_pile[0] if backs.draw_pile else None


def _events_seen(events: Iterable[Event], seat: int | None) -> tuple[Event, ...]:
    try:
        return tuple([event.seen_by(seat) if event.private_fields else event for event in events])
    except (AttributeError, TypeError):
        raise UnoError(f"events must be a list of events, from state.events, not {brief(events)}.") from None
