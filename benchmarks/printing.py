"""Printing a list of cards, each with its own text and a back. Run it on an otherwise idle machine.

Run: scripts/python dev benchmarks/printing.py
"""

import csv
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random
from time import perf_counter, sleep

import psutil

WORDS = ("draw", "discard", "gain", "one", "three", "gold", "card", "each", "player", "until", "turn", "your", "hand")


def write_list(path: Path, cards: int) -> None:
    random = Random(cards)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(("Name", "Type", "Cost", "Text", "Back"))
        for number in range(cards):
            text = " ".join(random.choices(WORDS, k=random.randint(8, 60)))
            rows.writerow((f"Card {number}", random.choice(("Spell", "Beast", "Relic")), number % 9, text, "Deck"))


def measure(folder: Path, cards: int) -> tuple[float, float]:
    """The whole command's seconds, and its most resident megabytes."""
    write_list(folder / f"{cards}.csv", cards)
    command = [sys.executable, "-m", "playbench", "print", f"{cards}.csv"]
    began, most = perf_counter(), 0
    process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            most = max(most, process.memory_info().rss)
        sleep(0.02)
    assert process.returncode == 0
    return perf_counter() - began, most / 2**20


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        first = None
        for count in (500, 1000, 2500, 5000):
            seconds, megabytes = measure(Path(scratch), count)
            first = first or seconds / count
            ratio = seconds / count / first
            print(f"{count:5,} cards: {seconds:5.1f} s, {megabytes:4.0f} MB, {ratio:.2f} times the time a card")
