"""The base class of house rules: every hook that the engine calls."""

from __future__ import annotations

import inspect
import re
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

import attrs

from unoengine.model import arguments
from unoengine.model.arguments import T
from unoengine.model.errors import Refusal, RuleError, SetupError, UnoError, brief
from unoengine.model.messages import Message, as_message

if TYPE_CHECKING:
    from gettext import NullTranslations

    from unoengine.engine.play.table import Table
    from unoengine.model.actions import Action, Choose, Do, Play, Prompt
    from unoengine.model.cards import Card
    from unoengine.model.events import Event
    from unoengine.model.ruleset import Ruleset
    from unoengine.model.state import State, View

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
        what = Message("The option {option} of {rule}", option=field.name, rule=rule.name)
        if value is None and default is None:
            return
        if choices:
            arguments.one_of(what, value, choices)
        elif between:
            arguments.whole_number(what, value, *between)
        elif isinstance(default, bool):
            arguments.flag(what, value)
        elif isinstance(default, int | str) and type(value) is not type(default):
            kind = "a whole number" if isinstance(default, int) else "text"
            raise SetupError(f"{what} must be {kind}, not {brief(value)}.")

    metadata = {"doc": doc, "choices": tuple(choices), "between": between}
    return attrs.field(default=default, converter=arguments.plain_int, validator=check, kw_only=True, metadata=metadata)


@attrs.frozen(kw_only=True)
class Hint:
    """What a bot can't tell of a play from the card alone. `Rule.bot_hint` gives it.

    Attributes:
        sheds: How many cards, beside the one played, it would rid the seat of. Negative if the hand would grow.
        early: Whether the card is useless as the last one, and shouldn't be held back to the end.
    """

    sheds: int = 0
    early: bool = False


@attrs.frozen
class Rule:
    """A house rule: a frozen value whose fields are its options. Override only the hooks that you need.

    Hooks that get a `State` answer a question and must depend on nothing else. Hooks that get a `Table` act
    through its verbs. Where several rules have the same hook, they are called in the order of their names.

    Attributes:
        name: The rule's name in rule files and saves. By default, the class's name in `snake_case`.
        title: Its heading on a rule sheet. By default, the name in words.
        scoring: Set it to put that scoring in force whatever the ruleset's own is.
        on_turn_only: Set it if `offer` is only ever for the seat on turn. The other seats are then not asked,
            and front ends needn't wait for them.
        only_verbs: Set it to the names of all the `Table` verbs that the rule uses. It is held to them, and a
            save is then refused if it shows what they couldn't have done. A subclass doesn't inherit it.
        own_actions: The moves and answers that the rule invents, written for seat 0, such as `(Do(0, "slap"),)`,
            for a fixed action space. Colors and seats needn't be listed: set it to `()` if there are no others.
        translations: The rule's own words for `say` and the rule sheet, by language tag: gettext translations, or a
            mapping from each English sentence (the `key` of a `Message`) to its translation.
    """

    name: ClassVar[str] = "rule"
    title: ClassVar[str] = "Rule"
    scoring: ClassVar[Scoring | None] = None
    on_turn_only: ClassVar[bool] = False
    only_verbs: ClassVar[tuple[str, ...] | None] = None
    own_actions: ClassVar[tuple[Do | Choose, ...] | None] = None
    translations: ClassVar[Mapping[str, Mapping[str, str] | NullTranslations]] = {}

    def __init_subclass__(cls) -> None:
        if "name" not in cls.__dict__:
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", cls.__name__).strip("_").lower()
        # A rule may have an option or a method of this name.
        if "title" not in {*vars(cls), *inspect.get_annotations(cls)} and isinstance(cls.title, str):
            cls.title = str(cls.name).replace("_", " ").capitalize()
        cls.only_verbs = vars(cls).get("only_verbs")

    def __new__(cls, *args: object, **options: object) -> Self:
        if options and "__attrs_attrs__" not in vars(cls) and options.keys() & vars(cls).keys():
            raise SetupError(f"{cls.name} can't take options yet: decorate it with @attrs.frozen.")
        fields = [field for field in attrs.fields(cls) if field.init]
        arguments.known_options(cls.name, options, [field.alias for field in fields])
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
        docs = (cls.__doc__ for cls in type(self).__mro__ if issubclass(cls, Rule) and cls is not Rule)
        summary = " ".join(next(filter(None, docs), "").strip().split("\n\n")[0].split())
        return summary or Message("The house rule {rule} is in force.", rule=self.name)

    def sheet_wording(self, rules: Ruleset) -> Mapping[str, str]:
        """Return the phrases of the base game's sheet that the rule makes untrue, each with its replacement.

        The keys are `"draw_when"` ("even if you could play"), `"draw_until"` (such as "until a card fits"),
        `"drawn_card"` ("may") and `"match_end"` ("the first to 500 points wins the match").
        """
        return {}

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

    def takes_along(self, state: State, seat: int, card: Card) -> Iterable[Card]:
        """Return the other cards of the hand that playing `card` would take with it, under it and with no effect.

        They count toward going out and toward the UNO call.
        """
        return ()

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

    def draws_stop_at(self, state: State, seat: int) -> int | None:
        """Return the size of hand at which any draw of this seat stops. The rest of a penalty is dropped."""
        return None

    def lies_open(self, state: State, seat: int) -> bool:
        """Return `True` to put this seat's hand in every view, as the table stands."""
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

    def teammates(self, state: State | View, seat: int) -> Iterable[int]:
        """Return the seats that win when `seat` does. `state.team` reads it."""
        return ()

    # On loading

    def check_loaded(self, state: State | View) -> str | None:
        """Return what is wrong with a saved state or view that the rule couldn't go on from, such as its memory."""
        return None

    # For bots

    def bot_hint(self, view: View, play: Play) -> Hint | None:
        """Return what the rule makes of one of the seat's legal plays, for bots that weigh them."""
        return None

    def resample(self, table: Table) -> None:
        """Make up, with `Table.pick` and `Table.remember`, the hidden memory that a view didn't have."""


def rule_title(rule: Rule) -> Message:
    title: object = type(rule).title  # A rule may have an option or a method of this name.
    return Message(title if isinstance(title, str) else rule.name.replace("_", " ").capitalize())


def objection(rule: Rule, reason: str) -> Message:
    """The error for what `refuse` returned. A translation may use `{title}`, and `say` has the words of `source`."""
    key = Message("{rule} can't be played this way: {reason}")
    return Message(key, rule=rule.name, title=rule_title(rule), reason=as_message(reason), source=rule)
