"""This version against the last release, in turns. Run it on an otherwise idle machine.

Install the release into an environment of its own, and name that one's Python:
    git worktree add ../release 62b269e
    python -m venv ../release/.venv && ../release/.venv/bin/pip install ../release
Run: scripts/python dev -m benchmarks.release ../release/.venv/bin/python [commands] [tables]
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import tables as table_load

COMMANDS = {
    "A quick playtest of Outbid (aim: 3)": ("outbid --quick --bots heuristic", 7),
    "20,000 games of Hunt or Gather (aim: 3)": ("hunt-or-gather --quick --games 20000 --bots heuristic", 3),
}
PAUSES = (5, 4, 3, 2.5, 2, 1.5, 1)
MOST_MILLISECONDS = 100


def seconds_for(python: str, options: str) -> float:
    with tempfile.TemporaryDirectory() as out:
        command, began = [python, "-m", "playbench", "playtest", *options.split(), "--out", "run"], perf_counter()
        subprocess.run(command, cwd=out, check=True, capture_output=True)
        return perf_counter() - began


def commands(release: str) -> None:
    for what, (options, repeats) in COMMANDS.items():
        # The first of each fills the cache of compiled code.
        _, *pairs = ((seconds_for(sys.executable, options), seconds_for(release, options)) for _ in range(1 + repeats))
        ours, theirs, ratio = map(median, zip(*((a, b, b / a) for a, b in pairs), strict=True))
        print(f"{what}: {ours:.1f} s against {theirs:.1f} s, {ratio:.1f} times as fast", flush=True)


def tables(release: str) -> None:
    """Each is given shorter pauses until its p95 passes the limit."""
    most, within = dict.fromkeys((sys.executable, release), 0.0), [sys.executable, release]
    for pause in PAUSES:
        for python in within.copy():
            print("The release" if python == release else "This version", end=", ")
            rate, p95 = table_load.measure_a_new_server(table_load.TABLES, pause, python=python)
            if p95 < MOST_MILLISECONDS:
                most[python] = rate
            else:
                within.remove(python)
    ours, theirs = most.values()
    print(f"People's moves a second with p95 under {MOST_MILLISECONDS} ms (aim: 5 times): {ours:.0f} and {theirs:.0f}")


if __name__ == "__main__":
    for part in (commands, tables):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part(str(Path(sys.argv[1]).absolute()))
