"""One worker process, which runs a task at a time and can be ended at any moment.

The standard pools cannot stop a task that is running, and compiled code never looks at Ctrl-C.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Any, Final

from playbench.errors import BadInputError, RulesError

_STARTING: Final = threading.Lock()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """Another thread could hold a lock for ever in the copy, and macOS's own libraries do not survive it."""
    return sys.platform == "linux" and len(list(Path("/proc/self/task").glob("*"))) == 1


def give_way() -> None:
    """Use only the processor time that nothing else wants. Child processes inherit this."""
    with suppress(AttributeError, OSError):
        os.nice(19)
    with suppress(AttributeError, OSError):
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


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
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # a game's own print() must not get into the JSON
    threading.Thread(target=_end_with_parent, daemon=True).start()
    while True:
        try:
            function, arguments = connection.recv()
            started = perf_counter()
            connection.send((function(*arguments), perf_counter() - started))
        except (EOFError, ConnectionError):
            return
        except (BadInputError, RulesError) as error:
            connection.send((error, 0.0))


class Worker:
    """A forked one has nothing to import. Otherwise it starts by spawn, which every system has."""

    def __init__(self, *, is_forked: bool = False) -> None:
        context: Any = multiprocessing.get_context("fork" if is_forked else "spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        # It inherits the ignoring, so a Ctrl-C while it is still starting prints no traceback.
        with _STARTING, interrupts_handled_by(signal.SIG_IGN), _without_the_main_script(), theirs:
            self._process.start()

    def run(self, pickled: bytes, most_seconds: float | None = None) -> tuple[Any, float]:
        """A function's result, and the seconds that it took. If the process dies, EOFError or ConnectionError."""
        self._connection.send_bytes(pickled)
        if not self._connection.poll(most_seconds):
            raise TimeoutError
        result, seconds = self._connection.recv()
        if isinstance(result, Exception):
            raise result
        return result, seconds

    def end(self) -> None:
        self._process.kill()
        self._process.join()
