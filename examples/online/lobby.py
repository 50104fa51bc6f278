"""All the rooms: making, finding and expiring them."""

import logging
import secrets
import time

from .host import Host
from .menu import chosen_rules
from .messages import Create, Problem
from .names import free_name
from .room import Room
from .settings import MAX_SEATS, Settings
from .store import Saved, Seat, Store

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
                saved = self._store.load(room_id)
            except (ValueError, TypeError) as error:
                log.error("Room %s can't be read: %s", room_id, error)
                raise Problem("no_room", "This room's saved match can't be read. Start a new game.") from None
            if saved is None:
                raise Problem("no_room", "There is no such room. It may have expired: start a new game.")
            self._hosts[room_id] = Host(Room(saved, self._store), self.settings)
        return self._hosts[room_id]

    def create(self, request: Create, key: str, address: str) -> Host:
        """Seat the sender in a new room, or in a Quick Play room that is waiting."""
        most = MAX_SEATS if request.mode == "shared" else 1
        if not 1 <= len(request.names) <= most:
            raise Problem("bad_name", "Give one name." if most == 1 else f"Give up to {most} names.")
        rules = chosen_rules(request, self.settings)
        if request.mode == "quick" and (host := self._open_quick_room()):
            host.room.sit(request.names[0], key)
            return host

        self._check_space(address)
        seats: list[Seat] = []
        for name in request.names:
            seats.append(Seat(free_name(name, [seat.name for seat in seats]), key))
        room = Room(Saved(secrets.token_urlsafe(12), request.mode, rules, tuple(seats)), self._store)
        if room.is_online:
            room.set_bots(request.bots)
        else:
            room.deal(seats, request.bots)
        self._made_from[room.saved.id] = address
        self._hosts[room.saved.id] = Host(room, self.settings)
        return self._hosts[room.saved.id]

    def leave(self, host: Host, key: str) -> None:
        """Give up a token's seats. The last person out closes the room."""
        room = host.room
        own = room.seats_of(key)
        if own == room.people:
            return self._close(room.saved.id, "left", "You left the table.")
        room.stand(own[0])
        for browser in [browser for browser in host.browsers if browser.key == key]:
            host.dismiss(browser, "left", "You left the table.")

    def sweep(self) -> None:
        """Delete the expired rooms, and drop from memory those that nobody has open."""
        for room_id in self._store.unused_since(time.time() - self.settings.expiry_seconds):
            self._close(room_id, "expired", "This room expired because nobody was playing.")
        self._hosts = {room_id: host for room_id, host in self._hosts.items() if host.browsers}

    def _close(self, room_id: str, code: str, message: str) -> None:
        self._store.delete(room_id)
        self._made_from.pop(room_id, None)
        if host := self._hosts.pop(room_id, None):
            for browser in list(host.browsers):
                host.dismiss(browser, code, message)
            host.refresh()

    def _open_quick_room(self) -> Host | None:
        for host in self._hosts.values():
            room = host.room
            if room.saved.mode == "quick" and room.is_waiting and host.browsers and len(room.people) < MAX_SEATS:
                return host
        return None

    def _check_space(self, address: str) -> None:
        if self._store.count() >= self.settings.max_rooms:
            raise Problem("server_full", "The server has no space for another room. Try again later.")
        if list(self._made_from.values()).count(address) >= self.settings.max_rooms_per_address:
            raise Problem("too_many_rooms", "Your network has too many rooms open. Leave one, or try again later.")
