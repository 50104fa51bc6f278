"""A player with sensible habits. It remembers nothing, so one function serves any number of seats."""

from __future__ import annotations

import math
from collections import Counter
from random import Random

from unoengine import Action, Card, CardKind, Challenge, Choose, Color, Play, View
from unoengine.bots.random_player import call_or_catch, invented_move, pick, without_a_card

# A hand this small is about to go out.
_NEARLY_OUT = 2
# How often an opponent who could bluff a Wild Draw Four is taken to do so.
_BLUFF_RATE = 0.2


def smart_bot(view: View, rng: Random) -> Action | None:
    """Play to win.

    It holds wilds back, names and moves to its longest color, saves Skip and Draw Two for a seat that is about
    to go out, sheds high cards when about to lose, calls and catches UNO, and challenges when the odds are good.
    """
    legal = view.legal_actions
    if not legal:
        return None
    if urgent := call_or_catch(legal, view.exposed) or invented_move(legal, len(view.players), rng):
        return urgent
    if plays := [action for action in legal if isinstance(action, Play)]:
        if len(plays) == 1:
            return plays[0]
        outlook = _Outlook(view, plays[0].seat)
        # Chance settles ties, so that no color is favored.
        return max(plays, key=lambda play: outlook.worth(play) + rng.random() * 1e-3)
    if view.seat != view.turn:
        return None
    if answers := [action for action in legal if isinstance(action, Choose)]:
        return _answer(view, answers, rng)
    if Challenge(view.turn) in legal and _should_challenge(view):
        return Challenge(view.turn)
    return without_a_card(legal, rng)


class _Outlook:
    """What one seat makes of the table, for weighing its plays. One card of a color is worth 1."""

    def __init__(self, view: View, seat: int) -> None:
        self.view = view
        self.seat = seat
        self.lengths = Counter([card.color for card in view.hand])
        rivals = [view.hand_sizes[other] for other in view.in_play if other != seat]
        self.head_to_head = len(rivals) == 1
        self.shortest_rival = min(rivals)
        self.next_is_close = view.hand_sizes[view.next_seat(seat)] <= _NEARLY_OUT
        self.about_to_lose = self.shortest_rival <= _NEARLY_OUT and len(view.hand) > self.shortest_rival + 1

    def worth(self, play: Play) -> float:
        card, color = play.card, play.color or play.card.color
        worth = self.lengths[color] - (card.color is color) + 100.0 * play.uno
        worth += self._wild(card) if card.is_wild else 0
        worth += self._attack(card, color)
        worth += self._moved_hands(card)
        counts_points = self.view.rules.scoring_in_force != "rounds_won"
        return worth + card.points * counts_points * (0.3 if self.about_to_lose else 0.01)

    def _wild(self, card: Card) -> float:
        view = self.view
        if len(view.hand) <= 3 and view.rules.find_house("no_finish_on"):
            return 10
        bluff = (
            card.kind is CardKind.WILD_DRAW_FOUR and view.rules.draw_four == "challenge" and self.lengths[view.color]
        )
        return -30 if bluff else -20

    def _attack(self, card: Card, color: Color | None) -> float:
        kind = card.kind
        if not (kind.skips or kind.draws or kind.reverses):
            return 0
        if self.next_is_close:
            return 6 + kind.draws if kind.skips or kind.draws or self.head_to_head else 4
        return 0 if kind.reverses and not self.head_to_head else -1.5

    def _moved_hands(self, card: Card) -> float:
        """The cards that a swap or a rotation would rid the seat of."""
        view, kept = self.view, len(self.view.hand) - 1
        if not view.rules.house or not kept:
            return 0
        seven_zero = view.rules.find_house("seven_zero")
        if card.kind.name == "wild_swap_hands" or (seven_zero and card.number == 7):
            return 4 * (kept - self.shortest_rival)
        if seven_zero and card.number in (0, 10):
            giver = next(other for other in view.in_play if view.next_seat(other) == self.seat)
            return 4 * (kept - view.hand_sizes[giver])
        return 0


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
    bluffed = (1 - had_none) * _BLUFF_RATE
    return bluffed * view.pending_draw > had_none * 2
