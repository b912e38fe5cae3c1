"""Routes for the files that go into the editor. None of them saves a version."""

import asyncio
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fastapi import Request
from fastapi.responses import JSONResponse

from playbench.engine.play.match import rules_running
from playbench.engine.settings.layers import Layers, plain
from playbench.errors import BadInputError
from playbench.kit.state.settings import Settings
from playbench.report.buttons import with_buttons
from playbench.web.document_types import OwnSheet
from playbench.web.workbench.context import owners_router, workbench_of
from playbench.web.workbench.own_games.pictures import keep_picture
from playbench.web.workbench.versions import editing
from playbench.web.workbench.versions.own_sheets import sheets_for

pages, api = owners_router("/workbench"), owners_router("/api/workbench")


@contextmanager
def _as_a_file(content: bytes, name: str, called: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch, rules_running():
        (path := Path(scratch, name)).write_bytes(content)
        try:
            yield path
        except BadInputError as error:
            raise BadInputError(with_buttons(str(error).replace(str(path), called))) from error


@api.post("/{game}/workbook")
async def read_workbook(request: Request, game: str, version: str) -> JSONResponse:
    versions, content = await workbench_of(request).versions(game), await request.body()

    def read() -> Settings:
        with _as_a_file(content, "workbook.xlsx", "The workbook") as path:
            layers = Layers.of(versions.game, versions.settings(version))
            layers.add_file(path)
            return layers.settings()

    settings = await asyncio.to_thread(read)
    return JSONResponse({"values": editing.as_typed_values(type(settings), plain(settings))})


@api.post("/-/files/sheet")
async def read_own_sheet(request: Request, game: str, table: str) -> JSONResponse:
    versions, content = await workbench_of(request).versions(game), await request.body()

    def read() -> list[OwnSheet]:
        with _as_a_file(content, "sheet", "Your sheet") as path:
            sheets = sheets_for(versions.game.settings_class, table, path)
        for sheet in sheets:
            sheet["notes"] = [with_buttons(note.replace(str(path), "Your sheet")) for note in sheet["notes"]]
        return sheets

    return JSONResponse({"sheets": await asyncio.to_thread(read)})


@api.post("/-/files/picture")
async def add_picture(request: Request, game: str, name: str) -> JSONResponse:
    versions = await workbench_of(request).versions(game)
    return JSONResponse({"cell": await asyncio.to_thread(keep_picture, versions.game, name, await request.body())})
