"""Putting a question to whoever is at the keyboard, and the commands that work at every prompt."""

import math
import random
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from rich.text import Text

from unoengine import Card, Message, NotationError, UnoError, odds, rule_sheet, say, view
from unoengine.bots import BOTS
from unoengine.cli.game import Game
from unoengine.cli.menu import Menu
from unoengine.cli.screen import Scene, sentences
from unoengine.cli.terminal import Terminal, flow, text
from unoengine.fast import scope
from unoengine.model.arguments import T
from unoengine.model.errors import brief, nearest
from unoengine.model.names import name_key

Reader = Callable[[str], T]

COMMANDS = Message("hint, log, table, rules, hide, save, help, quit")
_ALIASES = {"?": "help", "q": "quit", "exit": "quit"}
_HELP = Message("""\
Moves
  2               a number by itself picks from the menu
  red 5, r5, qd   play a card by name
  wild blue       play a wild and name its color
  catch           catch the player who didn't call
  draw, pass, accept, challenge
  To call UNO, add '{word}' to your last play but one, or type it just after.

Commands
  hint            your best move, and the odds of each
  log             all that you have seen this round
  table           every seat, open hand and back, if the screen is too small
  rules           the rules in force
  hide            in pass-and-play, put the cover screen up
  save [FILE]     save and play on
  quit            save and leave; so does Ctrl-C""")
_MOVES_IN_A_HINT = 5


class Quit(BaseException):
    """The players are leaving. It is no `Exception`, so a signal inside a house rule doesn't become a `RuleError`."""


class Hide(Exception):
    """The player wants the cover screen."""


class Desk:
    """Shows the game as one seat (or, for `None`, everyone) may see it, and reads answers."""

    def __init__(self, game: Game, terminal: Terminal) -> None:
        self._game, self._terminal = game, terminal
        self._seen: dict[int | None, int] = {}
        self._english = dict(zip(self.words(COMMANDS), COMMANDS.split(", ") * 2, strict=False))

    def words(self, listed: Message) -> list[str]:
        """The words of a list, in the player's language and then in English."""
        return f"{self._terminal.words.say(listed)}, {listed}".casefold().split(", ")

    def scene(self, seat: int | None, *, since: int | None = None, keys: Mapping[Card, str] | None = None) -> Scene:
        """The table. Its news is what came after step `since`: by default, after that seat's last answer."""
        seen, left = view(self._game.state, seat), self._game.seconds_left
        since = self._seen.get(seat, -1) if since is None else since
        log = [(step, sentences(events, seen, self._terminal.language)) for step, events in self._game.log]
        clock = "{}:{:02}".format(*divmod(math.ceil(left or 0), 60))
        aside = "" if left is None else Message("{time} left", time=clock)
        earlier, news = ([line for step, line in log if line and (step > since) == new] for new in (False, True))
        return Scene(view=seen, aside=aside, earlier=earlier, news=news, keys=keys or {})

    def ask(
        self, seat: int | None, lines: list[Text], read: Reader[T], menu: Menu | None = None, words: Iterable[str] = ()
    ) -> T:
        """Show the question's `lines` until `read` takes an answer without an `UnoError`. A refusal costs nothing.

        The cards show their numbers in `menu`. `words` is what a typo may have been meant as, besides a command.
        """
        # In a transcript, the menu of a wild's colors has the table just above it already.
        keys, follow_up = menu.keys if menu else None, menu and menu.wild
        terminal, notice = self._terminal, list[Text]()
        try:
            self._game.update_save()
        except UnoError as error:
            notice = [terminal.text(error.message, "bold red")]

        if not terminal.live:
            terminal.add(lines if follow_up else [Text(), *self.scene(seat, keys=keys).lines(terminal, lines)])
        while True:
            if terminal.live:
                footer = notice or [text(" · ".join(self._offered(seat)), "dim")]
                terminal.show(self.scene(seat, keys=keys).lines(terminal, [*lines, *footer]))
            elif notice:
                terminal.add(notice)
            line = terminal.read()
            try:
                reply = self._command(line, seat)
                if reply is None:
                    answer = read(line)
                    self._seen[seat] = self._game.state.step
                    return answer
                notice = reply
            except UnoError as error:
                reason, close = error.message, nearest(line, [*self._english, *words], cutoff=0.7)
                if isinstance(error, NotationError) and close and close != name_key(line):
                    reason = Message("Did you mean {text}?", text=brief(close))
                notice = [terminal.text(reason, "bold yellow")]

    def _offered(self, seat: int | None) -> list[str]:
        absent = ("hint", "hide") if seat is None else ("hide",) if len(self._game.humans) == 1 else ()
        own = self._terminal.words.say(COMMANDS).casefold().split(", ")
        return [word for word in own if self._english[word] not in absent]

    def _command(self, line: str, seat: int | None) -> list[Text] | None:
        """Carry out a command and return the reply, or `None` if the line isn't one."""
        game, terminal = self._game, self._terminal
        word, _, argument = line.partition(" ")
        command = (self._english | _ALIASES).get(name_key(word))
        if command is None or (argument and command != "save"):
            return None
        match command:
            case "quit":
                raise Quit
            case "hint" if seat is not None:
                return self._hint(seat)
            case "hint" | "hide" if seat is None:
                raise UnoError(Message("No hand is on the screen."))
            case "hide":
                raise Hide if len(game.humans) > 1 else UnoError(Message("There is nobody to hide your hand from."))
            case "save":
                path = game.save(Path(argument.strip()) if argument else None)
                return [terminal.text(Message("Saved to {path}.", path=path), "bold cyan")]
            case "table":
                terminal.page(self.scene(seat, since=game.state.step).lines(terminal, full_size=True))
                return []
            case "log":
                page = self.scene(seat, since=-1).news or [Message("Nothing has happened yet.")]
            case "rules":
                sheet = rule_sheet(game.state.rules, players=len(game.record.start.players), language=terminal.language)
                page = sheet.to_text(width=max(terminal.width, 40)).splitlines()
            case _:
                page = terminal.words.say(Message(_HELP, word=game.state.rules.call.lower())).splitlines()
        terminal.page([terminal.text(line) for line in page])
        return []

    def _hint(self, seat: int) -> list[Text]:
        """A move, and the odds of the best few, from what the seat knows."""
        seen, terminal = self._game.record.view(seat), self._terminal
        if not (seen.legal_actions and seen.is_round_live):
            return [terminal.text(Message("Hint: play on."), "bold cyan")]
        found = odds(seen, seed=seen.step, compiled=None if scope.is_ready("odds") else False)
        # Among moves that are too close to tell apart, the smart bot's pick is likelier to be right than the leader.
        pick = BOTS["smart"](seen, random.Random(seen.step))
        if pick is None or found.behind[pick].is_real:
            pick = next(iter(found))
        moves = list(dict.fromkeys([pick, *found._shown()]))[:_MOVES_IN_A_HINT]
        labels = [say(move, seen, terminal.language) for move in moves]
        margin = f"{(found[pick].high - found[pick].low) / 2:.0%}"
        title = Message("Hint: {move}. Your chance of winning the round, ±{margin}:", move=labels[0], margin=margin)
        chances = (text(f"{found[move].mean:.0%} {label}", "cyan") for move, label in zip(moves, labels, strict=True))
        return [terminal.text(title, "bold cyan"), *flow(chances, terminal.width, gap=3)]
