"""Every kind of move."""

from typing import Annotated

from playbench.kit import Move, Named

from .hexes import HEXES
from .tables import MOST_KINDS, MOST_MISSIONS, MOST_TECHNOLOGIES

HexName = Annotated[int, Named("hex_names", HEXES)]
KindName = Annotated[int, Named("kinds", MOST_KINDS)]
TechnologyName = Annotated[int, Named("technologies", MOST_TECHNOLOGIES)]
MissionName = Annotated[int, Named("missions", MOST_MISSIONS)]


class Deploy(Move, text="deploy {kind} on {place}"):
    kind: KindName
    place: HexName


class Build(Move, text="build {kind} on {place}"):
    kind: KindName
    place: HexName


class Change(Move, text="change {old} on {place} into {new}"):
    old: KindName
    new: KindName
    place: HexName


class Repair(Move, text="repair on {place}"):
    place: HexName


class Select(Move, text="select {place}", routine=True):
    place: HexName


class Fewer(Move, text="one {kind} fewer", routine=True):
    kind: KindName


class More(Move, text="one {kind} more", routine=True):
    kind: KindName


class Single(Move, text="just one {kind}", routine=True):
    kind: KindName


class Everyone(Move, text="select them all", routine=True):
    pass


class Go(Move, text="go to {place}"):
    place: HexName


class Stay(Move, text="stay", routine=True):
    pass


class Drop(Move, text="discard {mission}", routine=True):
    mission: MissionName


class Overcharge(Move, text="overcharge on {place}"):
    place: HexName


class Resupply(Move, text="resupply on {place}"):
    place: HexName


class Aim(Move, text="aim from {place}", routine=True):
    place: HexName


class Fire(Move, text="fire at {place}", routine=True):
    place: HexName


class FireAt(Move, text="fire at {kind} on {place}", routine=True):
    kind: KindName
    place: HexName


class Assault(Move, text="assault on {place}", routine=True):
    place: HexName


class AssaultAt(Move, text="assault {kind} on {place}", routine=True):
    kind: KindName
    place: HexName


class FightAll(Move, text="fight all battles", routine=True):
    pass


class HoldFire(Move, text="hold fire", routine=True):
    pass


class Research(Move, text="gain {technology}"):
    technology: TechnologyName


class Promote(Move, text="promote {kind} on {place}"):
    kind: KindName
    place: HexName


class EndStep(Move, text="end step", routine=True):
    pass


ALL_MOVES = (
    Deploy, Build, Change, Repair, Select, Fewer, More, Single, Go, Stay, Drop, Overcharge, Resupply, Aim, Fire,
    FireAt, Assault, AssaultAt, FightAll, HoldFire, Research, Promote, EndStep, Everyone,
)  # fmt: skip
