"""The seats: who is at the table and in the round, and the order of play."""

import attrs

from unoengine.engine.cards.piles import faces_and_backs, return_hand
from unoengine.engine.legal.legality import was_out
from unoengine.engine.play import penalty
from unoengine.engine.play.scoring import end_round, hand_counts
from unoengine.model.actions import Join, Leave, Prompt, Rejoin, Rename
from unoengine.model.cards import CardKind
from unoengine.model.events import Joined, Left, Rejoined, Renamed, Reversed, event
from unoengine.model.phases import LEFT, OUT, PLAYING, WAITING, Status
from unoengine.model.rulings import LEAVER_OWES_HAND
from unoengine.model.state import Draft, replaced, seat_after


def skips_of(t: Draft, kind: CardKind) -> int:
    """How many seats a card passes over. With two in play, one that does nothing but reverse skips."""
    return kind.skips or int(kind.reverses and not kind.draws and not kind.again and t.status.count(PLAYING) == 2)


def reverse(t: Draft) -> None:
    t.direction = -t.direction
    t.events += (event(Reversed, t.direction),)


def unseat(t: Draft, seat: int, status: Status) -> None:
    """Take a seat out of the round, and out of everything that waits on it."""
    t.status = replaced(t.status, seat, status)
    if not t.is_round_live:
        return
    penalty.drop_seat(t, seat)
    if t._next == seat:
        t._next = None
    t._prompts = tuple(filter(None, (_without(t, prompt, seat) for prompt in t._prompts)))
    if t.turn != seat:
        return
    t.turn_kept = False
    if t.color is None and not t._ending:  # The opening color, and the first turn with it, pass on.
        t.turn = seat_after(t, seat)
    else:
        t._ending = True


def _without(t: Draft, prompt: Prompt, seat: int) -> Prompt | None:
    if prompt.seat == seat:
        return attrs.evolve(prompt, seat=seat_after(t, seat)) if prompt.rule is None else None
    if prompt.kind != "seat":
        return prompt
    options = tuple(option for option in prompt.options if option != seat)
    return attrs.evolve(prompt, options=options) if options else None


def leave(t: Draft, action: Leave) -> None:
    seat = action.seat
    if t.exposed == seat:
        t.exposed = None
    if t.status[seat] is OUT and not was_out(t, seat):
        t._barred += (seat,)
    if t.rules.scoring_in_force == "lowest_wins" and t._follows(LEAVER_OWES_HAND) and t.status[seat] is not OUT:
        # Note what the leaver would have added for this round. One at the target is listed anyway, for `was_out`.
        worth = (t._points_at_first_out or hand_counts(t))[seat] if t.is_round_live else 0
        if worth or t.scores[seat] >= t.rules.target:
            t._owed += ((seat, worth),)
    t.events += (Left(seat, len(return_hand(t, seat))),)
    unseat(t, seat, LEFT)
    t._seated = tuple([other for other in t._seated if other != seat])
    if not t.is_round_live:
        return
    t.places = tuple([other for other in t.places if other != seat])
    t._retired = tuple([entry for entry in t._retired if entry[0] != seat])
    if not t.places:
        t._points_at_first_out = None
    if len(t.in_play) == 1:
        end_round(t, t.in_play[0], scored=bool(t.places))


def join(t: Draft, action: Join) -> None:
    seat, score = len(t.players), _newcomers_score(t)
    t.events += (Joined(seat, action.name, score),)
    t.players += (str(action.name),)
    t.status += (WAITING,)
    t.scores += (score,)
    for layout in faces_and_backs(t):
        layout.hands += ((),)
    t._seated += (seat,)
    if t._points_at_first_out:
        t._points_at_first_out += (0,)


def rejoin(t: Draft, action: Rejoin) -> None:
    seat = action.seat
    if t.rules.scoring_in_force == "lowest_wins":
        owed = dict(t._owed)
        t.scores = replaced(t.scores, seat, max(t.scores[seat] + owed.pop(seat, 0), _newcomers_score(t)))
        t._owed = tuple(owed.items())
    t.events += (Rejoined(seat, t.scores[seat]),)
    t.status = replaced(t.status, seat, WAITING)
    t._seated = tuple(sorted((*t._seated, seat)))
    if t._points_at_first_out:
        t._points_at_first_out = replaced(t._points_at_first_out, seat, 0)


def _newcomers_score(t: Draft) -> int:
    return max(t.scores[seat] for seat in t.in_match) if t.rules.scoring_in_force == "lowest_wins" else 0


def rename(t: Draft, action: Rename) -> None:
    t.events += (Renamed(action.seat, str(action.name), t.players[action.seat]),)
    t.players = replaced(t.players, action.seat, str(action.name))
