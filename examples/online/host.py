"""Runs one room: tells its browsers of each change, and moves for bots and for people whose time is up."""

import asyncio
import logging
import math
import time

import attrs

import unoengine as uno

from . import frames, robots
from .attendance import Attendance
from .browser import Browser, Frame
from .game import Game, owner
from .history import History
from .languages import LANGUAGES
from .menu import guide
from .messages import FAREWELLS, Problem
from .settings import PACES, Settings
from .store import Store

_RETRY_SECONDS = 2
_NEVER = math.inf
# The names that the page gives to people who type none.
_BLANK_NAMES = {language.tell("Player").casefold() for language in LANGUAGES.values()}

log = logging.getLogger(__name__)


class Host:
    """The room stands still while no browser is connected, or bots play for everyone who is."""

    def __init__(self, game: Game, store: Store, settings: Settings) -> None:
        self.game = game
        self.here = Attendance(settings.reload_seconds)
        self._store = store
        self._settings = settings
        self._history = History(game.room.record)
        self._timer: asyncio.Task[None] | None = None
        self._running = False
        self._clock_began = self._moved_at = self._saved_at = 0.0

    def commit(self, game: Game, *, by_person: bool = True) -> None:
        """Every change is stored first, so one that can't be stored doesn't happen."""
        now, before, record = time.monotonic(), self.game.room.record, game.room.record
        same_match = before and record and record.start is before.start
        if same_match and self._running and game.seconds_left is not None:
            game = attrs.evolve(game, seconds_left=game.seconds_left - (now - self._saved_at))
        self._store.save(game, self.game, by_person=by_person)
        self.game, self._saved_at = game, now
        if record is None or record is before:
            return
        if same_match:
            self._history.follow(record)
        else:
            self._history = History(record)
            self._start_afresh()
        self._moved_at = now
        # The clock runs on `decision`, so a bystander's catch gives the seat on turn no extra time.
        if before is None or record.state.decision != before.state.decision:
            self._clock_began, self.here.requests = now, {}

    def attach(self, browser: Browser, key: str) -> None:
        same = [other for other in self.here.browsers if other.key == key]
        if len(same) >= self._settings.max_connections_per_player:
            self.dismiss(same[0], "replaced")
        browser.key = key
        self.here.browsers.append(browser)
        self.refresh()

    def detach(self, browser: Browser) -> None:
        if browser in self.here.browsers:
            self.here.remove(browser)
            self.refresh()

    def dismiss(self, browser: Browser, code: str) -> None:
        self.here.browsers.remove(browser)
        browser.send({"type": "closed", "code": code, "message": browser.language.tell(FAREWELLS[code])})
        browser.close()

    def sit(self, name: str, key: str) -> None:
        """Between matches, an absent person who typed the same name is taken to be this one, in another browser."""
        game, typed = self.game, name.strip().casefold()
        if not game.is_under_way and typed not in _BLANK_NAMES:
            namesakes = {owner(member) for member in game.people if member.name.casefold() == typed}
            game = game.without(namesakes & self.here.absent(game), "name_taken")
        self.commit(game.sit(name, key))

    def come_back(self, key: str) -> None:
        """The person is paying attention again, and gets the full clock and the seat back from a bot."""
        if key in self.game.idle:
            self.commit(self.game.with_back(key))

    def change_rules(self, game: Game) -> None:
        """Whoever asked for a rematch did so under the old rules."""
        self.commit(game)
        self._start_afresh()

    def deal(self) -> None:
        """A friend who steps away before the first deal keeps the seat. Anyone else who is gone loses it."""
        game = self.game
        first = game.mode == "private" and not game.room.state
        self.commit(game.without(() if first else self.here.gone(game, time.monotonic()), "dealt_out").deal())

    def ready(self, key: str) -> None:
        """Ask for the next round or match. The first to ask for a match starts its countdown."""
        self.come_back(key)
        rematch = not self.game.is_under_way
        if rematch and not self.here.asking:
            self._clock_began = time.monotonic()
        self.here.requests[key] = rematch and key == self.here.maker(self.game)

    def view(self, browser: Browser) -> uno.View:
        """What the browser shows, and so whom it acts for. A shared device's cover is a spectator's view."""
        if (state := self.game.room.state) is None:
            raise Problem("not_started", "The cards haven't been dealt yet.")
        own = next(member.seat for member in self.game.people if owner(member) == browser.key)
        return uno.view(state, browser.showing if self.game.mode == "shared" else own)

    def act(self, browser: Browser, text: str, decision: int) -> None:
        if browser.key in self.game.idle:
            self.come_back(browser.key)
            self.refresh()
        view, game = self.view(browser), self.game
        seat = next((call.seat for call in self._calls(browser) if str(call) == text), view.seat)
        if seat is None:
            raise Problem("bad_action", "No hand is showing, so there is nobody to do that for.")
        try:
            room = game.room.act(game.chairs[seat].user or "", text, decision=decision)
        except (uno.IllegalAction, uno.NotationError) as error:
            code = error.code if isinstance(error, uno.IllegalAction) else "bad_action"
            raise Problem(code, browser.language.say(error, view)) from None
        self.commit(attrs.evolve(game, room=room))
        assert room.record is not None
        action = room.record.actions[view.step - room.record.start.step]
        browser.send({"type": "accepted", "action": str(action), "step": view.step + 1})
        # A shared device covers the hand when its turn ends, unless there are new cards to look at first.
        state = room.record.state
        if state.turn != seat and not any(seat in (event.audience or ()) for event in state.events):
            browser.showing = None

    def refresh(self) -> None:
        """Call after any change: sets the timer, and sends each browser what it may see."""
        was_running, self._running = self._running, bool(self.here.connected - self.game.played_by_bots)
        if self._running and not was_running:
            self._clock_began = self._moved_at = self._saved_at = time.monotonic()
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.create_task(self._wait_and_move()) if self._running else None
        for browser in self.here.browsers:
            browser.send(self._frame(browser))

    def _start_afresh(self) -> None:
        self.here.requests = {}
        for browser in self.here.browsers:
            browser.seen = browser.showing = None

    def _calls(self, browser: Browser) -> list[uno.CallUno | uno.Catch]:
        """What can be done from a cover screen: calls and catches, which say nothing about anyone's cards."""
        state = self.game.room.state
        if state is None or self.game.mode != "shared" or browser.showing is not None:
            return []
        actions = [action for seat in self.game.chairs_of(browser.key) for action in uno.legal_actions(state, seat)]
        return [action for action in actions if isinstance(action, uno.CallUno | uno.Catch)]

    def _seconds_for_a_move(self, *, idle: bool) -> float:
        seconds = self._settings.turn_seconds * PACES[self.game.choice.pace]
        return min(seconds, self._settings.away_seconds) if idle else seconds

    def _wait(self) -> float:
        """How long the server waits for people, from the start of the clock."""
        game, settings, state = self.game, self._settings, self.game.room.state
        if self.here.all_agree(game, self._clock_began):
            return 0
        if state is None and game.mode == "quick":
            return settings.quick_seconds if len(game.people) < game.max_seats else 0
        if state is None or game.mode in ("solo", "shared") or (state.is_over and not self.here.asking):
            return _NEVER
        if not state.is_round_live:
            return settings.turn_seconds
        on_turn = game.chairs[state.turn]
        return _NEVER if on_turn.bot else self._seconds_for_a_move(idle=owner(on_turn) in game.idle)

    def _deadline(self) -> float:
        """When that wait ends. A deal that would cost someone the seat also waits out a reload."""
        reloads = () if self.game.is_under_way else self.here.due_back(self.game).values()
        return max([self._clock_began + self._wait(), *reloads])

    def _match_ends_at(self) -> float:
        """When the time cap, or the limit on actions, ends the match."""
        record, left = self.game.room.record, self.game.seconds_left
        if record is None or record.state.is_over:
            return _NEVER
        if record.state.step - record.start.step >= self._settings.max_actions:
            return self._moved_at
        return _NEVER if left is None else self._saved_at + left

    async def _wait_and_move(self) -> None:
        """Any change cancels this, so what it does after a wait is never out of date."""
        state, ends_at = self.game.room.state, self._match_ends_at()
        deadline = min(self._deadline(), ends_at)
        try:
            if state and state.is_round_live and any(member.bot for member in self.game.room.members):
                due = self._moved_at + robots.pause(state, len(self.game.people), self._settings)
                if due < deadline:
                    await asyncio.sleep(due - time.monotonic())
                    if room := await robots.move(self.game, self.here.browsers):
                        self.commit(attrs.evolve(self.game, room=room), by_person=False)
                        return self.refresh()
            if deadline == _NEVER:
                return
            await asyncio.sleep(deadline - time.monotonic())
            if deadline == ends_at:
                self.commit(attrs.evolve(self.game, room=self.game.room.then(uno.EndMatch())), by_person=False)
            else:
                self._time_is_up()
        except Exception:
            log.exception("Room %s couldn't move, and will try again.", self.game.id)
            await asyncio.sleep(_RETRY_SECONDS)
        self.refresh()

    def _time_is_up(self) -> None:
        state = self.game.room.state
        if state is None or state.is_over:
            return self.deal()
        self.commit(self.game.time_out(), by_person=False)
        if state.is_round_live:
            self._history.timed_out[state.step + 1] = state.turn

    def _seconds_until(self, moment: float) -> float | None:
        return round(max(moment - time.monotonic(), 0), 1) if self._running and moment != _NEVER else None

    def _frame(self, browser: Browser) -> Frame:
        game, language, state = self.game, browser.language, self.game.room.state
        frame: Frame = {
            "room": game.id,
            "mode": game.mode,
            "own": game.chairs_of(browser.key),
            "maker": game.chairs_of(self.here.maker(game))[0],
            "people": frames.people(game, self.here),
            "seconds": self._seconds_until(self._deadline()),
        }
        if state is None or browser.seen is None:
            frame["choice"] = attrs.asdict(game.choice) | {"level": game.level}
        if state is None:
            waiting = {"type": "waiting", "bots": game.bots, "max_seats": game.max_seats}
            return frame | waiting | guide(game.room.rules, language)

        if state.phase is uno.Phase.ROUND_OVER:
            browser.showing = None  # Anyone may be holding the device when the next hands are dealt.
        view = self.view(browser)
        last, browser.seen = browser.seen, (view.seat, view.step)
        since = last[1] if last and last[0] == view.seat else -1
        frame |= frames.table(view, self._calls(browser), language) | {
            "log": frames.log(self._history.views(view.seat, since), self._history.timed_out, language),
            "result": None if view.is_round_live else frames.result(view, self._history.outcomes, language),
            "afresh": since < 0,
            "paused": not self._running,
            "new_rules": state.is_over and game.room.rules != state.rules,
            "turn_seconds": self._seconds_for_a_move(idle=False),
            "away_seconds": self._seconds_for_a_move(idle=True),
            "match_seconds": None if game.seconds_left is None else self._seconds_until(self._match_ends_at()),
        }
        return frame | guide(game.room.rules, language) if since < 0 else frame
