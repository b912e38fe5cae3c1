"""Move latency and memory with many tables in play, against a few. Run it on an otherwise idle machine.

Run: scripts/python dev benchmarks/tables.py [alone] [busy]
"""

import asyncio
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter
from typing import Any

import httpx2
import psutil
from websockets.asyncio.client import connect

SECONDS_TO_SETTLE = 30
SECONDS_MEASURED = 30
TABLES = 200
SECONDS_OF_THOUGHT = (10, 5, 3)
"""The mean pause before each move. On paper, a turn of about five moves took the designer's table 80 seconds."""
FEW_TABLES = (10, 3)


@dataclass
class Load:
    url: str
    think: float
    answered: list[float] = field(default_factory=list)
    """Seconds from sending a move to its answer, which comes once it is stored."""
    drawn: list[float] = field(default_factory=list)
    """And to the new picture on the mover's socket."""


async def sit(load: Load, http: httpx2.AsyncClient, table: str, token: str, random: Random) -> None:
    """One person, who makes a random legal move after each pause for thought."""
    headers = {"Authorization": f"Bearer {token}", "Prefer": "return=minimal"}  # as the page sends
    frames: asyncio.Queue[dict[str, Any]] = asyncio.Queue()

    async def listen() -> None:
        async with connect(f"{load.url.replace('http', 'ws')}/api/tables/{table}/live", proxy=None) as socket:
            await socket.send(json.dumps({"token": token}))
            async for text in socket:
                if (message := json.loads(text))["kind"] == "frame":
                    frames.put_nowait(message | {"arrived": perf_counter()})

    async with asyncio.TaskGroup() as tasks:
        listener, frame = tasks.create_task(listen()), await frames.get()
        while not frame["result"]:
            decision = frame["decision"]
            if decision is None:
                frame = await frames.get()
                continue
            await asyncio.sleep(random.expovariate(1 / load.think))
            began, body = perf_counter(), {"move": random.choice(frame["choices"])["move"], "decision": decision}
            answer = await http.post(f"/api/tables/{table}/moves", json=body, headers=headers)
            answer.raise_for_status()
            load.answered.append(perf_counter() - began)
            while frame["decision"] == decision:
                frame = await frames.get()
            load.drawn.append(frame["arrived"] - began)
        listener.cancel()


async def keep_a_table_in_play(load: Load, number: int) -> None:
    random, game = Random(number), "outbid" if number % 4 == 3 else "hunt-or-gather"
    await asyncio.sleep(random.uniform(0, SECONDS_TO_SETTLE / 2))
    async with httpx2.AsyncClient(base_url=load.url, timeout=60, trust_env=False, verify=False) as http:
        while True:
            seats = ["human", "human", ("easy", "normal", "hard")[number % 3]]
            table = (await http.post("/api/tables", json={"game": game, "seats": seats})).raise_for_status().json()
            await asyncio.gather(*(sit(load, http, table["id"], seat["token"], random) for seat in table["seats"][:2]))


def spread(seconds: list[float]) -> tuple[float, float, float]:
    cuts = quantiles(seconds, n=100)
    return 1000 * cuts[49], 1000 * cuts[94], 1000 * cuts[98]


async def measure(load: Load, tables: int, server: psutil.Process) -> tuple[float, float]:
    """People's moves a second, and the p95 of their answers."""
    async with asyncio.TaskGroup() as tasks:
        playing = [tasks.create_task(keep_a_table_in_play(load, number)) for number in range(tables)]
        await asyncio.sleep(SECONDS_TO_SETTLE)
        load.answered.clear()
        load.drawn.clear()
        server.cpu_percent()
        megabytes = 0.0
        for _ in range(SECONDS_MEASURED):
            await asyncio.sleep(1)
            megabytes = max(megabytes, sum(one.memory_info().rss for one in (server, *server.children())) / 2**20)
        for task in playing:
            task.cancel()
    print(
        f"{tables} tables, {load.think} s a move, {len(load.answered) / SECONDS_MEASURED:.0f} people's moves a second:"
    )
    for name, seconds in (("Answered", load.answered), ("Drawn", load.drawn)):
        print("  {}: median {:.0f} ms, p95 {:.0f} ms, p99 {:.0f} ms".format(name, *spread(seconds)))
    print(f"  Peak memory, with workers: {megabytes:.0f} MB. The server used {server.cpu_percent():.0f}% of a core.")
    return len(load.answered) / SECONDS_MEASURED, spread(load.answered)[1]


def keep_the_workbench_busy(url: str, key: str) -> Callable[[], int]:
    """Starts a playtest that outlasts the measurement, and gives a way to ask how many games it has played."""
    http = httpx2.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=60, trust_env=False)
    job, path = (
        {"kind": "playtest", "players": 3, "options": {"games": 1_000_000}},
        "/api/workbench/hunt-or-gather/jobs",
    )
    http.post(path, params={"version": "standard"}, json=job).raise_for_status()
    return lambda: http.get(path).json()["progress"]["done"]


def measure_a_new_server(
    tables: int, think: float, *, with_a_job: bool = False, python: str = sys.executable
) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as data:
        command = [python, "-m", "playbench", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout
                url = process.stdout.readline().split()[-1]
                games_played = with_a_job and keep_the_workbench_busy(url, Path(data, "owner-key").read_text())
                figures = asyncio.run(measure(Load(url, think), tables, psutil.Process(process.pid)))
                if games_played:
                    print(f"  Meanwhile a playtest played {games_played():,} games. Aim: p95 under 250 ms.")
                return figures
            finally:
                process.terminate()


def alone() -> None:
    few = measure_a_new_server(*FEW_TABLES)[1]
    for seconds in SECONDS_OF_THOUGHT:
        ratio = measure_a_new_server(TABLES, seconds)[1] / few
        print(f"  Its p95 is {ratio:.1f} times that of the few tables.", flush=True)
    print(f"Aims, at {TABLES} tables: p95 under 100 ms, and under 1,000 MB.")


def busy() -> None:
    quiet, with_a_job = (
        measure_a_new_server(TABLES, SECONDS_OF_THOUGHT[0], with_a_job=job)[1] for job in (False, True)
    )
    print(f"  During a playtest, p95 is {with_a_job / quiet:.1f} times what it is without one.")


if __name__ == "__main__":
    for part in (alone, busy):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
