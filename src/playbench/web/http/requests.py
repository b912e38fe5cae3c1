"""Reading a request: its body, its token, and the parts of the server that it needs."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.requests import HTTPConnection, Request

from playbench.errors import BadInputError, unknown
from playbench.kit.state.records import NOBODY
from playbench.web.http import limits
from playbench.web.http.addresses import Addresses
from playbench.web.http.refusal import RefusalError
from playbench.web.tables.registry import TableRegistry
from playbench.web.tables.table import Table


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


BodyT = TypeVar("BodyT", bound=BaseModel)


@dataclass
class Services:
    registry: TableRegistry
    addresses: Addresses
    limiter: limits.RateLimiter
    measured_pace: Callable[[str], Awaitable[float | None]]
    """The seconds that people take for a turn of a game, once that is known."""
    open_sockets: int = 0
    one_upload_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)
    one_chart_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def parse(content: bytes | str, shape: type[BodyT]) -> BodyT:
    try:
        return shape.model_validate_json(content or "{}")
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        if first["type"] == "extra_forbidden" and len(first["loc"]) == 1:
            raise unknown("key", where, shape.model_fields) from None
        raise BadInputError(f"{where[:60] or 'The body'}: {first['msg'][:200]}.") from None


async def body_of(request: Request, shape: type[BodyT]) -> BodyT:
    return parse(await request.body(), shape)


def token_of(request: Request) -> str | None:
    if "authorization" not in request.headers:
        return None
    scheme, _, token = request.headers["authorization"].partition(" ")
    if scheme.lower() != "bearer":
        raise RefusalError(401, "Send a seat's token as Authorization: Bearer TOKEN.")
    return token.strip()


def acting_seat(request: Request, table: Table, rate: limits.Rate = limits.ACTIONS) -> int:
    seat = table.seat_of(token_of(request))
    if seat == NOBODY:
        raise RefusalError(401, "Only a seat can do that. Send its token as Authorization: Bearer TOKEN.")
    services_of(request).limiter.spend(rate, (table.id, seat))
    return seat


def link(request: Request, path: str, secret: str = "") -> str:
    """A secret goes after the #, which a browser never sends, so no proxy can log it."""
    return services_of(request).addresses.link_base(request.headers["host"]) + path + (f"#{secret}" if secret else "")
