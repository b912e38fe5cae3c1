"""Marks on the map: where the last marches and battles were, and where a group can go or shoot."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import atan2, degrees, dist

from playbench.kit import NOTHING, Scene, draw
from playbench.kit.draw import Shape, badge, group, icon_on_disc, line, path

from ..rules import battle, marching
from ..rules.hexes import HEXES, each, has, is_in_sight, within
from ..rules.state import Step, Table
from ..rules.tables import Terrain
from . import odds
from .colours import GOLD, INK, NIGHT, STONE, WHITE
from .history import History
from .terrain import CENTRES, RADIUS, cloud, hex_shape, on_hex


@lru_cache(maxsize=1024)
def _arrow(origin: int, place: int, colour: str, is_shot: bool = False) -> Shape:
    (x, y), (to_x, to_y) = CENTRES[origin], CENTRES[place]
    tip = round(dist(CENTRES[origin], CENTRES[place])) - 27
    if is_shot:
        shaft = group(line(26, 0, tip - 8, 0, stroke=WHITE, width=6), line(26, 0, tip - 8, 0, stroke=colour, width=3.5))
        shape = group(group(shaft, dashes="5 9"), path(f"M{tip} 0l-13-8v16Z", fill=colour, stroke=WHITE, width=1.3))
    else:
        shape = path(f"M14-1.5L{tip - 15}-4.5v-6L{tip} 0l-15 10.5v-6L14 1.5Z", fill=colour, stroke=WHITE, width=1.6)
    return group(shape, x=x, y=y, turn=round(degrees(atan2(to_y - y, to_x - x))))


@cache
def _veil(place: int) -> Shape:
    return on_hex(place, hex_shape(RADIUS, fill=NIGHT, opacity=0.5))


def _veil_all_but(view: Table, lit: int) -> Iterator[Shape]:
    return (_veil(place) for place in range(HEXES) if view.hexes[place].terrain != Terrain.VOID and not has(lit, place))


def _tag(place: int, words: str, fill: str) -> Shape:
    return on_hex(place, badge(words, 0, 36.5, 14, fill))


def _in_range(view: Table, origin: int) -> tuple[int, int]:
    """The hexes within the longest range of those yet to shoot, and the ones among them that are in sight."""
    reach = max(
        (battle.range_of(view, f.kind) for f in view.figures_on(origin) if battle.can_shoot(view, f)), default=0
    )
    near, blocking = within(origin, reach), battle.obstacles(view)
    return near, sum(1 << place for place in each(near) if is_in_sight(origin, place, blocking))


def on_the_ground(scene: Scene[Table]) -> Shape:
    view, selected, contested = scene.view, scene.view.turn.selected, 0
    for seat, player in enumerate(view.players):
        contested |= player.held & view.enemy_hexes(seat)
    shapes = [on_hex(place, cloud(spot.cloud)) for place, spot in enumerate(view.hexes) if spot.cloud]
    border = hex_shape(RADIUS - 8, fill="none", stroke=STONE, width=5, dashes="9 5")
    shapes += [on_hex(place, border) for place in each(contested)]
    if scene.moves and selected != NOTHING:
        lit = marching.destinations(view) if view.turn.step == Step.MOVEMENT else _in_range(view, selected)[1]
        shapes += _veil_all_but(view, lit | 1 << selected)
        shapes.append(on_hex(selected, hex_shape(RADIUS - 4, fill=GOLD, stroke=WHITE, width=5, opacity=0.85)))
    return group(*shapes)


def last_moves(scene: Scene[Table], history: History) -> Shape:
    """Marches and shots, which give way to the marks of a choice in hand."""
    if scene.moves and (scene.view.turn.selected != NOTHING or scene.view.turn.step == Step.BATTLE):
        return Shape()
    shots = (fight.began for fight in history.fights if not fight.began.is_assault)
    return group(
        group(*(_arrow(shot.origin, shot.place, INK, True) for shot in shots), opacity=0.6),
        *(
            group(_arrow(march.origin, march.place, draw.seat_colour(march.seat)), opacity=0.55 if earlier else 1)
            for earlier, march in enumerate(history.marches)
        ),
    )


def _last_fights(history: History) -> Iterator[Shape]:
    for place, number in {fight.began.place: fight.number for fight in history.fights}.items():
        kills = sum(one.kills for fight in history.fights if fight.began.place == place for one in fight.attacks)
        name, fill = ("death-skull", STONE) if kills else ("crossed-swords", INK)
        mark = icon_on_disc(name, 0, 0, 11, WHITE, fill=fill, stroke=WHITE, width=1.5)
        yield draw.piece(f"fight {number}", CENTRES[place][0] + 28, CENTRES[place][1] - 33, mark, enters="pop")


def _coming_fights(view: Table) -> Iterator[Shape]:
    selected, blocking = view.turn.selected, battle.obstacles(view)
    for origin in each(battle.firing_positions(view) if selected == NOTHING else 1 << selected):
        yield from (_arrow(origin, place, STONE, True) for place in each(battle.targets_from(view, origin, blocking)))
    for place in each(battle.assaults_due(view)):
        yield _tag(place, "Assault", STONE)
    if selected != NOTHING:
        near, in_sight = _in_range(view, selected)
        yield from (_tag(place, "No sight", INK) for place in each(near & ~in_sight & view.enemy_hexes(view.active)))
        for place in each(battle.targets_from(view, selected, blocking)):
            yield _tag(place, f"{odds.own_hits(view, odds.forecasts(view, selected, place)):.1f} hits", STONE)


def _partial_moves(view: Table) -> Iterator[Shape]:
    """Where only the faster part of the group would arrive."""
    parties = view.turn.parties
    chosen = sum(party.chosen for party in parties)
    for place in each(marching.destinations(view)):
        if (arriving := sum(party.chosen for party in parties if has(party.reach, place))) < chosen:
            yield _tag(place, f"{arriving} of {chosen}", INK)


def over_the_stacks(scene: Scene[Table], history: History) -> Shape:
    view = scene.view
    if scene.moves and view.turn.step == Step.BATTLE:
        return group(*_coming_fights(view))
    return group(*_last_fights(history), *(_partial_moves(view) if scene.moves else ()))
