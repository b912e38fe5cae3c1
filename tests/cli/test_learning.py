"""The learned bot in the commands. Each training is brief, and most are shared through the cache."""

import json
import signal
import subprocess

import pytest

import playbench
from playbench.bots.learning.training.loop import TrainingLoop
from playbench.errors import BadInputError, OutsideSubsetError
from playbench.services.exploiting import exploit
from playbench.services.playtesting import playtest
from playbench.services.runs.setup import RunOptions
from playbench.services.runs.variants import Base
from tests.support import COMMAND, FIXTURES, TOYS, compare, edited_toy, run, toy, version_of

FIEFDOM = TOYS / "fiefdom"


def options(folder, **changes):
    return RunOptions(**{"effort": 0.1, "games": 200, "is_in_process": True, "out": folder / "out"} | changes)


def test_learn_saves_a_bot_that_can_be_seated(tmp_path):
    arguments = ("learn", toy("nim"), "--effort", 0.1, "--out", "my bot", "--jobs", 1)
    document = json.loads(run(*arguments, "--json", cwd=tmp_path).stdout)
    assert document["decisions"] > document["games"] > 1000
    assert document["against"].keys() == {"random", "search:50"}
    assert document["against"]["random"]["low"] > 0.8
    assert [point["games"] for point in document["curve"]][-1] == document["games"]
    refused = run(*arguments, cwd=tmp_path)
    assert (refused.returncode, "--force" in refused.stderr) == (2, True)
    bot = f"learned:{tmp_path / 'my bot'}"
    results = playtest(version_of(toy("nim")), options(tmp_path, bots=[bot], depth="quick")).document
    assert (results["bots"], results["seats"][0]["win_rate"]["mean"] > 0.95) == ([bot] * 2, True)
    assert playbench.load(toy("nim")).start().suggest(bot) == "take 2"
    with pytest.raises(BadInputError, match="trained for other rules"):
        playbench.load(toy("nim"), settings={"stones": 9}).start().suggest(bot)


def test_ctrl_c_saves_the_best_so_far(tmp_path):
    command = [*COMMAND, "learn", toy("nim"), "--effort", "3", "--out", "bot"]
    process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert any(line.startswith("After") for line in process.stderr)
    process.send_signal(signal.SIGINT)
    output, errors = process.communicate()
    assert (process.returncode, "Traceback" in errors, "stopped early" in output) == (130, False, True)
    assert playbench.load(toy("nim")).start().suggest(f"learned:{tmp_path / 'bot'}") == "take 2"


def test_a_match_trains_its_bot_on_first_use():
    assert playbench.load(toy("nim"), settings={"stones": 7}).start().suggest("learned", effort=0.05) == "take 3"


@pytest.mark.parametrize("effort", [0, -1, float("nan"), 1e9])
def test_an_impossible_effort_is_refused(effort):
    with pytest.raises(BadInputError, match="--effort"):
        RunOptions(effort=effort)


def test_a_game_with_no_strategy_is_playtested_by_learned_bots_and_the_report_says_how_far_to_trust_them(tmp_path):
    written = playtest(version_of(FIEFDOM), options(tmp_path))
    results, page = written.document, (written.folder / "report.html").read_text()
    duels = {(duel["bot"], duel["field"]): duel["win_rate"]["mean"] for duel in results["trust"]["duels"]}
    assert (results["bots"], results["trust"]["bots_are_weak"]) == (["learned"] * 2, False)
    assert results["length"]["rounds"]["mean"] < 16
    assert min(duels["learned", rival] for rival in ("random", "search:50", "plain-money")) > 0.85
    assert results["trust"]["training"]["still_improving"] is not None
    assert results["trust"]["second_bot_alone_finds"] is not None
    for words in ("How far to trust this", "A second bot", "How the learned bot improved", "against plain-money"):
        assert words in page


