"""The smart player. Its sums are those of `bots.smart_player` in the same order, so that they round alike."""

from __future__ import annotations

from unoengine.fast.jit import inner, whole
from unoengine.fast.layout import CARDS, CHOOSE, COLORS, NO_COLOR, PENALTY, ROUNDS_WON, Game
from unoengine.fast.legality import goes_as_twin, has_to_play, is_held_back, is_wild, list_playable, seat_after
from unoengine.fast.luck import pick, random
from unoengine.fast.moves import CHALLENGE, choose, play
from unoengine.fast.random_player import has_one_play, without_a_card

_NEARLY_OUT = 2
_BLUFF_RATE = 0.2
_ENDLESS_TURNS, _SPENT_PILES, _HOLD_BACK = 1_800, 12, 0.2


@inner
def smart_move(g: Game, seat: int) -> int:
    if g.phase == CHOOSE:
        return _answer(g, seat)
    count = list_playable(g, seat)
    may_hold_back = count > 0 and is_circling(g) and seat == g.turn and not has_to_play(g, count)
    if not count or (may_hold_back and random(g, seat) < _HOLD_BACK):
        may_challenge = g.phase == PENALTY and g.challenge_color != NO_COLOR
        return CHALLENGE if may_challenge and should_challenge(g, seat) else without_a_card(g)
    if has_one_play(g, seat, count):
        return play(whole(g.playable[0]), 0)

    shortest_rival = CARDS
    for other in range(g.seats):
        if other != seat:
            shortest_rival = min(shortest_rival, g.hand_sizes[other])
    calls = g.calls_uno and g.hand_sizes[seat] == 2
    best, most = 0, -1e300
    for at in range(list_once_each(g, seat, count)):
        card = whole(g.playable[at])
        first = 0 if g.names_color[card] else g.color if is_wild(g, card) else whole(g.color_of[card])
        for color in range(first, COLORS if g.names_color[card] else first + 1):
            score = worth(g, seat, card, color, calls, shortest_rival) + random(g, seat) * 1e-3
            if score > most:
                best, most = play(card, color), score
            if calls:
                # The same play without the call is weighed too, and never wins.
                random(g, seat)
    return best


@inner
def is_circling(g: Game) -> bool:
    """Whether a few cards seem to be going round for ever. The smart player then plays none out of turn."""
    return g.turn_count >= _ENDLESS_TURNS and g.draw_size + g.discard_size <= _SPENT_PILES


@inner
def list_once_each(g: Game, seat: int, count: int) -> int:
    """Cut `g.playable` down to its different cards, in the order of the engine's listing, and count them."""
    kept = twins = 0
    for at in range(count):
        card, is_new = g.playable[at], True
        for earlier in range(kept):
            is_new &= g.playable[earlier] != card
        if is_new:
            place = kept
            if g.twins_cancel and goes_as_twin(g, seat, card):
                while place > twins:
                    g.playable[place] = g.playable[place - 1]
                    place -= 1
                twins += 1
            g.playable[place] = card
            kept += 1
    return kept


@inner
def worth(g: Game, seat: int, card: int, color: int, calls: bool, shortest_rival: int) -> float:
    """What the seat makes of playing a card that leaves `color` in force."""
    size, wild = g.hand_sizes[seat], is_wild(g, card)
    behind = size - shortest_rival
    if g.scoring == ROUNDS_WON:
        point_worth = 0.0
    elif shortest_rival == 1 and behind > 2:
        point_worth = 0.8
    else:
        point_worth = 0.1 if shortest_rival <= _NEARLY_OUT and behind > 0 else 0.01
    length = g.lengths[seat, color] - (not wild)
    total = length + 5 * (length > 0) + 100 * calls + g.points_of[card] * point_worth
    if g.moving_hands and size > 1:
        if g.number_of[card] == g.swap_number:
            total += 4 * (size - 1 - shortest_rival)
        elif g.number_of[card] == g.pass_number:
            total += 4 * (size - 1 - g.hand_sizes[(seat - g.direction) % g.seats])

    next_is_close = g.hand_sizes[seat_after(g, seat)] <= _NEARLY_OUT
    if wild:
        if g.challenges and is_held_back(g, seat, card):
            return total - 60
        return total + (-30 + (6 if next_is_close else 2) * (g.draws[card] > 0))
    paired = False
    for at in range(size):
        other = g.hands[seat, at]
        paired |= (g.symbol_of[other] == g.symbol_of[card]) & (g.color_of[other] != color)
    if _stops(g, card) or g.reverses[card]:
        return total + _attack(g, seat, card, paired, paired or length > 0, next_is_close)
    return total - 1.5 * paired


@inner
def _attack(g: Game, seat: int, card: int, paired: bool, followed: bool, next_is_close: bool) -> int:
    stops = _stops(g, card) or g.seats == 2
    if next_is_close:
        return 9 + 2 * g.draws[card] if stops else 4
    if g.seats != 2:
        return -4 * stops
    if not followed:
        return -4
    stoppers = 0
    for at in range(g.hand_sizes[seat]):
        stoppers += _stops(g, g.hands[seat, at])
    last = _stops(g, card) and stoppers == 1 and g.hand_sizes[seat] > _NEARLY_OUT + 1
    return 3 - 5 * last - 10 * paired


@inner
def _stops(g: Game, card: int) -> bool:
    return not is_wild(g, card) and (g.skips[card] > 0 or g.draws[card] > 0 or g.again[card] > 0)


@inner
def _answer(g: Game, seat: int) -> int:
    """Its longest color, or the shortest other hand."""
    names_color = g.color == NO_COLOR
    best, ties = -CARDS, 0
    for option in range(COLORS if names_color else g.seats):
        if names_color or option != seat:
            score = g.lengths[seat, option] if names_color else -g.hand_sizes[option]
            if score > best:
                best, ties = score, 0
            if score == best:
                g.playable[ties] = option
                ties += 1
    return choose(whole(g.playable[pick(g, seat, ties)]))


@inner
def should_challenge(g: Game, seat: int) -> bool:
    unseen = g.deck_size - g.hand_sizes[seat] - g.discard_size
    of_the_color = g.deck_lengths[g.challenge_color] - g.lengths[seat, g.challenge_color]
    for at in range(g.discard_size):
        of_the_color -= g.color_of[g.discard_pile[at]] == g.challenge_color
    had_none = 1.0
    for dealt in range(g.hand_sizes[g.penalty_from]):
        had_none *= max(unseen - of_the_color - dealt, 0) / (unseen - dealt)
    # Python divides two exact integers. Where the odds are even, its one rounding decides, so ours must not add up.
    even = g.pending_draw / (g.pending_draw + 2 / _BLUFF_RATE)
    if abs(had_none - even) < 1e-13:
        had_none = even
    return (1 - had_none) * _BLUFF_RATE * g.pending_draw > had_none * 2
