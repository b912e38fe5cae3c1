"""Routes for running jobs, and for their results."""

import asyncio
import io
import json
import zipfile
from datetime import datetime
from pathlib import Path
from typing import Any, Final
from urllib.parse import quote, urlencode

from fastapi import Request
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, Response
from pydantic import Field

from playbench.bots.host.bot_names import LEARNED, bot_names
from playbench.engine.settings.changes import as_typed
from playbench.engine.settings.layers import flattened
from playbench.errors import BadInputError
from playbench.printing.file_names import slug
from playbench.report.content_policy import CONTENT_POLICY
from playbench.services.requests import Compare, ManyGames
from playbench.web.document_types import Progress
from playbench.web.http.refusal import RefusalError
from playbench.web.http.requests import Body, body_of, parse, services_of
from playbench.web.tables.uploads import table_from_upload
from playbench.web.workbench.context import owners_router, workbench_of
from playbench.web.workbench.models import REQUESTS, Job, JobKind, JobRequest, SavedVersion
from playbench.web.workbench.routes.responses import download, workbench_page
from playbench.web.workbench.versions.library import STANDARD, Versions

_MOST_GAMES, _MOST_COMPARED = 1_000_000, 12
_REPORT_POLICY: Final = f"{CONTENT_POLICY}; frame-ancestors 'none'"

pages, api = owners_router("/workbench"), owners_router("/api/workbench")


class NewJob(Body):
    kind: JobKind
    players: int
    options: dict[str, Any] = Field(default_factory=dict)


class Example(Body):
    file: str


class Name(Body):
    name: str


class Rank(Body):
    finding: int = Field(ge=0)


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
        bots=bot_names(versions.game),
        knobs=await asyncio.to_thread(_knobs, versions, version),
    )


@api.get("/{game}/jobs")
async def list_jobs(request: Request, game: str, version: str = STANDARD) -> JSONResponse:
    """The chosen version's come first."""
    workbench = workbench_of(request)
    by_version: dict[str, list[Job]] = {version: []}
    jobs = await asyncio.to_thread(workbench.store.all, Job, game)
    for job in reversed(jobs):
        by_version.setdefault(job.version, []).append(job)
    shown = workbench_page(
        "jobs.html", await workbench.versions(game), version, by_version=by_version, when=datetime.fromtimestamp
    )
    news = workbench.jobs.progress
    progress = Progress(label=news.get("label"), done=news.get("done"), total=news.get("total"))
    states = {job.id: job.state for job in jobs}
    return JSONResponse({"states": states, "progress": progress, "html": bytes(shown.body).decode()})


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
    await asyncio.to_thread(_check, asked, version)
    job = Job(game=game, kind=wanted.kind, version=version, players=wanted.players, options=asked.model_dump())
    await workbench.orders_for(job)  # so that a version that does not suit is refused now, and not when its turn comes
    await workbench.jobs.add(job)
    return JSONResponse({"id": job.id})


async def _job(request: Request, job_id: str) -> Job:
    return await asyncio.to_thread(workbench_of(request).store.get, Job, job_id)


@api.post("/jobs/{job_id}/cancel")
async def cancel_job(request: Request, job_id: str) -> JSONResponse:
    await workbench_of(request).jobs.cancel((await _job(request, job_id)).id)
    return JSONResponse({})


@api.post("/jobs/{job_id}/removal")
async def remove_job(request: Request, job_id: str) -> JSONResponse:
    await workbench_of(request).jobs.remove(await _job(request, job_id))
    return JSONResponse({})


async def _file(request: Request, job_id: str, name: str) -> Path:
    """Only what the job itself has listed."""
    job = await _job(request, job_id)
    path = workbench_of(request).jobs.folder_of(job) / name
    if name not in (*job.outcome.files, *(finding.example for finding in job.outcome.findings)) or not path.is_file():
        raise RefusalError(404, "That result has no such file.")
    return path


@pages.get("/results/{job_id}/files/{name}")
async def read_file(request: Request, job_id: str, name: str) -> Response:
    path = await _file(request, job_id, name)
    if path.suffix == ".html":
        return FileResponse(path, headers={"Content-Security-Policy": _REPORT_POLICY})
    return FileResponse(path, filename=name)


def _zipped(folder: Path) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder))
    return buffer.getvalue()


@pages.get("/results/{job_id}/all.zip")
async def download_all(request: Request, job_id: str) -> Response:
    job = await _job(request, job_id)
    content = await asyncio.to_thread(_zipped, workbench_of(request).jobs.folder_of(job))
    return download(content, f"{slug(job.game)}-{slug(job.version)}-{job.kind}.zip", "application/zip")


@api.post("/jobs/{job_id}/replay")
async def open_example(request: Request, job_id: str) -> JSONResponse:
    services, path = services_of(request), await _file(request, job_id, (await body_of(request, Example)).file)
    async with services.one_upload_at_a_time:
        table = await services.registry.run(
            table_from_upload, await asyncio.to_thread(path.read_bytes), services.registry.catalogue
        )
    await services.registry.add(table)
    return JSONResponse({"go": f"/replay/{table.id}"})


@api.post("/jobs/{job_id}/version")
async def keep_tuned(request: Request, job_id: str) -> JSONResponse:
    job, name = await _job(request, job_id), (await body_of(request, Name)).name
    if job.outcome.settings is None:
        raise RefusalError(409, "That result has no settings to keep.")
    versions = await workbench_of(request).versions(job.game)
    about = f"Tuned for {', '.join(job.options['targets'])}."
    settings, text = versions.offer.settings(None, job.outcome.settings), versions.rulebook_text(job.version)
    saved = await asyncio.to_thread(versions.save, name, about, job.version, settings, text)
    return _go_to(saved)


@api.post("/jobs/{job_id}/cure")
async def keep_cure(request: Request, job_id: str) -> JSONResponse:
    job, rank = await _job(request, job_id), (await body_of(request, Rank)).finding
    cure = next((one.cure for one in job.outcome.findings[rank : rank + 1]), None)
    if cure is None:
        raise RefusalError(409, "That finding has no cure to keep.")
    versions = await workbench_of(request).versions(job.game)
    return _go_to(await asyncio.to_thread(versions.save_cure, job.version, job.players, cure))


def _go_to(saved: SavedVersion) -> JSONResponse:
    return JSONResponse({"go": f"/workbench/{quote(saved.game, safe='')}/rules?{urlencode({'version': saved.name})}"})
