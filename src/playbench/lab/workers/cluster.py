"""The workers of a Dask cluster, behind the same interface as the local pool."""

import logging
import pickle
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, Final, Self

from playbench.errors import BadInputError, RulesError
from playbench.lab.workers.scheduler import Progress
from playbench.lab.workers.shipping import packed

SECONDS_TO_CONNECT: Final = 5
SECONDS_FOR_A_WORKER: Final = 20
_SECONDS_BETWEEN_COUNTS: Final = 3
_TASKS_A_THREAD: Final = 2
"""One waits while another runs, which hides the trip through the scheduler."""


class Cluster:
    """Dask runs a lost worker's batches again elsewhere, and a batch gives the same games wherever it runs."""

    batch_seconds = 2.0  # each one costs a trip through the scheduler

    def __init__(self, address: str, progress: Progress) -> None:
        self._address, self._progress = address, progress
        self._client: Any = None
        self._running: set[Any] = set()
        self._done: SimpleQueue[Any] = SimpleQueue()
        self._counted_at, self._has_workers = 0.0, True
        self._patience = 1.0
        self.size = 1

    def __enter__(self) -> Self:
        try:
            from distributed import Client
        except ImportError as error:
            raise BadInputError("--scheduler needs Dask. Install it with: pip install 'playbench[cluster]'") from error
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # each failure gets one message of ours
        try:
            with warnings.catch_warnings(action="ignore"):
                self._client = Client(self._address, timeout=SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
        except Exception as error:  # Dask has no class for a bad address
            cause = error.__cause__ or error
            raise BadInputError(
                f"Cannot reach a Dask scheduler at {self._address[:80]} ({str(cause)[-160:]})."
            ) from error
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _check_workers(self) -> None:
        self._check_versions()
        try:
            self._client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
        except TimeoutError as error:
            raise BadInputError(
                f"The scheduler at {self._address} has no workers. Start some with `dask worker`."
            ) from error
        self._check_versions()
        self._count_threads()

    def _check_versions(self) -> None:
        versions = self._client.get_versions()
        ours = _essentials(versions["client"])
        for name, machine in {"the scheduler": versions["scheduler"], **versions["workers"]}.items():
            if _essentials(machine) != ours:
                raise BadInputError(f"Version mismatch: {name} has {_essentials(machine)}, and this machine {ours}.")

    def _count_threads(self) -> None:
        self._counted_at = monotonic()
        if self._client.status != "running":
            raise self._lost()
        try:
            threads = sum(self._client.nthreads().values())
        except OSError as error:
            raise self._lost() from error
        if self._has_workers and not threads:
            self._progress.warn("Every worker has gone. Waiting for one to join; Ctrl-C keeps the finished games.")
        self._has_workers, self.size = threads > 0, max(1, threads)

    def _lost(self) -> BadInputError:
        return BadInputError(f"The connection to the scheduler at {self._address} was lost.")

    @property
    def idle(self) -> int:
        return max(0, _TASKS_A_THREAD * self.size - self.busy)

    @property
    def busy(self) -> int:
        return len(self._running)

    def submit(self, function: Callable[..., object], *arguments: object) -> None:
        if self._client.status != "running":
            raise self._lost()
        future = self._client.submit(pickle.loads, packed(function, *arguments), pure=False)
        self._running.add(future)
        future.add_done_callback(self._done.put)

    def abandon(self) -> None:
        self._client.cancel(list(self._running))
        self._running, self._done = set(), SimpleQueue()

    def collect(self, timeout: float) -> list[tuple[Any, float]]:
        if monotonic() - self._counted_at > _SECONDS_BETWEEN_COUNTS:
            self._count_threads()
        try:
            future = self._done.get(timeout=timeout)
        except Empty:
            return []
        result, seconds = self._result_of(future)
        if result is _NOT_YET:
            return []
        self._running.remove(future)
        if isinstance(result, Exception):
            raise result
        return [(result, seconds)]

    def _result_of(self, future: Any) -> tuple[Any, float]:
        from distributed import KilledWorker

        try:
            outcome: tuple[Any, float] = pickle.loads(future.result(timeout=self._patience))
        except TimeoutError:  # the link is slow, or its worker died before the result was fetched
            self._patience *= 2
            future.add_done_callback(self._done.put)
            return _NOT_YET, 0.0
        except (ImportError, AttributeError) as error:
            raise BadInputError(f"A worker lacks this version of Playbench ({error}). Install it there.") from error
        except KilledWorker as error:
            raise RulesError("one batch has ended several workers: they may have run out of memory") from error
        except (CancelledError, OSError) as error:
            raise self._lost() from error
        return outcome

    def close(self) -> None:
        if self._client is not None:
            with suppress(Exception):  # the scheduler may be gone already
                self._client.close(timeout=2)
            self._client = None


_NOT_YET: Final = object()


def _essentials(machine: dict[str, Any]) -> str:
    packages = machine["packages"]
    return f"Python {'.'.join(packages['python'].split('.')[:2])} with Dask {packages['distributed']}"
