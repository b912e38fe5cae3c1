"""Routes for what a job found: its files, its example games, and the versions that can be made of it."""

import asyncio
import io
import zipfile
from pathlib import Path
from typing import Final

from fastapi import Request
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse, Response
from pydantic import Field

from playbench.engine.settings.changes import as_assignments
from playbench.report.content_policy import CONTENT_POLICY
from playbench.services.runs.earlier_runs import EXAMPLES
from playbench.web.http.refusal import RefusalError
from playbench.web.http.requests import Body, body_of, services_of
from playbench.web.tables.uploads import table_from_upload
from playbench.web.workbench.context import owners_router, workbench_of
from playbench.web.workbench.models import SavedVersion
from playbench.web.workbench.routes.jobs import job_called
from playbench.web.workbench.routes.responses import address_of, download
from playbench.web.workbench.versions.library import Versions

_REPORT_POLICY: Final = f"{CONTENT_POLICY}; frame-ancestors 'none'"

pages, api = owners_router("/workbench"), owners_router("/api/workbench")


class Keeping(Body):
    name: str = ""
    point: int | None = Field(None, ge=0, strict=False)
    """Of a sweep, if not its best."""


class Rank(Body):
    finding: int = Field(ge=0)


async def _file(request: Request, job_id: str, name: str) -> Path:
    """Only what the job itself has listed."""
    job = await job_called(request, job_id)
    path = workbench_of(request).jobs.folder_of(job) / name
    if name not in job.outcome.files or not path.is_file():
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
    job = await job_called(request, job_id)
    content = await asyncio.to_thread(_zipped, workbench_of(request).jobs.folder_of(job))
    return download(content, f"{job.game}-{job.version}-{job.kind}.zip", "application/zip")


@pages.get(f"/results/{{job_id}}/files/{EXAMPLES}/{{name}}")
async def watch_example(request: Request, job_id: str, name: str) -> RedirectResponse:
    """Its address is the one that the report gives it, among the files."""
    services, folder = services_of(request), workbench_of(request).jobs.folder_of(await job_called(request, job_id))
    path = next((path for path in folder.glob(f"{EXAMPLES}/*") if path.name == name), None)
    if path is None:
        raise RefusalError(404, "That result has no such game.")
    async with services.one_upload_at_a_time:
        table = await services.registry.run(
            table_from_upload, await asyncio.to_thread(path.read_bytes), services.registry.catalogue
        )
    await services.registry.add(table)
    return RedirectResponse(f"/replay/{table.id}", 303)


@api.post("/jobs/{job_id}/version")
async def keep_version(request: Request, job_id: str) -> JSONResponse:
    job, wanted = await job_called(request, job_id), await body_of(request, Keeping)
    versions, outcome = await workbench_of(request).versions(job.game), job.outcome

    def save() -> SavedVersion:
        for changes in outcome.points[wanted.point or 0 :][:1]:
            about = f"From a sweep: {as_assignments(changes)}."
            return versions.save_changed(job.version, job.players, changes, wanted.name, about, "swept")
        if outcome.settings is None:
            raise RefusalError(409, "That result has no settings to keep.")
        settings, about = (
            versions.offer.settings(None, outcome.settings),
            f"Tuned for {', '.join(job.options['targets'])}.",
        )
        return versions.save(wanted.name, about, job.version, settings, versions.rulebook_text(job.version), "tuned")

    return await _go_on_with(request, versions, await asyncio.to_thread(save))


@api.post("/jobs/{job_id}/cure")
async def keep_cure(request: Request, job_id: str) -> JSONResponse:
    job, rank = await job_called(request, job_id), (await body_of(request, Rank)).finding
    cure = next((one.cure for one in job.outcome.findings[rank : rank + 1]), None)
    if cure is None:
        raise RefusalError(409, "That finding has no cure to keep.")
    versions, stem = await workbench_of(request).versions(job.game), f"{cure.name[:28].strip()} cured"
    saved = await asyncio.to_thread(versions.save_changed, job.version, job.players, cure.changes, "", cure.text, stem)
    return await _go_on_with(request, versions, saved)


async def _go_on_with(request: Request, versions: Versions, saved: SavedVersion) -> JSONResponse:
    await workbench_of(request).follow(versions, saved.name)
    return JSONResponse({"go": address_of(saved.game, "rules", saved.name)})
