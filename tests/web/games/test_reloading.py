"""A designer edits a game while it is being served."""

import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from playbench.web.bots import bot_worker
from playbench.web.games.catalogue import Catalogue
from playbench.web.games.reloading import Reloader
from playbench.web.storage.store import Store
from playbench.web.tables import documents
from playbench.web.tables.registry import TableRegistry
from playbench.web.tables.seating import set_out
from playbench.web.tables.table import Table
from tests.support import edited_toy
from tests.web.serving import Server, messages_until, wait_for

WITH_A_TABLE = (
    "class Rules(Settings):\n",
    "from playbench.kit import Row\n\n\nclass Prize(Row):\n    worth: int\n\n\n"
    "class Rules(Settings):\n    prizes: tuple[Prize, ...] = ()\n",
)


def test_pages_tables_and_bots_follow_each_save(tmp_path):
    path, line = edited_toy(tmp_path, "high_card", ("move_limit = 200", "move_limit = 201"))
    with Server(tmp_path, path) as server:
        table = server.table("high-card", "human", "normal")
        wait_for(lambda: table.state()["waiting"] == [0])
        with table.socket(0) as socket:
            messages_until(socket, "frame")
            lowest_first, described = (
                ("card * 0.1", "card * -1.0"),
                ('"High Card"', '"Low Card", describe=lambda *_: "New"'),
            )
            edited_toy(tmp_path, "high_card", ("move_limit = 200", "move_limit = 201"), described, lowest_first)
            frame = messages_until(socket, "frame")[-1]
            assert (frame["facts"], len(frame["choices"])) == ({"text": "New"}, 3)
        assert "Low Card" in server.http.get("/").text

        edited_toy(tmp_path, "high_card", ("move_limit = 200", "move_limit = = 200"))
        wait_for(lambda: f"high_card.py, line {line}: SyntaxError" in server.output.read_text())
        fresh = server.table("high-card", "human", "normal")
        for _ in range(3):
            state = fresh.move(0, fresh.await_turn(0)["moves"][0])
        bots_cards = fresh.await_turn(0)["view"]["played"][1::2]
        assert (bots_cards, state["read_only"]) == (sorted(bots_cards), False)
        assert server.output.read_text().count("SyntaxError") == 1


@pytest.fixture
def joined(tmp_path, monkeypatch):
    """A registry in this process, whose bots answer once `may_answer` is set."""
    path, _ = edited_toy(tmp_path, "high_card", WITH_A_TABLE)
    for name, text in {"data/prizes.csv": "name,worth\ncup,1\n", "presets/few.toml": "cards = [1,2,3,4,5,6]"}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(bot_worker, "prepare", lambda key: None)
    may_answer, asked = asyncio.Event(), []

    async def answer(question):
        asked.append(question.version[0])
        await may_answer.wait()
        return bot_worker.answer(question)

    registry = TableRegistry(
        Catalogue([str(path)]), Store(tmp_path / "store"), SimpleNamespace(answer=answer, stop=list)
    )
    reloader = Reloader(registry, partial(asyncio.sleep, 0))

    async def settle():
        for _ in range(4):
            await reloader.look()

    async def start(*seats):
        version = registry.catalogue.version("high-card", 2, None, {})
        table = Table.start(version, 1, set_out(version.game, seats, ())[0])
        await registry.add(table)
        return table.id

    async def state(table_id):
        async with registry.at(table_id) as table:
            return documents.state(table, 0)

    with asyncio.Runner() as runner:
        yield SimpleNamespace(
            registry=registry,
            may_answer=may_answer,
            asked=asked,
            settle=lambda: runner.run(settle()),
            start=lambda *seats: runner.run(start(*seats)),
            state=lambda table_id: runner.run(state(table_id)),
        )
        runner.run(registry.close())


def test_a_changed_data_table_reaches_new_tables_only(joined, tmp_path):
    table = joined.start("human", "human")
    before = joined.state(table)
    (tmp_path / "data" / "prizes.csv").write_text("name,worth\ncup,2\n")
    (tmp_path / "presets" / "more.toml").write_text("prizes.cup.worth = 3")
    joined.settle()
    versions = [joined.registry.catalogue.version("high-card", 2, preset, {}) for preset in (None, "more")]
    assert [version.settings.prizes[0].worth for version in versions] == [2, 3]
    assert joined.state(table) == before


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("high_card.py", "\nmissing", "line 2: NameError"),
        ("high_card.py", "", "is not a game"),
        ("high_card.py", "raise SystemExit", "calls exit()"),
        ("high_card.py", None, "There is no game at"),
        ("high_card.py", "from playbench.games.outbid import design", "Two games are called"),
        ("data/prizes.csv", "name,worth\ncup,lots\n", "column worth"),
        ("presets/few.toml", "cards = [", "not valid TOML"),
        ("presets/few.toml", "carts = 1", "Unknown setting"),
        ("rulebook.md", "{{ carts }}", "rulebook.md"),
    ],
)
def test_a_bad_save_is_reported_once_and_harms_no_table(joined, tmp_path, caplog, name, text, words):
    joined.may_answer.set()
    table = joined.start("human", "human")
    before = joined.state(table)
    (tmp_path / name).unlink() if text is None else (tmp_path / name).write_text(text)
    joined.settle()
    assert caplog.text.count(words) == 1
    assert joined.state(table) == before
    fresh = joined.start("random", "random")
    wait_for(lambda: joined.state(fresh)["finished"], 20)


def test_a_move_that_a_bot_chose_before_a_reload_is_chosen_again(joined, tmp_path):
    table = joined.start("human", "random")
    wait_for(lambda: joined.state(table) and joined.asked)
    edited_toy(tmp_path, "high_card", WITH_A_TABLE, ("card * 0.1", "card * 0.2"))
    joined.settle()
    joined.may_answer.set()
    wait_for(lambda: joined.state(table)["waiting"] == [0])
    assert joined.asked[1:] == [joined.registry.catalogue.game("high-card")]
