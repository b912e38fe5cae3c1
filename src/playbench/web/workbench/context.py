"""The parts of the workbench, and the check that stands before all its routes."""

import asyncio
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Depends
from starlette.requests import Request

from playbench.engine.settings.layers import plain
from playbench.web.games.catalogue import GAMES_FOLDER
from playbench.web.http.refusal import RefusalError
from playbench.web.storage.models import StoredTable
from playbench.web.tables.registry import TableRegistry
from playbench.web.tables.timing import timing_of
from playbench.web.workbench.diary.entries import belongs_in_the_diary, measured_pace
from playbench.web.workbench.jobs.queue import Jobs
from playbench.web.workbench.models import Job, SavedVersion
from playbench.web.workbench.owner_key import OwnerKey
from playbench.web.workbench.store import WorkbenchStore
from playbench.web.workbench.versions.library import Versions


class Workbench:
    def __init__(self, registry: TableRegistry, store: WorkbenchStore, key: OwnerKey, folder: Path) -> None:
        self.registry, self.store, self.key = registry, store, key
        self.jobs = Jobs(store, folder / "results", self.orders_for)
        self.games_folder, self.making_a_game = folder / GAMES_FOLDER, asyncio.Lock()

    async def versions(self, game: str) -> Versions:
        return await asyncio.to_thread(lambda: Versions(self.registry.catalogue.offer(game), self.store))

    async def note_later_settings(self) -> None:
        """At the start and after each reload, so that saved versions meet every default before it is edited."""
        games = await asyncio.to_thread(self.store.games_with, SavedVersion)
        for game in games & set(self.registry.catalogue.names()):
            await self.versions(game)

    async def tables(self, game: str) -> list[StoredTable]:
        """Those of the diary, without their steps."""
        tables = list(filter(belongs_in_the_diary, await self.registry.async_store.outlines_of_game(game)))
        for table in tables:
            is_untimed = table.standing.result and not table.standing.timing  # it ended before games were timed
            if is_untimed and (whole := await self.registry.async_store.load(table.id)):
                table.standing.timing = timing_of(whole)
        return tables

    async def seconds_per_turn(self, game: str) -> float | None:
        pace = await asyncio.to_thread(measured_pace, await self.tables(game))
        return pace.mean if pace else None

    async def orders_for(self, job: Job) -> dict[str, Any]:
        versions = await self.versions(job.game)
        names = job.versions
        settings = await asyncio.to_thread(
            lambda: {name: plain(versions.for_players(name, job.players).settings) for name in names}
        )
        return {
            "reference": versions.game.reference,
            "settings": settings,
            "rulebooks": {name: versions.rulebook_text(name) for name in names},
            "seconds_per_turn": await self.seconds_per_turn(job.game),
        }


def workbench_of(request: Request) -> Workbench:
    workbench: Workbench = request.app.state.workbench
    return workbench


async def _require_the_key(request: Request) -> None:
    if not workbench_of(request).key.is_held_by(request):
        raise RefusalError(401, "The workbench needs the owner's key. Open the link that `playbench serve` printed.")


def owners_router(prefix: str) -> APIRouter:
    return APIRouter(prefix=prefix, dependencies=[Depends(_require_the_key)])
