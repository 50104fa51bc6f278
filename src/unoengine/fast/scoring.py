"""The end of a round and of a match."""

from unoengine.fast import house
from unoengine.fast.jit import inner
from unoengine.fast.record import NONE, ROUND_OVER, Game, Word


@inner
def count_hands(g: Game, out: int) -> None:
    """A seat has gone out. If it is the first, it wins the round, which is scored by the hands as they stand."""
    if g.round_winner == NONE:
        for seat in range(g.seats):
            if not g.counted >> seat & 1:
                g.counts[seat] = house.hand_points(g, seat)
        g.round_winner, g.counts[out], g.counted = out, 0, (1 << g.seats) - 1


@inner
def end_round(g: Game, winner: int) -> None:
    """Score the round for a seat, or for NONE, as blocked. A seat that is already out wins first."""
    if winner != NONE:
        count_hands(g, winner)
    g.phase, g.points, winner = ROUND_OVER, 0, g.round_winner
    if winner != NONE:
        for seat in range(g.seats):
            points = g.counts[seat] if g.scoring != Word.ROUNDS_WON else 1 if seat == winner else 0
            points *= g.in_match >> seat & 1
            g.points += points
            g.scores[seat if g.scoring == Word.LOWEST_WINS else winner] += points
        if g.house & house.PARTNERS:
            house.partners_score(g, winner)
    if g.house & house.ELIMINATION:
        house.elimination_after_round(g)


@inner
def match_winners(g: Game) -> int:
    """The seats that have won the match, which goes on while there is none."""
    sign = -1 if g.scoring == Word.LOWEST_WINS else 1
    is_over, best, winners = not g.in_match & g.in_match - 1, 0, 0
    for seat in range(g.seats):
        if g.in_match >> seat & 1:
            is_over |= g.scores[seat] >= g.target
            if not winners or sign * g.scores[seat] > best:
                best, winners = sign * g.scores[seat], 0
            winners |= (sign * g.scores[seat] == best) << seat
    return winners if is_over else 0
