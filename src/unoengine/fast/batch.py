"""Playing a simulation's games into rows of numbers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np

from unoengine.fast.deal import deal
from unoengine.fast.hashes import as_text, blake2s, blake_input, blake_number, write_number, write_text
from unoengine.fast.jit import entry, inner, whole
from unoengine.fast.layout import (
    FEATURES,
    LANES,
    NO_IDLE_DRAW,
    NO_IDLE_PASS,
    NONE,
    PLAY,
    ROUND_OVER,
    Cells,
    ExactGame,
)
from unoengine.fast.legality import has_to_play, list_playable
from unoengine.fast.moves import apply
from unoengine.fast.playout import next_to_act
from unoengine.fast.random_player import random_move
from unoengine.fast.scoring import match_winners
from unoengine.fast.smart_player import is_circling, smart_move
from unoengine.fast.tables import Tables
from unoengine.fast.twister import seed_lanes

ROUND_COLUMNS = ("turns", "points", "cards_drawn", "winner", "blocked", "stalled")
GAME_COLUMNS = ("rounds", "winners", "stalled")

# The kernel comes back to Python after this many rounds or actions, well within a second, so that Ctrl-C is heard.
_ROUNDS_A_CALL = 4_096
_STEPS_A_CALL = 500_000
_FIRST_USE, _FEATURE_COUNT = len(ROUND_COLUMNS), len(FEATURES)
_SEED_BYTES = 6
_BOT, _ORDER = as_text(b"bot"), as_text(b"order")


class Batch(ExactGame):
    """A game, and the run that it is part of."""

    # One bit for each seat that has the smart bot, and not the random one, in the first game.
    smart: int
    rotate: bool
    whole_matches: bool
    max_steps: int
    max_rounds: int
    # What each game's seed is hashed from, before its number.
    stem: Annotated[Cells, np.uint8, 128]
    stem_length: int

    game: int
    end: int
    # The rounds begun in this game, and the actions that the last may still take. Between rounds, that is NONE.
    rounds: int
    steps_left: int
    # The games whose generators are in the lanes, and their seeds.
    seeded_from: int
    seeded_to: int
    seeds: Annotated[Cells, np.int64, LANES]


def play_games(
    tables: Tables,
    games: range,
    *,
    seed: int,
    smart: int,
    rotate: bool,
    whole_matches: bool,
    max_steps: int,
    max_rounds: int,
) -> Iterator[tuple[Any, Any]]:
    """Give the rounds and the games, some at a time, as arrays that last until the next are asked for.

    Their first index is the column. A round has `ROUND_COLUMNS`, and then the uses of each of `FEATURES`.
    With no games to play, it still loads the kernel, or compiles it.
    """
    g, stem = tables.new(Batch), as_text(b"game:%d" % seed)
    g.smart, g.rotate, g.whole_matches = smart, rotate, whole_matches
    g.max_steps, g.max_rounds = max_steps, max_rounds
    g.stem[: len(stem)], g.stem_length = stem, len(stem)
    g.game, g.end, g.steps_left = games.start, games.stop, NONE
    rounds = np.empty((_FIRST_USE + _FEATURE_COUNT, _ROUNDS_A_CALL), np.int64)
    ended = np.empty((len(GAME_COLUMNS), _ROUNDS_A_CALL), np.int64)
    while True:
        round_count, game_count = play_on(g, rounds, ended)
        yield rounds[:, :round_count], ended[:, :game_count]
        if g.game == g.end:
            return


@entry
def play_on(g: Batch, rounds: Any, games: Any) -> tuple[int, int]:
    """Go on from where the last call stopped, and count the rounds and the games written."""
    row, first_game, steps = 0, g.game, 0
    while g.game < g.end and row < _ROUNDS_A_CALL and steps < _STEPS_A_CALL:
        if g.steps_left == NONE:
            _begin_round(g)
        places = g.game % g.seats if g.rotate else 0
        smart = g.smart << places | g.smart >> g.seats - places
        while g.phase != ROUND_OVER and g.steps_left and steps < _STEPS_A_CALL:
            if (g.no_idle_draw or g.no_idle_pass) and has_to_play(g, list_playable(g, g.turn)):
                g.uses[NO_IDLE_DRAW if g.phase == PLAY else NO_IDLE_PASS] += 1
            seat = next_to_act(g, smart if is_circling(g) else 0)
            apply(g, seat, smart_move(g, seat) if smart >> seat & 1 else random_move(g, seat))
            g.steps_left -= 1
            steps += 1
        if g.phase == ROUND_OVER or not g.steps_left:
            _finish_round(g, rounds, row, games, g.game - first_game)
            row += 1
    return row, g.game - first_game


@inner
def _begin_round(g: Batch) -> None:
    if g.rounds:
        # In Python, dealing any round but the first is one of its actions.
        g.dealer, g.steps_left = (g.dealer + 1) % g.seats, g.max_steps - 1
    else:
        lanes = g.seats + g.twins
        if g.game >= g.seeded_to:
            _seed_games(g, lanes)
        g.seed, g.first_lane = g.seeds[g.game - g.seeded_from], (g.game - g.seeded_from) * lanes
        g.shuffles, g.dealer, g.steps_left = 0, g.seats - 1, g.max_steps
        for seat in range(g.seats):
            g.scores[seat] = 0
    g.rounds += 1
    deal(g)


@inner
def _seed_games(g: Batch, lanes: int) -> None:
    """Seed the generators of as many games as fit, as `derived_seed` and `Playout` would."""
    g.seeded_from, g.seeded_to = g.game, g.game + LANES // lanes
    for game in range(LANES // lanes):
        blake_input(g, game, write_number(g, write_text(g, g.stem, g.stem_length), g.game + game))
    blake2s(g, _SEED_BYTES)
    for game in range(LANES // lanes):
        seed = g.seeds[game] = blake_number(g, game, 0, _SEED_BYTES)
        stem = write_number(g, write_text(g, _BOT, len(_BOT)), seed)
        for seat in range(g.seats):
            blake_input(g, game * lanes + seat, write_number(g, stem, seat))
        if g.twins:
            stem = write_number(g, write_text(g, _ORDER, len(_ORDER)), seed)
            blake_input(g, game * lanes + g.seats, write_number(g, stem, 0))
    blake2s(g, 16)
    seed_lanes(g)


@inner
def _finish_round(g: Batch, rounds: Any, row: int, games: Any, game_row: int) -> None:
    stalled, won = g.phase != ROUND_OVER, g.round_winner != NONE
    figures = g.turn_count, g.points, g.cards_drawn, g.round_winner, whole(not stalled and not won), whole(stalled)
    for column, figure in enumerate(figures):
        rounds[column, row] = figure
    for feature in range(_FEATURE_COUNT):
        rounds[_FIRST_USE + feature, row] = g.uses[feature]
    g.steps_left = NONE

    if g.whole_matches:
        winners = match_winners(g)
        if not winners and not stalled and g.rounds < g.max_rounds:
            return
        stalled = not winners
    else:
        winners = 1 << g.round_winner if won else 0
    games[0, game_row], games[1, game_row], games[2, game_row] = g.rounds, winners, stalled
    g.game, g.rounds = g.game + 1, 0
