"""Does the workers' job in this process, for bots that exist nowhere else, such as a notebook's."""

from collections.abc import Callable
from concurrent.futures import Future
from time import perf_counter
from typing import Any

from playbench.lab.workers.pool import Pool


class InProcess(Pool):
    def __init__(self) -> None:
        super().__init__(1)

    def start_workers(self, at_least: int, *, may_fork: bool = False) -> None:
        pass

    @property
    def idle(self) -> int:
        return 1 - self.busy

    def run(self, function: Callable[..., object], *arguments: object, **_: float) -> Future[tuple[Any, float]]:
        started, answer = perf_counter(), Future[tuple[Any, float]]()
        answer.set_result((function(*arguments), perf_counter() - started))
        return answer
