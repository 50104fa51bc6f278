"""Each seat's actions and commonest events, built once, since building one costs as much as listing a hand."""

from __future__ import annotations

import functools

from unoengine.model.actions import Accept, CallUno, Challenge, Draw, NextRound, Pass, Play
from unoengine.model.cards import COLORS, Card
from unoengine.model.events import Skipped, TurnChanged
from unoengine.model.parts import PLAY


class Stock:
    """The values for one seat, each in a tuple that is ready to be joined to others."""

    __slots__ = ("accept", "call", "challenge", "deal", "draw", "pass_", "plays", "seat", "skipped", "to_play")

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
        # Every way to play each card met so far: first without the UNO call on offer, then with it.
        self.plays: tuple[dict[Card, tuple[Play, ...]], ...] = ({}, {})

    def add_plays(self, card: Card, may_call: bool) -> tuple[Play, ...]:
        colors = COLORS if card.is_wild else (None,)
        calls = (True, False) if may_call else (False,)
        plays = self.plays[may_call][card] = tuple(
            Play(self.seat, card, color, uno) for color in colors for uno in calls
        )
        return plays


stock_of = functools.cache(Stock)
