"""All the rooms: making, finding and expiring them."""

import asyncio
import logging
import secrets
import sqlite3
import time
from collections import Counter

import unoengine as uno

from .game import Game
from .host import Host
from .menu import chosen_rules
from .messages import Create, Problem
from .settings import MAX_SEATS, Settings
from .store import Store

_SWEEP_SECONDS = 60

log = logging.getLogger(__name__)


class Lobby:
    """A room is read from the store when it is first asked for, which is all that a restart takes."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.settings = settings
        self._store = store
        self._hosts: dict[str, Host] = {}
        self._made_from: dict[str, str] = {}

    def find(self, room_id: str) -> Host:
        if room_id not in self._hosts:
            try:
                game = self._store.load(room_id)
            except (ValueError, TypeError) as error:
                log.error("Room %s can't be read: %s", room_id, error)
                raise Problem("no_room", "This room's saved match can't be read. Start a new game.") from None
            if game is None:
                raise Problem("no_room", "There is no such room. It may have expired: start a new game.")
            self._hosts[room_id] = Host(game, self._store, self.settings)
        return self._hosts[room_id]

    def find_private(self, room_id: str) -> Host:
        if (host := self.find(room_id)).game.mode != "private":
            raise Problem("not_open", "This game can't be joined by its link. Start one of your own.")
        return host

    def create(self, request: Create, key: str, address: str) -> Host:
        """Seat the sender in a new room, or in a Quick Play room that is waiting."""
        most = MAX_SEATS if request.mode == "shared" else 1
        if not 1 <= len(request.names) <= most:
            raise Problem("bad_name", "Give a name for each player, and no more than {most}.", most=most)
        rules = chosen_rules(request, self.settings)
        for host in self._hosts.values() if request.mode == "quick" else ():
            game = host.game
            if (
                game.mode == "quick"
                and not game.room.state
                and host.here.browsers
                and len(game.people) < game.max_seats
            ):
                host.sit(request.names[0], key)
                return host

        room = uno.Room(rules, forget=self.settings.forgetfulness)
        game = Game(secrets.token_urlsafe(12), request.mode, room, level=request.level, choice=request.choice)
        for name in request.names:
            game = game.sit(name, key)
        game = game.with_bots(request.bots)
        game = game.deal() if game.mode in ("solo", "shared") else game
        self._make_space(address)
        self._store.save(game)
        self._made_from[game.id] = address
        self._hosts[game.id] = Host(game, self._store, self.settings)
        return self._hosts[game.id]

    def leave(self, host: Host, key: str, code: str) -> None:
        """Take away a key's seats. The last person out closes the room."""
        if host.game.keys == {key}:
            return self._close(host.game.id, code)
        host.commit(host.game.without([key], code))
        for browser in [browser for browser in host.here.browsers if browser.key == key]:
            host.dismiss(browser, code)

    async def sweep(self) -> None:
        """From time to time, delete the expired rooms, and drop from memory those that nobody has open."""
        while True:
            try:
                for room_id in self._store.unused_since(time.time() - self.settings.expiry_seconds):
                    self._close(room_id, "expired")
            except sqlite3.Error:
                log.exception("Old rooms couldn't be deleted.")
            self._hosts = {room_id: host for room_id, host in self._hosts.items() if host.here.browsers}
            await asyncio.sleep(min(_SWEEP_SECONDS, self.settings.expiry_seconds / 4))

    def _close(self, room_id: str, code: str) -> None:
        self._store.delete(room_id)
        self._made_from.pop(room_id, None)
        if host := self._hosts.pop(room_id, None):
            for browser in list(host.here.browsers):
                host.dismiss(browser, code)
            host.refresh()

    def _make_space(self, address: str) -> None:
        """An address's limit is on rooms in use. Those it has left behind may pass it, until the server is full."""
        limit, made = self.settings.max_rooms_per_address, self._made_from
        in_use = {room_id for room_id, host in self._hosts.items() if host.here.browsers}
        counts, is_full = Counter(made.values()), self._store.count() >= self.settings.max_rooms
        spare = next((each for each in made if counts[made[each]] > limit and each not in in_use), None)
        if is_full and not spare:
            raise Problem("server_full", "The server has no space for another room. Try again later.")
        if sum(made.get(room_id) == address for room_id in in_use) >= limit:
            raise Problem("too_many_rooms", "Your network has too many rooms open. Leave one, or try again later.")
        if is_full and spare:
            self._close(spare, "expired")
