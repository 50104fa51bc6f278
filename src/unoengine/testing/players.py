"""Seeded players and a host, with habits that reach the corners of the rules."""

from __future__ import annotations

import random

import attrs

from unoengine import (
    Action,
    Draw,
    EndMatch,
    Join,
    Leave,
    Pass,
    Phase,
    Play,
    State,
    Status,
    legal_actions,
    why_not,
)
from unoengine.testing.games import rare_card

FEW_CARDS = 10


def spare_cards(state: State) -> int:
    """How many cards can still be drawn, reshuffles included."""
    return len(state.draw_pile) + len(state.discard_pile) - 1


def host_actions(state: State) -> list[Action]:
    seated = [seat for seat, status in enumerate(state.status) if status is not Status.LEFT]
    return [*map(Leave, seated), Join(f"Guest {len(state.players)}"), EndMatch()]


@attrs.define
class Players:
    """Everyone at a table.

    Attributes:
        whim: How often a seat takes any legal action rather than one that sheds a card.
        alertness: How often the seats that aren't on turn look for something to do.
        churn: How often the host steps in.
        hoard: The players draw all they can until only this many cards are left to draw.
        saved: The symbol of the cards that they keep for last.
    """

    rng: random.Random
    whim: float = 0.05
    alertness: float = 0.3
    churn: float = 0.0
    hoard: int | None = None
    saved: str | None = None

    @classmethod
    def with_random_habits(cls, state: State, rng: random.Random) -> Players:
        return cls(
            rng,
            whim=rng.choice((0.0, 0.1, 0.5)),
            alertness=rng.choice((0.3, 0.8)),
            churn=rng.choice((0.0, 0.01, 0.04)),
            hoard=rng.choice((None, None, None, None, 0, 3)),
            saved=rng.choice((None, rare_card(state.deck, rng).symbol)),
        )

    def choose(self, state: State) -> Action | None:
        """The next action, or `None` if the seat on turn has none."""
        rng, legal = self.rng, legal_actions(state)
        if not legal:
            return None
        if self.churn and (step_in := self._host(state)):
            return step_in
        if rng.random() < self.alertness and (state.rules.house or state.exposed is not None):
            asides = [action for seat in state.in_play if seat != state.turn for action in legal_actions(state, seat)]
            if asides:
                return rng.choice(asides)
        if self.hoard is not None:
            if spare_cards(state) <= self.hoard:
                self.hoard = None
            elif idle := [action for action in legal if isinstance(action, Draw | Pass)]:
                return idle[0]
        if rng.random() < self.whim:
            return rng.choice(legal)
        plays = [action for action in legal if isinstance(action, Play)]
        if not plays:
            return rng.choice(legal)
        play = rng.choice([play for play in plays if play.card.symbol != self.saved] or plays)
        called = Play(play.seat, play.card, play.color, True) if len(state.hands[play.seat]) == 2 else play
        return called if called in plays and rng.random() < 0.6 else play

    def _host(self, state: State) -> Action | None:
        rng = self.rng
        # Seats that leave in the middle of something are what rules forget.
        delicate = state.phase in (Phase.CHOOSE, Phase.PENALTY, Phase.ROUND_OVER) or state.turn_kept
        if rng.random() >= self.churn * (4 if delicate else 1):
            return None
        *leaves, join, end = host_actions(state)
        involved = [Leave(seat) for seat in (state.turn, state.penalty_from, state.exposed) if seat is not None]
        ends_it = len(state.in_play) < 3
        weights = (2 if ends_it else 8, 2 if ends_it else 8, 12, 1)
        action = rng.choices((rng.choice(leaves), rng.choice(involved), join, end), weights)[0]
        return None if why_not(state, action) else action
