"""Time and memory at ten times the usual games, rows, tables and diary entries. Run it on an otherwise idle machine.

Run: scripts/python dev -m benchmarks.growth
"""

import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

import psutil

from benchmarks.speed import playtest
from tests.support import STARTERS
from tests.web.serving import Server
from tests.web.workbench.owner import Owner

Cost = tuple[float, float]
"""Seconds and megabytes."""


def _warm_playtest(folder: Path, game: object, *options: object) -> Cost:
    playtest(folder / "out", "--quick", "--games", 2000, "--effort", 0.001, game=game)
    run = playtest(folder / "out", *options, game=game)
    return run.seconds, run.total_megabytes


def games(folder: Path, times: int) -> Cost:
    return _warm_playtest(folder, "outbid", "--quick", "--bots", "heuristic", "--games", 6000 * times)


def rows(folder: Path, times: int) -> Cost:
    """A whole playtest of the deck-building starter, with each card for sale there so many times."""
    game = shutil.copytree(STARTERS / "deck_building", folder / "game")
    header, *cards = (game / "data" / "cards.csv").read_text("utf-8").splitlines()
    copies = [card.replace(",", f" {number},", 1) for number in range(2, times + 1) for card in cards[2:]]
    (game / "data" / "cards.csv").write_text("\n".join([header, *cards, *copies]), "utf-8")
    return _warm_playtest(folder, game, "--effort", 0.1, "--games", 1000)


def _on_a_server(fill: Callable[[Owner], object], count: int, folder: Path, times: int) -> Cost:
    """Making them, and then showing and exporting the diary."""
    with Server(folder) as server:
        owner, began = Owner(server), perf_counter()
        for _ in range(count * times):
            fill(owner)
        filled = perf_counter()
        for page in ("diary", "diary.md", "diary.csv", "run"):
            owner.request("GET", f"/workbench/outbid/{page}")
        print(f"  {count * times}: the pages take {perf_counter() - filled:.2f} s")
        return perf_counter() - began, psutil.Process(server.process.pid).memory_info().rss / 2**20


def _finish_a_table(owner: Owner) -> None:
    table = owner.table("standard", "human", "human")
    table.move(0, "bid 10")
    table.move(1, "bid 10")


def _add_an_entry(owner: Owner) -> None:
    players = [{"name": "Ann", "score": 2.0, "rating": 4}, {"name": "Bo", "score": 1.0}]
    owner.post("paper-games", version="standard", date="2026-01-31", minutes=5.0, players=players, notes="Close. " * 30)


JOBS = {
    "games": games,
    "rows": rows,
    "tables": partial(_on_a_server, _finish_a_table, 40),
    "diary entries": partial(_on_a_server, _add_an_entry, 100),
}

if __name__ == "__main__":
    for name, job in JOBS.items():
        with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
            (seconds, megabytes), (more_seconds, more_megabytes) = job(Path(small), 1), job(Path(large), 10)
        print(
            f"Ten times the {name}: {seconds:.1f} s to {more_seconds:.1f}, {more_seconds / seconds:.1f} times;", end=""
        )
        print(f" {megabytes:.0f} MB to {more_megabytes:.0f}, {more_megabytes / megabytes:.2f} times", flush=True)
