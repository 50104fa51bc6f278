"""The turn-by-turn (AEC) environment."""

import operator
import random
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

import unoengine as uno
from unoengine import OFFICIAL, Action, Choose, Do, Record, Ruleset, SetupError, State, UnoError, View, apply, view
from unoengine.display import to_svg
from unoengine.model import arguments
from unoengine.model.errors import brief, suggestion
from unoengine.rl.encoding import MOST, Choices, Encoding, Observation
from unoengine.rl.policy import masked

_MAX_STEPS = {"round": 5_000, "match": 200_000}
_MODES = ["human", "ansi", "svg"]
DEALS_TRIED = 100
NOT_STARTED = "No episode is under way: call reset first."


class UnoEnv(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """A PettingZoo AEC environment, whose agents are `"player_0"` and so on, by seat. `env` is its short name.

    The only rewards come at the end: 1 for each winner, with as much taken from the others in equal shares.

    Args:
        rules: Any preset, with any of the catalogue's house rules and most plug-ins.
        players: The number of seats.
        until: Whether an episode is one round or a whole match.
        max_steps: The steps after which an episode is truncated: by default 5,000 for a round, 200,000 for a match.
        skip_forced: Whether, after the first step, a seat's only legal action is taken without asking its agent.
        render_mode: `"human"` prints the table after each step; `"ansi"` and `"svg"` make `render` return it.
        extra_actions: The moves and answers that plug-in rules invent; see `Encoding`.

    Attributes:
        encoding: What its observations and action numbers mean.
        choices: The selected agent's legal actions by number, as in its mask; none once the episode is over.

    Raises:
        SetupError: If that table can't play, or the ruleset can't be encoded. The message gives the reason.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "unoengine_v0", "render_modes": _MODES, "is_parallelizable": False}

    def __init__(
        self,
        rules: Ruleset = OFFICIAL,
        players: int = 2,
        *,
        until: Literal["round", "match"] = "round",
        max_steps: int | None = None,
        skip_forced: bool = False,
        render_mode: Literal["human", "ansi", "svg"] | None = None,
        extra_actions: Iterable[Do | Choose] | None = None,
    ) -> None:
        self.encoding = Encoding(rules, players, extra_actions=extra_actions)
        self._rules = rules
        self._whole_match = arguments.one_of("until", until, list(_MAX_STEPS)) == "match"
        limit = _MAX_STEPS[until] if max_steps is None else max_steps
        self._max_steps = arguments.whole_number("max_steps", limit, 1, 10**9)
        self._skip_forced = arguments.flag("skip_forced", skip_forced)
        self.render_mode = None if render_mode is None else arguments.one_of("render_mode", render_mode, _MODES)

        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents: list[str] = []
        count, size = len(self.encoding.actions), self.encoding.size
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(observation=_int8_box(MOST, size), action_mask=_int8_box(1, count))
            for agent in self.possible_agents
        }
        self.state_space = _int8_box(MOST, players * size)
        self._rng = random.Random()
        self._start: State | None = None
        self._waiting: tuple[int, ...] = ()
        self.choices: Choices = {}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A `Dict` of `"observation"` and `"action_mask"`, the same for every agent."""
        return self.observation_spaces[self.possible_agents[self._seat_of(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """A `Discrete` with one number for each of `encoding.actions`."""
        return self.action_spaces[self.possible_agents[self._seat_of(agent)]]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start an episode.

        Args:
            seed: Deals as `new_game` does with that seed, and also decides the resets that follow without one.
            options: `{"start": state}` starts from that state, such as a `position`, instead of a deal.
        """
        start = self._start_in(options)
        dealt = None if seed is None else uno.new_game(self.possible_agents, self._rules, seed=seed)
        if dealt is not None:
            self._rng.seed(dealt.seed)
        start = start or self._deal(dealt)
        self._select(start, None)
        self._start, self._steps_left, self._truncated = start, self._max_steps, False
        self._actions: list[Action | None] = []
        self._events: list[uno.Event] = [*start.events]
        self._events_seen = dict.fromkeys(self.possible_agents, 0)

        self.agents = self.possible_agents[:]
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. Once the episode is over, each agent steps `None` to leave.

        Raises:
            IllegalAction: If the mask doesn't allow it. The environment stays as it was.
        """
        try:
            move = self.choices[operator.index(action)]  # type: ignore[arg-type]
        except (KeyError, TypeError):
            if self.choices:
                raise masked(self.agent_selection, action, self.choices) from None
            self._leave(action)
            return

        # Nothing is kept until `_select` has passed, since a plug-in can fail or allow an action with no number.
        state, waiting = (self._state, self._waiting[1:]) if move is None else (apply(self._state, move), None)
        agent, moves, left = self.agent_selection, [move], self._steps_left
        events = () if move is None else state.events
        while len(moves) < left and (self._skip_forced or not state.is_round_live):
            if (forced := self._forced(state, waiting)) is None:
                break
            moves.append(forced)
            state, waiting = apply(state, forced), None
            events += state.events
        if len(moves) < left and state.is_round_live:
            self._select(state, waiting)
        else:
            self._finish(state)
        self._steps_left = left - len(moves)
        self._actions += moves
        self._events_seen[agent] = len(self._events)
        self._events += events
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """The agent's observation, built from its view alone. Only the selected agent's mask allows anything.

        After a truncation, each agent's mask has what it could have done next, or else the last number.
        """
        if self.choices and agent == self.agent_selection:
            return self.encoding._observe(self._view, self.choices)
        self._started()
        seen, legal = view(self._state, self._seat_of(agent), events=()), list[int]()
        if self._truncated:
            # A trainer values the last observation by its best legal action, so there must be one.
            legal = [*self.encoding._choices(seen)] or [len(self.encoding.actions) - 1]
        return self.encoding._observe(seen, legal)

    def state(self) -> NDArray[np.int8]:
        """Every agent's observation, end to end in seat order, for a central critic. It shows every hand."""
        return np.concatenate([self.observe(agent)["observation"] for agent in self.possible_agents])

    def view(self, agent: str) -> View:
        """All that the agent may know now, with every event since its last step, for a bot or your own encoding."""
        self._started()
        return view(self._state, self._seat_of(agent), events=self._events[self._events_seen[agent] :])

    def record(self) -> Record:
        """The episode so far, to replay, draw or save. It shows every hand."""
        return Record(self._started(), filter(None, self._actions))

    def render(self) -> str | None:
        """The table with every hand: printed (`"human"`), or returned as text (`"ansi"`) or a picture (`"svg"`)."""
        self._started()
        if self.render_mode is None:
            raise UnoError("To render, make the environment with render_mode='human', 'ansi' or 'svg'.")
        if self.render_mode == "human":
            print(self._state, end="\n\n")
            return None
        return to_svg(self._state) if self.render_mode == "svg" else str(self._state)

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        """The selected agent's observation, reward, termination, truncation and info."""
        if not self.agents:
            raise UnoError(NOT_STARTED)
        agent = self.agent_selection
        seen, reward = self.observe(agent) if observe else None, self._cumulative_rewards[agent]
        return seen, reward, self.terminations[agent], self.truncations[agent], self.infos[agent]

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        """The selected agent, again after each `step`, until all have left."""
        self._started()
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def close(self) -> None:
        """Does nothing: the environment holds no window or file."""

    def _started(self) -> State:
        if self._start is None:
            raise UnoError("The environment has no table yet: call reset first.")
        return self._start

    def _seat_of(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise UnoError(f"There is no agent {brief(agent)}. {suggestion(agent, self.possible_agents)}")
        return self.possible_agents.index(agent)

    def _start_in(self, options: Mapping[str, Any] | None) -> State | None:
        """The state that a reset's options give to start from, if any."""
        if options is not None and not isinstance(options, Mapping):
            raise SetupError(f"options must be a mapping, such as {{'start': state}}, not {brief(options)}.")
        if (start := (options or {}).get("start")) is None:
            return None
        players = len(self.possible_agents)
        if not isinstance(start, State) or start.rules != self._rules or len(start.players) != players:
            raise SetupError(f"start must be a State of {players} players under {self._rules!r}, not {brief(start)}.")
        if not start.is_round_live:
            raise SetupError("start must be in the middle of a round, and this one is over.")
        return start

    def _deal(self, state: State | None) -> State:
        # Under a low hand limit, the first flip alone can end the round, which would leave no step to take.
        for _ in range(DEALS_TRIED):
            if state is not None and state.is_round_live:
                return state
            state = uno.new_game(self.possible_agents, self._rules, seed=self._rng.getrandbits(128))
        raise SetupError(f"Under these rules {DEALS_TRIED} deals in a row ended the round before anyone could move.")

    def _forced(self, state: State, waiting: tuple[int, ...] | None) -> Action | None:
        """The move to make without asking anyone: the next deal of a match, or a seat's only legal action."""
        if not state.is_round_live:
            return uno.NextRound(state.turn) if self._whole_match and not state.is_over else None
        legal = uno.legal_actions(state)
        return None if len(legal) != 1 or (uno.out_of_turn_seats(state) if waiting is None else waiting) else legal[0]

    def _select(self, state: State, waiting: tuple[int, ...] | None) -> None:
        """Move on to `state`. `waiting` are the seats yet to be asked out of turn, or `None` after a new action."""
        if waiting is None and (waiting := uno.out_of_turn_seats(state)):
            # Who is quickest is a matter of chance, as at a table.
            waiting = tuple(self._rng.sample(waiting, len(waiting)))
        seat = waiting[0] if waiting else state.turn
        seen = view(state, seat, events=())
        choices = self.encoding._choices(seen)
        if not choices:
            raise UnoError(f"The house rules leave {self.possible_agents[seat]} with no legal action.")
        self._state, self._waiting, self._view, self.choices = state, waiting, seen, choices
        self.agent_selection = self.possible_agents[seat]

    def _finish(self, state: State) -> None:
        decided = state.is_over or (state.phase is uno.Phase.ROUND_OVER and not self._whole_match)
        self._state, self.choices, self._truncated = state, {}, not decided
        self.terminations = dict.fromkeys(self.agents, decided)
        self.truncations = dict.fromkeys(self.agents, not decided)
        winners = state.winners if self._whole_match or state.round_winner is None else state.team(state.round_winner)
        if decided and 0 < len(winners) < len(self.agents):
            loss = -len(winners) / (len(self.agents) - len(winners))
            self.rewards = {agent: 1.0 if seat in winners else loss for seat, agent in enumerate(self.agents)}
            self._cumulative_rewards = dict(self.rewards)

    def _leave(self, action: object) -> None:
        """The last step of an agent. All end together, so this is simpler than PettingZoo's `_was_dead_step`."""
        if not self.agents:
            raise UnoError(NOT_STARTED)
        agent = self.agent_selection
        if action is not None:
            raise UnoError(f"The episode is over, so {agent} must step None, not {brief(action)}.")
        self.agents.remove(agent)
        del self.terminations[agent], self.truncations[agent], self._cumulative_rewards[agent], self.infos[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]


def _int8_box(most: int, count: int) -> spaces.Box:
    return spaces.Box(0, most, (count,), np.int8)


env = UnoEnv
