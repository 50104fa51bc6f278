"""The seats of a match from first to last."""

from __future__ import annotations

import bisect

from unoengine.model.phases import LEFT, OUT
from unoengine.model.state import Standing, State, View, not_a_state

__all__ = ["Standing", "standings"]


def standings(state_or_view: State | View) -> tuple[Standing, ...]:
    """Every seat from first to last, under the scoring in force.

    The winners of a finished match lead. Seats that are out of the match follow those in it, and those that
    left come last. After a round that was played on for places, those decide between equal scores.
    """
    s = state_or_view
    if not isinstance(s, State | View):
        raise not_a_state(s)
    sign = 1 if s.rules.scoring_in_force == "lowest_wins" else -1
    played_on = s.rules._hooks.plays_on and s.round_winner is not None
    places = {seat: place for place, seat in enumerate(s.places if played_on else ())}
    ranks = [
        () if seat in s.winners else (status is LEFT, status is OUT, sign * score, places.get(seat, len(places)))
        for seat, (status, score) in enumerate(zip(s.status, s.scores, strict=True))
    ]
    order = sorted(ranks)
    lines = [Standing(seat, s.scores[seat], bisect.bisect_left(order, rank) + 1) for seat, rank in enumerate(ranks)]
    return tuple(sorted(lines, key=lambda line: line.place))
