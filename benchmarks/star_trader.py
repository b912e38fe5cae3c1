"""Star Trader: its speed, and the strength of its bots.

Run: scripts/python dev benchmarks/star_trader.py [speed] [strength]
"""

import sys
from time import process_time

from playbench.bots.host.runner import Backend, Runner
from playbench.lab.playtest.findings import in_words
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import usable_cores
from playbench.lab.workers.scheduler import Lab, Silence
from playbench.services.runs.variants import Base

GAME, SEED = "star-trader", 20_263


def games_a_second(backend: Backend, games: int) -> float:
    runner = Runner(Base(GAME, players=4).version(), ["heuristic"] * 4, backend)
    began = process_time()
    for seed in range(games):
        runner.play(seed % 10)  # the same games on both backends
    return games / (process_time() - began)


def speed(lab: Lab) -> None:
    fast, slow = games_a_second("compiled", 1000), games_a_second("interpreted", 10)
    print(
        f"Four heuristic bots: {fast:,.0f} games/s compiled, {slow:.1f} interpreted: {fast / slow:.0f} times (aim: 40)"
    )


def strength(lab: Lab) -> None:
    for bot, rival, games in (("heuristic", "random", 1000), ("normal", "easy", 1000), ("search:40", "heuristic", 60)):
        duel = Experiment(Base(GAME, players=2).version(), (bot, rival), SEED, games, detail="outcomes")
        wins = lab.run("", duel).estimate(f"bot_wins/{bot}")
        print(f"{bot} against {rival}, {games} games: {in_words(wins)}", flush=True)


if __name__ == "__main__":
    with Pool(usable_cores()) as pool:
        for part in (speed, strength):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Lab(pool, Silence()))
