"""What the end of a round is worth to a seat that wants to win the match."""

from __future__ import annotations

import math

from unoengine.fast.jit import inner
from unoengine.fast.layout import LOWEST_WINS
from unoengine.fast.scoring import match_winners
from unoengine.fast.search.layout import Search

# How many rounds a match is worth. Rounds count too, since the bot isn't told if there will be another.
_MATCH = 4.0


@inner
def worth(g: Search, seat: int) -> float:
    """A round that decides the match is won by the match's winners, whoever went out."""
    winners = match_winners(g)
    won = winners >> seat & 1 if winners else g.round_winner == seat
    return won + _MATCH * _match_chance(g, seat)


@inner
def swing(g: Search, seat: int) -> float:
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
    if winners:
        return float(winners >> seat & 1)
    steepness = (2 if g.scoring == LOWEST_WINS else -2) / math.sqrt(g.stake)
    own, odds = math.sqrt(g.target - g.scores[seat]), 0.0
    for other in range(g.seats):
        odds += math.exp(min(steepness * (math.sqrt(g.target - g.scores[other]) - own), 50.0))
    return 1 / odds
