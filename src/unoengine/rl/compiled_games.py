"""Many episodes on the compiled kernel: its twin of `UnoEnv`, `GymEnv` and `Encoding`.

A kernel's record is too large to keep one for each game. So each game is stored as an `Episode` and a row of cards,
and is copied into the one working record for its step. All compiled code is in this file, whose text keys the cache.
"""

from typing import Annotated, Any

import numpy as np

from unoengine import Draw, SetupError, State
from unoengine.bots.lineup import for_kernel
from unoengine.fast import house, legality, record
from unoengine.fast.deal import deal, new_match
from unoengine.fast.jit import copy_bytes, entry, inner, signed
from unoengine.fast.luck import pick
from unoengine.fast.moves import apply
from unoengine.fast.piles import copy_cards
from unoengine.fast.playout import bot_move, first_in_line, line_up, seat_bots
from unoengine.fast.record import CARDS, CHOOSE, NO_COLOR, NONE, ROUND_OVER, SEATS, IntArray, dtype_of
from unoengine.fast.scoring import match_winners
from unoengine.fast.seats import clear_penalty
from unoengine.fast.tables import COLOR_BY_INDEX, tables_for
from unoengine.rl.encoding import MOST
from unoengine.rl.environment import DEALS_TRIED
from unoengine.rl.single_agent import NO_STEP, GymEnv

# What a game may be told in place of an action's number: to be observed as it is, or to begin an episode with a seed
# of its own choosing, with its stored seed and seat, or from the stored start.
STAY, NEXT_EPISODE, DEAL, START = range(-4, 0)
FLAGS = TERMINATED, TRUNCATED, MASKED, UNPLAYABLE = range(4)
# The kernel shuffles as Python does for the seeds below this.
_SEEDS = 10**18
_MATCH_OVER = ROUND_OVER + 1


class Episode(record.Position):
    """All that is stored of a game, but its cards."""

    seed: int
    shuffles: int
    noise: Annotated[Any, np.uint64]
    # The seat whose step it is, the seats yet to be asked out of turn, and the steps until a truncation.
    agent: int
    waiting: int
    asking_order: Annotated[Any, np.float64, SEATS]
    steps_left: int


class Working(record.SeededGame, record.QuickGame, Episode):
    """The game that is being stepped, with the environment's options. It begins with the fields of `Episode`."""

    self_play: bool
    fixed_seat: int
    whole_match: bool
    max_steps: int
    skip_forced: bool
    # How many different faces and colors the encoding has; the number of each play without the call, by its card and
    # color; and the numbers of the draw and of declining.
    faces: int
    colors: int
    play_numbers: Annotated[IntArray, np.int32, CARDS, NO_COLOR + 1]
    draw_number: int
    last_number: int


_EPISODE_BYTES = dtype_of(Episode).itemsize


class CompiledGames:
    """That many games with the options of a `GymEnv`, whose rules and bots must all be built in.

    A reset or a step gives what the step of a Gymnasium `VectorEnv` does.
    """

    def __init__(self, game: GymEnv, count: int, self_play: bool) -> None:
        table, encoding = game._table, game.encoding
        self._tables = tables_for(table._rules, len(table.possible_agents))
        g = self._tables.new(Working)
        seat_bots(g, [for_kernel(bot) or {} for bot in game._opponents.bots])
        g.self_play, g.fixed_seat = self_play, NONE if game._fixed_seat is None else game._fixed_seat
        g.whole_match, g.max_steps, g.skip_forced = table._whole_match, table._max_steps, table._skip_forced
        g.faces, g.colors = len(encoding.cards), len(table._rules.colors)
        for face, numbers in enumerate(encoding._plays.values()):
            g.play_numbers[face] = [numbers.get(color, numbers.get(None, 0)) for color in COLOR_BY_INDEX]
        g.draw_number, g.last_number = encoding.actions.index(Draw(0)), len(encoding.actions) - 1
        self._working, self._widths = np.array([g]), (encoding.size, len(encoding.actions))
        # The row after the games' is for a state to start from.
        self._episodes: Any = np.zeros(count + 1, dtype_of(Episode))
        self._episodes["noise"] = np.random.default_rng().integers(2**63, size=count + 1)
        self._cards = np.zeros((count + 1, g.deck_size), np.uint16)

    def reset(self, seeds: list[int | None], start: State | None, chosen: Any) -> tuple[Any, ...]:
        g: Any = self._tables.new(Working)
        orders = np.where(chosen, START if start else NEXT_EPISODE, STAY)
        for game, seed in enumerate(seeds):
            if chosen[game] and seed is not None:
                episode, orders[game] = self._episodes[game], START if start else DEAL
                episode["seed"], episode["noise"] = seed % _SEEDS, seed % 2**64
                episode["agent"] = np.random.default_rng(seed).integers(g.seats)  # As `GymEnv` draws it.
        if start:
            self._tables.load(g, start)
            g.seed, g.shuffles = start.seed % _SEEDS, start._shuffles % _SEEDS
            self._episodes[-1] = tuple(g[name] for name in self._episodes.dtype.names)
            _store_cards(g, self._cards[-1])
        return self._run(orders)

    def step(self, numbers: Any, ended: Any) -> tuple[Any, ...]:
        return self._run(np.where(ended, NEXT_EPISODE, numbers))

    def _run(self, orders: Any) -> tuple[Any, ...]:
        count, g = len(orders), self._working[0]
        cells, masks = (np.zeros((count, width), np.int8) for width in self._widths)
        rewards, flags = np.zeros((count, g["seats"])), np.zeros((len(FLAGS), count), np.bool_)
        step_games(g, self._episodes, self._cards, orders, cells, masks, rewards, flags)
        if flags[UNPLAYABLE].any():
            raise SetupError(NO_STEP)
        seats, games = self._episodes["agent"][:-1].copy(), np.arange(count)
        info = {"masked": flags[MASKED], "_masked": orders >= 0}
        if g["self_play"]:
            info |= {"seat": seats, "_seat": games >= 0, "rewards": rewards, "_rewards": games >= 0}
        observation = {"action_mask": masks, "observation": cells}
        return observation, rewards[games, seats], flags[TERMINATED], flags[TRUNCATED], info


