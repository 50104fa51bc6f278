"""The catalogue in the kernel: a section for each house rule, with a function for each hook of its twin in `house/`.

A constant is the rule's bit in a set of rules. Its options are in `record.Rules`, and its memory in `record.Position`.
A function that is given a card is called only for the cards that its rule singles out.
"""

from collections.abc import Callable
from typing import Any

from unoengine import Card, CardKind, Ruleset
from unoengine.fast.jit import inner, signed
from unoengine.fast.luck import shuffle
from unoengine.fast.piles import discard, draw, empty_hand, give, is_wild, put_under, swap_seats
from unoengine.fast.record import NONE, PENALTY, PLAY, Game, Word
from unoengine.fast.seats import ask_color, clear_penalty, seat_after, seat_toward, unseat
from unoengine.house import color_roulette, discard_all, false_catch, jump_in, stacking
from unoengine.house.shuffle_hands import WILD_SHUFFLE_HANDS
from unoengine.house.swap_hands import WILD_SWAP_HANDS

CardTest = Callable[[Any, Ruleset, Card], object]

BITS: dict[str, int] = {}  # Each rule's bit, by its name.
SINGLES_OUT: dict[str, CardTest] = {}  # For each rule, the test that puts its bit in a card's `rules_of`.
MEMORY: dict[tuple[str, str], str] = {}  # For a rule's name and a key of its memory, the field that holds it.


def _rule(name: str, cards: CardTest = lambda rule, rules, card: False, remembers: str = "") -> int:
    BITS[name], SINGLES_OUT[name] = 1 << len(BITS), cards
    if remembers:
        MEMORY[name, remembers] = f"{name}_{remembers}"
    return BITS[name]


# color_roulette
COLOR_ROULETTE = _rule("color_roulette", lambda _, __, card: color_roulette._is_roulette(card))


@inner
def color_roulette_after_play(g: Game, seat: int) -> None:
    g.rules_used |= COLOR_ROULETTE
    ask_color(g, seat_after(g, seat), COLOR_ROULETTE)


@inner
def color_roulette_answer(g: Game, seat: int, color: int) -> None:
    g.color = color
    draw(g, seat, 1, True)
    g.next_seat = seat_after(g, seat)


# deal_in: nobody joins a game in the kernel.
DEAL_IN = _rule("deal_in")

# deflect
_DEFLECTORS = {"both": (CardKind.SKIP, CardKind.REVERSE), "skip": (CardKind.SKIP,), "reverse": (CardKind.REVERSE,)}
DEFLECT = _rule("deflect", lambda rule, _, card: card.kind in _DEFLECTORS[rule.cards])


@inner
def deflect_holds_penalty(g: Game) -> bool:
    against = Word.DRAW_FOUR if is_wild(g, g.penalty_card) else Word.DRAW_TWO
    return g.deflect_against == Word.ALL or g.deflect_against == against


@inner
def deflect_offers(g: Game, card: int) -> bool:
    return deflect_holds_penalty(g) and (g.deflect_any_color or g.color_of[card] == g.color)


@inner
def deflect_effect(g: Game, card: int) -> None:
    g.rules_used |= DEFLECT
    g.direction *= -1 if g.reverses[card] else 1


# discard_all
DISCARD_ALL = _rule("discard_all", lambda _, __, card: discard_all._discards_all(card))


@inner
def discard_all_sheds(g: Game, seat: int, card: int) -> int:
    """How many other cards would go with this one."""
    return g.lengths[seat, g.color_of[card]] - 1


@inner
def discard_all_takes_along(g: Game, seat: int, card: int) -> None:
    """Discard the rest of the hand's cards of that color, which leaves the first of them uppermost."""
    color, size = g.color_of[card], g.hand_sizes[seat]
    for at in range(size - 1, -1, -1):
        if g.color_of[g.hands[seat, at]] == color:
            g.rules_used |= DISCARD_ALL
            discard(g, signed(g.hands[seat, at]))
    empty_hand(g, seat)
    for at in range(size):
        if g.color_of[g.hands[seat, at]] != color:
            give(g, seat, signed(g.hands[seat, at]))


