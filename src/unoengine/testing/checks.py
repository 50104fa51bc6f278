"""The two checks that users call."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

import unoengine as uno
from unoengine import Action, Rule, Ruleset, SetupError, State
from unoengine.model import arguments
from unoengine.model.arguments import checked_seed
from unoengine.model.errors import brief, listing, suggestion
from unoengine.model.state import not_a_state
from unoengine.testing.failures import Reporter
from unoengine.testing.processes import OtherProcesses
from unoengine.testing.scripts import Script, checked_rules, random_deal, table_sizes
from unoengine.testing.search import Search, check_game
from unoengine.testing.trail import Fault, Trail

Reveals = Iterable[str | Rule | type[Rule]]

_MAX_STEPS = 1_000_000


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
        return (
            f"<No fault in {self.games:,} games, {self.rounds:,} rounds and {self.steps:,} actions, "
            f"with {listing(self.players, 'and')} players>"
        )


def check_ruleset(
    rules: Ruleset,
    *,
    players: int | Iterable[int] | None = None,
    games: int = 40,
    seed: int | None = 0,
    max_steps: int = 10_000,
    reveals: Reveals = (),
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
    sizes = table_sizes(checked_rules(rules), players)
    games = arguments.whole_number("games", games, 1, 1_000_000)
    max_steps = arguments.whole_number("max_steps", max_steps, 1, _MAX_STEPS)
    arguments.flag("other_process", other_process)
    search = Search(random.Random(checked_seed(seed)), _names(rules, reveals), max_steps)
    # The smallest tables and the largest are where rules break.
    extremes = [sizes[0], sizes[min(1, len(sizes) - 1)], sizes[-1]]
    mixed = search.rng.sample(sizes, len(sizes))
    has_users_rule = any(type(rule) not in uno.house.CATALOGUE.values() for rule in rules.house)
    dealt_to: set[int] = set()
    used: Counter[str] = Counter()
    rounds = steps = 0
    with OtherProcesses(2 if other_process and has_users_rule else 0) as others:
        for number in range(games):
            size = extremes[number // 2 % 3] if number % 2 == 0 else mixed[number // 2 % len(mixed)]
            game = Script(rules, random_deal(rules, size, search.rng))
            try:
                trail = search.play(game, whole_match=number % 10 == 9)
                if number % 4 < 2:
                    others.check(trail)
            except Fault as fault:
                error = Reporter(search.reveals, max_steps, sizes, others).report(game, fault)
                raise error from _cause(fault)
            dealt_to.add(size)
            steps += len(trail.actions)
            for state in trail.states:
                used.update(state.rules_used)
                rounds += any(isinstance(event, uno.RoundEnded) for event in state.events)
    counts = {rule.name: used[rule.name] for rule in rules.house}
    return CheckSummary(games, rounds, steps, tuple(sorted(dealt_to)), counts)


def check_invariants(
    state: State,
    actions: Iterable[Action | str] = (),
    *,
    reveals: Reveals = (),
    max_steps: int | None = None,
    other_process: bool = False,
) -> None:
    """Check a state, every action that is legal in it, and the same after each of `actions`.

    Args:
        state: Any state, such as a `position` or the `start` of a `Record`.
        actions: Legal actions to play from there, as values or text.
        reveals: The rules that are meant to give hidden cards away, and so aren't checked for leaks.
        max_steps: If given, the last round must also be able to end within this many more actions.
        other_process: Whether to replay the actions in other processes too.

    Raises:
        AssertionError: With the invariant and what broke it.
        IllegalAction: If one of `actions` isn't legal.
    """
    __tracebackhide__ = True
    if not isinstance(state, State):
        raise not_a_state(state)
    if isinstance(actions, str) or not isinstance(actions, Iterable):
        raise SetupError(f"actions must be a list such as ['0 play R5', '1 draw'], not {brief(actions)}.")
    if max_steps is not None:
        max_steps = arguments.whole_number("max_steps", max_steps, 1, _MAX_STEPS)
    arguments.flag("other_process", other_process)
    names = _names(state.rules, reveals)
    try:
        check_game(Trail([state]), actions, names, max_steps=max_steps, other_process=other_process)
    except Fault as fault:
        after = f"\nAfter: {', '.join(map(str, fault.actions))}" if fault.actions else ""
        raise AssertionError(f"{fault}{after}") from _cause(fault)


def _names(rules: Ruleset, reveals: Reveals) -> tuple[str, ...]:
    given = list(reveals) if isinstance(reveals, Iterable) and not isinstance(reveals, str) else [reveals]
    names = [str(getattr(rule, "name", rule)) for rule in given]
    in_force = [rule.name for rule in rules.house]
    for name in names:
        if name not in in_force:
            raise SetupError(f"reveals names {brief(name)}, which isn't a rule in force. {suggestion(name, in_force)}")
    return tuple(names)


def _cause(fault: Fault) -> BaseException | None:
    """The hook's own exception, whose traceback leads to the line at fault."""
    return fault.__cause__ and (fault.__cause__.__cause__ or fault.__cause__)
