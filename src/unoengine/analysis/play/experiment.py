"""What is to be simulated, and playing a batch of its games in Python."""

from __future__ import annotations

import bisect
import math
import pickle
import zlib
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

import attrs

import unoengine as uno
from unoengine import Card, Drew, Played, Record, RoundEnded, RoundStarted, RuleError, Ruleset, State, UnoError
from unoengine.bots.lineup import Lineup, is_built_in
from unoengine.bots.playout import Playout, derived_seed
from unoengine.engine.legal.legality import bans
from unoengine.model.errors import brief, raised
from unoengine.model.hooks import has_hook

Metrics: TypeAlias = Mapping[str, Callable[[Record], float | None]]
Columns: TypeAlias = dict[str, "array[Any]"]

MAX_GAMES = 100_000_000
NO_WINNER = -1
# 48 bits come through a float, a spreadsheet and JavaScript unchanged.
_SEED_BYTES = 6
_ROUND_COLUMNS = {"turns": "I", "points": "q", "cards_drawn": "I", "winner": "b", "blocked": "B", "stalled": "B"}
_GAME_COLUMNS = {"rounds": "I", "winners": "I", "stalled": "B"}


@attrs.frozen(kw_only=True)
class Experiment:
    """Checked settings. A *game* is a first round, or a whole match; each follows from its own seed alone."""

    rules: Ruleset
    players: tuple[str, ...]
    named: bool
    lineup: Lineup
    rotate: bool
    games: int
    whole_matches: bool
    seed: int
    max_steps: int
    max_rounds: int
    metrics: Metrics = attrs.field(eq=False)

    def __getstate__(self) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        fields.setdefault("metrics", {})  # A pickle from version 0.1 has none.
        Experiment.__init__(self, **fields)

    def seed_of(self, game: int) -> int:
        return derived_seed(self.seed, b"game", game, _SEED_BYTES)

    def lineup_of(self, game: int) -> Lineup:
        return self.lineup.rotated(game) if self.rotate else self.lineup

    def deal(self, game: int) -> State:
        # A count spares new_game from checking the same names for every game.
        return uno.new_game(self.players if self.named else len(self.players), self.rules, seed=self.seed_of(game))

    @property
    def is_replayable(self) -> bool:
        """Whether a game can surely be had again from its seed. A user's bot may learn, or ignore its `rng`."""
        return all(map(is_built_in, self.lineup.bots))

    def without_user_code(self) -> Experiment:
        """What a report keeps, so that it can be pickled whatever the bots and metrics were."""
        lineup = self.lineup if self.is_replayable else Lineup((), self.lineup.names)
        return attrs.evolve(self, lineup=lineup, metrics={})

    def record(self, game: int, results: Results) -> Record:
        """One game, from the actions that the results kept, or else played again from its seed."""
        if batches := results.kept_actions:
            first, packed = batches[bisect.bisect(batches, game, key=lambda batch: batch[0]) - 1]
            return Record(self.deal(game), pickle.loads(zlib.decompress(packed))[game - first])
        start, until = self.deal(game), "match" if self.whole_matches else "round"
        options: dict[str, Any] = {"until": until, "max_steps": self.max_steps, "max_rounds": self.max_rounds}
        return uno.play_out(start, self.lineup_of(game).bots, seed=start.seed, **options)


def _as_bytes(columns: Columns) -> dict[str, bytes]:
    # `nan`, which marks a game that a metric left out, isn't equal to itself.
    return {name: column.tobytes() for name, column in columns.items()}


@attrs.define
class Results:
    """The raw results, about 28 bytes a round. They are the same however the games were split into batches."""

    rounds: Columns  # What happened in each round.
    uses: Columns  # For each house rule, how often it came into play in each round.
    games: Columns  # Each game's number of `rounds`, its `winners` as one bit a seat, and whether it `stalled`.
    metrics: Columns = attrs.field(eq=_as_bytes)  # Each metric's value for each game.
    compiled: bool = attrs.field(eq=False)  # Whether the kernel played every game.
    numeric: set[str] = attrs.field(factory=set)  # The metrics that have returned anything but a bool or `None`.
    chance_moves: set[str] = attrs.field(factory=set, eq=False)  # The `Do` moves that a built-in bot took at random.
    # If the games can't be replayed: each batch's first game, and its games' actions, compressed.
    kept_actions: list[tuple[int, bytes]] = attrs.field(factory=list, eq=False)

    @classmethod
    def empty(cls, experiment: Experiment, *, compiled: bool) -> Results:
        rounds, games = ({name: array(code) for name, code in each.items()} for each in (_ROUND_COLUMNS, _GAME_COLUMNS))
        uses = {rule.name: array("I") for rule in experiment.rules.house}
        return cls(rounds, uses, games, {name: array("d") for name in experiment.metrics}, compiled)

    def __getstate__(self) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """Version 0.1 pickled `kept_actions` under another name, and had no `chance_moves`."""
        Results.__init__(self, **{"kept_actions": fields.pop("_scripts", [])} | fields)

    def metrics_of(self, game: int) -> Iterator[tuple[str, float | None]]:
        """Each metric's name, and what it returned for that game."""
        for name, values in self.metrics.items():
            kind = float if name in self.numeric else bool
            yield name, None if math.isnan(values[game]) else kind(values[game])

    def extend(self, batch: Results) -> None:
        for group in ("rounds", "uses", "games", "metrics"):
            for name, column in getattr(self, group).items():
                column.extend(getattr(batch, group)[name])
        self.compiled &= batch.compiled
        self.numeric |= batch.numeric
        self.chance_moves |= batch.chance_moves
        self.kept_actions += batch.kept_actions


