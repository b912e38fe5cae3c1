import csv
import json
import os
import shlex
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from tests.support import COMMAND, FIXTURES, edited_toy, run, toy


def playtest(folder, *arguments, **options):
    done = run(
        "playtest", *arguments, *["--bots", "heuristic"] * ("--bots" not in arguments), "--json", cwd=folder, **options
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def without_what_may_differ(document):
    findings = [
        finding | {"examples": [Path(path).read_text() for path in finding["examples"]]}
        for finding in document["findings"]
    ]
    return document | {"backend": None, "timing": None, "findings": findings}


@pytest.mark.parametrize(
    "arguments",
    [
        ("outbid", "--games", 40, "--players", 3),
        pytest.param(("hunt-or-gather", "--games", 4, "--quick", "--bots", "heuristic,random"), marks=pytest.mark.slow),
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_seed_gives_the_same_results_with_one_worker_or_two_and_on_either_backend(tmp_path, arguments):
    ways = {"one": ("--jobs", 1), "two": ("--jobs", 2), "slow": ("--jobs", 2, "--backend", "interpreted")}
    results = [playtest(tmp_path, *arguments, "--seed", 9, "--out", name, *way) for name, way in ways.items()]
    assert [result["backend"] for result in results] == ["compiled", "compiled", "interpreted"]
    one, two, slow = map(without_what_may_differ, results)
    assert one == two == slow
    assert len({(tmp_path / name / "games.csv").read_text() for name in ways}) == 1
    if "--quick" not in arguments:
        assert playtest(tmp_path, *arguments, "--quick", "--seed", 10)["seats"] != one["seats"]


def test_the_files_agree_with_each_other_and_examples_replay(tmp_path):
    document = playtest(tmp_path, toy("dice_race"), "--games", 500, "--set", "head_start=6", "--out", "out")
    assert json.loads((tmp_path / "out/results.json").read_text()) == document
    with (tmp_path / "out/games.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [int(row["game"]) for row in rows] == list(range(500))
    assert sum(float(row["win_0"]) for row in rows) / 500 == pytest.approx(document["seats"][0]["win_rate"]["mean"])
    assert document["length"]["turns"] == pytest.approx({"mean": 8, "low": 8, "high": 8}, abs=0.01)
    (finding,) = (finding for finding in document["findings"] if finding["kind"] == "seat_advantage")
    replayed = run("replay", finding["examples"][0], "--game", toy("dice_race"), "--json", cwd=tmp_path)
    assert json.loads(replayed.stdout)["winners"] == [0]
    page = (tmp_path / "out/report.html").read_text()
    assert page.index(document["summary"][0]) < page.index("<svg") < page.index(finding["text"])
    assert "Dice &lt;Race&gt;" in page


def test_results_keep_every_key_of_format_1(tmp_path):
    def paths(value, prefix=""):
        inner = value.items() if isinstance(value, dict) else enumerate(value[:1]) if isinstance(value, list) else ()
        return {prefix}.union(*(paths(item, f"{prefix}.{key}") for key, item in inner))

    released = json.loads((FIXTURES / "results-format-1.json").read_text())
    assert paths(released) <= paths(playtest(tmp_path, "outbid", "--games", 200, "--players", 2))


def test_hunt_or_gathers_report_has_every_chart_and_keeps_names_as_text(tmp_path):
    (tmp_path / "plants.csv").write_text("name,ones,twos,threes\n<img src=x>,2,2,2\nnuts,2,2,2\n")
    playtest(tmp_path, "hunt-or-gather", "--games", 120, "--set", "plants=plants.csv", "--out", "out")
    page = (tmp_path / "out/report.html").read_text()
    for title in (
        "How often each seat wins", "minutes</h3>", "Where points come from", "bonuses change the winner",
        "leader at each stage", "fare against each other", "chosen when it is legal", "What each item is worth",
        "price through the game", "stuck at the bottom", "Kills by animal and weapon", "Deaths by animal",
        "Hunt against Gather", "Where on the board",
    ):  # fmt: skip
        assert title in page
    assert page.count("<svg") == page.count("<figure>")
    assert "&lt;img src=x&gt;" in page
    assert page.count("<script") == 1  # the one that sorts the table
    assert not any(markup in page for markup in ("<img", "<link", 'href="http'))


def test_an_earlier_report_is_never_overwritten_unasked(tmp_path):
    arguments = ("playtest", toy("nim"), "--bots", "random", "--games", 4, "--quick")
    assert [run(*arguments, cwd=tmp_path).returncode for _ in range(2)] == [0, 0]
    assert sorted(path.name for path in (tmp_path / "playtests").iterdir()) == ["nim-1", "nim-2"]
    (report := tmp_path / "playtests/nim-1/report.html").write_text("mine")
    refused = run(*arguments, "--out", report.parent, cwd=tmp_path)
    assert (refused.returncode, report.read_text()) == (2, "mine")
    assert "--force" in refused.stderr
    assert run(*arguments, "--out", report.parent, "--force", cwd=tmp_path).returncode == 0
    assert report.read_text() != "mine"


@pytest.mark.parametrize(
    ("fault", "options"),
    [
        ("self.totals[seat + (self.turns == 5) * 9] += 1", ("--backend", "compiled")),
        ("self.totals[seat + (self.turns == 5) * 9] += 1", ("--backend", "interpreted")),
        ("self.totals[seat] += self.dice.below(5 - self.turns)", ("--bots", "heuristic")),
        ("self.totals[seat] += 1 // (7 - self.turns)", ("--bots", "search:20")),
        ("while self.turns == 3: self.totals[seat] = 1", ("--bots", "heuristic")),
        ("while self.turns == 3: self.totals[seat] = 1", ("--bots", "learned")),
    ],
)
def test_a_fault_in_the_rules_gives_its_line_and_a_record_that_reproduces_it(tmp_path, fault, options):
    game, line = edited_toy(tmp_path, "dice_race", ("self.totals[seat] += self.dice.roll(2)", fault))
    failed = run("playtest", game, *options, cwd=tmp_path)
    again = run(*shlex.split(failed.stderr.split("To see it again: playbench ")[1]), cwd=tmp_path)
    for done in (failed, again):
        assert done.returncode == 1
        assert f"{game}, line {line}:" in done.stderr
        assert "Traceback" not in done.stderr


def test_a_game_outside_the_subset_runs_interpreted_and_says_why(tmp_path):
    game, line = edited_toy(tmp_path, "nim", ("self.heap -= stones", "self.heap -= hash(stones)"))
    done = run("playtest", game, "--games", 5, "--bots", "random", "--quick", "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["backend"] == "interpreted"
    assert f"line {line}: hash() is not compiled" in done.stderr
    assert "times slower" in done.stderr
    assert run("playtest", game, "--backend", "compiled", cwd=tmp_path).returncode == 2


def test_without_the_compilers_library_it_runs_interpreted(tmp_path):
    (tmp_path / "llvmlite.py").write_text("raise ImportError('no wheel')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert playtest(tmp_path, "outbid", "--games", 5, "--quick", env=environment)["backend"] == "interpreted"


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(os.name == "nt", reason="sends signals to a process group")
@pytest.mark.parametrize("how", ["Ctrl-C", "kill"])
def test_stopping_leaves_no_worker_and_ctrl_c_keeps_the_finished_games(tmp_path, how):
    command = [
        *COMMAND,
        "playtest",
        "outbid",
        "--bots",
        "heuristic",
        "--games",
        "90000000",
        "--out",
        "out",
        "--jobs",
        "2",
    ]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        partial = tmp_path / "out/.games.csv.partial"
        wait_until(lambda: partial.exists() and partial.stat().st_size > 20_000)
        workers = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT) if how == "Ctrl-C" else process.kill()
        _, errors = process.communicate(timeout=60)

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert len(workers) >= 2
    wait_until(lambda: all(map(has_ended, workers)))
    if how == "Ctrl-C":
        results = json.loads((tmp_path / "out/results.json").read_text())
        assert (process.returncode, results["interrupted"]) == (130, True)
        assert results["games"] == len((tmp_path / "out/games.csv").read_text().splitlines()) - 1 > 100
        assert "stopped early" in (tmp_path / "out/report.html").read_text()
        assert "Traceback" not in errors
