"""What a search adds to the kernel's record of a game."""

from __future__ import annotations

from typing import Annotated, Any

import numpy as np

from unoengine.fast.layout import CARDS, COLORS, SEATS, Cells, QuickGame

# Each card with each color, and accepting or challenging.
_MOVES = CARDS * COLORS + 2


class Search(QuickGame):
    """A game, what the searching seat knows of it, and room for the moves that it weighs."""

    # By card: whether it has a color, and keeps the next seat from playing.
    stops: Annotated[Cells, np.uint8, CARDS]
    # By card: the copies that the seat can't see. By row of its hunches: whether that all but names one card.
    unseen: Annotated[Cells, np.int16, CARDS]
    sure: Annotated[Cells, np.uint8, CARDS]
    # The share of each color that the seat had seen when the search began.
    seen: Annotated[Any, np.float64, COLORS]
    # How many cards of each hand seem not to be of each color.
    ruled_out: Annotated[Any, np.float64, SEATS, COLORS]
    # What a round usually adds to a score.
    stake: Annotated[Any, np.float64]

    moves: Annotated[Cells, np.int32, _MOVES]
    merits: Annotated[Any, np.float64, _MOVES]
    # Working space.
    by_color: Annotated[Cells, np.int64, COLORS + 1]
    weights: Annotated[Any, np.float64, 32]
    stoppers: Annotated[Cells, np.int64, COLORS + 1]
