"""A view as the JSON that the page draws. No `State` comes in here, so no hidden card can go out."""

import functools
from collections.abc import Iterable

import unoengine as uno

from .browser import Frame
from .settings import MAX_SEATS

_COLOR_ORDER = {color: place for place, color in enumerate([*uno.Color, None])}


def waiting(rules: uno.Ruleset, bots: int) -> Frame:
    return {"type": "waiting", "bots": bots, "max_seats": MAX_SEATS, "sheet": _sheet(rules)}


def table(view: uno.View, *, afresh: bool) -> Frame:
    """All that the page shows. Its log is the view's events, which replace the old log if `afresh`."""
    plays = [action for action in view.legal_actions if isinstance(action, uno.Play)]
    frame: Frame = {
        "type": "table",
        "seat": view.seat,
        "step": view.step,
        "decision": view.decision,
        "phase": view.phase,
        "round": view.round_number,
        "turn": view.turn,
        "next": view.next_seat(),
        "direction": view.direction,
        "color": view.color,
        "top": _card(view.top),
        "draw_size": view.draw_size,
        "pending_draw": view.pending_draw,
        "exposed": view.exposed,
        "question": view.prompt and view.prompt.question,
        "status": view.status,
        "hand_sizes": view.hand_sizes,
        "scores": view.scores,
        "target": view.rules.target,
        "round_winner": view.round_winner,
        "winners": view.winners,
        "shown_hands": [[_card(card) for card in _sorted(hand)] for hand in view.shown_hands],
        "hand": [
            _card(card) | {"plays": [_play(play) for play in plays if play.card == card]} for card in _sorted(view.hand)
        ],
        "buttons": [_button(view, action) for action in view.legal_actions if not isinstance(action, uno.Play)],
        "log": [_line(view, event) for event in view.events if not isinstance(event, uno.TurnChanged | uno.Escaped)],
        "afresh": afresh,
    }
    return frame | {"sheet": _sheet(view.rules)} if afresh else frame


def open_calls(views: Iterable[uno.View]) -> list[Frame]:
    """The buttons of a cover screen: calls and catches, which say nothing about anyone's cards."""
    return [
        _button(view, action) | {"by": action.seat}
        for view in views
        for action in view.legal_actions
        if isinstance(action, uno.CallUno | uno.Catch)
    ]


@functools.lru_cache(maxsize=256)
def _sheet(rules: uno.Ruleset) -> tuple[tuple[str, ...], ...]:
    return uno.rule_sheet(rules).quick_reference.rows


def _sorted(cards: Iterable[uno.Card]) -> list[uno.Card]:
    return sorted(cards, key=lambda card: (_COLOR_ORDER[card.color], card.points, card.face))


def _card(card: uno.Card) -> Frame:
    return {
        "face": card.face,
        "label": card.label,
        "color": card.color,
        "kind": card.kind.name,
        "symbol": card.symbol,
        "regular": card.is_regular,
    }


def _play(play: uno.Play) -> Frame:
    return {"action": str(play), "color": play.color, "uno": play.uno}


def _button(view: uno.View, action: uno.Action) -> Frame:
    """Any action gets a button, even one from a house rule that this file has never heard of."""
    button: Frame = {"action": str(action), "kind": type(action).__name__}
    match action:
        case uno.Choose(option=uno.Card() as card):
            return button | {"label": card.label, "card": _card(card)}
        case uno.Choose(option=uno.Color() as color):
            return button | {"label": color.title(), "color": color}
        case uno.Choose(option=int(seat)) if view.prompt and view.prompt.kind == "seat":
            label = view.players[seat]
        case uno.Choose(option=option):
            label = str(option)
        case uno.Catch(target=target):
            label = f"Catch {view.players[target]}!"
        case uno.Accept():
            label = f"Take {view.pending_draw}"
        case uno.CallUno():
            label = "UNO!"
        case uno.Do(name=name):
            label = name.capitalize()
        case _:
            label = type(action).__name__
    return button | {"label": label}


def _line(view: uno.View, event: uno.Event) -> Frame:
    """A sentence for the log, and for the events that deserve one, a word to pop up over a seat."""
    line: Frame = {"kind": type(event).__name__, "text": event.describe(view.players)}
    match event:
        case uno.Played(uno=True) | uno.CalledUno():
            return line | {"seat": event.seat, "shout": "UNO!"}
        case uno.Played():
            return line | {"seat": event.seat, "shout": "Jump in!" if event.out_of_turn else None}
        case uno.Drew():
            return line | {"seat": event.seat, "shout": f"+{event.count}"}
        case uno.Skipped():
            return line | {"seat": event.seat, "shout": "Skipped"}
        case uno.Caught():
            return line | {"seat": event.target, "shout": "Caught!"}
    return line
