"""Freely typed moves, with what they leave out filled in from the seat's legal moves."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence

import attrs

from unoengine.engine.legality import legal_actions
from unoengine.language.catalogs import Catalog
from unoengine.language.labels import PLAIN_MOVES, action_label
from unoengine.language.phrases import Phrase
from unoengine.language.words import parts_of
from unoengine.model.actions import Accept, Action, Draw, Play, SeatAction
from unoengine.model.errors import NotationError, brief
from unoengine.model.messages import Message, either
from unoengine.model.state import State
from unoengine.model.view import View


def could_mean(text: str, meanings: Iterable[object]) -> NotationError:
    return NotationError(Message("{text} could mean {items}: say which.", text=brief(text), items=either(meanings)))


class TypedMoves:
    """Reads text at one table. With `only_for`, no answer or error depends on another seat's cards."""

    def __init__(self, table: State | View, words: Catalog, only_for: int | None) -> None:
        self.table, self.words, self.only_for = table, words, only_for
        self._legal = functools.cache(self._list)

    def _list(self, seat: int) -> tuple[SeatAction, ...]:
        table = self.table
        if self.only_for not in (None, seat) or not 0 <= seat < len(table.players):
            return ()
        if isinstance(table, View):
            return table.legal_actions if seat == table.seat else ()
        return legal_actions(table, seat)

    def labeled(self, text: str, seat: int) -> Action | None:
        """The legal or plain move that has the text as its label, whatever words the language has for typing."""
        moves = {*self._legal(seat), *(kind(seat) for kind in PLAIN_MOVES)}
        found = [move for move in moves if self.words.say(action_label(move, self.table, self.words)) == text]
        return found[0] if len(found) == 1 else None

    def phrased(self, text: str, seat: int, *, plays_only: bool = False) -> Action | None:
        """The move that the words spell out in any order, or else the one legal move that fits them."""
        if len(text) == 1 and text.isalpha() and "color" in parts_of(text, self.words):
            return None  # A stray "y" mustn't play a card.
        phrase = Phrase(text, self.table, seat, self._legal(seat), self.words)
        for loosely in (False, True):
            moves, is_whole = phrase.moves(loosely=loosely)
            if plays_only and not all(isinstance(move, Play) for move in moves):
                return None
            fitting = moves if is_whole else [move for move in moves if self._is_open(move)]
            if len(fitting) > 1:
                labels = (action_label(move, self.table, self.words) for move in fitting)
                raise could_mean(text, (Message("'{label}'", label=label) for label in labels))
            if fitting == [Draw(seat)] and Draw(seat) not in self._legal(seat) and Accept(seat) in self._legal(seat):
                return Accept(seat)  # Facing a penalty, that is the only way to take cards.
            if fitting:
                return fitting[0]
        return None

    def fitting(self, moves: Sequence[Action]) -> list[Action]:
        """Of several plays, those that are legal."""
        return list(filter(self._is_open, moves)) if all(isinstance(move, Play) for move in moves) else []

    def _is_open(self, move: Action) -> bool:
        """Whether it is legal, the call aside, or would be with a color."""
        if not isinstance(move, Play):
            return isinstance(move, SeatAction) and move in self._legal(move.seat)
        return any(move.color in (None, way.color) for way in self._ways(move))

    def _ways(self, play: Play) -> list[Play]:
        return [way for way in self._legal(play.seat) if isinstance(way, Play) and way.card == play.card]

    def with_color(self, action: Action) -> Action:
        """A wild that names no color gets one where there is no choice, or where it ends the round."""
        if not (isinstance(action, Play) and action.card.is_wild and action.color is None):
            return action
        table, colors = self.table, {way.color for way in self._ways(action)}
        if len(colors) == 1:
            return attrs.evolve(action, color=colors.pop())
        if table.color is None or table.color not in colors:
            return action
        hand = table.hand if isinstance(table, View) else table.hands[action.seat]
        plays_on = table.rules._hooks.plays_on and len(table.in_play) > 2
        return attrs.evolve(action, color=table.color) if len(hand) == 1 and not plays_on else action
