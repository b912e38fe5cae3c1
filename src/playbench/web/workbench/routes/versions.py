"""Routes for editing a game's rules, and for playing a version."""

import asyncio
import tempfile
from pathlib import Path
from typing import Annotated, Any, Final

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import Field

from playbench.engine.play.match import rules_running
from playbench.engine.settings.layers import Layers, plain
from playbench.engine.settings.rulebook import MARKDOWN, MOST_TEXT_LETTERS, rulebook, rulebook_source
from playbench.engine.settings.workbook import as_workbook
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError
from playbench.kit.draw import markup_of
from playbench.kit.paper import Prototype
from playbench.kit.state.settings import Settings
from playbench.pieces.boards import cut_out
from playbench.pieces.looks import Looks
from playbench.printing.file_names import slug
from playbench.web.document_types import Verdict
from playbench.web.http import limits
from playbench.web.http.refusal import RefusalError
from playbench.web.http.requests import Body, body_of
from playbench.web.routes.pages import length_at_table, start_page
from playbench.web.routes.play import NewTable, seat_people
from playbench.web.tables.screen_pictures import ScreenPictures
from playbench.web.workbench.context import owners_router, workbench_of
from playbench.web.workbench.diary.entries import started_as
from playbench.web.workbench.models import Idea, Job, PaperGame
from playbench.web.workbench.routes.responses import download, workbench_page
from playbench.web.workbench.versions import editing
from playbench.web.workbench.versions.library import STANDARD, Versions

_XLSX: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
Text = Annotated[str, Field(max_length=MOST_TEXT_LETTERS)]

pages, api = owners_router("/workbench"), owners_router("/api/workbench")


class Draft(Body):
    values: dict[str, Any]
    rulebook: Text | None = None
    row: Annotated[tuple[str, int], Field(strict=False)] | None = None
    """The table and the position of the one whose face is wanted."""


class NewVersion(Draft):
    name: str
    about: Annotated[str, Field(max_length=limits.MOST_DIARY_LETTERS)] = ""
    idea: str | None = None


class Wording(Body):
    rulebook: Text


@pages.get("")
async def games_page(request: Request) -> HTMLResponse:
    catalogue = workbench_of(request).registry.catalogue
    return workbench_page("games.html", None, offers=list(map(catalogue.offer, catalogue.names())))


@pages.get("/{game}/rules")
async def editor_page(request: Request, game: str, version: str = STANDARD, idea: str = "") -> HTMLResponse:
    workbench = workbench_of(request)
    trying = await asyncio.to_thread(workbench.store.get, Idea, idea) if idea else None
    versions = await workbench.versions(game)
    misfit = await asyncio.to_thread(versions.misfit, version)
    return workbench_page("rules.html", versions, version, idea=trying, misfit=misfit)


@pages.get("/{game}/play")
async def play_page(request: Request, game: str, version: str = STANDARD) -> HTMLResponse:
    versions = await workbench_of(request).versions(game)
    return start_page(versions.offer, versions.settings(version), version)


@api.get("/{game}/length")
async def expected_length(request: Request, game: str, version: str, players: int, bots: int = 0) -> JSONResponse:
    versions = await workbench_of(request).versions(game)
    return await length_at_table(request, versions.for_players(version, players), bots)


@api.post("/{game}/tables")
async def start_table(request: Request, game: str, version: str) -> JSONResponse:
    versions, wanted = await workbench_of(request).versions(game), await body_of(request, NewTable)
    played = versions.for_players(version, len(wanted.seats), wanted.settings)
    return await seat_people(request, played, wanted, version=version, rulebook=versions.rulebook_text(version))


@api.get("/{game}/form")
async def read_form(request: Request, game: str, version: str) -> JSONResponse:
    versions = await workbench_of(request).versions(game)
    text = versions.rulebook_text(version) or rulebook_source(versions.game)
    values = await asyncio.to_thread(editing.as_opened, versions, version)
    return JSONResponse({**editing.form_of(versions.game.settings_class), "values": values, "rulebook": text})


