"""All that lies on the map: claims, tiles, characters, and the spaces that can be touched."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, sqrt
from typing import Final

from playbench.kit import HIDDEN, NOBODY, NOTHING, Area, Move, Panel, Scene, draw
from playbench.kit.draw import Shape, circle, group, icon, icon_on_disc, labelled_rect, rect, text
from playbench.kit.layout import spaced

from ..rules import events, movement, moves
from ..rules.settings import HuntSettings
from ..rules.state import EXPLORED, Phase, Table
from ..rules.tables import STEP, Role
from . import history, wording
from .colours import BARK, DANGER, FAINT_INK, GOLD, INK
from .components import Components, pawn
from .map import SQUARE, Map, space_outline
from .tracks import tracks

_EYE: Final = draw.path("M-9 0Q0 -10 9 0Q0 10 -9 0Z", fill="#fff"), circle(0, 0, 3.4, fill=INK)
_GLIMPSED: Final = draw.titled("Shown for a moment", group(circle(0, 0, 11, fill=INK), *_EYE, x=-20, y=-20))


class BoardArt:
    def __init__(self, settings: HuntSettings, components: Components) -> None:
        self._settings, self._components, self._map = settings, components, Map(settings)

    def panel(self, scene: Scene[Table]) -> Panel:
        layers = (self._glow, self._claims, self._trail, self._tiles, self._pawns, self._blocks, self._targets)
        shapes = [shape for layer in layers for shape in layer(scene)]
        across, top = self._map.across, self._map.down + 8
        foot, foot_down = tracks(scene, across)
        down = top + foot_down + 8
        board = group(rect(0, 0, across, down, 14, fill=BARK), self._map.picture, *shapes, group(foot, y=top))
        return Panel(Area.BOARD, "The map and the score tracks", across, down, board)

    def _glow(self, scene: Scene[Table]) -> Iterator[Shape]:
        """Under the pieces, where it does not wash them out."""
        for move in scene.moves:
            if isinstance(move, moves.Go | moves.DriveOff):
                yield self._map.outline(move.space, 3, fill="#fffbd6", opacity=0.6)

    def _claims(self, scene: Scene[Table]) -> Iterator[Shape]:
        for where, space in enumerate(scene.view.spaces):
            if space.claim != NOBODY:
                name = "" if space.claim == EXPLORED else scene.names[space.claim]
                marker = _claim_marker(self._map.is_hex, space.claim, name)
                key = f"claim {where} {space.claim}"
                yield draw.piece(key, *self._map.centre(where), marker, enters="pop", delay=0.2)

    def _trail(self, scene: Scene[Table]) -> Iterator[Shape]:
        """Where the character who moved last has been this turn."""
        turn = scene.events_since(events.TurnBegan)
        if not turn or not isinstance(began := turn[0], events.TurnBegan):
            return
        if stops := [event.space for event in turn if isinstance(event, events.Moved)]:
            start = history.start_of(began, scene.events[: -len(turn)], self._settings.village)
            colour, route = draw.seat_colour(began.seat), self._map.route([start, *stops])
            yield draw.path(route, fill="none", stroke=colour, width=4, dashes="7 7", opacity=0.8)
            yield circle(*self._map.centre(start), 6, fill=colour)

    def _tiles(self, scene: Scene[Table]) -> Iterator[Shape]:
        view, glimpses = scene.view, history.glimpses(scene.view, scene.latest)
        memory = view.players[scene.seat].memory if scene.seat != NOBODY else None
        for where, space in enumerate(view.spaces):
            if space.tile == NOTHING:
                continue
            tile = glimpses.get(where, space.tile)
            if tile == HIDDEN and memory and memory[where] != NOTHING:
                face = self._components.remembered_tile(memory[where])
            else:
                face = self._components.tile(tile)
            if where in glimpses:
                face = group(face, _GLIMPSED)
            elif space.wounds and tile != HIDDEN:
                face = group(face, _life_left(self._settings.tile_kinds[tile].life, space.wounds))
            yield draw.piece(f"tile {where} {tile == HIDDEN}", *self._map.centre(where), face, enters="flip")

    def _pawns(self, scene: Scene[Table]) -> Iterator[Shape]:
        view, crowds = scene.view, defaultdict(list)
        for seat, player in enumerate(view.players):
            for role in Role:
                crowds[player.pawns[role]].append((seat, role))
        is_mid_turn = view.phase not in (Phase.OPENING, Phase.CHOOSING)
        for where, crowd in crowds.items():
            x, y = self._map.centre(where)
            for (seat, role), (dx, dy, scale) in zip(crowd, self._places(scene, where, len(crowd)), strict=False):
                is_active = is_mid_turn and (seat, role) == (view.active, view.turn.role)
                halo = circle(0, 0, 25, fill=GOLD) if is_active else Shape()
                figure = draw.titled(f"{scene.names[seat]}'s {role.name.lower()}", halo, pawn(seat, role))
                yield draw.piece(f"pawn {seat} {role:d}", x + dx, y + dy, group(figure, scale=scale))

    def _places(self, scene: Scene[Table], where: int, count: int) -> list[tuple[float, float, float]]:
        """An offset and a scale for each pawn on a space, leaving a tile there in sight if there is room."""
        if scene.view.spaces[where].tile != NOTHING and count <= 3:
            return [(dx, dy, 0.66) for dx, dy in ((20, 20), (-20, 20), (-20, -20))]
        columns = ceil(sqrt(count))
        rows, step = ceil(count / columns), (SQUARE + 4) / columns
        scale = min(1.1, step / 43)
        return [(x, y, scale) for y, _ in spaced(range(rows), step) for x, _ in spaced(range(columns), step)]

    def _blocks(self, scene: Scene[Table]) -> Iterator[Shape]:
        """The blocked spaces that this seat's character could otherwise step onto."""
        view, rules = scene.view, self._settings.movement
        if not (scene.moves and view.phase == Phase.ROAMING and (rules.pawns_block or rules.claims_block)):
            return
        within_reach = (space for space, cost in enumerate(view.turn.costs) if cost + STEP <= view.turn.half_steps)
        for where in sorted({beside for space in within_reach for beside in self._settings.grid.neighbours[space]}):
            if where != view.here and movement.is_blocked(view, scene.seat, where):
                x, y = self._map.centre(where)
                no_entry = circle(0, 0, 10, fill=DANGER, stroke="#fff", width=1.5), rect(-6, -2, 12, 4, fill="#fff")
                yield draw.titled("A rival blocks this space", group(*no_entry, x=x + 20, y=y - 18))

    def _targets(self, scene: Scene[Table]) -> Iterator[Shape]:
        if not scene.moves:
            return
        view, by_space = scene.view, defaultdict[int, list[Move]](list)
        for move in scene.moves:
            match move:
                case moves.Go(space) | moves.ShootAt(space) | moves.DriveOff(space):
                    by_space[space].append(move)
                case moves.Choose(role):
                    by_space[view.player.pawns[role]].append(move)
                case moves.Explore() | moves.TurnUp() | moves.Collect():
                    by_space[view.here].append(move)
        for where, options in sorted(by_space.items()):
            x, y = self._map.centre(where)
            if any(isinstance(move, moves.Explore | moves.TurnUp | moves.ShootAt) for move in options):
                sign = "magnifying-glass" if where == view.here else "crosshair"
                yield icon_on_disc(sign, x + 21, y - 21, 11, INK, fill=GOLD)
            # Half steps are too hard to count by eye.
            if self._settings.claim_cost % STEP and moves.Go(where) in options:
                yield _cost(view.turn.costs[where], x - 17, y + (-20 if where == self._settings.village else 19))
            yield scene.target(self._map.outline(where, 3), *options)


