"""Runs one room: tells its browsers of each change, and moves for bots and for people whose time is up."""

import asyncio
import logging
import time
from collections import deque

import attrs

import unoengine as uno

from . import frames, robots
from .browser import Browser, Frame
from .game import Game, owner
from .menu import guide
from .messages import Problem
from .settings import Settings
from .store import Store

_RETRY_SECONDS = 2
_LOG_STEPS = 40

log = logging.getLogger(__name__)


class Host:
    """People are known here by their keys. With no browser connected, the room stands still."""

    def __init__(self, game: Game, store: Store, settings: Settings) -> None:
        self.game = game
        self.browsers: list[Browser] = []
        self._store = store
        self._settings = settings
        self._timer: asyncio.Task[None] | None = None
        self._idle: set[str] = set()
        self._ready: set[str] = set()
        self._recent = deque(game.room.record.states() if game.room.record else (), _LOG_STEPS)
        self._timed_out: dict[int, int] = {}  # The steps that the clock took, and for which seat.
        self._clock_began = self._moved_at = 0.0

    @property
    def active(self) -> set[str]:
        """Who is connected, and didn't let their last turn run out."""
        return {browser.key for browser in self.browsers} - self._idle

    @property
    def absent(self) -> set[str]:
        return set(map(owner, self.game.people)) - {browser.key for browser in self.browsers}

    @property
    def maker(self) -> str:
        """Who deals: of those who are paying attention, the first to have come."""
        absent = self.absent
        return min(map(owner, self.game.people), key=lambda key: (key in absent, key in self._idle))

    def commit(self, game: Game, *, by_person: bool = True) -> None:
        """Every change is stored first, so one that can't be stored doesn't happen."""
        self._store.save(game, self.game, by_person=by_person)
        before, self.game = self.game.room.state, game
        if (record := game.room.record) is None or record.state is before:
            return
        if before and record.state.step == before.step + 1:
            self._recent.append(record.state)
        else:
            self._recent = deque(record.states(), _LOG_STEPS)
        self._moved_at = time.monotonic()
        # The clock runs on `decision`, so a bystander's catch gives the seat on turn no extra time.
        if before is None or record.state.decision != before.decision:
            self._clock_began, self._ready = self._moved_at, set()

    def attach(self, browser: Browser, key: str) -> None:
        if not self.browsers:
            self._clock_began = self._moved_at = time.monotonic()
        same = [other for other in self.browsers if other.key == key]
        if len(same) >= self._settings.max_connections_per_player:
            self.dismiss(same[0], "replaced", "This seat was opened in too many other windows.")
        browser.key = key
        self.browsers.append(browser)
        self._idle.discard(key)
        self.refresh()

    def detach(self, browser: Browser) -> None:
        if browser in self.browsers:
            self.browsers.remove(browser)
            self.refresh()

    def dismiss(self, browser: Browser, code: str, message: str) -> None:
        self.browsers.remove(browser)
        browser.send({"type": "closed", "code": code, "message": message})
        browser.close()

    def sit(self, name: str, key: str) -> None:
        """Between matches, an absent person of the same name is taken to be this one, in another browser."""
        game, state = self.game, self.game.room.state
        if state is None or state.is_over:
            namesakes = {owner(member) for member in game.people if member.name.casefold() == name.strip().casefold()}
            game = game.without(namesakes & self.absent)
        self.commit(game.sit(name, key))

    def deal(self) -> None:
        """A friend who steps away before the first deal keeps the seat. Anyone else who is absent loses it."""
        first = self.game.mode == "private" and not self._recent
        self.commit(self.game.without(() if first else self.absent).deal())
        self._idle, self._ready, self._timed_out, self._clock_began = set(), set(), {}, self._moved_at
        for browser in self.browsers:
            browser.seen = browser.showing = None

    def ready(self, key: str) -> None:
        """Ask for the next round or match."""
        self._ready.add(key)
        self._idle.discard(key)

    def view(self, browser: Browser) -> uno.View:
        """What the browser shows, and so whom it acts for. A shared device's cover is a spectator's view."""
        if not self._recent:
            raise Problem("not_started", "The cards haven't been dealt yet.")
        own = next(member.seat for member in self.game.people if owner(member) == browser.key)
        return uno.view(self._recent[-1], browser.showing if self.game.mode == "shared" else own)

    def act(self, browser: Browser, text: str, decision: int) -> None:
        if browser.key in self._idle:
            self._idle.remove(browser.key)
            self.refresh()
        view, game = self.view(browser), self.game
        seat = next((call.seat for call in self._calls(browser) if str(call) == text), view.seat)
        if seat is None:
            raise Problem("bad_action", "No hand is showing, so there is nobody to do that for.")
        try:
            room = game.room.act(game.chairs[seat].user or "", text, decision=decision)
        except (uno.IllegalAction, uno.NotationError) as error:
            code = error.code if isinstance(error, uno.IllegalAction) else "bad_action"
            raise Problem(code, uno.say(error, view, browser.language)) from None
        self.commit(attrs.evolve(game, room=room))
        assert room.record is not None
        browser.send({"type": "accepted", "action": str(room.record.actions[view.step]), "step": view.step + 1})
        # A shared device covers the hand when its turn ends, unless there are new cards to look at first.
        state = room.record.state
        if state.turn != seat and not any(seat in (event.audience or ()) for event in state.events):
            browser.showing = None

    def refresh(self) -> None:
        """Call after any change: sets the timer, and sends each browser what it may see."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.create_task(self._wait_and_move()) if self.browsers else None
        for browser in self.browsers:
            browser.send(self._frame(browser))

    def _calls(self, browser: Browser) -> list[uno.CallUno | uno.Catch]:
        """What can be done from a cover screen: calls and catches, which say nothing about anyone's cards."""
        seats = self.game.chairs_of(browser.key) if self.game.mode == "shared" and browser.showing is None else []
        actions = [action for seat in seats for action in uno.legal_actions(self._recent[-1], seat)]
        return [action for action in actions if isinstance(action, uno.CallUno | uno.Catch)]

    def _deadline(self) -> float | None:
        """When the server stops waiting for people, if it ever does."""
        game, settings, state = self.game, self._settings, self.game.room.state
        if state is None:
            wait = settings.quick_seconds if len(game.people) < game.max_seats else 0
            return self._clock_began + wait if game.mode == "quick" else None
        if (state.step >= settings.max_actions and not state.is_over) or (self._ready and self._ready >= self.active):
            return self._clock_began
        if game.mode in ("solo", "shared") or (state.is_over and not self._ready):
            return None
        if not state.is_round_live:
            return self._clock_began + settings.turn_seconds
        on_turn = owner(game.chairs[state.turn])
        wait = min(settings.away_seconds, settings.turn_seconds) if on_turn in self._idle else settings.turn_seconds
        return self._clock_began + wait if on_turn else None

    async def _wait_and_move(self) -> None:
        """Any change cancels this, so what it does after a wait is never out of date."""
        state, deadline = self.game.room.state, self._deadline()
        try:
            if state and state.is_round_live and any(member.bot for member in self.game.room.members):
                due = self._moved_at + robots.pause(state, len(self.game.people), self._settings)
                if deadline is None or due < deadline:
                    await asyncio.sleep(due - time.monotonic())
                    if room := await robots.move(self.game):
                        self.commit(attrs.evolve(self.game, room=room), by_person=False)
                        return self.refresh()
            if deadline is None:
                return
            await asyncio.sleep(deadline - time.monotonic())
            self._time_is_up()
        except Exception:
            log.exception("Room %s couldn't move, and will try again.", self.game.id)
            await asyncio.sleep(_RETRY_SECONDS)
        self.refresh()

    def _time_is_up(self) -> None:
        room, state = self.game.room, self.game.room.state
        if state is None or state.is_over:
            return self.deal()
        capped = state.step >= self._settings.max_actions
        room = room.then(uno.EndMatch()) if capped else room.time_out(state.decision)
        self.commit(attrs.evolve(self.game, room=room), by_person=False)
        if state.is_round_live and not capped:
            self._idle.add(owner(self.game.chairs[state.turn]))
            self._timed_out[state.step + 1] = state.turn

    def _frame(self, browser: Browser) -> Frame:
        game, deadline = self.game, self._deadline()
        frame: Frame = {
            "room": game.id,
            "mode": game.mode,
            "own": game.chairs_of(browser.key),
            "maker": game.chairs_of(self.maker)[0],
            "seconds": None if deadline is None else round(max(deadline - time.monotonic(), 0), 1),
            "people": [
                {
                    "name": member.name,
                    "bot": member.bot is not None,
                    "away": bool(member.user) and owner(member) not in self.active,
                    "ready": owner(member) in self._ready,
                }
                for member in game.chairs
            ],
        }
        if not self._recent:
            return frame | {"type": "waiting", "bots": game.bots, "max_seats": game.max_seats} | guide(game.room.rules)

        if self._recent[-1].phase is uno.Phase.ROUND_OVER:
            browser.showing = None  # Anyone may be holding the device when the next hands are dealt.
        view = self.view(browser)
        last, browser.seen = browser.seen, (view.seat, view.step)
        since = last[1] if last and last[0] == view.seat else -1
        missed = [state for state in self._recent if state.step > since]
        views = [uno.view(state, view.seat if view.seat in range(len(state.players)) else None) for state in missed]
        frame |= frames.table(view, self._calls(browser), browser.language)
        frame |= {"log": frames.log(views, self._timed_out, browser.language), "afresh": since < 0}
        return frame | guide(view.rules) if since < 0 else frame
