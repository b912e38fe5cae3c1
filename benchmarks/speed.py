"""Speed and memory on Hunt or Gather, all in one run. Run it on an otherwise idle machine.

Run: scripts/python dev benchmarks/speed.py
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import psutil

from playbench.bots.host.runner import Backend, Runner
from playbench.services.runs.variants import Base

GAME = "hunt-or-gather"
REPEATS = 3


@dataclass(frozen=True)
class Run:
    seconds: float
    starting: float
    playing: float
    worker_megabytes: float
    total_megabytes: float


def start(out: Path, *options: object) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-m", "playbench", "playtest", GAME, "--out", str(out), "--force", *map(str, options)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def playtest(out: Path, *options: object) -> Run:
    """Run the real command, and sample each process's resident memory."""
    began, process = perf_counter(), start(out, *options)
    parent, peaks = psutil.Process(process.pid), {process.pid: 0.0}
    while process.poll() is None:
        with suppress(psutil.Error):
            for member in (parent, *parent.children()):
                peaks[member.pid] = max(peaks.get(member.pid, 0), member.memory_info().rss / 2**20)
        sleep(0.1)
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


def seconds_to_stop(out: Path) -> float:
    process = start(out, "--games", 1_000_000)
    sleep(6)
    began = perf_counter()
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    return perf_counter() - began


def main(out: Path) -> None:
    first = playtest(out, "--quick", "--games", 2)
    print(f"First compile, with starting the workers: {first.starting:.1f} s (aim: under 60)")
    default = playtest(out)
    print(f"Default playtest, once compiled: {default.seconds:.1f} s (aim: about 60 at most)")

    for bot in ("random", "heuristic"):
        fast, slow = games_a_second(bot, "compiled", 2000), games_a_second(bot, "interpreted", 20)
        print(
            f"Two {bot} bots: {fast:,.0f} games/s compiled, {slow:.1f} interpreted: {fast / slow:.0f} times (aim: 40)"
        )

    pairs = [[playtest(out, "--quick", "--games", 8000, "--jobs", jobs) for jobs in (1, 2)] for _ in range(REPEATS)]
    ratios = [one.playing / two.playing for one, two in pairs]
    print(
        f"Two workers against one: {median(ratios):.2f} times, the median of {[round(r, 2) for r in ratios]} (aim: 1.7)"
    )
    whole = median(one.seconds / two.seconds for one, two in pairs)
    print(f"  The whole command, with its start-up and report: {whole:.2f} times")
    fast = 8000 / median(two.playing for _, two in pairs)
    slow = 60 / playtest(out, "--quick", "--games", 60, "--jobs", 2, "--backend", "interpreted").playing
    print(f"Playtest with its measures: {fast:,.0f} games/s compiled, {slow:.1f} interpreted: {fast / slow:.0f} times")

    few, many = (playtest(out, "--quick", "--games", games, "--jobs", 2) for games in (4000, 40_000))
    workers = f"{default.worker_megabytes:.0f} MB, or {first.worker_megabytes:.0f} MB while compiling"
    print(f"Largest worker: {workers} (aim: 500 at most)")
    for name, small, large in (
        ("a worker", few.worker_megabytes, many.worker_megabytes),
        ("all processes", few.total_megabytes, many.total_megabytes),
    ):
        print(
            f"Ten times the games, {name}: {small:.0f} to {large:.0f} MB, {large / small:.2f} times (aim: 1.5 at most)"
        )
    print(f"Ctrl-C to exit, with the files written: {seconds_to_stop(out):.2f} s (aim: under 2)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PLAYBENCH_CACHE"] = str(Path(scratch, "cache"))
        main(Path(scratch, "out"))
