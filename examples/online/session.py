"""One socket's conversation: each message becomes a call on the lobby or on its room."""

import asyncio
import logging
import secrets
import sqlite3

import unoengine as uno

from . import frames, messages, robots
from .browser import Browser
from .game import key_of, owner
from .host import Host
from .lobby import Lobby
from .menu import chosen_rules, in_menu_words
from .messages import FAREWELLS, Problem

log = logging.getLogger(__name__)


class Session:
    def __init__(self, lobby: Lobby, browser: Browser) -> None:
        self.host: Host | None = None
        self._lobby = lobby
        self._browser = browser
        self._hinting: asyncio.Task[None] | None = None

    def receive(self, text: str | None) -> None:
        """Handle one frame. It never awaits, so of two racing clicks one is done before the other is read."""
        browser = self._browser
        try:
            browser.count_message()
            message = messages.read_message(text, self._lobby.settings.max_message_bytes)
            if isinstance(message, messages.Ping):
                browser.send({"type": "pong"})
            elif self.host is None:
                self._enter(message)
            elif isinstance(message, messages.Hint):
                self._ask_for_hint(self.host)
            else:
                self._play(self.host, message)
                self.host.refresh()
        except Problem as error:
            browser.refuse(error)
        except uno.UnoError as error:
            browser.refuse(Problem("bad_rules", in_menu_words(error, browser.language)))
        except sqlite3.Error:
            log.exception("The database failed.")
            browser.refuse(Problem("not_stored", "The server couldn't save that, so it didn't happen. Try again."))

    def end(self) -> None:
        if self._hinting:
            self._hinting.cancel()
        if self.host is not None:
            self.host.detach(self._browser)

    def _enter(self, message: messages.Message) -> None:
        token = secrets.token_urlsafe(24)
        match message:
            case messages.Create():
                host = self._lobby.create(message, key_of(token), self._browser.address)
            case messages.Join():
                host = self._lobby.find_private(message.room)
                host.sit(message.name, key_of(token))
            case messages.Resume(token=token):
                host = self._lobby.find(message.room)
                if why := host.game.lost.get(key_of(token)):
                    raise Problem("bad_token", FAREWELLS[why])
                if key_of(token) not in host.game.keys:
                    raise Problem("bad_token", "You have no seat in this room.")
                host.come_back(key_of(token))
            case _:
                raise Problem("not_seated", "Create, join or resume a room first.")
        self.host = host
        self._browser.send({"type": "seated", "room": host.game.id, "token": token})
        host.attach(self._browser, key_of(token))

    def _play(self, host: Host, message: messages.Message) -> None:
        browser, game, state = self._browser, host.game, host.game.room.state
        is_maker, is_over = browser.key == host.here.maker(game), state and state.is_over
        match message:
            case messages.Act():
                host.act(browser, message.action, message.decision)
            case messages.Ready():
                if host.view(browser).phase is not uno.Phase.ROUND_OVER:
                    raise Problem("round_not_over", "There is no round to deal now.")
                host.ready(browser.key)
            case messages.Back():
                host.come_back(browser.key)
            case messages.Show(seat=seat):
                if seat is not None and seat not in game.chairs_of(browser.key):
                    raise Problem("wrong_seat", "That seat isn't yours.")
                browser.showing = seat
            case messages.Leave():
                self._lobby.leave(host, browser.key, "left")
            case messages.Start() if is_over:
                host.ready(browser.key)
            case messages.Start() if game.is_rematch:
                pass  # Somebody else's press was first.
            case messages.Create() | messages.Join() | messages.Resume():
                raise Problem("already_seated", "This socket has a seat already: open another for another room.")
            case _ if not is_maker:
                raise Problem("not_maker", "Only the room's maker can do that.")
            case messages.Start() | messages.Bots() if state:
                raise Problem("already_started", "The match has already started.")
            case messages.Rules() if game.is_under_way:
                raise Problem("already_started", "The rules can be changed once this match is over.")
            case messages.Rules():
                rules = chosen_rules(message, self._lobby.settings)
                host.change_rules(game.with_rules(rules, message.choice, message.level))
            case messages.Start():
                host.deal()
            case messages.Bots():
                host.commit(game.with_bots(message.count))
            case messages.Remove(seat=seat):
                key = owner(game.chairs[seat]) if 0 <= seat < len(game.chairs) else ""
                if not key or key in host.here.active(game):
                    raise Problem("not_away", "Only a person who is away can be removed.")
                self._lobby.leave(host, key, "removed")

    def _ask_for_hint(self, host: Host) -> None:
        async def answer() -> None:
            self._browser.send(frames.hint(await robots.hint(view, self._browser), view, self._browser.language))

        view = host.view(self._browser)
        if view.seat != view.turn or not view.is_round_live:
            raise Problem("not_your_turn", "A hint is for the player on turn.")
        if self._hinting:
            self._hinting.cancel()
        self._hinting = asyncio.create_task(answer())
