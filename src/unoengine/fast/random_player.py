"""The random and the easy player. Each takes a number from its generator just when its twin in `bots` does."""

from unoengine.fast import house, legality
from unoengine.fast import smart_weights as weights
from unoengine.fast.jit import inlined, inner, signed
from unoengine.fast.legality import DRAW, PLAY_CARD, WITH_CALL, parts
from unoengine.fast.luck import pick, random
from unoengine.fast.piles import is_wild
from unoengine.fast.record import CHOOSE, COLORS, NONE, SEATS, Game


@inlined
def random_move(g: Game, seat: int, notices_calls: bool) -> int:
    """Its move, or NONE to let a chance out of turn go by. It takes no number where it sees only one thing to do."""
    if notices_calls and g.exposed != NONE:
        return legality.call_or_catch(g, seat)
    may_catch = house.false_catch_offers(g, seat)
    if g.phase == CHOOSE:
        return pick_option(g, seat, g.options, may_catch) if seat == g.turn else NONE
    count = legality.list_playable(g, seat)
    plain = legality.plain_move(g, seat, count)
    if not count:
        return plain
    card = signed(g.playable[0])
    is_forced = seat == g.turn and not may_catch and (plain == NONE or (plain == DRAW and g.exposed == NONE))
    if is_forced and _has_one_play(g, seat, count):
        return legality.play(card, legality.first_color_after(g, card))
    card = signed(g.playable[pick(g, seat, count)])
    named = pick(g, seat, COLORS if g.names_color[card] else 1) if is_wild(g, card) else 0
    move = legality.play(card, legality.first_color_after(g, card) + named)
    return move | WITH_CALL * legality.may_call(g, seat, card)


@inner
def _has_one_play(g: Game, seat: int, count: int) -> bool:
    """Whether the `count` cards listed are copies of one, with no color to name and no call to make or leave out."""
    card = signed(g.playable[0])
    for at in range(1, count):
        if g.playable[at] != card:
            return False
    return not g.names_color[card] and not legality.may_call(g, seat, card)


@inner
def pick_option(g: Game, seat: int, options: int, even_if_alone: bool) -> int:
    """An even choice among these answers. A single one takes a number only if `even_if_alone`."""
    count = 0
    for option in range(SEATS):
        g.playable[count] = option
        count += options >> option & 1
    return legality.choose(signed(g.playable[pick(g, seat, count) if count > 1 or even_if_alone else 0]))


@inner
def easy_move(g: Game, seat: int) -> int:
    notices = random(g, seat) < weights.EASY_NOTICES
    if not notices and seat != g.turn:
        return NONE
    move = random_move(g, seat, notices)
    if move != NONE and parts(move)[0] == PLAY_CARD and seat == g.turn and g.hand_sizes[seat] > 1:
        plain = legality.plain_move(g, seat, legality.list_playable(g, seat))
        if holds_back(g, seat, plain):
            return plain
    return forgetful(g, seat, move, weights.EASY_FORGETS)


@inner
def holds_back(g: Game, seat: int, plain: int) -> bool:
    """Whether to make that plain move in place of a play, when a few cards seem to be going round for ever."""
    if g.turn_count < weights.ENDLESS_TURNS or g.draw_size + g.discard_size > weights.SPENT_PILES:
        return False
    return seat != g.turn or (plain != NONE and random(g, seat) < weights.HOLD_BACK)


@inner
def forgetful(g: Game, seat: int, move: int, rate: float) -> int:
    return move - WITH_CALL if move != NONE and move & WITH_CALL and random(g, seat) < rate else move
