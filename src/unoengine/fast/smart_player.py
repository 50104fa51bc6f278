"""The smart player. Its sums are those of `bots.smart_player` in the same order, so that they round alike."""

from unoengine.fast import house, legality
from unoengine.fast import smart_weights as weights
from unoengine.fast.jit import inner, signed
from unoengine.fast.legality import CHALLENGE, WITH_CALL, parts
from unoengine.fast.luck import random
from unoengine.fast.piles import is_wild
from unoengine.fast.random_player import forgetful, holds_back, pick_option
from unoengine.fast.record import CARDS, CHOOSE, COLORS, NONE, SEATS, Game, Word
from unoengine.fast.seats import seat_after


@inner
def smart_move(g: Game, seat: int) -> int:
    """Its move, or NONE to let a chance out of turn go by."""
    bot = g.bot_at[seat]
    if g.exposed != NONE and not (g.bot_forget[bot] and g.exposed == seat):
        return legality.call_or_catch(g, seat)
    if g.phase == CHOOSE:
        return _answer(g, seat) if seat == g.turn else NONE
    count = legality.list_playable(g, seat)
    plain, can_go_out, can_bluff = legality.plain_move(g, seat, count), False, False
    for at in range(count):
        can_go_out |= not legality.left_after(g, seat, signed(g.playable[at]))
        can_bluff |= g.bot_bluff[bot] > 0 and legality.is_bluff(g, seat, signed(g.playable[at]))
    share = g.bot_challenge[bot] if legality.may_challenge(g, seat) and not can_go_out else 0.0
    if share > 0 and random(g, seat) < share:
        return CHALLENGE
    if not count or (not can_go_out and holds_back(g, seat, plain)):
        return CHALLENGE if share < 0 and should_challenge(g, seat) else plain
    bluffs = can_bluff and not can_go_out and random(g, seat) < g.bot_bluff[bot]
    move = _best(g, seat, legality.list_plays(g, seat, count), bluffs)
    return forgetful(g, seat, move, g.bot_forget[bot]) if g.bot_forget[bot] else move


@inner
def _best(g: Game, seat: int, plays: int, bluffs: bool) -> int:
    """The best of the plays listed. One that goes out comes first, and so does a bluff if it `bluffs`."""
    best, most, best_is_wanted, shortest = signed(g.moves[0]), -1e300, False, shortest_hand(g, 1 << seat)
    for at in range(plays if plays > 1 else 0):
        move = signed(g.moves[at])
        card = parts(move)[1]
        is_wanted = legality.is_bluff(g, seat, card) if bluffs else not legality.left_after(g, seat, card)
        score = _worth(g, seat, move, shortest) + random(g, seat) * weights.TIE_BREAK
        if is_wanted > best_is_wanted or (is_wanted == best_is_wanted and score > most):
            best, most, best_is_wanted = move, score, is_wanted
    return best


@inner
def shortest_hand(g: Game, apart_from: int) -> int:
    """The size of the shortest hand in play, leaving out those seats'."""
    shortest = CARDS
    for seat in range(g.seats):
        if (g.in_play & ~apart_from) >> seat & 1:
            shortest = min(shortest, g.hand_sizes[seat])
    return shortest


@inner
def sheds(g: Game, seat: int, card: int) -> int:
    """The cards that house rules hint that the seat would be rid of, besides this one."""
    swapped = house.swap_sheds(g, seat, card) if g.rules_of[card] & house.ASKS_FOR_A_SEAT else 0
    return swapped + g.hand_sizes[seat] - 1 - legality.left_after(g, seat, card)


