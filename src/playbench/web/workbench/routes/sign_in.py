"""The ways in and out: the printed link trades its key for a token, which buys a ticket for each page."""

import asyncio

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse

from playbench.web.http.refusal import RefusalError
from playbench.web.http.requests import Body, body_of, services_of, token_of
from playbench.web.routes.pages import page
from playbench.web.workbench.context import owners_router, workbench_of

router, _api = APIRouter(), owners_router("/api/workbench")


class SignIn(Body):
    replaces: str | None = None
    """The token that this browser had, which it could never sign out afterwards."""


@router.get("/owner")
async def key_page() -> HTMLResponse:
    return page("owner.html")


@router.post("/api/owner")
async def sign_in(request: Request) -> JSONResponse:
    key, addresses = workbench_of(request).key, services_of(request).addresses
    if not key.matches(token_of(request)):
        raise RefusalError(401, "That is not this server's key. Was the whole link copied?")
    if addresses.has_lost_https(request.headers.get("origin", "")):
        raise RefusalError(403, f"This address is not encrypted. Use the link with {addresses.public_url} instead.")
    if earlier := (await body_of(request, SignIn)).replaces:
        await asyncio.to_thread(key.sign_out, earlier)
    return JSONResponse({"token": await asyncio.to_thread(key.sign_in)})


@_api.post("/tickets")
async def buy_ticket(request: Request) -> JSONResponse:
    return JSONResponse({"ticket": workbench_of(request).key.ticket_for(token_of(request) or "")})


@_api.post("/sign-out")
async def sign_out(request: Request) -> JSONResponse:
    await asyncio.to_thread(workbench_of(request).key.sign_out, token_of(request) or "")
    return JSONResponse({})


router.include_router(_api)
