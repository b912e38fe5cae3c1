"""A Dask cluster against the local pool, on the same cores. Run it on an otherwise idle machine.

Run: scripts/python dev benchmarks/cluster.py [COMMAND...]
"""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time

from distributed import Client, LocalCluster

from playbench.lab.workers.cluster import Cluster
from playbench.lab.workers.process import usable_cores

GAME = Path(__file__).parent.parent / "examples" / "fiefdom"
COMMANDS = {
    "batch": "playtest hunt-or-gather --quick --bots heuristic --games 20000",
    "learn": f"learn {GAME} --effort 0.5",
    "playtest": f"playtest {GAME} --effort 0.25",
    "compare": f"compare {GAME} cards.Forge.cost=2 --effort 0.25 --games 2000",
    "sweep": "sweep hunt-or-gather --vary animals.bear.life=2..6 --bots heuristic --games 2000",
    "tune": "tune hunt-or-gather --vary animals.bear.life=2..6 --target fair-seats --bots heuristic --games 1000",
    "exploit": "exploit hunt-or-gather --bots heuristic --trials 8 --games 500",
}
EMPTY_TASKS = 1000


def seconds_for(command: str, scratch: Path, *options: str) -> float:
    """Code stays compiled, but every bot is trained anew."""
    shutil.rmtree(scratch / "cache" / "bots", ignore_errors=True)
    with tempfile.TemporaryDirectory() as folder:
        began = perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "playbench", *command.split(), *options], cwd=folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return perf_counter() - began


def new_cluster() -> LocalCluster:
    return LocalCluster(host="127.0.0.1", n_workers=usable_cores(), threads_per_worker=1, dashboard_address=None)


def cost_of_a_batch(dask: LocalCluster) -> float:
    """The processor seconds of this process, which holds the scheduler and the client, for a task of a batch's size."""
    with Client(dask) as client:
        began = process_time()
        for _ in range(EMPTY_TASKS):
            client.submit(pickle.loads, pickle.dumps(os.urandom(50_000)), pure=False).result()
        return (process_time() - began) / EMPTY_TASKS


def main(scratch: Path) -> None:
    seconds_for(f"playtest {GAME} --quick --effort 0.001", scratch)
    seconds_for("playtest hunt-or-gather --quick --effort 0.001 --games 2000", scratch)
    for name in sys.argv[1:] or COMMANDS:
        here = seconds_for(COMMANDS[name], scratch)
        with new_cluster() as dask:
            there = seconds_for(COMMANDS[name], scratch, "--scheduler", dask.scheduler_address)
            print(f"{name}: {here:.1f} s in the pool, and {there:.1f} s on Dask: {there / here:.2f} times (aim: 1.2)")
            print(f"  {dask.scheduler.n_tasks} tasks", flush=True)
    with new_cluster() as dask:
        cost = cost_of_a_batch(dask)
    print(f"A batch costs the scheduler and the client {1000 * cost:.1f} ms.")
    print(
        f"At {Cluster.batch_seconds:g} s a batch, one core of theirs feeds {Cluster.batch_seconds / cost:.0f} workers."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        os.environ["PLAYBENCH_CACHE"] = str(Path(place, "cache"))
        main(Path(place))
