"""From a view to the kernel, and from the move that it picks back to an action."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Mapping
from typing import Any

import attrs
import numpy as np

import unoengine as uno
from unoengine import Action, Card, Color, Ruleset, View
from unoengine.fast.layout import NONE
from unoengine.fast.search.race import Search, best_move
from unoengine.fast.tables import _COLORS, _PHASES, Tables


class Setting:
    """What every search at one table shares. None of it changes, so threads may share it too.

    Attributes:
        exactly: For each different card, weights that allow only that card.
        of_color: For each color, and `None` for the wilds, which cards have it.
    """

    def __init__(self, rules: Ruleset, seats: int, deck: tuple[Card, ...]) -> None:
        self.tables = Tables(rules, seats, deck)
        self._blank: Any = self.tables.new(Search)
        cards = self.tables.cards
        self._copies = np.bincount(self.tables.indexes(deck))
        self._symbols = np.array([card.symbol for card in cards])
        self.hands_move = bool(self._blank.moving_hands)
        self.exactly = np.eye(len(cards))
        self.of_color = {color: np.array([card.color is color for card in cards]) for color in _COLORS}

    def fitting(self, top: Card | None, color: Color | None) -> Any:
        """Which cards match."""
        return self.of_color[color] | self.of_color[None] | (top is not None and self._symbols == top.symbol)

    def search(self, view: View, hands: Mapping[int, Any], seed: int, work: int) -> Action:
        """The best action for the seat on turn, given `Hunches.hands`."""
        # The kernel has no empty seats, so it numbers just those in play.
        seats = view.in_play
        root = self._load(view, seats)
        g = self._blank.copy()
        g.noise = seed
        rivals = [seat for seat in seats if seat != view.turn]
        rows = np.concatenate([hands[seat] for seat in rivals])
        owners = np.repeat([seats.index(seat) for seat in rivals], [view.hand_sizes[seat] for seat in rivals])
        # The surest are dealt first, or a guess might take the card that another row is known to be.
        order = np.argsort(rows.sum(axis=1) / rows.max(axis=1), kind="stable")
        action = self.tables.action(root, root.turn, best_move(root, g, rows[order], owners[order], work))
        if isinstance(action, uno.Choose) and view.color is not None:
            return uno.Choose(view.turn, seats[action.option])
        return attrs.evolve(action, seat=view.turn)

    def _load(self, view: View, seats: tuple[int, ...]) -> Search:
        """The position, with the other hands empty and every unseen card in the draw pile."""
        g: Search = self._blank.copy()
        indexes = self.tables.indexes
        g.phase, g.turn, g.direction = _PHASES.index(view.phase), seats.index(view.turn), view.direction
        g.color, g.challenge_color = _COLORS.index(view.color), _COLORS.index(view.challenge_color)
        g.top, g.drawn_card, g.penalty_card = (
            NONE if card is None else indexes([card])[0] for card in (view.top, view.drawn_card, view.penalty_card)
        )
        g.pending_draw = view.pending_draw
        g.penalty_from = seats.index(view.penalty_from) if view.penalty_from in seats else NONE
        g.cancelled = bool(view.memory)
        g.dry = sum(1 << at for at, seat in enumerate(seats) if seat in view._dry)
        g.scores[: len(seats)] = [view.scores[seat] for seat in seats]

        hand, discards = indexes(view.hand), indexes(reversed(view.discard_pile))
        unseen = self._copies - np.bincount(hand + discards, minlength=len(self._copies))
        colors = Counter([card.color for card in view.hand])
        g.hand_sizes[g.turn], g.discard_size, g.draw_size = len(hand), len(discards), unseen.sum()
        g.hands[g.turn, : len(hand)], g.lengths[g.turn] = hand, [colors[color] for color in _COLORS]
        g.discard_pile[: len(discards)] = discards
        g.draw_pile[: g.draw_size] = np.repeat(np.arange(len(unseen)), unseen)
        return g


setting_for = functools.lru_cache(maxsize=32)(Setting)
