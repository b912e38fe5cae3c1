"""Chaos Stone: its speed, its bots and its balance, and what the target does to a game.

Run: scripts/python dev benchmarks/chaos_stone.py [speed] [strength] [fairness] [searched] [targets]
Run `speed` on an otherwise idle machine.
"""

import os
import sys
import tempfile
from itertools import combinations, product
from time import perf_counter

from playbench.bots.host.runner import Backend, Runner
from playbench.lab.playtest.findings import in_words
from playbench.lab.playtest.measuring import Detail, key_for
from playbench.lab.statistics.tally import Tally
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import usable_cores
from playbench.lab.workers.scheduler import Lab, Silence
from playbench.services.runs.variants import Base

GAME = "chaos-stone"
SEED = 20_262
GAMES = 600
SHAPE = ("rounds", "minutes", "leader_wins/50", "last_place_wins/50", "lead_changes", "last_one_left", "round_limit")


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


def play(lab: Lab, bots: tuple[str, ...], games: int, preset: str | None = None, detail: Detail = "full") -> Tally:
    return lab.run("", Experiment(Base(GAME, preset, players=len(bots)).version(), bots, SEED, games, detail=detail))


def show(tally: Tally, *measures: str) -> None:
    for measure in measures:
        found = tally.estimate(measure)
        print(f"  {measure}: {in_words(found) if found else 'never'}", flush=True)


def strength() -> None:
    with Pool(usable_cores()) as pool:
        for bot, rival, games in (
            ("heuristic", "random", 1000),
            ("normal", "easy", 1000),
            ("search:32", "heuristic", 200),
        ):
            print(f"{bot} against {rival}, {games} games:")
            show(play(Lab(pool, Silence()), (bot, rival), games), f"bot_wins/{bot}")


def show_fairness(bot: str, games_by_players: dict[int, int]) -> None:
    factions = [key_for(row.name) for row in Base(GAME).version().settings.factions]
    with Pool(usable_cores()) as pool:
        for players, games in games_by_players.items():
            print(f"{players} {bot} bots, {games} games:")
            tally = play(Lab(pool, Silence()), (bot,) * players, games, detail="outcomes")
            match_ups = [f"finishes_ahead/{one}/{other}" for one, other in combinations(factions, 2)]
            show(tally, "cut_short", *(match_ups if players == 2 else (f"role_wins/{name}" for name in factions)))


def fairness() -> None:
    show_fairness("heuristic", {4: 4000, 2: 6000, 3: 1000})


def searched() -> None:
    show_fairness("search:8", {2: 600, 4: 120})


def targets() -> None:
    with Pool(usable_cores()) as pool:
        for players, preset in product((4, 2), (None, "medium", "short")):
            print(f"{players} heuristic bots, preset {preset}, {GAMES} games:")
            tally = play(Lab(pool, Silence()), ("heuristic",) * players, GAMES, preset)
            show(tally, *SHAPE)
            if (players, preset) == (4, None):
                uses = sorted((tally.estimate(name).mean, name) for name in tally.scales if name.startswith("used/"))
                show(tally, uses[0][1])


if __name__ == "__main__":
    for part in (speed, strength, fairness, searched, targets):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
