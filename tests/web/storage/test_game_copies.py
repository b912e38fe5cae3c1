"""No edit changes a game that has begun, or the numbers of a saved version."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from playbench.engine.loaded_game import load_game
from playbench.web.games.catalogue import Catalogue
from playbench.web.storage.game_copies import GameCopies
from playbench.web.workbench.store import WorkbenchStore
from playbench.web.workbench.versions.library import Versions
from tests.support import FIXTURES, edited_toy
from tests.web.serving import Server, Table, wait_for

TAKES = "self.heap -= stones"
WITH_GOLD = (
    ("    heap: Public[int]", "    heap: Public[int]\n    gold: Public[int]"),
    ("from typing import Annotated", "from pathlib import Path\nfrom typing import Annotated"),
)


def save(folder, gold):
    edited_toy(folder, "nim", (TAKES, f"{TAKES}; self.gold += {gold}"), *WITH_GOLD)


def gold_of(table):
    return table.state(0)["view"]["gold"]


def last_frame(table):
    return table.get(None, "/replay", step=99).json()


def test_a_table_keeps_its_rules_to_its_end_and_in_its_replay_across_restarts(tmp_path):
    (tmp_path / "gold.txt").write_text("1")
    save(tmp_path, 'int(Path(__file__).with_name("gold.txt").read_text())')
    with Server(tmp_path, tmp_path / "nim.py", "--effort", 0.001) as server:
        going, over = (server.table("nim", "human", "human", settings={"stones": 4}) for _ in range(2))
        for table, seat in ((going, 0), (over, 0), (over, 1)):
            table.move(seat, "take 2" if table is over else "take 1")
        replay = last_frame(over)
        (tmp_path / "gold.txt").write_text("5")
        wait_for(lambda: "Reloaded" in server.output.read_text())
        assert going.move(1, "take 1")["view"]["gold"] == 2

        server.kill()
        save(tmp_path, 10)
        server.start()
        assert (gold_of(going), gold_of(over), last_frame(over)) == (2, 2, replay)
        assert going.post(0, "/hint").json()["move"] == "take 2"
        assert going.move(0, "take 2")["view"]["gold"] == 3
        rematch = Table(server, going.post(0, "/rematch").json()["id"], going.tokens)
        assert rematch.move(1, "take 1")["view"]["gold"] == 10

        server.kill()
        shutil.rmtree(tmp_path / "data" / "editions")
        server.start()
        assert (gold_of(over), over.state(0)["read_only"]) == (2, True)


def test_a_table_of_schema_1_takes_the_rules_that_the_server_first_starts_with(tmp_path):
    save(tmp_path, 1)
    with Server(tmp_path, tmp_path / "nim.py") as server:
        table = server.table("nim", "human", "human")
        table.move(0, "take 1")
        server.kill()
        with closing(sqlite3.connect(tmp_path / "data" / "tables.sqlite")) as database, database:
            database.execute("UPDATE tables SET edition = NULL, setup = json_set(setup, '$.fingerprint', 'old')")
            database.execute("UPDATE standings SET content = json_remove(content, '$.checksum')")
        server.start()
        save(tmp_path, 10)
        wait_for(lambda: "Reloaded" in server.output.read_text())
        assert table.move(1, "take 1")["view"]["gold"] == 2


def test_the_copy_of_an_installed_game_runs_its_own_files(tmp_path):
    installed, game_copies = load_game("outbid"), GameCopies(tmp_path)
    copy = game_copies.offer(game_copies.keep(installed))
    assert copy.game.design.rules is not installed.design.rules
    assert (copy.game.fingerprint, copy.cover) == (installed.fingerprint, Catalogue().offer("outbid").cover)


STONES = '    stones: int = setting(10, "Stones in the heap.", 1, 50)'


@pytest.mark.parametrize("has_the_table", [False, True])
def test_a_saved_version_keeps_the_first_value_of_what_the_game_gains_later(tmp_path, has_the_table):
    def versions(settings, column="", cells=None):
        (tmp_path / "data").mkdir(exist_ok=True)
        (tmp_path / "data" / "prizes.csv").write_text(cells or "name\ncup\n")
        row = (
            "class Rules(",
            f"from playbench.kit import Row\nclass Prize(Row):\n    {column or 'pass'}\nclass Rules(",
        )
        path, _ = edited_toy(tmp_path, "nim", (STONES, STONES + settings), row)
        return Versions(Catalogue([str(path)]).offer("nim"), store)

    prizes = "\n    prizes: tuple[Prize, ...] = ()"
    with closing(WorkbenchStore(tmp_path)) as store:
        first = versions(prizes * has_the_table)
        first.save("Mine", "", "standard", first.offer.settings(None, {"stones": 7}), None)
        versions(f"{prizes}\n    bonus: int = 1", "worth: int = 0", "name,worth\ncup,2\n")
        mine = versions(f"{prizes}\n    bonus: int = 9", "worth: int = 8", "name,worth\ncup,9\n").settings("Mine")
        assert (mine.stones, mine.bonus, mine.prizes[0].worth) == (7, 1, 2)
        assert versions(prizes * has_the_table).settings("Mine").stones == 7


def test_a_version_saved_before_a_built_in_game_gained_a_column_plays_without_it(tmp_path):
    released = json.loads((FIXTURES / "record-format-1-chaos-stone.json").read_text())["settings"]
    offer = Catalogue().offer("chaos-stone")
    with closing(WorkbenchStore(tmp_path)) as store:
        saved = Versions(offer, store).save("Mine", "", "standard", offer.settings("intro", {}), None)
        store.update(saved.model_copy(update={"settings": released}))
        hoards = {faction.hoard(2) for faction in Versions(offer, store).settings("Mine").factions}
    assert (hoards, any(faction.hoard(2) for faction in offer.defaults.factions)) == ({0}, True)
