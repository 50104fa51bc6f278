"""A seat's legal actions as a numbered menu, and what a typed line means.

A number by itself is always a menu number, a number with a color is always a card, and seats go by name.
"""

import re
from collections.abc import Iterable, Sequence

import attrs
from rich.text import Text

import unoengine as uno
from unoengine import Action, CallUno, Card, Choose, Color, IllegalAction, Message, NotationError, Play, View
from unoengine.cli.screen import card_name, color_name
from unoengine.cli.terminal import Terminal, flow, text
from unoengine.model.names import name_key

_SEAT_NUMBER = re.compile(r"-?\d+:?\s+(play|draw|pass|accept|challenge|choose|catch|uno|next|do)\b.*|.*\bcatch\s+-?\d+")


def numbered(entries: Iterable[tuple[object, Text | str]], width: int) -> list[Text]:
    return flow((Text.assemble((f"[{key}] ", "bold"), label) for key, label in entries), width, gap=3)


def read_action(view: View, line: str, language: str) -> Action:
    """What a line says in the library's notation, which mustn't have a seat number: that could be the menu's."""
    typed = name_key(line)
    if _SEAT_NUMBER.fullmatch(typed) or (_asks_for_seat(view) and re.search(r"\bchoose -?\d+$", typed)):
        raise NotationError(Message("Type a menu number by itself, or a move without one. Players go by name."))
    return uno.parse_action(view, line, *([] if view.seat is None else [view.seat]), language=language)


def no_entry(key: str) -> NotationError:
    return NotationError(Message("The menu has no [{key}].", key=key))


def _asks_for_seat(view: View) -> bool:
    return view.prompt is not None and view.prompt.kind == "seat"


@attrs.frozen
class Menu:
    """Actions by number. Each card is one entry; a `wild`, once picked, has a menu of its colors."""

    view: View
    terminal: Terminal
    entries: dict[str, Action]
    wild: Play | None = None

    @classmethod
    def of(cls, view: View, terminal: Terminal, actions: Sequence[Action]) -> "Menu":
        plays = {action.card: Play(action.seat, action.card) for action in actions if isinstance(action, Play)}
        listed = [*(plays[card] for card in uno.sorted_cards(plays)), *(a for a in actions if not isinstance(a, Play))]
        # An option that is itself a number is its own key, so that typing it can't pick another.
        answers = [action for action in listed if isinstance(action, Choose) and not _asks_for_seat(view)]
        own: dict[Action, str] = {answer: str(answer.option) for answer in answers if str(answer.option).isdecimal()}
        free = (key for key in map(str, range(1, len(listed) + 1)) if key not in own.values())
        return cls(view, terminal, {own.get(action) or next(free): action for action in listed})

    def colors_for(self, action: Action | None) -> "Menu | None":
        """The legal ways to finish a play that names no color, if it needs one."""
        if not isinstance(action, Play):
            return None
        ways = [way for way in self._ways(action.card) if way.color and attrs.evolve(way, color=None) == action]
        entries: dict[str, Action] = {str(key): way for key, way in enumerate(ways, 1)}
        return Menu(self.view, self.terminal, entries, action) if ways else None

    @property
    def keys(self) -> dict[Card, str]:
        """The number of each card in the menu."""
        return {play.card: key for key, play in self.entries.items() if isinstance(play, Play) and not self.wild}

    def lines(self) -> list[Text]:
        lines = numbered([(key, self._label(action)) for key, action in self.entries.items()], self.terminal.width)
        if keys := [key for card, key in self.keys.items() if any(way.uno for way in self._ways(card))]:
            tip, call = Message("To call UNO with your play, add it: {text}"), name_key(self.view.rules.call)
            lines.append(self.terminal.text(Message(tip, text=f"{keys[0]} {call}"), "magenta"))
        return lines

    def read(self, line: str) -> Action:
        """The legal action that a line picks or names, or a wild that lacks only its color."""
        typed, call = name_key(line), name_key(self.view.rules.call)
        if not typed:
            key = Message("Type a menu number, or a move such as {example} or 'draw'.")
            raise NotationError(Message(key, example=Message("'play red 5'")))
        if picked := re.fullmatch(rf"\[?(\d{{1,9}})[\].]?(\s*(?:uno|{re.escape(call)})!*)?", typed):
            action = self._pick(picked[1], calls=bool(picked[2]))
        else:
            move = f"play {self.wild.card} {line}" if self.wild else line
            action = read_action(self.view, move, self.terminal.language)
        if self.wild and self.wild.uno and isinstance(action, Play):
            action = attrs.evolve(action, uno=True)
        if (refusal := uno.why_not(self.view, action)) and (self.wild or not self.colors_for(action)):
            raise IllegalAction(refusal, action)
        return action

    def _pick(self, key: str, *, calls: bool) -> Action:
        if key not in self.entries:
            meant = next((card for card in self.view.hand if str(card.number) == key and not self.wild), None)
            if meant is None:
                raise no_entry(key)
            advice = Message("The menu has no [{key}]. To play the card, type '{text}'.")
            raise NotationError(Message(advice, key=key, text=self.terminal.words.say(meant).lower()))
        action = self.entries[key]
        if isinstance(action, Play):
            return attrs.evolve(action, uno=calls or all(way.uno for way in self._ways(action.card)))
        if calls and not isinstance(action, CallUno):
            raise NotationError(Message("The UNO call goes with a card, and [{key}] isn't one.", key=key))
        return action

    def _ways(self, card: Card) -> list[Play]:
        return [way for way in self.view.legal_actions if isinstance(way, Play) and way.card == card]

    def _label(self, action: Action) -> Text:
        match action:
            case Play(color=Color() as color) | Choose(option=Color() as color):
                return color_name(color, self.terminal.words)
            case Play(card=card) | Choose(option=Card() as card):
                return card_name(card, self.terminal.words)
        return text(uno.say(action, self.view, self.terminal.language))
