"""What a state or a view shows, in the one shape that both its text and its picture are made from."""

from __future__ import annotations

import attrs

from unoengine import (
    Card,
    Color,
    Dealt,
    Event,
    Phase,
    Play,
    RuleError,
    State,
    Status,
    TurnChanged,
    View,
    playable_cards,
)
from unoengine.display.wording import counted
from unoengine.model.errors import listing

_NEWS_SHOWN = 4
_ABSENCES = {Status.WAITING: "waiting", Status.OUT: "out", Status.LEFT: "left"}


@attrs.frozen
class Seat:
    """One seat as the onlooker sees it. `cards` is `None` for a hand held face down."""

    number: int
    name: str
    score: int
    size: int
    cards: tuple[Card, ...] | None
    playable: frozenset[Card]
    on_turn: bool
    notes: tuple[str, ...]


def in_order(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    order = [*Color, None]
    return tuple(sorted(cards, key=lambda c: (order.index(c.color), c.number is None, c.number or 0, c.face)))


def seats(table: State | View) -> list[Seat]:
    found = []
    for seat, name in enumerate(table.players):
        cards: tuple[Card, ...] | None
        if isinstance(table, State):
            cards, size = table.hands[seat], len(table.hands[seat])
        else:
            own = table.hand if seat == table.seat else None
            cards, size = table.shown_hands[seat] if table.shown_hands else own, table.hand_sizes[seat]
        cards = cards and in_order(cards)
        on_turn = seat == table.turn and not table.is_over
        notes = _notes(table, seat)
        found.append(Seat(seat, name, table.scores[seat], size, cards, _playable(table, seat), on_turn, notes))
    return found


def _playable(table: State | View, seat: int) -> frozenset[Card]:
    if isinstance(table, View):
        return frozenset(play.card for play in table.legal_actions if isinstance(play, Play) and play.seat == seat)
    try:
        return frozenset(playable_cards(table, seat))
    except RuleError:  # The author of a broken rule needs to see the table most of all.
        return frozenset()


def _notes(table: State | View, seat: int) -> tuple[str, ...]:
    live = table.is_round_live
    facts = {
        "you": isinstance(table, View) and seat == table.seat,
        "winner": seat in table.winners or (seat == table.round_winner and not table.is_over),
        "no UNO call": seat == table.exposed,
        "dealer": live and seat == table.dealer,
    }
    notes = [note for note, holds in facts.items() if holds]
    if live and seat in table.places:
        notes.append(f"place {table.places.index(seat) + 1}")
    elif table.status[seat] in _ABSENCES and "winner" not in notes:
        notes.append(_ABSENCES[table.status[seat]])
    return tuple(notes)


def draw_size(table: State | View) -> int:
    return len(table.draw_pile) if isinstance(table, State) else table.draw_size


def headline(table: State | View) -> str:
    """What the table is waiting for, or how the match ended."""
    name = table.players[table.turn]
    if table.is_over:
        return f"{listing((table.players[seat] for seat in table.winners), 'and')} won the match."
    if table.phase is Phase.ROUND_OVER:
        if table.round_winner is None:
            return f"Round {table.round_number} had no winner. {name} to deal."
        return f"{table.players[table.round_winner]} won round {table.round_number}. {name} to deal."
    if prompt := table.prompt:
        task = f"choose: {prompt.question}"
        options = [table.players[x] if prompt.kind == "seat" and isinstance(x, int) else x for x in prompt.options]
        task += f" ({listing(options)})" if options else ""
    elif table.phase is Phase.PENALTY:
        ways = ["challenge" if table.challenge_color else "answer", f"draw {counted(table.pending_draw, 'card')}"]
        task = f"{listing(ways)}."
    elif table.phase is Phase.DRAWN:
        task = f"decide on the drawn {table.drawn_card.label if table.drawn_card else 'card'}."
    else:
        task = "add a card or pass." if table.turn_kept else "play."
    return f"Round {table.round_number}: {name} to {task}"


def color_in_force(table: State | View) -> str:
    if table.color is None:
        return f"no {'suit' if table.rules.deck.kind == 'regular' else 'color'} yet"
    return f"{table.color} ({table.color.suit_name})" if table.rules.deck.kind == "regular" else str(table.color)


def sentences(events: tuple[Event, ...], players: tuple[str, ...]) -> list[str]:
    """The events that a look at the table doesn't already tell."""
    return [event.describe(players) for event in events if not isinstance(event, TurnChanged | Dealt)]


def news(table: State | View) -> str:
    """What has just happened."""
    told = sentences(table.events, table.players)
    return " ".join(["..."] * (len(told) > _NEWS_SHOWN) + told[-_NEWS_SHOWN:])
