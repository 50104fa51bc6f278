"""A player with sensible habits. It remembers nothing, so one value serves any number of seats."""

import math
from collections import Counter
from numbers import Real
from random import Random
from typing import Any, Self

import attrs

from unoengine import Action, Card, Challenge, Choose, Color, Hint, Play, Rule, SetupError, View, resample
from unoengine.bots.random_player import call_or_catch, chance_move, forgetful, holds_back, pick, without_a_card
from unoengine.fast import smart_weights as weights
from unoengine.model import arguments
from unoengine.model.errors import brief
from unoengine.model.hooks import call
from unoengine.model.names import name_problem
from unoengine.model.state import would_bluff


def _share(value: Any) -> Any:
    """A number from 0 to 1 as a float, so that `0` and NumPy's numbers are named and saved as Python's floats are."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return float(value) if is_number and 0 <= value <= 1 else value


@attrs.frozen(kw_only=True, repr=False)
class Smart:
    """The bot `"smart"`, with habits that can be set. `Smart()` plays as `"smart"` does, seed for seed.

    It holds wilds back, names and moves to its longest color, saves Skip and Draw Two for a seat that is about
    to go out, sheds high cards when about to lose, calls and catches UNO, and never passes up going out.

    Args:
        bluff: The share of its chances to bluff a Wild Draw Four that it takes.
        challenge: The share of Wild Draw Fours that it challenges. `None` goes by the odds.
        forget: The share of its UNO calls that it leaves out. A bot that forgets never calls late.
        hold_wilds: `False` plays a wild as readily as any card.
        name: Its name in reports. By default `smart`, or such as `smart(bluff=0.3)`.
    """

    bluff: float = attrs.field(default=0.0, converter=_share)
    challenge: float | None = attrs.field(default=None, converter=_share)
    forget: float = attrs.field(default=0.0, converter=_share)
    hold_wilds: bool = True
    _name: str | None = None

    def __new__(cls, *args: object, **options: object) -> Self:
        arguments.known_options(cls.__name__, options, [field.alias for field in attrs.fields(cls)])
        return super().__new__(cls)

    def __attrs_post_init__(self) -> None:
        for option in ("bluff", "forget") if self.challenge is None else ("bluff", "challenge", "forget"):
            if type(share := getattr(self, option)) is not float or not 0 <= share <= 1:
                raise SetupError(f"{option} must be a share from 0 to 1, such as 0.3, not {brief(share)}.")
        arguments.flag("hold_wilds", self.hold_wilds)
        if self._name is not None and (problem := name_problem(self._name)):
            raise SetupError(problem)

    @property
    def name(self) -> str:
        """Its name in reports."""
        return self._name or f"smart({self._changed_options()})".removesuffix("()")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._changed_options()})"

    def _changed_options(self) -> str:
        values = ((field, getattr(self, field.name)) for field in attrs.fields(Smart))
        return ", ".join(f"{field.alias}={value!r}" for field, value in values if value != field.default)

    def __call__(self, view: View, rng: Random) -> Action | None:
        # The kernel takes a number from the generator just where this does. An option that is 0 takes none.
        legal, on_turn = view.legal_actions, view.seat == view.turn
        if not legal:
            return None
        has_forgotten = self.forget and view.exposed == view.seat
        if view.exposed is not None and not has_forgotten and (urgent := call_or_catch(legal, view.exposed)):
            return urgent
        plays = [action for action in legal if isinstance(action, Play)]
        if plays and (last_plays := _going_out(view, plays)):
            return self._best(view, plays, last_plays, rng)
        if move := chance_move(legal, on_turn, len(view.players), rng):
            return move
        may_challenge = view.challenge_color is not None and Challenge(view.turn) in legal
        if may_challenge and self.challenge and rng.random() < self.challenge:
            return Challenge(view.turn)
        if plays and not holds_back(view, rng):
            bluffs = [play for play in plays if would_bluff(view, view.hand, play.card)] if self.bluff else []
            best = self._best(view, plays, bluffs if bluffs and rng.random() < self.bluff else [], rng)
            return forgetful(best, view, rng, self.forget) if self.forget else best
        if not on_turn:
            return None
        if answers := [action for action in legal if isinstance(action, Choose)]:
            return _answer(view, answers, rng)
        if may_challenge and self.challenge is None and _should_challenge(view):
            return Challenge(view.turn)
        return without_a_card(legal, rng)

    def _best(self, view: View, plays: list[Play], wanted: list[Play], rng: Random) -> Play:
        """The play that is worth most, of those `wanted` if there are any."""
        if len(plays) == 1:
            return plays[0]
        scorer = _PlayScorer(view, plays[0].seat, self.hold_wilds)
        return max(plays, key=lambda play: (play in wanted, scorer.worth(play) + rng.random() * weights.TIE_BREAK))


smart_bot = Smart()


def _going_out(view: View, plays: list[Play]) -> list[Play]:
    """The plays that would empty the hand."""
    others, hooks = len(view.hand) - 1, view.rules._hooks
    if not others:
        return plays
    if not hooks.takes_along:
        return []
    if all(rule in hooks.bot_hint for rule in hooks.takes_along):
        return [play for play in plays if _hinted(hooks.takes_along, view, play)[0] == others]
    # Only a whole state can be asked what a play takes along. Any that fits the view will do.
    state = resample(view, 0)
    return [play for play in plays if not state.left_after(play.seat, play.card)]


def _hinted(rules: tuple[Rule, ...], view: View, play: Play) -> tuple[int, bool]:
    """These rules' hints on a play, taken together: the cards that it sheds, and whether it should go early."""
    sheds, early = 0, False
    for rule in rules:
        if isinstance(hint := call(rule, "bot_hint", view, play), Hint):
            sheds, early = sheds + hint.sheds, early or hint.early
    return sheds, early


