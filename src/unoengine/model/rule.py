"""The base class of house rules: every hook that the engine calls."""

from __future__ import annotations

import inspect
import re
from collections.abc import Container, Iterable, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar

import attrs

from unoengine.model import checks
from unoengine.model.errors import Refusal, RuleError, SetupError, UnoError, brief, listing, nearest, suggestion

if TYPE_CHECKING:
    from unoengine.engine.table import Table
    from unoengine.model.actions import Action, Play
    from unoengine.model.cards import Card
    from unoengine.model.events import Event
    from unoengine.model.parts import Prompt
    from unoengine.model.ruleset import Ruleset
    from unoengine.model.state import State
    from unoengine.model.view import View

T = TypeVar("T")
Scoring = Literal["winner_takes", "lowest_wins", "rounds_won"]


def option(default: T, doc: str, *, choices: Sequence[str] = (), between: tuple[int, int] | None = None) -> T:
    """Declare a rule's option, so that it is checked and documented. A plain attrs field works too.

    Args:
        default: The usual value. If it is `None`, `None` stays allowed; if it is a `bool`, only `bool`s are.
        doc: One sentence for players.
        choices: The only words allowed.
        between: The lowest and highest whole number allowed.
    """

    def check(rule: Rule, field: attrs.Attribute[Any], value: object) -> None:
        what = f"The option {field.name} of {rule.name}"
        if value is None and default is None:
            return
        if choices:
            checks.one_of(what, value, choices)
        elif between:
            checks.whole_number(what, value, *between)
        elif isinstance(default, bool):
            checks.flag(what, value)
        elif isinstance(default, int | str) and type(value) is not type(default):
            kind = "a whole number" if isinstance(default, int) else "text"
            raise SetupError(f"{what} must be {kind}, not {brief(value)}.")

    metadata = {"doc": doc, "choices": tuple(choices), "between": between}
    return attrs.field(default=default, converter=checks.plain_int, validator=check, kw_only=True, metadata=metadata)


