"""A game's own bots at a table, and what they remember of rematches."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

from playbench.bots.host import memory
from playbench.bots.host.memory import Memory, PastGame
from playbench.bots.host.suggestion import bot_move
from playbench.engine.play.match import Match
from playbench.web.bots import bot_worker
from playbench.web.games.catalogue import Catalogue
from playbench.web.storage.store import Store
from playbench.web.tables import documents
from playbench.web.tables.registry import TableRegistry
from playbench.web.tables.seating import set_out
from playbench.web.tables.table import Table
from tests.support import version_of
from tests.web.serving import messages_until


def test_the_predictor_can_be_seated_and_shows_what_it_expected(server):
    assert '<option value="predictor">' in server.http.get("/start/outbid").text
    table = server.table("outbid", "human", "predictor")
    table.move(0, "bid 4")
    table.await_turn(0)
    with table.socket(0) as socket:
        assert "but you bid 4" in str(messages_until(socket, "frame")[-1])


@asynccontextmanager
async def new_hall(folder):
    """Its bots think in this process."""
    bot_pool = SimpleNamespace(answer=lambda question: asyncio.to_thread(bot_worker.answer, question), stop=list)
    registry = TableRegistry(Catalogue(), Store(folder), bot_pool)
    yield registry
    await registry.close()


async def play_out(registry, table_id, person):
    """The person always bids 2."""
    while True:
        async with registry.at(table_id) as table:
            if table.stored.ending:
                return table
            if person in table.play.waiting:
                table.move(person, table.play.decision(person), "bid 2")
                await registry.commit(table)
        await asyncio.sleep(0.001)


async def run_of_games(folder, games, restart_before):
    version = version_of("outbid", players=2)
    tables = [Table.start(version, 0, set_out(version.game, ["human", "predictor"], ())[0])]
    for numbers in (range(restart_before), range(restart_before, games)):
        async with new_hall(folder) as registry:
            if numbers.start == 0:
                await registry.add(tables[0])
            for number in numbers:
                finished = tables[-1] = await play_out(registry, tables[-1].id, number % 2)
                tables.append(finished.rematch(number + 1))
                if number + 1 < games:
                    await registry.add(tables[-1], rematch_of=finished)
    return tables[:games]


def test_the_predictor_remembers_the_latest_rematches_through_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "MOST_GAMES", 2)
    tables, remembered, departures = asyncio.run(run_of_games(tmp_path, 5, restart_before=3)), Memory(), 0
    for number, table in enumerate(tables):
        assert table.play.memory == remembered
        match = Match(table.play.version, number)
        for seat, move in table.play.match.history:
            if seat != number % 2:
                assert move == bot_move(match, seat, "predictor", remembered)
                departures += number == 3 and move != bot_move(match, seat, "predictor")
            match.play(seat, move)
        remembered = remembered.after(PastGame.of(match))
    assert departures
    assert "and you bid it" in str(documents.past_frame(tables[3], 1, 2))
    assert "but you bid 2" in str(documents.past_frame(tables[0], 0, 2))
