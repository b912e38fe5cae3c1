"""The pool of worker processes, for the lab's games and for the bots at the tables."""

import heapq
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from queue import SimpleQueue
from time import monotonic
from typing import Any, Final, Self
from weakref import WeakKeyDictionary

from playbench.errors import RulesError
from playbench.lab.workers.process import Worker, can_fork

_SECONDS_BEFORE_ANOTHER_WORKER: Final = 0.25
_SECONDS_TO_FINISH: Final = 5
_HEAD_START: Final = 10
"""A task waits behind later ones for at most this many times as long as it is expected to take."""


@dataclass(order=True)
class _Task:
    due: float
    pickled: bytes = field(compare=False)
    answer: Future[tuple[Any, float]] = field(compare=False, default_factory=Future)
    deaths: int = field(compare=False, default=0)


class Pool:
    """Workers start as tasks queue up, or all at once in a `with`. Each first calls `begin`."""

    batch_seconds = 0.3  # short, so that Ctrl-C loses little

    def __init__(self, size: int, begin: Callable[[], object] = int, seconds_a_task: float | None = None) -> None:
        self.size, self.seconds_a_task, self._begin = size, seconds_a_task, pickle.dumps((begin, ()))
        self._lock = threading.RLock()
        self._workers: dict[Worker, bool] = {}
        """Whether each has started."""
        self._at_work: WeakKeyDictionary[Worker, _Task] = WeakKeyDictionary()
        """Each one's latest task."""
        self._idle: list[SimpleQueue[_Task | None]] = []
        self._waiting: list[_Task] = []
        self._submitted: list[Future[tuple[Any, float]]] = []
        self._is_closed = False

    def __enter__(self) -> Self:
        self.start_workers(self.size, may_fork=True)
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        """Tasks under way get no answer."""
        with self._lock:
            self._is_closed = True
            for worker in self._workers:
                worker.end()
            for inbox in self._idle:
                inbox.put(None)

    def start_workers(self, at_least: int, *, may_fork: bool = False) -> None:
        with self._lock:
            wanted = 0 if self._is_closed else min(at_least, self.size) - len(self._workers)
            for worker in [Worker(is_forked=may_fork and can_fork()) for _ in range(wanted)]:
                self._workers[worker] = False
                threading.Thread(target=self._attend, args=(worker,), daemon=True).start()

    def run(
        self, function: Callable[..., object], *arguments: object, expected_seconds: float = 0.0
    ) -> Future[tuple[Any, float]]:
        """Its result, and the seconds that it took. Quick tasks go first."""
        task = _Task(monotonic() + _HEAD_START * expected_seconds, pickle.dumps((function, arguments)))
        self._hand_out(task)
        return task.answer

    def _hand_out(self, task: _Task) -> None:
        with self._lock:
            if self._idle:
                self._idle.pop().put(task)  # the last one used has the game ready
            else:
                heapq.heappush(self._waiting, task)
                self.start_workers(1)
                self._grow_unless_served(task)

    def _grow_unless_served(self, task: _Task) -> None:
        def look() -> None:
            with self._lock:
                if any(task is other for other in self._waiting):
                    self.start_workers(len(self._workers) + all(self._workers.values()))
                    self._grow_unless_served(task)

        if len(self._workers) < self.size and not self._is_closed:
            threading.Timer(_SECONDS_BEFORE_ANOTHER_WORKER, look).start()

    def _attend(self, worker: Worker) -> None:
        """A thread for each worker. One that dies or hangs is replaced."""
        inbox: SimpleQueue[_Task | None] = SimpleQueue()
        while task := self._next_task(inbox) if self._workers[worker] else _Task(0, self._begin):
            if not (task.answer.running() or task.answer.set_running_or_notify_cancel()):
                continue
            with self._lock:
                self._at_work[worker] = task
            try:
                task.answer.set_result(worker.run(task.pickled, self.seconds_a_task))
            except (EOFError, OSError) as error:
                self._replace(worker, task, error)
                return
            except Exception as error:
                task.answer.set_exception(error)
            self._workers[worker] = True

    def _next_task(self, inbox: SimpleQueue[_Task | None]) -> _Task | None:
        with self._lock:
            if self._is_closed or self._waiting:
                return None if self._is_closed else heapq.heappop(self._waiting)
            self._idle.append(inbox)
        return inbox.get()

    def _replace(self, worker: Worker, task: _Task, error: Exception) -> None:
        with self._lock:
            if self._is_closed:
                return
            worker.end()
            if not self._workers.pop(worker):  # it failed to start, which counts against a task that waits for it
                if not self._waiting:
                    return
                task = heapq.heappop(self._waiting)
            task.deaths += 1
            if task.answer.cancelled():
                pass
            elif isinstance(error, TimeoutError):
                cause = f"a bot has thought for {self.seconds_a_task:g} seconds: look for an endless loop"
                task.answer.set_exception(RulesError(cause))
            elif task.deaths > self.size:  # every idle worker may have died unnoticed
                task.answer.set_exception(RulesError("a worker process keeps dying: it may be running out of memory"))
            else:
                self._hand_out(task)
            if self._waiting:
                self.start_workers(len(self._workers) + 1)

    # The lab's `Workers`

    @property
    def idle(self) -> int:
        return 2 * self.size - self.busy  # one waits while another runs, so that no worker waits for this process

    @property
    def busy(self) -> int:
        return len(self._submitted)

    def submit(self, function: Callable[..., object], *arguments: object) -> None:
        self._submitted.append(self.run(function, *arguments))

    def abandon(self) -> None:
        """A task may be left to finish, which keeps its worker warm, but not to loop for ever."""

        def end_those_still_at_it(answers: set[Future[tuple[Any, float]]]) -> None:
            with self._lock:
                for worker, task in self._at_work.items():
                    if task.answer in answers and not task.answer.done():
                        task.deaths = self.size
                        worker.end()

        running, self._submitted = {answer for answer in self._submitted if not answer.cancel()}, []
        (timer := threading.Timer(_SECONDS_TO_FINISH, end_those_still_at_it, [running])).daemon = True
        timer.start()

    def collect(self, timeout: float) -> list[tuple[Any, float]]:
        done = wait(self._submitted, timeout, FIRST_COMPLETED).done
        ready = [one for one in self._submitted if one in done]
        self._submitted = [one for one in self._submitted if one not in done]
        return [one.result() for one in ready]
