"""Holds off Python's collector of cycles, for any number of threads at once."""

import gc
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class _Pauses:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.count = 0
        self.was_collecting = False


_pauses = _Pauses()


@contextmanager
def uncollected() -> Iterator[None]:
    pauses = _pauses
    with pauses.lock:
        if pauses.count == 0:
            pauses.was_collecting = gc.isenabled()
        pauses.count += 1
        gc.disable()
    try:
        yield
    finally:
        with pauses.lock:
            if pauses.count == 1 and pauses.was_collecting:
                gc.enable()
            pauses.count -= 1


def _forget_other_threads() -> None:
    """A forked process has none of them, so their pauses would never end."""
    global _pauses
    if _pauses.count and _pauses.was_collecting:
        gc.enable()
    _pauses = _Pauses()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_other_threads)
