"""From a view to the kernel, and from the move that it picks back to an action."""

import functools
import json
from importlib import resources
from typing import Any

import numpy as np

from unoengine import Action, Ruleset, View
from unoengine.fast import house
from unoengine.fast.guesses import TOP_OF_THE_PILE, load_view, rows_for
from unoengine.fast.playout import seat_bots
from unoengine.fast.record import NO_COLOR, NONE, Word, copy_of
from unoengine.fast.search.habits import Search, Trait
from unoengine.fast.search.likely_hands import likely_hands
from unoengine.fast.search.race import best_move
from unoengine.fast.tables import Tables, kernel_seats, tables_of

_CARDS_A_LOSER_HOLDS = 4
_SMART = {"kind": "smart", "challenge": None, "hold_wilds": True}


def decide(view: View, seed: int, work: int) -> Action:
    """The best action for the view's seat, which is on turn."""
    tables = tables_of(view)
    root, g = copy_of(blank_search(tables)), copy_of(blank_search(tables))
    load_view(tables, root, view)
    rows, owners = rows_for(tables, view, likely_hands(tables, view))
    _read_colors(tables, root, rows, owners)
    # Once a seat is out and the rest play on, the aim is to be the next.
    root["noise"], root["round_winner"], g["seen"] = seed, NONE, root["seen"]
    return tables.action(root, root["turn"], best_move(root, g, rows, owners, work), kernel_seats(view))


def kind_of_game(rules: Ruleset) -> str:
    """Which of the fitted habits suit these rules."""
    if len(rules.deck.sides) > 1:
        return "flip"
    return "no_mercy" if rules.find_house("knock_out") else "party" if rules.find_house("draw_to_play") else "official"


@functools.lru_cache(maxsize=32)
def blank_search(tables: Tables) -> Any:
    """A record to be copied, with the habits for that table, and the smart player in every seat."""
    g: Any = tables.new(Search)
    seat_bots(g, [_SMART] * g.seats)
    fitted = json.loads(resources.files(__package__).joinpath("habits.json").read_bytes())[kind_of_game(tables.rules)]
    g.habits = [[fitted[seats][trait.name] for trait in Trait] for seats in ("two seats", "more seats")]
    hands = g.seats - 1 - bool(g.house & house.PARTNERS) if g.scoring == Word.WINNER_TAKES else 1
    points = hands * _CARDS_A_LOSER_HOLDS * g.points_of[g.deck[: g.deck_size]].mean()
    g.stake = 1 if g.scoring == Word.ROUNDS_WON else max(points, 1)
    return g


def _read_colors(tables: Tables, g: Any, rows: Any, owners: Any) -> None:
    """Fill in how much of each color has been seen, and how far the rows rule it out of each hand."""
    count, colors = len(tables.faces), np.arange(NO_COLOR + 1)
    unseen, copies, has_color = g["unseen"][:count], g["copies"][:count], g["color_of"][:count, None] == colors
    hidden, dealt = unseen @ has_color, copies @ has_color
    g["seen"] = (dealt - hidden) / np.maximum(dealt, 1)
    in_hands = owners != TOP_OF_THE_PILE
    weights = rows[in_hands] * (tables.card_copies * (unseen / np.maximum(copies, 1))[tables.face_of])
    shares = weights @ has_color[tables.face_of] / (weights.sum(axis=1, keepdims=True) + 1e-300)
    # A row rules a color out as far as it gives it less than an even chance.
    ruled_out = 1 - np.minimum(shares / (hidden / hidden.sum() + 1e-300), 1)
    np.add.at(g["ruled_out"], owners[in_hands], ruled_out * (dealt > 0))
