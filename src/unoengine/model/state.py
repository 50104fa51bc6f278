"""A match at one moment: the whole state, one seat's view of it, and the drafts that the engine makes them from.

A draft and its frozen class share their slots, so freezing swaps `__class__` and copies nothing. Building a frozen
class through its constructor would nearly treble the cost of an action.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, cast

import attrs

from unoengine.model.actions import Prompt, SeatAction
from unoengine.model.arguments import T, plain_int
from unoengine.model.cards import SIDE_COLORS, Card, Color, Side
from unoengine.model.drawable import Printable
from unoengine.model.errors import RuleError, UnoError, brief
from unoengine.model.events import Event
from unoengine.model.hooks import collect
from unoengine.model.memory import Memo
from unoengine.model.phases import LEFT, MATCH_OVER, OUT, PLAY, PLAYING, ROUND_OVER, Phase, Status
from unoengine.model.rule import Rule
from unoengine.model.ruleset import Ruleset
from unoengine.model.rulings import FORMAT, Ruling


@attrs.define(kw_only=True, eq=False, repr=False, weakref_slot=False)
class Shared(Printable):
    """What a state and a view both have."""

    rules: Ruleset
    """The rules of the match."""
    players: tuple[str, ...]
    """Each seat's name."""
    status: tuple[Status, ...]
    """Each seat's part in the match."""
    scores: tuple[int, ...]
    """Each seat's score."""
    round_number: int = 1
    """The round, from 1."""
    dealer: int
    """The seat that dealt this round."""
    round_winner: int | None = None
    """Once the round is over, who won it; `None` if it was blocked."""
    places: tuple[int, ...] = ()
    """The seats that have gone out, in order. Once the round is won, every seat in it from first to last."""
    winners: tuple[int, ...] = ()
    """Once the match is over, who won it."""
    discard_pile: tuple[Card, ...] = ()
    """The discards, top card first."""
    color: Color | None = None
    """The color in force; `None` until an opening wild is named."""
    turn: int = 0
    """The seat that the table waits for."""
    direction: int = 1
    """1 counts seats upward, -1 downward."""
    phase: Phase = PLAY
    """What the seat on turn is deciding."""
    pending_draw: int = 0
    """The penalty that hasn't been drawn yet."""
    penalty_from: int | None = None
    """The seat that sent the pending penalty."""
    penalty_card: Card | None = None
    """The latest card that added to the pending penalty."""
    challenge_color: Color | None = None
    """While a Wild Draw Four can be challenged, the color that was in force when it was played."""
    exposed: int | None = None
    """The seat that can be caught for not calling UNO."""
    drawn_card: Card | None = None
    """In phase `drawn`, the card just drawn. Only its owner's view has it."""
    turn_kept: bool = False
    """Whether the seat on turn has played, and a house rule lets it add a card or pass."""
    turn_count: int = 0
    """The turns taken in this round."""
    memory: tuple[Memo, ...] = ()
    """What house rules remember. A view has only what was shown to its seat."""
    events: tuple[Event, ...] = ()
    """What the last action did. A view has them as its seat saw them."""
    step: int = 0
    """How many actions have been applied."""
    decision: int = 0
    """Advances only when the seat on turn faces a new choice: key a clock on it, and refuse stale clicks."""

    side: Side = "light"
    """The side in force. Hands, piles, actions and events show the faces of this side."""

    # How many packs the match began with: the deck never grows, whoever joins.
    _packs: int = 1
    # The seats that a rule put out of this round, in order, each with the worth of its hand then.
    _retired: tuple[tuple[int, int], ...] = ()
    # The seats whose Draw has found no card since a card last moved.
    _found_no_card: tuple[int, ...] = ()
    # The open prompts, and the turn and phase that they interrupted.
    _prompts: tuple[Prompt, ...] = ()
    _resume: tuple[int, Phase] | None = None
    # Whether the turn passes once the prompts are answered, to whom if not the next seat, and how many are skipped.
    _ending: bool = False
    _next: int | None = None
    _skips: int = 0
    # The seats that left after a rule put them out of the match, where their scores don't show it.
    _barred: tuple[int, ...] = ()
    # The seats whose hands a rule has laid open for this round.
    _open: tuple[int, ...] = ()
    # The seats that haven't left. It saves searching every seat of a match that many have left.
    _seated: tuple[int, ...] = attrs.field(init=False, eq=False)

    @_seated.default
    def _find_seated(self) -> tuple[int, ...]:
        return tuple([seat for seat, status in enumerate(self.status) if status is not LEFT])

    @property
    def top(self) -> Card:
        """The top discard."""
        return self.discard_pile[0]

    @property
    def prompt(self) -> Prompt | None:
        """What `Choose` answers now."""
        return self._prompts[0] if self._prompts else None

    @property
    def is_over(self) -> bool:
        """Whether the match is over."""
        return self.phase is MATCH_OVER

    @property
    def deck(self) -> tuple[Card, ...]:
        """Every card in the match, unshuffled, on the side in force."""
        return self.rules._deck(self._packs, self.side)

    @property
    def colors(self) -> tuple[Color, ...]:
        """The colors that a wild can name: those of the side in force."""
        return SIDE_COLORS[self.side]

    @property
    def _other_side(self) -> Side:
        return "dark" if self.side == "light" else "light"

    @property
    def in_play(self) -> tuple[int, ...]:
        """The seats that are playing this round."""
        return tuple([seat for seat in self._seated if self.status[seat] is PLAYING])

    @property
    def in_match(self) -> tuple[int, ...]:
        """The seats that would be dealt into a new round."""
        return tuple([seat for seat in self._seated if self.status[seat] is not OUT])

    @property
    def is_round_live(self) -> bool:
        """Whether a round is being played: neither it nor the match is over."""
        return self.phase is not ROUND_OVER and self.phase is not MATCH_OVER

    @property
    def mover(self) -> int:
        """The seat whose move it is: `turn`, unless another seat is answering a prompt in the middle of that move."""
        return self._move[0]

    @property
    def _move(self) -> tuple[int, Phase]:
        return self._resume or (self.turn, self.phase)

    def team(self, seat: int) -> tuple[int, ...]:
        """The seats that win when `seat` does, itself included."""
        team = {checked_seat(self, seat)}
        for rule in self.rules._hooks.teammates:
            team.update(collect(rule, "teammates", self, seat))
        return tuple([other for other in range(len(self.players)) if other in team])

    def next_seat(self, after: int | None = None) -> int:
        """The seat in play that follows `after` (by default, the seat on turn) in the direction of play."""
        return seat_after(self, self.turn if after is None else checked_seat(self, after))

    def _summary(self) -> str:
        if self.is_over:
            return f"match over, scores {list(self.scores)}"
        named = f" {self.color}" if self.top.is_wild and self.color else ""
        return f"round {self.round_number}, {self.phase}: {self.players[self.turn]} on {self.top}{named}"


