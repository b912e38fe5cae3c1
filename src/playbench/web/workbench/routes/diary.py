"""Routes for the diary, its lists, and stopping a game."""

import asyncio
import datetime
import json
import secrets
from contextlib import suppress
from typing import Annotated, Any, get_args

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import Field

from playbench.errors import BadInputError
from playbench.web.http import limits
from playbench.web.http.refusal import RefusalError
from playbench.web.http.requests import Body, body_of
from playbench.web.http.typed_text import plain_line, plain_text
from playbench.web.storage.models import StoredTable
from playbench.web.workbench.context import Workbench, owners_router, workbench_of
from playbench.web.workbench.diary import export
from playbench.web.workbench.diary.entries import FEWEST_GAMES_FOR_A_PACE, Entry, entries_of, measured_pace, started_as
from playbench.web.workbench.diary.people_and_bots import lines_for
from playbench.web.workbench.models import Idea, Job, ListName, PaperGame, Player
from playbench.web.workbench.next_step import Step
from playbench.web.workbench.routes.responses import download, workbench_page
from playbench.web.workbench.versions.library import STANDARD, Versions

pages, api = owners_router("/workbench"), owners_router("/api/workbench")


class NewIdea(Body):
    list: ListName
    text: str


class IdeaChange(Body):
    list: ListName | None = None
    is_done: bool | None = None


class PaperPlayer(Body):
    name: str
    score: Annotated[float, Field(ge=-1e9, le=1e9)] | None = None
    has_won: bool = False
    rating: Annotated[int, Field(ge=1, le=5)] | None = None


class NewPaperGame(Body):
    version: str
    date: datetime.date
    minutes: Annotated[float, Field(gt=0, le=10_000)] | None = None
    is_finished: bool = True
    players: list[PaperPlayer]
    notes: str = ""


class Restart(Body):
    version: str


def _entries(workbench: Workbench, versions: Versions, tables: list[StoredTable]) -> list[Entry]:
    return entries_of(versions, tables, workbench.store.all(PaperGame, versions.design.name))


def _prediction(workbench: Workbench, jobs: list[Job], version: str, players: int) -> dict[str, Any] | None:
    """The latest playtest of that version by that many of the usual bot."""
    for job in reversed(jobs):
        is_usual = job.kind == "playtest" and job.state == "finished" and not job.options["bots"]
        if is_usual and (job.version, job.players) == (version, players):
            with suppress(OSError, ValueError):
                return dict(json.loads((workbench.jobs.folder_of(job) / "results.json").read_bytes()))
    return None


def _diary(
    workbench: Workbench, versions: Versions, tables: list[StoredTable], version: str, step: Step | None
) -> HTMLResponse:
    game, pace = versions.design.name, measured_pace(tables)
    filed: dict[str, list[Entry]] = {version: []}
    for entry in _entries(workbench, versions, tables):
        filed.setdefault(entry.version, []).append(entry)
    jobs, figures = workbench.store.all(Job, game), []
    for players in sorted({len(entry.players) for entry in filed[version]}):
        entries = [entry for entry in filed[version] if len(entry.players) == players]
        results = _prediction(workbench, jobs, version, players)
        lines = [line for line in lines_for(entries, results, pace) if line.people]
        figures += [(players, results, lines)] * bool(lines)
    return workbench_page(
        "diary.html",
        versions,
        version,
        step=step,
        filed=filed,
        figures=figures,
        pace=pace,
        fewest_for_a_pace=FEWEST_GAMES_FOR_A_PACE,
        in_play=[(table, started_as(table)) for table in reversed(tables) if not table.standing.result],
        game_before={table.standing.rematch: table.id for table in tables},
        ideas=workbench.store.all(Idea, game),
        lists=get_args(ListName),
        today=datetime.date.today(),
        when=datetime.datetime.fromtimestamp,
    )


@pages.get("/{game}/diary")
async def diary_page(request: Request, game: str, version: str = STANDARD) -> HTMLResponse:
    workbench = workbench_of(request)
    versions, tables = await workbench.versions(game), await workbench.tables(game)
    step = await workbench.next_step(versions, version)
    return await asyncio.to_thread(_diary, workbench, versions, tables, versions.meant(version), step)


@pages.get("/{game}/diary.md")
async def diary_as_markdown(request: Request, game: str) -> Response:
    workbench = workbench_of(request)
    versions = await workbench.versions(game)
    entries = await asyncio.to_thread(_entries, workbench, versions, await workbench.tables(game))
    text = export.as_markdown(versions.design.title, entries, workbench.store.all(Idea, game))
    return download(text.encode(), f"{game}-diary.md", "text/markdown")


