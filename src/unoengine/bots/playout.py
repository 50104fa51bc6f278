"""Letting bots play a round or a match."""

import hashlib
from collections.abc import Callable, Sequence
from random import Random
from typing import Literal

import unoengine as uno
from unoengine import Action, Do, Event, IllegalAction, RoundStarted, State, UnoError
from unoengine.bots.lineup import Bots, Lineup, is_built_in, seat_bots
from unoengine.bots.random_player import is_left_to_chance, random_action, random_bot
from unoengine.bots.smart_player import Smart
from unoengine.house import CATALOGUE
from unoengine.model import arguments
from unoengine.model.actions import HOST_ACTIONS
from unoengine.model.errors import brief, raised
from unoengine.model.state import not_a_state

MAX_STEPS, MAX_ROUNDS = 5_000, 2_000


class BotError(UnoError):
    """A bot raised an exception, or returned something that its seat may not do.

    Attributes:
        bot: The bot's name.
        seat: Its seat.
        seed: The seed that makes `play_out` repeat the game from `record.start`.
        record: The game up to the bot's move.
    """

    __module__ = "unoengine"

    def __init__(self, bot: str, seat: int, seed: int, record: uno.Record, problem: str) -> None:
        super().__init__(bot, seat, seed, record, problem)
        self.bot, self.seat, self.seed, self.record = bot, seat, seed, record

    def __str__(self) -> str:
        record = f"this error's `record` has the game so far ({len(self.record.actions):,} actions)"
        return f"Bot {self.bot!r} in seat {self.seat} {self.args[-1]} The seed was {self.seed}, and {record}."