def play_batch(experiment: Experiment, games: range) -> Results:
    """Play those games. This is what a worker runs."""
    results, use = Results.empty(experiment, compiled=False), RuleUse(experiment.rules)
    keeps_actions, actions_by_game = not experiment.is_replayable, []
    for number in games:
        try:
            start = experiment.deal(number)
            game = Playout(start, experiment.lineup_of(number), start.seed, recorded=bool(experiment.metrics))
            _play(experiment, game, use, results)
        except RuleError as error:
            error.add_note(f"It happened in game {number}, whose seed was {experiment.seed_of(number)}.")
            raise
        results.chance_moves |= game.chance_moves
        for name, metric in experiment.metrics.items():
            _add_metric(results, name, metric, game.record())
        if keeps_actions:
            actions_by_game.append(game.actions)
    if keeps_actions:  # Pickle writes the few distinct actions once, so this is small.
        results.kept_actions.append((games.start, zlib.compress(pickle.dumps(actions_by_game), 1)))
    return results


def _play(experiment: Experiment, game: Playout, use: RuleUse, results: Results) -> None:
    events_counted = 0
    use.opening(game.state)
    for length in range(1, (experiment.max_rounds if experiment.whole_matches else 1) + 1):
        # A house rule can end the first round during the deal.
        over_at_once = length == 1 and not game.state.is_round_live
        ended = over_at_once or game.play_round(experiment.max_steps, use.watch if experiment.rules.house else None)
        state, events, events_counted = game.state, game.events[events_counted:], len(game.events)
        ending = next((event for event in reversed(events) if type(event) is RoundEnded), None) if ended else None
        winner = ending.winner if ending else None
        results.rounds["turns"].append(state.turn_count)
        results.rounds["points"].append(sum(ending.points) if ending else 0)
        results.rounds["cards_drawn"].append(sum([event.count for event in events if type(event) is Drew]))
        results.rounds["winner"].append(NO_WINNER if winner is None else winner)
        results.rounds["blocked"].append(ending is not None and winner is None)
        results.rounds["stalled"].append(not ended)
        for name, column in results.uses.items():
            column.append(use.counts.pop(name, 0))
        if state.is_over or not ended:
            break
    winners, stalled = state.winners, not state.is_over
    if ending and not experiment.whole_matches:  # A round is won by the whole team of the seat that goes out.
        winners = () if winner is None else state.team(winner)
        stalled = False
    results.games["rounds"].append(length)
    results.games["winners"].append(sum([1 << seat for seat in winners]))
    results.games["stalled"].append(stalled)


def _add_metric(results: Results, name: str, metric: Callable[[Record], Any], record: Record) -> None:
    where = f"on the game with seed {record.start.seed}"
    try:
        value = metric(record)
    except Exception as error:
        raise UnoError(f"The metric {name!r} raised {raised(error)} {where}.") from error
    if getattr(value, "shape", None) == ():  # One of NumPy's scalars, whose booleans aren't `bool`s.
        value = value.item()
    try:
        # The squares of larger numbers would overflow.
        usable = value is None or math.fabs(value) < 1e100
    except (TypeError, OverflowError):
        usable = False
    if not usable:
        wanted = "a finite number below 1e100, True or False, or None to leave the game out"
        raise UnoError(f"The metric {name!r} returned {brief(value)} {where}: return {wanted}.")
    results.metrics[name].append(math.nan if value is None else float(value))
    if not isinstance(value, bool | None):
        results.numeric.add(name)


class RuleUse:
    """Counts, for each rule, the actions at which it came into play.

    It did if it allowed or changed the action, if it barred some seat's choice just before, or if a card that it
    adds to the deck was played. A rule that changes the deck with no card of its own counts once a deal.
    """

    def __init__(self, rules: Ruleset) -> None:
        self.counts: Counter[str] = Counter()
        self._hooks = rules._hooks
        self._barring: list[str] = []
        self.card_owners: dict[Card, str] = {}
        self.deck_changers: list[str] = []
        # The deck before any house rule, from the ruleset that asks least of it.
        cards = Ruleset(deck=rules.deck, draw_four=rules.draw_four, first_flip="apply_all", hand_size=1).cards(2)
        for rule in rules.house:
            if has_hook(type(rule), "deck"):
                before, cards = cards, tuple(rule.deck(cards))
                if added := set(cards) - set(before):
                    self.card_owners |= dict.fromkeys(added, rule.name)
                elif cards != before:
                    self.deck_changers.append(rule.name)

    def opening(self, state: State) -> None:
        """Count the first deal, which no action leads to."""
        self.counts.update({*state.rules_used, *self.deck_changers})
        self._note_bans(state)

    def watch(self, after: State) -> None:
        """Count the action that led to this state."""
        used = {*after.rules_used, *self._barring}
        if self.card_owners or self.deck_changers:
            for event in after.events:
                if type(event) is Played and event.card in self.card_owners:
                    used.add(self.card_owners[event.card])
                elif type(event) is RoundStarted:
                    used.update(self.deck_changers)
        for name in used:
            self.counts[name] += 1
        self._note_bans(after)

    def _note_bans(self, state: State) -> None:
        """Note the rules that bar a choice here. The engine keeps the listing, so the next bot gets it for nothing."""
        if self._hooks.forbid:
            anyone = self._hooks.offer_off_turn or state.exposed is not None
            seats = state.in_play if anyone else (state.turn,)
            self._barring = [refusal.details["rule"] for seat in seats for refusal in bans(state, seat).values()]
