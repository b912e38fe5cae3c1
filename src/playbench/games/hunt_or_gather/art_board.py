"""The map and the two score tracks."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import ceil, sqrt
from typing import Final, Unpack

from playbench.games.hunt_or_gather import events, moves
from playbench.games.hunt_or_gather.art_components import (
    BARK,
    GOLD,
    INK,
    PAPER,
    ROLE_COLOURS,
    TRACK_NAMES,
    Components,
    icon,
    pawn,
)
from playbench.games.hunt_or_gather.settings import HuntSettings
from playbench.games.hunt_or_gather.state import Phase, Table
from playbench.games.hunt_or_gather.tables import Role
from playbench.kit import HIDDEN, NOBODY, NOTHING, Area, Event, Move, Panel, Scene, draw
from playbench.kit.draw import Shape, circle, group, rect, text

_CELL: Final = 64
_MARGIN: Final = 20
_TRACK_DOWN: Final = 32
_NARROWEST: Final = 480


def this_turn(scene: Scene[Table]) -> list[Event]:
    """The events since a character was last chosen, which may be last turn's."""
    start = len(scene.events)
    while start > 0 and not isinstance(scene.events[start - 1], events.TurnBegan):
        start -= 1
    return list(scene.events[max(0, start - 1) :])


class BoardArt:
    def __init__(self, settings: HuntSettings, components: Components) -> None:
        self._settings, self._components = settings, components
        self._across = max(_NARROWEST, settings.board.columns * _CELL + 2 * _MARGIN)
        self._left = (self._across - settings.board.columns * _CELL) / 2
        self._tracks_top = settings.board.rows * _CELL + _MARGIN + 8
        self._down = self._tracks_top + 2 * _TRACK_DOWN + 8

    def _centre(self, space: int) -> tuple[float, float]:
        row, column = divmod(space, self._settings.board.columns)
        return self._left + (column + 0.5) * _CELL, _MARGIN + (row + 0.5) * _CELL

    def _square(self, space: int, inset: float, corner: float = 7, **style: Unpack[draw.Style]) -> Shape:
        x, y = self._centre(space)
        side = _CELL - 2 * inset
        return rect(x - side / 2, y - side / 2, side, side, corner, **style)

    @cached_property
    def map(self) -> Shape:
        settings, columns = self._settings, self._settings.board.columns
        shapes = [rect(0, 0, self._across, self._down, 14, fill=BARK)]
        for space, name in enumerate(settings.grid.names):
            (x, y), chance = self._centre(space), zlib.crc32(name.encode())
            green = ("#b7c77f", "#aec176")[sum(divmod(space, columns)) % 2]
            shapes.append(self._square(space, 0.5, 3, fill="#e3c58b" if space == settings.village else green))
            if space == settings.village:
                shapes += [icon("tipi", x, y - 5, 44, "#8a5a2b"), text("village", x, y + 24, 12, weight=900, fill=INK)]
            elif chance % 5 < 3:
                plant, size = ("pine-tree", 26) if chance % 5 == 0 else ("high-grass", 15)
                shapes.append(icon(plant, x + chance // 8 % 28 - 14, y + chance // 512 % 28 - 14, size, "#93a95c"))
            if space < columns:
                shapes.append(text(name[0], x, _MARGIN / 2, 15, fill=PAPER))
            if space % columns == 0:
                shapes.append(text(name[1:], self._left - _MARGIN / 2, y, 15, fill=PAPER))
        return draw.stamp(group(*shapes))

    def panel(self, scene: Scene[Table]) -> Panel:
        layers = (self._glow, self._claims, self._trail, self._tiles, self._pawns, self._targets, self._tracks)
        shapes = [shape for layer in layers for shape in layer(scene)]
        return Panel(Area.BOARD, "The map and the score tracks", self._across, self._down, group(self.map, *shapes))

    def _glow(self, scene: Scene[Table]) -> Iterator[Shape]:
        """Under the pieces, where it does not wash them out."""
        for move in scene.moves:
            if isinstance(move, moves.Go | moves.DriveOff):
                yield self._square(move.space, 3, fill="#fffbd6", opacity=0.6)

    def _claims(self, scene: Scene[Table]) -> Iterator[Shape]:
        for where, space in enumerate(scene.view.spaces):
            if space.claim != NOBODY:
                yield _claim_marker(where, *self._centre(where), space.claim, scene.names[space.claim])

    def _trail(self, scene: Scene[Table]) -> Iterator[Shape]:
        """Where the character who moved last has been this turn."""
        turn = this_turn(scene)
        if not turn or not isinstance(began := turn[0], events.TurnBegan):
            return
        start = self._start_of(began, scene.events[: -len(turn)])
        stops = [start, *(event.space for event in turn if isinstance(event, events.Moved))]
        if len(stops) > 1:
            outline = "M{:g} {:g}".format(*self._centre(stops[0]))
            outline += "".join("H{:g}V{:g}".format(*self._centre(stop)) for stop in stops[1:])
            colour = draw.seat_colour(began.seat)
            yield draw.path(outline, fill="none", stroke=colour, width=4, dashes="7 7", opacity=0.8)
            yield circle(*self._centre(stops[0]), 6, fill=colour)

    def _start_of(self, began: events.TurnBegan, earlier: Sequence[Event]) -> int:
        """Where that character's last turn with a move, a kill or a death left it."""
        place = NOTHING
        for event in reversed(earlier):
            match event:
                case events.TurnBegan(seat, role):
                    if place != NOTHING and (seat, role) == (began.seat, began.role):
                        return place
                    place = NOTHING
                case events.Moved(space=space) | events.Killed(space=space) if place == NOTHING:
                    place = space
                case events.Struck(is_fatal=1):
                    place = self._settings.village
        return self._settings.village

    def _tiles(self, scene: Scene[Table]) -> Iterator[Shape]:
        view = scene.view
        memory = view.players[scene.seat].memory if scene.seat != NOBODY else None
        for where, space in enumerate(view.spaces):
            if space.tile == NOTHING:
                continue
            if space.tile == HIDDEN and memory and memory[where] != NOTHING:
                face = self._components.remembered_tile(memory[where])
            else:
                face = self._components.tile(space.tile)
            wounds = (icon("hearts", -17 + 11 * n, -19, 12, "#b3261e") for n in range(min(space.wounds, 4)))
            yield draw.piece(f"tile {where} {space.tile == HIDDEN}", *self._centre(where), face, *wounds, enters="flip")

    def _pawns(self, scene: Scene[Table]) -> Iterator[Shape]:
        view, crowds = scene.view, defaultdict(list)
        for seat, player in enumerate(view.players):
            for role in Role:
                crowds[player.pawns[role]].append((seat, role))
        is_mid_turn = view.phase not in (Phase.OPENING, Phase.CHOOSING)
        for where, crowd in crowds.items():
            x, y = self._centre(where)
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
        rows, step = ceil(count / columns), (_CELL + 4) / columns
        scale = min(1.1, step / 43)
        return [
            ((n % columns - (columns - 1) / 2) * step, (n // columns - (rows - 1) / 2) * step, scale)
            for n in range(count)
        ]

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
            x, y = self._centre(where)
            if any(isinstance(move, moves.Explore | moves.TurnUp | moves.ShootAt) for move in options):
                sign = "magnifying-glass" if where == view.here else "crosshair"
                yield group(circle(x + 21, y - 21, 11, fill=GOLD), icon(sign, x + 21, y - 21, 17, INK))
            yield scene.target(self._square(where, 3), *options)

    def _tracks(self, scene: Scene[Table]) -> Iterator[Shape]:
        standings = tuple(tuple(player.tracks) for player in scene.view.players)
        yield group(_score_tracks(self._across, standings, tuple(scene.names)), y=self._tracks_top)


@lru_cache(maxsize=1024)
def _claim_marker(where: int, x: float, y: float, seat: int, name: str) -> Shape:
    colour = draw.seat_colour(seat)
    marker = draw.titled(
        f"Claimed by {name}",
        rect(-30, -30, 60, 60, 6, fill=colour, opacity=0.42),
        draw.path("M-30 -2V-24Q-30 -30 -24 -30H-2Z", fill=colour),
        text(seat + 1, -21.5, -20.5, 13, weight=900, fill="#fff"),
    )
    return draw.piece(f"claim {where} {seat}", x, y, marker, enters="pop", delay=0.2)


@lru_cache(maxsize=1024)
def _score_tracks(across: float, standings: tuple[tuple[int, ...], ...], names: tuple[str, ...]) -> Shape:
    """They grow with the highest score, so that no marker ever laps."""
    length = 40 * max(1, ceil(max(map(max, standings)) / 40))
    start, step, shapes = 102, (across - 132) / length, []
    for track, title in enumerate(TRACK_NAMES):
        y, marks = (track + 0.5) * _TRACK_DOWN, range(0, length + 1, length // 8)
        shapes += [
            rect(_MARGIN, y - 14, across - 2 * _MARGIN + 8, 28, 14, fill=ROLE_COLOURS[track]),
            text(title, _MARGIN + 10, y, 15, anchor="start", weight=900, fill="#fff"),
            group(*(text(mark, start + step * mark, y, 14) for mark in marks), fill="#fff", opacity=0.8),
        ]
        scores = [tracks[track] for tracks in standings]
        for seat, points in enumerate(scores):
            marker = draw.titled(f"{names[seat]}: {title} {points}", draw.seat_token(seat, 0, 0, 11))
            x = start + step * points + 9 * scores[:seat].count(points)
            shapes.append(draw.piece(f"marker {seat} {track}", x, y, marker))
    return group(*shapes)
