"""Does the workers' job in this process, for bots that exist nowhere else, such as a notebook's."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, Self


class InProcess:
    batch_seconds = 0.3
    size = 1

    def __init__(self) -> None:
        self._done: list[tuple[Any, float]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._done.clear()

    @property
    def idle(self) -> int:
        return self.size - self.busy

    @property
    def busy(self) -> int:
        return len(self._done)

    def submit(self, function: Callable[..., object], *arguments: object) -> None:
        started = perf_counter()
        self._done.append((function(*arguments), perf_counter() - started))

    def collect(self, timeout: float) -> list[tuple[Any, float]]:
        done, self._done = self._done, []
        return done
