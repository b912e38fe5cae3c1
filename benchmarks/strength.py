"""How the bots fare against each other in two-player Hunt or Gather. The search takes many minutes.

Run: scripts/python dev benchmarks/strength.py [--jobs N]
"""

import argparse

from playbench.lab.playtest.findings import in_words
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import usable_cores
from playbench.lab.workers.scheduler import Lab, Silence
from playbench.services.runs.variants import Base

SEED = 1
DUELS = (
    ("heuristic", "random", 4000, "bot_wins/heuristic", "share of wins, at least 99%"),
    ("heuristic", "heuristic", 4000, "points/lower_track", "base score, at least 15"),
    ("normal", "easy", 4000, "bot_wins/normal", "share of wins"),
    ("hard", "normal", 100, "bot_wins/hard", "share of wins"),
    ("search:1000", "heuristic", 400, "bot_wins/search:1000", "share of wins, at least 60%"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    version = Base("hunt-or-gather", players=2).version()
    with Pool(parser.parse_args().jobs) as pool:
        lab = Lab(pool, Silence())
        for bot, rival, games, measure, aim in DUELS:
            found = lab.run(bot, Experiment(version, (bot, rival), SEED, games)).estimate(measure)
            assert found is not None
            print(f"{bot} against {rival}, {games} games: {in_words(found)} ({aim})", flush=True)


if __name__ == "__main__":
    main()