@entry
def step_games(
    g: Working, episodes: Any, cards: Any, orders: Any, cells: Any, masks: Any, rewards: Any, flags: Any
) -> None:
    for game in range(len(orders)):
        order = orders[game]
        _fetch(g, episodes[game], cards[game])
        if order >= 0:
            move, flags[MASKED, game] = _move_for(g, order)
            _take(g, g.agent, move)
            _run_on(g)
        elif order != STAY:
            flags[UNPLAYABLE, game] = not _begin(g, order, episodes[-1], cards[-1])
        copy_bytes(episodes[game], g, _EPISODE_BYTES)
        _store_cards(g, cards[game])
        _observe(g, cells[game])
        _mask(g, masks[game])
        if _is_decided(g):
            flags[TERMINATED, game] = True
            _reward(g, rewards[game])
        else:
            flags[TRUNCATED, game] = not g.steps_left


@inner
def _fetch(g: Working, episode: Any, cards: Any) -> None:
    copy_bytes(g, episode, _EPISODE_BYTES)
    g.grown = 0
    at = copy_cards(g.draw_pile, cards, g.draw_size)
    at += copy_cards(g.discard_pile, cards[at:], g.discard_size)
    for seat in range(g.seats):
        at += copy_cards(g.hands[seat], cards[at:], g.hand_sizes[seat])


@inner
def _store_cards(g: Working, cards: Any) -> None:
    at = copy_cards(cards, g.draw_pile, g.draw_size)
    at += copy_cards(cards[at:], g.discard_pile, g.discard_size)
    for seat in range(g.seats):
        at += copy_cards(cards[at:], g.hands[seat], g.hand_sizes[seat])


@inner
def _begin(g: Working, order: int, start: Any, start_cards: Any) -> bool:
    """Begin an episode that gives the agent a step, and say whether one was found."""
    for tried in range(DEALS_TRIED):
        if order == START:
            noise = g.noise
            _fetch(g, start, start_cards)
            g.noise, g.agent = noise, g.turn
        else:
            if tried or order == NEXT_EPISODE:
                g.seed, g.agent = pick(g, 0, 2**53), pick(g, 0, g.seats)
            g.shuffles = 0
            new_match(g)
            deal(g)
        g.agent, g.steps_left = g.agent if g.fixed_seat == NONE else g.fixed_seat, g.max_steps
        if g.phase != ROUND_OVER:
            _await_next(g)
            if _run_on(g):
                return True
    return False


@inner
def _run_on(g: Working) -> bool:
    """Play up to the agent's next step, and say whether there is one."""
    for seat in range(g.seats):
        g.bot_at[seat] = max(_place(g, seat) - 1, 0)
    while g.steps_left and not _is_decided(g):
        seat = first_in_line(g, g.waiting)
        if g.phase == ROUND_OVER:
            g.steps_left -= 1
            deal(g)
            _await_next(g)
            continue
        if g.skip_forced and g.steps_left < g.max_steps and not g.waiting and legality.list_moves(g, seat) == 1:
            move = signed(g.moves[0])
        elif g.self_play or seat == g.agent:
            g.agent = seat
            return True
        else:
            move = bot_move(g, seat)
        _take(g, seat, move)
    return False


@inner
def _take(g: Working, seat: int, move: int) -> None:
    """Make a move, or with NONE, decline."""
    g.steps_left -= 1
    if move == NONE:
        g.waiting &= ~(1 << seat)
    else:
        apply(g, seat, move)
        _await_next(g)


@inner
def _await_next(g: Working) -> None:
    """Line up the seats that may cut in or, after a round, clear the table as a `State` has it."""
    if g.phase != ROUND_OVER:
        g.waiting = line_up(g)
        return
    clear_penalty(g)
    g.exposed, g.drawn_card, g.turn_kept, g.waiting = NONE, NONE, False, 0
    g.phase, g.in_play = _MATCH_OVER if match_winners(g) else ROUND_OVER, g.in_play & g.in_match
    g.turn = (g.dealer + 1) % g.seats
    while not g.in_match >> g.turn & 1:
        g.turn = (g.turn + 1) % g.seats


