"""The WebSocket that keeps a page up to date. Moves travel by HTTP, where each gets an answer."""

import asyncio
import logging
from contextlib import suppress
from typing import Final

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import Field

from playbench.errors import BadInputError, RulesError
from playbench.kit.messages import MAX_SEATS
from playbench.kit.state.records import NOBODY
from playbench.web.http import limits
from playbench.web.http.refusal import FAULT_IN_THE_GAME, RefusalError
from playbench.web.http.requests import Body, parse, services_of
from playbench.web.tables.watchers import Watcher

_SECONDS_FOR_HELLO: Final = 10
_SECONDS_BETWEEN_BEATS: Final = 5
_SECONDS_BEFORE_PREPARING_HINTS: Final = 3

router = APIRouter()


class Hello(Body):
    """A page's one message. Tokens come here rather than in the address, which proxies log."""

    token: str | None = None
    """Of the seat whose view to send. Without it, a spectator's."""
    held: list[str] = Field([], max_length=MAX_SEATS)
    """Of every seat that shares the device."""


@router.websocket("/api/tables/{table_id}/live")
async def keep_up_to_date(socket: WebSocket, table_id: str) -> None:
    services = services_of(socket)
    if services.open_sockets >= limits.MOST_SOCKETS:
        await socket.close()
        return
    services.open_sockets += 1
    try:
        with suppress(WebSocketDisconnect, TimeoutError):
            await socket.accept()
            try:
                await _serve(socket, table_id)
            except RulesError as error:
                logging.getLogger("playbench").error("Fault in a game's code: %s", error)
                await socket.send_json({"kind": "refused", "error": FAULT_IN_THE_GAME})
            except (RefusalError, BadInputError) as error:
                await socket.send_json({"kind": "refused", "error": str(error)})
    finally:
        services.open_sockets -= 1


async def _serve(socket: WebSocket, table_id: str) -> None:
    registry = services_of(socket).registry
    first = await asyncio.wait_for(socket.receive(), _SECONDS_FOR_HELLO)
    if first["type"] != "websocket.receive":
        return
    hello = parse(first.get("text") or first.get("bytes") or "", Hello)
    async with registry.at(table_id) as table:
        seat, held = table.seat_of(hello.token), [table.seat_of(token) for token in hello.held]
        watcher = Watcher(seat, {seat, *held} - {NOBODY})
        watcher.send("welcome", {"seat": seat, "held": held})
        await registry.watch(table, watcher)
    tasks = [asyncio.create_task(_forward(watcher, socket)), asyncio.create_task(socket.receive())]
    preparing = asyncio.get_running_loop().call_later(_SECONDS_BEFORE_PREPARING_HINTS, registry.prepare_bots, table)
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        preparing.cancel()
        for task in tasks:
            task.cancel()
        await registry.unwatch(table_id, watcher)


async def _forward(watcher: Watcher, socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect):
        while True:
            try:
                async with asyncio.timeout(_SECONDS_BETWEEN_BEATS):
                    message = await watcher.outbox.get()
            except TimeoutError:
                message = '{"kind": "beat"}'
            if message is None:
                return
            await socket.send_text(message)