@attrs.frozen
class Backs:
    """The other face of each card of a two-faced deck, in the same places as the cards."""

    hands: tuple[tuple[Card, ...], ...]
    draw_pile: tuple[Card, ...]
    discard_pile: tuple[Card, ...]


@attrs.define(kw_only=True, eq=False, repr=False, weakref_slot=False)
class Draft(Shared):
    """A state while the engine works on it. Every field holds an immutable value, so a shallow copy is whole."""

    hands: tuple[tuple[Card, ...], ...]
    """Each seat's cards, in the order that it got them."""
    draw_pile: tuple[Card, ...] = ()
    """The draw pile, top card first."""
    seed: int
    """The secret that decides every shuffle of the match."""
    rules_used: tuple[str, ...] = ()
    """The house rules that allowed the last action or changed its outcome."""

    _shuffles: int = 0
    # While a Wild Draw Four can be challenged, what its player was left holding.
    _hand_at_play: tuple[Card, ...] = ()
    # The worth of each hand when the first seat went out, if the round went on.
    _points_at_first_out: tuple[int, ...] | None = None
    _backs: Backs | None = None
    # Under `lowest_wins`, the seats that left during a round, each with the points that it adds if it comes back.
    _owed: tuple[tuple[int, int], ...] = ()
    # The format whose rulings the match follows: an older one only in a saved record that relies on them.
    # A saved state records only whether this is 1, so `==` compares only that.
    _rulings: int = attrs.field(default=FORMAT, eq=lambda number: number == 1)
    # What the engine keeps track of during an action. Always None in a State.
    _progress: Any = attrs.field(default=None, eq=False, init=False)

    def _follows(self, ruling: Ruling) -> bool:
        return self._rulings >= ruling.since

    def left_after(self, seat: int, card: Card) -> int:
        """How many cards the seat would hold after playing `card`, which a house rule may let take others along."""
        return len(self.hands[checked_seat(self, seat)]) - 1 - len(taken_along(self, seat, card)[1])

    def is_bluff(self, seat: int, card: Card) -> bool:
        """Whether playing `card` now would lose a challenge."""
        hand = self.hands[checked_seat(self, seat)]
        return isinstance(card, Card) and would_bluff(self, hand, card)


