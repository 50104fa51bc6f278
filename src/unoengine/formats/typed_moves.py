"""Freely typed moves, with what they leave out filled in from the seat's legal moves."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable

import attrs

from unoengine.engine.legal.legality import legal_actions
from unoengine.language.catalogs import Catalog
from unoengine.language.labels import PLAIN_MOVES, action_label
from unoengine.language.phrases import Phrase, is_decoration
from unoengine.language.words import parts_of, phrase_key, tokens
from unoengine.model.actions import Accept, Action, Draw, Play, SeatAction
from unoengine.model.cards import WILD
from unoengine.model.errors import NotationError, brief
from unoengine.model.messages import Message, either
from unoengine.model.state import State, View

_SUITS = "♦♥♣♠♢♡♧♤"


def could_mean(text: str, meanings: Iterable[object]) -> NotationError:
    message = Message("{text} could mean {items}: say which.", text=brief(text), items=either(meanings))
    return NotationError(message, code="ambiguous")


class TypedMoves:
    """Reads text at one table. With `only_for`, no answer or error depends on another seat's cards."""

    def __init__(self, table: State | View, words: Catalog, only_for: int | None) -> None:
        self.table, self.words, self.only_for = table, words, only_for
        self._legal = functools.cache(self._list)
        self._phrase = functools.cache(lambda text, seat: Phrase(text, table, seat, self._legal(seat), words))

    def _list(self, seat: int) -> tuple[SeatAction, ...]:
        table = self.table
        if self.only_for not in (None, seat) or not 0 <= seat < len(table.players):
            return ()
        if isinstance(table, View):
            return table.legal_actions if seat == table.seat else ()
        return legal_actions(table, seat)

    def read(self, text: str, seat: int, *, plays_only: bool = False) -> Action | None:
        """The move that has the text as its label, or that its words spell out, or the one legal move that fits."""
        if move := self._labeled(text, seat):
            return move
        if len(text) == 1 and text.isalpha() and "color" in parts_of(text, self.words):
            return None  # A stray "y" mustn't play a card.
        has_words = re.search(rf"\w\w|[\d{_SUITS}]", text)
        is_reaction = not has_words and any(map(is_decoration, tokens(text)))  # Nor may a "💙".
        phrase = self._phrase(text, seat)
        for loosely in (False, True):
            moves, is_complete = phrase.moves(loosely=loosely)
            if plays_only and not all(isinstance(move, Play) for move in moves):
                return None
            if is_complete:
                return self.settled(moves[0], text)
            fitting = [] if is_reaction else list(filter(self.is_open, moves))
            if len(fitting) > 1 and len(fitting := self._color_changes(text, seat) or fitting) > 1:
                labels = (action_label(move, self.table, self.words) for move in fitting)
                raise could_mean(text, (Message("'{label}'", label=label) for label in labels))
            if fitting:
                return fitting[0]
        return None

    def settled(self, move: SeatAction, text: str) -> SeatAction:
        """The move, unless it isn't legal and the text has a second meaning that is: "cambio a azul" for a wild."""
        if self.is_open(move):
            return move
        if isinstance(move, Play):
            names = "|".join(map(re.escape, (move.card.face, self.words.say(move.card))))
            if not move.card.is_wild and re.search(rf"\b({names})(?!\w)", text, re.IGNORECASE):
                return move
        others = self._color_changes(text, move.seat)
        return self._labeled(text, move.seat) or (others[0] if len(others) == 1 else move)

    def label(self, move: Action) -> str:
        return self.words.say(action_label(move, self.table, self.words))

    def _labeled(self, text: str, seat: int) -> SeatAction | None:
        moves = {*self._legal(seat), *(kind(seat) for kind in PLAIN_MOVES)}
        labels = {move: self.label(move) for move in moves}
        found = [move for move in moves if labels[move] == text]
        found = found or [move for move in moves if phrase_key(labels[move]) == phrase_key(text) != ""]
        return found[0] if len(found) == 1 else None

    def _color_changes(self, text: str, seat: int) -> list[SeatAction]:
        """The legal ways to name the color that the text asks for: by a plain Wild, if that is one."""
        moves = list(filter(self.is_open, self._phrase(text, seat).color_changes()))
        return [move for move in moves if isinstance(move, Play) and move.card.kind is WILD] or moves

    def is_open(self, move: Action) -> bool:
        """Whether it is legal, the call aside, or would be with a color."""
        if not isinstance(move, Play):
            return isinstance(move, SeatAction) and move in self._legal(move.seat)
        return any(move.color in (None, way.color) for way in self._ways(move))

    def _ways(self, play: Play) -> list[Play]:
        return [way for way in self._legal(play.seat) if isinstance(way, Play) and way.card == play.card]

    def completed(self, action: Action) -> Action:
        """Fill in what goes without saying: a wild's color that is no choice, or that drawing means the penalty."""
        if isinstance(action, Draw) and not self.is_open(action) and self.is_open(Accept(action.seat)):
            return Accept(action.seat)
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
