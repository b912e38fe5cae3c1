"""Puts the routes together, and gives every failure an answer."""

import asyncio
import logging
import mimetypes
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from playbench.errors import BadInputError, RulesError
from playbench.web.bots.bot_pool import BotPool
from playbench.web.games.catalogue import Catalogue
from playbench.web.games.reloading import Reloader
from playbench.web.http.addresses import Addresses
from playbench.web.http.guard import Guard, refusal_response
from playbench.web.http.limits import RateLimiter
from playbench.web.http.network import Network
from playbench.web.http.refusal import FAULT_IN_THE_GAME, RefusalError
from playbench.web.http.requests import Services
from playbench.web.routes import feedback, live, pages, play, replay, seats_and_chat
from playbench.web.storage.store import Store
from playbench.web.tables.registry import TableRegistry
from playbench.web.workbench.context import Workbench
from playbench.web.workbench.owner_key import OwnerKey
from playbench.web.workbench.routes import diary, jobs, own_games, results, sign_in, uploads, versions
from playbench.web.workbench.store import WorkbenchStore

_logger = logging.getLogger("playbench")


def _as_refusal(error: Exception) -> RefusalError:
    match error:
        case RefusalError():
            return error
        case HTTPException():
            return RefusalError(error.status_code, f"{error.detail}.")
        case RequestValidationError():
            first = error.errors()[0]
            return RefusalError(400, f"{first['loc'][-1]}: {first['msg']}.")
        case RulesError():
            _logger.error("Fault in a game's code: %s", error)
            return RefusalError(500, FAULT_IN_THE_GAME)
        case sqlite3.Error():
            _logger.error("Cannot store a change: %s", error)
            return RefusalError(503, "The server could not store that, so nothing was changed. Is its disk full?")
    return RefusalError(400, str(error))


async def _answer_failure(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(error)
    if request.url.path.startswith("/api/"):
        return refusal_response(refusal)
    return pages.page("error.html", 404 if refusal.status == 400 else refusal.status, message=str(refusal))


def make_app(
    catalogue: Catalogue, store: Store, addresses: Addresses, key: OwnerKey, data: Path, effort: float = 1.0
) -> FastAPI:
    limiter, workbench_store = RateLimiter(), WorkbenchStore(data)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        registry = TableRegistry(catalogue, store, BotPool(effort))
        workbench = app.state.workbench = Workbench(registry, workbench_store, key, data, Network(app, addresses))
        await workbench.note_later_settings()
        watching = asyncio.create_task(Reloader(registry, workbench.note_later_settings).keep_watch())
        working = asyncio.create_task(workbench.jobs.keep_working())
        noting = asyncio.create_task(workbench.keep_noting_paces())
        app.state.services = Services(registry, addresses, limiter, workbench.seconds_per_turn)
        try:
            yield
        finally:
            watching.cancel()
            noting.cancel()
            await workbench.network.close()
            await workbench.watching.stop()
            working.cancel()
            await asyncio.wait([working])
            await registry.close()
            workbench_store.close()

    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say otherwise, and browsers then refuse
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    for routes in (play, seats_and_chat, feedback, replay, live, pages, sign_in):
        app.include_router(routes.router)
    for owners in (own_games, jobs, results, diary, versions, uploads):
        app.include_router(owners.pages)
        app.include_router(owners.api)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for kind in (RefusalError, BadInputError, RulesError, sqlite3.Error, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _answer_failure)
    app.add_middleware(Guard, addresses=addresses, limiter=limiter, is_owner=key.is_held_by)
    return app
