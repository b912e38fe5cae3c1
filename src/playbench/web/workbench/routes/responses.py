"""What the workbench's answers have in common."""

from urllib.parse import quote, urlencode

from fastapi.responses import HTMLResponse, Response

from playbench.web.routes.pages import page
from playbench.web.workbench.versions.library import STANDARD, Versions


def workbench_page(template: str, versions: Versions | None, version: str = STANDARD, **values: object) -> HTMLResponse:
    if versions:
        game = quote(versions.design.name, safe="")

        def at(tail: str, name: str = version, *, api: bool = False, **query: str) -> str:
            return f"{'/api' * api}/workbench/{game}/{tail}?{urlencode({'version': name, **query})}"

        values |= {
            "design": versions.design,
            "versions": versions.by_name,
            "current": versions.named(version),
            "at": at,
        }
    return page(f"workbench/{template}", 200, **values)


def download(content: bytes, name: str, media_type: str) -> Response:
    return Response(content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})
