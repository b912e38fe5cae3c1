"""Spreads an experiment's games over the workers, and gathers the results in game order."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Protocol

from playbench.bots.runner import Backend
from playbench.engine.errors import BadInputError, RulesError
from playbench.lab.batches import Batch, Experiment, compile_game, play_batch
from playbench.lab.pool import Pool
from playbench.lab.tally import Example, Tally

BATCH_SECONDS: Final = 0.3
"""Short, so that Ctrl-C loses little. Batch sizes have no effect on results."""
_POLL_SECONDS: Final = 0.05

RowWriter = Callable[[list[list[object]]], object]


class Progress(Protocol):
    def start(self, label: str, total: int | None) -> None: ...

    def advance(self, games: int) -> None: ...

    def warn(self, message: str) -> None: ...


class Silence:
    def start(self, label: str, total: int | None) -> None:
        pass

    def advance(self, games: int) -> None:
        pass

    def warn(self, message: str) -> None:
        pass


class FaultyGameError(Exception):
    """A game's code failed in this example."""

    def __init__(self, error: RulesError, example: Example) -> None:
        super().__init__(error, example)
        self.error = error
        self.example = example


@dataclass
class Lab:
    """Runs experiments until it is stopped. After `stop`, each returns at once with what it has."""

    pool: Pool
    progress: Progress
    backend: Backend = "compiled"
    is_stopped: bool = False

    def stop(self, *_signal: object) -> None:
        self.is_stopped = True

    def choose_backend(self, experiment: Experiment, wanted: str) -> None:
        if wanted == "interpreted":
            self.backend = "interpreted"
            return
        self.progress.start("Compiling", None)
        for _ in range(self.pool.idle):
            self.pool.submit(compile_game, experiment)
        reason = None
        while self.pool.busy and not self.is_stopped:
            for found, _ in self.pool.collect(_POLL_SECONDS):
                reason = reason or found
        if reason and wanted == "compiled":
            raise BadInputError(f"This game cannot be compiled: {reason}")
        if reason:
            self.backend = "interpreted"
            self.progress.warn(f"Running interpreted, about 100 times slower: {reason}")

    def run(self, label: str, experiment: Experiment, write_rows: RowWriter | None = None) -> Tally:
        tally, pool = Tally(), self.pool
        if self.is_stopped or experiment.games == 0:
            return tally
        self.progress.start(label, experiment.games)
        waiting: dict[int, Batch] = {}
        sent, taken, size = 0, 0, 1

        def take(batch: Batch) -> None:
            if batch.fault:
                raise FaultyGameError(*batch.fault)
            tally.merge(batch.tally)
            if write_rows:
                write_rows(batch.rows)

        while taken < experiment.games and not self.is_stopped:
            while pool.idle and sent < experiment.games:
                fair_share = -(-(experiment.games - sent) // pool.size)
                numbers = range(sent, sent + min(size, fair_share))
                pool.submit(play_batch, experiment, numbers, self.backend)
                sent = numbers.stop
            while taken in waiting:
                take(waiting[taken])
                taken = waiting.pop(taken).numbers.stop
            for batch, seconds in pool.collect(_POLL_SECONDS) if pool.busy else ():
                waiting[batch.numbers.start] = batch
                games = len(batch.numbers)
                size = max(1, min(8 * games, int(games * BATCH_SECONDS / max(seconds, 1e-6))))
                self.progress.advance(games)
        for start in sorted(waiting):
            take(waiting[start])
        return tally