@attrs.frozen(kw_only=True, repr=False, weakref_slot=False)
class State(Draft):
    """A whole match: frozen, hashable, picklable and equal by value.

    Make one with `new_game` or `position`, and the next with `apply`. It holds every secret, future deals
    included, so players get a `view` of it instead.
    """

    def __repr__(self) -> str:
        return f"<State {self._summary()}, hands of {[len(hand) for hand in self.hands]}>"

    def __getstate__(self) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        _unpickle(self, {"_owed": (), "_rulings": 1 if fields.pop("_as_format_1", False) else 2} | fields)


def _unpickle(table: Shared, fields: dict[str, Any]) -> None:
    """Set a frozen value's fields, which version 0.1 may have pickled under other names."""
    renamed = {"_dry": "_found_no_card", "_tally": "_points_at_first_out", "_notes": "_progress"}
    for name, value in fields.items():
        object.__setattr__(table, renamed.get(name, name), value)


@attrs.define(kw_only=True, eq=False, repr=False, weakref_slot=False)
class ViewDraft(Shared):
    """A view while it is filled in."""

    seat: int | None
    """Whose view it is; `None` is a spectator's."""
    hand: tuple[Card, ...]
    """The seat's own cards."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    draw_size: int
    """How many cards the draw pile holds."""
    legal_actions: tuple[SeatAction, ...]
    """What the seat may do now."""
    shown_hands: tuple[tuple[Card, ...], ...]
    """Every seat's cards once the round or the match is over; until then, empty. While a house rule lays some
    hands open, it has those, and `()` for each of the others."""
    backs: tuple[tuple[Card, ...], ...] = ()
    """With a two-faced deck, the other face of each seat's cards, sorted. It is `()` for the view's own seat, and
    for every seat in a spectator's view."""
    draw_back: Card | None = None
    """With a two-faced deck, the other face of the draw pile's top card."""


@attrs.frozen(kw_only=True, repr=False, weakref_slot=False)
class View(ViewDraft):
    """All that one seat may know, made by `view`. It has no hidden card, no seed and no link to its state."""

    __getstate__, __setstate__ = State.__getstate__, _unpickle

    def __repr__(self) -> str:
        holder = "a spectator" if self.seat is None else f"seat {self.seat} [{' '.join(map(str, self.hand))}]"
        return f"<View of {holder}, {self._summary()}>"


@attrs.frozen
class Standing:
    """One line of a leaderboard.

    Attributes:
        seat: Whose it is.
        score: Its score.
        place: From 1. Seats that are tied share one, and the next place is then left out.
    """

    seat: int
    score: int
    place: int


