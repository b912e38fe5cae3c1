"""Routes for the people at a table: invitations, names, stand-ins and chat."""

import secrets
from typing import Annotated

import segno
from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from pydantic import Field

from playbench.errors import BadInputError
from playbench.web.http import limits
from playbench.web.http.refusal import RefusalError
from playbench.web.http.requests import Body, acting_seat, body_of, link, services_of, token_of
from playbench.web.tables import documents
from playbench.web.tables.seating import check_bot, key_of, new_secret, seat_with

router = APIRouter(prefix="/api")


class Claim(Body):
    invitation: str
    name: str
    token: Annotated[str, Field(min_length=22, max_length=64, pattern=r"^[A-Za-z0-9_-]+$")] | None = None
    """One that the client made, so that it can safely ask again when an answer is lost."""


class Name(Body):
    name: str


class StandIn(Body):
    seat: int
    bot: str | None


class Chat(Body):
    text: str


class Held(Body):
    tables: Annotated[dict[str, list[str]], Field(max_length=limits.MOST_SUMMARIES)]
    """For each table's id, the tokens that this device has."""


def _qr_code(address: str) -> str:
    return str(segno.make_qr(address, error="m").svg_inline(omitsize=True, light="#fff"))


@router.get("/tables/{table_id}/company")
async def read_company(request: Request, table_id: str) -> JSONResponse:
    registry = services_of(request).registry
    async with registry.at(table_id) as table:
        return JSONResponse(registry.company(table))


@router.get("/tables/{table_id}/links")
async def read_links(request: Request, table_id: str) -> JSONResponse:
    services = services_of(request)
    async with services.registry.at(table_id) as table:
        acting_seat(request, table)
        addresses = {
            "invitation": link(request, f"/join/{table.id}", table.standing.invitation),
            "seat": link(request, f"/table/{table.id}", token_of(request) or ""),
            "watch": link(request, f"/table/{table.id}", "watch"),
        }
    links = {name: {"link": address, "qr": _qr_code(address)} for name, address in addresses.items()}
    return JSONResponse({**links, "is_shared": services.addresses.shared_url() is not None})


@router.post("/tables/{table_id}/seats")
async def claim_seat(request: Request, table_id: str) -> JSONResponse:
    registry, claim = services_of(request).registry, await body_of(request, Claim)
    async with registry.at(table_id) as table:
        if not secrets.compare_digest(key_of(claim.invitation), key_of(table.standing.invitation)):
            raise RefusalError(403, "That is not this table's invitation. Was the whole link copied?")
        token = claim.token or new_secret()
        seat = table.claim(claim.name, token)
        await registry.commit(table)
        return JSONResponse({"seat": seat, "token": token, "link": link(request, f"/table/{table.id}", token)})


@router.post("/tables/{table_id}/name")
async def change_name(request: Request, table_id: str) -> JSONResponse:
    registry = services_of(request).registry
    async with registry.at(table_id) as table:
        table.rename(acting_seat(request, table, limits.CHAT), (await body_of(request, Name)).name)
        await registry.commit(table)
        return JSONResponse(registry.company(table))


@router.post("/tables/{table_id}/stand-in")
async def change_stand_in(request: Request, table_id: str) -> JSONResponse:
    registry = services_of(request).registry
    async with registry.at(table_id) as table:
        asker, wanted = acting_seat(request, table), await body_of(request, StandIn)
        if not 0 <= wanted.seat < len(table.chairs):
            raise BadInputError(f"The seats are 0 to {len(table.chairs) - 1}.")
        if wanted.bot is not None:
            check_bot(table.live().version.game, wanted.bot)
            table.hand_to_bot(asker, wanted.seat, wanted.bot, is_connected=wanted.seat in registry.connected(table.id))
        elif wanted.seat == asker:
            table.take_back(asker)
        else:
            raise RefusalError(403, "Only a seat's own player can take it back.")
        await registry.commit(table)
        return JSONResponse(registry.company(table))


@router.post("/tables/{table_id}/chat")
async def post_chat(request: Request, table_id: str) -> JSONResponse:
    registry = services_of(request).registry
    async with registry.at(table_id) as table:
        table.say(acting_seat(request, table, limits.CHAT), (await body_of(request, Chat)).text)
        await registry.commit(table)
        return JSONResponse({"lines": len(table.stored.chat)})


@router.post("/summaries")
async def summarise(request: Request) -> JSONResponse:
    held = (await body_of(request, Held)).tables
    summaries = []
    for table in await services_of(request).registry.async_store.outlines(list(held)):
        seats = {seat_with(token, table.standing.chairs) for token in held[table.id]}
        summaries.append(documents.summary(table, {seat for seat in seats if seat is not None}))
    return JSONResponse(summaries)
