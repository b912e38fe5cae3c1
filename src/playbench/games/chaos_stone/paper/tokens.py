"""Tokens and markers. Those that come by the dozen are square, so that a few long cuts part them."""

from collections.abc import Iterator
from typing import Final

from playbench.kit import capitalised, paper
from playbench.kit.draw import Shape, around, circle, group, icon, text
from playbench.kit.paper import Component, Side

from ..art.colours import GOLD, INK, PAPER, WHITE
from ..art.components import chevrons, crate, emblem, gem
from ..art.terrain import COLOURS, DARK_FUMES, FACE_DOWN, FACE_UP, QUERY, fumes, scenery
from ..rules.settings import ChaosSettings
from ..rules.tables import Terrain, Token
from .armies import Army, label

_COUNTER: Final = paper.rectangle(12, 12)
_EXPLORATION: Final = paper.disc(22)
_MARKER: Final = paper.disc(14)
_RANK: Final = paper.rectangle(6, 14).with_folds((-3, 0, 3, 0))
_UNEXPLORED: Final = Side(
    group(circle(0, 0, 8, fill="none", stroke=QUERY, width=0.6), text("?", 0, 0, 11, fill=QUERY)), FACE_DOWN
)


def _exploration(token: Token) -> Component:
    art = group(
        # Not out to the edge, which would show from behind.
        Shape() if token.is_mine else circle(0, 0, 9.6, fill=GOLD),
        label("Mine" if token.is_mine else "Deposit", 0, -6, 14, 3.2, INK),
        gem(-3.6, 0.4, 7),
        label(str(token.stones), 4, 0.2, 8, 7.5, INK),
        label("when worked" if token.is_mine else "pays once", 0, 6, 15, 2.1, INK),
    )
    return Component("exploration tokens", token.name, _EXPLORATION, Side(art, FACE_UP), _UNEXPLORED, token.count)


def _forest_marker(count: int) -> Component:
    cleared = group(label("Cleared", 0, -1.5, 18, 4.2, INK), label("now plains", 0, 3, 18, 2.5, INK))
    fought = group(
        icon("crossed-swords", 0, -3, 10, WHITE), label("Past the first round", 0, 5.5, 14, 2.1, WHITE, lines=2)
    )
    face = Side(group(group(scenery(Terrain.PLAINS), scale=0.25), cleared), COLOURS[Terrain.PLAINS][1])
    back = Side(fought, COLOURS[Terrain.FOREST][2])
    note = "A forest marker shows that a building has cleared a forest, or on its back that a combat there goes on."
    return Component("markers", "Forest", _EXPLORATION, face, back, count, note=note)


def shared(settings: ChaosSettings) -> Iterator[Component]:
    yield from (_exploration(token) for token in settings.tokens if token.count)
    yield Component("tokens", "Stone", _COUNTER, Side(gem(0, 0, 8.5), FACE_UP), count=settings.economy.stone_counters)
    if forests := sum(terrains.count(Terrain.FOREST) for terrains in settings.tile_terrains):
        yield _forest_marker(forests)
    first = group(icon("floating-crystal", 0, -3, 15, GOLD), label("First player", 0, 7.5, 20, 3, WHITE))
    yield Component("markers", "First player", paper.disc(30), Side(first, COLOURS[Terrain.NEXUS][0]))
    yield Component("markers", "Round", _MARKER, Side(label("Round", 0, 0, 12, 3.2, INK), GOLD), count=2)


def _counter(name: str, picture: Shape, ink: str, ground: str, count: int) -> Component:
    art = group(group(picture, y=-2.4), label(name, 0, 2.9, 10.6, 1.9, ink, lines=2))
    return Component("tokens", name, _COUNTER, Side(art, ground), count=count)


def _cloud(army: Army) -> Component:
    turns = around([text(n, 0, 8.2, 4, weight=900, fill=DARK_FUMES) for n in (1, 2, 3)], clockwise=False)
    art = group(group(fumes(), scale=0.26), turns, emblem(army.faction.name, 0, 0, 8, DARK_FUMES))
    note = "Turn a cloud so that the Battle steps that it has left face its owner."
    return Component("tokens", "Cloud", _EXPLORATION, Side(art, "#eefad2"), count=army.faction.cloud_tokens, note=note)


def _rank(count: int) -> Component:
    half = group(chevrons(1), y=3.4, scale=0.32)
    note = "Fold a rank, and hang it over the ridge of its standee."
    return Component("tokens", "Rank", _RANK, Side(group(half, group(half, turn=180)), GOLD), count=count, note=note)


def own(settings: ChaosSettings, army: Army) -> Iterator[Component]:
    faction = army.faction
    yield Component(
        "markers", f"{faction.name} points", _MARKER, Side(emblem(faction.name, 0, 0, 9, WHITE), army.colour)
    )
    if faction.merit_tokens:
        name, picture = capitalised(faction.merit or "merit"), emblem(faction.name, 0, 0, 5.2, army.colour)
        yield _counter(name, picture, army.colour, PAPER, faction.merit_tokens)
    if faction.supply_tokens:
        yield _counter("Supply", crate(0, 0.6, 6), INK, WHITE, faction.supply_tokens)
    if faction.rank_tokens and settings.side_games.highest_rank:
        yield _rank(faction.rank_tokens)
    if faction.cloud_tokens:
        yield _cloud(army)
