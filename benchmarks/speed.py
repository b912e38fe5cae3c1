"""Speed and memory on Hunt or Gather, all in one run. Run it on an otherwise idle machine.

Run: scripts/python dev benchmarks/speed.py
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import psutil

from playbench.bots.host.runner import Backend, Runner
from playbench.services.runs.variants import Base

GAME = "hunt-or-gather"
QUICK = ("--quick", "--bots", "heuristic")
REPEATS = 3


@dataclass(frozen=True)
class Run:
    seconds: float
    starting: float
    playing: float
    worker_megabytes: float
    total_megabytes: float


def start(out: Path, *options: object, game: object = GAME) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-m", "playbench", "playtest", *map(str, (game, "--out", out, "--force", *options))]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def playtest(out: Path, *options: object, game: object = GAME) -> Run:
    """Run the real command, and sample each process's resident memory."""
    began, process = perf_counter(), start(out, *options, game=game)
    parent, peaks = psutil.Process(process.pid), {process.pid: 0.0}
    while process.poll() is None:
        with suppress(psutil.Error):
            for member in (parent, *parent.children()):
                peaks[member.pid] = max(peaks.get(member.pid, 0), member.memory_info().rss / 2**20)
        sleep(0.05)
    assert process.returncode == 0
    timing = json.loads((out / "results.json").read_text())["timing"]
    worker = max(peak for pid, peak in peaks.items() if pid != process.pid)
    return Run(perf_counter() - began, timing["starting"], timing["playing"], worker, sum(peaks.values()))


def games_a_second(bot: str, backend: Backend, games: int) -> float:
    runner = Runner(Base(GAME, players=2).version(), [bot] * 2, backend)
    began = perf_counter()
    for seed in range(games):
        runner.play(seed % 20)  # the same games on both backends
    return games / (perf_counter() - began)


def most_from_two() -> float:
    """What this machine's second core is worth to our compiled games."""
    play = partial(games_a_second, "heuristic", "compiled", 5000)
    with ProcessPoolExecutor(2) as pool:
        alone = pool.submit(play).result()
        return sum(one.result() for one in [pool.submit(play) for _ in range(2)]) / alone


def seconds_to_stop(out: Path) -> float:
    process = start(out, *QUICK, "--games", 1_000_000)
    sleep(6)
    began = perf_counter()
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    return perf_counter() - began


def main(out: Path) -> None:
    first = playtest(out, *QUICK, "--games", 2000)
    print(f"First compile, with starting the workers: {first.starting:.1f} s (aim: under 60)")

    for bot in ("random", "heuristic"):
        fast, slow = games_a_second(bot, "compiled", 2000), games_a_second(bot, "interpreted", 20)
        print(
            f"Two {bot} bots: {fast:,.0f} games/s compiled, {slow:.1f} interpreted: {fast / slow:.0f} times (aim: 40)"
        )

    pairs = [[playtest(out, *QUICK, "--games", 20_000, "--jobs", jobs) for jobs in (1, 2)] for _ in range(REPEATS)]
    ratios = [one.playing / two.playing for one, two in pairs]
    print(f"Two workers against one: {median(ratios):.2f} times, of {[round(r, 2) for r in ratios]} (aim: 1.8)")
    whole = median(one.seconds / two.seconds for one, two in pairs)
    print(f"  The whole command, with its start-up and report: {whole:.2f} times")
    print(f"  Two processes that share nothing, against one: {median(most_from_two() for _ in pairs):.2f} times")
    fast = 20_000 / median(two.playing for _, two in pairs)
    slow = 60 / playtest(out, *QUICK, "--games", 60, "--jobs", 2, "--backend", "interpreted").playing
    print(f"Playtest with its measures: {fast:,.0f} games/s compiled, {slow:.1f} interpreted: {fast / slow:.0f} times")
    print(f"Largest worker: {pairs[0][1].worker_megabytes:.0f} MB, or {first.worker_megabytes:.0f} MB while compiling")
    print(f"Ctrl-C to exit, with the files written: {seconds_to_stop(out):.2f} s (aim: under 2)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PLAYBENCH_CACHE"] = str(Path(scratch, "cache"))
        main(Path(scratch, "out"))
