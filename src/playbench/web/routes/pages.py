"""The pages, and what they ask about the games on offer."""

import asyncio
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Final

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from playbench.bots.host.bot_names import LEVELS
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.play.match import rules_running
from playbench.engine.settings.rulebook import MARKDOWN, rulebook
from playbench.engine.version import Version
from playbench.kit import draw
from playbench.kit.state.settings import Settings
from playbench.lab.playtest.table_time import minutes_at_table
from playbench.web.document_types import Length
from playbench.web.games.served_game import ServedGame
from playbench.web.http import limits
from playbench.web.http.requests import services_of

_SECONDS_A_BOT_TURN: Final = 4.0
"""To watch one at the page's pace."""
_PROPOSAL: Final = "proposal-"
"""A preset whose name begins so can be ticked, to lie over whichever other is chosen."""

router = APIRouter()
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1] / "templates"), autoescape=True, undefined=StrictUndefined
)


def page(template: str, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(limits=limits, status=status, **values), status)


def _rules_html(game: LoadedGame, settings: Settings, own_text: str | None = None) -> Markup:
    return Markup(MARKDOWN.render(rulebook(game, settings, own_text)))


@router.get("/")
async def home(request: Request) -> HTMLResponse:
    registry = services_of(request).registry
    registry.bot_pool.stand_by()
    offers = map(registry.catalogue.offer, registry.catalogue.names())
    return page("home.html", games=[(offer.game.design, Markup(offer.cover)) for offer in offers])


@router.get("/start/{name}")
async def start_screen(request: Request, name: str) -> HTMLResponse:
    offer = services_of(request).registry.catalogue.offer(name)
    return start_page(offer, offer.defaults)


def start_page(
    offer: ServedGame, settings: Settings, version: str = "", *, with_friends: bool = False, is_shut: bool = False
) -> HTMLResponse:
    """A `version` from the workbench takes the place of the presets. A server that `is_shut` serves no other device."""
    design, notes = offer.game.design, {} if version else offer.notes
    with rules_running():
        roles = design.roles(settings) if design.roles and design.role_setting else ()
    proposals = {name: about for name, about in notes.items() if name.startswith(_PROPOSAL)}
    return page(
        "start.html",
        design=design,
        cover=Markup(offer.cover),
        presets={name: about for name, about in notes.items() if name not in proposals},
        proposals=[(name, name.removeprefix(_PROPOSAL), about) for name, about in proposals.items()],
        bots=[*LEVELS, *design.bots],
        colours=[draw.seat_colour(seat) for seat in range(design.players[1])],
        roles=roles,
        version=version,
        with_friends=with_friends,
        is_shut=is_shut,
    )


@router.get("/rules/{name}")
async def rules_page(request: Request, name: str, preset: str | None = None) -> HTMLResponse:
    offer = services_of(request).registry.catalogue.offer(name)
    rules = _rules_html(offer.game, offer.settings(preset or None, {}))
    return page("rules.html", design=offer.game.design, rules=rules)


@router.get("/table/{table_id}")
async def table_page() -> HTMLResponse:
    return page("table.html")


@router.get("/join/{table_id}")
async def join_page() -> HTMLResponse:
    return page("join.html")


@router.get("/replay/{table_id}")
async def replay_page() -> HTMLResponse:
    return page("replay.html")


@router.get("/api/tables/{table_id}/rules")
async def rules_at_table(request: Request, table_id: str) -> JSONResponse:
    async with services_of(request).registry.at(table_id) as table:
        version, own_text = table.live().version, table.setup.rulebook
    return JSONResponse({"html": str(await asyncio.to_thread(_rules_html, version.game, version.settings, own_text))})


@router.get("/api/games/{name}/length")
async def expected_length(
    request: Request, name: str, players: int, bots: int = 0, preset: str | None = None
) -> JSONResponse:
    return await length_at_table(
        request, services_of(request).registry.catalogue.version(name, players, preset or None, {}), bots
    )


async def length_at_table(request: Request, version: Version, bots: int) -> JSONResponse:
    services, bots_share = services_of(request), min(max(bots, 0), version.players) / version.players
    games = await services.registry.bot_pool.usual_games(version)
    timed = replace(version, seconds_per_turn=await services.measured_pace(version.game.design.name))
    by_people = fmean(minutes_at_table(timed, game) for game in games)
    by_bots = min(by_people, fmean(game.turns for game in games) * _SECONDS_A_BOT_TURN / 60)
    minutes = (1 - bots_share) * by_people + bots_share * by_bots
    return JSONResponse(Length(rounds=fmean(game.rounds for game in games), minutes=minutes))
