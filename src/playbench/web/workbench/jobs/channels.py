"""How the server and a process that works for it talk: a line of JSON at a time, on standard input and output."""

import asyncio
import json
import os
import subprocess
import sys
from typing import Any, BinaryIO, Final

from playbench.lab.workers.process import give_way

_LONGEST_LINE: Final = 2**24


async def start_process(module: str) -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", f"{__package__}.{module}"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        limit=_LONGEST_LINE,
        # Ctrl-C is for the server, which leaves a job to start again.
        start_new_session=True,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
        | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def give_orders(process: asyncio.subprocess.Process, orders: dict[str, Any]) -> None:
    assert process.stdin is not None
    process.stdin.write(json.dumps(orders).encode() + b"\n")


class Reporter:
    """The process's end, and its `Progress`. Its `orders` run dry when the server has gone."""

    def __init__(self) -> None:
        give_way()  # so that a live table always gets a core first
        self.orders: BinaryIO = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # on Windows, a worker cannot start while its input is being read
        self._channel = os.fdopen(os.dup(1), "w", encoding="utf-8")
        os.dup2(2, 1)  # a game's own print() must not get into the reports
        self.warnings: list[str] = []

    def send(self, **news: object) -> None:
        print(json.dumps(news), file=self._channel, flush=True)

    def start(self, label: str, total: int | None, unit: str = "") -> None:
        self._done = 0
        self.send(label=label, total=total, done=0)

    def advance(self, games: int) -> None:
        self._done += games
        self.send(done=self._done)

    def warn(self, message: str) -> None:
        self.warnings.append(message)
