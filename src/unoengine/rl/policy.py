"""From a policy's numbers to moves."""

from collections.abc import Callable, Iterable
from random import Random
from typing import SupportsIndex

import attrs

from unoengine import Action, Choose, Do, IllegalAction, Refusal, Ruleset, SetupError, View, default_action
from unoengine.bots import Bot
from unoengine.model.arguments import flag, plain_int
from unoengine.model.errors import brief, listing
from unoengine.rl.encoding import Choices, Encoding, Observation

Policy = Callable[[Observation], SupportsIndex]


def as_bot(
    policy: Policy,
    rules: Ruleset,
    players: int,
    *,
    strict: bool = True,
    extra_actions: Iterable[Do | Choose] | None = None,
) -> Bot:
    """Make a bot of a policy, for any seat. It plays whole matches, and deals without asking the policy.

    Args:
        policy: Given an observation, as either environment gives it, it returns an action's number.
        rules: The ruleset that it was trained for.
        players: The number of seats.
        strict: Whether a masked action raises `IllegalAction`. If not, it is replaced as in `gym_env`.
        extra_actions: As for the environment that it was trained in.
    """
    if not callable(policy):
        raise SetupError(f"policy must be a callable (observation) -> action number, not {brief(policy)}.")
    name = getattr(policy, "__name__", type(policy).__name__)
    return _PolicyBot(name, policy, Encoding(rules, players, extra_actions=extra_actions), flag("strict", strict))


@attrs.frozen(eq=False)
class _PolicyBot:
    name: str
    policy: Policy
    encoding: Encoding
    strict: bool

    def check_table(self, rules: Ruleset, players: int) -> None:
        own_rules, own_players = self.encoding._rules, self.encoding._players
        if (rules, players) != (own_rules, own_players):
            tables = f"{own_players} players under {own_rules!r}, not {players} under {rules!r}"
            raise SetupError(f"The policy {self.name} is for {tables}.")

    def __call__(self, view: View, rng: Random) -> Action | None:
        choices = self.encoding.choices(view)
        if not choices or not view.is_round_live:
            return next(iter(choices.values()), None)
        number = self.policy(self.encoding._observe(view, choices))
        return choices[allowed_number(self.encoding, view, choices, number, strict=self.strict)]


def allowed_number(encoding: Encoding, view: View, choices: Choices, action: object, *, strict: bool) -> int:
    """A policy's number or, if it is masked and that is let pass, the one that declines or makes the default move."""
    number = plain_int(action)
    if type(number) is int and number in choices:
        return number
    if strict or type(number) is not int or not 0 <= number < len(encoding.actions):
        raise masked("The policy", action, choices)
    return encoding.number(view, default_action(view) if view.seat == view.turn else None)


def masked(who: str, action: object, choices: Choices) -> IllegalAction:
    allowed = listing(f"{n} ({'decline' if move is None else move})" for n, move in sorted(choices.items()))
    message = f"{who} can't take action {brief(plain_int(action))}: its mask allows {allowed}."
    return IllegalAction(Refusal("masked_action", message, {"allowed": sorted(choices)}), action)
