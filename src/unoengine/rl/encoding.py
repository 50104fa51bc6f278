"""Views as arrays, and actions as numbers."""

import functools
import itertools
import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import attrs
import numpy as np
from numpy import ndarray
from numpy.typing import NDArray

import unoengine as uno
from unoengine import Action, Card, Catch, Choose, Color, Do, Phase, Play, Ruleset, SetupError, Status, UnoError, View
from unoengine.model.arguments import plain_int
from unoengine.model.cards import SIDE_COLORS
from unoengine.model.errors import brief, listing
from unoengine.model.hooks import has_hook

Observation = dict[str, NDArray[np.int8]]
Choices = dict[int, Action | None]

MOST = 127

_INT8 = np.dtype(np.int8)
_PLAIN_MOVES = (uno.Draw, uno.Pass, uno.Accept, uno.Challenge, uno.CallUno)
_situation_in = operator.attrgetter(
    "turn", "exposed", "penalty_from", "color", "challenge_color", "phase", "pending_draw", "direction", "turn_kept"
)


class Encoding:
    """How one ruleset's views become observations, and its actions numbers, at one size of table.

    Seats are counted from the agent's own, so one policy can take any seat. An environment has its own as
    `encoding`; use that to make a bot of a trained policy, or to let a bot play in the environment.

    Args:
        rules: The ruleset.
        players: The number of seats.
        extra_actions: The moves and answers that plug-in rules invent, written for seat 0, such as
            `[Do(0, "slap"), Choose(0, "left")]`. Colors and seats are always there.

    Attributes:
        cards: The deck's different cards, of both sides if it has two, in the order that an observation counts them.
        actions: What each number means for seat 0. The last, `None`, declines a chance out of turn; between
            rounds, it deals.
        layout: Where each named part lies in an observation.
        size: The length of an observation.

    Raises:
        SetupError: If that table can't play, or the ruleset can't be encoded.
    """

    def __init__(self, rules: Ruleset, players: int, *, extra_actions: Iterable[Do | Choose] | None = None) -> None:
        if not isinstance(rules, Ruleset):
            raise SetupError(f"rules must be a Ruleset, such as OFFICIAL, not {brief(rules)}. The players come second.")
        faces = [(card, SIDE_COLORS[side]) for side in rules.deck.sides for card in rules.cards(players, side)]
        if extra_actions is None:
            _check_foreseeable(rules)
        self._rules, self._players, self._colors = rules, int(players), rules.colors
        self.cards: tuple[Card, ...] = tuple(dict.fromkeys(card for card, _ in faces))
        extras = _extras(extra_actions) + _extras([own for rule in rules.house for own in rule.own_actions or ()])
        every = dict.fromkeys(_every_action([*dict.fromkeys(faces)], rules.colors, self._players, extras))
        self.actions: tuple[Action | None, ...] = (*every, None)
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        # Ways to a number that don't hash the action, which would cost a Python call.
        plays = [(action, number) for action, number in self._numbers.items() if isinstance(action, Play)]
        self._call_offset = len(plays) // 2
        self._plays: dict[Card, dict[Color | None, int]] = {card: {} for card in self.cards}
        for play, number in plays[: self._call_offset]:
            self._plays[play.card][play.color] = number
        self._moves: dict[type, int] = {move: self._numbers[move(0)] for move in _PLAIN_MOVES}

        sizes = {
            **dict.fromkeys(("hand", "top", "discards", "drawn_card"), len(self.cards)),
            "hand_sizes": self._players,
            "draw_size": 1,
            **dict.fromkeys(("scores", "in_play", "turn", "exposed", "penalty_from"), self._players),
            **dict.fromkeys(("color", "challenge_color"), len(rules.colors)),
            "phase": len(Phase),
            **dict.fromkeys(("pending_draw", "reversed", "turn_kept"), 1),
        }
        # Only a ruleset that needs these parts has them, so that a policy trained without them keeps its input.
        self._two_faced, self._opens_hands = len(rules.deck.sides) > 1, any(map(_opens_hands, rules.house))
        if self._two_faced:
            sizes |= {"dark_side": 1, "draw_back": len(self.cards), "backs": self._players * len(self.cards)}
        if self._opens_hands:
            sizes["shown_hands"] = self._players * len(self.cards)
        at = dict(zip(sizes, itertools.accumulate(sizes.values(), initial=0), strict=False))
        self.layout: dict[str, slice] = {name: slice(at[name], at[name] + size) for name, size in sizes.items()}
        self.size: int = sum(sizes.values())

        self._hand, self._top, self._discards, self._drawn = (
            dict(zip(self.cards, itertools.count(at[name]))) for name in ("hand", "top", "discards", "drawn_card")
        )
        seats = range(self._players)
        # For each seat, where every seat's number of cards goes.
        self._size_cells = [[(n, at["hand_sizes"] + (n - seat) % len(seats)) for n in seats] for seat in seats]
        self._draw_size = at["draw_size"]
        self._count = len(self.actions)
        # What seldom changes from one view to the next. Each is replaced whole, so threads can share an encoding.
        self._last_pile: tuple[tuple[Card, ...], bytearray] = ((), bytearray())
        self._last_standings: tuple[object, object, list[bytes]] = (None, None, [])

    def observe(self, view: View) -> Observation:
        """The view as the environment would give it: `"observation"` and `"action_mask"`."""
        return self._observe(view, self.choices(view))

    def choices(self, view: View) -> Choices:
        """What the view's seat may do now, by number. Out of turn, that includes `None`, which declines.

        Between rounds, the last number stands for the seat's `NextRound`.
        """
        if not isinstance(view, View) or view.seat is None:
            raise UnoError(f"Expected a seat's View, from view(state, seat), not {brief(view)}.")
        if len(view.players) != self._players or (view.rules is not self._rules and view.rules != self._rules):
            raise UnoError(f"This encoding is for {self._players} players under {self._rules!r}: make another.")
        return self._choices(view)

    def number(self, view: View, action: Action | None) -> int:
        """The number of one of the view's legal actions, or of `None`."""
        for number, choice in self.choices(view).items():
            if choice == action:
                return number
        raise UnoError(f"{brief(action)} isn't open to seat {view.seat} now: use one of view.legal_actions.")

    def _choices(self, view: View) -> Choices:
        choices: Choices = {}
        for action in view.legal_actions:
            if type(action) is Play:
                number = self._plays[action.card][action.color]
                choices[number + self._call_offset if action.uno else number] = action
            elif type(action) in self._moves:
                choices[self._moves[type(action)]] = action
            elif type(action) is uno.NextRound:
                return {self._count - 1: action}
            else:
                choices[self._look_up(view, action)] = action
        if view.seat != view.turn and choices:
            choices[self._count - 1] = None
        return choices

    def _look_up(self, view: View, action: Action) -> int:
        assert view.seat is not None
        changes = {"seat": 0}
        if isinstance(action, Catch):
            changes["target"] = (action.target - view.seat) % self._players
        elif isinstance(action, Choose) and view.prompt and view.prompt.kind == "seat":
            changes["option"] = (plain_int(action.option) - view.seat) % self._players
        own = attrs.evolve(action, **changes)
        if own not in self._numbers:
            wanted = f"Do(0, {own.name!r})" if isinstance(own, Do) else f"Choose(0, {getattr(own, 'option', '')!r})"
            raise SetupError(f"A house rule allows '{action}', which has no number: add {wanted} to extra_actions.")
        return self._numbers[own]

    def _observe(self, view: View, legal: Iterable[int]) -> Observation:
        # Bytes, put together in the order of `layout`, cost a fraction of what filling a NumPy array does.
        seat, sizes = view.seat or 0, view.hand_sizes
        pile, counted = self._last_pile
        if view.discard_pile is not pile:
            counted = self._count_discards(view.discard_pile)
        scores, status, standings = self._last_standings
        if view.scores is not scores or view.status is not status:
            standings = _standings(view.scores, view.status, self._rules.target)
            self._last_standings = view.scores, view.status, standings
        cells = counted + standings[seat] + _situation(seat, self._players, self._colors, _situation_in(view))
        for other, cell in self._size_cells[seat]:
            cells[cell] = sizes[other] if sizes[other] < MOST else MOST
        cells[self._draw_size] = view.draw_size if view.draw_size < MOST else MOST
        place = self._hand
        for card in view.hand if sizes[seat] <= MOST else _capped(view.hand):
            cells[place[card]] += 1
        if view.drawn_card is not None:
            cells[self._drawn[view.drawn_card]] = 1
        if self._two_faced:
            cells.append(view.side == "dark")
            cells += self._count_hands([() if view.draw_back is None else (view.draw_back,)], 0)
            cells += self._count_hands(view.backs, seat)
        if self._opens_hands:
            cells += self._count_hands(view.shown_hands or [()] * self._players, seat)
        mask = bytearray(self._count)
        for number in legal:
            mask[number] = 1
        return {"observation": ndarray(self.size, _INT8, cells), "action_mask": ndarray(self._count, _INT8, mask)}

    def _count_hands(self, hands: Sequence[tuple[Card, ...]], first: int) -> bytearray:
        """A row of counts for each hand, from the `first` on."""
        width = len(self.cards)
        cells = bytearray(width * len(hands))
        for seat, hand in enumerate(hands):
            row = (seat - first) % len(hands) * width
            for card in _capped(hand):
                cells[row + self._hand[card]] += 1  # `hand` is the first part, so its cells number the cards.
        return cells

    def _count_discards(self, pile: tuple[Card, ...]) -> bytearray:
        """The parts before `scores`, with only `top` and `discards` filled in."""
        last_pile, counted = self._last_pile
        if last_pile and pile[1:] == last_pile:
            cells = counted.copy()
            cells[self._top[pile[1]]] = 0
        else:
            cells = bytearray(self._draw_size + 1)
            for card in _capped(pile[1:]):
                cells[self._discards[card]] += 1
        top = self._discards[pile[0]]
        cells[top] += cells[top] < MOST
        cells[self._top[pile[0]]] = 1
        self._last_pile = pile, cells
        return cells