def test_weak_bots_are_the_reports_first_sentence(tmp_path):
    written = playtest(version_of(FIEFDOM), options(tmp_path, bots=["search:2"], games=80))
    page = (written.folder / "report.html").read_text()
    assert written.document["trust"]["bots_are_weak"]
    assert page.index("The bots are weak at this game") < page.index("games for 2 players")
    assert "against plain-money" in written.document["trust"]["text"][0]


def test_a_strategy_stays_the_usual_bot_unless_it_is_clearly_beaten(tmp_path):
    """A die roll leaves nothing to learn."""
    results = playtest(version_of(toy("dice_race")), options(tmp_path, depth="quick")).document
    assert results["bots"][0] == "heuristic"
    assert "did not clearly beat the heuristic" in results["trust"]["text"][0]


def test_a_poor_strategy_gives_way_to_a_learned_bot(tmp_path):
    strategy = "class Greedy(Strategy):\n    def rate(self, game, seat, move):\n        return float(move == Take(3))\n"
    game, _ = edited_toy(
        tmp_path,
        "nim",
        ("design = Design(", f"{strategy}design = Design(strategy=Greedy, "),
        ("Settings, UpTo", "Settings, Strategy, UpTo"),
    )
    assert playtest(version_of(game), options(tmp_path, depth="quick")).document["bots"] == ["learned"] * 2


def test_a_game_that_does_not_compile_is_played_by_search_and_learned_names_the_line(tmp_path):
    game, line = edited_toy(tmp_path, "nim", ("self.heap -= stones", "self.heap -= hash(stones)"))
    results = playtest(version_of(game), options(tmp_path, games=4, depth="quick")).document
    assert (results["bots"][0], "does not compile" in results["trust"]["text"][0]) == ("search:50", True)
    with pytest.raises(BadInputError, match=f"only a game that compiles.*line {line}"):
        playtest(version_of(game), options(tmp_path, bots=["learned"], force=True))


def test_in_a_comparison_the_bots_adapt_to_each_variant(tmp_path):
    """With 10 stones the first player wins, and with 12 the second. With 14 the base version's bot is lost."""
    document = compare(
        Base(toy("nim")),
        ["default", "stones=12", "stones=14", "stones=10"],
        options(tmp_path, effort=0.2, depth="quick"),
    ).document
    wins = [variant["seats"][0]["win_rate"]["mean"] for variant in document["variants"]]
    assert wins == pytest.approx([1, 0, 1, 1], abs=0.1)
    assert all(variant["trust"]["training"]["adapted"] for variant in document["variants"])
    assert not any(one["significant"] for one in document["differences"] if one["variant"] == "stones=10")


def test_exploit_trains_a_best_reply_where_there_is_no_strategy(tmp_path):
    """The best reply to random play in Feint wins 73.5%, and an equilibrium far less."""
    document = exploit(version_of(toy("feint")), options(tmp_path, bots=["random"], games=2000, depth="quick")).document
    assert 0.67 < document["win_rate"]["mean"] < 0.77
    assert document["counter"]["beats_field"]
    assert json.loads((FIXTURES / "exploit-format-1.json").read_text()).keys() <= document.keys()
    assert playbench.load(toy("feint")).start().suggest(document["strategy"]) in ("parry", "feint", "lunge")


def test_a_change_that_does_not_matter_is_played_by_the_same_bot(tmp_path):
    """Nobody buys the Jester's Hat, but a dearer one sends training another way."""
    variants = ["default", "cards.jester's_hat.cost=6"]
    document = compare(Base(str(FIEFDOM)), variants, options(tmp_path, depth="quick")).document
    first, second = (variant["trust"]["training"] for variant in document["variants"])
    assert first == second


def test_a_game_whose_inputs_cannot_be_compiled_is_still_playtested(tmp_path, monkeypatch):
    def refuse(_course):
        raise OutsideSubsetError("too odd")

    monkeypatch.setattr(TrainingLoop, "begin", refuse)
    results = playtest(version_of(toy("nim")), options(tmp_path, effort=0.123, games=4, depth="quick")).document
    assert (results["bots"][0], "too odd" in results["trust"]["text"][0]) == ("search:50", True)
