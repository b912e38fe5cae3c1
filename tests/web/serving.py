"""A real server in its own process, and a client for its tables."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager

import httpx2
from websockets.sync.client import connect

from tests.support import COMMAND


class Server:
    def __init__(self, folder, *arguments):
        self.folder, self.arguments, self.port = folder, arguments, 0
        self.output = folder / "output.txt"
        self.environment = os.environ | {"XDG_STATE_HOME": str(folder / "state")}
        self.start()

    def start(self):
        """Again on the same port, if it has run before."""
        command = [*COMMAND, "serve", "--port", self.port, "--data", self.folder / "data", *self.arguments]
        with self.output.open("w") as output:
            self.process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, env=self.environment)
        wait_for(lambda: "Ctrl-C" in self.output.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, self.output.read_text()
        self.url = re.search(r"http://\S+", self.output.read_text())[0]
        self.port = int(self.url.rpartition(":")[2])
        self.owners_link = re.search(r"http://\S+#\S+", self.output.read_text())[0]
        self.key = self.owners_link.partition("#")[2]
        self.http = httpx2.Client(base_url=self.url, timeout=120, trust_env=False)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.http.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def table(self, game, *seats, **options):
        response = self.http.post("/api/tables", json={"game": game, "seats": seats, **options})
        assert response.status_code == 200, response.text
        made = response.json()
        return Table(self, made["id"], [seat and seat["token"] for seat in made["seats"]], made)


class Table:
    """A seat of None is a spectator."""

    def __init__(self, server, table_id, tokens, made=None):
        self.server, self.id, self.tokens, self.made = server, table_id, tokens, made

    def _headers(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}

    def get(self, seat=None, path="", **query):
        return self.server.http.get(f"/api/tables/{self.id}{path}", headers=self._headers(seat), params=query)

    def post(self, seat, path, /, **body):
        return self.server.http.post(f"/api/tables/{self.id}{path}", headers=self._headers(seat), json=body)

    def state(self, seat=None):
        response = self.get(seat)
        assert response.status_code == 200, response.text
        return response.json()

    def move(self, seat, *moves):
        for move in moves:
            response = self.post(seat, "/moves", move=move, decision=self.state(seat)["decision"])
            assert response.status_code == 200, response.text
        return response.json()

    def undo(self, seat):
        return self.post(seat, "/undo", undo=self.state(seat)["undo"] or 0)

    def await_turn(self, seat):
        return wait_for(lambda: (state := self.state(seat)) and (state["moves"] or state["finished"]) and state)

    @contextmanager
    def socket(self, seat=None, **options):
        with connect(f"ws://127.0.0.1:{self.server.port}/api/tables/{self.id}/live", proxy=None, **options) as socket:
            socket.send(json.dumps({"token": None if seat is None else self.tokens[seat]}))
            yield socket


def messages_until(socket, kind):
    """All but the heartbeats, up to the first of a kind."""
    messages = []
    while not messages or messages[-1]["kind"] != kind:
        message = json.loads(socket.recv(timeout=60))
        messages += [message] * (message["kind"] != "beat")
    return messages


def wait_for(condition, seconds=120):
    deadline, pause = time.monotonic() + seconds, 0.01
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
        pause = min(1.2 * pause, 0.1)  # asking often would slow what is awaited
    return result
