"""Runs a game's code so that it can neither hang its caller nor write among the results."""

import io
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import CodeType

from playbench.engine.loading import watchdog
from playbench.engine.play.backends import CompiledMachine
from playbench.errors import Place


class StuckError(Exception):
    def __init__(self, place: Place | None) -> None:
        super().__init__(place)
        self.place = place
        """None in compiled code."""


class _Stop(BaseException):
    """Not an Exception, so that neither the engine nor the game takes it for a fault."""


def run_guarded(work: Callable[[], None], is_games_file: Callable[[str], bool]) -> None:
    """The work has a thread of its own, which can be left behind if it cannot be interrupted."""
    failures: list[BaseException] = []

    def run() -> None:
        try:
            work()
        except BaseException as error:
            failures.append(error)

    worker = threading.Thread(target=run, daemon=True)
    with _no_console():
        worker.start()
        try:
            _watch(worker, is_games_file)
        finally:
            _stop(worker)
    if failures:
        raise failures[0]


@contextmanager
def _no_console() -> Iterator[None]:
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
            yield
    finally:
        sys.stdin = keyboard


def _watch(worker: threading.Thread, is_games_file: Callable[[str], bool]) -> None:
    def counts(code: CodeType) -> bool:
        return is_games_file(code.co_filename) or code is CompiledMachine.call.__code__

    calls = watchdog.LastingCalls()
    while worker.is_alive():
        worker.join(watchdog.PATIENCE / watchdog.LOOKS)
        calls.look(worker.ident or 0, counts)
        if calls.looks >= watchdog.LOOKS:
            file = calls.frames[0].f_code.co_filename
            raise StuckError(Place(file, calls.frames[0].f_lineno) if is_games_file(file) else None)


def _stop(worker: threading.Thread) -> None:
    for _ in range(10):  # a bare `except` may swallow some
        if worker.is_alive():
            watchdog.raise_in(worker.ident or 0, _Stop)
            worker.join(0.05)
