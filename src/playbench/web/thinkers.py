"""The worker processes in which bots think, as the event loop sees them."""

import asyncio
import json
import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, Final, TypeVar

from playbench.bots.memory import Memory
from playbench.engine.errors import RulesError
from playbench.engine.settings import plain
from playbench.engine.version import Version
from playbench.lab.pool import usable_cores
from playbench.web import thinking
from playbench.web.table import Table

T = TypeVar("T")

_MOST_WORKERS: Final = 4
_MOVES_A_TASK: Final = 20
_TRIES: Final = 3
_GAMES_FOR_A_FIRM_LENGTH: Final = 20


def question_for(table: Table, seat: int, bot: str, thinking_seed: int | None = None) -> thinking.Question:
    """With a `thinking_seed` it asks for one move, and that owes nothing to the game's own seed."""
    match = table.live().match
    game = match.version.game
    return thinking.Question(
        version=(game.reference, json.dumps(table.setup.settings), match.version.players),
        seed=match.seed,
        history=[(mover, game.numbering.number(move)) for mover, move in match.history],
        seat=seat,
        bot=bot,
        thinking_seed=match.seed if thinking_seed is None else thinking_seed,
        most_moves=_MOVES_A_TASK if thinking_seed is None else 1,
        memory=table.live().memory if bot in game.design.bots else Memory(),
    )


class Thinkers:
    def __init__(self, references: Sequence[str]) -> None:
        self._references = references
        self._lengths: dict[thinking.VersionKey, tuple[float, float]] = {}
        self._pool = self._start()

    def _start(self) -> ProcessPoolExecutor:
        size = min(_MOST_WORKERS, usable_cores())
        pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), thinking.begin_work, (self._references,))
        for _ in range(size):
            pool.submit(int)  # a worker starts only when there is a task for it
        return pool

    def stop(self) -> None:
        for worker in multiprocessing.active_children():
            worker.kill()
        self._pool.shutdown()

    async def _run(self, function: Callable[[Any], T], argument: object) -> T:
        for _ in range(_TRIES):
            pool = self._pool
            try:
                return await asyncio.wrap_future(pool.submit(function, argument))
            except BrokenExecutor:
                if pool is self._pool:
                    self._pool = self._start()
        raise RulesError("a bot's worker process keeps dying: it may be running out of memory")

    async def answer(self, question: thinking.Question) -> list[int]:
        return await self._run(thinking.answer, question)

    async def usual_length(self, version: Version) -> tuple[float, float]:
        """Rounds and turns."""
        key = (version.game.reference, json.dumps(plain(version.settings)), version.players)
        if key in self._lengths:
            return self._lengths[key]
        rounds, turns, games = await self._run(thinking.usual_length, key)
        if games >= _GAMES_FOR_A_FIRM_LENGTH:
            self._lengths[key] = (rounds, turns)
        return rounds, turns
