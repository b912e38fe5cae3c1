"""Worker processes that can be ended at any moment.

The standard pools cannot stop a task that is running, and compiled code never looks at Ctrl-C.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from time import perf_counter
from types import ModuleType, TracebackType
from typing import Any, Self

from playbench.errors import BadInputError, RulesError


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def interrupts_handled_by(handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _without_the_main_script() -> Iterator[None]:
    """A spawned process would first run it again, and a designer's script has no guard against that."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)


def settle_in_as_worker() -> None:
    """Leave Ctrl-C and standard output to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # a game's own print() must not get into the JSON
    threading.Thread(target=_end_with_parent, daemon=True).start()


def give_way() -> None:
    """Use only the processor time that nothing else wants. Child processes inherit this."""
    with suppress(AttributeError, OSError):
        os.nice(19)
    with suppress(AttributeError, OSError):
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _serve(connection: Connection) -> None:
    settle_in_as_worker()
    while True:
        try:
            function, arguments = connection.recv()
            started = perf_counter()
            connection.send((function(*arguments), perf_counter() - started))
        except (EOFError, ConnectionError):
            return
        except (BadInputError, RulesError) as error:
            connection.send((error, 0.0))


class Pool:
    """Each worker runs one task at a time. Workers start by spawn, which every system has."""

    batch_seconds = 0.3  # short, so that Ctrl-C loses little

    def __init__(self, size: int) -> None:
        self.size = size
        self._processes: list[BaseProcess] = []
        self._idle: list[Any] = []
        self._busy: list[Any] = []

    def __enter__(self) -> Self:
        context = multiprocessing.get_context("spawn")
        # Workers inherit this, so a Ctrl-C while they are still starting prints no tracebacks.
        with interrupts_handled_by(signal.SIG_IGN), _without_the_main_script():
            for _ in range(self.size):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                theirs.close()
                self._processes.append(process)
                self._idle.append(ours)
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()
        for connection in self._idle + self._busy:
            connection.close()

    @property
    def idle(self) -> int:
        return len(self._idle)

    @property
    def busy(self) -> int:
        return len(self._busy)

    def submit(self, function: Callable[..., object], *arguments: object) -> None:
        self._busy.append(self._idle.pop())
        self._busy[-1].send((function, arguments))

    def collect(self, timeout: float) -> list[tuple[Any, float]]:
        results = []
        ready: list[Any] = wait(self._busy, timeout)
        for connection in ready:
            try:
                result, seconds = connection.recv()
            except (EOFError, ConnectionError) as error:
                raise RulesError("a worker process died: it may have run out of memory") from error
            self._busy.remove(connection)
            self._idle.append(connection)
            if isinstance(result, Exception):
                raise result
            results.append((result, seconds))
        return results
