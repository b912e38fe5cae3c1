"""Runs a game's code so that it can neither hang its caller nor write among the results."""

import ctypes
import io
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import FrameType
from typing import Final

from playbench.engine.backends import CompiledMachine
from playbench.engine.errors import Place

PATIENCE = 10.0
"""The seconds that one call into a game may take."""
_LOOKS: Final = 50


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
    lasting: list[FrameType] = []
    looks = 0
    while worker.is_alive():
        worker.join(PATIENCE / _LOOKS)
        calls = _calls_in_progress(worker, is_games_file)
        lasting = [frame for frame in lasting if frame in calls]
        lasting, looks = (lasting, looks + 1) if lasting else (calls, 0)
        if looks >= _LOOKS:
            # Calls made from inside the loop come and go, so the innermost that has lasted holds it.
            file = lasting[0].f_code.co_filename
            raise StuckError(Place(file, lasting[0].f_lineno) if is_games_file(file) else None)


def _calls_in_progress(worker: threading.Thread, is_games_file: Callable[[str], bool]) -> list[FrameType]:
    """The game's own, innermost first."""
    calls: list[FrameType] = []
    frame = sys._current_frames().get(worker.ident or 0)
    while frame:
        if is_games_file(frame.f_code.co_filename) or frame.f_code is CompiledMachine.call.__code__:
            calls.append(frame)
        elif not calls and frame.f_code.co_filename.startswith("<frozen importlib"):
            return []  # a large library may be slow to import
        frame = frame.f_back
    return calls


def _stop(worker: threading.Thread) -> None:
    for _ in range(10):  # a bare `except` may swallow some
        if worker.is_alive():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(worker.ident or 0), ctypes.py_object(_Stop))
            worker.join(0.05)
