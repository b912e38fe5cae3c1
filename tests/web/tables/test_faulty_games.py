"""One game's fault costs its own table at most, and the terminal says where it is."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from playbench.web.bots import bot_pool
from playbench.web.games.catalogue import Catalogue
from playbench.web.tables.seating import set_out
from playbench.web.tables.table import Table
from tests.support import edited_toy, toy
from tests.web.serving import Server, messages_until, wait_for

TAKES = "self.heap -= stones"
FAILING_ART = (
    'design = Design(name="nim"',
    """from playbench.kit import Art
class Failing(Art):
    def draw(self, scene):
        return 1 // 0
    cover = primer = lambda self: 1 // 0
design = Design(art=Failing, name="smudged\"""",
)


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faulty")
    games = toy("endless_loop"), toy("no_legal_move"), edited_toy(folder, "nim", FAILING_ART)[0]
    with Server(folder, *games, "--effort", 0.001) as server:
        yield server


def test_an_endless_loop_refuses_that_move_and_names_its_line(faulty, tmp_path):
    table = faulty.table("loop", "human", "human")
    assert table.post(0, "/moves", move="take 3", decision=1).status_code == 500
    line = edited_toy(tmp_path, "endless_loop", ("while self.heap", "while self.heap"))[1]
    assert f"endless_loop.py, line {line}: RuntimeError: this loop never ends" in faulty.output.read_text()
    assert table.move(0, "take 2")["view"]["heap"] == 7


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_while_one_table_is_stuck_others_play_and_the_server_can_be_stopped(tmp_path, ending):
    mark = tmp_path / "stuck"
    loop = f"{TAKES}\n{' ' * 16}for _ in range(10**18 * (stones == 3)): open({str(mark)!r}, 'a').close()"
    with Server(tmp_path, edited_toy(tmp_path, "nim", (TAKES, loop))[0]) as server, ThreadPoolExecutor() as pool:
        stuck, other = (server.table("nim", "human", "human") for _ in range(2))
        move = pool.submit(stuck.post, 0, "/moves", move="take 3", decision=1)
        wait_for(mark.exists)
        assert (other.move(0, "take 1")["view"]["heap"], move.done()) == (9, False)
        server.process.send_signal(ending)
        assert server.process.wait(60) in (130, -signal.SIGTERM)


def test_a_seat_with_no_legal_move_ends_the_game_and_everyone_is_told(faulty):
    table = faulty.table("stuck", "human", "human", names=["Ann", "Bo"])
    table.move(0, "pay two")
    with table.socket(0) as socket:
        messages_until(socket, "frame")
        table.move(1, "pay one")
        assert "Ann has no move" in messages_until(socket, "frame")[-1]["prompt"]
    for state in map(table.state, (0, 1, None)):
        assert (state["finished"], state["waiting"], "Ann has no move" in state["fault"]) == (True, [], True)
    assert "no_legal_move.py, line" in faulty.output.read_text()
    assert table.get(None, "/record").json()["ends_in_fault"]
    assert table.get(None, "/replay", step=2).status_code == 200


def test_a_fault_in_drawing_stops_no_game_and_no_page(faulty):
    table = faulty.table("smudged", "human", "random")
    with table.socket(0) as socket:
        assert len(messages_until(socket, "frame")[-1]["choices"]) == 3
        while not table.await_turn(0)["finished"]:
            table.move(0, "take 1")
    assert [answer.status_code for answer in (table.get(None, "/replay", step=1), faulty.http.get("/"))] == [200, 200]
    assert faulty.output.read_text().count("ZeroDivisionError") == 2


def test_bots_at_a_table_with_no_people_never_take_a_worker_from_those_with_some(monkeypatch):
    lanes = []

    async def note(pool, *_):
        lanes.append(pool)
        return [], 0.0

    monkeypatch.setattr(bot_pool, "_run", note)
    version, pool = Catalogue().version("outbid", 2, None, {}), bot_pool.BotPool()
    for seats in (("human", "search:5000"), ("search:5000", "search:5000"), ("open", "random"), ("human", "random")):
        table = Table.start(version, 0, set_out(version.game, seats, ())[0])
        asyncio.run(pool.answer(bot_pool.question_for(table, 1, seats[1])))
    assert lanes[0] is lanes[3] is not lanes[1] is lanes[2]
