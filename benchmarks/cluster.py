"""A Dask cluster against the local pool, on the same cores. Run it on an otherwise idle machine.

Run: scripts/python dev benchmarks/cluster.py [--seconds N]
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter
from typing import Any

from distributed import LocalCluster

from playbench.lab.workers.process import usable_cores


def playtest(out: Path, games: int, *options: str) -> tuple[float, dict[str, Any]]:
    """The seconds that the whole command takes, and its results."""
    command = [sys.executable, "-m", "playbench", "playtest", "hunt-or-gather", "--quick", "--json", "--force"]
    began = perf_counter()
    done = subprocess.run([*command, "--games", str(games), "--out", out, *options], capture_output=True, check=True)
    return perf_counter() - began, json.loads(done.stdout)


def main(out: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    games = round(parser.parse_args().seconds * 4000 / playtest(out, 4000)[1]["timing"]["playing"], -2)
    local_seconds, local = playtest(out, int(games))
    with LocalCluster(host="127.0.0.1", n_workers=usable_cores(), threads_per_worker=1, dashboard_address=None) as dask:
        dask_seconds, remote = playtest(out, int(games), "--scheduler", dask.scheduler_address)
    playing = [results.pop("timing")["playing"] for results in (local, remote)]
    print(f"{games:,.0f} games on {usable_cores()} cores, with {'the same' if local == remote else 'OTHER'} results.")
    for what, (here, there) in (("Playing", playing), ("The whole command", (local_seconds, dask_seconds))):
        print(
            f"{what}: {here:.1f} s in the pool, and {there:.1f} s on Dask: {there / here:.2f} times (aim: 1.2 at most)"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
