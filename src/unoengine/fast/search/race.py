"""Trying each move on the same guessed deals, until one is clearly ahead or the work is spent."""

import math
from typing import Any

from unoengine.fast import house
from unoengine.fast.guesses import deal_hidden
from unoengine.fast.jit import entry, inner, signed
from unoengine.fast.legality import CHALLENGE, choose, left_after, may_challenge, parts
from unoengine.fast.moves import apply
from unoengine.fast.playout import copy_position, first_in_line, line_up
from unoengine.fast.record import CHOOSE, NO_COLOR, NONE, ROUND_OVER, SEATS, Word
from unoengine.fast.scoring import end_round, match_winners
from unoengine.fast.search.habits import Search, list_choices, merit, size_up, watch
from unoengine.fast.smart_player import smart_move

# The habits are about as good a guide as this many deals, so a move's merit stands for its wins in those.
_HEAD_START = 100
# But they can be far wrong, so no move starts further behind than this, and each is tried on a few deals.
_WORST_START, _FIRST_DEALS = 6.0, 10
# A move drops out when it trails by this times the root of the deals, which is about one standard error.
_CLEAR_LEAD = 0.5
_LONGEST_PLAY_OUT = 1_000
# The habits don't cover challenges and prompts. A challenge starts this far behind accepting, and a swap this far
# behind for each card that it takes.
_CHALLENGE, _CARD_TAKEN = 5.0, 3.0
# Work is counted in moves with a usual hand. A move costs one more for each so much of its hand's size squared, and a
# deal one for each so many cards that it looks at.
_SIZE_SQUARED_A_MOVE, _CARDS_A_MOVE = 256, 100
# How many rounds a match is worth. Rounds count too, since the bot isn't told if there will be another.
_MATCH = 4.0


@entry
def best_move(root: Search, g: Search, rows: Any, owners: Any, work: int) -> int:
    """The move for the seat on turn in `root`, whose other hands are dealt by `rows`. The play-outs are on `g`."""
    seat = root.turn
    deal_hidden(root, rows, owners)
    count, scale, deals = _start(root, seat), _usual_swing(root, seat), 0
    while work > 0 and count > 1:
        for at in range(count):
            if work > 0:
                work -= _play_out(g, root, signed(root.moves[at]), work)
                root.payoffs[at] = _payoff(g, seat) / scale
        for at in range(count if work > 0 else 0):  # A deal that was cut short isn't counted.
            root.merits[at] += root.payoffs[at]
        deal_hidden(root, rows, owners)
        work, deals = work - (len(owners) + root.discard_size // 8 + 1) * root.deck_size // _CARDS_A_MOVE, deals + 1
        if deals >= _FIRST_DEALS:
            count = _keep_leaders(root, count, _CLEAR_LEAD * math.sqrt(_HEAD_START + deals))
    _keep_leaders(root, count, 0.0)
    return root.moves[0]


@inner
def _start(g: Search, seat: int) -> int:
    """List the seat's moves, each with the merit that it starts from. Give their number."""
    count, may_lose = 0, False
    if g.phase == CHOOSE:
        for option in range(SEATS):
            if g.options >> option & 1:
                is_seat = g.asked_by & house.ASKS_FOR_A_SEAT
                g.moves[count] = choose(option)
                g.merits[count] = -_CARD_TAKEN * g.hand_sizes[option] if is_seat else g.lengths[seat, option]
                count += 1
    else:
        count = _weigh(g, seat, list_choices(g, seat))
        for at in range(count - 1):
            # Going out can lose a match in which the lowest score wins, and the habits know nothing of scores.
            may_lose |= g.scoring == Word.LOWEST_WINS and not left_after(g, seat, parts(signed(g.moves[at]))[1])
    if may_challenge(g, seat):
        g.moves[count], g.merits[count] = CHALLENGE, g.merits[count - 1] - _CHALLENGE
        count += 1
    worst = _best_merit(g, count) - (0.0 if may_lose else _WORST_START)
    for at in range(count):
        g.merits[at] = max(g.merits[at], worst)
    return count


@inner
def _weigh(g: Search, seat: int, count: int) -> int:
    size_up(g, seat)
    for at in range(count):
        g.merits[at] = merit(g, seat, signed(g.moves[at]))
    return count


@inner
def _best_merit(g: Search, count: int) -> float:
    best = -math.inf
    for at in range(count):
        best = max(best, g.merits[at])
    return best


@inner
def _keep_leaders(g: Search, count: int, margin: float) -> int:
    best, kept = _best_merit(g, count), 0
    for at in range(count):
        if g.merits[at] >= best - margin:
            g.moves[kept], g.merits[kept] = g.moves[at], g.merits[at]
            kept += 1
    return kept


@inner
def _play_out(g: Search, root: Search, move: int, most_work: int) -> int:
    """Make the move and play on until a seat is out, with the smart player in the other seats. Give the work done."""
    copy_position(g, root)
    g.noise = root.noise
    for seat in range(g.seats):
        for color in range(NO_COLOR):
            g.ruled_out[seat, color] = root.ruled_out[seat, color]
    seat, work = root.turn, 0
    for _ in range(_LONGEST_PLAY_OUT):
        color, phase = g.color, g.phase
        work += 1 + g.hand_sizes[seat] ** 2 // _SIZE_SQUARED_A_MOVE
        apply(g, seat, move)
        if g.phase != ROUND_OVER and g.round_winner != NONE:
            end_round(g, NONE)
        if g.phase == ROUND_OVER or work >= most_work:
            break
        watch(g, seat, move, color, phase)
        seat, move = next_by_habit(g, root.turn)
        if move == NONE:
            count = list_choices(g, seat)
            if count > 1:
                _keep_leaders(g, _weigh(g, seat, count), 0.0)
            move = signed(g.moves[0])
    return work


@inner
def next_by_habit(g: Search, expert: int) -> tuple[int, int]:
    """The next seat to act, and the smart player's move for it; or NONE if the expert's habits are to choose."""
    waiting = line_up(g)
    while True:
        seat = first_in_line(g, waiting)
        if seat == g.turn == expert and g.phase != CHOOSE and g.exposed == NONE:
            return seat, NONE
        move = smart_move(g, seat)
        if move != NONE:
            return seat, move
        waiting &= ~(1 << seat)


@inner
def _payoff(g: Search, seat: int) -> float:
    """What a round's end is worth to a seat. One that decides the match is won by its winners, whoever went out."""
    winners = match_winners(g) or (0 if g.round_winner == NONE else house.team_of(g, g.round_winner))
    return (winners >> seat & 1) + _MATCH * _match_chance(g, seat)


@inner
def _usual_swing(g: Search, seat: int) -> float:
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
            ours, everyone = ours + odds * (house.team_of(g, seat) >> other & 1), everyone + odds
    return ours / everyone
