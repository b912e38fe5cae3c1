"""Teaches the tables' bots in the background, one version at a time, with whatever processor time is spare."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Final

from playbench.bots.host.adviser import Adviser
from playbench.bots.host.bot_names import LEARNED
from playbench.errors import BadInputError, RulesError
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import give_way
from playbench.web.bots.bot_worker import VersionKey
from playbench.web.games.served_game import shared_version

_MOST_WAITING: Final = 4
_MOST_REMEMBERED: Final = 200
_SECONDS_BETWEEN_LOOKS: Final = 0.5


def _train(key: VersionKey, effort: float) -> None:
    """Each stage leaves the best bot so far in the cache, where the thinking workers find it."""
    give_way()
    from playbench.bots.learning.training.merging import blank_brain
    from playbench.bots.learning.training.request import TrainingRequest
    from playbench.bots.learning.training.train import train

    with suppress(BadInputError, RulesError, ImportError, OSError):  # such a game's bots go on without
        version = shared_version(*key)
        # Compiled before there is a brain to find, so that no move waits for the compiler.
        Adviser(version, LEARNED, "compiled", ((LEARNED, blank_brain(0)),))
        train(TrainingRequest(version, effort=effort))


class Trainer:
    def __init__(self, effort: float) -> None:
        self._effort = effort
        self._waiting: deque[VersionKey] = deque(maxlen=_MOST_WAITING)
        self._begun: deque[VersionKey] = deque(maxlen=_MOST_REMEMBERED)
        self._task: asyncio.Task[None] | None = None

    def want(self, key: VersionKey) -> None:
        """The latest wish comes first. One that is crowded out is made again at that table's next move."""
        if key not in self._begun and key not in self._waiting:
            self._waiting.append(key)
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._work())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _work(self) -> None:
        while self._waiting:
            self._begun.append(key := self._waiting.pop())
            with Pool(1) as pool:
                training = pool.run(_train, key, self._effort)
                while not (training.done() or self._is_outdated(key)):
                    await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
                if not training.done():
                    self._begun.remove(key)

    def _is_outdated(self, key: VersionKey) -> bool:
        """Whether the game's code has been edited since."""
        return any(game.reference == key[0].reference and game is not key[0] for game, *_ in self._waiting)
