"""Routes for what players leave for the designer's diary. No other seat ever hears of it."""

from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from pydantic import Field

from playbench.web.http import limits
from playbench.web.http.refusal import RefusalError
from playbench.web.http.requests import Body, acting_seat, body_of, services_of
from playbench.web.http.typed_text import plain_text
from playbench.web.storage.models import Note, Rating
from playbench.web.tables.live_game import standing_steps

router = APIRouter(prefix="/api/tables")


class NewNote(Body):
    text: str


class NewRating(Body):
    stars: Annotated[int, Field(ge=1, le=5)]
    remark: str = ""


@router.post("/{table_id}/notes")
async def pin_note(request: Request, table_id: str) -> JSONResponse:
    registry = services_of(request).registry
    async with registry.at(table_id) as table:
        seat, wanted = acting_seat(request, table, limits.CHAT), await body_of(request, NewNote)
        if sum(note.seat == seat for note in table.standing.notes) >= limits.MOST_NOTES:
            raise RefusalError(409, f"A seat may leave {limits.MOST_NOTES} notes in a game.")
        text = plain_text(wanted.text, "A note", limits.MOST_NOTE_LETTERS)
        table.standing.notes.append(Note(seat=seat, move=len(standing_steps(table.stored.steps)), text=text))
        await registry.async_store.save(table.stored)
    return JSONResponse({})


def _remarks_together(earlier: str, typed: str) -> str:
    """Rating again changes the stars, and only adds to what was said."""
    latest = typed.strip() and plain_text(typed, "A remark", limits.MOST_NOTE_LETTERS)
    if not latest or f"\n{latest}\n" in f"\n{earlier}\n":
        return earlier
    together = latest if latest.startswith(earlier) else f"{earlier}\n{latest}"
    return plain_text(together, "With your earlier one, a remark", limits.MOST_NOTE_LETTERS)


@router.post("/{table_id}/rating")
async def rate_game(request: Request, table_id: str) -> JSONResponse:
    registry = services_of(request).registry
    async with registry.at(table_id) as table:
        seat, wanted = acting_seat(request, table, limits.CHAT), await body_of(request, NewRating)
        if table.stored.ending is None:
            raise RefusalError(409, "The game is not over yet.")
        earlier = table.standing.ratings.get(seat)
        remark = _remarks_together(earlier.remark if earlier else "", wanted.remark)
        table.standing.ratings[seat] = Rating(stars=wanted.stars, remark=remark)
        await registry.async_store.save(table.stored)
    return JSONResponse({})
