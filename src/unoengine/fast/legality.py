"""What a seat may do. A move is one number."""

from unoengine.fast import house
from unoengine.fast.jit import inlined, inner, signed
from unoengine.fast.piles import is_wild
from unoengine.fast.record import CHOOSE, COLORS, DRAWN, NO_COLOR, NONE, PENALTY, PLAY, SEATS, Game, Word

# The first six are whole moves as they stand. A catch needs no target, since only one seat at a time can be caught.
DRAW, PASS, ACCEPT, CHALLENGE, CALL_UNO, CATCH, PLAY_CARD, CHOOSE_OPTION = range(8)
WITH_CALL = 1 << 8  # Added to a play that carries the UNO call.

_BANS_CARDS = house.MULTI_PLAY | house.NO_FINISH_ON | house.NO_WILD_ON_WILD
BANS = _BANS_CARDS | house.MUST_PLAY | house.PLAY_DRAWN


@inner
def play(card: int, color: int) -> int:
    """The move that plays a card without the call. The color is the one that it leaves in force."""
    return PLAY_CARD | color << 3 | card << 9


@inner
def choose(option: int) -> int:
    """The move that answers a prompt with a color or a seat."""
    return CHOOSE_OPTION | option << 3


@inner
def parts(move: int) -> tuple[int, int, int]:
    """A move's verb, its card, and its color or seat."""
    return move & 7, move >> 9, move >> 3 & 31


@inner
def first_color_after(g: Game, card: int) -> int:
    """The color that a card leaves in force; for one that names a color, the first of those that it may name."""
    return g.first_color if g.names_color[card] else g.color if is_wild(g, card) else signed(g.color_of[card])


@inner
def holds_the_color(g: Game, seat: int, card: int) -> bool:
    """Whether playing the card would be a bluff, or be refused, if the ruleset minds."""
    return bool(g.challengeable[card]) & (g.lengths[seat, g.color] > 0)


@inner
def is_bluff(g: Game, seat: int, card: int) -> bool:
    return g.draw_four == Word.CHALLENGE and holds_the_color(g, seat, card)


@inner
def left_after(g: Game, seat: int, card: int) -> int:
    along = house.discard_all_sheds(g, seat, card) if g.rules_of[card] & house.DISCARD_ALL else 0
    return g.hand_sizes[seat] - 1 - along


@inner
def may_call(g: Game, seat: int, card: int) -> bool:
    return g.uno_penalty > 0 and left_after(g, seat, card) == 1


@inner
def offering_rule(g: Game, seat: int, card: int) -> int:
    """The first house rule that offers the card, or 0."""
    is_victim = seat == g.turn and g.phase == PENALTY
    if is_victim and g.rules_of[card] & house.DEFLECT and house.deflect_offers(g, card):
        return house.DEFLECT
    if house.jump_in_offers(g, seat, card):
        return house.JUMP_IN
    return house.STACKING if is_victim and g.rules_of[card] & house.STACKING and house.stacking_offers(g, card) else 0


@inner
def _ban(g: Game, seat: int, card: int) -> int:
    """The first house rule that forbids playing the card, or 0."""
    if house.multi_play_forbids(g, seat, card):
        return house.MULTI_PLAY
    if g.rules_of[card] & house.NO_FINISH_ON and not left_after(g, seat, card):
        return house.NO_FINISH_ON
    return g.rules_of[card] & house.NO_WILD_ON_WILD if is_wild(g, g.top) else 0


@inner
def _is_restricted(g: Game, seat: int, card: int) -> bool:
    return (g.draw_four == Word.RESTRICTED) & holds_the_color(g, seat, card)


@inner
def _matches(g: Game, card: int) -> bool:
    return (g.color_of[card] == g.color) | (g.symbol_of[card] == g.symbol_of[g.top]) | is_wild(g, card)


@inner
def drawn_card_fits(g: Game) -> bool:
    seat, card = g.turn, g.drawn_card
    return _matches(g, card) and not _is_restricted(g, seat, card) and not _ban(g, seat, card)


@inlined
def list_playable(g: Game, seat: int) -> int:
    """Put in `g.playable` the face of every card that the seat may play, in the order of its hand. Give their count."""
    if seat != g.turn or g.phase != PLAY:
        return _list_at_other_times(g, seat)
    # The kernel's busiest loop. `|`, not `or`: whether a card fits is a coin toss, which no processor can predict.
    count, color, symbol = 0, g.color, g.symbol_of[g.top]
    restricted = (g.draw_four == Word.RESTRICTED) & (g.lengths[seat, color] > 0)
    for at in range(g.hand_sizes[seat]):
        card = g.hands[seat, at]
        fits = (g.color_of[card] == color) | (g.symbol_of[card] == symbol) | (g.color_of[card] == NO_COLOR)
        g.playable[count] = g.face_of[card]
        count += fits & (not restricted & g.challengeable[card])
    return _drop_banned(g, seat, count) if g.house & _BANS_CARDS else count


