"""The Gymnasium environment: one agent among bots."""

import dataclasses
import inspect
from collections.abc import Iterator
from random import Random
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from unoengine import OFFICIAL, Record, Ruleset, SetupError, UnoError, View
from unoengine.bots.lineup import Bots, check_table, seat_bots
from unoengine.bots.playout import BotError, derived_seed
from unoengine.model import arguments
from unoengine.model.errors import brief
from unoengine.rl.encoding import Observation
from unoengine.rl.environment import DEALS_TRIED, NOT_STARTED, UnoEnv
from unoengine.rl.policy import allowed_number

NO_STEP = f"{DEALS_TRIED} episodes in a row ended before the agent could move."
_ID = "unoengine/Uno-v0"
gymnasium.register(_ID, "unoengine.rl:gym_env", vector_entry_point="unoengine.rl:vector_env")


class GymEnv(gymnasium.Env[Observation, SupportsIndex]):
    """The Gymnasium environment that `gym_env` makes.

    Attributes:
        encoding: What its observations and action numbers mean.
        seat: The agent's seat in this episode.
    """

    def __init__(
        self, rules: Ruleset, players: int, opponents: Bots, seat: int | None, strict: bool, **options: Any
    ) -> None:
        if isinstance(extras := options.get("extra_actions"), Iterator):
            options["extra_actions"] = [*extras]  # The spec must be able to give them again.
        self._table = table = UnoEnv(rules, players, **options)
        if isinstance(opponents, list | tuple) and len(opponents) != players - 1:
            raise SetupError(f"opponents must be one bot, or a list of {players - 1}: the agent takes the other seat.")
        self._opponents = seat_bots(opponents, players - 1)
        for bot in self._opponents.bots:
            check_table(bot, rules, players)
        self._fixed_seat = None if seat is None else arguments.whole_number("seat", seat, 0, players - 1)
        self._strict = arguments.flag("strict", strict)
        self.encoding, self.render_mode, self.seat = table.encoding, table.render_mode, self._fixed_seat or 0
        self.observation_space = table.observation_space(self._agent)
        self.action_space = table.action_space(self._agent)
        self.metadata = {"render_modes": table.metadata["render_modes"], "render_fps": 1}
        made_with = {"opponents": self._opponents.bots, "seat": seat, "strict": strict, **options}
        self.spec = dataclasses.replace(gymnasium.spec(_ID), kwargs={"rules": rules, "players": players, **made_with})

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode, and let the bots play up to the agent's first step. If they end it, start another.

        Args:
            seed: Decides the deal, the agent's seat, the bots' choices, and the resets that follow without one.
            options: `{"start": state}` starts from that state. Unless `seat` was given, the agent is the seat on turn.
        """
        seed = None if seed is None else arguments.checked_seed(seed)
        super().reset(seed=seed)
        table, seats = self._table, len(self._table.possible_agents)
        for _ in range(DEALS_TRIED):
            self._seed = int(self.np_random.integers(2**63)) if seed is None else seed
            table.reset(self._seed, options)
            if self._fixed_seat is None:
                start = options and options.get("start")
                self.seat = start.turn if start else int(self.np_random.integers(seats))
            self._rngs = [Random(derived_seed(self._seed, b"bot", seat)) for seat in range(seats)]
            self._let_bots_play()
            if table.choices:
                return self._observe(), {}
            seed = None
        raise SetupError(NO_STEP)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take the agent's action, and let the bots play up to its next step or the end.

        The info's `"masked"` says whether the action was outside the mask, and so was replaced.

        Raises:
            IllegalAction: If it isn't in the action space or, with `strict`, in the mask. Nothing changes.
            BotError: If an opponent raises, or returns an action that isn't legal for its seat.
        """
        table, agent = self._table, self._agent
        if not table.choices or table.agent_selection != agent:
            raise UnoError(NOT_STARTED)
        number = allowed_number(self.encoding, table._view, table.choices, action, strict=self._strict)
        table.step(number)
        self._let_bots_play()
        info = {"masked": number != int(action)}
        return self._observe(), table.rewards[agent], table.terminations[agent], table.truncations[agent], info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions the agent may take, as MaskablePPO asks for them."""
        return self._observe()["action_mask"].astype(np.bool_)

    def view(self) -> View:
        """All that the agent may know now, with every event since its last step."""
        return self._table.view(self._agent)

    def record(self) -> Record:
        """The episode so far, to replay, draw or save. It shows every hand."""
        return self._table.record()

    def render(self) -> Any:
        """The table with every hand, as in `UnoEnv.render`."""
        return self._table.render()

    @property
    def _agent(self) -> str:
        return self._table.possible_agents[self.seat]

    def _observe(self) -> Observation:
        observation = self._table.observe(self._agent)
        if self._table.terminations[self._agent]:
            observation["action_mask"][-1] = 1  # A masked softmax or maximum needs an action, even at the end.
        return observation

    def _let_bots_play(self) -> None:
        table = self._table
        while table.choices and table.agent_selection != self._agent:
            view, seat = table.view(table.agent_selection), table.possible_agents.index(table.agent_selection)
            place = (seat - self.seat) % len(self._rngs) - 1
            try:
                number = self.encoding.number(view, self._opponents.bots[place](view, self._rngs[seat]))
            except Exception as error:
                problem = f"made no legal move: {brief(error)}."
                raise BotError(self._opponents.names[place], seat, self._seed, self.record(), problem) from error
            table.step(number)


def gym_env(
    rules: Ruleset = OFFICIAL,
    players: int = 2,
    opponents: Bots = "smart",
    *,
    seat: int | None = None,
    strict: bool = False,
    **options: Any,
) -> GymEnv:
    """Make a Gymnasium environment for one agent among bots. Its spaces and rewards are those of `env`.

    Args:
        rules: Any ruleset that `env` takes.
        players: The number of seats, the agent's included.
        opponents: One bot for all the other seats, or a list with one for each, upward from the agent's.
        seat: The agent's seat. Left out, each episode draws one.
        strict: Whether a masked action raises `IllegalAction`. If not, the agent makes its `default_action`
            instead, or declines if it is out of turn.
        **options: `until`, `max_steps`, `skip_forced`, `render_mode` and `extra_actions`, as for `env`.
    """
    arguments.known_options("gym_env", options, inspect.getfullargspec(UnoEnv).kwonlyargs)
    return GymEnv(rules, players, opponents, seat, strict, **options)
