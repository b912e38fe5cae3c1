import json
import os
import re
import subprocess
import sys

import pytest

from tests.support import FIXTURES, run, toy


def test_games_lists_players_and_presets(tmp_path):
    games = {game["name"]: game for game in json.loads(run("games", "--json", cwd=tmp_path).stdout)}
    assert (games["outbid"]["players"], games["hunt-or-gather"]["players"]) == ([2, 12], [2, 5])
    assert "playtest-13" in games["hunt-or-gather"]["presets"]


def test_rules_gives_the_rulebook_or_the_resolved_settings(tmp_path):
    assert "23 coins" in run("rules", "outbid", "--set", "purse=23", cwd=tmp_path).stdout
    run("rules", "hunt-or-gather", "--set", "animals.bear.life=3", "--export", "mine.toml", cwd=tmp_path)
    settings = json.loads(run("rules", "hunt-or-gather", "--rules", "mine.toml", "--json", cwd=tmp_path).stdout)
    assert settings["animals"]["bear"]["life"] == 3


def test_rules_takes_settings_that_suit_only_a_larger_table(tmp_path):
    done = run("rules", "chaos-stone", "--set", "lineup=[any,any,any]", "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["lineup"] == ["any"] * 3


def test_replay_prints_the_designers_example(tmp_path):
    done = run("replay", FIXTURES / "outbid-designers-example.json", "--json", cwd=tmp_path)
    assert json.loads(done.stdout) == {"finished": True, "scores": [6.5, 0.5, 2, 1], "winners": [0]}


def test_two_people_play_outbid_and_a_mistake_is_asked_again(tmp_path):
    typed = "bid 9\nhint\n2\n3\n1\n"
    done = run(
        "play", "outbid", "--bots", "human,human", "--set", "purse=3", "--save", "g.json", stdin=typed, cwd=tmp_path
    )
    assert "That is not one of the moves" in done.stdout
    assert "A bot would play: bid" in done.stdout
    assert json.loads(run("replay", "g.json", "--json", cwd=tmp_path).stdout)["scores"] == [1, 1]


@pytest.mark.parametrize("game", ["hunt-or-gather", toy("high_card")], ids=["hunt-or-gather", "plain"])
def test_a_person_plays_to_the_end_and_is_told_no_rivals_secret(tmp_path, game):
    done = run("play", game, "--seed", 4, stdin="1\n" * 3000 + "".join(f"{n}\n" for n in range(16)) * 3, cwd=tmp_path)
    assert "Final scores" in done.stdout
    assert all("Player 1" in line for line in done.stdout.splitlines() if "secret" in line)


def test_a_game_left_early_is_kept(tmp_path):
    assert run("play", "outbid", "--save", "g.json", stdin="1\nquit\n", cwd=tmp_path).returncode == 0
    assert len(json.loads((tmp_path / "g.json").read_text())["moves"]) == 4
    assert run("play", "outbid", "--save", "g.json", cwd=tmp_path).returncode == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("playtest outbit", "Did you mean 'outbid'?"),
        ("playtest missing/game.py", "There is no game at"),
        ("playtest hunt-or-gather --preset playtest13", "Did you mean 'playtest-13'?"),
        ("playtest hunt-or-gather --bots heuristic:desiner", "Did you mean 'heuristic:designer'?"),
        ("playtest outbid --bots search:0", "1 to 100000 simulations"),
        ("playtest outbid --bots human", "Unknown bot 'human'"),
        ("playtest outbid --bots random,random --players 3", "2 bots for 3 players"),
        ("playtest outbid --set purs=3", "Did you mean 'purse'?"),
        ("playtest outbid --set purse=0", "from 1 to 1000"),
        ("playtest hunt-or-gather --set equipment.kept=6", "no playable game"),
        ("playtest hunt-or-gather --players 6", "2 to 5 players, not 6"),
        ("playtest outbid --games 0", "--games must be from 1"),
        ("playtest outbid --jobs 0", "--jobs must be from 1"),
        ("playtest outbid --seed -1", "A seed must be"),
        ("playtest outbid --quick --thorough", "not both"),
        ("playtest outbid --rules missing.toml", "Cannot read missing.toml"),
        ("rules outbid --export rules.pdf", "must end in .xlsx or .toml"),
        ("play outbid --save missing/game.json", "a folder that exists"),
        ("replay missing.json", "Cannot read missing.json"),
    ],
)
def test_bad_input_gets_exit_2_and_one_line_and_leaves_nothing(tmp_path, arguments, message):
    done = run(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_help_loads_no_heavy_library():
    code = "import sys, playbench.cli.main; print({'scipy', 'pydantic', 'llvmlite'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


FOR_PRINT_OR_TUNING = {"typst", "ezdxf", "PIL", "openpyxl", "optuna", "cmaes", "icepool", "distributed"}
NOT_NEEDED = {
    "play outbid --bots random": {"numpy", "scipy", "fastapi"},
    "playtest outbid --quick --games 9 --jobs 1 --bots random --backend interpreted": {"llvmlite", "fastapi"},
}


@pytest.mark.parametrize("command", NOT_NEEDED)
def test_a_command_imports_only_the_libraries_that_it_uses(command, tmp_path):
    ran = run(*command.split(), cwd=tmp_path, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"[|] +(\w+)", ran.stderr))
    assert (ran.returncode, "pydantic" in imported) == (0, True)
    assert not imported & (FOR_PRINT_OR_TUNING | NOT_NEEDED[command])
