"""Any game as a PettingZoo AEC environment with action masks. It needs the extra `pettingzoo`."""

import secrets
from collections.abc import Iterable
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from playbench.adapters.encoding.encoding import Encoding, encoding_of, position_of, whole_number
from playbench.adapters.stepping.machine import Rewards, machine_for
from playbench.adapters.stepping.tables import CUT_SHORT, OVER, deal_first, play_first, show
from playbench.engine.play.match import Match
from playbench.engine.play.seeds import game_seed, halves
from playbench.engine.play.views import view_in_words
from playbench.errors import BadInputError, unknown
from playbench.notebook import Version, load

__all__ = ["env"]

_RENDER_MODES: Final = ("ansi", "human")


def env(game: str | Version, *, rewards: Rewards = "wins", render_mode: str | None = None) -> Any:
    """`game` is a name, a path, or what `playbench.load` returned."""
    if render_mode not in (None, *_RENDER_MODES):
        raise unknown("render mode", str(render_mode), _RENDER_MODES)
    version = game if isinstance(game, Version) else load(game)
    return _Environment(_Table(encoding_of(version._inner), rewards), render_mode)


class _Table:
    """One game in a machine. A copy has a machine of its own, and plays the same moves."""

    def __init__(
        self, encoding: Encoding, rewards: Rewards, seed: int | None = None, played: Iterable[int] = ()
    ) -> None:
        self.encoding, self._rewards, self._seed, self._played = encoding, rewards, seed, list[int]()
        machine = machine_for(encoding, 1, rewards, (deal_first, play_first, show))
        self._call, self._legal = machine.call, machine.reader("legal")
        self._seen, self.rewards = map(machine.float_reader, ("seen", "rewards"))
        self.seat, self.actions = OVER, list[int]()
        if seed is not None:
            self.deal(seed)
        for position in played:
            self.play(position)

    def __reduce__(self) -> tuple[object, ...]:
        return _Table, (self.encoding, self._rewards, self._seed, self._played)

    def deal(self, seed: int) -> None:
        self._seed, self._played, self.seat = seed, [], self._call(deal_first, *halves(seed))
        self.actions = self.encoding.actions_for(self._legal())

    def play(self, position: int) -> None:
        self.seat = self._call(play_first, position)
        self._played.append(position)
        self.actions = self.encoding.actions_for(self._legal())

    def check_is_dealt(self) -> int:
        if self._seed is None:
            raise BadInputError("Call reset() first.")
        return self._seed

    def observation(self, seat: int) -> NDArray[np.float32]:
        self.check_is_dealt()
        self._call(show, 0, seat)
        return np.array(self._seen(), np.float32)

    def as_match(self) -> Match:
        match = Match(self.encoding.version, self.check_is_dealt())
        for position in self._played:
            seat = match.waiting()[0]
            match.apply(seat, match.legal_moves(seat)[position])
        return match


class _Environment(AECEnv):  # type: ignore[misc]
    """Sealed moves are made one seat after another, and show in no observation until the reveal."""

    def __init__(self, table: _Table, render_mode: str | None) -> None:
        super().__init__()
        self._table, self._encoding, version = table, table.encoding, table.encoding.version
        name = f"playbench_{version.game.design.name.replace('-', '_')}_v0"
        self.metadata = {"name": name, "render_modes": list(_RENDER_MODES), "is_parallelizable": False}
        self.render_mode = render_mode
        self.observation_names = self._encoding.names
        self.possible_agents = [f"player_{seat}" for seat in range(version.players)]
        self.action_spaces = {agent: spaces.Discrete(self._encoding.actions) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._seed, self._games = secrets.randbits(128), 0

    def _new_observation_space(self) -> spaces.Dict:
        view = spaces.Box(-(2.0**63), 2.0**63, (len(self._encoding.names),), np.float32)
        return spaces.Dict({"observation": view, "action_mask": spaces.Box(0, 1, (self._encoding.actions,), np.int8)})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def action_text(self, action: int) -> str:
        return self._encoding.text(action)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """After a seed, the games are dealt as in a playtest with that seed."""
        if seed is not None:
            self._seed, self._games = whole_number(seed, "Seed"), 0
        self._table.deal(game_seed(self._seed, self._games))
        self._games += 1
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._take_stock()

    def _take_stock(self) -> None:
        if (seat := self._table.seat) >= 0:
            self.agent_selection = self.possible_agents[seat]
            return
        self.rewards = dict(zip(self.agents, self._table.rewards(), strict=True))
        self.terminations = dict.fromkeys(self.agents, seat == OVER)
        self.truncations = dict.fromkeys(self.agents, seat == CUT_SHORT)
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = self.possible_agents.index(agent), bytearray(self._encoding.actions)
        for action in self._table.actions if seat == self._table.seat else ():
            mask[action] = 1
        return {"observation": self._table.observation(seat), "action_mask": np.frombuffer(mask, np.int8)}

    def step(self, action: Any) -> None:
        """An illegal action raises an error, and changes nothing."""
        table = self._table
        if table.seat < 0:
            table.check_is_dealt()
            self._was_dead_step(action)
            return
        table.play(position_of(action, table.actions, table.seat))
        self._take_stock()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What the seat to move sees."""
        words = view_in_words(self._table.as_match())
        if self.render_mode == "human":
            print(words)
        return words if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass
