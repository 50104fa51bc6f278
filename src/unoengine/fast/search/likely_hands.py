"""What a seat makes of the other hands, from how they have been played."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np

import unoengine as uno
from unoengine import Card, Color, Event, Phase, View
from unoengine.fast import house
from unoengine.fast.record import Game, Word
from unoengine.fast.tables import COLOR_BY_INDEX, Tables

# How much likelier a move makes it that any one card of the hand is of some sort. None is 0, since people draw by
# choice and bluff. Those for plays lie between what is true of the smart player and of the random one.
_STUCK = 0.03
# For a card that could have been played instead of another, instead of a wild, and for one of the color named.
_PASSED_OVER, _WILD_SPENT, _COLOR_NAMED = 0.65, 0.35, 1.9

# Each seat's latest reading. It only saves time: it is used if it is of the first of the very events to be read.
_latest: dict[int | None, Reading] = {}


def likely_hands(tables: Tables, view: View) -> dict[int, Any]:
    """For each other seat in play, a row for each of its cards, with a weight for each of the deck's faces.

    The weights are all equal for a card that could be anything, and all but one 0 for a card that was seen. They follow
    from the view alone, whose events may begin anywhere.
    """
    starts = [at for at, event in enumerate(view.events) if type(event) is uno.RoundStarted]
    events, latest = view.events[max(starts, default=0) :], _latest.get(view.seat)
    is_same_table = latest and latest.tables is tables and len(latest.hands) == len(view.players)
    if starts and latest and is_same_table and latest.events == events[: len(latest.events)]:
        reading = latest.continued(events)
    else:
        reading = Reading(tables, view, from_the_deal=bool(starts)).continued(events)
    if starts:
        _latest[view.seat] = reading
    hands = {}
    for seat in set(view.in_play) - {view.seat}:
        rows, size = reading.hands[seat], view.hand_sizes[seat]
        shown = view.shown_hands[seat] if view.shown_hands else ()
        hands[seat] = rows if len(rows) == size and not shown else reading.rows(size, shown)
    return hands


class Reading:
    """The hands of one round after some of its events, as one seat reads them. Each hand's oldest card is first."""

    def __init__(self, tables: Tables, view: View, *, from_the_deal: bool) -> None:
        """Start before the deal, or else before the view's events."""
        later = None if from_the_deal else view
        self.tables, self._seat, self._rules, count = tables, view.seat, tables.new(Game), len(tables.faces)
        self.events: tuple[Event, ...] = ()
        self._colors, self._symbols = self._rules.color_of[:count], self._rules.symbol_of[:count]
        self._phase, sizes, plays = Phase.PLAY, list(later.hand_sizes) if later else [0] * len(view.players), 0
        for event in later.events if later else ():
            if isinstance(event, uno.Played):
                sizes[event.seat] += 1
                plays += 1
            elif isinstance(event, uno.Drew):
                sizes[event.seat] -= event.count
        self._top = later.discard_pile[plays] if later and plays < len(later.discard_pile) else None
        self._color = later.color if later and not plays else self._top.color if self._top else None
        self.hands = self._before_play = {seat: self.rows(max(size, 0)) for seat, size in enumerate(sizes)}

    def continued(self, events: tuple[Event, ...]) -> Reading:
        """The reading of these events, which begin with those read so far. This one stays as it is."""
        reading = copy.copy(self)
        reading.events, reading.hands = events, dict(self.hands)
        for event in events[len(self.events) :]:
            reading._note(event)
        return reading

    def rows(self, count: int, cards: Sequence[Card] | None = None) -> Any:
        """Rows for those cards, or else for that many unknown ones."""
        if not cards:
            return np.ones((count, len(self.tables.faces)))
        return np.equal.outer(self.tables.indexes(cards), np.arange(len(self.tables.faces))).astype(float)

    def _note(self, event: Event) -> None:
        match event:
            case uno.TurnChanged():
                self._phase = event.phase
            case uno.Played():
                if self._follows(event.seat):
                    self._lose(event.seat, event.card, is_newest=self._phase is Phase.DRAWN)
                if event.seat != self._seat and self._phase is not Phase.DRAWN:
                    self.hands[event.seat] = self.hands[event.seat] * self._kept_after(event)
                self._top, self._color = event.card, event.color or event.card.color or self._color
                self._before_play = self.hands.copy()
            case uno.Drew() if self._follows(event.seat):
                self._drew(event)
            case uno.Passed() if event.seat != self._seat and self._phase is Phase.DRAWN and self._rules.auto_pass:
                self.hands[event.seat] = np.vstack((self.hands[event.seat][:-1], self._fitting() + _STUCK))
            case uno.Discarded() if self._follows(event.seat):
                for card in event.cards:
                    self._lose(event.seat, card)
                self.hands[event.seat] = self.hands[event.seat] * np.where(self._has(self._color), _STUCK, 1)
            case uno.Dealt():
                self.hands[event.seat] = self.rows(event.count, event.cards)
            case uno.HandShown() if event.cards:
                self.hands[event.seat] = self.rows(0, event.cards)
            case uno.HandReplaced():
                moved = None if event.cards or event.source is None else self._before_play[event.source]
                self.hands[event.seat] = self.rows(event.count, event.cards) if moved is None else moved
            case uno.TurnedOver():
                self.hands = {seat: self.rows(len(rows), event.hands[seat]) for seat, rows in self.hands.items()}
                self._top, self._color = event.discard_pile[0], None
            case uno.Flipped():
                self._top, self._color = event.card, event.card.color
            case uno.ColorChanged():
                self._color = event.color

    def _follows(self, seat: int) -> bool:
        """A seat's own hand matters here only if it may be handed over."""
        return seat != self._seat or bool(self._rules.house & house.ASKS_FOR_A_SEAT)

    def _has(self, color: Color | None) -> Any:
        return self._colors == COLOR_BY_INDEX.index(color)

    def _fitting(self) -> Any:
        symbol = self._rules.symbol_of[self.tables.indexes([self._top])[0]] if self._top else -1
        return self._has(self._color) | self._has(None) | (self._symbols == symbol)

    def _scaled(self, rows: Any) -> Any:
        return rows / rows.sum(axis=1, keepdims=True)

    def _drew(self, event: uno.Drew) -> None:
        old, new, g = self.hands[event.seat], self.rows(event.count, event.cards), self._rules
        if event.seat != self._seat and event.reason == "draw":
            stuck = np.where(self._fitting(), _STUCK, 1)
            # Without `auto_pass`, a seat that keeps the card doesn't show whether it fits; most likely it doesn't.
            old, new = self._scaled(old) * stuck, new * stuck
        elif event.seat != self._seat and event.reason == "penalty" and self._top:
            top, count = self.tables.indexes([self._top])[0], new.shape[1]
            if self._top.kind.until_color:
                is_last = np.arange(len(new))[:, None] == len(new) - 1
                new = new * np.where(self._has(self._color) == is_last, 1, _STUCK)
            elif self._phase is Phase.PENALTY and g.house & house.STACKING:
                higher = (g.draws[:count] >= g.draws[top]) & (g.stacking_mixed == Word.EQUAL_OR_HIGHER)
                old = self._scaled(old) * np.where(higher | (g.kind_of[:count] == g.kind_of[top]), _STUCK, 1)
        self.hands[event.seat] = np.concatenate((old, new))

    def _lose(self, seat: int, card: Card, *, is_newest: bool = False) -> None:
        rows = self.hands[seat]
        if is_newest or len(rows) < 2:
            self.hands[seat] = rows[:-1]
            return
        rows = self._scaled(rows)
        likelihoods = rows[:, self.tables.indexes([card])[0]]
        if likelihoods.max() == 1:  # A copy was known to be there.
            self.hands[seat] = np.delete(rows, likelihoods.argmax(), axis=0)
            return
        # Any row may have been the card. Each that is left is a blend of itself and the one that would take its place.
        chances = (likelihoods + 1e-9).cumsum()
        gone = chances[:-1, None] / chances[-1]
        self.hands[seat] = rows[:-1] * (1 - gone) + rows[1:] * gone

    def _kept_after(self, play: uno.Played) -> Any:
        """What a play tells of the cards that were kept. It tells nothing of wilds, which are kept anyway."""
        weights = np.where(self._fitting() & ~self._has(None), _WILD_SPENT if play.card.is_wild else _PASSED_OVER, 1)
        if self._phase is Phase.PENALTY or play.out_of_turn:
            weights[:] = 1
        if play.color:
            weights[self._has(play.color)] = _COLOR_NAMED
        if self._color and play.card.kind.challengeable and self._rules.draw_four in (Word.RESTRICTED, Word.CHALLENGE):
            weights[self._has(self._color)] = _STUCK
        return weights
