"""One socket's conversation: each message becomes a call on the lobby or on its room."""

import logging
import sqlite3

import unoengine as uno

from . import messages
from .browser import Browser
from .host import Host
from .lobby import Lobby
from .messages import Problem
from .room import key_of, new_token

log = logging.getLogger(__name__)


class Session:
    def __init__(self, lobby: Lobby, browser: Browser) -> None:
        self.host: Host | None = None
        self._lobby = lobby
        self._browser = browser

    def receive(self, text: str | None) -> None:
        """Handle one frame. It never awaits, so of two racing clicks one is done before the other is read."""
        browser = self._browser
        try:
            browser.count_message()
            message = messages.read_message(text, self._lobby.settings.max_message_bytes)
            if self.host is None:
                self._enter(message)
            else:
                self._play(self.host, message)
                self.host.refresh()
        except (Problem, uno.IllegalAction) as error:
            browser.refuse(error.code, str(error))
        except uno.UnoError as error:
            browser.refuse("bad_rules", str(error))
        except sqlite3.Error:
            log.exception("The database failed.")
            browser.refuse("not_stored", "The server couldn't save that, so it didn't happen. Try again.")

    def end(self) -> None:
        if self.host is not None:
            self.host.detach(self._browser)

    def _enter(self, message: messages.Message) -> None:
        token = new_token()
        match message:
            case messages.Create():
                host = self._lobby.create(message, key_of(token), self._browser.address)
            case messages.Join():
                host = self._lobby.find(message.room)
                if host.room.saved.mode != "private":
                    raise Problem("not_open", "This game can't be joined by its link. Start one of your own.")
                host.room.sit(message.name, key_of(token))
            case messages.Resume(token=token):
                host = self._lobby.find(message.room)
                if not host.room.seats_of(key_of(token)):
                    raise Problem("bad_token", "You have no seat in this room.")
            case _:
                raise Problem("not_seated", "Create, join or resume a room first.")
        self.host = host
        self._browser.send({"type": "seated", "room": host.room.saved.id, "token": token})
        host.attach(self._browser, key_of(token))

    def _play(self, host: Host, message: messages.Message) -> None:
        browser, room = self._browser, host.room
        own = room.seats_of(browser.key)
        match message:
            case messages.Act():
                host.act(browser, message.action, message.decision)
            case messages.Ready():
                host.ready(browser)
            case messages.Show(seat=seat):
                if seat is not None and seat not in own:
                    raise Problem("wrong_seat", "That seat isn't yours.")
                browser.showing = seat
            case messages.Leave():
                self._lobby.leave(host, browser.key)
            case messages.Start() | messages.Bots() if host.maker not in own:
                raise Problem("not_maker", "Only the room's maker can do that.")
            case messages.Start():
                host.start()
            case messages.Bots():
                room.set_bots(message.count)
            case _:
                raise Problem("already_seated", "This socket has a seat already: open another for another room.")