def play_out(
    state: State,
    bots: Bots = "random",
    *,
    seed: int | None = None,
    until: Literal["round", "match"] = "match",
    max_steps: int = MAX_STEPS,
    max_rounds: int = MAX_ROUNDS,
) -> uno.Record:
    """Let bots play on from a state.

    Before the seat on turn moves, each other seat that has a legal action is asked, in a seeded order. A game that
    reaches a limit is *stalled*: its record is returned as it stands, with the round or the match not over.

    Args:
        state: Where to start.
        bots: One bot for every seat, or a list with one for each. A bot is a name from `BOTS`, a `Smart`, an
            `Expert`, or a callable `(view, rng) -> Action | None`.
        seed: Decides the bots' `rng`s and the order of asking; the shuffles follow the state's own seed.
        until: `"round"` stops when the round is over, at once if it already is.
        max_steps: The most actions in one round.
        max_rounds: The most rounds.

    Raises:
        BotError: If a bot raises, or returns an action that isn't legal for its seat.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    whole_match = arguments.one_of("until", until, ("round", "match")) == "match"
    max_steps, max_rounds = checked_limits(max_steps, max_rounds)
    lineup = seat_bots(bots, len(state.players)).checked(state.rules)
    game = Playout(state, lineup, arguments.checked_seed(seed), recorded=True)
    if whole_match or state.is_round_live:
        for _ in range(max_rounds if whole_match else 1):
            if game.state.is_over or not game.play_round(max_steps):
                break
    return game.record()


def checked_limits(max_steps: int, max_rounds: int) -> tuple[int, int]:
    steps = arguments.whole_number("max_steps", max_steps, 1, 10**9)
    return steps, arguments.whole_number("max_rounds", max_rounds, 1, 10**9)


def derived_seed(seed: int, purpose: bytes, number: int, size: int = 16) -> int:
    """A seed of `size` bytes from which the first can't be worked out, so a bot's `rng` tells nothing of the deal."""
    return int.from_bytes(hashlib.blake2s(b"%b:%d:%d" % (purpose, seed, number), digest_size=size).digest())


class Playout:
    """A match under way between bots."""

    def __init__(self, start: State, lineup: Lineup, seed: int, *, recorded: bool) -> None:
        """`recorded` keeps the record as it goes, which is quicker than a replay but slower than going without."""
        self._record = uno.Record(start) if recorded else None
        self.state = self._start = start
        self.actions: list[Action] = []
        self.events: list[Event] = [*start.events]  # Every one so far, with nothing hidden.
        self.chance_moves: set[str] = set()  # The names of the `Do` moves that a built-in bot has taken at random.
        self._lineup, self._seed = lineup, seed
        self._rngs = [Random(derived_seed(seed, b"bot", seat)) for seat in range(len(lineup.bots))]
        self._order: Random | None = None
        self._events_seen = [0] * len(lineup.bots)
        self._hints_are_built_in = all(CATALOGUE.get(rule.name) is type(rule) for rule in start.rules._hooks.bot_hint)

    def record(self) -> uno.Record:
        return uno.Record(self._start, self.actions) if self._record is None else self._record

    def play_round(self, max_steps: int, watch: Callable[[State], None] | None = None) -> bool:
        """Play to the end of a round, dealing it first if need be, and say whether it ended within the limit.

        `watch` is given the state after each action.
        """
        # Every simulation spends its time in this loop, hence the local names.
        state, record, events, actions = self.state, self._record, self.events, self.actions
        apply, legal_actions, out_of_turn_seats = uno.apply, uno.legal_actions, uno.out_of_turn_seats
        bots, rngs, seats, house = self._lineup.bots, self._rngs, len(self._rngs), state.rules.house
        for _ in range(max_steps):
            others = (house or state.exposed is not None) and out_of_turn_seats(state)
            if others and (answer := self._interruption(state, others)):
                seat, action = answer
            else:
                seat = state.turn
                # With no legal action, default_action raises the error that names the rule at fault.
                legal = legal_actions(state) or (uno.default_action(state),)
                if bots[seat] is random_bot:
                    move = random_action(legal, state.hands[seat], state.exposed, True, seats, rngs[seat])
                else:
                    move = self._ask(state, seat)
                if move is None:
                    raise self._fault(seat, "returned None on its turn: only a chance out of turn can be declined.")
                action = move
            if type(action) is Do and is_built_in(bots[seat]):
                legal = legal_actions(state, seat)
                if is_left_to_chance(legal, seat == state.turn) or sum(type(each) is Do for each in legal) > 1:
                    self.chance_moves.add(action.name)
            try:
                if record is None:
                    state = apply(state, action)
                else:
                    record = self._record = record.then(action)
                    state = record.state
            except IllegalAction as error:
                raise self._fault(seat, f"returned the illegal action '{action}': {error}") from error
            if watch:
                watch(state)
            actions.append(action)
            events += state.events
            if not state.is_round_live:
                break
        self.state = state
        return not state.is_round_live

    def _interruption(self, state: State, seats: Sequence[int]) -> tuple[int, Action] | None:
        """The first action that one of these seats takes out of turn, if any does."""
        if len(seats) > 1:
            # Seeding a generator costs as much as an action, and most rounds never need this one.
            order = self._order = self._order or Random(derived_seed(self._seed, b"order", 0))
            seats = sorted(seats, key=lambda _: order.random())
        for seat in seats:
            if (action := self._ask(state, seat)) is not None:
                return seat, action
        return None

    def _ask(self, state: State, seat: int) -> Action | None:
        bot, rng = self._lineup.bots[seat], self._rngs[seat]
        view = uno.view(state, seat, events=self._events_for(seat))
        try:
            action: object = bot(view, rng)
        except Exception as error:
            raise self._fault(seat, f"raised {raised(error)}.") from error
        if action is None:
            return None
        if not isinstance(action, Action):
            raise self._fault(seat, f"returned {brief(action)}, not an action: return one of view.legal_actions.")
        # `apply` would accept these, from the host or from the other seat.
        if isinstance(action, HOST_ACTIONS) or getattr(action, "seat", None) != seat:
            raise self._fault(seat, f"returned '{action}', which isn't its move: return one of view.legal_actions.")
        return action

    def _events_for(self, seat: int) -> Sequence[Event]:
        """The events since the seat's bot was last asked, or the whole round's if it wants those."""
        bot, events = self._lineup.bots[seat], self.events
        # Hiding other seats' cards in them takes time, and the smart bot reads none.
        if type(bot) is Smart and self._hints_are_built_in:
            return ()
        first, self._events_seen[seat] = self._events_seen[seat], len(events)
        if getattr(bot, "reads_whole_round", False):
            first = next((at for at in reversed(range(len(events))) if type(events[at]) is RoundStarted), 0)
        return events[first:]

    def _fault(self, seat: int, problem: str) -> BotError:
        return BotError(self._lineup.names[seat], seat, self._seed, self.record(), problem)
