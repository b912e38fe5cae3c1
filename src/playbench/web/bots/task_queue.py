"""Some worker processes, and the queue for them. None starts until it is needed."""

import asyncio
import heapq
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import Any, Final, TypeVar

from playbench.errors import RulesError

T = TypeVar("T")

_SECONDS_BEFORE_ANOTHER_WORKER: Final = 0.25
_HEAD_START: Final = 10
"""A task waits behind later ones for at most this many times as long as it is expected to take."""


@dataclass(eq=False)
class _Worker:
    pool: ProcessPoolExecutor
    process_id: int = 0


class TaskQueue:
    def __init__(self, most_workers: int, seconds_a_task: float, begin_work: Callable[[], None]) -> None:
        self._most_workers, self._seconds_a_task, self._begin_work = most_workers, seconds_a_task, begin_work
        self._workers: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._waiting: list[tuple[float, int, asyncio.Future[_Worker]]] = []
        self._tickets = count()
        self._starting: asyncio.Task[None] | None = None

    def stand_by(self) -> None:
        if not self._workers:
            self._add_worker()

    def stop(self) -> None:
        """Their processes must have been killed."""
        if self._starting:
            self._starting.cancel()
        for worker in self._workers:
            worker.pool.shutdown()

    async def run(self, function: Callable[[Any], T], argument: object, expected_seconds: float = 0.0) -> T:
        """Quick tasks go first."""
        for _ in range(self._most_workers + 1):  # every idle worker may have died unnoticed
            worker = await self._idle_worker(expected_seconds)
            try:
                running = asyncio.wrap_future(worker.pool.submit(function, argument))
                if (await asyncio.wait([running], timeout=self._seconds_a_task))[0]:
                    return running.result()
                running.cancel()
                self._dismiss(worker)
                os.kill(worker.process_id, getattr(signal, "SIGKILL", signal.SIGTERM))
                raise RulesError(f"a bot has thought for {self._seconds_a_task:g} seconds: look for an endless loop")
            except BrokenExecutor:
                self._dismiss(worker)
            finally:
                if worker in self._workers:
                    self._release(worker)
        raise RulesError("a bot's worker process keeps dying: it may be running out of memory")

    def _dismiss(self, worker: _Worker) -> None:
        self._workers.remove(worker)
        worker.pool.shutdown(wait=False)
        if self._waiting:
            self._add_worker()

    def _add_worker(self) -> None:
        if len(self._workers) < self._most_workers and (self._starting is None or self._starting.done()):
            self._workers.append(
                _Worker(ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), self._begin_work))
            )
            self._starting = asyncio.create_task(self._start(self._workers[-1]))

    async def _start(self, worker: _Worker) -> None:
        with suppress(BrokenExecutor):  # its first task finds that out, and counts it as a try
            worker.process_id = await asyncio.wrap_future(worker.pool.submit(os.getpid))
        self._release(worker)

    def _release(self, worker: _Worker) -> None:
        while self._waiting:
            if not (turn := heapq.heappop(self._waiting)[-1]).done():
                turn.set_result(worker)
                return
        self._idle.append(worker)

    async def _idle_worker(self, expected_seconds: float) -> _Worker:
        if self._idle:
            return self._idle.pop()  # the last one used has the game ready
        self.stand_by()
        turn: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (monotonic() + _HEAD_START * expected_seconds, next(self._tickets), turn))
        try:
            while not (await asyncio.wait([turn], timeout=_SECONDS_BEFORE_ANOTHER_WORKER))[0]:
                self._add_worker()
        except asyncio.CancelledError:
            if not turn.cancel():
                self._release(turn.result())
            raise
        return turn.result()
