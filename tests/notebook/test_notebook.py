import subprocess
import sys

import pytest

import playbench
from playbench.bots.host.suggestion import bot_move
from playbench.kit import HIDDEN, Bot
from playbench.services.new_game import new_game
from playbench.services.replaying import replay_file
from tests.support import EXAMPLES, run, toy


def test_the_designers_example_can_be_stepped_copied_and_saved(tmp_path):
    match = playbench.load("outbid", players=2, settings={"purse": 3}).start()
    assert (match.waiting, match.moves()) == ([0, 1], ["bid 1", "bid 2", "bid 3"])
    match.play("bid 2", seat=1)
    assert (match.view(0).bids.bidders[1].amount, match.view(0).players[1].purse) == (0, HIDDEN)
    other = match.copy()
    with pytest.raises(playbench.BadInputError, match="not a legal move"):
        match.play("bid 4")
    match.play("bid 3")
    match.play("bid 1")
    assert (match.scores, match.winners, other.waiting, other.log()) == ([1, 1], [0, 1], [0], ["Player 2 has bid."])
    match.save(tmp_path / "game.json")
    assert replay_file(tmp_path / "game.json").result.scores == [1, 1]


def test_a_search_takes_a_win_and_is_the_same_compiled_as_interpreted():
    match = playbench.load(EXAMPLES / "connect_four").start(5)
    for column in (1, 7, 2, 7):
        match.play(f"drop in {column}")
    assert match.suggest("search:40") == match._inner.text(bot_move(match._inner, 0, "search:40"))
    for column in (3, 6):
        match.play(f"drop in {column}")
    assert match.suggest("search:300") == "drop in 4"


def test_bots_written_in_a_notebook_are_playtested_and_the_games_come_as_a_table(tmp_path):
    class Spender(Bot):
        def choose(self, known, moves, dice):
            return moves[-1]

    def miser(known, moves, dice):
        assert known.view.players[1 - known.seat].purse == HIDDEN
        return moves[0]

    played = playbench.load("outbid", players=2).playtest([miser, Spender()], games=20, quick=True, out=tmp_path)
    assert played.results["by_bot"]["my-miser"]["win_rate"]["mean"] == 1
    assert len(played.games) == 20
    assert played.games[1].items() >= {"game": 1, "bot_0": "my-spender", "score_0": 1, "score_1": 9, "win_1": 1}.items()
    assert played.report.exists()
    with pytest.raises(playbench.BadInputError, match="is not a bot"):
        playbench.load("outbid").playtest(Spender)


def test_a_script_needs_no_guard_to_use_worker_processes(tmp_path):
    script = (
        f"import playbench\nprint(len(playbench.load({toy('nim')!r}).playtest('random', games=9, quick=True).games))"
    )
    (tmp_path / "mine.py").write_text(script)
    done = subprocess.run([sys.executable, "mine.py"], cwd=tmp_path, capture_output=True, text=True, timeout=200)
    assert (done.stdout, done.stderr) == ("9\n", "")


def test_a_new_game_passes_its_own_tests_and_is_never_written_over(tmp_path):
    assert run("new", "Soup Pot", cwd=tmp_path).returncode == 0
    tests = subprocess.run([sys.executable, "-m", "pytest", "Soup Pot"], cwd=tmp_path, capture_output=True, text=True)
    assert "2 passed" in tests.stdout, tests.stdout
    assert playbench.load(tmp_path / "Soup Pot", preset="small-pot").rulebook.startswith("# Soup Pot")
    for name, message in (("Soup Pot", "already exists"), ("outbid", "already a game"), ('a"b', "cannot be called")):
        with pytest.raises(playbench.BadInputError, match=message):
            new_game(tmp_path / name)


def test_your_own_bot_does_not_stay_in_the_game():
    def first(known, moves, dice):
        return moves[0]

    playbench.load("outbid").start().suggest(first)
    with pytest.raises(playbench.BadInputError, match="Unknown bot"):
        playbench.load("outbid").start().suggest("my-first")
