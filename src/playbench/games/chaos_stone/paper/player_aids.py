"""The player aid, and the guide to setting up."""

from collections.abc import Iterator
from math import sqrt
from typing import Final

from playbench.kit import counted, paper, player_aid
from playbench.kit.draw import Shape, group, hexagon, labelled_circle, line, text_box

from ..art.colours import FAINT_INK, INK, SHADE, VIOLET, WHITE
from ..art.terrain import COLOURS
from ..rules.hexes import AXIAL, NEXUS, RING_STARTS, base_centre
from ..rules.settings import ChaosSettings
from ..rules.tables import Terrain
from .tiles import HEX

_AID: Final = paper.rectangle(88, 130)
_GUIDE: Final = paper.rectangle(180, 100)
_MAP_RADIUS: Final = 5.2
_CREDIT: Final = "Icons from game-icons.net, by Lorc, Delapouite, Caro Asercion and others, under CC BY 3.0."
_FIGHTING: Final = {
    "To hit": "Attack + Armour + Cover \u2212 bonuses, at best 2. For a 7, two like units share a 6; for an 8, three.",
    "Assault": "Both sides attack, from the highest Initiative down. Cover does not count.",
    "Shots": "Not out of a contested hex, into your own units, or through a forest or a defensive building.",
    "Stealth": "To attack it, beat its die + Initiative with your own. It is no use on the Nexus.",
    "Forest": "+1 Cover. Whoever attacks into it has \u22121 Initiative in a combat's first round.",
    "Defensive": "+1 Armour for the building, and for its owner's units on its hex.",
}


def _steps(settings: ChaosSettings, players: int) -> dict[str, str]:
    economy = settings.economy
    prize = counted(economy.nexus_stones, "stone")
    return {
        "Deployment": "Buy units at your base, or where units deploy. Build where you have a unit, one to a hex.",
        "Movement": "Move each unit once (dial to M). Enemies halt it. Rivers: \u22121 Movement, but at least 1.",
        "Exploration": "Turn up the token wherever you have a unit. A deposit pays now. A mine stays.",
        "Battle": "Shoot if you wish (dial to A). Assault on every contested hex where you have a unit.",
        "Resource": (
            f"Collect from mines and figures. Alone on the Nexus: 1 point and {prize}. "
            f"You may hold {counted(economy.stone_counters // players, 'stone')}."
        ),
        "Your faction's step": (
            f"Heal. Show missions that you meet. Draw one, and keep at most {settings.side_games.missions_held}. "
            "Buy advances. Turn your action dials back to D."
        ),
    }


def _aid(settings: ChaosSettings, players: int) -> paper.Component:
    steps = (f"**{n}. {name}.** {words}" for n, (name, words) in enumerate(_steps(settings, players).items(), 1))
    face = player_aid("Your turn", *steps, [("Fighting", ""), *_FIGHTING.items()], outline=_AID, colour=VIOLET)
    return paper.Component("player aids", "Player aid", _AID, face, count=players)


def _on_the_map(places: range, words: str, fill: str, ink: str) -> Shape:
    """One tile, whose hexes are tied together."""
    spots = [(1.5 * _MAP_RADIUS * q, sqrt(3) * _MAP_RADIUS * (r + q / 2)) for q, r in (AXIAL[at] for at in places)]
    hexes = (hexagon(x, y, _MAP_RADIUS - 0.3, flat_top=True, fill=fill) for x, y in spots)
    (x, y), (to_x, to_y) = spots[0], spots[-1]
    middle = (x + to_x) / 2, (y + to_y) / 2
    tie = line(x, y, to_x, to_y, stroke=ink, width=0.8) if len(spots) > 1 else Shape()
    return group(*hexes, tie, labelled_circle(words, *middle, 2.5, size=3.4, ink=ink, fill=fill))


def _map(players: int) -> Iterator[Shape]:
    yield _on_the_map(range(NEXUS, NEXUS + 1), "N", COLOURS[Terrain.NEXUS][0], WHITE)
    for ring in (1, 2, 3):
        for first in range(RING_STARTS[ring], RING_STARTS[ring + 1], ring):
            fill = SHADE if ring == 2 else COLOURS[Terrain.PLAINS][1]
            yield _on_the_map(range(first, first + ring), str(ring), fill, INK)
    for seat in range(players):
        centre = base_centre(seat, players)
        yield _on_the_map(range(centre - 1, centre + 2), "ABCD"[seat], VIOLET, WHITE)


def _guide(settings: ChaosSettings, players: int) -> paper.Component:
    economy = settings.economy
    purses = (
        min(economy.stone_counters // players, economy.first_stones + n * economy.later_stones) for n in range(players)
    )
    steps = (
        f"Put the Nexus in the middle of a space {9 * HEX / 10:.0f} cm across.",
        "Lay the tiles of one, two and three hexes in rings, in a random order and either way round.",
        "Shuffle the exploration tokens, and put one face down on every hex of the rings.",
        "Deal the factions. Lay each base as shown, with its main building in the middle.",
        "Shuffle your faction's missions into a deck.",
        "Put the markers on 0 points and round 1. A is the first player.",
        f"Take stones: {', '.join(f'{seat} {stones}' for seat, stones in zip('ABCD', purses, strict=False))}.",
    )
    words = "\n".join(f"{n}. {step}" for n, step in enumerate(steps, 1))
    art = group(
        player_aid(f"Set-up for {players} players", outline=_GUIDE, colour=VIOLET).art,
        group(*_map(players), x=-46, y=5.5),
        text_box(words, 0, -35, 85, 75, 3.8, anchor="start", fill=INK),
        text_box(_CREDIT, 0, 43, 85, 3, 2, anchor="start", fill=FAINT_INK),
    )
    return paper.Component("player aids", "Set-up", _GUIDE, paper.Side(art))


def aids(settings: ChaosSettings, players: int) -> Iterator[paper.Component]:
    yield _guide(settings, players)
    yield _aid(settings, players)
