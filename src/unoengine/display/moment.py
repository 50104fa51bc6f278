"""The table after each of a view's events, so that a front end can animate them one at a time."""

import contextlib
from typing import Any

import attrs

from unoengine.model import events
from unoengine.model.cards import Card, Color
from unoengine.model.errors import UnoError, brief
from unoengine.model.state import View, replaced


@attrs.frozen
class Moment:
    """An `event`, and the table as one seat saw it just afterward. The other fields are named as in a `View`.

    During a deal, `top` and `color` are `None`. `turn` moves when an event says that a seat has it.
    """

    event: events.Event
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    top: Card | None
    color: Color | None
    direction: int
    turn: int
    draw_size: int
    scores: tuple[int, ...]


_Table = dict[str, Any]


def moments(before: View | None, after: View) -> tuple[Moment, ...]:
    """A `Moment` for each event of `after`. The last agrees with `after`, and none shows more than the seat saw.

    Args:
        before: The same seat's earlier view. It may be `None` if the events begin with the first deal of a match.
        after: A view with all the events since `before`, such as `room.view(user, since=before.step)`.

    Raises:
        UnoError: If the events don't lead from one view to the other, as after an undo.
    """
    if not isinstance(after, View) or not isinstance(before, View | None):
        raise UnoError(f"moments takes two views, not {brief(before)} and {brief(after)}.")
    if before is not None and before.seat != after.seat:
        raise UnoError(f"moments takes two views of one seat, not of seats {before.seat} and {after.seat}.")
    table, found = _table_in(before) if before else {}, []
    with contextlib.suppress(LookupError, TypeError, ValueError):  # An event needs a seat or a card that isn't there.
        for event in after.events:
            table |= _changes(table, event, after)
            found.append(Moment(event, **table))
        if table == _table_in(after):
            return tuple(found)
    raise UnoError("These events don't link the two views: ask with since=before.step, or just draw the new view.")


def _table_in(view: View) -> _Table:
    return {name: getattr(view, name) for name in attrs.fields_dict(Moment) if name != "event"}


def _changes(table: _Table, event: events.Event, after: View) -> _Table:
    def holds(seat: int, count: int, cards: tuple[Card, ...] | None = ()) -> _Table:
        sizes = {"hand_sizes": replaced(table["hand_sizes"], seat, count)}
        return sizes | {"hand": cards} if seat == after.seat else sizes

    def gains(seat: int, count: int, cards: tuple[Card, ...] | None) -> _Table:
        return holds(seat, table["hand_sizes"][seat] + count, table["hand"] + (cards or ()))

    def loses(seat: int, count: int, cards: tuple[Card, ...] | None) -> _Table:
        hand = [*table["hand"]]
        for card in cards if cards and seat == after.seat else ():
            hand.remove(card)
        return holds(seat, table["hand_sizes"][seat] - count, tuple(hand))

    match event:
        case events.RoundStarted(number, dealer, seats, deck_size):
            scores = (0,) * len(seats) if number == 1 else table["scores"]
            empty = {"hand": (), "hand_sizes": (0,) * len(scores), "top": None, "color": None}
            return empty | {"direction": 1, "turn": dealer, "draw_size": deck_size, "scores": scores}
        case events.Dealt(seat, count, cards) | events.Drew(seat, count, cards):
            return gains(seat, count, cards) | {"draw_size": table["draw_size"] - count}
        case events.Flipped(card, returned=False):
            return {"top": card, "color": card.color, "draw_size": table["draw_size"] - 1}
        case events.Played(seat, card, named):
            return loses(seat, 1, (card,)) | {"top": card, "color": named or card.color or table["color"], "turn": seat}
        case events.Discarded(seat, cards):
            return loses(seat, len(cards), cards)
        case events.Gave(seat, count, cards, to):
            table |= loses(seat, count, cards)
            return gains(to, count, cards)
        case events.HandReplaced(seat, count, cards):
            return holds(seat, count, cards)
        case events.Retired(seat, count) | events.Left(seat, count) if count:
            to_draw_pile = 0 if getattr(event, "discards", ()) else count
            return holds(seat, 0) | {"draw_size": table["draw_size"] + to_draw_pile}
        case events.TurnedOver(discard_pile=(top, *_), hands=hands):
            return {"top": top, "color": top.color, "hand": () if after.seat is None else hands[after.seat]}
        case events.Reshuffled(count):
            return {"draw_size": count}
        case events.ColorChanged(color):
            return {"color": color}
        case events.Reversed(direction):
            return {"direction": direction}
        case events.TurnChanged(seat):
            return {"turn": seat}
        case events.RoundEnded(scores=scores):
            return {"scores": scores}
        case events.MatchEnded():
            return {"turn": after.turn}  # No `TurnChanged` follows.
        case events.Joined(score=score):
            return {"hand_sizes": (*table["hand_sizes"], 0), "scores": (*table["scores"], score)}
        case events.Rejoined(seat, score):
            return {"scores": replaced(table["scores"], seat, score)}
    return {}
