"""What the workbench's answers have in common."""

import re
from urllib.parse import quote, urlencode

from fastapi.responses import HTMLResponse, Response

from playbench.web.routes.pages import page
from playbench.web.workbench.versions.library import STANDARD, Versions


def address_of(game: str, tail: str, version: str = STANDARD, **query: str) -> str:
    return f"/workbench/{quote(game, safe='')}/{tail}?{urlencode({'version': version, **query})}"


def workbench_page(template: str, versions: Versions | None, version: str = STANDARD, **values: object) -> HTMLResponse:
    if versions:
        version = versions.meant(version)

        def at(tail: str, name: str | None = version, *, api: bool = False, **query: str) -> str:
            return "/api" * api + address_of(versions.design.name, tail, name or STANDARD, **query)

        values |= {
            "design": versions.design,
            "versions": versions.by_name,
            "current": versions.named(version),
            "at": at,
        }
    return page(f"workbench/{template}", 200, **values)


def download(content: bytes, name: str, media_type: str) -> Response:
    """The name may be in any script."""
    safe = quote(re.sub(r'[\\/:*?"<>|]+', "-", name), safe="")
    return Response(
        content, media_type=media_type, headers={"Content-Disposition": f"attachment; filename*=utf-8''{safe}"}
    )
