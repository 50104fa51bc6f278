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

from unoengine import Record, Ruleset, SetupError, new_game
from unoengine.cli.desk import Quit
from unoengine.cli.game import Game
from unoengine.cli.host import host, result
from unoengine.cli.menu import normal
from unoengine.cli.saves import SaveFile
from unoengine.cli.terminal import Terminal, say

_BOT_NAMES = ("Ada", "Max", "Zoe", "Kit", "Lou", "Ivy", "Ned", "Pia", "Rex", "Sam")
_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def deal(
    rules: Ruleset, names: Sequence[str], humans: int | None, bots: int | None, seed: int | None
) -> tuple[Record, int]:
    """A new match with the humans in the first seats, and how many bots follow them."""
    humans = humans or len(names) or 1
    if len(names) > humans:
        raise SetupError(f"There are {len(names)} names but --humans is {humans}: leave --humans out.")
    if bots is None:
        bots = min(3, rules.max_players - 1) if humans == 1 else 0
    if not 2 <= humans + bots <= rules.max_players:
        raise SetupError(
            f"These rules seat 2 to {rules.max_players} players, not {humans + bots}: change --bots or --humans."
        )
    players = list(names) or ["Player"] * (humans == 1)
    numbered = (f"Player {number}" for number in range(len(players) + 1, 2 * humans + 1))
    for spare, count in ((numbered, humans), (_BOT_NAMES, humans + bots)):
        taken = set(map(normal, players))
        players += [name for name in spare if normal(name) not in taken][: count - len(players)]
    return Record(new_game(players, rules, seed=seed)), bots


def sit(game: Game, file: SaveFile, *, delay: float, plugins: Sequence[str]) -> int:
    """Play until the match ends or the players leave, and return the exit status."""
    terminal, status = Terminal(), 0

    def stop(number: int, frame: object) -> NoReturn:
        nonlocal status
        status = 128 + number
        raise Quit

    try:
        with contextlib.suppress(Quit, EOFError), terminal.session(), _on_stop(stop):
            host(game, terminal, file, delay=delay)
    finally:
        if file.path or not game.state.is_over:
            with _on_stop(signal.SIG_IGN):
                path = str(file.rescue(game))
            words = ["replay", path] if game.state.is_over else ["play", "--resume", path]
            words += [word for plugin in plugins for word in ("--plugin", plugin)]
            command = (subprocess.list2cmdline if os.name == "nt" else shlex.join)(["unoengine", *words])
            with contextlib.suppress(OSError):  # The window was closed.
                say(f"Saved. To {'look back' if game.state.is_over else 'play on'}: {command}")
    if game.state.is_over:
        terminal.add(result(game, terminal, file))
    return status


@contextlib.contextmanager
def _on_stop(handler: Callable[[int, Any], None] | int) -> Iterator[None]:
    """Handle Ctrl-C, a closed window and a request to terminate alike."""
    stops = _STOPS if threading.current_thread() is threading.main_thread() else []
    earlier = {number: signal.signal(number, handler) for number in stops}
    try:
        yield
    finally:
        for number, was in earlier.items():
            signal.signal(number, was)
