"""Stepping through a record."""

import contextlib
import re

from rich.text import Text

from unoengine import Message, Record, RoundEnded, RoundStarted, State, View, view
from unoengine.cli.desk import COMMANDS
from unoengine.cli.screen import Scene, sentences
from unoengine.cli.terminal import Terminal, text
from unoengine.language.seat_text import nobody_called
from unoengine.model.names import name_key

_KEYS = Message("Enter: next · b: back · r: next round · e: end · a step's number · q: quit")


class Replay:
    """A record as one seat saw it, or with every hand face up if `name` is `None`."""

    def __init__(self, record: Record, name: str | None, terminal: Terminal) -> None:
        seats = {name_key(player): seat for seat, player in enumerate(record.state.players)}
        if name is not None and name_key(name) not in seats:
            raise nobody_called(record.state, name)
        self._seat = None if name is None else seats[name_key(name)]
        self._record, self._terminal = record, terminal
        self._log: list[str] = []
        self._deals: list[int] = []
        for step, state in enumerate(record.states()):
            self._log.append(sentences(state.events, state if name is None else self._view(state), terminal.language))
            self._deals += [step] * any(isinstance(event, RoundStarted) for event in state.events)
        self.last = len(self._log) - 1

    def transcript(self) -> None:
        """Every step in a line, with the table at the start, at each deal and at each round's end."""
        for step, state in enumerate(self._record.states()):
            if step in (0, self.last) or any(isinstance(event, RoundStarted | RoundEnded) for event in state.events):
                self._terminal.show([*self.screen(step, state=state), Text()])
            elif self._log[step]:
                self._terminal.add([text(f"{step}. {self._log[step]}")])

    def browse(self, step: int) -> None:
        terminal, notice = self._terminal, ""
        with terminal.session(), contextlib.suppress(EOFError):
            while True:
                footer = terminal.text(notice or _KEYS, "bold yellow" if notice else "dim")
                terminal.show(self.screen(step, Text(), footer))
                typed, notice = name_key(terminal.read()), ""
                if typed in ("q", "quit"):
                    return
                moves = {"": step + 1, "n": step + 1, "b": step - 1, "e": self.last}
                moves["r"] = next((deal for deal in self._deals if deal > step), self.last)
                wanted = int(typed) if re.fullmatch("[0-9]{1,9}", typed) else moves.get(typed)
                if typed in ("table", terminal.words.say(COMMANDS).split(", ")[2]):
                    terminal.page(self.screen(step, full_size=True))
                elif wanted is None:
                    notice = _KEYS
                elif 0 <= wanted <= self.last:
                    step = wanted
                else:
                    notice = Message("The steps run from 0 to {last}. Type q to quit.", last=self.last)

    def screen(self, step: int, *below: Text, state: State | None = None, full_size: bool = False) -> list[Text]:
        state = state or self._record.undo(self.last - step).state
        aside, hands = Message("step {step} of {last}", step=step, last=self.last), state.hands * (self._seat is None)
        earlier, news = ([*filter(None, lines)] for lines in (self._log[max(step - 8, 0) : step], [self._log[step]]))
        scene = Scene(view=self._view(state), aside=aside, earlier=earlier, news=news, all_hands=hands)
        return scene.lines(self._terminal, below, full_size=full_size)

    def _view(self, state: State) -> View:
        return view(state, self._seat if self._seat in range(len(state.players)) else None)
