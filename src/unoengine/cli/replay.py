"""Stepping through a record."""

from __future__ import annotations

import contextlib
import re

from rich.text import Text

from unoengine import Record, RoundEnded, RoundStarted, State, UnoError, view
from unoengine.cli.menu import normal
from unoengine.cli.screen import Scene, sentences
from unoengine.cli.terminal import Terminal, text
from unoengine.model.errors import brief, suggestion

_KEYS = "Enter: next · b: back · r: next round · e: end · a step's number · q: quit"


class Replay:
    """A record as one seat saw it, or with every hand face up if `name` is `None`."""

    def __init__(self, record: Record, name: str | None) -> None:
        players = record.state.players
        seats = {normal(player): seat for seat, player in enumerate(players)}
        if name is not None and normal(name) not in seats:
            raise UnoError(f"Nobody in this game is called {brief(name)}. {suggestion(name, players)}")
        self._seat = None if name is None else seats[normal(name)]
        self._record = record
        self._log: list[str] = []
        self._deals: list[int] = []
        self._round_ends: list[int] = []
        for step, state in enumerate(record.states()):
            self._log.append(sentences(state.events, state.players, self._seat, everything=name is None))
            self._deals += [step] * any(isinstance(event, RoundStarted) for event in state.events)
            self._round_ends += [step] * any(isinstance(event, RoundEnded) for event in state.events)
        self.last = len(self._log) - 1

    def transcript(self, terminal: Terminal) -> None:
        """Every step in a line, with the table at the start, at each deal and at each round's end."""
        tables = {0, *self._deals, *self._round_ends, self.last}
        for step, state in enumerate(self._record.states()):
            if step in tables:
                terminal.show([*self._scene(step, state).lines(terminal), Text()])
            elif self._log[step]:
                terminal.add([text(f"{step}. {self._log[step]}")])

    def show(self, terminal: Terminal, step: int) -> None:
        terminal.show(self._scene(step, self._state(step)).lines(terminal))

    def browse(self, terminal: Terminal, step: int) -> None:
        notice = ""
        with terminal.session(), contextlib.suppress(EOFError):
            while True:
                footer = text(notice, "bold yellow") if notice else Text(_KEYS, "dim")
                terminal.show(self._scene(step, self._state(step), Text(), footer).lines(terminal))
                typed, notice = normal(terminal.read()), ""
                if typed in ("q", "quit"):
                    return
                moves = {"": step + 1, "n": step + 1, "b": step - 1, "e": self.last}
                moves["r"] = next((deal for deal in self._deals if deal > step), self.last)
                wanted = int(typed) if re.fullmatch("[0-9]{1,9}", typed) else moves.get(typed)
                if wanted is None:
                    notice = _KEYS
                elif 0 <= wanted <= self.last:
                    step = wanted
                else:
                    notice = f"The steps run from 0 to {self.last}. Type q to quit."

    def _state(self, step: int) -> State:
        return self._record.undo(self.last - step).state

    def _scene(self, step: int, state: State, *below: Text) -> Scene:
        seated = self._seat is not None and self._seat < len(state.players)
        return Scene(
            view=view(state, self._seat if seated else None),
            aside=f"step {step} of {self.last}",
            earlier=list(filter(None, self._log[max(step - 8, 0) : step])),
            news=list(filter(None, [self._log[step]])),
            open_hands=state.hands if self._seat is None else (),
            below=below,
        )
