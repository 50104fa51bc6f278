"""`check_ruleset`: playing a ruleset hard, and running the slow checks mostly on unusual steps."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

from unoengine import Action, Play, RoundEnded, Ruleset, State, banned_actions, house, why_not
from unoengine.model import arguments
from unoengine.model.errors import listing
from unoengine.testing import invariants, leaks
from unoengine.testing.failures import Reporter
from unoengine.testing.players import Players, host_actions
from unoengine.testing.processes import OtherProcesses
from unoengine.testing.scripts import Deal, checked_opening, random_deal, table_sizes
from unoengine.testing.trail import Fault, Trail, crashes_as_faults

_USUAL_LENGTH = 200
_MATCH_LENGTH = 1_500
# How many actions are played after a seat leaves or joins, and how many while a prompt is still open.
_SIDE_STEPS, _SIDE_PROMPTS = 4, 16


@attrs.frozen(repr=False)
class CheckSummary:
    """How much play a ruleset passed in `check_ruleset`.

    Attributes:
        games: The games dealt.
        rounds: The rounds that ended in them.
        steps: The actions applied in them.
        players: The sizes of table that were dealt to.
        rules_used: For each house rule, how many of those actions it allowed or changed. A rule that only
            forbids, or only changes the deck, has 0.
    """

    games: int
    rounds: int
    steps: int
    players: tuple[int, ...]
    rules_used: Mapping[str, int] = attrs.field(hash=False)

    def __repr__(self) -> str:
        play = f"{self.games:,} games, {self.rounds:,} rounds and {self.steps:,} actions"
        return f"<No fault in {play}, with {listing(self.players, 'and')} players>"


def check_ruleset(
    rules: Ruleset,
    *,
    players: int | Iterable[int] | None = None,
    games: int = 40,
    seed: int | None = 0,
    max_steps: int = 10_000,
    reveals: leaks.Reveals = (),
    other_process: bool = True,
) -> CheckSummary:
    """Play a ruleset hard, and fail on the first broken invariant.

    It looks for a lost card, a dead end, a round that never ends, a leak of hidden cards, a hook that crashes
    or isn't deterministic, and a listed action that `apply` refuses.

    Args:
        rules: The ruleset, such as `OFFICIAL.with_house(MyRule())`.
        players: The size or sizes of table to deal to; by default, all that the ruleset allows.
        games: How many games to play. More find rarer faults.
        seed: The same seed plays the same games. `None` plays new ones each time.
        max_steps: A round is taken to be endless when three tries of this many actions each don't end it.
        reveals: The rules that are meant to give hidden cards away, and so aren't checked for leaks.
        other_process: Whether to replay games in other processes, if a rule is from outside the catalogue.

    Raises:
        AssertionError: With the invariant, what broke it, and a shrunk game to paste and run.
    """
    __tracebackhide__ = True
    sizes = table_sizes(rules, players)
    games = arguments.whole_number("games", games, 1, 1_000_000)
    max_steps = arguments.whole_number("max_steps", max_steps, 1, invariants.MAX_STEPS)
    arguments.flag("other_process", other_process)
    search = _Search(random.Random(arguments.checked_seed(seed)), leaks.revealing_rules(rules, reveals), max_steps)
    # The smallest tables and the largest are where rules break.
    extremes = [sizes[0], sizes[min(1, len(sizes) - 1)], sizes[-1]]
    mixed = search.rng.sample(sizes, len(sizes))
    tables = [mixed[number // 2 % len(mixed)] if number % 2 else extremes[number // 2 % 3] for number in range(games)]
    has_users_rule = any(type(rule) not in house.CATALOGUE.values() for rule in rules.house)
    used: Counter[str] = Counter()
    rounds = steps = 0
    with OtherProcesses(2 if other_process and has_users_rule else 0) as others:
        for number, size in enumerate(tables):
            game = random_deal(rules, size, search.rng)
            try:
                trail = search.play(game, whole_match=number % 10 == 9)
                if number % 4 < 2:
                    others.check(trail)
            except Fault as fault:
                raise Reporter(search.reveals, max_steps, sizes, others).report(game, fault) from fault.__cause__
            steps += len(trail.actions)
            for state in trail.states:
                used.update(state.rules_used)
                rounds += any(isinstance(event, RoundEnded) for event in state.events)
    counts = {rule.name: used[rule.name] for rule in rules.house}
    return CheckSummary(games, rounds, steps, tuple(sorted(set(tables))), counts)


@attrs.define
class _Search:
    rng: random.Random
    reveals: list[str]
    max_steps: int
    seen: Counter[object] = attrs.Factory(Counter)

    def play(self, game: Deal, *, whole_match: bool) -> Trail:
        """Play and check one game from its deal."""
        trail = checked_opening(game, 1)
        state = trail.states[0]
        players = Players.with_random_habits(state, self.rng)
        length = _USUAL_LENGTH + bool(players.hoarders) * 2 * len(state.draw_pile)
        if whole_match:
            length, players.host_rate = _MATCH_LENGTH, 0
        with crashes_as_faults(trail.actions):
            invariants.check_step(trail, 0)
            while len(trail.actions) < length and (action := players.choose(trail.states[-1])):
                trail.extend(action)
                invariants.check_step(trail, len(trail.actions))
        for index in range(len(trail.actions)):
            with crashes_as_faults(trail.actions[:index]):
                self._inspect(trail, index)
            self._interrupt(trail, index)
        invariants.check_round_ends(trail, self.max_steps)
        return trail

    def _inspect(self, trail: Trail, index: int) -> None:
        rng, state, action = self.rng, trail.states[index], trail.actions[index]
        traits = _traits(state, action, trail.states[index + 1])
        self.seen.update(traits)
        if rng.random() > 0.02 + 3 / min(self.seen[trait] for trait in traits):
            if state.rules.house:
                invariants.check_repeatable(trail, index, 1)
            return
        invariants.check_repeatable(trail, index, 2)
        invariants.check_choices(trail, index, rng)
        for seat in (state.turn, rng.choice([None, *(seat for seat in state.in_play if seat != state.turn)])):
            leaks.check_one_leak(trail, index, seat, rng.randrange(len(leaks.WINDOWS)), self.reveals)

    def _interrupt(self, trail: Trail, index: int) -> None:
        """While a rule waits on something, let each seat in turn leave, or one join, and play on from there."""
        state = trail.states[index]
        if state.prompt:
            waiting: object = (state.prompt.rule, state.prompt.kind, min(len(state.in_play), 4))
        elif state.rules.house and (state.pending_draw or state.turn_kept or state.memory):
            waiting = (state.phase, state.turn_kept, *(memo.rule for memo in state.memory))
        else:
            return
        self.seen[waiting] += 1
        rng = random.Random(self.seen[waiting])
        if rng.random() > (20 if state.prompt else 3) / self.seen[waiting]:
            return
        for action in host_actions(state)[:-1]:
            side = trail.until(index)
            with crashes_as_faults(side.actions):
                following = None if why_not(state, action) else action
                while following:
                    after = side.extend(following)
                    invariants.check_step(side, len(side.actions))
                    steps = _SIDE_PROMPTS if after.prompt else _SIDE_STEPS
                    following = Players(rng).choose(after) if len(side.actions) < index + steps else None


def _traits(state: State, action: Action, after: State) -> list[object]:
    """The ways in which a step may be like others."""
    move = (type(action), state.phase, after.phase)
    card = action.card.symbol if isinstance(action, Play) else None
    return [
        (move, after.rules_used, after.memory != state.memory, not state.draw_pile),
        (card, min(len(state.hands[state.turn]), 3)),
        (state.top.symbol, state.top.is_wild, not state.turn_count),
        *map(type, after.events),
        *(refusal.code for refusal in (banned_actions(state).values() if state.rules._hooks.forbid else ())),
    ]
