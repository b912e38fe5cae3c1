"""Runs games' code away from the event loop, so that a slow or stuck game holds up no other table."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Final, ParamSpec, TypeVar

from playbench.engine.loading import watchdog

P = ParamSpec("P")
T = TypeVar("T")

_MOST_THREADS: Final = 64
_SECONDS_TO_STAND_BY: Final = 0.02
"""The event loop waits this long for a call, since passing the interpreter to and fro would slow both."""
_SECONDS_A_TURN: Final = 0.1


class GameThreads:
    """Calls take turns, since threads that share the interpreter only slow each other. A long one loses its turn."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_MOST_THREADS)
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[P, T], /, *arguments: P.args, **named: P.kwargs) -> T:
        async with self._turn:
            call = self._threads.submit(partial(work, *arguments, **named))
            if wait([call], _SECONDS_TO_STAND_BY).done:
                return call.result()
            await asyncio.wait([running := asyncio.wrap_future(call)], timeout=_SECONDS_A_TURN)
        return await running

    def stop(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        watchdog.stop_every_call()
