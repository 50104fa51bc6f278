"""Each seat's actions and commonest events, built once, since building one costs as much as listing a hand."""

import functools
from collections.abc import Callable, Mapping
from typing import TypeVar

from unoengine.model.actions import Accept, CallUno, Challenge, Draw, NextRound, Pass, Play
from unoengine.model.cards import SIDE_COLORS, Card, Color, Side
from unoengine.model.events import Drew, Event, Played, Skipped, TurnChanged
from unoengine.model.phases import PLAY

K = TypeVar("K")
V = TypeVar("V")

# More than the different cards of any usual deck. It bounds what cards from games long gone can keep alive.
_MOST = 256


class _Built(dict[K, V]):
    """A table that builds each entry when it is first looked up."""

    def __init__(self, build: Callable[[K], V]) -> None:
        self._build = build

    def __missing__(self, key: K) -> V:
        if len(self) >= _MOST:
            self.clear()
        return self.setdefault(key, self._build(key))


class Prebuilt:
    """The values for one seat, each in a tuple that is ready to be joined to others."""

    def __init__(self, seat: int) -> None:
        self.draw, self.pass_, self.deal = (Draw(seat),), (Pass(seat),), (NextRound(seat),)
        self.accept, self.challenge, self.call = (Accept(seat),), (Challenge(seat),), (CallUno(seat),)
        self.skipped, self.to_play = (Skipped(seat),), (TurnChanged(seat, PLAY),)
        # Every way to play a card: by side, then by whether the UNO call may go with it.
        self.plays: Mapping[Side, list[Mapping[Card, tuple[Play, ...]]]] = {
            side: [_Built(functools.partial(_plays, seat, colors, calls)) for calls in ((False,), (True, False))]
            for side, colors in SIDE_COLORS.items()
        }
        # A play on turn that names no color and makes no call, and a Draw that takes one card.
        self.played: Mapping[Card, tuple[Event]] = _Built(lambda card: (Played(seat, card),))
        self.drew: Mapping[Card, tuple[Event]] = _Built(lambda card: (Drew(seat, 1, (card,), "draw"),))


def _plays(seat: int, colors: tuple[Color, ...], calls: tuple[bool, ...], card: Card) -> tuple[Play, ...]:
    return tuple(Play(seat, card, color, uno) for color in (colors if card._asks_color else (None,)) for uno in calls)


prebuilt: Mapping[int, Prebuilt] = _Built(Prebuilt)  # By seat.
