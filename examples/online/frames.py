"""A view as the JSON that the page draws. No `State` comes in here, so no hidden card can go out."""

from collections.abc import Iterable, Mapping

import attrs

import unoengine as uno

from .browser import Frame

_AS_THEY_ARE = ["seat", "step", "decision", "phase", "turn", "turn_kept", "direction", "side", "color", "draw_size"]
_AS_THEY_ARE += ["pending_draw", "exposed", "status", "hand_sizes", "scores", "round_winner", "winners"]


def table(view: uno.View, calls: Iterable[uno.SeatAction], language: str) -> Frame:
    """The table and the hand. `calls` are the buttons of a cover screen, each for some seat of the device."""
    plays = [action for action in view.legal_actions if isinstance(action, uno.Play)]
    hand = _cards(view.hand, view, language)
    for card in hand:
        own = [play for play in plays if play.card.face == card["face"]]
        card["plays"] = [{"action": str(play), "color": play.color, "uno": play.uno} for play in own]
    shown = [_cards(cards, view, language) for cards in view.shown_hands]
    buttons = [_button(action, view, language) for action in view.legal_actions if not isinstance(action, uno.Play)]
    return {name: getattr(view, name) for name in _AS_THEY_ARE} | {
        "type": "table",
        "round": view.round_number,
        "target": view.rules.target,
        "off_turn": view.rules.offers_off_turn,
        "until_color": view.penalty_card is not None and view.penalty_card.kind.until_color,
        "next": view.next_seat(),
        "partners": [] if view.seat is None else [seat for seat in view.team(view.seat) if seat != view.seat],
        "standings": [attrs.asdict(line) for line in uno.standings(view) if view.status[line.seat] != "left"],
        "colors": {color: uno.say(color, view, language) for color in view.colors},
        "question": view.prompt and uno.say(view.prompt, view, language),
        "top": _card(view.top, view, language),
        "draw_back": view.draw_back and _card(view.draw_back, view, language, back=True),
        "backs": [_cards(cards, view, language, back=True) for cards in view.backs],
        "open_hands": shown if view.is_round_live else [],
        "shown_hands": [] if view.is_round_live else shown,
        "hand": hand,
        "buttons": buttons + [_button(call, view, language) | {"by": call.seat} for call in calls],
    }


def log(views: Iterable[uno.View], timed_out: Mapping[int, int], language: str) -> list[Frame]:
    """A line for each event of these views. `timed_out` has the steps that the clock took, and for which seat."""
    lines = []
    for view in views:
        if (seat := timed_out.get(view.step)) is not None:
            text = f"{view.players[seat]} ran out of time, so the clock made the move."
            lines.append({"kind": "TimedOut", "step": view.step, "seat": seat, "text": text, "shout": "Time!"})
        told = [event for event in view.events if not isinstance(event, uno.TurnChanged | uno.Escaped)]
        lines += [_line(event, view, language) for event in told]
    return lines


def hint(action: uno.Action, view: uno.View, language: str) -> Frame:
    return _button(action, view, language) | {"type": "hint", "seat": view.seat, "decision": view.decision}


def _cards(cards: Iterable[uno.Card], view: uno.View, language: str, *, back: bool = False) -> list[Frame]:
    return [_card(card, view, language, back=back) for card in uno.sorted_cards(cards)]


def _card(card: uno.Card, view: uno.View, language: str, *, back: bool = False) -> Frame:
    return {
        "face": card.face,
        "label": uno.say(card, view, language),
        "color": card.color,
        "kind": card.kind.name,
        "symbol": card.symbol,
        "points": card.points,
        "regular": card.is_regular,
        "dark": (view.side == "dark") != back,
    }


def _button(action: uno.Action, view: uno.View, language: str) -> Frame:
    """Any action gets a button, even one from a house rule that this file has never heard of."""
    button: Frame = {"action": str(action), "kind": type(action).__name__, "label": uno.say(action, view, language)}
    match action:
        case uno.Choose(option=uno.Card() as card):
            return button | {"card": _card(card, view, language)}
        case uno.Choose(option=uno.Color() as color):
            return button | {"color": color}
    return button


def _line(event: uno.Event, view: uno.View, language: str) -> Frame:
    """A sentence for the log, and for the events that deserve one, a word to pop up over a seat."""
    text, seat = uno.say(event, view, language), getattr(event, "seat", None)
    line: Frame = {"kind": type(event).__name__, "step": view.step, "seat": seat, "text": text}
    match event:
        case uno.Played(uno=True) | uno.CalledUno():
            return line | {"shout": "UNO!"}
        case uno.Played(out_of_turn=True):
            return line | {"shout": "Jump in!"}
        case uno.Drew():
            return line | {"shout": f"+{event.count}"}
        case uno.Skipped():
            return line | {"shout": "Skipped"}
        case uno.Caught():
            return line | {"seat": event.target, "shout": "Caught!"}
        case uno.HandShown() | uno.HandReplaced():
            brief = uno.say(event.seen_by(None), view, language)
            return line | {"brief": brief, "cards": _cards(event.cards or (), view, language)}
        case uno.RoundEnded():
            return line | {"points": event.points}
    return line
