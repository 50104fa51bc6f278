"""The random player. It takes a number from its generator just when `bots.random_player` does."""

from __future__ import annotations

from unoengine.fast.jit import inner, whole
from unoengine.fast.layout import CHOOSE, COLORS, DRAWN, NO_COLOR, PENALTY, PLAY, Game
from unoengine.fast.legality import has_to_play, is_wild, list_playable
from unoengine.fast.luck import pick
from unoengine.fast.moves import ACCEPT, DRAW, PASS, choose, play


@inner
def random_move(g: Game, seat: int) -> int:
    if g.phase == CHOOSE:
        if g.color == NO_COLOR:
            return choose(pick(g, seat, COLORS))
        other = pick(g, seat, g.seats - 1)
        return choose(other + (other >= seat))
    count = list_playable(g, seat)
    if not count:
        return without_a_card(g)
    if has_one_play(g, seat, count) and seat == g.turn and (g.phase == PLAY or has_to_play(g, count)):
        return play(whole(g.playable[0]), 0)
    card = whole(g.playable[pick(g, seat, count)])
    return play(card, pick(g, seat, COLORS if g.names_color[card] else 1) if is_wild(g, card) else 0)


@inner
def has_one_play(g: Game, seat: int, count: int) -> bool:
    """Whether the `count` cards listed are copies of one, with no color to name and no call to make or leave out."""
    card = g.playable[0]
    for at in range(1, count):
        if g.playable[at] != card:
            return False
    return not g.names_color[card] and not (g.calls_uno and g.hand_sizes[seat] == 2)


@inner
def without_a_card(g: Game) -> int:
    return PASS if g.phase == DRAWN else ACCEPT if g.phase == PENALTY else DRAW