@attrs.frozen
class Rule:
    """A house rule: a frozen value whose fields are its options. Override only the hooks that you need.

    Hooks that get a `State` answer a question and must depend on nothing else. Hooks that get a `Table` act
    through its verbs. Where several rules have the same hook, they are called in the order of their names.

    Attributes:
        name: The rule's name in rule files and saves. By default, the class's name in `snake_case`.
        scoring: Set it to put that scoring in force whatever the ruleset's own is.
        on_turn_only: Set it if `offer` is only ever for the seat on turn. The other seats are then not asked,
            and front ends needn't wait for them.
    """

    name: ClassVar[str] = "rule"
    scoring: ClassVar[Scoring | None] = None
    on_turn_only: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "name" not in cls.__dict__:
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", cls.__name__).strip("_").lower()

    def __new__(cls, *args: object, **options: object) -> Self:
        if options and "__attrs_attrs__" not in vars(cls) and options.keys() & vars(cls).keys():
            raise SetupError(f"{cls.name} can't take options yet: decorate it with @attrs.frozen.")
        fields = [field for field in attrs.fields(cls) if field.init]
        checks.known_options(cls.name, options, [field.alias for field in fields])
        if len(args) > sum(not field.kw_only for field in fields):
            example = f"as in {cls.__name__}({fields[0].alias}={brief(args[0])})" if fields else "and it has none"
            raise SetupError(f"{cls.name} takes its options by name, {example}.")
        return super().__new__(cls)

    @property
    def idle_hooks(self) -> Container[str]:
        """The hooks that do nothing with these options, so that the engine needn't spend time on them."""
        return ()

    def recall(self, state: State | View, key: str, default: Any = None) -> Any:
        """What this rule stored under `key` with `Table.remember`, or `default`."""
        try:
            memory = state.memory
        except AttributeError:
            raise UnoError(f"recall reads a state, such as table.state, not {brief(state)}.") from None
        for memo in memory:
            if memo.key == key and memo.rule == self.name:
                return memo.value
        return default

    def describe(self, rules: Ruleset) -> str:
        """The rule in a sentence or two for players. By default, the first paragraph of the class's docstring."""
        doc = type(self).__doc__ or f"The house rule {self.name} is in force."
        return " ".join(doc.strip().split("\n\n")[0].split())

    # Setting up

    def refuse(self, rules: Ruleset, players: int | None) -> str | None:
        """Return the reason why the rule can't be played this way, if there is one.

        It is called with `players=None` when a ruleset is built, and again for each size of table.
        """
        return None

    def deck(self, cards: tuple[Card, ...]) -> Iterable[Card]:
        """Return the deck to play with, given the one so far."""
        return cards

    # Listing

    def offer(self, state: State, seat: int) -> Iterable[Card | Action]:
        """Return what else this seat may do now, on turn or not.

        A card lets the seat play it as usual, if it holds it. Any other action goes to `perform`.
        """
        return ()

    def forbid(self, state: State, action: Action) -> Refusal | None:
        """Return a refusal to ban an action that would be legal. `Leave` and `EndMatch` can't be banned."""
        return None

    # On a play

    def effect(self, table: Table, play: Play) -> bool:
        """Return `True`, having used any verbs, to replace the effect of the card just played."""
        return False

    def after_play(self, table: Table, play: Play) -> None:
        """React to a play, after its effect and before the turn passes. The hand may be empty by now."""

    def holds_penalty(self, state: State) -> bool:
        """Return `True` to let the victim, who is on turn, answer the pending penalty before drawing it."""
        return False

    # Otherwise

    def before_turn(self, table: Table) -> None:
        """Act when a seat comes on turn to play or draw, after any skips and penalties, and before it moves."""

    def keep_drawing(self, state: State, drawn: tuple[Card, ...]) -> bool:
        """Return `True` to draw again when none of the cards that this `Draw` has taken can be played."""
        return False

    def answer(self, table: Table, prompt: Prompt, choice: Any) -> None:
        """Act on the option chosen for a prompt of this rule."""
        raise RuleError(self.name, "asked a question but has no answer hook: define one.")

    def perform(self, table: Table, action: Action) -> None:
        """Carry out an action that this rule offered."""
        raise RuleError(self.name, f"offered '{action}' but has no perform hook: define one.")

    def after_action(self, table: Table, action: Action) -> None:
        """React to any action, before the turn passes."""

    def after_event(self, table: Table, event: Event) -> None:
        """React to an event, such as `Drew`, `RoundStarted` or `RoundEnded`, once the move behind it is made."""

    # At the end

    def plays_on(self, state: State, seat: int) -> bool:
        """Return `True` to let the round go on though `seat` has no cards. It scores as of the first seat out."""
        return False

    def score(self, state: State, counts: tuple[int, ...], points: tuple[int, ...]) -> Sequence[int]:
        """Return what each seat adds to its score now that `state.round_winner` has won.

        `counts` is the worth of each seat's hand, and `points` what the seats would add without this rule.
        """
        return points

    # For bots

    def resample(self, table: Table) -> None:
        """Make up, with `Table.pick` and `Table.remember`, the hidden memory that a view didn't have."""


@attrs.frozen(eq=False)
class Hooks:
    """For each hook, the rules of a ruleset that override it, so that an unused hook costs nothing."""

    refuse: tuple[Rule, ...]
    deck: tuple[Rule, ...]
    offer: tuple[Rule, ...]
    forbid: tuple[Rule, ...]
    effect: tuple[Rule, ...]
    after_play: tuple[Rule, ...]
    holds_penalty: tuple[Rule, ...]
    before_turn: tuple[Rule, ...]
    keep_drawing: tuple[Rule, ...]
    after_action: tuple[Rule, ...]
    after_event: tuple[Rule, ...]
    plays_on: tuple[Rule, ...]
    score: tuple[Rule, ...]
    resample: tuple[Rule, ...]
    # Worked out from those: who may offer off turn, and whether any rule hears of turns or gets a Table at all.
    offer_off_turn: tuple[Rule, ...]
    watch_turns: bool
    use_table: bool

    @classmethod
    def of(cls, house: tuple[Rule, ...]) -> Hooks:
        users = {hook: tuple(rule for rule in house if _uses(rule, hook)) for hook in _HOOKS}
        return cls(
            **{hook: users[hook] for hook in _INDEXED_HOOKS},
            offer_off_turn=tuple(rule for rule in users["offer"] if not rule.on_turn_only),
            watch_turns=bool(users["before_turn"] or users["after_event"]),
            use_table=any(users[hook] for hook in _TABLE_HOOKS),
        )


