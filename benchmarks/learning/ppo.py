"""A standard learner to compare with: MaskablePPO with its defaults, by self-play through the PettingZoo adapter.

The project does not depend on PyTorch. In a separate environment: pip install torch sb3-contrib pettingzoo -e .
Run there: python -m benchmarks.learning.ppo [GAME] [--rival BOT] [--seconds S] [--every S] [--games N] [--seed N]
"""

import argparse
from collections.abc import Iterator
from time import process_time
from typing import Any, Final

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger

import playbench
from playbench.adapters import pettingzoo
from playbench.adapters.encoding.encoding import Encoding
from playbench.bots.host.bot_names import make_bot
from playbench.bots.host.suggestion import bot_move
from playbench.engine.play.match import Match
from playbench.engine.play.seeds import game_seed
from playbench.services.runs.variants import Base

MOST_DECISIONS: Final = 500
"""The learner's, in a game for training. It takes about 70 in a game of Fiefdom."""


def scaled(observation: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.sign(observation) * np.log1p(np.abs(observation))


def logits(model: MaskablePPO, observation: NDArray[np.float32]) -> NDArray[np.float32]:
    """The policy network alone. `predict` takes several times as long, which would count against the learner."""
    with torch.no_grad():
        hidden = model.policy.mlp_extractor.forward_actor(torch.from_numpy(scaled(observation)))
        return model.policy.action_net(hidden).numpy()


class SelfPlay(gymnasium.Env[NDArray[np.float32], int]):
    """One seat of two, the other each game. The current `model` plays the rival, and forced moves make themselves."""

    model: MaskablePPO

    def __init__(self, game_path: str) -> None:
        self._table = pettingzoo.env(playbench.load(game_path, players=2))
        self._agent = self._table.possible_agents[1]
        self.action_space = self._table.action_space(self._agent)
        shape = self._table.observation_space(self._agent)["observation"].shape
        self.observation_space = gymnasium.spaces.Box(-np.inf, np.inf, shape, np.float32)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        self._agent = next(agent for agent in self._table.possible_agents if agent != self._agent)
        self._decisions = 0
        self._table.reset(seed=seed)
        while not self._play_on():
            self._table.reset()
        return scaled(self._seen["observation"]), {}

    def step(self, action: int) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        self._table.step(action)
        self._decisions += 1
        goes_on = self._play_on() and self._decisions < MOST_DECISIONS
        reward, is_over = self._table.rewards[self._agent], self._table.terminations[self._agent]
        return scaled(self._seen["observation"]), reward, is_over, not (goes_on or is_over), {}

    def action_masks(self) -> NDArray[np.bool_]:
        return self._seen["action_mask"].astype(bool)

    def _play_on(self) -> bool:
        """Until the learner has a choice. False if the game ends first."""
        table = self._table
        while not (table.terminations[self._agent] or table.truncations[self._agent]):
            self._seen = table.observe(table.agent_selection)
            legal = np.flatnonzero(self._seen["action_mask"])
            if len(legal) == 1:
                table.step(legal[0])
            elif table.agent_selection == self._agent:
                return True
            else:  # the highest logit after Gumbel noise is a sample from the policy
                noisy = logits(self.model, self._seen["observation"])[legal] + self.np_random.gumbel(size=len(legal))
                table.step(legal[noisy.argmax()])
        self._seen = table.observe(self._agent)
        return False


def share_of_wins(model: MaskablePPO, encoding: Encoding, rival: str, games: int, seed: int) -> float:
    """The model plays its likeliest move. A shared win counts half, and a game that is cut short is lost."""
    wins = 0.0
    for game in range(games):
        match, own_seat = Match(encoding.version, game_seed(seed, game)), game % 2
        while waiting := match.waiting():
            if (seat := waiting[0]) == own_seat:
                legal = encoding.legal_actions(match, seat)
                encoding.play(match, seat, legal[logits(model, encoding.observation(match, seat))[legal].argmax()])
            else:
                match.apply(seat, bot_move(match, seat, rival))
        if own_seat in (winners := match.winners()):
            wins += 1 / len(winners)
    return wins / games


def ppo_curve(
    game_path: str, rival: str, seconds: float, every: float, games: int, *, seed: int = 0
) -> Iterator[tuple[float, float]]:
    """Processor seconds of training, and the share of wins against `rival`, which it never meets in training.

    It is measured after the first update past each multiple of `every`, and past `seconds`.
    """
    torch.set_num_threads(1)
    encoding = Encoding(Base(game_path, players=2).version())
    make_bot(encoding.version.game, rival)  # an unknown name fails before the training does
    env = SelfPlay(game_path)
    model = env.model = MaskablePPO("MlpPolicy", env, seed=seed, device="cpu")
    model.set_logger(Logger(None, []))
    spent = 0.0
    while spent < seconds:
        due = min(seconds, (spent // every + 1) * every)
        while spent < due:
            started = process_time()
            model.learn(model.n_steps, reset_num_timesteps=False)
            spent += process_time() - started
        yield spent, share_of_wins(model, encoding, rival, games, seed + model.num_timesteps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="tests/toys/fiefdom")
    parser.add_argument("--rival", default="plain-money")
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--every", type=float, default=60)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    for spent, share in ppo_curve(asked.game, asked.rival, asked.seconds, asked.every, asked.games, seed=asked.seed):
        print(f"{spent:7.1f} s  {share:6.1%}", flush=True)


if __name__ == "__main__":
    main()