@pages.get("/{game}/diary.csv")
async def diary_as_csv(request: Request, game: str) -> Response:
    workbench = workbench_of(request)
    entries = await asyncio.to_thread(_entries, workbench, await workbench.versions(game), await workbench.tables(game))
    return download(export.as_csv(entries).encode("utf-8-sig"), f"{game}-diary.csv", "text/csv")


@api.post("/{game}/ideas")
async def add_idea(request: Request, game: str) -> JSONResponse:
    workbench, wanted = workbench_of(request), await body_of(request, NewIdea)
    await workbench.versions(game)
    idea = Idea(game=game, list=wanted.list, text=plain_text(wanted.text, "An entry", limits.MOST_DIARY_LETTERS))
    await asyncio.to_thread(workbench.store.add, idea)
    return JSONResponse({"id": idea.id})


@api.post("/ideas/{idea_id}/change")
async def change_idea(request: Request, idea_id: str) -> JSONResponse:
    store, change = workbench_of(request).store, (await body_of(request, IdeaChange)).model_dump(exclude_none=True)
    await asyncio.to_thread(lambda: store.update(store.get(Idea, idea_id).model_copy(update=change)))
    return JSONResponse({})


@api.post("/ideas/{idea_id}/removal")
async def remove_idea(request: Request, idea_id: str) -> JSONResponse:
    store = workbench_of(request).store
    await asyncio.to_thread(lambda: store.remove(store.get(Idea, idea_id)))
    return JSONResponse({})


def _with_winners(wanted: NewPaperGame) -> list[Player]:
    """If nobody is marked, the highest score wins."""
    players = [
        Player.model_validate(
            player.model_dump() | {"name": plain_line(player.name, "A name", limits.MOST_NAME_LETTERS)}
        )
        for player in wanted.players
    ]
    if wanted.is_finished and not any(player.has_won for player in players):
        scores = [player.score for player in players if player.score is not None]
        if len(scores) < len(players):
            raise BadInputError("Give every score, or mark who won.")
        for player in players:
            player.has_won = player.score == max(scores)
    return players


@api.post("/{game}/paper-games")
async def add_paper_game(request: Request, game: str) -> JSONResponse:
    workbench, wanted = workbench_of(request), await body_of(request, NewPaperGame)
    (await workbench.versions(game)).for_players(wanted.version, len(wanted.players))
    notes = wanted.notes.strip() and plain_text(wanted.notes, "A game's notes", limits.MOST_DIARY_LETTERS)
    facts = wanted.model_dump(mode="json") | {"players": _with_winners(wanted), "notes": notes}
    played = PaperGame.model_validate(facts | {"game": game})
    await asyncio.to_thread(workbench.store.add, played)
    return JSONResponse({"id": played.id})


@api.post("/paper-games/{game_id}/removal")
async def remove_paper_game(request: Request, game_id: str) -> JSONResponse:
    store = workbench_of(request).store
    await asyncio.to_thread(lambda: store.remove(store.get(PaperGame, game_id)))
    return JSONResponse({})


@api.post("/tables/{table_id}/stop")
async def stop_table(request: Request, table_id: str) -> JSONResponse:
    registry = workbench_of(request).registry
    async with registry.at(table_id) as table:
        await registry.stop(table)
    return JSONResponse({})


@api.post("/tables/{table_id}/removal")
async def remove_from_diary(request: Request, table_id: str) -> JSONResponse:
    """Its players keep their replay."""
    registry = workbench_of(request).registry
    async with registry.at(table_id) as table:
        if table.stored.ending is None:
            raise RefusalError(409, "Stop the game first.")
        table.standing.is_out_of_diary = True
        await registry.async_store.save(table.stored)
    workbench_of(request).note_new_timings(table.setup.game)
    return JSONResponse({})


@api.post("/tables/{table_id}/restart")
async def restart_table(request: Request, table_id: str) -> JSONResponse:
    """The same people, with the links that they have, in the same seats."""
    workbench, name = workbench_of(request), (await body_of(request, Restart)).version
    async with workbench.registry.at(table_id) as table:
        versions = await workbench.versions(table.setup.game)
        roles = {key: value for key, value in table.setup.settings.items() if key == versions.design.role_setting}
        version = versions.for_players(name, table.setup.players, roles)
        again = await workbench.registry.run(
            table.restarted, version, secrets.randbits(128), name, versions.rulebook_text(name)
        )
        await workbench.registry.stop(table)
        await workbench.registry.add(again, rematch_of=table)
    return JSONResponse({"id": again.id})