# draw_to_play
DRAW_TO_PLAY = _rule("draw_to_play")


@inner
def draw_to_play_keeps_drawing(g: Game, seat: int, drawn: int) -> bool:
    is_full = 0 < g.knock_out_limit <= g.hand_sizes[seat]
    goes_on = g.house & DRAW_TO_PLAY > 0 and drawn != g.draw_to_play_limit and not is_full
    g.rules_used |= DRAW_TO_PLAY * goes_on
    return goes_on


# elimination
ELIMINATION = _rule("elimination")


@inner
def elimination_after_round(g: Game) -> None:
    staying = 0
    for seat in range(g.seats):
        staying |= (g.scores[seat] < g.target) << seat
    if staying & g.in_match and ~staying & g.in_match:
        g.rules_used |= ELIMINATION
        g.in_match &= staying


# false_catch
FALSE_CATCH = _rule("false_catch", remembers=false_catch.CALLER)


@inner
def false_catch_after_action(g: Game, caller: int) -> None:
    """Note who has just called, or with NONE, that the last call can no longer be caught."""
    g.false_catch_caller = caller if g.house & FALSE_CATCH else NONE


@inner
def false_catch_offers(g: Game, seat: int) -> bool:
    return g.false_catch_caller != NONE and g.false_catch_caller != seat and g.hand_sizes[g.false_catch_caller] == 1


@inner
def false_catch_perform(g: Game, seat: int) -> None:
    g.rules_used, g.false_catch_caller = g.rules_used | FALSE_CATCH, NONE
    draw(g, seat, 2, False)


# hand_limit and knock_out. `piles.can_draw` stops a draw at knock_out's limit.
HAND_LIMIT, KNOCK_OUT = _rule("hand_limit"), _rule("knock_out")


@inner
def hand_limit_after_growing(g: Game, seat: int) -> None:
    if g.house & HAND_LIMIT and g.hand_sizes[seat] >= g.hand_limit_limit:
        _retire(g, seat, HAND_LIMIT, hand_points(g, seat))
        g.draw_size = put_under(g, seat, g.draw_pile, g.draw_size)


@inner
def knock_out_after_growing(g: Game, seat: int) -> None:
    if g.house & KNOCK_OUT and g.hand_sizes[seat] >= g.knock_out_limit:
        _retire(g, seat, KNOCK_OUT, g.knock_out_bonus)
        g.discard_size = put_under(g, seat, g.discard_pile, g.discard_size)


@inner
def _retire(g: Game, seat: int, rule: int, worth: int) -> None:
    g.rules_used |= rule
    if not g.counted >> seat & 1:
        g.counts[seat], g.counted = worth, g.counted | 1 << seat
    g.options &= ~(1 << seat) if g.asked_by & ASKS_FOR_A_SEAT else -1
    unseat(g, seat)


@inner
def hand_points(g: Game, seat: int) -> int:
    points = 0
    for at in range(g.hand_sizes[seat]):
        points += g.points_of[g.hands[seat, at]]
    return points


# jump_in
JUMP_IN = _rule("jump_in", remembers=jump_in.CANCELLED)


@inner
def jump_in_is_open(g: Game) -> bool:
    """Whether a twin of the top card may be played out of turn now."""
    if not g.house & JUMP_IN or g.jump_in_cancelled or (g.phase != PLAY and g.phase != PENALTY):
        return False
    return not is_wild(g, g.top) or (g.jump_in_cancels and g.phase == PENALTY and g.draws[g.top] > 0)


@inner
def jump_in_offers(g: Game, seat: int, card: int) -> bool:
    """This one is asked of any card."""
    if not g.jump_in_cancels:
        return card == g.top and seat != g.turn and jump_in_is_open(g)
    # A regular deck's wilds have different faces. Only cancelling counts those as twins.
    is_twin = g.symbol_of[card] == g.symbol_of[g.top] and g.color_of[card] == g.color_of[g.top]
    return is_twin and (seat != g.turn or g.phase == PENALTY) and jump_in_is_open(g)


