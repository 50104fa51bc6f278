"""What a seat makes of the other hands, from how they have been played."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

import numpy as np

import unoengine as uno
from unoengine import Card, Event, Phase, View
from unoengine.fast.search.setting import Setting

# How much likelier a deed makes it that any one card of the hand is of some sort. None is 0, since people draw by
# choice and bluff. Those for plays lie between what is true of the smart player and of the random one.
_STUCK = 0.03
# For a card that could have been played instead of another, instead of a wild, and for one of the color named.
_PASSED_OVER, _WILD_SPENT, _COLOR_NAMED = 0.65, 0.35, 1.9
_ROUND = attrgetter("rules", "deck", "round_number", "status")


class Hunches:
    """The other hands of one round, as one seat reads them.

    Attributes:
        hands: For each seat, a row for each of its cards, oldest first. A row has a weight for each different card of
            the deck: all equal for a card that could be anything, and all but one 0 for a card that was seen.
    """

    def __init__(self, setting: Setting, view: View) -> None:
        """Start from the view's events, which may begin anywhere."""
        self.setting, self._view = setting, view
        self._phase = Phase.PLAY
        sizes, plays = list(view.hand_sizes), 0
        for event in view.events:
            if isinstance(event, uno.Played):
                sizes[event.seat] += 1
                plays += 1
            elif isinstance(event, uno.Drew):
                sizes[event.seat] -= event.count
        self._top = view.discard_pile[plays] if plays < len(view.discard_pile) else None
        self._color = view.color if not plays else self._top.color if self._top else None
        self.hands = {seat: self._rows(max(size, 0)) for seat, size in enumerate(sizes)}
        self._before_play = self.hands.copy()
        self._read(view)
        for seat in self._misread(view):
            self.hands[seat] = self._rows(view.hand_sizes[seat])

    def follow(self, view: View) -> bool:
        """Read the next view of the same seat. `False` means that it was another, which spoils these hunches."""
        last, self._view = self._view, view
        if _ROUND(view) != _ROUND(last) or view.step <= last.step:
            return view == last
        self._read(view)
        return self._top == view.top and not self._misread(view)

    def _misread(self, view: View) -> list[int]:
        return [seat for seat in view.in_play if seat != view.seat and len(self.hands[seat]) != view.hand_sizes[seat]]

    def _read(self, view: View) -> None:
        starts = [at for at, event in enumerate(view.events) if isinstance(event, uno.RoundStarted)]
        for event in view.events[max(starts, default=0) :]:
            self._note(event)
        if view.seat is not None and self._follows(view.seat):
            self.hands[view.seat] = self._rows(len(view.hand), view.hand)

    def _note(self, event: Event) -> None:
        match event:
            case uno.TurnChanged():
                self._phase = event.phase
            case uno.Played():
                if self._follows(event.seat):
                    self._played(event)
                self._top, self._color = event.card, event.color or event.card.color or self._color
                self._before_play = self.hands.copy()
            case uno.Drew() if self._follows(event.seat):
                self._drew(event)
            case uno.Passed() if event.seat != self._view.seat and self._view.rules.auto_pass:
                self.hands[event.seat][-1:] = self._fitting() + _STUCK
            case uno.Dealt():
                self.hands[event.seat] = self._rows(event.count, event.cards)
            case uno.HandShown() if event.cards:
                self.hands[event.seat] = self._rows(len(event.cards), event.cards)
            case uno.HandReplaced():
                moved = None if event.cards or event.source is None else self._before_play[event.source]
                self.hands[event.seat] = self._rows(event.count, event.cards) if moved is None else moved
            case uno.Flipped():
                self._top, self._color = event.card, event.card.color
            case uno.ColorChanged():
                self._color = event.color

    def _follows(self, seat: int) -> bool:
        """A seat's own hand matters here only if it may be handed over."""
        return seat != self._view.seat or self.setting.hands_move

    def _rows(self, count: int, cards: tuple[Card, ...] | None = None) -> Any:
        if cards:
            return self.setting.exactly[self.setting.tables.indexes(cards)]
        return np.ones((count, len(self.setting.exactly)))

    def _scaled(self, rows: Any) -> Any:
        return rows / (rows @ self.setting.copies)[:, None]

    def _fitting(self) -> Any:
        return self.setting.fitting(self._top, self._color)

    def _drew(self, event: uno.Drew) -> None:
        old, new = self.hands[event.seat], self._rows(event.count, event.cards)
        if event.reason == "draw" and event.seat != self._view.seat:
            stuck = np.where(self._fitting(), _STUCK, 1)
            # Without `auto_pass`, a seat that keeps the card doesn't show whether it fits; most likely it doesn't.
            old, new = self._scaled(old) * stuck, new * stuck
        self.hands[event.seat] = np.concatenate((old, new))

    def _played(self, event: uno.Played) -> None:
        rows, card = self.hands[event.seat], event.card
        if self._phase is Phase.DRAWN or len(rows) < 2:
            self.hands[event.seat] = rows[:-1]
            return
        scaled = self._scaled(rows)
        likelihoods = scaled[:, self.setting.tables.indexes([card])[0]]
        if event.seat == self._view.seat:  # It has nothing to guess of its own hand, where the first copy goes.
            self.hands[event.seat] = np.delete(rows, likelihoods.argmax(), axis=0)
            return
        # Any row may have been the card. Each that is left is a blend of itself and the one that would take its place.
        rows, chances = scaled, (likelihoods + 1e-9).cumsum()
        gone = chances[:-1, None] / chances[-1]
        rows = rows[:-1] * (1 - gone) + rows[1:] * gone
        self.hands[event.seat] = rows * self._after(event)

    def _after(self, play: uno.Played) -> Any:
        """What a play tells of the cards that were kept. It tells nothing of wilds, which are kept anyway."""
        card, of_color = play.card, self.setting.of_color
        weights = np.where(self._fitting() & ~of_color[None], _WILD_SPENT if card.is_wild else _PASSED_OVER, 1)
        if play.color:
            weights[of_color[play.color]] = _COLOR_NAMED
        if self._color and card.kind.challengeable and self._view.rules.draw_four in ("restricted", "challenge"):
            weights[of_color[self._color]] = _STUCK
        return weights
