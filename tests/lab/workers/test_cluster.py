"""A real scheduler and workers, on loopback."""

import json
import os
import pickle
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

from playbench.bots.learning.cache import CacheEntry
from playbench.bots.learning.training.request import TrainingRequest
from playbench.bots.learning.training.train import train
from playbench.errors import BadInputError, RulesError
from playbench.lab.workers import cluster, shipping
from playbench.lab.workers.scheduler import Silence
from playbench.services.learning import learn
from playbench.services.playtesting import playtest
from playbench.services.runs.setup import RunOptions
from tests.support import edited_toy, toy, version_of

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
    process = subprocess.Popen(command, cwd=folder, env=os.environ | {"TMPDIR": str(folder)}, stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def running_cluster(folder, *threads):
    """With a worker for each number of threads."""
    from distributed import Client

    with ExitStack() as stack:
        scheduler = stack.enter_context(dask(folder, "scheduler", "--port", 0, "--scheduler-file", folder / "at.json"))
        while not ((folder / "at.json").exists() and (folder / "at.json").read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads((folder / "at.json").read_text())["address"]
        workers = [stack.enter_context(dask(folder, "worker", address, "--no-nanny", "--nthreads", n)) for n in threads]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(len(threads), timeout=120) if threads else None
        yield address, scheduler, workers


class Saboteur(Silence):
    """Does its deed once, when a tenth of the main batch is in."""

    def __init__(self, deed, games):
        self.deed, self.left = deed, games // 10

    def advance(self, games):
        self.left -= games
        if self.left <= 0 and self.deed:
            self.deed()
            self.deed = None


def comparable(document):
    findings = [finding | {"examples": len(finding["examples"])} for finding in document["findings"]]
    plans = [plan | {"examples": len(plan["examples"])} for plan in document["plans"]]
    return document | {"timing": None, "findings": findings, "plans": plans}


def test_a_shipped_game_gives_the_local_results_though_a_worker_is_killed(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "cluster").mkdir()
    path, _ = edited_toy(tmp_path / "game", "dice_race", ("Dice <Race>", "Shipped"))
    faulty, line = edited_toy(tmp_path, "dice_race", ("self.totals[seat] += self.dice.roll(2)", "self.totals[9] = 1"))
    version, games = version_of(path, "head_start=3", players=3), 1200
    local = playtest(version, RunOptions(bots=["heuristic"], games=games, jobs=1, out=tmp_path / "local"))
    with running_cluster(tmp_path / "cluster", 1, 2) as (address, scheduler, workers):
        saboteur = Saboteur(workers[0].kill, games)
        remote = playtest(
            version,
            RunOptions(bots=["heuristic"], games=games, scheduler=address, out=tmp_path / "remote", progress=saboteur),
        )
        assert workers[0].wait(5) == -9
        assert comparable(remote.document) == comparable(local.document)
        assert (tmp_path / "remote/games.csv").read_text() == (tmp_path / "local/games.csv").read_text()
        assert [copy.read_text() for copy in (tmp_path / "cluster").glob("playbench-*/*.py")] == [path.read_text()] * 2

        plan = TrainingRequest(version_of(toy("nim")), seed=21, effort=0.01)
        taught = learn(plan.version, RunOptions(seed=21, effort=0.01, scheduler=address)).bot
        CacheEntry(plan).path.unlink()
        assert taught == train(plan)

        with pytest.raises(RulesError) as fault:
            playtest(
                version_of(faulty),
                RunOptions(bots=["heuristic"], games=9, scheduler=address, backend="interpreted", out=tmp_path / "f"),
            )
        assert fault.value.place == (str(faulty), line)

        saboteur = Saboteur(scheduler.kill, 10)
        with pytest.raises(BadInputError, match="was lost"):
            playtest(
                version,
                RunOptions(
                    bots=["heuristic"], games=10**6, scheduler=address, out=tmp_path / "lost", progress=saboteur
                ),
            )


def test_a_scheduler_that_is_absent_or_has_no_workers_or_other_versions_gets_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # bound but not listening, so nothing else can answer there
        for address in (f"tcp://127.0.0.1:{ours.getsockname()[1]}", "nonsense://"):
            with (
                pytest.raises(BadInputError, match="Cannot reach a Dask scheduler"),
                cluster.Cluster(address, Silence()),
            ):
                pass
    monkeypatch.undo()
    monkeypatch.setattr(cluster, "SECONDS_FOR_A_WORKER", 0.2)
    with running_cluster(tmp_path) as (address, _, _):
        with pytest.raises(BadInputError, match="has no workers"), cluster.Cluster(address, Silence()):
            pass
        older = {"packages": {"python": "3.9.0", "distributed": "2001.1.1"}}
        monkeypatch.setattr("distributed.versions.get_versions", lambda packages=None: older)  # on this side only
        with (
            pytest.raises(BadInputError, match=r"mismatch: the scheduler has .* Dask 2001\.1\.1"),
            cluster.Cluster(address, Silence()),
        ):
            pass


def test_a_worker_with_another_playbench_or_another_game_refuses_the_task(monkeypatch):
    game = version_of("outbid").game
    with monkeypatch.context() as sender:
        sender.setattr(shipping, "build", lambda: "another")
        from_another_playbench = shipping.packed(len, "abc")
    with monkeypatch.context() as sender:
        sender.setitem(vars(game.sources), "digest", "another")
        of_another_game = shipping.packed(repr, game)
    tasks = (shipping.packed(len, "abc"), from_another_playbench, of_another_game)
    good, *refusals = (pickle.loads(pickle.loads(task))[0] for task in tasks)
    assert good == 3
    assert ["another version of Playbench" in str(refusals[0]), "another version of outbid" in str(refusals[1])] == [
        True
    ] * 2


def test_a_folder_is_shipped_with_its_code_and_data():
    files = version_of("hunt-or-gather").game.files()
    assert next(iter(files)) == "__init__.py"
    assert {"rules/game.py", "data/animals.csv", "presets/playtest-3.toml"} <= files.keys()
    assert list(version_of(toy("nim")).game.files()) == ["nim.py"]