def _cost(half_steps: int, x: float, y: float) -> Shape:
    words = wording.halves(half_steps)
    return labelled_rect(words, x - 11, y - 7, 22, 14, 7, size=11.5, ink=FAINT_INK, weight=700, fill="#eef0c6")


def _life_left(life: int, wounds: int) -> Shape:
    heart = circle(-20, -20, 12, fill="#fff"), icon("hearts", -20, -19, 21, DANGER)
    number = text(life - wounds, -20, -20, 12, weight=900, fill="#fff")
    return draw.titled(f"Wounded: life {life - wounds} of {life}", *heart, number)


@lru_cache(maxsize=256)
def _claim_marker(is_hex: bool, seat: int, name: str) -> Shape:
    if seat == EXPLORED:
        trodden = space_outline(is_hex, 0, 0, 2, fill="#c9a56b", opacity=0.85)
        return draw.titled("Explored, for everyone", trodden, icon("footsteps", 0, -2, 26, "#96713d"))
    colour = draw.seat_colour(seat)
    corner = "M-20 -26.5L0 -38L20 -26.5L0 -17Z" if is_hex else "M-30 -2V-24Q-30 -30 -24 -30H-2Z"
    x, y = (0, -27.5) if is_hex else (-21.5, -20.5)
    return draw.titled(
        f"Claimed by {name}",
        space_outline(is_hex, 0, 0, 2, fill=colour, opacity=0.42),
        draw.path(corner, fill=colour),
        text(seat + 1, x, y, 13, weight=900, fill="#fff"),
    )
