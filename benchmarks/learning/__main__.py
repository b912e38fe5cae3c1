"""How strong the learned bot gets, and how quickly. It starts from an empty cache.

Run: scripts/python dev -m benchmarks.learning [--effort X] PART...
`small` takes about five minutes on two cores, and each large game about seven.
"""

import argparse
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter, process_time

import psutil

from benchmarks.learning import habits
from playbench.bots.host.adviser import Adviser
from playbench.bots.host.runner import Runner
from playbench.bots.learning.trained_bot import Brain
from playbench.bots.learning.training import tasks
from playbench.bots.learning.training.request import Task, TrainingRequest
from playbench.bots.learning.training.train import in_this_process, train
from playbench.engine.version import Version
from playbench.lab.playtest.findings import in_words
from playbench.lab.statistics.estimates import share_of
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import usable_cores
from playbench.lab.workers.scheduler import Lab, Silence
from playbench.services.runs.variants import Base

ROOT = Path(__file__).parents[2]
LARGE = ("hunt-or-gather", "star-trader", "chaos-stone")


def version_of(game: str, *settings: str, players: int = 2) -> Version:
    return Base(game if game in LARGE else str(ROOT / game), assignments=settings, players=players).version()


def taught(lab: Lab, version: Version, *, from_nothing: bool = False) -> Brain:
    began = perf_counter()
    bot = lab.trainer.train(TrainingRequest(version, effort=lab.effort, from_nothing=from_nothing), "")
    title = f"{version.game.design.title} for {version.players}" + ", from nothing" * from_nothing
    print(f"{title}: {bot.history.games:,} games in {perf_counter() - began:.0f} s, with compiling", flush=True)
    if bot.brain.guide != "heuristic":
        print(f"  guided by {bot.brain.guide}")
    return bot.brain


def duel(lab: Lab, version: Version, brain: Brain, rival: str, games: int, bot: str = "learned") -> None:
    """A game that is cut short is lost."""
    bots = (bot, *[rival] * (version.players - 1))
    tally = lab.run("", Experiment(version, bots, habits.FRESH, games, detail="outcomes", brains=(("learned", brain),)))
    wins = tally.estimate(f"bot_wins/{bot}")
    found = share_of((wins.mean if wins else 0.0) * tally.finished, games)
    print(f"  {bot} against {rival}: {in_words(found)} of {games:,}; {games - tally.finished} cut short", flush=True)


def fiefdom(lab: Lab) -> None:
    for settings in ((), ("cards.dragon_hoard.supply=0",)):
        version = version_of("tests/toys/fiefdom", *settings)
        duel(lab, version, taught(lab, version), "plain-money", 1000)
    print(f"  the largest worker has {max(one.memory_info().rss for one in psutil.Process().children()) >> 20} MB")


def exact(lab: Lab) -> None:
    version = version_of("tests/toys/intrigue")
    print(f"  its Sentry names what its Spy saw: {in_words(habits.spy_is_heeded(version, taught(lab, version)))}")
    version = version_of("tests/toys/feint.py")
    print(f"  the best reply wins {habits.best_reply_in_feint(version, taught(lab, version)):.1%}")
    brain = taught(lab, version_of("examples/pig"))
    print(f"  against the optimal player: {in_words(habits.against_optimal_pig(brain))}")


def connect_four(lab: Lab) -> None:
    version = version_of("examples/connect_four")
    brain = taught(lab, version)
    runner = Runner(version, ["search:100"] * 2, "compiled")
    games = [(runner.play(seed), list(zip(runner.movers(), runner.moves(), strict=True)))[1] for seed in range(30)]

    def seconds(bot: str) -> float:
        """To think at every position of the same games."""
        adviser = Adviser(version, bot, "compiled", (("learned", brain),))
        began = process_time()
        for moves in games:
            for made, (seat, _) in enumerate(moves):
                adviser.catch_up(0, moves[:made])
                adviser.move_for(seat, 0)
        return process_time() - began

    idle = seconds("random")
    simulations = int(300 * (seconds("search:1000") - idle) / (seconds("learned-search:300") - idle))
    print(f"  learned-search:{simulations} takes as long as search:1000")
    duel(lab, version, brain, "search:1000", 1000, f"learned-search:{simulations}")
    duel(lab, version, brain, "search:1000", 400)


def others(lab: Lab) -> None:
    for game, players in (("banquet", 2), ("banquet", 4), ("hamlet", 2), ("hamlet", 4), ("skirmish", 2)):
        version = version_of(f"tests/toys/{game}", players=players)
        duel(lab, version, taught(lab, version), "rule-of-thumb", 600)


def speed(_: Lab) -> None:
    """On one core, in this process. Practice is the games and the learning; the rest is tests and merging."""
    version, practice = version_of("tests/toys/fiefdom"), [0.0]

    def timed(some: list[Task]) -> list[object]:
        began, results = process_time(), in_this_process(some)
        practice[0] += (process_time() - began) * (some[0][0] is tasks.practise)
        return results

    train(TrainingRequest(version, seed=1, effort=0.001))  # compiles
    for effort in (0.01, 0.015, 0.02, 0.05, 1.0):
        practice[0], began = 0.0, process_time()
        bot = train(TrainingRequest(version, seed=1, effort=effort), timed)
        seconds, wins = process_time() - began, habits.duel(version, bot.brain, "learned", "plain-money", 400)
        print(f"Effort {effort}: {seconds:.1f} s, and wins {in_words(wins)} against plain-money.", end=" ")
        print(f"{bot.history.decisions / practice[0]:,.0f} decisions a second of practice.", flush=True)


def large(game: str, players: int, lab: Lab, *, from_nothing: bool = False) -> None:
    version = version_of(game, players=players)
    brain = taught(lab, version, from_nothing=from_nothing)
    duel(lab, version, brain, "heuristic", 200 if from_nothing else 1000 if game == "chaos-stone" else 2000)
    if from_nothing:
        duel(lab, version, brain, "random", 100)


PARTS: dict[str, Callable[[Lab], None]] = {
    **{part.__name__.replace("_", "-"): part for part in (fiefdom, exact, connect_four, others, speed)},
    **{game: partial(large, game, 2) for game in LARGE},
    **{f"{game}-four": partial(large, game, 4) for game in LARGE},
    **{f"{game}-from-nothing": partial(large, game, 2, from_nothing=True) for game in LARGE},
}
SMALL = list(PARTS)[:5]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=["small", *PARTS])
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["PLAYBENCH_CACHE"] = cache
        with Pool(asked.jobs) as pool:
            for name in (name for part in asked.parts for name in (SMALL if part == "small" else [part])):
                PARTS[name](Lab(pool, Silence(), effort=asked.effort))


if __name__ == "__main__":
    main()
