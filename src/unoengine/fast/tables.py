"""From the engine's values to the kernel's numbers, and back."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import unoengine as uno
from unoengine import Action, Card, Color, Phase, Ruleset, State
from unoengine.fast import layout, moves
from unoengine.fast.layout import NO_COLOR, NONE, G, Game
from unoengine.fast.scope import EFFECTS
from unoengine.house._compiled import COMPILED
from unoengine.model.ruleset import may_open
from unoengine.model.state import holds_color

_COLORS = (*Color, None)
_PHASES = (Phase.PLAY, Phase.DRAWN, Phase.PENALTY, Phase.CHOOSE, Phase.ROUND_OVER)
_SCORINGS = ("winner_takes", "lowest_wins", "rounds_won")
_PLAIN_MOVES: Mapping[int, Callable[[int], Action]] = {
    moves.DRAW: uno.Draw,
    moves.PASS: uno.Pass,
    moves.ACCEPT: uno.Accept,
    moves.CHALLENGE: uno.Challenge,
}


class Tables:
    """One table's rules and cards as numbers. `scope.obstacle` must have found nothing against them.

    Attributes:
        cards: The deck's different cards, each at the index that stands for it.
        counters: For each house rule's name, its index in a game's `uses`.
    """

    def __init__(self, rules: Ruleset, seats: int, deck: Sequence[Card] | None = None) -> None:
        """`deck` is a match's own, which may have begun with another number of seats."""
        self._rules, self._seats = rules, seats
        self._deck = rules.cards(seats) if deck is None else deck
        self._indexes = {card: index for index, card in enumerate(dict.fromkeys(self._deck))}
        self.cards = tuple(self._indexes)
        self.counters = {rule.name: layout.FEATURES.index(COMPILED[type(rule)].feature) for rule in rules.house}

    def indexes(self, cards: Iterable[Card]) -> list[int]:
        return [self._indexes[card] for card in cards]

    def new(self, kind: type[G]) -> G:
        """A record with these rules, and no cards dealt."""
        g, rules = layout.blank(kind), self._rules
        g.seats, g.hand_size = self._seats, rules.hand_size
        g.calls_uno, g.auto_pass = rules.uno_penalty > 0, rules.auto_pass
        g.restricts, g.challenges = rules.draw_four == "restricted", rules.draw_four == "challenge"
        g.dealer_opens_reverse, g.opening_wild_acts = rules.first_flip != "mattel_2001", rules.first_flip == "apply_all"
        g.scoring, g.target = _SCORINGS.index(rules.scoring_in_force), rules.target
        for rule in rules.house:
            compiled = COMPILED[type(rule)]
            for name, value in {compiled.feature: True, **compiled.settings(rule, rules)}.items():
                setattr(g, name, value)

        g.deck_size = len(self._deck)
        g.deck[: g.deck_size] = self.indexes(reversed(self._deck))
        g.deck_lengths[:] = _lengths(self._deck)
        symbols = {card.symbol: index for index, card in enumerate(self.cards)}
        kinds = {card.kind: index for index, card in enumerate(self.cards)}
        columns: dict[str, Callable[[Card], int]] = {
            "color_of": lambda card: _COLORS.index(card.color),
            "symbol_of": lambda card: symbols[card.symbol],
            "kind_of": lambda card: kinds[card.kind],
            "number_of": lambda card: NONE if card.number is None else card.number,
            "points_of": lambda card: card.points,
            "names_color": lambda card: card.is_wild and card.kind.names_color,
            "may_open": lambda card: may_open(rules, card),
            **{name: operator.attrgetter(f"kind.{name}") for name in EFFECTS},
        }
        for name, column in columns.items():
            getattr(g, name)[: len(self.cards)] = [*map(column, self.cards)]
        return g

    def load(self, g: Game, state: State) -> None:
        """Put a live round into a record from `new`. Every seat must be in play, and an exposed one escapes."""
        g.phase, g.turn, g.direction, g.dealer = _PHASES.index(state.phase), state.turn, state.direction, state.dealer
        g.color, g.challenge_color = _COLORS.index(state.color), _COLORS.index(state.challenge_color)
        g.top, g.drawn_card, g.penalty_card = (
            NONE if card is None else self._indexes[card] for card in (state.top, state.drawn_card, state.penalty_card)
        )
        g.pending_draw, g.penalty_from = state.pending_draw, NONE if state.penalty_from is None else state.penalty_from
        g.bluffed = holds_color(state._hand_at_play, state.challenge_color)
        memory: dict[str, Any] = {memo.key: memo.value for memo in state.memory}
        g.cancelled, g.stack_height = memory.get("cancelled", False), memory.get("height", 0)
        g.dry = sum(1 << seat for seat in state._dry)
        g.turn_count, g.round_winner = state.turn_count, NONE
        g.draw_size, g.discard_size = len(state.draw_pile), len(state.discard_pile)
        g.draw_pile[: g.draw_size] = self.indexes(reversed(state.draw_pile))
        g.discard_pile[: g.discard_size] = self.indexes(reversed(state.discard_pile))
        for seat, hand in enumerate(state.hands):
            g.scores[seat], g.hand_sizes[seat], g.lengths[seat] = state.scores[seat], len(hand), _lengths(hand)
            g.hands[seat, : len(hand)] = self.indexes(hand)

    def action(self, g: Game, seat: int, move: int) -> Action:
        """The action for a move in that position. A play carries the UNO call if it may."""
        verb, card, option = moves.parts(int(move))
        if verb == moves.PLAY_CARD:
            calls = bool(g.calls_uno and g.hand_sizes[seat] == 2)
            return uno.Play(seat, self.cards[card], _COLORS[option] if g.names_color[card] else None, calls)
        if verb == moves.CHOOSE_OPTION:
            return uno.Choose(seat, list(Color)[option] if g.color == NO_COLOR else option)
        return _PLAIN_MOVES[verb](seat)


def _lengths(cards: Iterable[Card]) -> list[int]:
    counts = Counter(card.color for card in cards)
    return [counts[color] for color in _COLORS]
