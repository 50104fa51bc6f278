"""Each seat's actions and commonest events, built once, since building one costs as much as listing a hand."""

from __future__ import annotations

import functools

from unoengine.model.actions import Accept, CallUno, Challenge, Draw, NextRound, Pass, Play
from unoengine.model.cards import COLORS, Card
from unoengine.model.events import Drew, Event, Played, Skipped, TurnChanged
from unoengine.model.phases import PLAY
from unoengine.model.ruleset import MAX_PLAYERS


class Prebuilt:
    """The values for one seat, each in a tuple that is ready to be joined to others.

    The tables by card start empty. On a `KeyError`, call the table's `add_` method.
    """

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.draw = (Draw(seat),)
        self.pass_ = (Pass(seat),)
        self.accept = (Accept(seat),)
        self.challenge = (Challenge(seat),)
        self.call = (CallUno(seat),)
        self.deal = (NextRound(seat),)
        self.skipped = (Skipped(seat),)
        self.to_play = (TurnChanged(seat, PLAY),)
        self.plays: dict[Card, tuple[Play, ...]] = {}
        self.plays_with_call: dict[Card, tuple[Play, ...]] = {}
        self.played: dict[Card, tuple[Event]] = {}
        self.drew: dict[Card, tuple[Event]] = {}

    def add_plays(self, card: Card, with_call: bool) -> tuple[Play, ...]:
        """Every way to play a card."""
        known = self.plays_with_call if with_call else self.plays
        if card in known:
            return known[card]
        colors = COLORS if card.is_wild else (None,)
        calls = (True, False) if with_call else (False,)
        plays = tuple(Play(self.seat, card, color, uno) for color in colors for uno in calls)
        return known.setdefault(card, plays)

    def add_played(self, card: Card) -> tuple[Event]:
        """The event of a play on turn that names no color and makes no call."""
        return self.played.setdefault(card, (Played(self.seat, card),))

    def add_drew(self, card: Card) -> tuple[Event]:
        """The event of a `Draw` that takes one card."""
        return self.drew.setdefault(card, (Drew(self.seat, 1, (card,), "draw"),))


prebuilt = functools.cache(Prebuilt)

# Indexing this is several times as quick as calling `prebuilt`. Only `Join` makes seats beyond it.
STOCKS = tuple(map(prebuilt, range(MAX_PLAYERS)))
