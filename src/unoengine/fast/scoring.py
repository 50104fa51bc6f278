"""The end of a round and of a match."""

from __future__ import annotations

from unoengine.fast.jit import inner
from unoengine.fast.layout import LOWEST_WINS, NONE, ROUND_OVER, ROUNDS_WON, Game


@inner
def end_round(g: Game, winner: int) -> None:
    """Score the round for a seat with no cards, or for NONE, as blocked."""
    g.phase, g.round_winner, g.points = ROUND_OVER, winner, 0
    if winner == NONE:
        return
    if g.scoring == ROUNDS_WON:
        g.points = 1
        g.scores[winner] += 1
        return
    for seat in range(g.seats):
        count = 0
        for at in range(g.hand_sizes[seat]):
            count += g.points_of[g.hands[seat, at]]
        g.points += count
        g.scores[seat if g.scoring == LOWEST_WINS else winner] += count


@inner
def match_winners(g: Game) -> int:
    """One bit for each seat that has won the match, which goes on while there is none."""
    lowest = highest = g.scores[0]
    for seat in range(g.seats):
        lowest, highest = min(lowest, g.scores[seat]), max(highest, g.scores[seat])
    winners = 0
    if highest >= g.target:
        for seat in range(g.seats):
            winners |= (g.scores[seat] == (lowest if g.scoring == LOWEST_WINS else highest)) << seat
    return winners