@inner
def _worth(g: Game, seat: int, move: int, shortest: int) -> float:
    _, card, color = parts(move)
    size, wild = g.hand_sizes[seat], is_wild(g, card)
    if g.scoring == Word.ROUNDS_WON:
        point_worth = 0.0
    elif shortest == 1 and size - shortest > weights.FAR_BEHIND:
        point_worth = weights.POINT_LOSING
    else:
        point_worth = weights.POINT_BEHIND if shortest <= weights.NEARLY_OUT and size > shortest else weights.POINT
    length = g.lengths[seat, color] - (not wild)
    total = length + weights.KEEPS_COLOR * (length > 0) + weights.CALLS_UNO * (move & WITH_CALL > 0)
    worth = total + g.points_of[card] * point_worth
    if g.rules_of[card]:
        worth += weights.SHED_CARD * sheds(g, seat, card)
        is_early = g.rules_of[card] & house.NO_FINISH_ON > 0 and house.no_finish_on_hints_early(g, card)
        if is_early and size <= weights.EARLY_HAND:
            return worth + weights.EARLY

    next_is_close = g.hand_sizes[seat_after(g, seat)] <= weights.NEARLY_OUT
    if wild:
        if legality.is_bluff(g, seat, card):
            return worth + weights.BLUFF
        for_drawing = weights.WILD_DRAWS_AT_CLOSE if next_is_close else weights.WILD_DRAWS
        return worth + (weights.WILD * signed(g.bot_hold_wilds[g.bot_at[seat]]) + for_drawing * (g.draws[card] > 0))
    paired = False
    for at in range(size):
        other = g.hands[seat, at]
        paired |= (g.symbol_of[other] == g.symbol_of[card]) & (g.color_of[other] != color)
    if stops(g, card) or g.reverses[card]:
        return worth + _attack(g, seat, card, paired, paired or length > 0, next_is_close)
    return worth + weights.PAIRED_NUMBER * paired


@inner
def _attack(g: Game, seat: int, card: int, paired: bool, followed: bool, next_is_close: bool) -> int:
    head_to_head = g.in_play_count == 2
    stops_next = stops(g, card) or head_to_head
    if next_is_close:
        return weights.STOP_CLOSE + weights.DRAW_CLOSE * g.draws[card] if stops_next else weights.REVERSE_CLOSE
    if not (head_to_head and followed):
        return weights.STOP_WASTED * stops_next
    stoppers = 0
    for at in range(g.hand_sizes[seat]):
        stoppers += stops(g, signed(g.hands[seat, at]))
    last = stops(g, card) and stoppers == 1 and g.hand_sizes[seat] > weights.NEARLY_OUT + 1
    return weights.FREE_MOVE + weights.LAST_STOP * last + weights.PAIRED_STOP * paired


@inner
def stops(g: Game, card: int) -> bool:
    return not is_wild(g, card) and (g.skips[card] > 0 or g.draws[card] > 0 or g.again[card] > 0)


@inner
def _answer(g: Game, seat: int) -> int:
    """Its longest color, or the shortest other hand."""
    best, ties = -CARDS, 0
    for option in range(SEATS):
        if g.options >> option & 1:
            score = -g.hand_sizes[option] if g.asked_by & house.ASKS_FOR_A_SEAT else g.lengths[seat, option]
            if score > best:
                best, ties = score, 0
            ties |= (score == best) << option
    return pick_option(g, seat, ties, True)


@inner
def should_challenge(g: Game, seat: int) -> bool:
    color, unseen = g.challenge_color, g.deck_size - g.hand_sizes[seat] - g.discard_size
    # A card that flips as well as draws leaves no card of the color that it was played on.
    of_the_color = g.deck_lengths[color] - g.lengths[seat, color] if 0 <= color - g.first_color < COLORS else 0
    for at in range(g.discard_size):
        of_the_color -= g.color_of[g.discard_pile[at]] == color
    had_none = 1.0
    for dealt in range(g.hand_sizes[g.penalty_from]):
        had_none *= max(unseen - of_the_color - dealt, 0) / (unseen - dealt)
    # Python divides two exact integers. Where the odds are even, its one rounding decides, so ours must not add up.
    even = g.pending_draw / (g.pending_draw + 2 / weights.BLUFF_RATE)
    if abs(had_none - even) < 1e-13:
        had_none = even
    return (1 - had_none) * weights.BLUFF_RATE * g.pending_draw > had_none * 2