@inner
def jump_in_effect(g: Game, card: int) -> None:
    """Cancel the twin's effect."""
    g.direction *= -1 if g.reverses[card] else 1
    g.pending_draw -= g.draws[card]
    if g.pending_draw <= 0:
        clear_penalty(g)


# multi_play. No other rule here keeps a turn, so `turn_kept` stands for its memory.
MULTI_PLAY = _rule("multi_play", lambda _, __, card: card.number is not None)


@inner
def multi_play_after_play(g: Game, seat: int, card: int) -> None:
    for at in range(g.hand_sizes[seat]):
        if g.number_of[g.hands[seat, at]] == g.number_of[card]:
            g.rules_used, g.turn_kept = g.rules_used | MULTI_PLAY, True


@inner
def multi_play_forbids(g: Game, seat: int, card: int) -> bool:
    """This one is asked of any card."""
    return g.turn_kept and seat == g.turn and g.number_of[card] != g.number_of[g.top]


# must_play and play_drawn. `legality.plain_move` has the ban that they share.
MUST_PLAY, PLAY_DRAWN = _rule("must_play"), _rule("play_drawn")

# no_finish_on and no_wild_on_wild. `legality._ban` has their bans.
NO_FINISH_ON = _rule("no_finish_on", lambda rule, _, card: rule._bars(card))
NO_WILD_ON_WILD = _rule("no_wild_on_wild", lambda _, __, card: card.is_wild)


@inner
def no_finish_on_hints_early(g: Game, card: int) -> bool:
    return is_wild(g, card) or g.no_finish_on_cards == Word.DRAW


# open_hands: it changes views, and not the play.
OPEN_HANDS = _rule("open_hands")

# partners
PARTNERS = _rule("partners")


