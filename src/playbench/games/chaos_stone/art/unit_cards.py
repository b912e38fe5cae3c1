"""The faction sheet's cards: a seat's own units and buildings, and its rivals'."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from playbench.kit import NOTHING, Area, Move, Panel, Scene, draw
from playbench.kit.draw import Shape, group, rect, text
from playbench.kit.layout import Block

from ..rules import figures, moves
from ..rules.effects import Trait, effects_in_words
from ..rules.hexes import NEXUS, distance
from ..rules.settings import ChaosSettings
from ..rules.state import Table
from ..rules.tables import Needs
from .colours import FAINT_INK, INK, PANELS, STONE, WHITE, faction_colour
from .components import aim_in_attack, counter, emblem, gem, numbers_of
from .panel_parts import ACROSS, heading, small_print

_AMONG_THE_NUMBERS: Final = frozenset({Trait.COST, Trait.RANGE, Trait.MOVEMENT, Trait.INITIATIVE, Trait.DEFENCE})


def banner(view: Table, seat: int, words: str = "") -> Block:
    faction = view.faction(seat)
    return group(
        rect(5, 1, ACROSS - 10, 21, 6, fill=faction_colour(faction.name)),
        emblem(faction.name, 19, 11.5, 16, WHITE),
        text(words or faction.title, 33, 11.5, 12, anchor="start", weight=900, fit=270, fill=WHITE),
    ), 25


def card_outline(down: float, left: float = 5) -> Shape:
    return rect(left, 1.5, ACROSS - 5 - left, down - 4, 7)


def needs_name(settings: ChaosSettings, needs: Needs) -> str:
    if needs.building != NOTHING:
        return settings.kinds[needs.building].name
    return settings.technologies[needs.technology].name


def specials_of(view: Table, kind: int) -> str:
    effects = {trait: view.trait(kind, trait) for trait in Trait if trait not in _AMONG_THE_NUMBERS}
    effects[Trait.AIM] -= aim_in_attack(view, kind)
    return effects_in_words(effects)


@lru_cache(maxsize=1024)
def _card(seat: int, name: str, is_building: bool, cost: int, numbers: str, specials: str) -> Block:
    words, down = small_print(specials, 48, 244)
    down += 39
    face = group(
        group(card_outline(down), fill=WHITE),
        group(counter(seat, name, is_building), x=26, y=down / 2 - 1, scale=0.8),
        heading(name, 48, 13, 128),
        text(numbers, 48, 28, 10.5, anchor="start", fill=INK),
        group(words, y=34),
        *((gem(266, 13, 14), text(cost, 275, 13, 14, anchor="start", weight=900, fill=INK)) if cost else ()),
    )
    return draw.stamp(face), down


class UnitCards:
    """A card changes only with a technology, so its face is kept until the next."""

    def __init__(self) -> None:
        self._known = 0
        self._faces: dict[tuple[int, int], Block] = {}

    def _face(self, view: Table, seat: int, kind: int) -> Block:
        if view.known != self._known:
            self._known, self._faces = view.known, {}
        if (seat, kind) not in self._faces:
            row, numbers, specials = view.settings.kinds[kind], numbers_of(view, kind), specials_of(view, kind)
            cost = 0 if row.is_main else view.cost(kind)
            face, down = _card(seat, row.name, row.is_building, cost, numbers, specials)
            self._faces[seat, kind] = draw.titled(f"{row.name}. {numbers}. {specials}", face), down
        return self._faces[seat, kind]

    def _own_card(self, scene: Scene[Table], seat: int, kind: int, offered: Sequence[Move]) -> Block:
        view, row = scene.view, scene.view.settings.kinds[kind]
        face, down = self._face(view, seat, kind)
        is_open = figures.is_met(view, row.needs)
        stock = f"{row.count - view.fielded[kind]} left" if is_open else f"needs {needs_name(view.settings, row.needs)}"
        status = text(stock, 254, 13, 10, anchor="end", fit=122, fill=FAINT_INK if is_open else STONE)
        face = group(face, opacity=1 if is_open else 0.75)
        return group(face, Shape() if row.is_main else status, scene.target(card_outline(down), *offered)), down

    def units(self, scene: Scene[Table], seat: int) -> Panel:
        """A card deploys at the muster point nearest the Nexus."""
        deployments = sorted(scene.moves_of(moves.Deploy), key=lambda move: distance(move.place, NEXUS))
        cards = (
            self._own_card(scene, seat, kind, [move for move in deployments if move.kind == kind][:1])
            for kind in scene.view.roster(seat).units
        )
        return tab("Units", [banner(scene.view, seat), *cards])

    def buildings(self, scene: Scene[Table], seat: int) -> Panel:
        roster, sites = scene.view.roster(seat), scene.moves_of(moves.Build)
        cards = (
            self._own_card(scene, seat, kind, [move for move in sites if move.kind == kind])
            for kind in (*roster.buildings, roster.main)
        )
        return tab("Buildings", [banner(scene.view, seat, "Build where you have a unit"), *cards])

    def rivals(self, view: Table, seat: int) -> Panel:
        rows = []
        for rival in range(view.seat_count):
            if rival != seat:
                roster = view.roster(rival)
                kinds = (*roster.units, *roster.buildings, roster.main)
                rows += [banner(view, rival), *(self._face(view, rival, kind) for kind in kinds if view.fielded[kind])]
        return tab("Rivals", rows)


def tab(label: str, rows: list[Block]) -> Panel:
    return PANELS.column(Area.TABS, label, ACROSS, rows)
