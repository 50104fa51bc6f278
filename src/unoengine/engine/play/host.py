"""The host's actions: who is at the table, under what name, and the time cap."""

from __future__ import annotations

from unoengine.engine.cards.moving import add_seat, move
from unoengine.engine.cards.piles import return_hand
from unoengine.engine.legal.legality import was_out
from unoengine.engine.play.scoring import end_match, end_round, hand_counts, leaders
from unoengine.engine.play.seats import unseat
from unoengine.model.actions import EndMatch, Join, Leave, Rejoin, Rename
from unoengine.model.events import Joined, Left, Rejoined, Renamed
from unoengine.model.phases import LEFT, OUT, WAITING
from unoengine.model.rulings import LEAVER_OWES_HAND
from unoengine.model.state import Draft, replaced


def leave(t: Draft, action: Leave) -> None:
    seat = action.seat
    if t.exposed == seat:
        t.exposed = None
    if t.status[seat] is OUT and not was_out(t, seat):
        t._barred += (seat,)
    if t.rules.scoring_in_force == "lowest_wins" and t._follows(LEAVER_OWES_HAND):
        _note_debt(t, seat)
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


def _note_debt(t: Draft, seat: int) -> None:
    """Note what the leaver would have added for this round. One at the target is listed anyway, for `was_out`."""
    worth = (t._points_at_first_out or hand_counts(t))[seat] if t.is_round_live else 0
    if t.status[seat] is not OUT and (worth or t.scores[seat] >= t.rules.target):
        t._owed += ((seat, worth),)


def join(t: Draft, action: Join) -> None:
    seat, score = len(t.players), _newcomers_score(t)
    t.events += (Joined(seat, action.name, score),)
    t.players += (str(action.name),)
    t.status += (WAITING,)
    t.scores += (score,)
    move(t, add_seat)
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


def call_time(t: Draft, action: EndMatch) -> None:
    end_match(t, leaders(t))
