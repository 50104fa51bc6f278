"""The screen and the keyboard, whether they are a terminal or pipes."""

import codecs
import contextlib
import io
import os
import signal
import sys
import threading
import time
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from rich.console import Console
from rich.text import Text

from unoengine import Message, Ruleset
from unoengine.display.grids import plain
from unoengine.language.catalogs import catalog

_LONGEST_LINE = 4096
_WARNING = Message("Warning: {text}")
_STAND_INS = dict(zip("╭╮╰╯─│▮►↓↑·•…–—−±×’¿¡♦♥♣♠●▲■✚", "++++-|#>v^-*.---~x'?!DHCSo^#+", strict=True))
_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """One ASCII character for each that the code page lacks, so that columns stay aligned."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    bare = (_STAND_INS.get(char) or unicodedata.normalize("NFKD", char)[0] for char in lacking)
    return "".join(char if char.isascii() else "?" for char in bare), error.end


def harden_streams() -> None:
    """Let no character, typed or printed, raise an encoding error."""
    codecs.register_error("unoengine.stand_in", _stand_in)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):  # Input that the host program has begun to read.
                stream.reconfigure(errors="replace" if stream is sys.stdin else "unoengine.stand_in")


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


def text(value: object, style: str = "") -> Text:
    """Anything as one line of text, with neither markup nor escape codes in effect."""
    return Text(plain(value), style)


def flow(items: Iterable[Text], width: int, gap: int = 1) -> list[Text]:
    """Items side by side, none of them split over two lines."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + gap + item.cell_len <= width:
            lines[-1] += Text(" " * gap) + item
        else:
            lines.append(Text.assemble(item))
    return lines


def echo(message: object, *, error: bool = False) -> None:
    """Print lines as they are, unwrapped. An error is kept to one line."""
    lines = [message] if error else str(message).split("\n")
    print(*map(plain, lines), sep="\n", file=sys.stderr if error else sys.stdout, flush=True)


def echo_document(document: str) -> None:
    """Print what is meant for a file: in UTF-8 when redirected, whatever the code page."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    echo(document.rstrip("\n"))


class Terminal:
    """Shows one screen at a time if it is `live`, and otherwise a transcript. It speaks `language`."""

    def __init__(self, language: str, rules: Ruleset) -> None:
        self.language, self.words = language, catalog(language, rules)
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._keyboard = sys.stdin is not None and sys.stdin.isatty()
        self.live = self._keyboard and sys.stdout.isatty() and self._console.is_interactive

    def text(self, value: object, style: str = "") -> Text:
        """A message, a card or a color as one line of text, in the language."""
        return text(self.words.say(value), style)

    @property
    def width(self) -> int:
        # The last column stays empty: some terminals wrap as soon as it is filled.
        return max(min(self._console.width, 100) - 1, 20)

    @property
    def height(self) -> int:
        """The lines that a screen may have above the prompt."""
        return max(self._console.height - 1, 5) if self.live else sys.maxsize

    @contextlib.contextmanager
    def session(self) -> Iterator[None]:
        """Work on the alternate screen, which keeps no scrollback for a hand to linger in."""
        if not self.live:
            yield
            return
        try:
            self._console.set_alt_screen(True)
            with warnings.catch_warnings():
                # On standard error, the next screen would wipe it out unread.
                warnings.showwarning = lambda what, *_, **__: self.page([self.text(Message(_WARNING, text=what))])
                yield
        finally:
            with contextlib.suppress(OSError):  # The window was closed.
                self._erase()
                self._console.set_alt_screen(False)

    def fold(self, lines: Sequence[Text]) -> list[Text]:
        """The lines as they fit the screen."""
        return [part for line in lines for part in line.wrap(self._console, self.width)]

    def show(self, lines: Sequence[Text]) -> None:
        """Put up a new screen."""
        if self.live:
            self._erase()
        self.add(lines if self.live else [Text(), *lines])

    def add(self, lines: Sequence[Text]) -> None:
        """Write under what is there."""
        folded = self.fold(lines)
        for line in () if self.live else folded:
            line.rstrip()
        self._console.print(Text("\n").join(folded), soft_wrap=True)

    def page(self, lines: Sequence[Text]) -> None:
        """Show text that may be longer than the screen."""
        if not self.live:
            self.add(lines)
            return
        folded, size = self.fold(lines), self.height - 2
        for start in range(0, len(folded), size):
            more = Message("Enter: more · q: back") if start + size < len(folded) else Message("Enter: back")
            self.show([*folded[start : start + size], Text(), self.text(more, "dim")])
            if self.read():
                return

    def cover(self) -> None:
        """Take a hand off the screen, and see that a key pressed twice doesn't bring up the next."""
        if self.live:
            self._erase()
            self.wait(0.25)
        elif self._keyboard:
            self._console.line(2 * self._console.height)

    def wait(self, seconds: float) -> None:
        """Pause a `live` terminal. What is typed meanwhile is dropped, since it answers a screen not yet seen."""
        time.sleep(seconds)
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            with contextlib.suppress(termios.error):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def read(self) -> str:
        """One typed line, or `EOFError`. It isn't kept in a history, where the next player could call it up."""
        self._console.print(text("> ", "bold"), end="", soft_wrap=True)
        line = rest = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_LINE)
        typed = line.replace("\ufeff", "").strip()
        if not (self._keyboard and line):
            self._console.print(text(typed[:200]), soft_wrap=True)
        if not line:
            raise EOFError
        return typed

    def _erase(self) -> None:
        if self._console.legacy_windows:
            os.system("cls")  # Rich has no way to clear such a console.
        else:
            # Not Rich's clear: some terminals answer that code by moving the screen into the scrollback.
            self._console.file.write("\x1b[H\x1b[J")
            self._console.file.flush()
