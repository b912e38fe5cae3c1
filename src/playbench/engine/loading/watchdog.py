"""Stops any call into a game that goes on for too long, in whichever thread it runs."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterable
from types import CodeType, FrameType
from typing import Final

from playbench.errors import Place, RulesError, may_be_a_games
from playbench.garbage import uncollected

PATIENCE = 10.0
"""The seconds that one call into a game may take."""
LOOKS: Final = 50
"""Time is counted in looks, so that a machine that was asleep stops nothing when it wakes."""

_WATCHED: Final[set[tuple[str, int]]] = set()
_stuck_at: Final[dict[int, Place]] = {}
_patrol: threading.Thread | None = None


class TooSlowError(RulesError):
    def __init__(self, *arguments: object) -> None:
        """Python makes it with no arguments, in the thread that is stuck."""
        cause = f"this is still running after {PATIENCE:g} seconds: look for a loop that never ends"
        super().__init__(*arguments or (cause, _stuck_at.pop(threading.get_ident(), None)))  # type: ignore[arg-type]


class LastingCalls:
    """Of one thread's calls in progress, those that have been so at every look."""

    def __init__(self) -> None:
        self.frames: list[FrameType] = []
        """Calls made from inside a loop come and go, so the first, which is the innermost, holds it."""
        self.looks = 0

    @uncollected()
    def look(self, thread: int, counts: Callable[[CodeType], bool]) -> None:
        """Python 3.11 may collect in the midst of fetching a frame, and so let its thread run on and free it."""
        calls: list[FrameType] = []
        frame = sys._current_frames().get(thread)
        while frame:
            if counts(frame.f_code):
                calls.append(frame)
            elif not calls and frame.f_code.co_filename.startswith("<frozen importlib"):
                break  # a large library may be slow to import
            frame = frame.f_back
        lasting = [frame for frame in self.frames if frame in calls]
        self.frames, self.looks = (lasting, self.looks + 1) if lasting else (calls, 0)


def raise_in(thread: int, error: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))


def watch(owners: Iterable[object]) -> None:
    """From now on, each of these functions, and each method of these classes, if it is a game's own."""
    global _patrol
    for owner in owners:
        for member in (
            [one for base in owner.__mro__ for one in vars(base).values()] if isinstance(owner, type) else [owner]
        ):
            if (code := getattr(member, "__code__", None)) and may_be_a_games(code.co_filename):
                _WATCHED.add((code.co_filename, code.co_firstlineno))
    if _patrol is None or not _patrol.is_alive():
        _patrol = threading.Thread(target=_keep_watch, name="watchdog", daemon=True)
        _patrol.start()


def stop_every_call() -> None:
    """So that a server need not wait for a stuck game before it ends."""
    for thread in _threads():
        calls = LastingCalls()
        calls.look(thread, _is_watched)
        if calls.frames:
            raise_in(thread, TooSlowError)


@uncollected()
def _threads() -> list[int]:
    return list(sys._current_frames())


def _is_watched(code: CodeType) -> bool:
    return (code.co_filename, code.co_firstlineno) in _WATCHED


def _keep_watch() -> None:
    threads: dict[int, LastingCalls] = {}
    while True:
        time.sleep(PATIENCE / LOOKS)
        threads = {thread: _looked_at(thread, threads.get(thread) or LastingCalls()) for thread in _threads()}


def _looked_at(thread: int, calls: LastingCalls) -> LastingCalls:
    calls.look(thread, _is_watched)
    if calls.looks >= LOOKS and not any(frame.f_trace for frame in calls.frames):  # a debugger may take its time
        _stuck_at[thread] = Place(calls.frames[0].f_code.co_filename, calls.frames[0].f_lineno)
        raise_in(thread, TooSlowError)
    return calls
