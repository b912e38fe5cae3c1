"""Star Trader: its speed, its bots, and whether it is the game that it is meant to be.

Run: scripts/python dev benchmarks/star_trader.py [speed] [strength] [balance] [searched]
"""

import sys
from time import process_time

from playbench.bots.host.runner import Backend, Runner
from playbench.engine.loaded_game import load_game
from playbench.lab.playtest.findings import in_words
from playbench.lab.playtest.measuring import Detail
from playbench.lab.statistics.tally import Tally
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import usable_cores
from playbench.lab.workers.scheduler import Lab, Silence
from playbench.services.runs.variants import Base

GAME, SEED, SEARCH = "star-trader", 20_263, "search:8"
SHAPE = (
    "orders_contested", "orders_failed", "shade/sell/alone", "shade/sell/contested", "shade/buy/alone",
    "shade/buy/contested", "leader_wins/50", "last_place_wins/50", "auctions_tied",
)  # fmt: skip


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


def show(lab: Lab, bots: list[str], games: int, measures: list[str], detail: Detail = "outcomes") -> Tally:
    print(f"{', '.join(bots)}: {games} games")
    tally = lab.run("", Experiment(Base(GAME, players=len(bots)).version(), tuple(bots), SEED, games, detail=detail))
    for measure in measures:
        print(f"  {measure}: {in_words(found) if (found := tally.estimate(measure)) else 'never'}", flush=True)
    return tally


def strength(lab: Lab) -> None:
    for bot, rival, games in (("heuristic", "random", 1000), ("normal", "easy", 1000), ("search:40", "heuristic", 60)):
        show(lab, [bot, rival], games, [f"bot_wins/{bot}"])


def seats(players: int) -> list[str]:
    return [f"seat_wins/{seat}" for seat in range(players)]


def balance(lab: Lab) -> None:
    for players in (2, 3, 4):
        show(lab, ["heuristic"] * players, 6000, seats(players))
    tally = show(lab, ["heuristic"] * 4, 1000, list(SHAPE), "full")
    routes = {
        name: found for name in tally.scales if name.startswith("route_share/") and (found := tally.estimate(name))
    }
    best = max(routes, key=lambda name: routes[name].mean)
    print(f"  {best}, the best of {len(routes)}: {in_words(routes[best])}")
    personas = [f"heuristic:{name}" for name in load_game(GAME).design.personas]
    show(lab, ["heuristic", *personas], 4000, [f"bot_wins/{bot}" for bot in ("heuristic", *personas)])
    for persona in personas:
        show(lab, [persona, *["heuristic"] * 3], 2000, [f"bot_wins/{persona}"])


def searched(lab: Lab) -> None:
    show(lab, [SEARCH] * 4, 120, [*seats(4), *SHAPE], "full")
    personas = [f"heuristic:{name}" for name in load_game(GAME).design.personas]
    show(lab, [SEARCH, *personas], 60, [f"bot_wins/{bot}" for bot in (SEARCH, *personas)])


if __name__ == "__main__":
    with Pool(usable_cores()) as pool:
        for part in (speed, strength, balance, searched):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Lab(pool, Silence()))
