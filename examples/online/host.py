"""Runs one room: tells its browsers of each change, and moves for bots and for people whose time is up."""

import asyncio
import logging
import time

import unoengine as uno

from . import frames
from .browser import Browser, Frame
from .messages import Problem
from .robots import Robots
from .room import Room
from .settings import MAX_SEATS, QUICK_PLAY_SEATS, Settings

_RETRY_SECONDS = 2
_LOG_STEPS = 40

log = logging.getLogger(__name__)


class Host:
    """With no browser connected, the room stands still."""

    def __init__(self, room: Room, settings: Settings) -> None:
        self.room = room
        self.browsers: list[Browser] = []
        self._settings = settings
        self._robots = Robots(settings)
        self._timer: asyncio.TimerHandle | None = None
        self._away: set[int] = set()
        self._ready: set[int] = set()
        self._step: int | None = None
        self._decision: int | None = None
        self._clock_began = 0.0
        self._bots_due: float | None = None

    @property
    def maker(self) -> int:
        """The seat that may deal. A private room waits for its maker; anywhere else, absence passes the right on."""
        if self.room.saved.mode == "private" and self.room.is_waiting:
            return self.room.people[0]
        return min(self._present())

    def attach(self, browser: Browser, key: str) -> None:
        if not self.browsers:
            self._restart_clocks()
        same = [other for other in self.browsers if other.key == key]
        if len(same) >= self._settings.max_connections_per_player:
            self.dismiss(same[0], "replaced", "This seat was opened in too many other windows.")
        browser.key = key
        self.browsers.append(browser)
        self._away -= set(self.room.seats_of(key))
        self.refresh()

    def detach(self, browser: Browser) -> None:
        if browser in self.browsers:
            self.browsers.remove(browser)
            self.refresh()

    def dismiss(self, browser: Browser, code: str, message: str) -> None:
        self.browsers.remove(browser)
        browser.send({"type": "closed", "code": code, "message": message})
        browser.close()

    def start(self) -> None:
        """Deal a match, or a rematch for those who are still here."""
        room, bots = self.room, self.room.saved.bots
        if not room.is_waiting:
            if not room.record.state.is_over:
                raise Problem("already_started", "The match has already started.")
            bots = max(bots, 2 - len(room.people))
        if room.saved.mode == "quick":
            self._fill_up()
        else:
            self._deal(room.people, bots)

    def act(self, browser: Browser, text: str, decision: int) -> None:
        own = self.room.seats_of(browser.key)
        if self._away.intersection(own):
            self._away -= set(own)
            self.refresh()
        action = self.room.act(browser.key, text, decision)
        state = self.room.record.state
        browser.send({"type": "accepted", "action": str(action), "step": state.step})
        # A shared device covers the hand when its turn ends, unless there are new cards to look at first.
        has_news = any(browser.showing in (event.audience or ()) for event in state.events)
        if state.turn != browser.showing and not has_news:
            browser.showing = None

    def ready(self, browser: Browser) -> None:
        if self.room.record.state.phase is not uno.Phase.ROUND_OVER:
            raise Problem("round_not_over", "There is no round to deal now.")
        own = set(self.room.seats_of(browser.key))
        self._ready |= own
        self._away -= own

    def refresh(self) -> None:
        """Call after any change: sets the timer, and sends each browser what it may see."""
        self._set_timer()
        for browser in self.browsers:
            browser.send(self._frame(browser))

    def _present(self) -> set[int]:
        return {seat for browser in self.browsers for seat in self.room.seats_of(browser.key)}

    def _deal(self, people: list[int], bots: int) -> None:
        self.room.deal([self.room.saved.seats[seat] for seat in people], bots)
        self._robots = Robots(self._settings)
        self._away.clear()
        self._restart_clocks()
        for browser in self.browsers:
            browser.seen = browser.showing = None

    def _fill_up(self) -> None:
        """Deal Quick Play to those who stayed, with the fewest bots that make a table which the rules accept."""
        people = sorted(self._present())
        for size in range(max(len(people), QUICK_PLAY_SEATS), MAX_SEATS):
            try:
                return self._deal(people, size - len(people))
            except uno.SetupError:
                continue
        self._deal(people, MAX_SEATS - len(people))

    def _restart_clocks(self) -> None:
        self._step = self._decision = None
        self._clock_began = time.monotonic()

    def _deadline(self) -> float | None:
        """When the server stops waiting for people, if it ever does."""
        room, settings = self.room, self._settings
        if room.is_waiting:
            wait = settings.quick_seconds if len(room.people) < MAX_SEATS else 0
            return self._clock_began + wait if room.saved.mode == "quick" else None
        state = room.record.state
        if state.is_over:
            return None
        if state.step >= settings.max_actions:
            return self._clock_began
        if state.phase is uno.Phase.ROUND_OVER:
            if self._ready and self._ready >= self._present() - self._away:
                return self._clock_began
        elif state.turn not in room.people:
            return None
        elif state.turn in self._away:
            return self._clock_began + min(settings.away_seconds, settings.turn_seconds)
        return self._clock_began + settings.turn_seconds if room.is_online else None

    def _set_timer(self, not_before: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
        if not self.browsers:
            return
        now = time.monotonic()
        if not self.room.is_waiting:
            state = self.room.record.state
            # The clock runs on `decision`, so a bystander's catch gives the seat on turn no extra time.
            if state.decision != self._decision:
                self._decision, self._clock_began = state.decision, now
                self._ready.clear()
            if state.step != self._step:
                self._step, self._bots_due = state.step, None
                if state.is_round_live:
                    self._bots_due = now + self._robots.pause(state, self.room.people)
        moments = [moment for moment in (self._bots_due, self._deadline()) if moment is not None]
        if moments:
            self._timer = asyncio.get_running_loop().call_later(max(min(moments) - now, not_before), self._wake)

    def _wake(self) -> None:
        try:
            moved = self._move()
        except Exception:
            log.exception("Room %s couldn't move, and will try again.", self.room.saved.id)
            self._set_timer(_RETRY_SECONDS)
        else:
            self.refresh() if moved else self._set_timer()

    def _move(self) -> bool:
        room, now, deadline = self.room, time.monotonic(), self._deadline()
        if deadline is not None and deadline <= now:
            self._time_is_up()
            return True
        if self._bots_due is None or self._bots_due > now:
            return False
        bots = [number for number, seat in enumerate(room.saved.seats) if seat.key is None]
        if action := self._robots.choose(room.record, bots):
            room.play(action)
        self._bots_due = None
        return action is not None

    def _time_is_up(self) -> None:
        if self.room.is_waiting:
            return self._fill_up()
        state = self.room.record.state
        self.room.play(uno.default_action(state) if state.step < self._settings.max_actions else uno.EndMatch())
        if state.phase is not uno.Phase.ROUND_OVER:
            self._away.add(state.turn)

    def _frame(self, browser: Browser) -> Frame:
        room, saved, deadline = self.room, self.room.saved, self._deadline()
        own, present = room.seats_of(browser.key), self._present()
        frame: Frame = {
            "room": saved.id,
            "mode": saved.mode,
            "own": own,
            "maker": self.maker,
            "seconds": None if deadline is None else round(max(deadline - time.monotonic(), 0), 1),
            "people": [
                {
                    "name": seat.name,
                    "bot": seat.key is None,
                    "away": seat.key is not None and (number in self._away or number not in present),
                    "ready": number in self._ready,
                }
                for number, seat in enumerate(saved.seats)
            ],
        }
        if room.is_waiting:
            return frame | frames.waiting(saved.rules, saved.bots)

        record, step = room.record, room.record.state.step
        if record.state.phase is uno.Phase.ROUND_OVER:
            browser.showing = None  # Anyone may be holding the device when the next hands are dealt.
        seat = browser.showing if saved.mode == "shared" else own[0]
        last, browser.seen = browser.seen, (seat, step)
        if last is not None and last[0] == seat:
            frame |= frames.table(record.view(seat, since=last[1]), afresh=False)
        else:
            since = step - _LOG_STEPS if step - _LOG_STEPS >= record.start.step else None
            frame |= frames.table(record.view(seat, since=since), afresh=True)
        if seat is None:
            frame["buttons"] = frames.open_calls([uno.view(record.state, number) for number in own])
        return frame