class _PlayScorer:
    """Weighs one seat's plays, having worked out once what they all depend on."""

    def __init__(self, view: View, seat: int, hold_wilds: bool) -> None:
        self.view, self.hold_wilds = view, hold_wilds
        self.colors = [card.color for card in view.hand]
        rivals = [view.hand_sizes[other] for other in view.in_play if other != seat]
        self.head_to_head = len(rivals) == 1
        self.next_is_close = view.hand_sizes[view.next_seat(seat)] <= weights.NEARLY_OUT
        shortest = min(rivals)
        behind = len(view.hand) - shortest
        if view.rules.scoring_in_force == "rounds_won":
            self.point_worth = 0.0
        elif shortest == 1 and behind > weights.FAR_BEHIND:
            self.point_worth = weights.POINT_LOSING
        else:
            self.point_worth = weights.POINT_BEHIND if shortest <= weights.NEARLY_OUT and behind > 0 else weights.POINT

    def worth(self, play: Play) -> float:
        card, view = play.card, self.view
        length = self.colors.count(play.color or card.color or view.color) - (not card.is_wild)
        worth: float = length + weights.KEEPS_COLOR * (length > 0) + weights.CALLS_UNO * play.uno
        worth += card.points * self.point_worth
        if view.rules._hooks.bot_hint:
            sheds, early = _hinted(view.rules._hooks.bot_hint, view, play)
            worth += weights.SHED_CARD * sheds
            if early and len(view.hand) <= weights.EARLY_HAND:
                return worth + weights.EARLY
        if card.is_wild:
            return worth + self._wild(card)
        # The same symbol in two colors is a bridge between them, and two such Skips go out together.
        paired = False
        for other in view.hand:
            if other.symbol is card.symbol and other.color is not card.color:
                paired = True
        if _stops(card) or card.kind.reverses:
            return worth + self._attack(card, paired, followed=paired or length > 0)
        return worth + weights.PAIRED_NUMBER * paired

    def _wild(self, card: Card) -> float:
        if would_bluff(self.view, self.view.hand, card):
            return weights.BLUFF
        for_drawing = weights.WILD_DRAWS_AT_CLOSE if self.next_is_close else weights.WILD_DRAWS
        return weights.WILD * self.hold_wilds + for_drawing * (card.kind.draws > 0)

    def _attack(self, card: Card, paired: bool, *, followed: bool) -> float:
        stops = _stops(card) or self.head_to_head
        if self.next_is_close:
            return weights.STOP_CLOSE + weights.DRAW_CLOSE * card.kind.draws if stops else weights.REVERSE_CLOSE
        if not (self.head_to_head and followed):
            return weights.STOP_WASTED * stops
        # Head to head it is a free move, so only the last one is saved, and not once the seat is nearly out itself.
        hand = self.view.hand
        last = _stops(card) and sum(map(_stops, hand)) == 1 and len(hand) > weights.NEARLY_OUT + 1
        return weights.FREE_MOVE + weights.LAST_STOP * last + weights.PAIRED_STOP * paired


def _stops(card: Card) -> bool:
    return not card.is_wild and bool(card.kind.skips or card.kind.draws or card.kind.again)


def _answer(view: View, answers: list[Choose], rng: Random) -> Choose:
    """Its longest color, the shortest other hand, or its costliest card that isn't wild; otherwise any answer."""
    kind = view.prompt.kind if view.prompt else "other"

    def worth(answer: Choose) -> int:
        option = answer.option
        if isinstance(option, Color):
            return sum(card.color is option for card in view.hand)
        if isinstance(option, Card):
            return -1 if option.is_wild else option.points
        if kind == "seat" and isinstance(option, int):
            return -len(view.deck) if option == view.seat else -view.hand_sizes[option]
        return 0

    best = max(map(worth, answers))
    return pick([answer for answer in answers if worth(answer) == best], rng)


def _should_challenge(view: View) -> bool:
    """Whether the chance that the accused held the color makes up for the two cards at stake."""
    if view.penalty_from is None:
        return False
    color, held = view.challenge_color, view.hand_sizes[view.penalty_from]
    unseen = Counter(view.deck) - Counter(view.hand + view.discard_pile)
    others = sum(count for card, count in unseen.items() if card.color is not color)
    had_none = math.comb(others, held) / math.comb(unseen.total(), held)
    bluffed = (1 - had_none) * weights.BLUFF_RATE
    return bluffed * view.pending_draw > had_none * 2
