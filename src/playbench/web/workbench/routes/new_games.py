"""Routes for making a game of one's own from a starter."""

import asyncio
import re
from functools import cache
from typing import Annotated

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import StringConstraints

from playbench.engine.loaded_game import load_game
from playbench.errors import BadInputError
from playbench.printing.file_names import slug
from playbench.services.new_game import KINDS, new_game, starter_folder
from playbench.web.games.served_game import ServedGame
from playbench.web.http.requests import Body, body_of
from playbench.web.workbench.context import owners_router, workbench_of
from playbench.web.workbench.routes.responses import workbench_page

pages, api = owners_router("/workbench"), owners_router("/api/workbench")


class NewGame(Body):
    kind: str
    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]


@cache
def _starters() -> dict[str, tuple[ServedGame, str]]:
    offers = {kind: ServedGame(load_game(str(starter_folder(kind)))) for kind in KINDS}
    return {kind: (offer, offer.cover) for kind, offer in offers.items()}


@pages.get("/new")
async def starters_page() -> HTMLResponse:
    return workbench_page("new.html", None, starters=await asyncio.to_thread(_starters))


@api.post("/new")
async def make_game(request: Request) -> JSONResponse:
    workbench, wanted = workbench_of(request), await body_of(request, NewGame)
    catalogue, title = workbench.registry.catalogue, " ".join(wanted.title.split())

    def make() -> str:
        if any(offer.game.design.title == title for offer in catalogue.own.values()):
            raise BadInputError(f"You already have a game called {title}. Choose another name.")
        # A title may be in any script, and a folder's name cannot.
        stem = re.sub(r"^[\d-]+", "", slug(f"0 {title}"))[:34].strip("-") or "game"
        names = (stem + f"-{number}" * (number > 1) for number in range(1, 10_000))
        name = next(
            one for one in names if one not in catalogue.names() and not (workbench.games_folder / one).exists()
        )
        new_game(workbench.games_folder / name, wanted.kind, title)
        catalogue.put(ServedGame(load_game(str(workbench.games_folder / name))))
        return name

    async with workbench.making_a_game:
        return JSONResponse({"go": f"/workbench/{await asyncio.to_thread(make)}/rules"})
