"""Playing a simulation's games into rows of numbers."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

import numpy as np

from unoengine import Card
from unoengine.fast import house
from unoengine.fast.deal import deal, new_match
from unoengine.fast.hashes import as_text, blake2s, blake_input, blake_number, write_number, write_text
from unoengine.fast.jit import entry, inner, signed
from unoengine.fast.legality import BANS, PLAY_CARD, list_playable, parts, plain_move
from unoengine.fast.luck import random
from unoengine.fast.moves import apply
from unoengine.fast.playout import EASY, Bots, next_move, seat_bots
from unoengine.fast.record import CARDS, CHOOSE, LANES, NONE, ROUND_OVER, ExactGame, IntArray
from unoengine.fast.scoring import match_winners
from unoengine.fast.tables import Tables
from unoengine.fast.twister import seed_lanes

ROUND_COLUMNS = ("turns", "points", "cards_drawn", "winner", "blocked", "stalled")
GAME_COLUMNS = ("rounds", "winners", "stalled")

# The kernel comes back to Python after this many rounds or actions, well within a second, so that Ctrl-C is heard.
_ROUNDS_A_CALL = 4_096
_STEPS_A_CALL = 500_000
_FIRST_USE = len(ROUND_COLUMNS)
_SEED_BYTES = 6
_BOT, _ORDER = as_text(b"bot"), as_text(b"order")


class Batch(ExactGame):
    """A game, and the run that it is part of."""

    # The generators that a game needs: one for each seat, and one for the order of asking if seats can cut in.
    lanes: int
    rotate: bool
    whole_matches: bool
    max_steps: int
    max_rounds: int
    # What each game's seed is hashed from, before its number.
    stem: Annotated[IntArray, np.uint8, 128]
    stem_length: int
    # The house rules in the report's order, and each one's uses in this round. Some are used by playing a card that
    # they add to the deck, and some by each deal.
    rule_count: int
    rule_bits: Annotated[IntArray, np.int64, len(house.BITS)]
    uses: Annotated[IntArray, np.int64, len(house.BITS)]
    added_by: Annotated[IntArray, np.int32, CARDS]
    used_by_deal: int

    game: int
    end: int
    # The rounds begun in this game, and the actions that the last may still take. Between rounds, that is NONE.
    rounds: int
    steps_left: int
    # The games whose generators are in the lanes, and their seeds.
    seeded_from: int
    seeded_to: int
    seeds: Annotated[IntArray, np.int64, LANES]


def new_batch(tables: Tables, bots: Bots, card_owners: Mapping[Card, str], deck_changers: Iterable[str]) -> Batch:
    """A record for a run. It lacks only `rotate`, `whole_matches` and the limits."""
    g, rules = tables.new(Batch), [rule.name for rule in tables.rules.house]
    seat_bots(g, bots)
    forgets = any(bot["kind"] == "easy" or bot.get("forget") for bot in bots)
    g.lanes = g.seats + bool(forgets or g.house & (house.JUMP_IN | house.FALSE_CATCH))
    g.rule_count, g.rule_bits[: len(rules)] = len(rules), [house.BITS[name] for name in rules]
    g.added_by[: len(tables.faces)] = [house.BITS.get(card_owners.get(face, ""), 0) for face in tables.faces]
    g.used_by_deal = sum(house.BITS[name] for name in deck_changers)
    return g


def play_games(g: Batch, games: range, seed: int) -> Iterator[tuple[Any, Any]]:
    """Give the rounds and the games, some at a time, as arrays that last until the next are asked for.

    Their first index is the column. A round has `ROUND_COLUMNS`, and then the uses of each house rule.
    With no games to play, it still loads the kernel, or compiles it.
    """
    stem = as_text(b"game:%d" % seed)
    g.stem[: len(stem)], g.stem_length = stem, len(stem)
    g.game, g.end, g.steps_left = games.start, games.stop, NONE
    rounds = np.empty((_FIRST_USE + g.rule_count, _ROUNDS_A_CALL), np.int64)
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
        while g.phase != ROUND_OVER and g.steps_left and steps < _STEPS_A_CALL:
            seat, move = next_move(g)
            if g.house:
                verb, card, _ = parts(move)
                g.rules_used = _rules_banning(g) | (g.added_by[card] if verb == PLAY_CARD else 0)
            apply(g, seat, move)
            _count_uses(g)
            g.steps_left -= 1
            steps += 1
        if g.phase == ROUND_OVER or not g.steps_left:
            _finish_round(g, rounds, row, games, g.game - first_game)
            row += 1
    return row, g.game - first_game


@inner
def _rules_banning(g: Batch) -> int:
    """The house rules that now bar some seat's choice."""
    g.rules_banning = 0
    if g.house & BANS and g.phase != CHOOSE:
        plain_move(g, g.turn, list_playable(g, g.turn))
        for seat in range(g.seats if house.jump_in_is_open(g) else 0):
            list_playable(g, seat)
    return g.rules_banning


@inner
def _count_uses(g: Batch) -> None:
    for rule in range(g.rule_count if g.rules_used else 0):
        g.uses[rule] += g.rules_used & g.rule_bits[rule] > 0


@inner
def _begin_round(g: Batch) -> None:
    # In Python, dealing any round but the first is one of its actions.
    is_an_action = g.rounds > 0
    if not is_an_action:
        if g.game >= g.seeded_to:
            _seed_games(g, g.lanes)
        g.seed, g.first_lane, g.shuffles = g.seeds[g.game - g.seeded_from], (g.game - g.seeded_from) * g.lanes, 0
        for seat in range(g.seats if g.rotate else 0):
            g.bot_at[seat] = (seat - g.game) % g.seats
        new_match(g)
    g.rounds, g.steps_left, g.rules_used = g.rounds + 1, g.max_steps - is_an_action, g.used_by_deal
    deal(g)
    _count_uses(g)
    if is_an_action and g.bot_kind[g.bot_at[g.dealer]] == EASY:
        random(g, g.dealer)  # It takes a number whenever it is asked, to deal too.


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
        if lanes > g.seats:
            stem = write_number(g, write_text(g, _ORDER, len(_ORDER)), seed)
            blake_input(g, game * lanes + g.seats, write_number(g, stem, 0))
    blake2s(g, 16)
    seed_lanes(g)


@inner
def _finish_round(g: Batch, rounds: Any, row: int, games: Any, game_row: int) -> None:
    stalled = g.phase != ROUND_OVER
    winner = NONE if stalled else g.round_winner
    figures = g.turn_count, g.points, g.cards_drawn, winner, signed(not stalled and winner == NONE), signed(stalled)
    for column, figure in enumerate(figures):
        rounds[column, row] = figure
    for rule in range(g.rule_count):
        rounds[_FIRST_USE + rule, row], g.uses[rule] = g.uses[rule], 0
    g.steps_left = NONE

    if g.whole_matches:
        winners = 0 if stalled else match_winners(g)
        if not winners and not stalled and g.rounds < g.max_rounds:
            return
        stalled = not winners
    else:
        winners = 0 if winner == NONE else 1 << winner
    games[0, game_row], games[1, game_row], games[2, game_row] = g.rounds, winners, stalled
    g.game, g.rounds = g.game + 1, 0
