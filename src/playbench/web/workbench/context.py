"""The parts of the workbench, and the check that stands before all its routes."""

import asyncio
import sqlite3
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, Final

from fastapi import APIRouter, Depends
from starlette.requests import Request

from playbench.engine.settings.layers import plain
from playbench.errors import BadInputError
from playbench.services.runs.measured_pace import note_pace
from playbench.web.games.catalogue import GAMES_FOLDER
from playbench.web.http.network import Network
from playbench.web.http.refusal import RefusalError
from playbench.web.storage.models import StoredTable
from playbench.web.tables.registry import TableRegistry
from playbench.web.tables.timing import timing_of
from playbench.web.workbench.diary.entries import belongs_in_the_diary, measured_pace, started_as
from playbench.web.workbench.jobs.queue import Jobs
from playbench.web.workbench.jobs.watching import Watching
from playbench.web.workbench.models import Job, PaperGame, SavedVersion
from playbench.web.workbench.next_step import Step, next_step
from playbench.web.workbench.own_games.shelf import Shelf
from playbench.web.workbench.owner_key import OwnerKey
from playbench.web.workbench.store import WorkbenchStore
from playbench.web.workbench.versions.library import Versions

_REST: Final = 20
"""Times as long as the work took."""


class Workbench:
    def __init__(
        self, registry: TableRegistry, store: WorkbenchStore, key: OwnerKey, folder: Path, network: Network
    ) -> None:
        self.registry, self.store, self.key, self.network = registry, store, key, network
        self.jobs = Jobs(store, folder / "results", self.orders_for)
        self.watching = Watching(store, folder / "results")
        self.shelf = Shelf(folder / GAMES_FOLDER, registry.catalogue, store)
        self._newly_timed: set[str] = set()
        self._has_timings = asyncio.Event()
        registry.after_an_ending = self.note_new_timings

    async def versions(self, game: str) -> Versions:
        return await asyncio.to_thread(self.shelf.versions, game)

    async def follow(self, versions: Versions, name: str) -> None:
        """With the game's folder, if it is ours. Should that fail, the version's page offers to try again."""
        if versions.is_on_the_shelf:
            with suppress(BadInputError):
                await asyncio.to_thread(self.shelf.put_in_the_folder, versions.design.name, name)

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

    async def next_step(self, versions: Versions, name: str) -> Step | None:
        name, game = versions.meant(name), versions.design.name
        jobs, on_paper = await asyncio.to_thread(lambda: (self.store.all(Job, game), self.store.all(PaperGame, game)))
        with_friends = (
            one for one in await self.tables(game) if sum(bool(chair.key) for chair in one.standing.chairs) > 1
        )
        played = {*(one.version for one in on_paper), *map(started_as, with_friends)}
        return await asyncio.to_thread(next_step, versions, name, jobs, name in played)

    async def seconds_per_turn(self, game: str) -> float | None:
        pace = await asyncio.to_thread(measured_pace, await self.tables(game))
        return pace.mean if pace else None

    def note_new_timings(self, game: str) -> None:
        self._newly_timed.add(game)
        self._has_timings.set()

    async def keep_noting_paces(self) -> None:
        """For the commands. It reads the whole diary, so on a busy server it rests between times."""
        while await self._has_timings.wait():
            self._has_timings.clear()
            started, games, self._newly_timed = monotonic(), self._newly_timed, set()
            for game in games:
                with suppress(BadInputError, sqlite3.Error):
                    loaded = await asyncio.to_thread(self.registry.catalogue.game, game)
                    await asyncio.to_thread(note_pace, loaded, await self.seconds_per_turn(game))
            await asyncio.sleep(_REST * (monotonic() - started))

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
