import inspect
import os
import pickle
import shutil
import subprocess
import sys

import pytest

from playbench.bots.host.runner import Runner
from playbench.compiler.runtime import native
from playbench.engine.loaded_game import load_game
from playbench.engine.play.match import Match
from playbench.engine.play.views import snapshot
from playbench.errors import RulesError
from playbench.kit import NOBODY
from tests.support import edited_toy, toy, version_of


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("tricks: Public[int]", "tricks: int", "Player.tricks does not say who may see it"),
        ("tricks: Public[int]", "tricks: Public[dict[int, Card]]", "has secrets or pieces inside it"),
        ("played: Public[", "played: Private[", "belongs to no seat"),
        ("choice: Sealed[int]", "choice: Sealed[Card]", "cannot seal a piece"),
        ("    move_limit = 200", "    move_limit = = 200", "line 5\\d: SyntaxError"),
    ],
)
def test_a_faulty_declaration_is_named(tmp_path, old, new, message):
    with pytest.raises(RulesError, match=message):
        load_game(str(edited_toy(tmp_path, "high_card", (old, new))[0]))


def test_a_view_shows_ones_own_hand_and_only_the_size_of_the_rest():
    match = Match(version_of(toy("high_card")), 5)
    own, watched = snapshot(match.view(1)), snapshot(match.view(NOBODY))
    assert [player["hand"] for player in own["players"]] == [[None] * 3, match.state.players[1].hand]
    assert [player["hand"] for player in watched["players"]] == [[None] * 3] * 2
    assert own["deck"] == [None] * 10
    assert set(own["dice"].values()) == set(own["shuffler"].values()) == {None}


def test_two_games_with_the_same_names_keep_their_own_code_in_one_process(tmp_path):
    variant, _ = edited_toy(
        tmp_path,
        "high_card",
        ("    hand: Private", "    extra: Public[int] = 50\n    hand: Private"),
        ("return self.players[seat].tricks", "return self.players[seat].tricks + self.players[seat].extra"),
    )
    runners = [Runner(version_of(game), ["heuristic"] * 2, "compiled") for game in (toy("high_card"), variant)]
    assert [sum(runner.play(1).scores) for runner in runners] == [3, 103]


def test_changing_a_setting_compiles_nothing_and_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYBENCH_CACHE", str(tmp_path))

    def rounds(number, players):
        native.load.cache_clear()
        version = version_of(toy("dice_race"), f"rounds={number}", players=players)
        return Runner(version, ["random"] * players, "compiled").play(0).rounds

    assert (rounds(3, 2), rounds(9, 4)) == (3, 9)
    (cached,) = tmp_path.glob("*.code")
    cached.write_bytes(cached.read_bytes()[:-100])
    assert rounds(5, 2) == 5


def scoring(folder, bonus):
    """Every save has the same size and time, as two in one second may."""
    path, _ = edited_toy(folder, "high_card", ("return self.tricks(seat)", f"return self.tricks(seat) + {bonus}"))
    os.utime(path, (0, 0))
    return version_of(path, players=2)


def test_an_edited_game_loads_afresh_and_the_earlier_one_keeps_its_code(tmp_path):
    first, second = scoring(tmp_path, 1), scoring(tmp_path, 2)
    assert first.game.fingerprint != second.game.fingerprint
    for version, bonus in ((first, 1), (second, 2)):
        assert sum(Runner(version, ["heuristic"] * 2, "interpreted").play(1).scores) == 3 + 2 * bonus
        assert f"+ {bonus}" in inspect.getsource(version.game.rules.score.__code__)  # as the compiler reads it
    assert scoring(tmp_path, 1).game is first.game


def test_a_worker_gets_the_edition_that_it_was_sent_with_the_same_event_codes(tmp_path):
    scoring(tmp_path, 1)
    sent = scoring(tmp_path, 2)
    (tmp_path / "high_card.py").write_text("broken = = 1")
    code = (
        "import pickle, sys; from playbench.bots.host.runner import Runner;"
        "runner = Runner(pickle.load(sys.stdin.buffer), ['heuristic'] * 2, 'interpreted');"
        "print(sum(runner.play(1).scores), runner.log())"
    )
    worker = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(sent), capture_output=True, check=True)
    runner = Runner(sent, ["heuristic"] * 2, "interpreted")
    runner.play(1)
    assert runner.log()
    assert worker.stdout.decode().strip() == f"7 {runner.log()}"


def test_a_folder_reloads_its_other_modules_and_recovers_from_a_bad_save(tmp_path):
    path, _ = edited_toy(tmp_path, "high_card", ('title="High Card"', "title=TITLE"))
    (tmp_path / "__init__.py").write_text("from .words.titles import TITLE\n" + path.read_text())
    (tmp_path / "words").mkdir()
    titles = tmp_path / "words" / "titles.py"
    for title in ("One", "Two"):
        titles.write_text(f"\nTITLE = {title}")
        with pytest.raises(RulesError, match=r"titles\.py.*, line 2: NameError"):
            load_game(str(tmp_path))
        titles.write_text(f"TITLE = {title!r}")
        game = load_game(str(tmp_path))
        assert game.design.title == title
    for stray in (".venv/library.py", "data/tables.sqlite"):
        (tmp_path / stray).parent.mkdir()
        (tmp_path / stray).touch()
    assert load_game(str(tmp_path)) is game


def test_a_copy_of_a_built_in_game_plays_by_its_own_files(tmp_path):
    shutil.copytree(load_game("outbid").folder, tmp_path / "mine")
    rules = tmp_path / "mine" / "rules" / "game.py"
    rules.write_text(rules.read_text() + "\nOutbid.move_limit = 7\n")
    assert load_game(str(tmp_path / "mine")).rules.move_limit == 7 != load_game("outbid").rules.move_limit
