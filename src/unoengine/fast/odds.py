"""For `odds`: playing each of a seat's moves out on the same deals."""

from collections.abc import Callable
from typing import Any

import numpy as np

from unoengine import State, View
from unoengine.engine.hidden.evidence import drawn_since_playing, evidence_of
from unoengine.fast.guesses import Guess, deal_hidden, load_view, rows_for
from unoengine.fast.house import team_of
from unoengine.fast.jit import entry, inner, signed
from unoengine.fast.legality import list_moves, list_playable
from unoengine.fast.luck import pick, shuffle
from unoengine.fast.moves import apply
from unoengine.fast.playout import Bots, copy_position, next_move, seat_bots
from unoengine.fast.record import CHOOSE, DRAWN, NO_COLOR, NONE, ROUND_OVER
from unoengine.fast.tables import kernel_seats, tables_of

# The kernel comes back to Python after about this many rounds, so that Ctrl-C is heard.
_ROUNDS_A_CALL = 2_000
# After this many deals that don't fit the view, the last one is played.
_TRIES = 1_000


def play_deals(
    known: View | State, moves: int, bots: Bots, seed: int, deals: int, max_steps: int, advance: Callable[[int], object]
) -> tuple[list[list[int]], int, int]:
    """Give the deals that each two moves both won, the rounds that stalled, and the actions played.

    The `moves` are the seat's legal actions, and last the bots' own choice. `advance` is told of the deals done.
    """
    tables, seats = tables_of(known), kernel_seats(known)
    root: Any = tables.new(Guess)
    g, rows, owners = tables.new(Guess), np.ones((0, len(tables.cards))), np.ones(0, np.int64)
    faces, drawn_since = np.full((len(seats), len(known.deck)), NONE), 0
    seat_bots(g, [bots[seat] for seat in seats])
    if isinstance(known, State):
        tables.load(root, known)
        root.viewer = root.turn
    else:
        load_view(tables, root, known)
        held = {seat: tables.indexes(cards) for seat, cards in evidence_of(known).known.items() if cards}
        for seat, cards in held.items():
            faces[seats.index(seat), : len(cards)] = cards
        certain = {seat: np.eye(len(tables.faces))[cards] for seat, cards in held.items() if seat != known.seat}
        rows, owners = rows_for(tables, known, certain)
        drawn_since = 0 if known.penalty_from is None else drawn_since_playing(known, known.penalty_from)
    root.noise, size = seed, _ROUNDS_A_CALL // moves + 1
    wins, stalled, actions = np.zeros((moves, moves), np.int64), 0, 0
    for done in range(0, deals, size):
        won = np.zeros((min(size, deals - done), moves), np.int64)
        counts = play_on(root, g, isinstance(known, State), rows, owners, faces, drawn_since, max_steps, won)
        wins, stalled, actions = wins + won.T @ won, stalled + counts[0], actions + counts[1]
        advance(len(won))
    return wins.tolist(), stalled, actions


@entry
def play_on(
    root: Guess, g: Guess, is_state: bool, rows: Any, owners: Any, faces: Any, drawn: int, max_steps: int, won: Any
) -> tuple[int, int]:
    """Deal on `root` and play on `g`, for each row of `won`. Give the rounds that stalled and the actions played."""
    stalled = actions = 0
    for deal in range(len(won)):
        if is_state:
            _shuffle_draw_pile(root)
        for _ in range(0 if is_state else _TRIES):
            if deal_hidden(root, rows, owners) & _fit_to_view(root, faces, drawn):
                break
        count = list_moves(root, root.viewer)
        for tried in range(won.shape[1]):
            copy_position(g, root)
            g.noise, steps = ~root.noise, 0
            while g.phase != ROUND_OVER and g.round_winner == NONE and steps < max_steps:
                seat, move = next_move(g) if steps or tried == count else (root.viewer, signed(root.moves[tried]))
                apply(g, seat, move)
                steps += 1
            won[deal, tried] = g.round_winner != NONE and team_of(root, root.viewer) >> g.round_winner & 1
            stalled, actions = stalled + (g.phase != ROUND_OVER and g.round_winner == NONE), actions + steps
    return stalled, actions


@inner
def _shuffle_draw_pile(g: Guess) -> None:
    """With a two-faced deck, the top card is any that has the back that the pile shows."""
    pile, top = g.draw_pile, g.draw_size - 1
    while top > 0:
        at = pick(g, 0, g.draw_size)
        if g.face_of[g.turned[pile[at]]] == g.face_of[g.turned[pile[top]]]:
            pile[at], pile[top] = pile[top], pile[at]
            g.draw_size -= 1
            shuffle(g, top)
            g.draw_size += 1
            return


@inner
def _fit_to_view(g: Guess, faces: Any, drawn_since: int) -> bool:
    """Finish a deal as `resample` does, and say whether it agrees with the view.

    Each hand begins with its known `faces`, and the rest follow in any order: the last are those drawn last.
    """
    fits = True
    for seat in range(g.seats):
        size = g.hand_sizes[seat]
        for at in range(size):
            other = at + pick(g, 0, size - at) if faces[seat, at] == NONE else at
            while faces[seat, at] not in (NONE, signed(g.face_of[g.hands[seat, other]])) and other < size - 1:
                other += 1
            g.hands[seat, at], g.hands[seat, other] = g.hands[seat, other], g.hands[seat, at]
            fits &= faces[seat, at] in (NONE, signed(g.face_of[g.hands[seat, at]]))
    g.bluffed = False
    for at in range(0 if g.challenge_color == NO_COLOR else g.hand_sizes[g.penalty_from] - drawn_since):
        g.bluffed |= g.color_of[g.hands[g.penalty_from, at]] == g.challenge_color
    if g.turn == g.viewer or g.phase == CHOOSE:
        return fits
    if g.phase == DRAWN:
        g.drawn_card = g.face_of[g.hands[g.turn, g.hand_sizes[g.turn] - 1]]
    waits_for_a_play = g.turn_kept or (g.phase == DRAWN and g.auto_pass)
    return fits and (not waits_for_a_play or list_playable(g, g.turn) > 0)