def _capped(cards: tuple[Card, ...]) -> Iterable[Card]:
    """The cards, with no more copies of any than a cell can count."""
    return cards if len(cards) <= MOST else (Counter(cards) & Counter(dict.fromkeys(cards, MOST))).elements()


def _one_hot(value: object, among: Iterable[object]) -> bytes:
    return bytes([value == other for other in among])


@functools.lru_cache(maxsize=256)
def _standings(scores: tuple[int, ...], status: tuple[Status, ...], target: int) -> list[bytes]:
    """The `scores` and `in_play` parts, as each seat sees them."""
    shares = bytes([min(max(100 * score // target, 0), MOST) for score in scores])
    playing = _one_hot(Status.PLAYING, status)
    return [shares[n:] + shares[:n] + playing[n:] + playing[:n] for n in range(len(scores))]


@functools.lru_cache(maxsize=16384)
def _situation(seat: int, players: int, colors: tuple[Color, ...], situation: tuple[Any, ...]) -> bytes:
    """The parts from `turn` to `turn_kept`."""
    turn, exposed, penalty_from, color, challenge_color, phase, pending_draw, direction, turn_kept = situation
    order = [*range(seat, players), *range(seat)]
    marks = [_one_hot(other, order) for other in (turn, exposed, penalty_from)]
    marks += [_one_hot(color, colors), _one_hot(challenge_color, colors), _one_hot(phase, Phase)]
    return b"".join(marks) + bytes([min(pending_draw, MOST), direction < 0, turn_kept])


def _opens_hands(rule: uno.Rule) -> bool:
    return has_hook(type(rule), "lies_open") or "lay_open" in (rule.only_verbs or ())


def _check_foreseeable(rules: Ruleset) -> None:
    for rule in rules.house:
        habits = {"answer": "asks its own questions", "perform": "offers its own moves"}
        found = [habit for hook, habit in habits.items() if has_hook(type(rule), hook)]
        if found and rule.own_actions is None:
            raise SetupError(
                f"The house rule {rule.name} can't be encoded: it {listing(found, 'and')}, which a fixed action space "
                "can't foresee. List them, as in extra_actions=[Do(0, 'slap'), Choose(0, 'left')], or pass "
                "extra_actions=[] if it uses only colors, seats and the usual actions."
            )


def _extras(given: Iterable[Do | Choose] | None) -> list[Action]:
    extras = [] if given is None else list(given) if isinstance(given, Iterable) else [given]
    for action in extras:
        named = isinstance(action, Do) and isinstance(action.name, str)
        if not (named or (isinstance(action, Choose) and isinstance(action.option, int | str | Card))):
            raise SetupError(f"extra_actions must be a list like [Do(0, 'slap'), Choose(0, 3)], not {brief(given)}.")
    return [attrs.evolve(action, seat=0) for action in extras]


def _every_action(faces: list[Any], colors: tuple[Color, ...], players: int, extras: list[Action]) -> list[Action]:
    """`faces` has each card with the colors of its side."""
    plays = [(card, color) for card, named in faces for color in (named if card._asks_color else [None])]
    return [
        *(Play(0, card, color, call) for call in (False, True) for card, color in plays),
        *(move(0) for move in _PLAIN_MOVES),
        *(Catch(0, seat) for seat in range(players)),
        *(Choose(0, option) for option in (*colors, *range(players))),
        *extras,
    ]
