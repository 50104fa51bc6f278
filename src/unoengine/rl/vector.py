"""The vector environment: many games that step together."""

import functools
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from unoengine import OFFICIAL, IllegalAction, Refusal, Ruleset, SetupError, State, UnoError
from unoengine.bots.lineup import Bots, for_kernel
from unoengine.engine.invariants import check_state
from unoengine.fast import scope
from unoengine.model import arguments
from unoengine.model.errors import BadData, brief
from unoengine.rl.encoding import Observation
from unoengine.rl.environment import NOT_STARTED
from unoengine.rl.single_agent import GymEnv, gym_env

Flags = NDArray[np.bool_]
Reset = tuple[Observation, dict[str, Any]]
Step = tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]

_MOST_GIGABYTES = 2


class _Games(VectorEnv[Observation, Any, Any]):
    """What both engines share. All of a call's input is checked before any game moves."""

    compiled: bool
    _reset: Callable[[list[int | None], State | None, Flags], Reset]
    _step: Callable[[NDArray[np.int64]], Step]

    def __init__(self, game: GymEnv, count: int) -> None:
        self.encoding, self.num_envs, self._game = game.encoding, count, game
        self._ended = np.zeros(count, np.bool_)
        # `None` before a reset, and after a call that failed midway, as when a user's bot raises.
        self._masks: Flags | None = None

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> Reset:
        """Start an episode in every game.

        Args:
            seed: The first game's seed, from which the others count up; or a list with one for each.
            options: `"start"` is a state for all to start from. `"reset_mask"` resets only the games that it marks.
        """
        count, start = self.num_envs, self._game._table._start_in(options)
        if isinstance(seed, list | tuple):
            seeds = [None if each is None else arguments.checked_seed(each) for each in seed]
        else:
            seeds = [None if seed is None else arguments.checked_seed(seed) + game for game in range(count)]
        if len(seeds) != count or any(each and each < 0 for each in seeds):
            raise SetupError(f"seed must be a number from 0 up, or a list of {count} of those, not {brief(seed)}.")
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(count, np.bool_)))
        if chosen.shape != (count,) or chosen.dtype != np.bool_ or not chosen.any():
            raise SetupError(f"reset_mask must be {count} booleans, of which some are true, not {brief(chosen)}.")
        if self._masks is None and not chosen.all():
            raise UnoError(NOT_STARTED)
        if start and self.compiled:
            _check_for_kernel(start)
        self._masks = None
        observation, info = self._reset(seeds, start, chosen)
        self._masks, self._ended = observation["action_mask"] > 0, self._ended & ~chosen
        return observation, info

    def step(self, actions: Any) -> Step:
        """Take an action in each game. One that has just ended ignores its action, and starts its next episode.

        Raises:
            IllegalAction: If `actions` isn't in the action space or, with `strict`, in the masks. No game moves.
        """
        numbers, self._masks = self._checked(actions), None
        result = observation, _, terminated, truncated, _ = self._step(numbers)
        self._masks, self._ended = observation["action_mask"] > 0, terminated | truncated
        return result

    def action_masks(self) -> Flags:
        """Which actions the agent may take, with a row for each game."""
        if self._masks is None:
            raise UnoError(NOT_STARTED)
        return self._masks.copy()

    def _checked(self, actions: Any) -> NDArray[np.int64]:
        masks, count, width = self.action_masks(), self.num_envs, len(self.encoding.actions)
        try:
            numbers = np.asarray(actions)
        except ValueError:  # A ragged list.
            numbers = np.asarray(actions, object)
        if numbers.shape != (count,) or numbers.dtype.kind not in "iu":
            problem = f"actions must be whole numbers in shape ({count},), not {numbers.dtype} in {numbers.shape}."
            raise IllegalAction(Refusal("masked_action", problem), actions)
        refused = (numbers < 0) | (numbers >= width)
        if self._game._strict and not refused.any():
            refused = ~masks[np.arange(count), numbers] & ~self._ended
        if refused.any():
            game = int(refused.argmax())
            allowed = masks[game].nonzero()[0].tolist()
            problem = f"Game {game} can't take action {numbers[game]}: of 0 to {width - 1}, its mask allows {allowed}."
            raise IllegalAction(Refusal("masked_action", problem, {"allowed": allowed}), actions)
        return numbers.astype(np.int64)


