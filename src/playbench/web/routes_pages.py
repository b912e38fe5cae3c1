"""The pages, and what they ask about the games on offer."""

from functools import cache
from pathlib import Path
from typing import Final

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from playbench.bots.roster import LEVELS
from playbench.engine.loading import LoadedGame
from playbench.engine.match import rules_running
from playbench.engine.rulebook import MARKDOWN, rulebook
from playbench.engine.settings import preset_notes, resolve_settings
from playbench.kit import draw
from playbench.kit.settings import Settings
from playbench.web import limits
from playbench.web.requests import services_of

_SECONDS_A_BOT_TURN: Final = 4.0
"""To watch one at the page's pace."""
_PROPOSAL: Final = "proposal-"
"""A preset whose name begins so can be ticked, to lie over whichever other is chosen."""

router = APIRouter()
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, undefined=StrictUndefined
)


def page(template: str, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(limits=limits, **values), status)


@cache
def _cover(game: LoadedGame) -> Markup:
    with rules_running():
        art = game.design.art(resolve_settings(game))
        shape = art.cover()
    if not shape.markup:
        dice = (draw.group(draw.die(n, 70), x=x, y=175, turn=x / 9 - 25) for n, x in ((3, 150), (5, 240), (6, 330)))
        title = draw.text(game.design.title, 240, 80, 44, fit=440, fill="#fff", weight=900)
        shape = draw.group(draw.rect(0, 0, 480, 270, fill=art.backdrop), title, *dice)
    stamps = "".join(markup for _, markup in sorted(shape.stamps))
    return Markup(f'<svg viewBox="0 0 480 270" aria-hidden="true"><defs>{stamps}</defs>{shape.markup}</svg>')


def _rules_html(game: LoadedGame, settings: Settings) -> Markup:
    return Markup(MARKDOWN.render(rulebook(game, settings)))


@router.get("/")
async def home(request: Request) -> HTMLResponse:
    games = services_of(request).hall.catalogue.games.values()
    return page("home.html", games=[(game.design, _cover(game)) for game in games])


@router.get("/start/{name}")
async def start_screen(request: Request, name: str) -> HTMLResponse:
    game = services_of(request).hall.catalogue.game(name)
    design = game.design
    with rules_running():
        roles = design.roles(resolve_settings(game)) if design.roles and design.role_setting else ()
    notes = preset_notes(game)
    proposals = {name: about for name, about in notes.items() if name.startswith(_PROPOSAL)}
    return page(
        "start.html",
        design=design,
        cover=_cover(game),
        presets={name: about for name, about in notes.items() if name not in proposals},
        proposals=[(name, name.removeprefix(_PROPOSAL), about) for name, about in proposals.items()],
        bots=[*LEVELS, *design.bots],
        colours=[draw.seat_colour(seat) for seat in range(design.players[1])],
        roles=roles,
    )


@router.get("/rules/{name}")
async def rules_page(request: Request, name: str, preset: str | None = None) -> HTMLResponse:
    game = services_of(request).hall.catalogue.game(name)
    return page("rules.html", design=game.design, rules=_rules_html(game, resolve_settings(game, preset or None)))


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
    async with services_of(request).hall.at(table_id) as table:
        version = table.live().version
    return JSONResponse({"html": str(_rules_html(version.game, version.settings))})


@router.get("/api/games/{name}/length")
async def expected_length(
    request: Request, name: str, players: int, bots: int = 0, preset: str | None = None
) -> JSONResponse:
    hall = services_of(request).hall
    version = hall.catalogue.version(name, players, preset or None, {})
    rounds, turns = await hall.thinkers.usual_length(version)
    design, bots_share = version.game.design, min(max(bots, 0), players) / players
    a_turn = (1 - bots_share) * design.seconds_per_turn + bots_share * min(design.seconds_per_turn, _SECONDS_A_BOT_TURN)
    return JSONResponse({"rounds": rounds, "minutes": (turns * a_turn + rounds * design.seconds_per_round) / 60})
