"""A seat's legal actions as a numbered menu, and what a typed line means.

A number by itself is always a menu number, a number with a color is always a card, and seats go by name.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

import attrs
from rich.text import Text

from unoengine import (
    Accept,
    Action,
    CallUno,
    Card,
    Catch,
    Challenge,
    Choose,
    Color,
    Do,
    Draw,
    NextRound,
    NotationError,
    Pass,
    Play,
    View,
    parse_action,
)
from unoengine.cli.screen import card_name, color_name, flow, in_order
from unoengine.cli.terminal import text

_PICK = re.compile(r"\[?(\d{1,9})[\].]?(\s*uno!*)?")
_SEAT_NUMBER = re.compile(r"-?\d+:?\s+(play|draw|pass|accept|challenge|choose|catch|uno|next|do)\b.*|.*\bcatch\s+-?\d+")
_LABELS: dict[type[Action], str] = {
    Draw: "Draw",
    Pass: "Pass",
    Challenge: "Challenge",
    CallUno: "Call UNO",
    NextRound: "Deal the next round",
}


def normal(line: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", line).casefold().split())


def numbered(entries: Sequence[tuple[str, Text]], width: int) -> list[Text]:
    return flow((Text.assemble((f"[{key}] ", "bold"), label) for key, label in entries), width, gap=3)


def label(view: View, action: Action) -> Text:
    """An action in a player's words."""
    match action:
        case Play(card=card, color=color, uno=uno):
            naming = Text.assemble(", naming ", color_name(view, color)) if color else ""
            return Text.assemble(
                "Jump in with " * (view.seat != view.turn), card_name(card), naming, ", calling UNO" * uno
            )
        case Choose(option=Card() as card):
            return card_name(card)
        case Choose(option=Color() as color):
            return color_name(view, color)
        case Choose(option=int() as seat) if _asks_for_seat(view):
            return text(view.players[seat])
        case Choose(option=option):
            return text(option)
        case Catch(target=target):
            return text(f"Catch {view.players[target]}")
        case Accept():
            return text(f"Accept and draw {view.pending_draw}")
        case Do(name=name):
            return text(name[:1].upper() + name[1:])
    return text(_LABELS.get(type(action), action))


def read_action(view: View, line: str) -> Action:
    """What a line says in the library's notation, short of numbers that could be taken for the menu's."""
    typed = normal(line)
    if _SEAT_NUMBER.fullmatch(typed) or (_asks_for_seat(view) and re.search(r"\bchoose -?\d+$", typed)):
        raise NotationError("Type a menu number by itself, or a move without one. Players go by name.")
    return parse_action(view, line) if view.seat is None else parse_action(view, line, view.seat)


def _asks_for_seat(view: View) -> bool:
    return view.prompt is not None and view.prompt.kind == "seat"


@attrs.frozen
class Menu:
    """Actions by number. Each card is one entry, however many ways there are to play it."""

    view: View
    entries: dict[str, Action]

    @classmethod
    def of(cls, view: View, actions: Sequence[Action]) -> Menu:
        cards = in_order({action.card for action in actions if isinstance(action, Play)})
        plays: list[Action] = [Play(view.turn if view.seat is None else view.seat, card) for card in cards]
        listed = plays + [action for action in actions if not isinstance(action, Play)]
        # An option that is itself a number is its own key, so that typing it can't pick another.
        own: dict[Action, str] = {
            action: str(action.option)
            for action in listed
            if isinstance(action, Choose) and str(action.option).isdecimal() and not _asks_for_seat(view)
        }
        free = (key for key in map(str, range(1, len(listed) + 1)) if key not in own.values())
        return cls(view, {own.get(action) or next(free): action for action in listed})

    @property
    def keys(self) -> dict[Card, str]:
        """The number of each card in the menu."""
        return {action.card: key for key, action in self.entries.items() if isinstance(action, Play)}

    def lines(self, width: int) -> list[Text]:
        lines = numbered([(key, label(self.view, action)) for key, action in self.entries.items()], width)
        callable_cards = [a.card for a in self.view.legal_actions if isinstance(a, Play) and a.uno]
        if keys := [key for card, key in self.keys.items() if card in callable_cards]:
            lines.append(Text(f"To call UNO with your play, add it: {keys[0]} uno", "magenta"))
        return lines

    def read(self, line: str) -> Action:
        """The action that a line picks or names. A wild may still lack its color."""
        typed = normal(line)
        if not typed:
            raise NotationError("Type a menu number, or a move such as 'red 5' or 'draw'.")
        picked = _PICK.fullmatch(typed)
        if not picked:
            return read_action(self.view, line)
        key, calls = picked[1], bool(picked[2])
        if key not in self.entries:
            meant = next((card for card in self.view.hand if str(card.number) == key), None)
            advice = f" To play the card, type {meant.label.lower()!r}." if meant else ""
            raise NotationError(f"The menu has no [{key}].{advice}")
        action = self.entries[key]
        if isinstance(action, Play):
            ways = [way for way in self.view.legal_actions if isinstance(way, Play) and way.card == action.card]
            return attrs.evolve(action, uno=calls or all(way.uno for way in ways))
        if calls and not isinstance(action, CallUno):
            raise NotationError(f"The UNO call goes with a card, and [{key}] isn't one.")
        return action

    def colorings(self, action: Action) -> dict[Color, Play]:
        """The legal ways to finish a play that names no color, if it needs one."""
        return {
            way.color: way
            for way in self.view.legal_actions
            if isinstance(way, Play) and way.color and attrs.evolve(way, color=None) == action
        }
