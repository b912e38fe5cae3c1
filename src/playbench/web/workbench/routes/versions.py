"""Routes for editing a game's rules, and for playing a version."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any, Final

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import Field

from playbench.engine.settings.layers import plain
from playbench.engine.settings.rulebook import MARKDOWN, MOST_TEXT_LETTERS, rulebook
from playbench.engine.settings.workbook import as_workbook
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError
from playbench.kit.draw import markup_of
from playbench.kit.paper import Prototype
from playbench.pieces.boards import cut_out
from playbench.pieces.looks import Looks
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
from playbench.web.workbench.own_games.data_files import write_version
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
    name: str = ""
    about: Annotated[str, Field(max_length=limits.MOST_DIARY_LETTERS)] = ""
    idea: str | None = None


class Wording(Body):
    rulebook: Text


@pages.get("")
async def games_page(request: Request) -> HTMLResponse:
    catalogue = workbench_of(request).registry.catalogue
    offers = await asyncio.to_thread(lambda: list(map(catalogue.offer, catalogue.names())))
    return workbench_page(
        "games.html", None, offers=offers, shared=workbench_of(request).network.addresses.shared_url()
    )


@pages.get("/{game}/rules")
async def editor_page(request: Request, game: str, version: str = STANDARD, idea: str = "") -> HTMLResponse:
    workbench = workbench_of(request)
    trying = await asyncio.to_thread(workbench.store.get, Idea, idea) if idea else None
    versions = await workbench.versions(game)
    misfit = await asyncio.to_thread(versions.misfit, version)
    step, folder = await workbench.next_step(versions, version), versions.game.folder
    own = {"is_own": not versions.game.is_installed, "folder": versions.is_on_the_shelf and folder}
    return workbench_page(
        "rules.html",
        versions,
        version,
        idea=trying,
        misfit=misfit,
        step=step,
        in_the_folder=versions.in_the_folder,
        **own,
    )


@pages.get("/{game}/play")
async def play_page(request: Request, game: str, version: str = STANDARD, friends: bool = False) -> HTMLResponse:
    workbench = workbench_of(request)
    versions, shared = await workbench.versions(game), workbench.network.addresses.shared_url()
    offer, settings = versions.offer, versions.settings(version)
    return start_page(offer, settings, versions.meant(version), with_friends=friends, is_shut=shared is None)


@api.get("/{game}/length")
async def expected_length(request: Request, game: str, version: str, players: int, bots: int = 0) -> JSONResponse:
    versions = await workbench_of(request).versions(game)
    return await length_at_table(request, versions.for_players(version, players), bots)


@api.post("/{game}/tables")
async def start_table(request: Request, game: str, version: str) -> JSONResponse:
    versions, wanted = await workbench_of(request).versions(game), await body_of(request, NewTable)
    version = versions.meant(version)
    played = versions.for_players(version, len(wanted.seats), wanted.settings)
    return await seat_people(request, played, wanted, version=version, rulebook=versions.rulebook_text(version))


@api.get("/{game}/form")
async def read_form(request: Request, game: str, version: str) -> JSONResponse:
    versions = await workbench_of(request).versions(game)
    values = await asyncio.to_thread(editing.as_opened, versions, version)
    return JSONResponse(
        {**editing.form_of(versions.game.settings_class), "values": values, "rulebook": versions.text_of(version)}
    )


def _judged(versions: Versions, name: str, draft: Draft) -> Verdict:
    answer, settings = editing.verdict(versions, name, draft.values)
    if settings is not None and draft.rulebook is not None:
        try:
            answer["rulebook"] = MARKDOWN.render(rulebook(versions.game, settings, draft.rulebook))
        except (BadInputError, RulesError) as error:
            answer["faults"].append({"message": str(error)})
    if settings is not None and draft.row and versions.design.prototype is Prototype:
        answer["face"] = _face(versions.playable(settings), *draft.row, answer.setdefault("warnings", []).append)
    return answer


def _face(version: Version, table: str, row: int, warn: Callable[[str], None]) -> str:
    looks = Looks(version, ScreenPictures(), warn)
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

    name = await asyncio.to_thread(save)
    await workbench.follow(versions, name)
    return JSONResponse({"name": name})


@api.post("/{game}/rulebook")
async def save_wording(request: Request, game: str, version: str) -> JSONResponse:
    workbench, wanted = workbench_of(request), await body_of(request, Wording)
    versions = await workbench.versions(game)
    saved = versions.saved(version)
    saved.rulebook = await asyncio.to_thread(versions.own_text, wanted.rulebook, versions.settings(version))
    if versions.in_the_folder == version:  # its numbers are there already
        defaults = versions.offer.defaults
        await asyncio.to_thread(write_version, versions.game, defaults, defaults, versions.text_of(version))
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
    if versions.in_the_folder == version and saved.parent:
        await workbench.follow(versions, saved.parent)
    await asyncio.to_thread(versions.remove, saved)
    return JSONResponse({})


@api.get("/{game}/workbook")
async def download_workbook(request: Request, game: str, version: str) -> Response:
    versions = await workbench_of(request).versions(game)
    settings = versions.settings(version)
    content = await asyncio.to_thread(as_workbook, versions.design.title, type(settings), plain(settings))
    return download(content, f"{game}-{version}.xlsx", _XLSX)
