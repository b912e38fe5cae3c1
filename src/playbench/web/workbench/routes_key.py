"""The way in: the printed link trades its key for a cookie."""

from typing import Final

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse

from playbench.web.refusal import RefusalError
from playbench.web.requests import services_of, token_of
from playbench.web.routes_pages import page
from playbench.web.workbench.bench import bench_of

_A_YEAR: Final = 365 * 24 * 3600

router = APIRouter()


@router.get("/owner")
async def key_page() -> HTMLResponse:
    return page("owner.html")


@router.post("/api/owner")
async def present_key(request: Request) -> JSONResponse:
    key = bench_of(request).key
    if not key.matches(token_of(request)):
        raise RefusalError(401, "That is not this server's key. Was the whole link copied?")
    is_secure = (services_of(request).addresses.public_url or "") == f"https://{request.headers['host']}"
    response = JSONResponse({})
    response.set_cookie(key.cookie, key.secret, _A_YEAR, secure=is_secure, httponly=True, samesite="strict")
    return response
