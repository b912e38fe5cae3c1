"""Routes for finished games: their records, and stepping through them."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from playbench.errors import BadInputError
from playbench.kit.state.records import NOBODY
from playbench.web.bots.bot_pool import question_for
from playbench.web.http import limits
from playbench.web.http.guard import UPLOAD_PATH, client_of
from playbench.web.http.refusal import RefusalError
from playbench.web.http.requests import services_of
from playbench.web.storage.models import Ending
from playbench.web.tables import documents, win_chances
from playbench.web.tables.table import Table
from playbench.web.tables.uploads import table_from_upload

router = APIRouter()


def _ending_of(table: Table) -> Ending:
    if table.stored.ending is None:
        raise RefusalError(409, "That shows every secret, so it must wait until the game is over.")
    return table.stored.ending


@router.post(UPLOAD_PATH)
async def upload_record(request: Request) -> JSONResponse:
    services = services_of(request)
    services.limiter.spend(limits.UPLOADS, client_of(request.scope))
    async with services.one_upload_at_a_time:
        table = await services.registry.run(table_from_upload, await request.body(), services.registry.catalogue)
    await services.registry.add(table)
    return JSONResponse({"id": table.id})


@router.get("/api/tables/{table_id}/record")
async def download_record(request: Request, table_id: str) -> Response:
    async with services_of(request).registry.at(table_id) as table:
        name = "".join(
            letter for letter in table.setup.game if letter.isascii() and (letter.isalnum() or letter == "-")
        )
        headers = {"Content-Disposition": f'attachment; filename="{name or "game"}.json"'}
        return Response(_ending_of(table).record, media_type="application/json", headers=headers)


@router.get("/api/tables/{table_id}/replay")
async def read_past(request: Request, table_id: str, step: int = 0, seat: int = NOBODY, has: str = "") -> JSONResponse:
    """`has` lists the stamps that the page already holds."""
    async with services_of(request).registry.at(table_id) as table:
        _ending_of(table)
        if step < 0 or not NOBODY <= seat < len(table.chairs):
            raise BadInputError(f"The step must be 0 or more, and the seat from -1 to {len(table.chairs) - 1}.")
        frame = await services_of(request).registry.run(documents.past_frame, table, seat, step)
    held = set(has.split(","))
    return JSONResponse(frame | {"stamps": {name: art for name, art in frame["stamps"].items() if name not in held}})


@router.get("/api/tables/{table_id}/chances")
async def read_chances(request: Request, table_id: str) -> JSONResponse:
    """Worked out when it is first asked for, and then kept. One by random bots is replaced once a bot has learnt."""
    services = services_of(request)
    async with services.registry.at(table_id) as table:
        _ending_of(table)
        kept = table.standing.chances
        if kept and kept.bot != "random":
            return JSONResponse(win_chances.shown(kept, table.names))
        question = question_for(table, 0, "random")
    if kept and await services.registry.bot_pool.forecaster(question.version) == kept.bot:
        return JSONResponse(win_chances.shown(kept, table.names))
    services.limiter.spend(limits.CHARTS, client_of(request.scope))
    async with services.one_chart_at_a_time:
        found = table.standing.chances
        if found is None or found is kept:
            found = await win_chances.work_out(services.registry.bot_pool, question, table.stored)
        async with services.registry.at(table_id) as table:
            table.standing.chances = found
            await services.registry.async_store.save(table.stored)
    return JSONResponse(win_chances.shown(found, table.names))
