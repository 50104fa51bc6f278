"""A game's states and actions, and what can be wrong with them."""

from __future__ import annotations

import traceback

import attrs

from unoengine import Action, RuleError, State, apply, why_not
from unoengine.model.state import snapshot

LOST_CARD = "A card was lost or copied"
DEAD_END = "Dead end"
ENDLESS = "A round never ends"
VIEW_LEAK = "Hidden cards leak into a view"
REFUSAL_LEAK = "Hidden cards leak into a refusal"
LISTING_LEAK = "Hidden cards leak into the legal actions"
CRASH = "A hook crashed"
ENGINE_CRASH = "The engine crashed"
UNREPEATABLE = "A hook isn't deterministic"
OTHER_PROCESS = "A hook isn't deterministic across processes"
LISTED_REFUSED = "A listed action is refused"
UNLISTED_ACCEPTED = "An action that isn't listed is accepted"
OLD_STATE_CHANGED = "An old state was changed"
SCORE = "A score changed in mid-round"
TEXT_FORM = "An action's text doesn't read back"


class Fault(Exception):
    """A broken invariant.

    Attributes:
        invariant: Its name, in plain words.
        problem: What was seen.
        actions: The actions that show it, from the start of the trail.
        key: What stays the same while its game is shrunk.
    """

    def __init__(self, invariant: str, problem: str, actions: list[Action], *marks: object) -> None:
        super().__init__(f"{invariant}: {problem}")
        self.invariant = invariant
        self.problem = problem
        self.actions = tuple(actions)
        self.key = (invariant, *marks)


def crash(error: Exception, actions: list[Action]) -> Fault:
    """The fault for an exception that came out of the library."""
    origin = error.__cause__ or error
    frame = traceback.extract_tb(origin.__traceback__)[-1]
    if isinstance(error, RuleError):
        fault = Fault(CRASH, str(error), actions, error.rule, type(origin), frame.filename, frame.lineno)
    else:
        problem = f"{type(error).__name__}: {error}"
        fault = Fault(ENGINE_CRASH, problem, actions, type(origin), frame.filename, frame.lineno)
    fault.__cause__ = error
    return fault


@attrs.define
class Trail:
    """`actions[i]` leads from `states[i]` to `states[i + 1]`."""

    states: list[State]
    actions: list[Action] = attrs.Factory(list)

    def extend(self, action: Action) -> None:
        """Add an action that is meant to be legal."""
        self.states.append(self.branch(len(self.actions), action))
        self.actions.append(action)

    def branch(self, index: int, action: Action) -> State:
        """What a legal action makes of a state of the trail. Hooks get a copy, so they can't spoil the trail."""
        state = self.states[index]
        given = snapshot(state)
        try:
            after = apply(given, action)
        except Exception as error:
            if not isinstance(error, RuleError) and (refusal := why_not(snapshot(state), action)):
                problem = f"legal_actions lists '{action}', but apply refuses it with {refusal.code}: {refusal}"
                raise Fault(LISTED_REFUSED, problem, self.actions[:index]) from None
            if getattr(error, "refusal", None):
                problem = f"'{action}' was refused, and then allowed in the same state."
                raise Fault(UNREPEATABLE, problem, self.actions[:index]) from None
            raise crash(error, [*self.actions[:index], action]) from error
        if given != state:
            problem = f"'{action}' changed {differences(state, given)} of the state that it was applied to."
            raise Fault(OLD_STATE_CHANGED, problem, [*self.actions[:index], action])
        return after


def differences(one: object, other: object) -> str:
    """The fields in which two states or views differ."""
    fields = [field.name for field in attrs.fields(type(one))]  # type: ignore[arg-type]
    return ", ".join(name.lstrip("_") for name in fields if getattr(one, name) != getattr(other, name))