class _PythonEnv(_Games, SyncVectorEnv):
    compiled = False

    def __init__(self, make: Callable[[], GymEnv], count: int) -> None:
        _Games.__init__(self, make(), count)
        SyncVectorEnv.__init__(self, [make] * count)

    def _reset(self, seeds: list[int | None], start: State | None, chosen: Flags) -> Reset:
        return SyncVectorEnv.reset(self, seed=seeds, options={"start": start, "reset_mask": chosen})

    _step = SyncVectorEnv.step


class _CompiledEnv(_Games):
    compiled = True

    def __init__(self, game: GymEnv, count: int, self_play: bool) -> None:
        from unoengine.rl.compiled_games import CompiledGames

        super().__init__(game, count)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.single_observation_space, self.single_action_space = game.observation_space, game.action_space
        self.observation_space = batch_space(game.observation_space, count)
        self.action_space = batch_space(game.action_space, count)
        self._games = CompiledGames(game, count, self_play)

    def _reset(self, seeds: list[int | None], start: State | None, chosen: Flags) -> Reset:
        VectorEnv.reset(self, seed=seeds[0])
        observation, *_, info = self._games.reset(seeds, start, chosen)
        return observation, {key: info[key] for key in info.keys() & {"seat", "_seat"}}

    def _step(self, numbers: NDArray[np.int64]) -> Step:
        return self._games.step(numbers, self._ended)


def vector_env(
    rules: Ruleset = OFFICIAL, players: int = 2, num_envs: int = 1, opponents: Bots | None = "smart", **options: Any
) -> _Games:
    """Make a Gymnasium `VectorEnv` of many games, with the spaces, episodes and options of `gym_env`.

    It also has `action_masks()`, `encoding`, and `compiled`, which tells whether it runs on the kernel. If it can't,
    it warns with the reason, and runs on Gymnasium's `SyncVectorEnv`.

    Args:
        rules: Any ruleset that `env` takes.
        players: The number of seats, the agent's included.
        num_envs: The number of games.
        opponents: As for `gym_env`. With `None`, which needs the kernel, every seat is the agent's: each step is for
            `info["seat"]`, and `info["rewards"]` has a column for each seat.
        **options: As for `gym_env`.
    """
    self_play = opponents is None
    game = gym_env(rules, players, "random" if opponents is None else opponents, **options)
    reason = _obstacle(game)
    if self_play and (reason or game._fixed_seat is not None):
        reason = f"that needs the kernel, and {reason}. Use `env` instead" if reason else "leave out seat"
        raise SetupError(f"With opponents=None every seat is the agent's: {reason}.")
    cells = game.encoding.size + len(game.encoding.actions)
    game_bytes = 20_000 + 200 * cells if reason else 5_000 + 10 * cells
    what = f"num_envs, to fit in {_MOST_GIGABYTES} GB of memory,"
    count = arguments.whole_number(what, num_envs, 1, _MOST_GIGABYTES * 10**9 // game_bytes)
    if not reason:
        return _CompiledEnv(game, count, self_play)
    warnings.warn(f"vector_env is running in Python, no faster than gym_env, since {reason}.", RuntimeWarning, 2)
    assert game.spec
    return _PythonEnv(functools.partial(gym_env, **game.spec.kwargs), count)


def _obstacle(game: GymEnv) -> str | None:
    """Why the kernel can't play that environment's episodes, or `None` if it can."""
    if game.render_mode:
        return "only the Python engine renders"
    for bot, name in zip(game._opponents.bots, game._opponents.names, strict=True):
        if not for_kernel(bot):
            return f"the bot {name} reads views, which only the Python engine gives"
    return scope.obstacle(game._table._rules) or scope.trouble(lambda: _load_the_kernel(game))


def _check_for_kernel(start: State) -> None:
    """The kernel trusts a position to be possible, and to have the deck that it deals at that table."""
    try:
        check_state(start)
    except BadData as error:
        raise SetupError(f"start is no possible state. {error.as_error()}") from None
    if start._packs != start.rules._packs_for(len(start.players)):
        raise SetupError(f"start has another number of packs than {len(start.players)} players are dealt from.")


def _load_the_kernel(game: GymEnv) -> None:
    from unoengine.rl.compiled_games import CompiledGames

    CompiledGames(game, 0, self_play=False).step(np.zeros(0, np.int64), np.zeros(0, np.bool_))
