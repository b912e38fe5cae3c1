"""Nothing acknowledged is lost, whatever happens to the server or the rules."""

import json
import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

import httpx2
import psutil
import pytest

from tests.support import FIXTURES, run
from tests.web.serving import Server, Table, messages_until, wait_for

KILLS = 3
SHORT_GAMES = {"outbid": {"purse": 40}, "hunt-or-gather": {"ending.idle_rounds": 2}}


class Client:
    """Plays two seats as fast as it can, game after game, and notes what was acknowledged."""

    def __init__(self, server, number):
        self.server, self.game, self.random = server, list(SHORT_GAMES)[number % 2], Random(number)
        self.seats = ["human", "human", *["normal"] * (number >= 6)]
        self.games, self.unanswered, self.seat, self.state = [], None, 0, {"finished": True}

    def play_until_killed(self, has_moved):
        with suppress(httpx2.TransportError, RuntimeError):  # the latter once the connection pool is closed
            while True:
                self.step()
                has_moved.set()

    def step(self):
        if self.state["finished"]:
            self.games.append((self.server.table(self.game, *self.seats, settings=SHORT_GAMES[self.game]), []))
            self.state = {"finished": False, "moves": [], "waiting": [0], "log": []}
        table, acknowledged = self.games[-1]
        if self.state["moves"]:
            self.unanswered = self.unanswered or self.random.choice(self.state["moves"])
            answer = table.post(self.seat, "/moves", move=self.unanswered, decision=self.state["decision"])
            assert answer.status_code == 200, answer.text
            acknowledged.append([self.seat, self.unanswered])
            self.unanswered, self.state = None, answer.json()
        else:
            if self.state["waiting"] == [2]:
                time.sleep(0.1)
            seat = min(self.state["waiting"][0], 1)
            self.state, self.seat = table.state(seat), seat

    def check_nothing_is_lost(self):
        log = self.state["log"]
        assert self.games[-1][0].state(self.seat)["log"][: len(log)] == log

    def finish(self):
        while not self.state["finished"]:
            self.step()
        for table, acknowledged in self.games:
            assert [move for move in table.get(None, "/record").json()["moves"] if move[0] != 2] == acknowledged
        return sum(len(acknowledged) for _, acknowledged in self.games)


def test_killing_the_server_at_random_moments_under_load_loses_no_acknowledged_move(tmp_path):
    random, interrupted, workers = Random(0), 0, []
    with Server(tmp_path) as server, ThreadPoolExecutor(8) as pool:
        clients = [Client(server, number) for number in range(8)]
        for client in clients:
            client.step()
        for _ in range(KILLS):
            has_moved = threading.Event()
            playing = [pool.submit(client.play_until_killed, has_moved) for client in clients]
            assert has_moved.wait(60)
            time.sleep(random.uniform(0.05, 1.0))
            workers += psutil.Process(server.process.pid).children()
            server.kill()
            for future in playing:
                future.result()
            interrupted += sum(client.unanswered is not None for client in clients)
            server.start()
            for client in clients:
                client.check_nothing_is_lost()
        assert workers
        wait_for(lambda: not any(map(is_alive, workers)))
        moves = sum(pool.map(Client.finish, clients))
    print(f"{moves} moves were acknowledged, and {interrupted} were under way at a kill")
    assert interrupted >= KILLS


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_ctrl_c_stops_the_server_quietly_and_everyone_is_back_where_they_were(tmp_path):
    with Server(tmp_path) as server:
        table = server.table("hunt-or-gather", "human", "human", names=["Ann", "Bo"])
        table.move(0, "predict hunt")
        table.undo(0)
        table.move(0, "predict gather")
        before = [table.state(seat) for seat in (0, 1, None)]
        with table.socket(0):
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 130
        assert len(server.output.read_text().splitlines()) == 4  # its greeting
        server.start()
        assert [table.state(seat) for seat in (0, 1, None)] == before
        assert table.undo(0).status_code == 200


def test_a_bot_moves_after_its_worker_is_killed(tmp_path):
    with Server(tmp_path) as server:
        table = server.table("outbid", "human", "normal")
        table.move(0, "bid 1")
        table.await_turn(0)
        for child in psutil.Process(server.process.pid).children():
            if "spawn_main" in " ".join(child.cmdline()):
                child.kill()
        for _ in range(2):
            table.move(0, "bid 1")
            state = table.await_turn(0)
        assert state["view"]["round"] == 4


def test_a_move_that_cannot_be_stored_is_neither_kept_nor_announced(tmp_path):
    with Server(tmp_path) as server, closing(sqlite3.connect(tmp_path / "data" / "tables.sqlite")) as database:
        table = server.table("outbid", "human", "human")
        before = table.state(0)
        database.executescript("CREATE TRIGGER full BEFORE INSERT ON steps BEGIN SELECT RAISE(FAIL, 'full'); END")
        with table.socket(1) as socket:
            next(message for message in socket if '"frame"' in message)
            assert table.post(0, "/moves", move="bid 1", decision=before["decision"]).status_code == 503
            table.post(0, "/chat", text="hello")
            assert json.loads(next(message for message in socket if '"beat"' not in message))["kind"] == "chat"
        assert table.state(0) == before


def test_a_bot_whose_move_cannot_be_stored_says_so_and_tries_again(tmp_path):
    with Server(tmp_path) as server, closing(sqlite3.connect(tmp_path / "data" / "tables.sqlite")) as database:
        database.executescript("CREATE TRIGGER full BEFORE INSERT ON steps BEGIN SELECT RAISE(FAIL, 'full'); END")
        with server.table("outbid", "human", "random").socket(0) as socket:
            next(message for message in socket if '"is_stuck": true' in message)
            database.executescript("DROP TRIGGER full")
            assert messages_until(socket, "company")[-1]["is_stuck"] is False
            assert messages_until(socket, "frame")[-1]["waiting"] == [0]


def write_database(folder, script):
    (folder / "data").mkdir()
    with closing(sqlite3.connect(folder / "data" / "tables.sqlite")) as database:
        database.executescript(script)


@pytest.mark.parametrize("schema", [1, 2])
def test_tables_stored_in_each_schema_open_whole_and_play_on(tmp_path, schema):
    write_database(tmp_path, (FIXTURES / f"tables-schema-{schema}.sql").read_text(encoding="utf-8"))
    with Server(tmp_path) as server:
        over, going = Table(server, "finished", ["ann"]), Table(server, "unfinished", ["ann", "bo"])
        assert (over.state(0)["scores"], over.state(0)["read_only"]) == ([6.5, 0.5, 2, 1], False)
        assert going.state(0)["log"][-1] == "Ann moves to a4."
        assert "go to a4" in going.undo(0).json()["moves"]
        with going.socket(1) as socket:
            assert "Good luck" in next(message for message in socket if '"chat"' in message)


def test_a_database_from_a_later_release_or_a_damaged_one_is_left_alone(tmp_path):
    write_database(tmp_path, "PRAGMA user_version = 99")
    file = tmp_path / "data" / "tables.sqlite"
    for content, words in ((file.read_bytes(), "has schema 99"), (b"not a database" * 100, "Cannot open")):
        file.write_bytes(content)
        result = run("serve", "--port", 0, "--data", file.parent, cwd=tmp_path)
        assert (result.returncode, words in result.stderr, file.read_bytes()) == (2, True, content)
