"""One open socket: its rate limit, its outgoing frames, and what it has been shown."""

import asyncio
import json
import time
from typing import Any

from .languages import Language
from .messages import Problem

Frame = dict[str, Any]

_MAX_BACKLOG = 1_000


class Browser:
    """Sending only queues a frame, so a slow reader holds nobody else up."""

    def __init__(self, address: str, language: Language, messages_per_second: int) -> None:
        self.address = address
        self.language = language
        self.key = ""
        self.showing: int | None = None
        """On a shared device, whose hand is up; `None` is the cover screen."""
        self.seen: tuple[int | None, int] | None = None
        """The seat and step of the last table that was sent."""
        self.closed = False
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._rate = messages_per_second
        self._allowance = float(messages_per_second)
        self._counted_at = time.monotonic()

    def count_message(self) -> None:
        now = time.monotonic()
        self._allowance = min(self._rate, self._allowance + (now - self._counted_at) * self._rate)
        self._counted_at = now
        if self._allowance < 1:
            raise Problem("too_fast", "Slow down: the limit is {most} messages a second.", most=self._rate)
        self._allowance -= 1

    def send(self, frame: Frame) -> None:
        if self._outbox.qsize() >= _MAX_BACKLOG:
            self.close()
        if not self.closed:
            self._outbox.put_nowait(json.dumps(frame, separators=(",", ":")))

    def refuse(self, problem: Problem) -> None:
        self.send({"type": "error", "code": problem.code, "message": self.language.tell(problem.message)})

    def close(self) -> None:
        """Hang up once the frames queued so far have gone."""
        if not self.closed:
            self.closed = True
            self._outbox.put_nowait(None)

    async def next_text(self) -> str | None:
        """The next frame to go out, or `None` to hang up."""
        return await self._outbox.get()
