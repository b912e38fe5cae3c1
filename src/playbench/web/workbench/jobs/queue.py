"""The queue of jobs. One runs at a time, in a process that gives way to the tables."""

import asyncio
import json
import logging
import shutil
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from playbench.errors import BadInputError, RulesError
from playbench.web.http.refusal import RefusalError
from playbench.web.workbench.jobs.channels import give_orders, start_process
from playbench.web.workbench.models import Job, Outcome
from playbench.web.workbench.store import WorkbenchStore

MOST_QUEUED: Final = 50

_logger = logging.getLogger("playbench")


class Jobs:
    """`orders_for` gives all that a job's process needs besides the job and its folder."""

    def __init__(
        self, store: WorkbenchStore, folder: Path, orders_for: Callable[[Job], Awaitable[dict[str, Any]]]
    ) -> None:
        self._store, self._folder, self._orders_for = store, folder, orders_for
        # One that was running when the server stopped starts again, and a study then resumes.
        self._waiting = {job.id: job for job in store.all(Job) if job.state in ("queued", "running")}
        self._has_work, self._adding = asyncio.Event(), asyncio.Lock()
        self._process: tuple[str, asyncio.subprocess.Process] | None = None
        self.progress: dict[str, Any] = {}
        """Of the one that is running: its `label`, and how many games are `done` of its `total`."""

    def folder_of(self, job: Job) -> Path:
        return self._folder / job.id

    async def add(self, job: Job) -> Job:
        """If the same is waiting or running already, that stands for it."""
        async with self._adding:
            asked = {"game", "kind", "version", "players", "options"}
            for other in self._waiting.values():
                if other.model_dump(include=asked) == job.model_dump(include=asked):
                    return other
            await self._add(job)
            return job

    async def _add(self, job: Job) -> None:
        if len(self._waiting) >= MOST_QUEUED:
            raise RefusalError(429, f"There are {MOST_QUEUED} jobs waiting already.")
        await asyncio.to_thread(self._store.add, job)
        self._waiting[job.id] = job
        self._has_work.set()

    async def cancel(self, job_id: str) -> None:
        if job := self._waiting.pop(job_id, None):
            job.state = "cancelled"
            if self._process and self._process[0] == job_id:
                with suppress(ProcessLookupError):
                    self._process[1].kill()
            await asyncio.to_thread(self._store.update, job)

    async def remove(self, job: Job) -> None:
        if job.id in self._waiting:
            raise RefusalError(409, "Cancel it first.")
        await asyncio.to_thread(self._store.remove, job)
        await asyncio.to_thread(shutil.rmtree, self.folder_of(job), ignore_errors=True)

    async def keep_working(self) -> None:
        while True:
            if not self._waiting:
                self._has_work.clear()
                await self._has_work.wait()
                continue
            job = next(iter(self._waiting.values()))
            try:
                await self._work_on(job)
            except sqlite3.Error as error:
                _logger.error("Cannot store a job: %s", error)
            self._waiting.pop(job.id, None)

    async def _work_on(self, job: Job) -> None:
        job.state, self.progress = "running", {"label": "Starting"}
        await asyncio.to_thread(self._store.update, job)
        try:
            await self._follow(job, await self._orders_for(job))
        except (BadInputError, RulesError, RefusalError, OSError) as error:
            self.progress["error"] = str(error)
        except Exception:  # such as half a line from a process that was killed: the queue must go on
            _logger.exception("A job failed.")
        if job.id in self._waiting:
            job.state = "finished" if "outcome" in self.progress else "failed"
            job.outcome = Outcome.model_validate(self.progress.get("outcome", {}))
            if job.state == "failed":
                job.error = self.progress.get("error", "It ended early. The server's terminal may say why.")
            await asyncio.to_thread(self._store.update, job)

    async def _follow(self, job: Job, orders: dict[str, Any]) -> None:
        process = await start_process("process")
        assert process.stdout is not None
        self._process = job.id, process
        try:
            give_orders(process, orders | {"job": job.model_dump(), "folder": str(self.folder_of(job))})
            while job.id in self._waiting and (line := await process.stdout.readline()):
                self.progress |= json.loads(line)
        finally:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
