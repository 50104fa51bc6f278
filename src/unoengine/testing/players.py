"""Seeded players and a host, with habits that reach the corners of the rules."""

import random
from collections.abc import Collection, Iterator

import attrs

import unoengine as uno
from unoengine import Action, Card, Leave, Phase, Play, State, legal_actions, why_not
from unoengine.testing.scripts import rare_card

BARE_MOVES = (uno.Draw, uno.Pass, uno.Accept, uno.Challenge, uno.CallUno, uno.NextRound)


def spare_cards(state: State) -> int:
    """How many cards can still be drawn, reshuffles included."""
    return len(state.draw_pile) + len(state.discard_pile) - 1


def host_actions(state: State) -> list[Action]:
    gone = [seat for seat, status in enumerate(state.status) if status is uno.Status.LEFT]
    return [*map(Leave, state._seated), *map(uno.Rejoin, gone), uno.Join(f"Guest {len(state.players)}"), uno.EndMatch()]


def attempts(state: State, seat: int) -> Iterator[Action]:
    """What a seat might try, legal or not. The list follows from what that seat knows."""
    hand = state.hands[seat]
    for card in dict.fromkeys(hand):
        colors = state.colors if seat == state.turn else state.colors[:1]
        for color in colors if card._asks_color else (None,):
            yield Play(seat, card, color)
            if len(hand) == 2 or state.left_after(seat, card) == 1:
                yield Play(seat, card, color, True)
    yield from (move(seat) for move in BARE_MOVES)
    yield from (uno.Catch(seat, target) for target, held in enumerate(state.hands) if len(held) == 1)
    if state.prompt and state.prompt.seat == seat:
        yield from (uno.Choose(seat, option) for option in state.prompt.options)


@attrs.define
class Players:
    """Everyone at a table."""

    rng: random.Random
    any_move_rate: float = 0.05  # How often a seat takes any legal action rather than one that sheds a card.
    off_turn_rate: float = 0.3  # How often the seats that aren't on turn look for something to do.
    host_rate: float = 0.0  # How often the host steps in.
    hoarders: Collection[int] = ()  # The seats that draw all they can until the piles have been empty for a while.
    steps_to_wait: int = 30  # For how many more actions seats hoard from empty piles, or wait for a `finisher`.
    saves_finisher: bool = False  # Whether, each round, a seat tries to go out on a rare card, and the others let it.
    finisher: Card | None = None  # That card.

    @classmethod
    def with_random_habits(cls, state: State, rng: random.Random) -> "Players":
        habit, seats = rng.choice(("plain", "plain", "showy", "showy", "hoarding")), state.in_play
        return cls(
            rng,
            any_move_rate=rng.choice((0.0, 0.1, 0.5)) if habit == "plain" else 0.02,
            off_turn_rate=rng.choice((0.3, 0.8)),
            host_rate=rng.choice((0.0, 0.01, 0.04)) if habit == "plain" else rng.choice((0.0, 0.003)),
            hoarders=rng.sample(seats, max(len(seats) - rng.randrange(3), 1)) if habit == "hoarding" else (),
            saves_finisher=habit == "showy",
        )

    def choose(self, state: State) -> Action | None:
        """The next action, or `None` if the seat on turn has none."""
        rng, legal = self.rng, legal_actions(state)
        if not legal:
            return None
        if self.host_rate and (step_in := self._host(state)):
            return step_in
        if rng.random() < self.off_turn_rate and (state.rules.house or state.exposed is not None):
            off_turn = [action for seat in state.in_play if seat != state.turn for action in legal_actions(state, seat)]
            if off_turn:
                return rng.choice(off_turn)
        if rng.random() < self.any_move_rate:
            return rng.choice(legal)
        plays = [action for action in legal if isinstance(action, Play)]
        if self.hoarders or self.saves_finisher:
            plays = self._holding_back(state, plays)
        if not plays:
            return rng.choice([action for action in legal if not isinstance(action, Play)] or legal)
        play = rng.choice(plays)
        called = attrs.evolve(play, uno=True) if state.left_after(play.seat, play.card) == 1 else play
        return called if called in plays and rng.random() < 0.6 else play

    def _holding_back(self, state: State, plays: list[Play]) -> list[Play]:
        hand = state.hands[state.turn]
        if self.hoarders:
            self.steps_to_wait -= spare_cards(state) < 2
            if self.steps_to_wait < 0:
                self.hoarders = ()
            return [] if state.turn in self.hoarders or len(hand) < 3 else plays
        if not state.turn_count and (held := sum(state.hands, ())):
            self.finisher, self.steps_to_wait = rare_card(state.deck, self.rng, among=held), 40 * len(state.in_play)
        self.steps_to_wait -= 1
        if self.steps_to_wait < 0 or not any(self.finisher in each for each in state.hands):
            return plays
        if self.finisher in hand:
            return [play for play in plays if play.card is not self.finisher or set(hand) == {self.finisher}]
        # A card that makes the next seat draw would keep the finisher's holder from going out.
        return [play for play in plays if len(hand) > 1 and not play.card.kind.draws]

    def _host(self, state: State) -> Action | None:
        rng = self.rng
        # Rules often overlook a seat that leaves in the middle of a prompt, a penalty or a kept turn.
        mid_move = state.phase in (Phase.CHOOSE, Phase.PENALTY, Phase.ROUND_OVER) or state.turn_kept
        if rng.random() >= self.host_rate * (4 if mid_move else 1):
            return None
        *leaves, join, end = host_actions(state)
        involved = [Leave(seat) for seat in (state.turn, state.penalty_from, state.exposed) if seat is not None]
        ends_it = len(state.in_play) < 3
        weights = (2 if ends_it else 8, 2 if ends_it else 8, 12, 1)
        action = rng.choices((rng.choice(leaves), rng.choice(involved), join, end), weights)[0]
        return None if why_not(state, action) else action
