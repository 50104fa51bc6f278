"""Dealing the cards that a view hides, so that they fit what it shows."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np

from unoengine import View
from unoengine.fast.jit import inner, signed
from unoengine.fast.luck import random, shuffle
from unoengine.fast.piles import empty_hand, give
from unoengine.fast.record import CARDS, NO_COLOR, NONE, SEATS, IntArray, QuickGame
from unoengine.fast.tables import Tables, kernel_seats

TOP_OF_THE_PILE = NONE  # The owner of the row for the draw pile's top card.


class Guess(QuickGame):
    """A game that was loaded from a view."""

    # The seat whose hand is known, if any. The sizes of all the hands.
    viewer: int
    sizes: Annotated[IntArray, np.int64, SEATS]
    # By face: its copies in the deck on the side in force, and those of them that the viewer can't see.
    copies: Annotated[IntArray, np.int64, CARDS]
    unseen: Annotated[IntArray, np.int64, CARDS]
    # By face, while dealing: the copies that no row has taken, and the share of them that the viewer can't see.
    left: Annotated[IntArray, np.int64, CARDS]
    hidden_share: Annotated[Any, np.float64, CARDS]


def load_view(tables: Tables, g: Any, view: View) -> None:
    """Put a view into a `Guess` record. `deal_hidden` makes it a whole position."""
    tables.load(g, view)
    faces = len(tables.faces)
    g["viewer"], g["sizes"] = NONE if view.seat is None else kernel_seats(view).index(view.seat), g["hand_sizes"]
    copies = g["copies"][:faces] = tables.copies[view.side]
    g["unseen"][:faces] = copies - np.bincount(tables.indexes(view.hand + view.discard_pile), minlength=faces)


def rows_for(tables: Tables, view: View, hands: Mapping[int, Any]) -> tuple[Any, Any]:
    """The `rows` and `owners` for `deal_hidden`, from rows of weights by face for some or all cards of other hands.

    With a two-faced deck every back in sight gets a row, and a hand's weights are pooled, since nobody can tell which
    back belongs to which of them.
    """
    rows, owners = [np.ones((0, len(tables.cards)))], []
    for at, seat in enumerate(kernel_seats(view)):
        size, weights = view.hand_sizes[seat], hands.get(seat, np.ones((0, len(tables.faces))))
        if view.backs and view.backs[seat]:
            pooled = (weights / weights.sum(axis=1, keepdims=True)).sum(axis=0)
            pooled += (size - len(weights)) / len(pooled)
            weights = pooled[tables.face_of] * (tables.back_of == np.array(tables.indexes(view.backs[seat]))[:, None])
        else:
            weights = weights[:, tables.face_of]
        rows.append(weights)
        owners += [at] * len(weights)
    if view.draw_back:
        rows.append(tables.back_of == np.array([tables.indexes([view.draw_back])]))
        owners.append(TOP_OF_THE_PILE)
    every = np.concatenate(rows)
    # The surest rows go first, or a guess might take the very card that one of them is known to be.
    order = np.argsort(every.sum(axis=1) / every.max(axis=1, initial=1e-300), kind="stable")
    return every[order], np.array(owners, np.int64)[order]


@inner
def deal_hidden(g: Guess, rows: Any, owners: Any) -> bool:
    """Deal afresh all that the viewer can't see, and say whether every row could be followed.

    Each row's owner gets a card by the row's weights, of which it has one for each card. Hands are then filled up at
    random. A pending Wild Draw Four is guilty or not by the hand dealt.
    """
    pile, fits, top = g.draw_pile, True, NONE
    g.draw_size = g.deck_size
    for at in range(g.deck_size):
        pile[at] = g.turned[g.deck[at]] if g.first_color else g.deck[at]
        face = g.face_of[pile[at]]
        g.left[face], g.hidden_share[face] = g.copies[face], g.unseen[face] / g.copies[face]
    shuffle(g, g.draw_size)
    for seat in range(g.seats):
        if seat != g.viewer:
            empty_hand(g, seat)
    for row in range(len(owners)):
        card = _take_by_weight(g, rows[row])
        fits &= card != NONE
        if owners[row] == TOP_OF_THE_PILE:
            top = card
        elif card != NONE:
            give(g, signed(owners[row]), card)

    # The faces in sight get their cards, which in a two-faced deck gives them backs.
    for at in range(g.discard_size):
        g.discard_pile[at] = _take_face(g, signed(g.face_of[g.discard_pile[at]]))
    for at in range(g.hand_sizes[g.viewer] if g.viewer != NONE else 0):
        g.hands[g.viewer, at] = _take_face(g, signed(g.face_of[g.hands[g.viewer, at]]))
    shuffle(g, g.draw_size)
    for seat in range(g.seats):
        while g.hand_sizes[seat] < g.sizes[seat]:
            give(g, seat, _take(g, g.draw_size - 1))
    if top != NONE:
        pile[g.draw_size] = top
        g.draw_size += 1
    g.bluffed = g.challenge_color != NO_COLOR and g.lengths[g.penalty_from, g.challenge_color] > 0
    return fits


@inner
def _take(g: Guess, at: int) -> int:
    g.draw_size -= 1
    card, g.draw_pile[at] = signed(g.draw_pile[at]), g.draw_pile[g.draw_size]
    return card


@inner
def _take_face(g: Guess, face: int) -> int:
    at = g.draw_size - 1
    while g.face_of[g.draw_pile[at]] != face:
        at -= 1
    return _take(g, at)


@inner
def _take_by_weight(g: Guess, weights: Any) -> int:
    """Take a card, never one that is needed for a face in sight. Give NONE if the weights allow none."""
    total, chosen = 0.0, NONE
    for at in range(g.draw_size):
        total += weights[g.draw_pile[at]] * g.hidden_share[g.face_of[g.draw_pile[at]]]
    total *= random(g, 0)
    for at in range(g.draw_size):
        weight = weights[g.draw_pile[at]] * g.hidden_share[g.face_of[g.draw_pile[at]]]
        chosen, total = at if weight > 0 else chosen, total - weight
        if total < 0:
            break
    if chosen == NONE:
        return NONE
    face = g.face_of[g.draw_pile[chosen]]
    g.left[face] -= 1
    g.hidden_share[face] = (g.left[face] - g.copies[face] + g.unseen[face]) / max(g.left[face], 1)
    return _take(g, chosen)
