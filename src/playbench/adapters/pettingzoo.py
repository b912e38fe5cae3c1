"""Any game as a PettingZoo AEC environment with action masks. It needs the extra `pettingzoo`."""

import secrets
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from playbench.adapters.encoding import Encoding, Rewards, whole_number
from playbench.engine.play.match import Match
from playbench.engine.play.seeds import game_seed
from playbench.engine.play.views import view_in_words
from playbench.errors import unknown
from playbench.notebook import Version, load

__all__ = ["env"]

_RENDER_MODES: Final = ("ansi", "human")


def env(game: str | Version, *, rewards: Rewards = "wins", render_mode: str | None = None) -> Any:
    """`game` is a name, a path, or what `playbench.load` returned."""
    if render_mode not in (None, *_RENDER_MODES):
        raise unknown("render mode", str(render_mode), _RENDER_MODES)
    version = game if isinstance(game, Version) else load(game)
    return OrderEnforcingWrapper(_Environment(Encoding(version._inner, rewards), render_mode))


class _Environment(AECEnv):  # type: ignore[misc]
    """Sealed moves are made one seat after another, and show in no observation until the reveal."""

    def __init__(self, encoding: Encoding, render_mode: str | None) -> None:
        super().__init__()
        self._encoding, version = encoding, encoding.version
        name = f"playbench_{version.game.design.name.replace('-', '_')}_v0"
        self.metadata = {"name": name, "render_modes": list(_RENDER_MODES), "is_parallelizable": False}
        self.render_mode = render_mode
        self.observation_names = encoding.names
        self.possible_agents = [f"player_{seat}" for seat in range(version.players)]
        self.action_spaces = {agent: spaces.Discrete(encoding.actions) for agent in self.possible_agents}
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
        self._match = Match(self._encoding.version, game_seed(self._seed, self._games))
        self._games += 1
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._take_stock()

    def _take_stock(self) -> None:
        self.rewards = dict(zip(self.agents, self._encoding.returns(self._match), strict=True))
        self.terminations = dict.fromkeys(self.agents, bool(self._match.state.over))
        self.truncations = dict.fromkeys(self.agents, self._match.is_cut_short)
        for seat in self._match.waiting()[:1]:
            self.agent_selection = self.possible_agents[seat]
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = self.possible_agents.index(agent), np.zeros(self._encoding.actions, np.int8)
        if agent == self.agent_selection:
            mask[self._encoding.legal_actions(self._match, seat)] = 1
        return {"observation": self._encoding.observation(self._match, seat), "action_mask": mask}

    def step(self, action: Any) -> None:
        """An illegal action raises an error, and changes nothing."""
        if not self._match.waiting():
            self._was_dead_step(action)
            return
        self._encoding.play(self._match, self.possible_agents.index(self.agent_selection), action)
        self._take_stock()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What the seat to move sees."""
        words = view_in_words(self._match)
        if self.render_mode == "human":
            print(words)
        return words if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass
