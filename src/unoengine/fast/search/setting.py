"""From a view to the kernel, and from the move that it picks back to an action."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

import attrs
import numpy as np

import unoengine as uno
from unoengine import Action, Card, Color, Ruleset, View
from unoengine.fast.layout import NONE, ROUNDS_WON, WINNER_TAKES
from unoengine.fast.search.layout import Search
from unoengine.fast.search.race import best_move
from unoengine.fast.tables import _COLORS, _PHASES, Tables

_CARDS_A_LOSER_HOLDS = 4


class Setting:
    """What every search at one table shares. None of it changes, so threads may share it too.

    Attributes:
        exactly: For each different card, weights that allow only that card.
        of_color: For each color, and `None` for the wilds, which cards have it.
        copies: How many of each card the deck has.
    """

    def __init__(self, rules: Ruleset, seats: int, deck: tuple[Card, ...]) -> None:
        self.tables = Tables(rules, seats, deck)
        cards = self.tables.cards
        self.exactly = np.eye(len(cards))
        self.of_color = {color: np.array([card.color is color for card in cards]) for color in _COLORS}
        self.copies = np.bincount(self.tables.indexes(deck))
        self._of_symbol = {top: np.array([card.symbol == top.symbol for card in cards]) for top in cards}

        g: Any = self.tables.new(Search)
        g.stops[: len(cards)] = [_stops(card, seats) for card in cards]
        g.unseen[: len(cards)] = self.copies
        hands = seats - 1 if g.scoring == WINNER_TAKES else 1
        points = hands * _CARDS_A_LOSER_HOLDS * sum(card.points for card in deck) / len(deck)
        g.stake = 1 if g.scoring == ROUNDS_WON else max(points, 1)
        self.hands_move = bool(g.moving_hands)
        self._dtype, self._blank = g.dtype, g.tobytes()

    def fitting(self, top: Card | None, color: Color | None) -> Any:
        """Which cards match."""
        return self.of_color[color] | self.of_color[None] | (top is not None and self._of_symbol[top])

    def search(self, view: View, hands: Mapping[int, Any], seed: int, work: int) -> Action:
        """The best action for the seat on turn, given `Hunches.hands`."""
        # The kernel has no empty seats, so it numbers just those in play.
        seats = view.in_play
        rivals = [seat for seat in seats if seat != view.turn]
        rows = np.concatenate([hands[seat] for seat in rivals])
        owners = np.array([seats.index(seat) for seat in rivals for _ in hands[seat]])
        root = self.load(view)
        root["noise"] = seed
        move = best_move(root, self._record(self._blank), rows, owners, work)
        action = self.tables.action(root, seats.index(view.turn), move)
        if isinstance(action, uno.Choose) and isinstance(action.option, int):
            return uno.Choose(view.turn, seats[action.option])
        return attrs.evolve(action, seat=view.turn)  # type: ignore[call-arg]

    def load(self, view: View) -> Any:
        """The position of the seat on turn, with just the cards that it can see."""
        g, indexes, seats = self._record(self._blank), self.tables.indexes, view.in_play
        turn = seats.index(view.turn)
        g["phase"], g["turn"], g["direction"] = _PHASES.index(view.phase), turn, view.direction
        g["color"], g["challenge_color"] = _COLORS.index(view.color), _COLORS.index(view.challenge_color)
        g["top"], g["drawn_card"], g["penalty_card"] = (
            NONE if card is None else indexes([card])[0] for card in (view.top, view.drawn_card, view.penalty_card)
        )
        g["pending_draw"], g["turn_count"], g["round_winner"] = view.pending_draw, view.turn_count, NONE
        g["penalty_from"] = seats.index(view.penalty_from) if view.penalty_from in seats else NONE
        memory = {memo.key: memo.value for memo in view.memory}
        g["cancelled"], g["stack_height"] = memory.get("cancelled", False), memory.get("height", 0)
        g["dry"] = sum(1 << at for at, seat in enumerate(seats) if seat in view._dry)
        g["scores"][: len(seats)] = [view.scores[seat] for seat in seats]

        hand, discards = indexes(view.hand), indexes(reversed(view.discard_pile))
        g["hand_sizes"][turn], g["discard_size"] = len(hand), len(discards)
        g["hands"][turn, : len(hand)], g["discard_pile"][: len(discards)] = hand, discards
        return g

    def _record(self, content: bytes) -> Any:
        """Copying bytes, and setting fields by key, are many times quicker than a record's own ways."""
        return np.frombuffer(bytearray(content), self._dtype)[0]


def _stops(card: Card, seats: int) -> bool:
    kind = card.kind
    return not card.is_wild and bool(kind.skips or kind.draws or kind.again or (kind.reverses and seats == 2))


setting_for = functools.lru_cache(maxsize=32)(Setting)