def _overrides(cls: type[Rule], hook: str) -> bool:
    return getattr(cls, hook) is not getattr(Rule, hook)


def _uses(rule: Rule, hook: str) -> bool:
    return _overrides(type(rule), hook) and hook not in rule.idle_hooks


_INDEXED_HOOKS = tuple(name for name in attrs.fields_dict(Hooks) if hasattr(Rule, name))
_HOOKS = (*_INDEXED_HOOKS, "answer", "perform", "describe")
_TABLE_HOOKS = ("effect", "after_play", "before_turn", "answer", "perform", "after_action", "after_event")
_SETTINGS = ("name", "scoring", "on_turn_only")
_LISTING_HOOKS = ("offer", "deck", "score")


def failure(rule: Rule, hook: str, error: Exception) -> RuleError:
    """The error to raise for an exception that came out of a hook."""
    if isinstance(error, RuleError):
        return error
    blame = RuleError(rule.name, f"failed in {hook}: {type(error).__name__}: {error}")
    blame.__cause__ = error
    return blame


def call(rule: Rule, hook: str, *args: object) -> Any:
    """Call a hook, and blame its rule for whatever goes wrong in it."""
    try:
        return getattr(rule, hook)(*args)
    except Exception as error:
        raise failure(rule, hook, error)  # noqa: B904


def collect(rule: Rule, hook: str, *args: object) -> tuple[Any, ...]:
    """Call a hook that returns or yields several things."""
    try:
        found = getattr(rule, hook)(*args)
        if found is None or isinstance(found, Mapping | Set):
            raise RuleError(rule.name, f"must return a list or a tuple from {hook}, not {brief(found)}.")
        return tuple(found)
    except Exception as error:
        raise failure(rule, hook, error)  # noqa: B904


def check_definition(rule: Rule) -> None:
    """Refuse a rule whose class is written so that games under it couldn't be compared or saved."""
    cls = type(rule)
    if not isinstance(cls.name, str) or not re.fullmatch(r"[a-z][a-z0-9_]{0,63}", cls.name):
        raise SetupError(f"{cls.__name__} needs a name like `name = 'my_rule'`: lower case, with no annotation.")
    if cls.scoring is not None:
        checks.one_of(f"The scoring of {cls.name}", cls.scoring, ("winner_takes", "lowest_wins", "rounds_won"))
    if not _is_frozen_value(rule):
        raise SetupError(
            f"{cls.name} must be a frozen value: decorate it with @attrs.frozen, and use tuples for its options."
        )
    unused = [hook for hook in _HOOKS if not _overrides(cls, hook)]
    is_idle = not cls.scoring and all(hook in unused for hook in _INDEXED_HOOKS)
    for name, method in vars(cls).items():
        if not inspect.isfunction(method) or name.startswith("_"):
            continue
        if name not in _HOOKS and (meant := nearest(name, unused, cutoff=0.85)):
            raise SetupError(f"{cls.name} defines {name}, which is no hook. Did you mean {meant!r}? If not, add a _.")
        if name not in _HOOKS and is_idle:
            raise SetupError(f"{cls.name} would never act, since {name} is no hook. {suggestion(name, _HOOKS)}")
        if name in _HOOKS and name not in _LISTING_HOOKS and inspect.isgeneratorfunction(method):
            raise SetupError(f"{cls.name} yields in {name}, which would never run: only {listing(_LISTING_HOOKS)} may.")


def _is_frozen_value(rule: Rule) -> bool:
    cls = type(rule)
    if "__attrs_attrs__" not in vars(cls):
        marks = vars(cls).get("__annotations__", {}).items()
        if getattr(rule, "__dict__", None) or any(
            "ClassVar" not in str(mark) for name, mark in marks if name not in _SETTINGS
        ):
            return False
        if any(isinstance(value, type(attrs.field())) for value in vars(cls).values()):
            return False
    try:
        hash(rule)
    except TypeError:
        return False
    return True
