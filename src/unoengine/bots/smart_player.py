"""A player with sensible habits. It remembers nothing, so one function serves any number of seats."""

from __future__ import annotations

import math
from collections import Counter
from random import Random

from unoengine import Accept, Action, Card, Challenge, Choose, Color, Draw, Hint, Pass, Play, View
from unoengine.bots.random_player import call_or_catch, invented_move, pick, without_a_card
from unoengine.model.hooks import call

# A hand this small is about to go out.
_NEARLY_OUT = 2
# How often an opponent who could bluff a Wild Draw Four is taken to do so.
_BLUFF_RATE = 0.2
# With the piles all but spent, a few cards can go round for ever. A view can't show that they do, so it is taken to
# be so only after more turns than a round lasts otherwise. The bot then holds back this share of its plays.
_ENDLESS_TURNS, _SPENT_PILES, _HOLD_BACK = 1_800, 12, 0.2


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
    plays = [action for action in legal if isinstance(action, Play)]
    if plays and not _breaks_a_circle(view, rng):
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


def _breaks_a_circle(view: View, rng: Random) -> bool:
    if view.turn_count < _ENDLESS_TURNS or view.draw_size + len(view.discard_pile) > _SPENT_PILES:
        return False
    if view.seat != view.turn:
        return True
    return any(isinstance(action, Draw | Pass | Accept) for action in view.legal_actions) and rng.random() < _HOLD_BACK


class _Outlook:
    """What one seat makes of the table, for weighing its plays.

    One more card in the color that a play leaves in force is worth 1. The other weights were tuned in
    two-player rounds against the random player.
    """

    def __init__(self, view: View, seat: int) -> None:
        self.view = view
        self.seat = seat
        self.lengths = Counter([card.color for card in view.hand])
        rivals = [view.hand_sizes[other] for other in view.in_play if other != seat]
        self.head_to_head = len(rivals) == 1
        self.shortest_rival = min(rivals)
        self.next_is_close = view.hand_sizes[view.next_seat(seat)] <= _NEARLY_OUT
        behind = len(view.hand) - self.shortest_rival
        if view.rules.scoring_in_force == "rounds_won":
            self.point_worth = 0.0
        elif self.shortest_rival == 1 and behind > 2:
            self.point_worth = 0.8
        else:
            self.point_worth = 0.1 if self.shortest_rival <= _NEARLY_OUT and behind > 0 else 0.01

    def worth(self, play: Play) -> float:
        card = play.card
        length = self.lengths[play.color or card.color or self.view.color] - (not card.is_wild)
        # A color's last card is the only answer to that color, and leaves nothing to follow it with.
        worth = length + 5 * (length > 0) + 100 * play.uno + card.points * self.point_worth
        if self.view.rules._hooks.bot_hint:
            hints = self._hints(play)
            worth += 4 * sum(hint.sheds for hint in hints)
            if len(self.view.hand) <= 3 and any(hint.early for hint in hints):
                return worth + 10
        if card.is_wild:
            return worth + self._wild(card)
        # The same symbol in two colors is a bridge between them, and two such Skips go out together.
        paired = any(other.symbol == card.symbol and other.color is not card.color for other in self.view.hand)
        if _stops(card) or card.kind.reverses:
            return worth + self._attack(card, paired, followed=paired or length > 0)
        return worth - 1.5 * paired

    def _wild(self, card: Card) -> float:
        view = self.view
        if card.kind.challengeable and view.rules.draw_four == "challenge" and self.lengths[view.color]:
            return -60
        # Of two wilds, the one that may be barred later goes first.
        return -30 + (6 if self.next_is_close else 2) * (card.kind.draws > 0)

    def _attack(self, card: Card, paired: bool, *, followed: bool) -> float:
        stops = _stops(card) or self.head_to_head
        if self.next_is_close:
            return 9 + 2 * card.kind.draws if stops else 4
        if not self.head_to_head:
            return -4 * stops
        if not followed:
            return -4
        # Head to head it is a free move, so only the last one is saved, and not once the seat is nearly out itself.
        hand = self.view.hand
        last = _stops(card) and sum(map(_stops, hand)) == 1 and len(hand) > _NEARLY_OUT + 1
        return 3 - 5 * last - 10 * paired

    def _hints(self, play: Play) -> list[Hint]:
        hints = (call(rule, "bot_hint", self.view, play) for rule in self.view.rules._hooks.bot_hint)
        return [hint for hint in hints if isinstance(hint, Hint)]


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
    bluffed = (1 - had_none) * _BLUFF_RATE
    return bluffed * view.pending_draw > had_none * 2