def copier(cls: type[T], fields: Iterable[str], **own: str) -> Callable[[Shared], T]:
    """A function that makes a `cls` with these fields of `source`, and with the `own` fields set by expressions.

    It is written out field by field, as attrs writes an `__init__`, since a loop costs several times as much.
    """
    values = {name: f"source.{name}" for name in fields} | own
    assignments = [f"t.{name} = {value}" for name, value in values.items()]
    lines = ["def copy(source):", "t = new(cls)", *assignments, "return t"]
    scope: dict[str, Any] = {"new": object.__new__, "cls": cls}
    exec(compile("\n    ".join(lines), f"<copier of {cls.__name__}>", "exec"), scope)
    return cast("Callable[[Shared], T]", scope["copy"])


_FIELDS = list(attrs.fields_dict(Draft))

advance = copier(Draft, _FIELDS, events="()", rules_used="()", step="source.step + 1", _progress="None")
"""A mutable copy for the next action to work on, with no events yet."""

thaw = copier(Draft, _FIELDS, _progress="None")  # A mutable copy.


def freeze(t: Draft) -> State:
    """Turn the draft itself into a `State`."""
    t._progress = None
    t.__class__ = State
    return t  # type: ignore[return-value]


def snapshot(t: Draft) -> State:
    """The draft as it stands, for a hook to read."""
    return freeze(thaw(t))


def seat_after(table: Shared, seat: int) -> int:
    status = table.status
    following = (seat + table.direction) % len(status)
    while status[following] is not PLAYING and following != seat:
        following = (following + table.direction) % len(status)
    return following


def matches(table: Shared, card: Card) -> bool:
    """Whether a card goes on the discards."""
    return card.color is table.color or card.symbol is table.discard_pile[0].symbol or card.is_wild


def taken_along(s: Draft, seat: int, card: Card) -> tuple[Rule | None, tuple[Card, ...]]:
    """The other cards that a play would take from the hand, and the rule that says so."""
    for rule in s.rules._hooks.takes_along:
        if cards := collect(rule, "takes_along", s, seat, card):
            if not all(isinstance(other, Card) for other in cards) or Counter((card, *cards)) - Counter(s.hands[seat]):
                raise RuleError(rule.name, f"must return other cards of the hand from takes_along, not {brief(cards)}.")
            return rule, cards
    return None, ()


# A field is saved under the name of the constructor's argument, except for these. The saved names must never change.
_SAVED_NAMES = {"_resume": "interrupted", "_ending": "turn_ending", "_next": "next_turn", "_skips": "pending_skips"}
_SAVED_NAMES |= {"_open": "laid_open", "_rulings": "as_format_1", "_hand_at_play": "hand_at_draw_four"}


def saved_name(field: "attrs.Attribute[Any]") -> str:
    return _SAVED_NAMES.get(field.name) or str(field.alias)


def would_bluff(table: Shared, hand: tuple[Card, ...], card: Card) -> bool:
    return card.kind.challengeable and table.rules.draw_four == "challenge" and holds_color(hand, table.color)


def holds_color(hand: tuple[Card, ...], color: Color | None) -> bool:
    for card in hand:
        if card.color is color:
            return color is not None
    return False


def checked_seat(table: Shared, seat: object) -> int:
    number = plain_int(seat)
    if type(number) is not int or not 0 <= number < len(table.players):
        raise UnoError(f"There is no seat {brief(seat)}: use a number from 0 to {len(table.players) - 1}.")
    return number


def not_a_state(value: object) -> UnoError:
    hint = ""
    if isinstance(value, Shared):
        hint = " A view has its own legal_actions. It can't be played on, but resample(view, seed) can."
    elif hasattr(type(value), "state"):
        hint = " Pass its .state."
    return UnoError(f"Expected a State, from new_game, position or apply, not {brief(value)}.{hint}")


def replaced(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    changed = [*items]
    changed[seat] = item
    return tuple(changed)
