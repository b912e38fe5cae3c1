import json
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

import playbench
from playbench.cli.commands.odds import odds
from playbench.errors import BadInputError, RulesError
from playbench.services.exploiting import exploit
from playbench.services.learning import learn
from playbench.services.playtesting import playtest
from playbench.services.printing import PrintOptions, print_sheet
from playbench.services.runs.output_folder import output_folder
from playbench.services.runs.setup import RunOptions, Silence
from playbench.services.runs.variants import Base
from playbench.services.sweeping import sweep
from playbench.services.tuning import tune
from playbench.sheets.cards import Hints
from tests.support import COMMAND, FIXTURES, compare, toy, version_of

WALK = toy("long_walk")


def options(out, force=False, **changes):
    usual = {"bots": ["random"], "games": 24, "depth": "quick", "is_in_process": True, "backend": "interpreted"}
    return RunOptions(**usual | changes, out=out, force=force)


def print_a_card(out, force):
    (sheet := out.parent / "cards.csv").write_text("name,text\nFox,Quick\n")
    print_sheet(sheet, PrintOptions(out=out, force=force), Hints())


COMMANDS = {
    "playtest": lambda out, force: playtest(version_of(WALK, "head=900"), options(out, force)),
    "compare": lambda out, force: compare(Base(WALK), ["head=900"], options(out, force)),
    "sweep": lambda out, force: sweep(version_of(WALK), ["head=0,9"], [], options(out, force)),
    "tune": lambda out, force: tune(version_of(WALK), ["extra_rounds=0,5"], ["rounds=7..10"], options(out, force)),
    "exploit": lambda out, force: exploit(
        version_of(toy("homestead")), options(out, force, bots=[], games=2), trials=0
    ),
    "print": print_a_card,
    "odds": lambda out, force: odds("2d6", out=out, force=force),
}


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("force", [False, True])
def test_no_command_may_write_where_another_run_is_at_work(tmp_path, command, force):
    with output_folder(tmp_path / "out", "", force=False) as out, pytest.raises(BadInputError, match="Another run"):
        COMMANDS[command](out, force)


def test_two_trainings_cannot_save_to_one_file(tmp_path):
    class Rival(Silence):
        def start(self, *_):
            learn(version_of(toy("nim")), options(tmp_path / "bot.json", effort=0.01))

    with pytest.raises(BadInputError, match="Another run"):
        learn(version_of(toy("nim")), options(tmp_path / "bot.json", effort=0.011, progress=Rival()))
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "odds"])
def test_force_removes_all_that_another_command_wrote_and_nothing_else(tmp_path, command):
    out = tmp_path / "out"
    COMMANDS[command](out, False)
    mine = {"notes.txt": b"mine", "examples": False, "examples/best.json": b"{}", ".notes.txt.partial": b"mine"}
    (out / "examples").mkdir(exist_ok=True)
    for name in mine.keys() - {"examples"}:
        (out / name).write_bytes(mine[name])
    with pytest.raises(BadInputError, match="--force"):
        COMMANDS["odds"](out, False)
    COMMANDS["odds"](out, True)
    assert contents(out) == mine | {"report.html": (out / "report.html").read_bytes()}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_with_force_replaces_the_files_of_format_1(tmp_path, command):
    (out := tmp_path / "out").mkdir()
    earlier = {"results.json": "tuning", "study.json": "study", "counter-bot.json": "bot", "fault-2.json": "record"}
    for name, kind in earlier.items():
        shutil.copy(FIXTURES / f"{kind}-format-1.json", out / name)
    before = contents(out)
    COMMANDS[command](out, True)
    assert not before.items() & contents(out).items()


@pytest.mark.parametrize("name", ["tuned.toml", "games.csv", "results.json", "study.json", "print.json"])
def test_a_file_of_ones_own_with_a_runs_name_needs_force_and_is_never_removed(tmp_path, name):
    mine = {name: b'{"files": ["notes.txt"]}', "notes.txt": b"mine"}
    for own, content in mine.items():
        (tmp_path / own).write_bytes(content)
    with pytest.raises(BadInputError, match="--force"):
        COMMANDS["tune"](tmp_path, False)
    COMMANDS["odds"](tmp_path, True)
    assert mine.items() <= contents(tmp_path).items()


def test_force_does_not_remove_a_file_that_the_run_reads(tmp_path):
    COMMANDS["tune"](tmp_path, False)
    with pytest.raises(BadInputError, match=r"would remove .*tuned\.toml"):
        compare(Base(WALK), [str(tmp_path / "tuned.toml")], options(tmp_path, force=True))


def test_a_forced_run_that_fails_leaves_the_earlier_one_whole(tmp_path):
    COMMANDS["compare"](tmp_path, False)
    before = contents(tmp_path)
    with pytest.raises(RulesError):
        playtest(version_of(WALK, "cliff=5"), options(tmp_path, force=True))
    assert contents(tmp_path) == before | {"fault.json": (tmp_path / "fault.json").read_bytes()}


@contextmanager
def an_endless_run(out):
    arguments = ["--bots", "random", "--games", "90000000", "--jobs", "1", "--backend", "interpreted", "--force"]
    with subprocess.Popen([*COMMAND, "playtest", WALK, *arguments, "--out", out], stderr=subprocess.DEVNULL) as process:
        try:
            while not (out / ".games.csv.partial").exists():
                assert process.poll() is None
                time.sleep(0.02)
            yield
        finally:
            process.kill()


def test_a_run_in_another_process_holds_its_folder_until_it_is_killed_and_costs_nothing(tmp_path):
    COMMANDS["playtest"](tmp_path, False)
    before = contents(tmp_path)
    with an_endless_run(tmp_path), pytest.raises(BadInputError, match="Another run"):
        COMMANDS["sweep"](tmp_path, True)
    assert before.items() <= contents(tmp_path).items()
    COMMANDS["odds"](tmp_path, True)
    assert list(contents(tmp_path)) == ["report.html"]


def test_a_playtest_keeps_its_own_games_when_its_folder_is_used_again(tmp_path):
    def first_move(known, moves, dice):
        return moves[0]

    first = playbench.load(WALK).playtest(first_move, games=3, quick=True, out=tmp_path)
    second = playbench.load(WALK).playtest(first_move, games=5, quick=True, out=tmp_path, force=True)
    assert json.loads((tmp_path / "results.json").read_text())["games"] == 5
    shutil.rmtree(tmp_path)
    assert (len(first.games), len(second.games)) == (3, 5)
