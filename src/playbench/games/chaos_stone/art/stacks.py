"""The figures on a hex, as counters."""

from collections import defaultdict
from functools import lru_cache
from typing import Final, NamedTuple

from playbench.kit import NOTHING, counted, draw
from playbench.kit.draw import Shape, badge, circle, group, icon, labelled_rect, path

from ..rules.state import Dial, Table
from .colours import INK, STONE, WHITE
from .components import chevrons, counter
from .terrain import CENTRES

_LAYOUTS: Final = (
    (1.12, ((0, 0),)),
    (0.95, ((-20, 2), (20, 2))),
    (0.8, ((-17, -11), (17, -11), (0, 20))),
    (0.76, ((-16, -11), (16, -11), (-16, 20), (16, 20))),
    (0.68, ((-28, -7), (0, -7), (28, -7), (-14, 22), (14, 22))),
    (0.64, ((-27, -7), (0, -7), (27, -7), (-25, 20), (0, 20), (25, 20))),
)
"""The scale and places of one counter, of two, and so on."""


class Squad(NamedTuple):
    """Figures on one hex that are alike in every way."""

    owner: int
    is_building: bool
    kind: int
    rank: int
    wounds: int
    dial: Dial
    name: str
    size: int
    first: int
    """The lowest of their numbers."""

    def condition(self) -> str:
        parts = (
            f"rank {self.rank}" * bool(self.rank),
            counted(self.wounds, "wound") * bool(self.wounds),
            self.dial.name.lower() * (self.dial != Dial.DEPLOYED),
        )
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.size} " * (not self.is_building) + self.name + f" ({self.condition()})" * bool(self.condition())


Squads = dict[int, tuple[Squad, ...]]
"""By hex."""


def squads_of(view: Table) -> Squads:
    alike = defaultdict(list)
    for number, one in enumerate(view.figures):
        if one.kind != NOTHING:
            alike[one.place, one.owner, one.kind, one.rank, one.wounds, one.dial].append(number)
    found, kinds = defaultdict(list), view.settings.kinds
    for (place, owner, kind, rank, wounds, dial), numbers in sorted(alike.items()):
        row = kinds[kind]
        found[place].append(
            Squad(owner, row.is_building, kind, rank, wounds, Dial(dial), row.name, len(numbers), numbers[0])
        )
    return {place: tuple(squads) for place, squads in found.items()}


def _piles(squads: tuple[Squad, ...]) -> list[list[Squad]]:
    """One for each kind. On a crowded hex, the units of the seats with most kinds share one each."""
    merged: set[int] = set()
    while True:
        piles = defaultdict(list)
        for squad in squads:
            is_merged = squad.owner in merged and not squad.is_building
            piles[squad.owner, NOTHING if is_merged else squad.kind].append(squad)
        if len(piles) <= len(_LAYOUTS):
            return list(piles.values())
        owners = [owner for owner, _ in piles if owner not in merged]
        merged.add(max(owners, key=owners.count))


def _dial(dial: Dial) -> Shape:
    tick = path("M-4 0L-1 3L4-3", fill="none", stroke=INK, width=2.2)
    mark = tick if dial == Dial.MOVED else icon("crossed-swords", 0, 0, 11, INK)
    return group(circle(0, 0, 7.5, fill="#e4e0ec", stroke=INK, width=1), mark, x=-15, y=15)


def _pile(pile: list[Squad]) -> Shape:
    top = max(pile, key=lambda squad: (squad.size, squad.kind))
    size, wounds = sum(squad.size for squad in pile), sum(squad.size * squad.wounds for squad in pile)
    rank, dial = max(squad.rank for squad in pile), min(squad.dial for squad in pile)
    face, is_mixed = counter(top.owner, top.name, top.is_building), len({squad.kind for squad in pile}) > 1
    shapes = [group(face, x=-5, y=-5), face] if is_mixed else [face]
    if size > 1:
        shapes.append(badge(size, 14, 13.5, 16, INK))
    if wounds:
        shapes.append(labelled_rect(f"\u2212{wounds}", 3, -23, 21, 15, 5, size=13, fill=STONE, stroke=WHITE, width=1.2))
    if rank:
        shapes.append(group(chevrons(rank), x=-15, y=-13, scale=1.2))
    if dial != Dial.DEPLOYED:
        shapes.append(_dial(dial))
    return group(*shapes)


@lru_cache(maxsize=4096)
def stacks(place: int, squads: tuple[Squad, ...]) -> Shape:
    piles, (x, y) = _piles(squads), CENTRES[place]
    scale, spots = _LAYOUTS[len(piles) - 1]
    pieces = []
    for pile, (right, down) in zip(piles, spots, strict=True):
        key = f"figure {pile[0].kind} {min(squad.first for squad in pile)}"
        pieces.append(draw.piece(key, x + right, y + down, group(_pile(pile), scale=scale), enters="pop"))
    return group(*pieces)