@inner
def team_of(g: Game, seat: int) -> int:
    """The seats that win when this one does."""
    opposite = (seat + g.seats // 2) % g.seats
    return 1 << seat | (1 << opposite & g.in_match if g.house & PARTNERS else 0)


@inner
def partners_last_team(g: Game) -> int:
    """If only one team is left in the round, its seat with the fewest cards; otherwise NONE."""
    winner = NONE
    for seat in range(g.seats):
        is_last_team = g.in_play >> seat & 1 and not g.in_play & ~team_of(g, seat)
        if is_last_team and (winner == NONE or g.hand_sizes[seat] < g.hand_sizes[winner]):
            winner = seat
    return winner


@inner
def partners_score(g: Game, winner: int) -> None:
    """Take the partner's cards out of the winner's points, and give the partner as many."""
    partner = (winner + g.seats // 2) % g.seats
    if g.in_match >> partner & 1:
        prize = g.points - (g.counts[partner] if g.scoring == Word.WINNER_TAKES else 0)
        g.rules_used |= PARTNERS * (g.points > 0)
        g.scores[winner] += prize - g.points
        g.scores[partner] += prize
        g.points = 2 * prize


# play_for_places. `turn._close_out` lets the round go on.
PLAY_FOR_PLACES = _rule("play_for_places")

# rebound
REBOUND = _rule("rebound", lambda _, __, card: card.kind.reverses and card.kind.draws)


@inner
def rebound_after_play(g: Game, seat: int) -> None:
    if g.in_play_count == 2:
        g.rules_used, g.next_seat = g.rules_used | REBOUND, seat


# seven_zero and swap_hands
SEVEN_ZERO = _rule("seven_zero", lambda rule, rules, card: rule._swaps(card) or rule._passes(card, rules))
SWAP_HANDS = _rule("swap_hands", lambda _, __, card: card is WILD_SWAP_HANDS)
ASKS_FOR_A_SEAT = SEVEN_ZERO | SWAP_HANDS


@inner
def seven_zero_after_play(g: Game, seat: int, card: int) -> None:
    if g.number_of[card] == 7:
        swap_hands_after_play(g, seat, SEVEN_ZERO)
        return
    g.rules_used |= SEVEN_ZERO
    other = seat_after(g, seat)
    while other != seat:
        swap_hands_answer(g, seat, other)
        other = seat_after(g, other)


@inner
def swap_hands_after_play(g: Game, seat: int, rule: int) -> None:
    g.rules_used, g.exposed = g.rules_used | rule, NONE
    if g.in_play_count == 2:
        swap_hands_answer(g, seat, seat_after(g, seat))
    else:
        g.asked, g.asked_by, g.options = seat, rule, g.in_play & ~(1 << seat)


@inner
def swap_hands_answer(g: Game, seat: int, other: int) -> None:
    swap_seats(g, seat, other)
    _hands_moved(g, 1 << seat | 1 << other)


@inner
def _hands_moved(g: Game, seats: int) -> None:
    g.exposed, g.false_catch_caller, g.turn_kept, g.grown = NONE, NONE, False, g.grown | seats


@inner
def swap_sheds(g: Game, seat: int, card: int) -> int:
    """How many cards fewer the seat would hold for the hand that the card gets it, taking the shortest if it may."""
    gets = g.hand_sizes[seat_toward(g, seat, -g.direction)]
    for other in range(g.seats if g.number_of[card] == 7 or is_wild(g, card) else 0):
        if other != seat and g.in_play >> other & 1:
            gets = min(gets, g.hand_sizes[other])
    return g.hand_sizes[seat] - 1 - gets if g.hand_sizes[seat] > 1 else 0


# shuffle_hands
SHUFFLE_HANDS = _rule("shuffle_hands", lambda _, __, card: card is WILD_SHUFFLE_HANDS)


@inner
def shuffle_hands_after_play(g: Game, seat: int) -> None:
    """The hands are pooled on top of the draw pile, and dealt from there."""
    g.rules_used, under = g.rules_used | SHUFFLE_HANDS, g.draw_size
    for holder in range(g.seats - 1, -1, -1):
        for at in range(g.hand_sizes[holder] - 1, -1, -1):
            g.draw_pile[g.draw_size] = g.hands[holder, at]
            g.draw_size += 1
        empty_hand(g, holder)
    shuffle(g, g.draw_size - under)
    while g.draw_size > under:
        seat, g.draw_size = seat_after(g, seat), g.draw_size - 1
        give(g, seat, signed(g.draw_pile[g.draw_size]))
    _hands_moved(g, g.in_play)


# stacking
STACKING = _rule("stacking", lambda rule, _, card: rule._may_stack(card), stacking.HEIGHT)


@inner
def stacking_after_play(g: Game, onto_a_penalty: bool) -> None:
    """This one is called for any card that draws."""
    g.stacking_height = g.stacking_height * onto_a_penalty + 1 if g.stacking_limit else 0


@inner
def stacking_holds_penalty(g: Game) -> bool:
    """The deck decides and not the hand, or the pause would tell of the hand."""
    if g.stacking_cards == Word.ALL:
        return _stack_is_open(g)
    for at in range(g.deck_size):
        card = signed(g.turned[g.deck[at]] if g.first_color else g.deck[at])
        if g.rules_of[card] & STACKING and stacking_offers(g, card):
            return True
    return False


@inner
def _stack_is_open(g: Game) -> bool:
    return not g.until_color[g.penalty_card] and not 0 < g.stacking_limit <= g.stacking_height


@inner
def stacking_offers(g: Game, card: int) -> bool:
    mixed, last = g.stacking_mixed, g.penalty_card
    if not _stack_is_open(g) or g.kind_of[card] == g.kind_of[last]:
        return _stack_is_open(g)
    if mixed == Word.NEVER or (mixed != Word.ANY and g.draws[card] < g.draws[last]):
        return False
    return mixed == Word.EQUAL_OR_HIGHER or is_wild(g, card) or g.color_of[card] == g.color
