"""The map: its tiles, tokens and stacks, and what each hex offers."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import Final

from playbench.kit import NOBODY, NOTHING, Area, Move, Panel, Scene, counted, draw
from playbench.kit.draw import Shape, group, text

from ..rules import moves
from ..rules.hexes import HEXES, NAMES, NEXUS, each
from ..rules.income import harvested, mine_on, mined
from ..rules.state import Step, Table
from ..rules.tables import Terrain
from . import marks, terrain
from .colours import GOLD, INK, WHITE
from .components import gem
from .history import History
from .prompts import step_name
from .stacks import Squad, Squads, stacks
from .terrain import BOARD_ACROSS, BOARD_DOWN, CENTRES, hex_outline, on_hex

_TOP_DOWN: Final = sorted(range(HEXES), key=lambda place: CENTRES[place][1])
"""Each tile's side is hidden by the one below it."""
_ON_THE_MAP: Final = (
    moves.Deploy, moves.Build, moves.Change, moves.Repair, moves.Go, moves.Select, moves.Aim, moves.Fire, moves.FireAt,
    moves.Assault, moves.AssaultAt, moves.Promote,
)  # fmt: skip
_FAINT: Final = "#b9b3cf"


def hex_title(view: Table, place: int) -> str:
    return "The Nexus" if place == NEXUS else f"{Terrain(view.hexes[place].terrain).name.title()} {NAMES[place]}"


def hex_features(view: Table, place: int) -> list[str]:
    spot, mine = view.hexes[place], mine_on(view, place)
    features = (
        "unexplored" * (spot.token != NOTHING and not spot.is_explored),
        f"a mine of {counted(mine, 'stone')}" * bool(mine),
        f"a cloud for {counted(spot.cloud, 'turn')}" * bool(spot.cloud),
    )
    return list(filter(None, features))


@lru_cache(maxsize=64)
def _ground(terrains: tuple[Terrain, ...], bases: tuple[tuple[int, str], ...]) -> Shape:
    land = [place for place in _TOP_DOWN if terrains[place] != Terrain.VOID]
    ground = group(
        *(on_hex(place, terrain.tile(terrains[place])) for place in land),
        *(
            on_hex(place, terrain.base_marking(draw.seat_colour(seat), faction))
            for seat, (base, faction) in enumerate(bases)
            for place in each(base)
        ),
        on_hex(NEXUS, terrain.halo()),
        *(on_hex(place, terrain.name_tag(place, terrains[place])) for place in land),
    )
    return draw.stamp(ground)


def _token(view: Table, place: int, is_covered: bool, worker: int) -> Shape:
    spot, (x, y) = view.hexes[place], CENTRES[place]
    y -= 33 * is_covered
    if spot.token != NOTHING and not spot.is_explored:
        return draw.piece(f"token {place}", x, y, group(terrain.face_down_token(), scale=0.8 if is_covered else 1))
    if stones := mine_on(view, place):
        face = group(terrain.mine_token(stones, worker), scale=0.85 if is_covered else 1.15)
        return draw.piece(f"mine {place}", x, y, face, enters="flip")
    return Shape()


def _about(view: Table, place: int, workers: dict[int, int]) -> str:
    about = ", ".join((hex_title(view, place), *hex_features(view, place)))
    is_worked = place in workers and mine_on(view, place)
    return f"{about}, worked by {view.faction(workers[place]).name}" if is_worked else about


@lru_cache(maxsize=4096)
def _tooltip(place: int, about: str, squads: tuple[Squad, ...], factions: tuple[str, ...]) -> Shape:
    armies = (
        f"{faction}: {', '.join(own)}"
        for seat, faction in enumerate(factions)
        if (own := [str(squad) for squad in squads if squad.owner == seat])
    )
    return draw.titled(".\n".join((about, *armies)) + ".", group(hex_outline(place), opacity=0))


@cache
def _glow(place: int) -> Shape:
    """The page's own light is too thin to see on plains."""
    edge = hex_outline(place)
    return draw.overlay(group(group(edge, stroke=INK, width=8), group(edge, stroke="#ffc61a", width=5.5), fill="none"))


def _targets(scene: Scene[Table]) -> Shape:
    offered: dict[int, list[Move]] = defaultdict(list)
    for move in scene.moves:
        if isinstance(move, _ON_THE_MAP):
            offered[move.place].append(move)
    shapes = []
    for place, here in offered.items():
        target = scene.target(hex_outline(place), *here)
        pick_up = next((move for move in here if isinstance(move, moves.Select | moves.Aim)), None)
        shapes += [_glow(place), scene.draggable(target, pick_up) if pick_up else target]
    if scene.moves and (selected := scene.view.turn.selected) != NOTHING:
        shapes.append(scene.draggable(group(hex_outline(selected), opacity=0)))
    return group(*shapes)


def _corners(scene: Scene[Table]) -> Shape:
    """What a phone would otherwise have to scroll for."""
    view, right = scene.view, BOARD_ACROSS - 6
    step = "Game over" if view.over else step_name(view, Step(view.turn.step))
    shapes = [
        text(step, 6, 18, 27, anchor="start", weight=900, fit=250, fill=WHITE),
        text(f"Round {view.round} of {view.settings.last_round}", 6, 48, 20, anchor="start", weight=400, fill=_FAINT),
        text(f"First to {view.settings.victory.points}", right, 16, 20, anchor="end", weight=400, fill=_FAINT),
    ]
    for seat, player in enumerate(view.players):
        x, y = right - 122 + 70 * (seat % 2), 48 + 34 * (seat // 2)
        shapes += [draw.seat_token(seat, x, y, 13), text(player.points, x + 19, y, 24, anchor="start", fill=GOLD)]
    if scene.seat != NOBODY:
        stones = view.players[scene.seat].stones
        shapes += [gem(26, BOARD_DOWN - 30, 36), text(stones, 52, BOARD_DOWN - 30, 36, anchor="start", fill=WHITE)]
    return group(*shapes)


def panel(scene: Scene[Table], squads: Squads, history: History) -> Panel:
    view = scene.view
    factions = tuple(view.faction(seat).name for seat in range(view.seat_count))
    terrains = tuple(spot.terrain for spot in view.hexes)
    land = [place for place in _TOP_DOWN if terrains[place] != Terrain.VOID]
    workers = {
        place: seat for seat in range(view.seat_count) for place in each(mined(view, seat) | harvested(view, seat))
    }
    picture = group(
        _ground(terrains, tuple(zip((player.base for player in view.players), factions, strict=True))),
        marks.on_the_ground(scene),
        *(_tooltip(place, _about(view, place, workers), squads.get(place, ()), factions) for place in land),
        _targets(scene),
        draw.overlay(
            marks.last_moves(scene, history),
            *(_token(view, place, place in squads, workers.get(place, NOBODY)) for place in land),
            *(stacks(place, squads[place]) for place in land if place in squads),
            marks.over_the_stacks(scene, history),
            _corners(scene),
        ),
    )
    return Panel(Area.BOARD, "The map", BOARD_ACROSS, BOARD_DOWN, picture)
