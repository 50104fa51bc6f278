"""A view as the JSON that the page draws. No `State` comes in here, so no hidden card can go out."""

from collections.abc import Iterable, Mapping, Sequence

import attrs

import unoengine as uno

from .attendance import Attendance
from .browser import Frame
from .game import Game, owner
from .languages import Language
from .menu import goal

_AS_THEY_ARE = ["seat", "step", "decision", "phase", "turn", "turn_kept", "direction", "side", "color", "draw_size"]
_AS_THEY_ARE += ["pending_draw", "exposed", "status", "hand_sizes", "scores", "round_winner", "winners"]


def people(game: Game, here: Attendance) -> list[Frame]:
    """`away` is off the page or idle, and `absent` is off the page. One who `left` may have a score in the result."""
    active, absent, asking = here.active(game), here.absent(game), here.asking
    names = {member.name for member in game.room.members}
    return [
        {
            "name": member.name,
            "bot": member.user is None,
            "away": bool(member.user) and owner(member) not in active,
            "absent": owner(member) in absent,
            "left": member.name not in names,
            "stand_in": bool(member.user and member.bot),
            "ready": owner(member) in asking,
        }
        for member in game.chairs
    ]


def table(view: uno.View, calls: Iterable[uno.SeatAction], language: Language) -> Frame:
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
        "call": view.rules.call,
        "off_turn": view.rules.offers_off_turn,
        "until_color": view.penalty_card is not None and view.penalty_card.kind.until_color,
        "next": view.next_seat(),
        "partners": [] if view.seat is None else [seat for seat in view.team(view.seat) if seat != view.seat],
        "standings": [attrs.asdict(line) for line in uno.standings(view) if view.status[line.seat] != "left"],
        "colors": {color: language.say(color, view) for color in view.colors},
        "question": view.prompt and language.say(view.prompt, view),
        "top": _card(view.top, view, language),
        "draw_back": view.draw_back and _card(view.draw_back, view, language, back=True),
        "backs": [_cards(cards, view, language, back=True) for cards in view.backs],
        "open_hands": shown if view.is_round_live else [],
        "shown_hands": [] if view.is_round_live else shown,
        "hand": hand,
        "buttons": buttons + [_button(call, view, language) | {"by": call.seat} for call in calls],
    }


def log(views: Iterable[uno.View], timed_out: Mapping[int, int], language: Language) -> list[Frame]:
    """A line for each event of these views. `timed_out` has the steps that the clock took, and for which seat."""
    lines = []
    for view in views:
        if (seat := timed_out.get(view.step)) is not None:
            text = language.tell("{name} ran out of time, so the clock made the move.", name=view.players[seat])
            shout = language.tell("Time!")
            lines.append({"kind": "TimedOut", "step": view.step, "seat": seat, "text": text, "shout": shout})
        told = [event for event in view.events if not isinstance(event, uno.TurnChanged | uno.Escaped)]
        lines += [_line(event, view, language) for event in told]
    return lines


def result(view: uno.View, outcomes: Sequence[uno.Event], language: Language) -> Frame:
    """What each seat counted as and added, with the library's words wherever its cards don't show why."""
    rows: list[Frame] = [{"count": None, "points": 0, "notes": []} for _ in view.players]
    counted = next((event for event in outcomes if isinstance(event, uno.HandsCounted)), None)
    ended = next((event for event in outcomes if isinstance(event, uno.RoundEnded)), None)
    for event in outcomes:
        if isinstance(event, uno.WentOut | uno.DrawStopped | uno.Retired):
            rows[event.seat]["notes"].append(language.say(event, view))
    if ended and any(ended.points):
        counts = counted.counts if counted else [sum(card.points for card in hand) for hand in ended.hands]
        for row, count, points in zip(rows, counts, ended.points, strict=False):
            row.update(count=None if view.rules.scoring_in_force == "rounds_won" else count, points=points)
    sums = counted and language.say(counted, view)
    return {"rows": rows, "sums": sums, "scored": ended is not None, "goal": goal(view.rules, language)}


def hint(chances: Mapping[uno.Action, float], view: uno.View, language: Language) -> Frame:
    best, *others = [_button(action, view, language) | {"chance": chance} for action, chance in chances.items()]
    return best | {"type": "hint", "seat": view.seat, "decision": view.decision, "next": others[0] if others else None}


def _cards(cards: Iterable[uno.Card], view: uno.View, language: Language, *, back: bool = False) -> list[Frame]:
    return [_card(card, view, language, back=back) for card in uno.sorted_cards(cards)]


def _card(card: uno.Card, view: uno.View, language: Language, *, back: bool = False) -> Frame:
    return {
        "face": card.face,
        "label": language.say(card, view),
        "color": card.color,
        "kind": card.kind.name,
        "symbol": card.symbol,
        "points": card.points,
        "regular": card.is_regular,
        "dark": (view.side == "dark") != back,
    }


def _button(action: uno.Action, view: uno.View, language: Language) -> Frame:
    """Any action gets a button, even one from a house rule that this file has never heard of."""
    button: Frame = {"action": str(action), "kind": type(action).__name__, "label": language.say(action, view)}
    match action:
        case uno.Choose(option=uno.Card() as card):
            return button | {"card": _card(card, view, language)}
        case uno.Choose(option=uno.Color() as color):
            return button | {"color": color}
        case uno.Choose(option=int(seat)) if view.prompt and view.prompt.kind == "seat":
            return button | {"name": view.players[seat]}
    return button


def _line(event: uno.Event, view: uno.View, language: Language) -> Frame:
    """A sentence for the log, and for the events that deserve one, a word to pop up over a seat."""
    text, seat = language.say(event, view), getattr(event, "seat", None)
    line: Frame = {"kind": type(event).__name__, "step": view.step, "seat": seat, "text": text}
    match event:
        case uno.Played(uno=True) | uno.CalledUno():
            return line | {"shout": language.tell("{call}!", call=view.rules.call)}
        case uno.Played(out_of_turn=True):
            return line | {"shout": language.tell("Jump in!")}
        case uno.Drew():
            return line | {"shout": f"+{event.count}"}
        case uno.Skipped():
            return line | {"shout": language.tell("Skipped")}
        case uno.Caught():
            return line | {"seat": event.target, "shout": language.tell("Caught!")}
        case uno.HandShown() | uno.HandReplaced():
            brief = language.say(event.seen_by(None), view)
            return line | {"brief": brief, "cards": _cards(event.cards or (), view, language)}
        case uno.RoundEnded():
            return line | {"points": event.points}
    return line
