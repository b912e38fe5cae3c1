"""Routes for a game of one's own: making it from a starter, and passing it on."""

import asyncio
from functools import cache

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, Response

from playbench.engine.loaded_game import load_game
from playbench.services.new_game import KINDS, starter_folder
from playbench.web.games.served_game import ServedGame
from playbench.web.http.refusal import RefusalError
from playbench.web.http.requests import Body, body_of
from playbench.web.workbench.context import owners_router, workbench_of
from playbench.web.workbench.own_games.game_file import SUFFIX, GameFile, packed
from playbench.web.workbench.routes.responses import address_of, download, workbench_page

pages, api = owners_router("/workbench"), owners_router("/api/workbench")


class NewGame(Body):
    kind: str
    title: str


@cache
def _starters() -> dict[str, tuple[ServedGame, str]]:
    offers = {kind: ServedGame(load_game(str(starter_folder(kind)))) for kind in KINDS}
    return {kind: (offer, offer.cover) for kind, offer in offers.items()}


@pages.get("/new")
async def starters_page() -> HTMLResponse:
    return workbench_page("new.html", None, starters=await asyncio.to_thread(_starters))


@api.post("/new")
async def make_game(request: Request) -> JSONResponse:
    wanted = await body_of(request, NewGame)
    name = await asyncio.to_thread(workbench_of(request).shelf.make, wanted.kind, wanted.title)
    return JSONResponse({"go": address_of(name, "rules")})


@pages.get("/{game}/file")
async def download_game(request: Request, game: str) -> Response:
    versions = await workbench_of(request).versions(game)
    if versions.game.is_installed:
        raise RefusalError(409, "This game comes with Playbench.")
    content = await asyncio.to_thread(packed, versions)
    return download(content, versions.design.title + SUFFIX, "application/octet-stream")


@api.post("/-/files/game")
async def open_game(request: Request, trusted: bool = False) -> JSONResponse:
    file = await asyncio.to_thread(GameFile.read, await request.body())
    if file.has_code and not trusted:
        return JSONResponse({"has_code": True})
    return JSONResponse({"go": address_of(await asyncio.to_thread(workbench_of(request).shelf.open, file), "rules")})


@api.post("/{game}/folder")
async def put_in_the_folder(request: Request, game: str, version: str) -> JSONResponse:
    workbench = workbench_of(request)
    if not (await workbench.versions(game)).is_on_the_shelf:
        raise RefusalError(409, "The workbench changes only the folders of the games that it made or opened.")
    await asyncio.to_thread(workbench.shelf.put_in_the_folder, game, version)
    return JSONResponse({})


@api.post("/network")
async def let_other_devices_in(request: Request) -> JSONResponse:
    network = workbench_of(request).network
    network.open()
    return JSONResponse({"address": network.addresses.shared_url()})
