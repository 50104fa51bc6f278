"""The end of a round and of a match."""

import operator
from collections.abc import Iterable

from unoengine.engine.legal.plugins import credit
from unoengine.engine.play import penalty
from unoengine.model.arguments import MAX_SCORE, plain_int
from unoengine.model.errors import RuleError, brief
from unoengine.model.events import HandsCounted, MatchEnded, RoundEnded
from unoengine.model.hooks import collect
from unoengine.model.phases import LEFT, MATCH_OVER, ROUND_OVER, Phase
from unoengine.model.state import Draft, snapshot

_points_of = operator.attrgetter("points")


def hand_counts(t: Draft) -> tuple[int, ...]:
    """The worth of each seat's cards. A retired seat's count as they stood."""
    counts = [sum(map(_points_of, hand)) for hand in t.hands]
    for seat, count in t._retired:
        counts[seat] = count
    return tuple(counts)


def _stop_play(t: Draft, phase: Phase) -> None:
    penalty.clear(t)
    t.phase = phase
    t.exposed = t.drawn_card = t._next = t._points_at_first_out = None
    t._prompts = t._found_no_card = t._retired = t._open = ()
    t.turn_kept = t._ending = False
    t._skips = 0


def end_round(t: Draft, winner: int | None, *, scored: bool = True) -> None:
    """Show the hands and score them. `winner` counts only if no seat has gone out already."""
    if t.places:
        winner = t.places[0]
    held = hand_counts(t)
    worths = enumerate(t._points_at_first_out or held)
    counts = [0 if seat == winner or t.status[seat] is LEFT else worth for seat, worth in worths]
    knocked_out, played_on = tuple(dict(t._retired)), t._points_at_first_out is not None
    if winner is not None:
        t.places = t.places or (winner,)
        t.places += tuple([seat for seat in sorted(t.in_play, key=held.__getitem__) if seat not in t.places])
        t.places += knocked_out[::-1]
    _stop_play(t, ROUND_OVER)
    t.round_winner = winner
    points = (0,) * len(counts)
    if winner is not None and scored:
        points = _points(t, winner, tuple(counts))
        # Tell what each hand counted for, if the cards on the table don't show it.
        if t.rules.house and t.rules.scoring_in_force != "rounds_won":
            team = t.team(winner)
            opponents = [0 if seat in team else count for seat, count in enumerate(counts)]
            counted = tuple(opponents if points[winner] and points[winner] == sum(opponents) else counts)
            if counted != hand_counts(t):
                t.events += (HandsCounted(counted, knocked_out, winner if played_on else None),)
    t.scores = tuple(map(operator.add, t.scores, points))
    t.events += (RoundEnded(winner, points, t.scores, t.places, t.hands),)
    t.turn = t.dealer + 1 if t.dealer + 1 < len(t.status) else 0


def _points(t: Draft, winner: int, counts: tuple[int, ...]) -> tuple[int, ...]:
    scoring = t.rules.scoring_in_force
    if scoring == "lowest_wins":
        points = counts
    else:
        prize = sum(counts) if scoring == "winner_takes" else 1
        points = (0,) * winner + (prize,) + (0,) * (len(counts) - winner - 1)
    for rule in t.rules._hooks.score:
        changed = tuple(map(plain_int, collect(rule, "score", snapshot(t), counts, points)))
        if len(changed) != len(points) or not all(type(n) is int and abs(n) <= MAX_SCORE for n in changed):
            raise RuleError(rule.name, f"must return a whole number for each seat from score, not {brief(changed)}.")
        if changed != points:
            credit(t, rule)
        points = changed
    return points


def between_rounds(t: Draft) -> None:
    """End the match if it is decided, and keep a seat that can deal on turn."""
    seats = t.in_match
    if t.turn not in seats:
        t.turn = next((seat for seat in seats if seat > t.turn), seats[0])
    # Only a round's end counts the target: between rounds, coming back may take a score there.
    reached = max(map(t.scores.__getitem__, seats)) >= t.rules.target and RoundEnded in map(type, t.events)
    if len(seats) < 2 or reached:
        end_on_scores(t)


def end_on_scores(t: Draft) -> None:
    """End the match, with the seats that lead it as winners."""
    seats = t.in_match
    best = (min if t.rules.scoring_in_force == "lowest_wins" else max)(t.scores[seat] for seat in seats)
    end_match(t, [seat for seat in seats if t.scores[seat] == best])


def end_match(t: Draft, winners: Iterable[int]) -> None:
    """End the match, or name other winners for one that this action has ended."""
    t.winners = tuple(sorted(set(winners)))
    ended = MatchEnded(t.winners, t.scores)
    if t.is_over:
        t.events = tuple([ended if isinstance(event, MatchEnded) else event for event in t.events])
    else:
        _stop_play(t, MATCH_OVER)
        t._owed = ()
        t.events += (ended,)