@inner
def _list_at_other_times(g: Game, seat: int) -> int:
    """The copies of a drawn card, or the cards that house rules offer: only twins and those that they single out."""
    count, has_drawn = 0, seat == g.turn and g.phase == DRAWN
    for at in range(g.hand_sizes[seat]):
        card = g.playable[count] = signed(g.face_of[g.hands[seat, at]])
        if has_drawn:
            count += card == g.drawn_card and _matches(g, card) and not _is_restricted(g, seat, card)
        elif g.rules_of[card] or g.symbol_of[card] == g.symbol_of[g.top]:
            count += offering_rule(g, seat, card) > 0 and not _is_restricted(g, seat, card)
    return _drop_banned(g, seat, count) if g.house & _BANS_CARDS else count


@inner
def _drop_banned(g: Game, seat: int, count: int) -> int:
    kept = 0
    for at in range(count):
        card = g.playable[kept] = signed(g.playable[at])
        rule = _ban(g, seat, card)
        g.rules_banning |= rule
        kept += not rule
    return kept


@inlined
def plain_move(g: Game, seat: int, count: int) -> int:
    """The draw, pass or accept that is open to a seat whose `count` playable cards are listed, or NONE."""
    if seat != g.turn or g.phase == CHOOSE:
        return NONE
    if g.phase == PENALTY or g.turn_kept:
        return PASS if g.turn_kept else ACCEPT
    rule = g.house & (house.MUST_PLAY if g.phase == PLAY else house.PLAY_DRAWN)
    for at in range(count if rule else 0):
        if not is_bluff(g, seat, signed(g.playable[at])):
            g.rules_banning |= rule
            return NONE
    return DRAW if g.phase == PLAY else PASS


@inner
def may_challenge(g: Game, seat: int) -> bool:
    return seat == g.turn and g.phase == PENALTY and g.challenge_color != NO_COLOR


@inner
def call_or_catch(g: Game, seat: int) -> int:
    """The late call or the true catch that is open to a seat, or NONE."""
    return NONE if g.exposed == NONE else CALL_UNO if seat == g.exposed else CATCH


@inner
def list_plays(g: Game, seat: int, count: int) -> int:
    """Put in `g.moves` each way to play the `count` cards listed, in the engine's order. Give their number."""
    listed, is_victim = 0, seat == g.turn and g.phase == PENALTY
    # A victim's cards are listed rule by rule, and stacking comes last.
    for stacked in range(1 + is_victim):
        for at in range(count):
            card, is_new = signed(g.playable[at]), True
            for earlier in range(at):
                is_new &= g.playable[earlier] != card
            if not is_new or (is_victim and stacked != (offering_rule(g, seat, card) == house.STACKING)):
                continue
            first, calls = first_color_after(g, card), may_call(g, seat, card)
            for color in range(first, first + (COLORS if g.names_color[card] else 1)):
                g.moves[listed], g.moves[listed + calls] = play(card, color) | WITH_CALL, play(card, color)
                listed += 1 + calls
    return listed


@inner
def list_moves(g: Game, seat: int) -> int:
    """Put in `g.moves` all that `legal_actions` gives a seat during a round, in its order. Give their number."""
    if not g.in_play >> seat & 1:
        return 0
    count = list_playable(g, seat)
    listed = list_plays(g, seat, count)
    for option in range(SEATS if seat == g.turn and g.phase == CHOOSE else 0):
        g.moves[listed] = choose(option)
        listed += g.options >> option & 1
    challenge = CHALLENGE if may_challenge(g, seat) else NONE
    catch = CATCH if house.false_catch_offers(g, seat) else call_or_catch(g, seat)
    for move in (plain_move(g, seat, count), challenge, catch):
        g.moves[listed] = move
        listed += move != NONE
    return listed


@inner
def _holds_a_twin(g: Game, seat: int) -> bool:
    """Listing tells, but for most hands a glance is enough to say no."""
    found = False
    for at in range(g.hand_sizes[seat]):
        card = g.hands[seat, at]
        found |= (g.symbol_of[card] == g.symbol_of[g.top]) & (g.color_of[card] == g.color_of[g.top])
    return found and _list_at_other_times(g, seat) > 0


@inner
def out_of_turn_seats(g: Game) -> int:
    """The seats that aren't on turn but have a move."""
    others, twins, able = g.in_play & ~(1 << g.turn), house.jump_in_is_open(g), 0
    for seat in range(g.seats if twins or g.false_catch_caller != NONE else 0):
        if others >> seat & 1:
            able |= (house.false_catch_offers(g, seat) or (twins and _holds_a_twin(g, seat))) << seat
    return able if g.exposed == NONE else others
