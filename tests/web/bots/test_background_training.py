import asyncio

from playbench.bots.learning.cache import CacheEntry
from playbench.bots.learning.trained_bot import read_bot
from playbench.bots.learning.training.request import TrainingRequest
from playbench.web.bots import bot_pool, trainer
from tests.support import FIXTURES, toy, version_of
from tests.web.serving import Server

SAVED = FIXTURES / "bot-format-1.json"


def finish(table):
    while not (state := table.await_turn(0))["finished"]:
        table.move(0, "take 1")
    return state


def test_a_bot_plays_before_it_has_learnt_and_uses_a_brain_once_there_is_one(tmp_path):
    with Server(tmp_path, toy("nim"), "--effort", 900) as server:
        table = server.table("nim", "human", "learned", settings={"stones": 49})
        table.move(0, "take 1")
        assert table.await_turn(0)["moves"]
        assert CacheEntry(TrainingRequest(version_of(toy("nim"), "stones=49"), effort=900)).bot() is None
        # In Nim with 10 stones, this one has learnt what the background training would.
        CacheEntry(TrainingRequest(version_of(toy("nim"), "stones=10"), effort=900)).keep(read_bot(SAVED))
        for bot in ("learned", "hard"):
            table = server.table("nim", "human", bot)
            assert finish(table)["winners"] == [1]
        assert "taught themselves" in table.get(None, "/chances").json()["method"]
        refused = server.http.post("/api/tables", json={"game": "nim", "seats": ["human", f"learned:{SAVED}"]})
        assert (refused.status_code, "Unknown kind of seat" in refused.text) == (400, True)


def train_without_giving_way(*arguments):
    """At the lowest priority it would get no time beside the other tests."""
    trainer.give_way = lambda: None
    trainer._train(*arguments)


def test_the_trainer_leaves_its_best_so_far_in_the_cache(monkeypatch):
    version = version_of(toy("nim"), "stones=6")
    monkeypatch.setattr(trainer, "_train", train_without_giving_way)

    async def want_and_wait():
        background = trainer.Trainer(0.1)
        background.want(bot_pool._key(version))
        async with asyncio.timeout(120):
            while not (bot := CacheEntry(TrainingRequest(version, effort=0.1)).bot()):
                await asyncio.sleep(0.05)
        background.stop()
        return bot

    assert asyncio.run(want_and_wait()).history.games > 1000
