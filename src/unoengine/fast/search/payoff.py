"""What the end of a round is worth to a seat that wants its team to win the match."""

from __future__ import annotations

import math

from unoengine.fast.house import team_of
from unoengine.fast.jit import inner
from unoengine.fast.record import NONE, Word
from unoengine.fast.scoring import match_winners
from unoengine.fast.search.record import Search

# How many rounds a match is worth. Rounds count too, since the bot isn't told if there will be another.
_MATCH = 4.0


@inner
def payoff(g: Search, seat: int) -> float:
    """A round that decides the match is won by the match's winners, whoever went out."""
    winners = match_winners(g) or (0 if g.round_winner == NONE else team_of(g, g.round_winner))
    return (winners >> seat & 1) + _MATCH * _match_chance(g, seat)


@inner
def usual_swing(g: Search, seat: int) -> float:
    """About how much more a usual win of this round is worth than a usual loss."""
    before = _match_chance(g, seat)
    g.scores[seat] += int(g.stake)
    after = _match_chance(g, seat)
    g.scores[seat] -= int(g.stake)
    return 1 + _MATCH * min(2 * abs(after - before), 1.0)


@inner
def _match_chance(g: Search, seat: int) -> float:
    """Luck grows as the root of the rounds to come, so a lead counts by the roots of the distances to the target."""
    winners = match_winners(g)
    if winners or not g.in_match >> seat & 1:
        return float(winners >> seat & 1)
    steepness = (2 if g.scoring == Word.LOWEST_WINS else -2) / math.sqrt(g.stake)
    own, ours, everyone = math.sqrt(g.target - g.scores[seat]), 0.0, 0.0
    for other in range(g.seats):
        if g.in_match >> other & 1:
            odds = math.exp(min(steepness * (math.sqrt(g.target - g.scores[other]) - own), 50.0))
            ours, everyone = ours + odds * (team_of(g, seat) >> other & 1), everyone + odds
    return ours / everyone
