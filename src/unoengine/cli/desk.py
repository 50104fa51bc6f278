"""Putting a question to whoever is at the keyboard, and the commands that work at every prompt."""

from __future__ import annotations

import difflib
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from rich.text import Text

from unoengine import Card, NotationError, UnoError, rule_sheet, say, view
from unoengine.cli.game import Game
from unoengine.cli.saves import SaveFile
from unoengine.cli.screen import Scene, sentences
from unoengine.cli.terminal import Terminal, text
from unoengine.model.names import name_key

T = TypeVar("T")

COMMANDS = ("hint", "log", "table", "rules", "hide", "save", "help", "quit")
_ALIASES = {"?": "help", "q": "quit", "exit": "quit"}
_HELP = """\
Moves
  2               a number by itself picks from the menu
  red 5, r5, qd   play a card by name
  wild blue       play a wild and name its color
  2 uno, r5 uno   play your last card but one, and call UNO
  uno             call late, before anyone catches you
  catch           catch the player who didn't call
  draw, pass, accept, challenge

Commands
  hint            what the expert bot would do
  log             all that you have seen this round
  table           every seat, open hand and back, if the screen is too small
  rules           the rules in force
  hide            in pass-and-play, put the cover screen up
  save [FILE]     save and play on
  quit            save and leave; so does Ctrl-C"""


class Quit(BaseException):
    """The players are leaving. A signal may raise it inside a house rule, which mustn't be blamed for it."""


class Hide(Exception):
    """The player wants the cover screen."""


class Desk:
    """Shows the game as one seat (or, for `None`, everyone) may see it, and reads answers."""

    def __init__(self, game: Game, terminal: Terminal, file: SaveFile) -> None:
        self._game, self._terminal, self._file = game, terminal, file
        self._seen: dict[int | None, int] = {}

    def scene(self, seat: int | None, *, since: int | None = None, keys: Mapping[Card, str] | None = None) -> Scene:
        """The table. Its news is what came after step `since`: by default, after that seat's last answer."""
        seen, left = view(self._game.state, seat), self._game.seconds_left
        since = self._seen.get(seat, -1) if since is None else since
        log = [(step, sentences(events, seen, self._terminal.language)) for step, events in self._game.log]
        return Scene(
            view=seen,
            aside="" if left is None else "{}:{:02} left".format(*divmod(math.ceil(left), 60)),
            earlier=[line for step, line in log if line and step <= since],
            news=[line for step, line in log if line and step > since],
            keys=keys or {},
        )

    def ask(
        self,
        seat: int | None,
        question: Sequence[Text],
        read: Callable[[str], T],
        *,
        keys: Mapping[Card, str] | None = None,
        words: Iterable[str] = (),
        follow_up: bool = False,
    ) -> T:
        """Ask until `read` takes a line without an `UnoError`. A refused line costs nothing.

        `keys` has the menu number of each playable card, and `words` what a typo may have been meant as, besides a
        command. A `follow_up` has the table just above it in a transcript already.
        """
        terminal, notice = self._terminal, Text()
        try:
            self._file.keep(self._game)
        except UnoError as error:
            notice = text(error, "bold red")

        if not terminal.live:
            terminal.add(question if follow_up else [Text(), *self.scene(seat, keys=keys).lines(terminal, question)])
        while True:
            if terminal.live:
                footer = notice or Text(" · ".join(self._commands(seat)), "dim")
                terminal.show(self.scene(seat, keys=keys).lines(terminal, [*question, footer]))
            elif notice:
                terminal.add([notice])
            line = terminal.read()
            try:
                reply = self._command(line, seat)
                if reply is None:
                    answer = read(line)
                    self._seen[seat] = self._game.state.step
                    return answer
                notice = text(reply, "bold cyan")
            except UnoError as error:
                close = difflib.get_close_matches(name_key(line)[:80], [*COMMANDS, *words], n=1, cutoff=0.7)
                slip = isinstance(error, NotationError) and close and close[0] != name_key(line)
                reason = say(error, self._game.state, terminal.language)
                notice = text(f"Did you mean {close[0]!r}?" if slip else reason, "bold yellow")

    def _commands(self, seat: int | None) -> list[str]:
        absent = ("hint", "hide") if seat is None else ("hide",) if len(self._game.humans) == 1 else ()
        return [command for command in COMMANDS if command not in absent]

    def _command(self, line: str, seat: int | None) -> str | None:
        """Carry out a command and return the reply, or `None` if the line isn't one."""
        game, terminal = self._game, self._terminal
        word, _, argument = line.partition(" ")
        command = _ALIASES.get(word := name_key(word), word)
        if command not in COMMANDS or (argument and command != "save"):
            return None
        if command not in self._commands(seat):
            return "No hand is on the screen." if seat is None else "There is nobody to hide your hand from."
        match command:
            case "quit":
                raise Quit
            case "hide":
                raise Hide
            case "save":
                return f"Saved to {self._file.save(game, Path(argument.strip()) if argument else None)}."
            case "hint" if seat is not None:
                action = game.hint(seat)
                return f"Hint: {say(action, game.state, terminal.language) if action else 'play on'}."
            case "table":
                terminal.page(self.scene(seat, since=game.state.step).lines(terminal, whole=True))
                return ""
            case "log":
                page = self.scene(seat, since=-1).news or ["Nothing has happened yet."]
            case "rules":
                sheet = rule_sheet(game.state.rules, players=len(game.record.start.players))
                page = sheet.to_text(width=max(terminal.width, 40)).splitlines()
            case _:
                page = _HELP.splitlines()
        terminal.page([text(line) for line in page])
        return ""
