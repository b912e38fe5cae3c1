"""Chaos Stone's factions, plans, purchases and length."""

from itertools import combinations, product
from typing import Final

import numpy as np

from benchmarks.balance.bench import SEARCH, Bench, seats, show
from playbench.lab.choices.experiments import Experiments
from playbench.lab.choices.screening import counted_in
from playbench.lab.choices.trials import Player, Trial, mean_of
from playbench.lab.playtest.findings import in_words
from playbench.lab.statistics.estimates import Scale

GAME: Final = "chaos-stone"
FACTIONS: Final = ("humanity", "rhuds", "bionids", "coven")
PLANS: Final = ("heuristic", "heuristic:rusher", "heuristic:builder", "heuristic:raider")
SITTER: Final = "heuristic:[courage=5,boldness=5,zeal=0,aggression=0,march=0]"
"""It takes the Nexus only when that is nearly free."""


def _factions(players: int) -> list[str]:
    if players == 2:
        return [f"finishes_ahead/{one}/{other}" for one, other in combinations(FACTIONS, 2)]
    return [f"role_wins/{name}" for name in FACTIONS]


def factions(bench: Bench, preset: str | None = None) -> None:
    for players, games in ((2, 6000), (3, 2400), (4, 1600)):
        tally = bench.play(bench.version(GAME, players, preset=preset), ("learned",), games)
        show(tally, *_factions(players), *seats(players), "rounds")


def searched(bench: Bench, preset: str | None = None) -> None:
    for players, games in ((2, 900), (3, 240), (4, 160)):
        show(bench.play(bench.version(GAME, players, preset=preset), (SEARCH,), games), *_factions(players))


def intro(bench: Bench) -> None:
    factions(bench, "intro")
    searched(bench, "intro")


def best_reply(bench: Bench) -> None:
    bench.best_reply(bench.version(GAME, 2), 2000)


def plans(bench: Bench) -> None:
    for one, other in combinations(PLANS, 2):
        show(bench.play(bench.version(GAME, 2), (one, other), 1000), f"bot_wins/{one}")
    show(bench.play(bench.version(GAME, 4), PLANS, 1000), *(f"bot_wins/{plan}" for plan in PLANS))
    for players, plan in product((2, 4), (*PLANS[1:3], SITTER)):
        show(bench.play(bench.version(GAME, players), (plan, "learned"), 400), f"bot_wins/{plan}")


def purchases(bench: Bench) -> None:
    """For each unit and technology, a plan that buys it replays those games without it, until one does not gain."""
    version, experiments = bench.version(GAME, 2), Experiments(bench.lab, bench.games_seed, 0, 1.0, 1500)
    games, rivals = range(round(2000 * bench.size)), Player("heuristic")
    trials = [Trial(version, Player(plan), rivals, bench.games_seed, games, is_counted=True) for plan in PLANS]
    screens = [counted_in(results) for results in experiments.play("", trials)]
    rows = {row.name for row in (*version.settings.units, *version.settings.technologies)}
    for subject in (one.subject for one in screens[0].gateways if one.subject.name in rows):
        buying = [np.flatnonzero(screen.amounts(screen.own(subject))).tolist() for screen in screens]
        for plan, bought in sorted(zip(screens, buying, strict=True), key=lambda pair: -len(pair[1])):
            replays = Trial(version, plan.player.without(subject.number), rivals, bench.games_seed, bought[:400])
            gain = mean_of(Scale.DIFFERENCE, plan.games.wins[bought[:400]] - experiments.play("", [replays])[0].wins)
            worth = in_words(gain) if gain else "nothing"
            print(f"  {subject.name}: {plan.player.name} buys it in {len(bought)} games, and gains {worth}", flush=True)
            if gain is None or gain.high >= 0:
                break
        rows.remove(subject.name)
    print("  Never on offer:", ", ".join(sorted(rows)) or "none")


def targets(bench: Bench) -> None:
    for players, preset in product((2, 3, 4), (None, "short", "intro")):
        print(f"Preset {preset}")
        tally = bench.play(bench.version(GAME, players, preset=preset), ("heuristic",), 400, "full")
        show(tally, "rounds", "minutes", "leader_wins/50", "round_limit")


PARTS = (factions, searched, intro, best_reply, plans, purchases, targets)
