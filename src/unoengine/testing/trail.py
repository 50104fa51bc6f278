"""A game's states and actions, and what can be wrong with them."""

import contextlib
import traceback
from collections.abc import Iterator

import attrs

from unoengine import Action, Refusal, RuleError, State, apply, why_not
from unoengine.model.state import snapshot

UNREPEATABLE = "A hook isn't deterministic"


class Fault(Exception):
    """A broken `invariant`, in plain words, with the `actions` that show it from the start of the trail."""

    def __init__(self, invariant: str, problem: str, actions: list[Action], *marks: object) -> None:
        super().__init__(f"{invariant}: {problem}")
        self.invariant, self.actions = invariant, tuple(actions)
        self.key = (invariant, *marks)  # What stays the same while its game is shrunk.


@contextlib.contextmanager
def crashes_as_faults(actions: list[Action]) -> Iterator[None]:
    """Turn an exception from the library into a `Fault`. Its cause is the hook's own, which leads to the bad line."""
    try:
        yield
    except Fault:
        raise
    except Exception as error:
        origin = error.__cause__ or error
        frame = traceback.extract_tb(origin.__traceback__)[-1]
        marks = (type(origin), frame.filename, frame.lineno)
        if isinstance(error, RuleError):
            raise Fault("A hook crashed", str(error), actions, error.rule, *marks) from origin
        raise Fault("The engine crashed", f"{type(error).__name__}: {error}", actions, *marks) from origin


def listed_but_refused(action: object, refusal: Refusal, actions: list[Action]) -> Fault:
    problem = f"legal_actions lists '{action}', but apply refuses it with {refusal.code}: {refusal}"
    return Fault("A listed action is refused", problem, actions)


@attrs.define
class Trail:
    """`actions[i]` leads from `states[i]` to `states[i + 1]`."""

    states: list[State]
    actions: list[Action] = attrs.Factory(list)

    def until(self, index: int) -> "Trail":
        """A copy that stops at that state."""
        return Trail(self.states[: index + 1], self.actions[:index])

    def round_start(self, index: int) -> int:
        """The index of the first state in the same round as that one."""
        return next(at for at in range(index, -1, -1) if not at or not self.states[at - 1].is_round_live)

    def extend(self, action: Action) -> State:
        """Add an action that is meant to be legal. Hooks get a copy of the state, so they can't spoil the trail."""
        state = self.states[-1]
        given = snapshot(state)
        try:
            after = apply(given, action)
        except Exception as error:
            if not isinstance(error, RuleError) and (refusal := why_not(snapshot(state), action)):
                raise listed_but_refused(action, refusal, self.actions) from None
            if getattr(error, "refusal", None):
                problem = f"'{action}' was refused, and then allowed in the same state."
                raise Fault(UNREPEATABLE, problem, self.actions) from None
            with crashes_as_faults([*self.actions, action]):
                raise
        if given != state:
            problem = f"'{action}' changed {differences(state, given)} of the state that it was applied to."
            raise Fault("An old state was changed", problem, [*self.actions, action])
        self.states.append(after)
        self.actions.append(action)
        return after


def differences(one: object, other: object) -> str:
    """The fields in which two states or views differ."""
    fields = [field.name for field in attrs.fields(type(one))]  # type: ignore[arg-type]
    return ", ".join(name.lstrip("_") for name in fields if getattr(one, name) != getattr(other, name))
