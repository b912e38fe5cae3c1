"""Chaos Stone: its speed, and the strength of its bots.

Run: scripts/python dev benchmarks/chaos_stone.py [speed] [strength]
Run `speed` on an otherwise idle machine.
"""

import os
import sys
import tempfile
from time import perf_counter

from playbench.bots.host.runner import Backend, Runner
from playbench.lab.playtest.findings import in_words
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import usable_cores
from playbench.lab.workers.scheduler import Lab, Silence
from playbench.services.runs.variants import Base

GAME = "chaos-stone"
SEED = 20_262


def decisions_and_games_a_second(backend: Backend, games: int) -> tuple[float, float]:
    runner = Runner(Base(GAME, players=4).version(), ["heuristic"] * 4, backend)
    began = perf_counter()
    decisions = sum(runner.play(seed).decisions for seed in range(games))
    return decisions / (perf_counter() - began), games / (perf_counter() - began)


def speed() -> None:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["PLAYBENCH_CACHE"] = cache
        began = perf_counter()
        Runner(Base(GAME, players=4).version(), ["heuristic"] * 4, "compiled")
        print(f"First compile: {perf_counter() - began:.1f} s (aim: under 90)")
        fast, slow = decisions_and_games_a_second("compiled", 300), decisions_and_games_a_second("interpreted", 3)
        del os.environ["PLAYBENCH_CACHE"]
    print(f"Four heuristic bots on one core: {fast[0]:,.0f} decisions and {fast[1]:.1f} games a second (aim: 20)")
    print(f"Interpreted: {slow[0]:,.0f} decisions a second. Compiled is {fast[0] / slow[0]:.0f} times that (aim: 40)")


def strength() -> None:
    with Pool(usable_cores()) as pool:
        for bot, rival, games in (
            ("heuristic", "random", 1000),
            ("normal", "easy", 1000),
            ("search:32", "heuristic", 200),
        ):
            duel = Experiment(Base(GAME, players=2).version(), (bot, rival), SEED, games, detail="outcomes")
            wins = Lab(pool, Silence()).run("", duel).estimate(f"bot_wins/{bot}")
            print(f"{bot} against {rival}, {games} games: {in_words(wins)}", flush=True)


if __name__ == "__main__":
    for part in (speed, strength):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