def _judged(versions: Versions, name: str, draft: Draft) -> Verdict:
    answer, settings = editing.verdict(versions, name, draft.values)
    if settings is not None and draft.rulebook is not None:
        try:
            answer["rulebook"] = MARKDOWN.render(rulebook(versions.game, settings, draft.rulebook))
        except (BadInputError, RulesError) as error:
            answer["faults"].append({"message": str(error)})
    if settings is not None and draft.row and versions.design.prototype is Prototype:
        answer["face"] = _face(versions.playable(settings), *draft.row)
    return answer


def _face(version: Version, table: str, row: int) -> str:
    looks = Looks(version, ScreenPictures(), lambda _: None)
    if not 0 <= row < len(looks.cards.get(table, ())):
        return ""
    outline = looks.outline(table)
    face = cut_out(looks.face(table, row), outline)
    stamps = markup_of(face.stamps)
    return f'<svg viewBox="0 0 {outline.across:g} {outline.down:g}"><defs>{stamps}</defs>{face.markup}</svg>'


@api.post("/{game}/draft")
async def judge_draft(request: Request, game: str, version: str) -> JSONResponse:
    versions, draft = await workbench_of(request).versions(game), await body_of(request, Draft)
    return JSONResponse(await asyncio.to_thread(_judged, versions, version, draft))


@api.post("/{game}/versions")
async def save_version(request: Request, game: str, version: str) -> JSONResponse:
    """`version` is its parent."""
    workbench, wanted = workbench_of(request), await body_of(request, NewVersion)
    versions = await workbench.versions(game)

    def save() -> str:
        idea = workbench.store.get(Idea, wanted.idea) if wanted.idea else None
        settings = versions.offer.settings(None, editing.as_opened(versions, version) | wanted.values)
        text = versions.rulebook_text(version) if wanted.rulebook is None else wanted.rulebook
        saved = versions.save(wanted.name, wanted.about, version, settings, text)
        if idea:
            workbench.store.update(idea.model_copy(update={"version": saved.name, "is_done": True}))
        return saved.name

    return JSONResponse({"name": await asyncio.to_thread(save)})


@api.post("/{game}/rulebook")
async def save_wording(request: Request, game: str, version: str) -> JSONResponse:
    workbench, wanted = workbench_of(request), await body_of(request, Wording)
    versions = await workbench.versions(game)
    saved = versions.saved(version)
    saved.rulebook = await asyncio.to_thread(versions.own_text, wanted.rulebook, versions.settings(version))
    await asyncio.to_thread(workbench.store.update, saved)
    return JSONResponse({"name": version})


@api.post("/{game}/versions/removal")
async def remove_version(request: Request, game: str, version: str) -> JSONResponse:
    workbench = workbench_of(request)
    versions = await workbench.versions(game)
    saved = versions.saved(version)
    users = {one.parent for one in versions.by_name.values()} | set(map(started_as, await workbench.tables(game)))
    for job in await asyncio.to_thread(workbench.store.all, Job, game):
        users |= job.versions
    users |= {played.version for played in await asyncio.to_thread(workbench.store.all, PaperGame, game)}
    if version in users:
        raise RefusalError(409, "Games, results or later versions are filed under this one, so it stays.")
    await asyncio.to_thread(workbench.store.remove, saved)
    return JSONResponse({})


@api.get("/{game}/workbook")
async def download_workbook(request: Request, game: str, version: str) -> Response:
    versions = await workbench_of(request).versions(game)
    settings = versions.settings(version)
    content = await asyncio.to_thread(as_workbook, versions.design.title, type(settings), plain(settings))
    return download(content, f"{slug(game)}-{slug(version)}.xlsx", _XLSX)


def _from_workbook(versions: Versions, name: str, content: bytes) -> Settings:
    with tempfile.TemporaryDirectory() as scratch, rules_running():
        path, layers = Path(scratch, "workbook.xlsx"), Layers.of(versions.game, versions.settings(name))
        path.write_bytes(content)
        try:
            layers.add_file(path)
            return layers.settings()
        except BadInputError as error:
            raise BadInputError(str(error).replace(str(path), "The workbook")) from error


@api.post("/{game}/workbook")
async def read_workbook(request: Request, game: str, version: str) -> JSONResponse:
    """It saves nothing: the values go into the editor."""
    versions = await workbench_of(request).versions(game)
    settings = await asyncio.to_thread(_from_workbook, versions, version, await request.body())
    return JSONResponse({"values": editing.as_typed_values(type(settings), plain(settings))})
