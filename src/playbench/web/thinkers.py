"""The worker processes in which bots think, as the event loop sees them. None starts until it is needed."""

import asyncio
import json
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import Any, Final, TypeVar

from playbench.bots.memory import Memory
from playbench.bots.roster import brain_for
from playbench.engine.errors import RulesError
from playbench.engine.loading import LoadedGame
from playbench.engine.settings import plain
from playbench.engine.version import Version
from playbench.lab.pool import usable_cores
from playbench.web import thinking
from playbench.web.table import Table
from playbench.web.trainer import Trainer

T = TypeVar("T")

_MOST_WORKERS: Final = 4
_MOVES_A_TASK: Final = 20
_TRIES: Final = _MOST_WORKERS + 1
"""Every idle worker may have died unnoticed."""
_SECONDS_BEFORE_ANOTHER_WORKER: Final = 0.25
_GAMES_FOR_A_FIRM_LENGTH: Final = 20


def _key(version: Version) -> thinking.VersionKey:
    return version.game, json.dumps(plain(version.settings)), version.players


def question_for(table: Table, seat: int, bot: str, thinking_seed: int | None = None) -> thinking.Question:
    """With a `thinking_seed` it asks for one move, and that owes nothing to the game's own seed."""
    match = table.live().match
    game = match.version.game
    return thinking.Question(
        version=_key(match.version),
        seed=match.seed,
        history=[(mover, game.numbering.number(move)) for mover, move in match.history],
        seat=seat,
        bot=bot,
        thinking_seed=match.seed if thinking_seed is None else thinking_seed,
        most_moves=_MOVES_A_TASK if thinking_seed is None else 1,
        memory=table.live().memory if bot in game.design.bots else Memory(),
    )


class Thinkers:
    def __init__(self, effort: float = 1.0) -> None:
        self._effort = effort
        self._workers: list[ProcessPoolExecutor] = []
        # The last one used goes first, since it has the game ready.
        self._idle: asyncio.LifoQueue[ProcessPoolExecutor] = asyncio.LifoQueue()
        self._starting: asyncio.Task[None] | None = None
        self._preparations: dict[LoadedGame, asyncio.Task[None]] = {}
        self._trainer = Trainer(effort)
        self._lengths: dict[thinking.VersionKey, tuple[float, float]] = {}

    def stand_by(self) -> None:
        if not self._workers:
            self._add_worker()

    def prepare(self, version: Version) -> None:
        """Have a game compiled before a bot needs it, and learnt if it has no strategy."""
        if not version.game.design.strategy:
            self._trainer.want(_key(version))
        if version.game not in self._preparations:
            self._preparations[version.game] = asyncio.create_task(self._prepare(_key(version)))

    async def _prepare(self, key: thinking.VersionKey) -> None:
        with suppress(RulesError):  # the bot's first move will report it
            await self._run(thinking.prepare, key)

    def _add_worker(self) -> None:
        if len(self._workers) >= min(_MOST_WORKERS, usable_cores()) or (self._starting and not self._starting.done()):
            return
        worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), thinking.begin_work, (self._effort,))
        self._workers.append(worker)
        self._starting = asyncio.create_task(self._start(worker))

    async def _start(self, worker: ProcessPoolExecutor) -> None:
        with suppress(BrokenExecutor):  # its first task finds that out, and counts it as a try
            await asyncio.wrap_future(worker.submit(int))
        self._idle.put_nowait(worker)

    def stop(self) -> None:
        self._trainer.stop()
        for task in (self._starting, *self._preparations.values()):
            if task:
                task.cancel()
        for process in multiprocessing.active_children():
            process.kill()
        for worker in self._workers:
            worker.shutdown()

    async def _idle_worker(self) -> ProcessPoolExecutor:
        self.stand_by()
        impatience = asyncio.get_running_loop().call_later(_SECONDS_BEFORE_ANOTHER_WORKER, self._add_worker)
        try:
            return await self._idle.get()
        finally:
            impatience.cancel()

    async def _run(self, function: Callable[[Any], T], argument: object) -> T:
        for _ in range(_TRIES):
            worker = await self._idle_worker()
            try:
                return await asyncio.wrap_future(worker.submit(function, argument))
            except BrokenExecutor:
                self._workers.remove(worker)
                self.stand_by()  # others may be waiting
            finally:
                if worker in self._workers:
                    self._idle.put_nowait(worker)
        raise RulesError("a bot's worker process keeps dying: it may be running out of memory")

    async def answer(self, question: thinking.Question) -> list[int]:
        if brain_for(question.version[0], question.bot):
            self._trainer.want(question.version)
        return await self._run(thinking.answer, question)

    async def forecaster(self, key: thinking.VersionKey) -> str:
        if not key[0].design.strategy:
            self._trainer.want(key)
        return await self._run(thinking.forecaster, key)

    async def forecast(self, question: thinking.Question) -> tuple[list[float], int]:
        return await self._run(thinking.forecast, question)

    async def usual_length(self, version: Version) -> tuple[float, float]:
        """Rounds and turns."""
        key = _key(version)
        if key in self._lengths:
            return self._lengths[key]
        rounds, turns, games = await self._run(thinking.usual_length, key)
        if games >= _GAMES_FOR_A_FIRM_LENGTH:
            self._lengths[key] = (rounds, turns)
        return rounds, turns