@inner
def _is_decided(g: Working) -> bool:
    return g.phase >= ROUND_OVER + g.whole_match


@inner
def _reward(g: Working, rewards: Any) -> None:
    winners = match_winners(g) if g.whole_match else 0 if g.round_winner == NONE else house.team_of(g, g.round_winner)
    count = 0
    for seat in range(g.seats):
        count += winners >> seat & 1
    for seat in range(g.seats if 0 < count < g.seats else 0):
        rewards[seat] = 1.0 if winners >> seat & 1 else -count / (g.seats - count)


@inner
def _place(g: Working, seat: int) -> int:
    """A seat, counted upward from the agent's."""
    return seat - g.agent + g.seats * (seat < g.agent)


@inner
def _number(g: Working, move: int) -> int:
    """The number of one of the agent's moves, in the order of `Encoding.actions`."""
    verb, card, option = legality.parts(move)
    if verb == legality.PLAY_CARD:
        return g.play_numbers[card, option] + (g.draw_number // 2 if move & legality.WITH_CALL else 0)
    if verb == legality.CHOOSE_OPTION:
        answer = g.colors + _place(g, option) if g.asked_by & house.ASKS_FOR_A_SEAT else option
        return g.draw_number + legality.CATCH + g.seats + answer
    return g.draw_number + verb + (_place(g, max(g.exposed, g.false_catch_caller)) if verb == legality.CATCH else 0)


@inner
def _move_for(g: Working, number: int) -> tuple[int, bool]:
    """The agent's move for a number, and whether that was masked. It is always a listed move, or NONE to decline."""
    count = legality.list_moves(g, g.agent)
    default = signed(g.moves[0])
    for at in range(count):
        move = signed(g.moves[at])
        if _number(g, move) == number:
            return move, False
        default = move if move <= legality.ACCEPT else default
    return (default, True) if g.agent == g.turn else (NONE, number != g.last_number)


@inner
def _mask(g: Working, mask: Any) -> None:
    count = legality.list_moves(g, g.agent) if g.phase < ROUND_OVER else 0
    for at in range(count):
        mask[_number(g, signed(g.moves[at]))] = 1
    mask[g.last_number] = not count or g.agent != g.turn


@inner
def _observe(g: Working, cells: Any) -> None:
    """Fill in the agent's observation, part by part in the order of `Encoding.layout`."""
    agent, faces, seats = g.agent, g.faces, g.seats
    is_mover = agent == (g.mover if g.phase == CHOOSE else g.turn)
    _count_faces(g, cells, g.hands[agent], g.hand_sizes[agent], False)
    cells[faces + g.top] = 1
    _count_faces(g, cells[2 * faces :], g.discard_pile, g.discard_size, False)
    if is_mover and g.drawn_card != NONE:
        cells[3 * faces + g.drawn_card] = 1

    at = 4 * faces
    cells[at + seats] = min(g.draw_size, MOST)
    for seat in range(seats):
        cell = at + _place(g, seat)
        cells[cell] = min(g.hand_sizes[seat], MOST)
        cells[cell + 1 + seats] = min(max(100 * g.scores[seat] // g.target, 0), MOST)
        marks = g.in_play >> seat & 1 > 0, seat == g.turn, seat == g.exposed, seat == g.penalty_from
        for part, marked in enumerate(marks, 2):
            cells[cell + 1 + part * seats] = marked
    at += 6 * seats + 1
    for color in (g.color, g.challenge_color):
        if color != NO_COLOR:
            cells[at + color] = 1
        at += g.colors
    cells[at + g.phase] = 1
    at += _MATCH_OVER + 1
    cells[at], cells[at + 1] = min(g.pending_draw, MOST), g.direction < 0
    cells[at + 2] = g.turn_kept and (is_mover or g.phase != CHOOSE)
    at += 3

    if g.colors == NO_COLOR:  # The deck has two sides.
        cells[at] = g.first_color > 0
        _count_faces(g, cells[at + 1 :], g.draw_pile[max(g.draw_size - 1, 0) :], min(g.draw_size, 1), True)
        at += 1 + faces
        for seat in range(seats):
            size = 0 if seat == agent else g.hand_sizes[seat]
            _count_faces(g, cells[at + _place(g, seat) * faces :], g.hands[seat], size, True)
        at += seats * faces
    for seat in range(seats if g.house & house.OPEN_HANDS else 0):
        if g.hand_sizes[seat] <= g.open_hands_at_most or g.phase >= ROUND_OVER:
            _count_faces(g, cells[at + _place(g, seat) * faces :], g.hands[seat], g.hand_sizes[seat], False)


@inner
def _count_faces(g: Working, cells: Any, cards: Any, count: int, backs: bool) -> None:
    for at in range(count):
        face = g.face_of[g.turned[cards[at]] if backs else cards[at]]
        cells[face] += cells[face] < MOST
