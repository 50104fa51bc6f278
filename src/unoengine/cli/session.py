"""One sitting at a game, from seating the players to seeing that nothing is lost when they leave."""

from __future__ import annotations

import contextlib
import os
import shlex
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

from unoengine import Message, Record, Ruleset, SetupError, new_game, say, standings
from unoengine.cli.desk import Desk, Quit
from unoengine.cli.game import Game
from unoengine.cli.host import Host, PassAndPlay
from unoengine.cli.saves import SaveFile
from unoengine.cli.terminal import Terminal, echo, flow, text
from unoengine.model.messages import every
from unoengine.model.names import name_key

_BOT_NAMES = ["Ada", "Max", "Zoe", "Kit", "Lou", "Ivy", "Ned", "Pia", "Rex", "Sam"]
_join_command = subprocess.list2cmdline if os.name == "nt" else shlex.join
_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def deal(
    rules: Ruleset, names: Sequence[str], humans: int | None, bots: int | None, seed: int | None, language: str
) -> tuple[Record, int]:
    """A new match with the humans in the first seats, and how many bots follow them."""
    humans = humans or len(names) or 1
    if len(names) > humans:
        raise SetupError(Message("There are more names than --humans: leave --humans out."))
    if bots is None:
        bots = min(3, rules.max_players - 1) if humans == 1 else 0
    if not 2 <= humans + bots <= rules.max_players:
        key = Message("These rules seat 2 to {most} players, not {count}: change --bots, --humans or max_players.")
        raise SetupError(Message(key, most=rules.max_players, count=humans + bots))
    player = say(Message("Player"), rules, language)
    players = list(names) or [player] * (humans == 1)
    numbered = (f"{player} {number}" for number in range(len(players) + 1, 2 * humans + 1))
    more_bots = (f"Bot {number}" for number in range(len(_BOT_NAMES) + 1, 2 * (humans + bots)))
    for spare, count in ((numbered, humans), ([*_BOT_NAMES, *more_bots], humans + bots)):
        taken = set(map(name_key, players))
        players += [name for name in spare if name_key(name) not in taken][: count - len(players)]
    return Record(new_game(players, rules, seed=seed)), bots


def sit(game: Game, terminal: Terminal, file: SaveFile, *, delay: float, options: Sequence[str]) -> int:
    """Play until the match ends or the players leave, and return the exit status. Resuming needs `options`."""
    status = 0

    def stop(number: int, frame: object) -> NoReturn:
        nonlocal status
        status = 128 + number
        raise Quit

    try:
        with contextlib.suppress(Quit, EOFError), terminal.session(), on_stop(stop):
            (Host if len(game.humans) == 1 else PassAndPlay)(game, terminal, file, delay).run()
    finally:
        if file.path or not game.state.is_over:
            with on_stop(signal.SIG_IGN):
                path = str(file.rescue(game))
            saved, words = Message("Saved. To play on: {command}"), ["play", "--resume"]
            if game.state.is_over:
                saved, words = Message("Saved. To look back: {command}"), ["replay"]
            command = _join_command(["unoengine", *words, path, *options])
            with contextlib.suppress(OSError):  # The window was closed.
                echo(terminal.words.say(Message(saved, command=command)))
    if (state := game.state).is_over:
        who = every(state.players[seat] for seat in state.winners)
        verdict = Message.counted("{names} wins the match!", "{names} share the match!", len(state.winners), names=who)
        if game.seconds_left == 0:
            verdict = Message("Time is up. {verdict}", verdict=verdict)
        places = [text(f"{line.place}. {state.players[line.seat]} ({line.score})") for line in standings(state)]
        below = [text(""), terminal.text(verdict, "bold green"), *flow(places, terminal.width, gap=3)]
        terminal.add(Desk(game, terminal, file).scene(None, since=state.step - 1).lines(terminal, below, whole=True))
    return status


@contextlib.contextmanager
def on_stop(handler: Callable[[int, Any], None] | int, stops: Sequence[int] = _STOPS) -> Iterator[None]:
    """Handle Ctrl-C, a closed window and a request to terminate alike."""
    stops = stops if threading.current_thread() is threading.main_thread() else []
    earlier = {number: signal.signal(number, handler) for number in stops}
    try:
        yield
    finally:
        for number, was in earlier.items():
            signal.signal(number, was)
