"""Who is at a room's page, who has only just stepped away, and who has asked to go on."""

import time

from .browser import Browser
from .game import Game, owner


class Attendance:
    """People are known here by their keys. None of this is stored: after a restart, everyone has just stepped away."""

    def __init__(self, reload_seconds: float) -> None:
        self.browsers: list[Browser] = []
        self.requests: dict[str, bool] = {}
        """Who has asked for the next round or match, and whether that was a maker asking for a rematch."""
        self._reload_seconds = reload_seconds
        self._opened_at = time.monotonic()
        self._left_at: dict[str, float] = {}

    @property
    def connected(self) -> set[str]:
        return {browser.key for browser in self.browsers}

    @property
    def asking(self) -> set[str]:
        """A request counts only while its sender is here."""
        return self.requests.keys() & self.connected

    def remove(self, browser: Browser) -> None:
        self.browsers.remove(browser)
        self._left_at[browser.key] = time.monotonic()

    def absent(self, game: Game) -> set[str]:
        return game.keys - self.connected

    def active(self, game: Game) -> set[str]:
        """Who is connected, and didn't let their last turn run out."""
        return self.connected - game.idle

    def maker(self, game: Game) -> str:
        """Who deals: of those who are paying attention, the first to have come."""
        absent = self.absent(game)
        return min(map(owner, game.people), key=lambda key: (key in absent, key in game.idle))

    def due_back(self, game: Game) -> dict[str, float]:
        """For each absent person, the moment until which the absence may be a mere reload."""
        return {key: self._left_at.get(key, self._opened_at) + self._reload_seconds for key in self.absent(game)}

    def gone(self, game: Game, moment: float) -> set[str]:
        """Who is absent, and by that moment had been for longer than a reload takes."""
        return {key for key, due in self.due_back(game).items() if due <= moment}

    def all_agree(self, game: Game, began: float) -> bool:
        """Whether the countdown that `began` then may end early. Stepping away during it is no consent."""
        awaited = game.keys - game.idle - self.gone(game, began)
        return any(self.requests[key] or awaited <= self.requests.keys() for key in self.asking)
