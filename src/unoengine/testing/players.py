"""Seeded players and a host, with habits that reach the corners of the rules."""

from __future__ import annotations

import random
from collections.abc import Collection

import attrs

from unoengine import (
    Action,
    Card,
    EndMatch,
    Join,
    Leave,
    Phase,
    Play,
    Rejoin,
    State,
    Status,
    legal_actions,
    why_not,
)
from unoengine.testing.scripts import rare_card

FEW_CARDS = 10


def spare_cards(state: State) -> int:
    """How many cards can still be drawn, reshuffles included."""
    return len(state.draw_pile) + len(state.discard_pile) - 1


def host_actions(state: State) -> list[Action]:
    seated = [seat for seat, status in enumerate(state.status) if status is not Status.LEFT]
    gone = [seat for seat in range(len(state.players)) if seat not in seated]
    return [*map(Leave, seated), *map(Rejoin, gone), Join(f"Guest {len(state.players)}"), EndMatch()]


@attrs.define
class Players:
    """Everyone at a table.

    Attributes:
        whim: How often a seat takes any legal action rather than one that sheds a card.
        alertness: How often the seats that aren't on turn look for something to do.
        churn: How often the host steps in.
        hoarders: The seats that draw all they can until the piles have been empty for a while. The others wait.
        patience: For how many more actions they do so once the piles are empty, or all wait for a `star`.
        showy: Whether, each round, a seat tries to go out on a rare card, the `star`, and the others let it.
    """

    rng: random.Random
    whim: float = 0.05
    alertness: float = 0.3
    churn: float = 0.0
    hoarders: Collection[int] = ()
    patience: int = 30
    showy: bool = False
    star: Card | None = None

    @classmethod
    def with_random_habits(cls, state: State, rng: random.Random) -> Players:
        habit, seats = rng.choice(("plain", "plain", "showy", "showy", "hoarding")), state.in_play
        return cls(
            rng,
            whim=rng.choice((0.0, 0.1, 0.5)) if habit == "plain" else 0.02,
            alertness=rng.choice((0.3, 0.8)),
            churn=rng.choice((0.0, 0.01, 0.04)) if habit == "plain" else rng.choice((0.0, 0.003)),
            hoarders=rng.sample(seats, max(len(seats) - rng.randrange(3), 1)) if habit == "hoarding" else (),
            showy=habit == "showy",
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
        plays = [action for action in legal if isinstance(action, Play)]
        if rng.random() < self.whim:
            return rng.choice(legal)
        if self.hoarders or self.showy:
            plays = self._holding_back(state, plays)
        if not plays:
            return rng.choice([action for action in legal if not isinstance(action, Play)] or legal)
        play = rng.choice(plays)
        called = attrs.evolve(play, uno=True) if state.left_after(play.seat, play.card) == 1 else play
        return called if called in plays and rng.random() < 0.6 else play

    def _holding_back(self, state: State, plays: list[Play]) -> list[Play]:
        hand = state.hands[state.turn]
        if self.hoarders:
            self.patience -= spare_cards(state) < 2
            if self.patience < 0:
                self.hoarders = ()
            return [] if state.turn in self.hoarders or len(hand) < 3 else plays
        if not state.turn_count and (held := sum(state.hands, ())):
            self.star, self.patience = rare_card(state.deck, self.rng, among=held), 40 * len(state.in_play)
        self.patience -= 1
        if self.patience < 0 or not any(self.star in each for each in state.hands):
            return plays
        if self.star in hand:
            return [play for play in plays if play.card is not self.star or set(hand) == {self.star}]
        # A card that makes the next seat draw would keep the star's holder from going out.
        return [play for play in plays if len(hand) > 1 and not play.card.kind.draws]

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
