"""Routes for running jobs."""

import asyncio
import json
from datetime import datetime
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import Field

from playbench.bots.host.bot_names import LEARNED, bot_names
from playbench.engine.settings.changes import as_typed
from playbench.engine.settings.layers import flattened
from playbench.errors import BadInputError
from playbench.services.requests import Compare, ManyGames, Playtest
from playbench.web.document_types import Progress
from playbench.web.http.requests import Body, body_of, parse
from playbench.web.workbench.context import owners_router, workbench_of
from playbench.web.workbench.models import REQUESTS, Job, JobKind, JobRequest
from playbench.web.workbench.routes.responses import workbench_page
from playbench.web.workbench.versions.library import STANDARD, Versions

_MOST_GAMES, _MOST_COMPARED = 1_000_000, 12

pages, api = owners_router("/workbench"), owners_router("/api/workbench")


class NewWatch(Body):
    players: int
    options: dict[str, Any] = Field(default_factory=dict)


class NewJob(NewWatch):
    kind: JobKind


def _knobs(versions: Versions, name: str) -> dict[str, str]:
    """Each setting, with a first guess at the values to try."""
    try:
        values = flattened(versions.settings(name))
    except BadInputError:  # it no longer fits the game's code, but its results can still be read
        return {}
    guesses = {bool: "false,true", int: "+-2", float: "+-2"}
    return {key: guesses.get(type(value)) or f"{as_typed(value)}," for key, value in values.items()}


@pages.get("/{game}/run")
async def run_page(request: Request, game: str, version: str = STANDARD) -> HTMLResponse:
    versions = await workbench_of(request).versions(game)
    return workbench_page(
        "run.html",
        versions,
        version,
        step=await workbench_of(request).next_step(versions, version),
        is_cooperative=versions.game.rules.engine_is_cooperative,
        bots=bot_names(versions.game),
        knobs=await asyncio.to_thread(_knobs, versions, version),
    )


@api.get("/{game}/jobs")
async def list_jobs(request: Request, game: str, version: str = STANDARD) -> JSONResponse:
    """The chosen version's come first."""
    workbench = workbench_of(request)
    versions = await workbench.versions(game)
    by_version: dict[str, list[Job]] = {versions.meant(version): []}
    jobs = await asyncio.to_thread(workbench.store.all, Job, game)
    for job in reversed(jobs):
        by_version.setdefault(job.version, []).append(job)
    shown = workbench_page("jobs.html", versions, version, by_version=by_version, when=datetime.fromtimestamp)
    advice = workbench_page("next_step.html", versions, version, step=await workbench.next_step(versions, version))
    news = workbench.jobs.progress
    progress = Progress(label=news.get("label"), done=news.get("done"), total=news.get("total"))
    states = {job.id: job.state for job in jobs}
    html, next_step = (bytes(one.body).decode() for one in (shown, advice))
    return JSONResponse({"states": states, "progress": progress, "html": html, "next_step": next_step})


def _check(asked: JobRequest, version: str) -> None:
    from playbench.services.runs.setup import Host

    if isinstance(asked, Compare) and not (0 < len(asked.against) <= _MOST_COMPARED and version not in asked.against):
        raise BadInputError(
            f"Compare it with another version, or up to {_MOST_COMPARED}. You can save one under Rules."
        )
    if isinstance(asked, ManyGames):
        if f"{LEARNED}:" in asked.bots:
            raise BadInputError("A saved bot can be seated only from the command line.")
        if (asked.games or 0) > _MOST_GAMES:
            raise BadInputError(f"A job may play up to {_MOST_GAMES:,} games. The command line has room for more.")
        asked.options(Host())


@api.post("/{game}/jobs")
async def add_job(request: Request, game: str, version: str) -> JSONResponse:
    workbench, wanted = workbench_of(request), await body_of(request, NewJob)
    asked = parse(json.dumps(wanted.options), REQUESTS[wanted.kind])
    version = (await workbench.versions(game)).meant(version)
    await asyncio.to_thread(_check, asked, version)
    job = Job(game=game, kind=wanted.kind, version=version, players=wanted.players, options=asked.model_dump())
    await workbench.orders_for(job)  # so that a version that does not suit is refused now, and not when its turn comes
    return JSONResponse({"id": (await workbench.jobs.add(job)).id})


@api.post("/{game}/watch")
async def watch(request: Request, game: str, version: str) -> JSONResponse:
    """A page asks again and again. Whatever it asks about next is tested in place of the last."""
    workbench, wanted = workbench_of(request), await body_of(request, NewWatch)
    versions, asked = await workbench.versions(game), parse(json.dumps(wanted.options), Playtest)
    await asyncio.to_thread(_check, asked, version := versions.meant(version))
    job = Job(game=game, kind="playtest", version=version, players=wanted.players, options=asked.model_dump())
    news = await workbench.watching.news_of(job, await workbench.orders_for(job))
    return JSONResponse({"html": bytes(workbench_page("watch.html", versions, version, news=news).body).decode()})


@api.post("/watch/end")
async def stop_watching(request: Request) -> JSONResponse:
    await workbench_of(request).watching.stop()
    return JSONResponse({})


async def job_called(request: Request, job_id: str) -> Job:
    return await asyncio.to_thread(workbench_of(request).store.get, Job, job_id)


@api.post("/jobs/{job_id}/cancel")
async def cancel_job(request: Request, job_id: str) -> JSONResponse:
    await workbench_of(request).jobs.cancel((await job_called(request, job_id)).id)
    return JSONResponse({})


@api.post("/jobs/{job_id}/removal")
async def remove_job(request: Request, job_id: str) -> JSONResponse:
    await workbench_of(request).jobs.remove(await job_called(request, job_id))
    return JSONResponse({})
