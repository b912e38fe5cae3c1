"""Routes for starting a table and playing at it."""

import secrets
from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from pydantic import Field

from playbench.engine.version import Version
from playbench.kit.messages import MAX_SEATS
from playbench.web.bots.bot_pool import question_for
from playbench.web.bots.bot_worker import is_search
from playbench.web.document_types import SeatLink, Started
from playbench.web.http import limits
from playbench.web.http.guard import client_of
from playbench.web.http.refusal import RefusalError
from playbench.web.http.requests import Body, acting_seat, body_of, link, services_of, token_of
from playbench.web.tables import documents
from playbench.web.tables.seating import set_out
from playbench.web.tables.table import Table

router = APIRouter(prefix="/api/tables")


class NewTable(Body):
    game: str
    seats: Annotated[list[str], Field(max_length=MAX_SEATS)]
    preset: str | None = None
    settings: dict[str, Any] | None = None
    names: list[str | None] | None = None
    memory_aid: bool = False


class NewMove(Body):
    move: str
    decision: Annotated[int | None, Field(strict=False)]


class Undo(Body):
    undo: int


@router.post("")
async def start_table(request: Request) -> JSONResponse:
    services, wanted = services_of(request), await body_of(request, NewTable)
    services.limiter.spend(limits.NEW_TABLES, client_of(request.scope))
    chosen = (wanted.game, len(wanted.seats), wanted.preset, wanted.settings or {})
    version = await services.registry.run(services.registry.catalogue.version, *chosen)
    return await seat_people(request, version, wanted, preset=wanted.preset)


async def seat_people(request: Request, version: Version, wanted: NewTable, /, **options: object) -> JSONResponse:
    services = services_of(request)
    chairs, tokens = set_out(version.game, wanted.seats, wanted.names or ())
    options |= {"has_memory_aid": wanted.memory_aid}
    table = await services.registry.run(Table.start, version, secrets.randbits(128), chairs, None, None, **options)
    await services.registry.add(table)
    if any(bot and is_search(version.game, bot) for bot in table.bots):
        services.registry.prepare_bots(table)
    elif any(table.bots):
        services.registry.bot_pool.stand_by()
    seats = [
        SeatLink(token=token, link=link(request, f"/table/{table.id}", token)) if token else None for token in tokens
    ]
    invitation = link(request, f"/join/{table.id}", table.standing.invitation)
    return JSONResponse(Started(id=table.id, seats=seats, invitation=invitation))


@router.get("/{table_id}")
async def read_table(request: Request, table_id: str) -> JSONResponse:
    registry = services_of(request).registry
    async with registry.at(table_id) as table:
        return JSONResponse(await registry.run(documents.state, table, table.seat_of(token_of(request))))


@router.post("/{table_id}/moves")
async def make_move(request: Request, table_id: str) -> JSONResponse:
    registry = services_of(request).registry
    async with registry.at(table_id) as table:
        seat, wanted = acting_seat(request, table), await body_of(request, NewMove)
        if not table.live().is_repeat(seat, wanted.decision, wanted.move):
            await registry.run(table.move, seat, wanted.decision, wanted.move)
            await registry.commit(table)
        if request.headers.get("prefer") == "return=minimal":  # a page gets the new position over its socket
            return JSONResponse({})
        return JSONResponse(await registry.run(documents.state, table, seat))


@router.post("/{table_id}/undo")
async def undo_move(request: Request, table_id: str) -> JSONResponse:
    registry = services_of(request).registry
    async with registry.at(table_id) as table:
        seat, wanted = acting_seat(request, table), await body_of(request, Undo)
        if not table.live().is_repeat(seat, wanted.undo, None):
            await registry.run(table.in_play().undo, seat, wanted.undo)
            await registry.commit(table)
        return JSONResponse(await registry.run(documents.state, table, seat))


@router.post("/{table_id}/hint")
async def give_hint(request: Request, table_id: str) -> JSONResponse:
    registry = services_of(request).registry
    async with registry.at(table_id) as table:
        seat, play = acting_seat(request, table, limits.HINTS), table.in_play()
        decision = play.decision(seat)
        if decision is None:
            raise RefusalError(409, "It is not your move.")
        question = question_for(table, seat, "hard", secrets.randbits(128))
        moves = await registry.run(play.match.legal_moves, seat)
    (number,) = await registry.bot_pool.answer(question)
    move = next(move for move in moves if play.version.game.numbering.number(move) == number)
    return JSONResponse({"move": play.match.text(move), "decision": decision})


@router.post("/{table_id}/rematch")
async def start_rematch(request: Request, table_id: str) -> JSONResponse:
    services = services_of(request)
    async with services.registry.at(table_id) as table:
        acting_seat(request, table)
        if table.standing.rematch is None:
            services.limiter.spend(limits.NEW_TABLES, client_of(request.scope))
            await services.registry.add(
                await services.registry.run(table.rematch, secrets.randbits(128)), rematch_of=table
            )
        return JSONResponse({"id": table.standing.rematch})
