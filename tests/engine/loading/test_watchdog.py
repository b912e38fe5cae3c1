import subprocess
import sys

import pytest

from playbench.bots.host.runner import Runner
from playbench.engine.loading import watchdog
from playbench.errors import RulesError
from tests.support import edited_toy, run, version_of

ENDS = "self.over = self.heap == 0"


def test_a_call_that_never_returns_is_stopped_at_its_loop(tmp_path, monkeypatch):
    path, line = edited_toy(tmp_path, "nim", (ENDS, "for _ in range(10**18): self.score(0)"))
    runner = Runner(version_of(path), ["random"] * 2, "interpreted")
    monkeypatch.setattr(watchdog, "PATIENCE", 0.3)
    with pytest.raises(RulesError, match="still running") as caught:
        runner.play(0)
    assert caught.value.place.line == line


def test_an_interpreted_playtest_names_an_endless_loop(tmp_path):
    path, line = edited_toy(tmp_path, "nim", (ENDS, "while hash(1): pass"))
    result = run("playtest", path, "--bots", "random", "--games", 2, "--jobs", 1, cwd=tmp_path)
    assert (result.returncode, f"line {line}: RuntimeError: this loop never ends" in result.stderr) == (1, True)


LOOKING_WHILE_COLLECTING = """
import gc, sys, threading, time
from playbench.engine.loading.watchdog import LastingCalls

class Garbage:
    def __init__(self): self.cycle = self
    def __del__(self): time.sleep(1e-5)  # which lets the other thread run

def narrow(depth): return narrow(depth - 1) if depth else sum(range(300))
def wide(depth, *numbers): return wide(depth - 1, *[depth * 1000003] * 3) if depth else sum(range(300))
def work():
    while True: narrow(40), wide(33)

worker = threading.Thread(target=work, daemon=True)
worker.start()
sys.setswitchinterval(1e-5)
gc.set_threshold(3)
for _ in range(2000):
    Garbage()
    LastingCalls().look(worker.ident, lambda code: False)
"""


def test_looking_at_a_busy_thread_survives_the_collector():
    """In a process of its own, since the fault was to read freed memory."""
    result = subprocess.run([sys.executable, "-c", LOOKING_WHILE_COLLECTING], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")
