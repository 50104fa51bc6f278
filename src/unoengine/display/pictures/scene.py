"""What a state or a view shows, in the one shape that both its text and its picture are made from."""

import unoengine as uno
from unoengine import Card, Color, Phase, State, Status, View
from unoengine.display.grids import counted
from unoengine.display.pictures.cards import card_name
from unoengine.model.errors import listing

_NEWS_SHOWN = 4
_ABSENCES = {Status.WAITING: "waiting", Status.OUT: "out", Status.LEFT: "left"}


class Seat:
    """One seat as the onlooker sees it. `cards` is empty for a hand held face down, and `backs` for unseen backs."""

    def __init__(self, table: State | View, number: int) -> None:
        self.number, self.name, self.score = number, table.players[number], table.scores[number]
        if isinstance(table, State):
            cards = table.hands[number]
        else:
            shown = table.shown_hands[number] if table.shown_hands else ()
            cards = table.hand if number == table.seat else shown
        self.cards = uno.sorted_cards(cards)
        self.size = table.hand_sizes[number] if isinstance(table, View) else len(cards)
        self.backs = table.backs[number] if isinstance(table, View) and table.backs and table.is_round_live else ()
        self.playable = _playable(table, number)
        self.on_turn = number == table.turn and not table.is_over
        self.notes = _notes(table, number)


def _playable(table: State | View, seat: int) -> frozenset[Card]:
    if isinstance(table, View):
        return frozenset(play.card for play in table.legal_actions if isinstance(play, uno.Play) and play.seat == seat)
    try:
        return frozenset(uno.playable_cards(table, seat))
    except uno.RuleError:  # The author of a broken rule needs to see the table most of all.
        return frozenset()


def _notes(table: State | View, seat: int) -> tuple[str, ...]:
    live = table.is_round_live
    facts = {
        "you": isinstance(table, View) and seat == table.seat,
        "winner": seat in table.winners or (seat == table.round_winner and not table.is_over),
        f"no {table.rules.call} call": seat == table.exposed,
        "open hand": live and isinstance(table, View) and bool(table.shown_hands and table.shown_hands[seat]),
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


def draw_back(table: State | View) -> Card | None:
    if isinstance(table, View):
        return table.draw_back
    return table._backs.draw_pile[0] if table._backs and table.draw_pile else None


def owed_color(table: State | View) -> str:
    """The color that the pending penalty is drawn until, if it is one of those."""
    until = table.penalty_card and table.penalty_card.kind.until_color
    return table.rules.deck.color_name(table.color) if until and table.color else ""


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
        task = f"choose: {uno.say(prompt, table)}"
        options = [table.players[x] if prompt.kind == "seat" and isinstance(x, int) else x for x in prompt.options]
        options = [uno.say(option, table) if isinstance(option, Color) else option for option in options]
        task += f" ({listing(options)})" if options else ""
    elif table.phase is Phase.PENALTY:
        owed = f"until {color}" if (color := owed_color(table)) else counted(table.pending_draw, "card")
        task = f"{'challenge' if table.challenge_color else 'answer'} or draw {owed}."
    elif table.phase is Phase.DRAWN:
        task = f"decide on the drawn {table.drawn_card.label if table.drawn_card else 'card'}."
    else:
        task = "add a card or pass." if table.turn_kept else "play."
    return f"Round {table.round_number}: {name} to {task}"


def color_in_force(table: State | View) -> str:
    if table.color is None:
        return f"no {'suit' if table.rules.deck.has_suits else 'color'} yet"
    return f"{table.color} ({table.color.suit_name})" if table.rules.deck.has_suits else str(table.color)


def sentences(table: State | View) -> list[str]:
    """The events that a look at the table doesn't already tell."""
    return [uno.say(event, table) for event in table.events if not isinstance(event, uno.TurnChanged | uno.Dealt)]


def news(table: State | View) -> str:
    """What has just happened."""
    told = sentences(table)
    return " ".join(["..."] * (len(told) > _NEWS_SHOWN) + told[-_NEWS_SHOWN:])


def side_note(table: State | View) -> list[str]:
    """A line on which side is up, or none if the deck has only one."""
    back = f" The draw pile's back is {card}." if (card := draw_back(table)) else ""
    return [f"The {table.side} side is up.{back}"] * (len(table.rules.deck.sides) > 1)


def summary(table: State | View) -> str:
    """The picture's text alternative, for a reader who can't see it."""
    own = table.hand if isinstance(table, View) else ()
    hand = f" Your hand: {', '.join(card.label for card in uno.sorted_cards(own))}." if own else ""
    sizes = table.hand_sizes if isinstance(table, View) else map(len, table.hands)
    held = ", ".join(f"{name} {size}" for name, size in zip(table.players, sizes, strict=True))
    top = f"Top card: {card_name(table.top)}. In force: {color_in_force(table)}."
    return " ".join([headline(table), top, *side_note(table), f"Cards held: {held}.{hand}"])
